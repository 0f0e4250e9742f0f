"""Where dw2v keeps things, and how a folder comes to exist whole or not at all."""

import contextlib
import errno
import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import platformdirs
from filelock import FileLock

from dw2v_core.errors import Dw2vError


def home() -> Path:
    return Path(os.environ.get("DW2V_HOME") or platformdirs.user_data_dir("dw2v")).expanduser().absolute()


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def write_json(path: Path, content: Any) -> None:
    path.write_text(json.dumps(content, indent=1, ensure_ascii=False), encoding="utf-8")


def file_sizes(folder: Path) -> dict[str, int]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}


def damaged_files(folder: Path, sizes: dict[str, int]) -> list[str]:
    return [
        name for name, size in sizes.items() if not (folder / name).is_file() or (folder / name).stat().st_size != size
    ]


def share(source: Path, target: Path) -> None:
    """Give a file that never changes a second name, without a second copy where the disk allows."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        target.hardlink_to(source)
    except OSError:
        shutil.copyfile(source, target)


@contextlib.contextmanager
def lock(folder: Path) -> Iterator[None]:
    """Held by whoever writes `folder`. The system frees it if that process dies."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    path = folder.with_name(f".{folder.name}.lock")
    with FileLock(path):
        try:
            yield
        finally:
            # Nothing is left beside the user's folder. Those who wait open the path afresh at each try.
            with contextlib.suppress(OSError):
                path.unlink()


@contextlib.contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yield a scratch folder that becomes `folder` if the block finishes. Call it under `lock(folder)`."""
    scratch = folder.with_name(f".{folder.name}.partial")
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    try:
        yield scratch
        old = set_aside(folder)
        if folder.exists():
            shutil.rmtree(old, ignore_errors=True)
            folder.rename(old)
        scratch.rename(folder)
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def set_aside(folder: Path) -> Path:
    """Where the old content of `folder` waits between the two renames of a replacement."""
    return folder.with_name(f".{folder.name}.old")


@contextlib.contextmanager
def explained_disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise Dw2vError(
                "The disk is full. Earlier models are untouched. Free some space (see `dw2v cache`), "
                "or set DW2V_HOME to a folder on another disk, and run again: finished steps are kept."
            ) from error
        raise Dw2vError(
            f"Cannot use {error.filename or 'a file'}: {error.strerror or error}. Check the path and its permissions."
        ) from error
