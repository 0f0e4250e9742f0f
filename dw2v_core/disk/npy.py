"""Arrays on disk: written so that a full disk is an error, and read through memory maps."""

import io
import math
import os
import threading
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import DTypeLike

# NumPy reads a header with `ast`, which in Python 3.11 can fail when two threads use it at once.
_HEADER_LOCK = threading.Lock()


def mapped(path: Path, mode: Literal["r", "r+"] = "r") -> np.memmap:
    with _HEADER_LOCK:
        return np.load(path, mmap_mode=mode)


def read_array(path: Path) -> np.ndarray:
    return mapped(path).view(np.ndarray)


def write_array(path: Path, array: np.ndarray) -> None:
    # np.save hides the cause of a short write.
    with path.open("wb") as file:
        file.write(_header(array.shape, array.dtype))
        file.write(np.ascontiguousarray(array).reshape(-1).data)


def new_array(path: Path, shape: tuple[int, ...], dtype: DTypeLike = np.float32) -> np.ndarray:
    """A writable map of zeros. Its space is claimed now, since a map that meets a full disk kills the process."""
    header = _header(shape, np.dtype(dtype))
    size = len(header) + math.prod(shape) * np.dtype(dtype).itemsize
    with path.open("wb") as file:
        file.write(header)
        if hasattr(os, "posix_fallocate"):
            os.posix_fallocate(file.fileno(), 0, size)
        file.truncate(size)
    return mapped(path, "r+").view(np.ndarray)


def write_slice(path: Path, index: int, values: np.ndarray) -> None:
    """`array[index] = values` without a memory map, so that several machines can each write their own."""
    whole = mapped(path)
    with path.open("r+b") as file:
        file.seek(whole.offset + index * whole[0].nbytes)
        file.write(np.ascontiguousarray(values, whole.dtype).reshape(-1).data)


def _header(shape: tuple[int, ...], dtype: np.dtype) -> bytes:
    header = io.BytesIO()
    description = {"descr": dtype.str, "fortran_order": False, "shape": tuple(int(size) for size in shape)}
    np.lib.format.write_array_header_1_0(header, description)
    return header.getvalue()
