"""Finished steps, kept under a key of everything that went into them."""

import hashlib
import json
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dw2v_core import storage

# Raise this with any change to the code that alters what a step writes.
CODE_VERSION = 1

_SIZES = "sizes.json"


def cache_folder() -> Path:
    return storage.home() / "cache"


def key_of(*inputs: Any) -> str:
    return hashlib.sha256(json.dumps([CODE_VERSION, *inputs], sort_keys=True).encode()).hexdigest()[:20]


def finished(step: str, key: str) -> Path | None:
    folder = cache_folder() / f"{step}-{key}"
    try:
        return None if storage.damaged_files(folder, storage.read_json(folder / _SIZES)) else folder
    except (OSError, ValueError):
        return None


def cached(step: str, key: str, build: Callable[[Path], object]) -> Path:
    """The folder that `build` fills, built now unless a whole one exists. A second run waits for the first."""
    folder = cache_folder() / f"{step}-{key}"
    if not finished(step, key):
        with storage.explained_disk_errors(), storage.lock(folder):
            if not finished(step, key):
                with storage.replacing(folder) as scratch:
                    build(scratch)
                    storage.write_json(scratch / _SIZES, storage.file_sizes(scratch))
    return folder


def discard(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
