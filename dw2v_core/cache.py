"""Finished steps, kept under a key of everything that went into them."""

import hashlib
import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dw2v_core import storage

# Raise this with any change to the code that alters what a step writes.
CODE_VERSION = 2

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


def discard(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
