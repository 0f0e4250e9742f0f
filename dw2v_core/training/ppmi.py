"""Co-occurrence counts → positive pointwise mutual information."""

import numpy as np
from scipy.sparse import csr_array


def marginals(pairs: csr_array, word_counts: np.ndarray, kind: str) -> np.ndarray:
    """#(w) in the PMI: the word's own count in the paper's equation 1, else its number of pairs."""
    return np.asarray(word_counts if kind == "paper" else pairs.sum(axis=1), np.float64)


def ppmi(pairs: csr_array, totals: np.ndarray, kind: str, rows: slice = slice(None)) -> csr_array:
    """max(0, log(#(w,c)·|D| / (#(w)·#(c)))) for the rows `rows` of a matrix whose marginals are `totals`.

    Every kind but "paper" scales it by c/(c + 1) for a pair seen c times, since one sighting is weak evidence.
    """
    scale = (np.sqrt(totals.sum()) / np.maximum(totals, 1e-12)).astype(np.float32)
    values = pairs.data * np.repeat(scale[rows], np.diff(pairs.indptr))
    values *= scale[pairs.indices]
    values = weighted_logs(values, None if kind == "paper" else pairs.data)
    matrix = csr_array((values, pairs.indices.copy(), pairs.indptr.copy()), shape=pairs.shape)
    matrix.eliminate_zeros()
    return matrix


def weighted_logs(ratios: np.ndarray, counts: np.ndarray | None) -> np.ndarray:
    """Overwrites `ratios`."""
    np.log(np.maximum(ratios, 1, out=ratios), out=ratios)
    if counts is not None:
        ratios *= counts / (counts + 1)
    return ratios
