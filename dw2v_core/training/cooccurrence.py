"""Counting which words stand near which."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from dw2v_core.arrays import blocks

_PAIRS_AT_ONCE = 20_000_000


def count_pairs(
    tokens: np.ndarray,
    offsets: np.ndarray,
    word_count: int,
    window: int,
    *,
    tapered: bool = False,
    survives: Callable[[int], np.ndarray] | None = None,
) -> csr_array:
    """Entry (w, c): how often c is within `window` tokens of w, inside the documents that `offsets` delimit.

    If `tapered`, adjacent words count 1 and the farthest 1/window. `survives(n)` says which of n pairs to count.
    """
    total = csr_array((word_count, word_count), dtype=np.float32)
    own = tokens[offsets[0] : offsets[-1]]
    ends = offsets[1:] - offsets[0]
    levels = window if tapered else 1
    key_type = np.dtype(np.uint32 if word_count**2 * levels < 2**32 else np.uint64)
    for block in blocks(len(own), _PAIRS_AT_ONCE // (2 * window)):
        ids = own[block.start : block.stop + window].astype(key_type) * levels
        room = _room(ends, block)
        keys = []
        for distance in range(1, window + 1):
            first = np.flatnonzero(room > distance)
            first = first[survives(len(first))] if survives else first
            left, right, level = ids[first], ids[first + distance], (distance - 1) * tapered
            keys += [left * word_count + (right + level), right * word_count + (left + level)]
        counted = _tally(np.concatenate(keys), word_count, levels)
        total = total + counted if block.start else counted
    return total


def _room(ends: np.ndarray, block: slice) -> np.ndarray:
    """For each token of the block, the distance to the end of its document."""
    first, last = np.searchsorted(ends, [block.start, block.stop - 1], side="right")
    own = ends[first : last + 1]
    lengths = np.diff(np.minimum(own, block.stop), prepend=block.start)
    return np.repeat(own, lengths) - np.arange(block.start, block.stop)


def _tally(keys: np.ndarray, word_count: int, levels: int) -> csr_array:
    # Sorting packed (row, column, distance) keys is several times faster than scipy's summing of duplicates.
    keys.sort()
    pairs = keys // levels
    lasts = np.flatnonzero(np.append(pairs[1:] != pairs[:-1], len(keys) > 0))
    running = np.cumsum((pairs + 1) * levels - keys, dtype=keys.dtype)[lasts]
    counts = np.diff(running, prepend=keys.dtype.type(0)).astype(np.float32) / levels
    keys = pairs[lasts]
    row_keys = (np.arange(word_count + 1) * word_count).astype(keys.dtype)
    indptr = np.searchsorted(keys, row_keys).astype(np.int32)
    columns = (keys - np.repeat(row_keys[:-1], np.diff(indptr))).astype(np.int32)
    return csr_array((counts, columns, indptr), shape=(word_count, word_count))
