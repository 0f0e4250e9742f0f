"""Sparse matrices on disk, read through memory maps a block of rows at a time."""

from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from dw2v_core.arrays import read_array, write_array

_PARTS = ("data", "indices", "indptr")


def write_matrix(folder: Path, matrix: csr_array) -> None:
    folder.mkdir(exist_ok=True)
    for part in _PARTS:
        write_array(folder / f"{part}.npy", getattr(matrix, part))


def read_matrix(folder: Path, columns: int, rows: slice = slice(None)) -> csr_array:
    data, indices, indptr = (read_array(folder / f"{part}.npy") for part in _PARTS)
    first, stop, _ = rows.indices(len(indptr) - 1)
    held = slice(indptr[first], indptr[stop])
    return csr_array((data[held], indices[held], indptr[first : stop + 1] - held.start), shape=(stop - first, columns))


def row_sizes(folder: Path) -> np.ndarray:
    return np.diff(read_array(folder / "indptr.npy"))
