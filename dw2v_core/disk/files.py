"""Writing into a folder that belongs to the user: whole files, and never over the user's own."""

import contextlib
import errno
import hashlib
import io
import os
import shutil
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from dw2v_core.disk.storage import home, is_model, scratch_in, user_path
from dw2v_core.errors import DISK_FULL, Dw2vError, named


def output_folder(folder: str | os.PathLike[str]) -> Path:
    path = user_path(folder)
    with _explained(path):
        if any(is_model(each) for each in (path.resolve(), *path.resolve().parents)):
            raise Dw2vError(f"{path} belongs to a dw2v model, so it was left alone. Choose another folder.")
        if path.exists() and not path.is_dir():
            raise Dw2vError(f"{path} is a file, so it was left alone. Choose a folder.")
        path.mkdir(parents=True, exist_ok=True)
    return path


def save_file(target: Path, content: bytes, overwrite: bool) -> None:
    """Unless told to, replace only this same content, or what was last saved here and has not changed since."""
    # Formats such as CSV have no room for a mark of ours, so the checksum is kept apart from the file.
    receipt = home() / "saved" / _checksum(os.fsencode(target.resolve()))
    with _explained(target):
        if target.is_file() and not overwrite:
            ours = {_checksum(content)}
            with contextlib.suppress(OSError):
                ours.add(receipt.read_text(encoding="latin-1"))
            with target.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() not in ours:
                    raise Dw2vError(
                        f"{target} exists, and is not a file as dw2v saved it, so it was left alone. "
                        f"Choose another name, or replace it with {named('overwrite', True)}."
                    )
        target.parent.mkdir(parents=True, exist_ok=True)
    with whole_files([target]) as (scratch,):
        scratch.write_bytes(content)
    with contextlib.suppress(OSError):  # with no checksum kept, the next save merely needs `overwrite`
        receipt.parent.mkdir(parents=True, exist_ok=True)
        receipt.write_text(_checksum(content), encoding="latin-1")


def zipped(files: dict[str, bytes]) -> bytes:
    """The entries are undated, so the same files give the same bytes."""
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@contextlib.contextmanager
def whole_files(targets: list[Path]) -> Iterator[list[Path]]:
    """Yield hidden scratch paths that become `targets` if the block finishes. Links and permissions are kept."""
    for target in targets:
        with _explained(target):
            if target.exists() and not target.is_file():
                raise Dw2vError(f"{target} is a folder or a device, so it was left alone. Choose another name.")
            if target.exists() and not os.access(target, os.W_OK):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    real = [target.resolve() for target in targets]
    with _explained(targets[0] if len(targets) == 1 else targets[0].parent), contextlib.ExitStack() as stack:
        folders = {parent: stack.enter_context(scratch_in(parent)) for parent in {target.parent for target in real}}
        scratch = [folders[target.parent] / str(number) for number, target in enumerate(real)]
        yield scratch
        for path, target in zip(scratch, real, strict=True):
            with path.open("rb+") as file:
                os.fsync(file.fileno())  # some disks say only now that they are full
            if target.exists():
                shutil.copymode(target, path)
        for path, target in zip(scratch, real, strict=True):
            _replace(path, target)


def _replace(path: Path, target: Path) -> None:
    """Windows refuses while anything reads the target, as another tab or a virus scanner does for a moment."""
    for pause in (0.01, 0.05, 0.2, 0.5):
        with contextlib.suppress(PermissionError):
            path.replace(target)
            return
        time.sleep(pause)
    path.replace(target)


@contextlib.contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        step = "Free some space" if error.errno in DISK_FULL else "Check the path and its permissions"
        raise Dw2vError(
            f"Cannot write to {path}: {error.strerror or error}. {step}, or choose another folder."
        ) from error
