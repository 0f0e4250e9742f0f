"""Orthogonal Procrustes: separately trained periods, turned into one space."""

import numpy as np

from dw2v_core.arrays import blocks

_BLOCK_WORDS = 20_000


def align(vectors: np.ndarray, present: np.ndarray) -> None:
    """Rotate each period onto the one before it, in place, fitted on the words present in both.

    `vectors` is (periods, words, dimensions) and may be a memory map; `present` is boolean (periods, words).
    The first period stays as it is, and so does one that shares no word with the period before it.
    """
    periods, words, dimensions = vectors.shape
    for period in range(1, periods):
        shared = np.flatnonzero(present[period - 1] & present[period])
        if not len(shared):
            continue
        cross = np.zeros((dimensions, dimensions))
        for block in blocks(len(shared), _BLOCK_WORDS):
            cross += vectors[period, shared[block]].T.astype(np.float64) @ vectors[period - 1, shared[block]]
        left, _, right = np.linalg.svd(cross)
        rotation = (left @ right).astype(vectors.dtype)
        for block in blocks(words, _BLOCK_WORDS):
            vectors[period, block] = vectors[period, block] @ rotation
