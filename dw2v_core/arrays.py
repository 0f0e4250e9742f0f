"""Arrays on disk: written so that a full disk is an error, and read through memory maps."""

import io
import math
import os
import threading
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike
from scipy.sparse import csc_array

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


def offsets_of(lengths: np.ndarray) -> np.ndarray:
    offsets = np.zeros(len(lengths) + 1, np.int64)
    offsets[1:] = lengths
    return np.cumsum(offsets, out=offsets)


def ranges(starts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The concatenation of arange(start, start + length) for each pair."""
    offsets = offsets_of(lengths)
    places = np.repeat(starts - offsets[:-1], lengths)
    places += np.arange(offsets[-1])
    return places


def scrambled(numbers: np.ndarray) -> np.ndarray:
    """A 64-bit hash of each whole number: random to all appearance, and the same in every run."""
    return pd.util.hash_array(numbers.astype(np.int64, copy=False) + 1)


def blocks(length: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]


def summed(keys: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """Row k is the sum of the values, or vectors, whose key is k."""
    tally = csc_array((np.ones(len(keys), np.float32), keys, np.arange(len(keys) + 1)), shape=(size, len(keys)))
    return tally @ values


def unit(vectors: np.ndarray) -> np.ndarray:
    """Vectors scaled to length 1; a zero vector stays zero."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-20)


def cosine(left: np.ndarray, right: np.ndarray) -> np.ndarray:
    return np.clip((unit(left) * unit(right)).sum(axis=-1), -1, 1)


def top(scores: np.ndarray, count: int) -> np.ndarray:
    """Indices of the highest finite scores, best first."""
    best = np.argpartition(-scores, count)[:count] if count < len(scores) else np.arange(len(scores))
    best = best[np.lexsort((best, -scores[best]))]
    return best[np.isfinite(scores[best])]
