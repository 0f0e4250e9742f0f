"""The pooling step: one static embedding of the whole corpus, from a matrix kept on disk in row blocks."""

import itertools
import shutil
from collections.abc import Callable
from pathlib import Path

import numpy as np
from scipy import sparse

from dw2v_core.compute.work import Workers
from dw2v_core.config.settings import Settings
from dw2v_core.disk.npy import read_array, write_array
from dw2v_core.training.cooccurrence import ppmi
from dw2v_core.training.pair_counts import Matrices, read_matrix, row_sizes, write_matrix

_ENTRIES_A_BLOCK = 4_000_000
_PRUNED_FROM = 10_000_000
_STEP = "Learning pooled word vectors"
PRODUCTS = 6
_SPARE_COLUMNS = 16


def pool(folder: Path, matrices: Matrices, settings: Settings, workers: Workers) -> None:
    """Write `pooled.npy` and `eigenvalues.npy`."""
    scratch = folder / "blocks"
    scratch.mkdir()
    totals = sum(matrices.marginals(period) for period in range(matrices.periods))
    sizes = sum(row_sizes(matrices.pairs_folder(period)).astype(np.int64) for period in range(matrices.periods))
    entries = np.cumsum(sizes)
    row_blocks = _row_blocks(entries)
    # In a large corpus, pairs met less than twice are most of the matrix and add nothing to its leading vectors.
    floor = 2 if entries[-1] > _PRUNED_FROM and settings.pmi != "paper" else 0
    workers.run("Pooling", _pool_rows, row_blocks, matrices, totals, settings.pmi, floor, scratch)
    products = itertools.count()

    def multiply(basis: np.ndarray) -> np.ndarray:
        done = next(products)
        workers.progress(_STEP, done, PRODUCTS)
        write_array(scratch / f"basis-{done}.npy", basis)
        return np.concatenate(workers.run("", _multiply_rows, row_blocks, scratch, scratch / f"basis-{done}.npy"))

    vectors, values = embed(multiply, matrices.words, settings.dimensions or 0, settings.seed)
    workers.progress(_STEP, PRODUCTS, PRODUCTS)
    write_array(folder / "pooled.npy", vectors)
    write_array(folder / "eigenvalues.npy", values)
    shutil.rmtree(scratch)


def _row_blocks(entries: np.ndarray) -> list[slice]:
    """Runs of rows with like numbers of entries, given the running total by row."""
    count = 4 * (int(entries[-1]) // (4 * _ENTRIES_A_BLOCK) + 1)  # shares out evenly among threads
    edges = np.unique([0, *np.searchsorted(entries, entries[-1] * np.arange(1, count) / count), len(entries)])
    return [slice(int(start), int(stop)) for start, stop in itertools.pairwise(edges)]


def _pool_rows(rows: slice, matrices: Matrices, totals: np.ndarray, kind: str, floor: float, scratch: Path) -> None:
    parts = [read_matrix(matrices.pairs_folder(period), matrices.words, rows) for period in range(matrices.periods)]
    # One product with [I I … I] adds all periods in a single pass; adding them in turn rereads the sum each time.
    adder = sparse.hstack([sparse.eye_array(rows.stop - rows.start, dtype=np.float32, format="csr")] * len(parts))
    pairs = adder.tocsr() @ sparse.vstack(parts, format="csr")
    pairs.data *= pairs.data >= floor
    pairs.eliminate_zeros()
    # By column, a product reads the basis once and in order, while its own few rows stay in the processor's cache.
    write_matrix(scratch / str(rows.start), ppmi(pairs, totals, kind, rows).T.tocsr())


def _multiply_rows(rows: slice, scratch: Path, basis: Path) -> np.ndarray:
    return read_matrix(scratch / str(rows.start), rows.stop - rows.start).T @ read_array(basis)


def embed(
    multiply: Callable[[np.ndarray], np.ndarray], size: int, dimensions: int, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """The truncated SVD by subspace iteration: singular vectors scaled by the roots of their values, and the values.

    The values are the eigenvalues' sizes. Large negative eigenvalues are kept: they tell words that stand
    together from words that replace each other, and roles are found better with them.
    """
    columns = min(size, dimensions + _SPARE_COLUMNS)
    image = np.random.default_rng(seed).standard_normal((size, columns), dtype=np.float32)
    for left in reversed(range(PRODUCTS)):
        image = multiply(image if left % 2 else _orthonormal(image))  # two products in a row lose few digits
    wide = image.astype(np.float64)
    squares, rotation = np.linalg.eigh(wide.T @ wide)
    squares, rotation = squares[::-1][:dimensions], rotation[:, ::-1][:, :dimensions]
    values = np.sqrt(np.where(squares > squares[0] * 1e-11, squares, 0))
    vectors = image @ (rotation * np.where(values > 0, np.maximum(values, 1e-300) ** -0.5, 0)).astype(np.float32)
    # An eigenvector's sign is arbitrary; fixing it makes runs on different machines comparable.
    vectors *= np.where((np.square(vectors) * vectors).sum(axis=0) < 0, -1, 1).astype(np.float32)
    return vectors, values


def _orthonormal(block: np.ndarray) -> np.ndarray:
    """From the Gram matrix: much faster than QR, and safe when the block has lost rank."""
    wide = block.astype(np.float64)
    values, rotation = np.linalg.eigh(wide.T @ wide)
    scale = np.where(values > values[-1] * 1e-11, 1 / np.sqrt(np.maximum(values, 1e-300)), 0)
    return (wide @ (rotation * scale)).astype(np.float32)
