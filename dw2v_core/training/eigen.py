"""The leading eigenvectors of a symmetric matrix that is known only through its products."""

from collections.abc import Callable

import numpy as np

PRODUCTS = 6
_SPARE_COLUMNS = 16


def embed(
    multiply: Callable[[np.ndarray], np.ndarray], size: int, dimensions: int, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """The truncated SVD by subspace iteration: singular vectors scaled by the roots of their values, and the values.

    The values are the eigenvalues' sizes. Large negative eigenvalues are kept: they tell words that stand
    together from words that replace each other, and roles are found better with them.
    """
    columns = min(size, dimensions + _SPARE_COLUMNS)
    image = np.random.default_rng(seed).standard_normal((size, columns), dtype=np.float32)
    for _ in range(PRODUCTS):
        image = multiply(_orthonormal(image))
    wide = image.astype(np.float64)
    squares, rotation = np.linalg.eigh(wide.T @ wide)
    squares, rotation = squares[::-1][:dimensions], rotation[:, ::-1][:, :dimensions]
    values = np.sqrt(np.where(squares > squares[0] * 1e-11, squares, 0))
    vectors = image @ (rotation * np.where(values > 0, np.maximum(values, 1e-300) ** -0.5, 0)).astype(np.float32)
    # An eigenvector's sign is arbitrary; fixing it makes runs on different machines comparable.
    vectors *= np.where((vectors**3).sum(axis=0) < 0, -1, 1).astype(np.float32)
    return vectors, values


def _orthonormal(block: np.ndarray) -> np.ndarray:
    """From the Gram matrix: much faster than QR, and safe when the block has lost rank."""
    wide = block.astype(np.float64)
    values, rotation = np.linalg.eigh(wide.T @ wide)
    scale = np.where(values > values[-1] * 1e-11, 1 / np.sqrt(np.maximum(values, 1e-300)), 0)
    return (wide @ (rotation * scale)).astype(np.float32)
