"""Counting which words stand near which, and their positive pointwise mutual information."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
import scipy  # loads scipy.sparse on first use

from dw2v_core.compute.arrays import blocks

_PAIRS_AT_ONCE = 8_000_000


def count_pairs(
    tokens: np.ndarray,
    offsets: np.ndarray,
    word_count: int,
    window: int,
    *,
    tapered: bool = False,
    survives: Callable[[int], np.ndarray] | None = None,
) -> scipy.sparse.csr_array:
    """Entry (w, c): how often c is within `window` tokens of w, inside the documents that `offsets` delimit.

    If `tapered`, adjacent words count 1 and the farthest 1/window. `survives(n)` says which of n pairs to count.
    """
    forward = scipy.sparse.csr_array((word_count, word_count), dtype=np.float32)
    own = tokens[offsets[0] : offsets[-1]]
    ends = offsets[1:] - offsets[0]
    distances = range(1, window + 1)
    # Whole numbers until the end, so that the sums are exact in any order.
    weights = np.array([window + 1 - distance if tapered else 1 for distance in distances], np.float32)
    for block in blocks(len(own), _PAIRS_AT_ONCE // window):
        ids, room = own[block.start : block.stop + window], _distance_to_end(ends, block)
        firsts = [np.flatnonzero(room > distance) for distance in distances]
        firsts = [each[survives(len(each))] for each in firsts] if survives else firsts
        left = np.concatenate([ids[each] for each in firsts])
        right = np.concatenate([ids[distance:][each] for distance, each in enumerate(firsts, 1)])
        counted = _sum_pairs(left, right, np.repeat(weights, list(map(len, firsts))), word_count)
        forward = forward + counted if block.start else counted
    both = forward + forward.T
    both.data /= weights[0]
    return both


def _distance_to_end(ends: np.ndarray, block: slice) -> np.ndarray:
    """For each token of the block, the distance to the end of its document."""
    first, last = np.searchsorted(ends, [block.start, block.stop - 1], side="right")
    own = ends[first : last + 1]
    lengths = np.diff(np.minimum(own, block.stop), prepend=block.start)
    return np.repeat(own, lengths) - np.arange(block.start, block.stop)


def _sum_pairs(rows: np.ndarray, columns: np.ndarray, weights: np.ndarray, size: int) -> scipy.sparse.csr_array:
    """Sum the weights by (row, column). CSR → CSC → CSR is two counting sorts, faster than building from COO."""
    one_each = np.arange(len(rows) + 1, dtype=np.int32)
    by_column = scipy.sparse.csr_array((weights, columns, one_each), shape=(len(rows), size)).tocsc()
    matrix = scipy.sparse.csc_array(
        (by_column.data, rows[by_column.indices], by_column.indptr), shape=(size, size)
    ).tocsr()
    matrix.sum_duplicates()
    return matrix


def marginals(pairs: scipy.sparse.csr_array, word_counts: np.ndarray, kind: str) -> np.ndarray:
    """#(w) in the PMI: the word's own count in the paper's equation 1, else its number of pairs."""
    return np.asarray(word_counts if kind == "paper" else pairs.sum(axis=1), np.float64)


def ppmi(
    pairs: scipy.sparse.csr_array, totals: np.ndarray, kind: str, rows: slice = slice(None)
) -> scipy.sparse.csr_array:
    """max(0, log(#(w,c)·|D| / (#(w)·#(c)))) for the rows `rows` of a matrix whose marginals are `totals`.

    Every kind but "paper" scales it by c/(c + 1) for a pair seen c times, since one sighting is weak evidence.
    """
    scale = (np.sqrt(totals.sum()) / np.maximum(totals, 1e-12)).astype(np.float32)
    values = pairs.data * np.repeat(scale[rows], np.diff(pairs.indptr))
    values *= scale[pairs.indices]
    values = weighted_logs(values, None if kind == "paper" else pairs.data)
    matrix = scipy.sparse.csr_array((values, pairs.indices.copy(), pairs.indptr.copy()), shape=pairs.shape)
    matrix.eliminate_zeros()
    return matrix


def weighted_logs(ratios: np.ndarray, counts: np.ndarray | None) -> np.ndarray:
    """max(0, log ratio), times c/(c + 1) if there are counts c. Overwrites `ratios`."""
    np.log(np.maximum(ratios, 1, out=ratios), out=ratios)
    if counts is not None:
        ratios *= counts / (counts + 1)
    return ratios
