"""Small operations on arrays that numpy lacks."""

import numpy as np
import pandas as pd
import pyarrow as pa
import scipy  # loads scipy.sparse on first use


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


def runs_taken(values: np.ndarray, offsets: np.ndarray, rows: np.ndarray | pa.Array) -> tuple[np.ndarray, np.ndarray]:
    """The runs `values[offsets[row]:offsets[row + 1]]` of these rows, joined, and their new offsets."""
    taken = pa.LargeListArray.from_arrays(offsets, values).take(rows)
    return taken.values.to_numpy(), taken.offsets.to_numpy()


def scrambled(numbers: np.ndarray) -> np.ndarray:
    """A 64-bit hash of each whole number: random to all appearance, and the same in every run."""
    return pd.util.hash_array(numbers.astype(np.int64, copy=False) + 1)


def blocks(length: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]


def summed(keys: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    """Row k is the sum of the values, or vectors, whose key is k."""
    entries = np.ones(len(keys), np.float32), keys, np.arange(len(keys) + 1)
    return scipy.sparse.csc_array(entries, shape=(size, len(keys))) @ values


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


def number_or_none(value: float) -> float | None:
    """A plain float that JSON can hold: None in place of NaN."""
    return None if np.isnan(value) else float(value)
