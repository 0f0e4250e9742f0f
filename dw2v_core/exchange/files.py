"""Writing into a folder that belongs to the user."""

import contextlib
import errno
import os
from collections.abc import Iterator
from pathlib import Path

from dw2v_core.errors import Dw2vError
from dw2v_core.storage import is_model, user_path


def output_folder(folder: str | os.PathLike[str]) -> Path:
    path = user_path(folder)
    with _explained(path):
        if any(is_model(each) for each in (path.resolve(), *path.resolve().parents)):
            raise Dw2vError(f"{path} belongs to a dw2v model, so it was left alone. Choose another folder.")
        if path.exists() and not path.is_dir():
            raise Dw2vError(f"{path} is a file, so it was left alone. Choose a folder.")
        path.mkdir(parents=True, exist_ok=True)
    return path


@contextlib.contextmanager
def whole_files(targets: list[Path]) -> Iterator[list[Path]]:
    """Yield hidden scratch paths that become `targets` if the block finishes."""
    scratch = [target.with_name(f".{target.name}.{os.getpid()}.partial") for target in targets]
    try:
        with _explained(targets[0].parent):
            yield scratch
            for path, target in zip(scratch, targets, strict=True):
                path.replace(target)
    finally:
        for path in scratch:
            with contextlib.suppress(OSError):
                path.unlink()


@contextlib.contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        step = (
            "Free some space" if error.errno in (errno.ENOSPC, errno.EDQUOT) else "Check the path and its permissions"
        )
        raise Dw2vError(
            f"Cannot write to {folder}: {error.strerror or error}. {step}, or choose another folder."
        ) from error
