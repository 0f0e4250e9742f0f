"""Finished steps, kept under a key of everything that went into them."""

import contextlib
import hashlib
import json
import shutil
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from dw2v_core import storage
from dw2v_core.errors import Dw2vError

# Raise this with any change to the code that alters what a step writes.
CODE_VERSION = 1

_SIZES = "sizes.json"


def cache_folder() -> Path:
    return storage.home() / "cache"


def key_of(*inputs: Any) -> str:
    return hashlib.sha256(json.dumps([CODE_VERSION, *inputs], sort_keys=True).encode()).hexdigest()[:20]


def is_whole(folder: Path) -> bool:
    try:
        return not storage.damaged_files(folder, storage.read_json(folder / _SIZES))
    except (OSError, ValueError):
        return False


def has(step: str, key: str) -> bool:
    return is_whole(cache_folder() / f"{step}-{key}")


def cached(step: str, key: str, build: Callable[[Path], object], root: Path | None = None) -> Path:
    """The folder that `build` fills, built now unless a whole one exists. A second run waits for the first."""
    folder = (root or cache_folder()) / f"{step}-{key}"
    if not is_whole(folder):
        with storage.explained_disk_errors(), storage.lock(folder):
            if not is_whole(folder):
                with storage.replacing(folder) as scratch:
                    build(scratch)
                    storage.write_json(scratch / _SIZES, storage.file_sizes(scratch))
    return folder


def usage() -> dict[str, int]:
    """Bytes by step. A file that several steps share counts once."""
    sizes: Counter[str] = Counter()
    seen = set()
    for folder in sorted(cache_folder().glob("*")):
        for path in folder.rglob("*"):
            with contextlib.suppress(FileNotFoundError):  # a run may be tidying up
                if (status := path.stat()).st_ino not in seen:
                    seen.add(status.st_ino)
                    sizes[folder.name.lstrip(".").split("-")[0]] += status.st_size
    return dict(sizes)


def clear() -> None:
    for path in cache_folder().glob(".*.lock"):
        try:
            with FileLock(path, blocking=False):
                pass
        except Timeout:
            raise Dw2vError("The cache is in use by a training run. Clear it when that has finished.") from None
    with storage.explained_disk_errors():
        for folder in cache_folder().glob("*"):
            shutil.rmtree(folder) if folder.is_dir() else folder.unlink()
