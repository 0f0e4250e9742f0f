"""The default method: `anchored`, with smoothing that yields to events, and each period's common drift taken out.

1. With W the pooled embedding, WᵀW is diagonal, so equation 6 splits into one tridiagonal system for each word and
   dimension. That lets τ differ by word and step: it is weakened where the word's count jumps, so a name takes up
   a role in the year it arrives, and weakened across a longer gap in time.
2. Each period has its own topics and style, which push all its words the same way. One linear map a period, fitted
   from the words' directions there to their directions overall, removes that. A word's own change remains.
"""

import numpy as np

from dw2v_core.compute.arrays import unit
from dw2v_core.compute.work import Workers
from dw2v_core.training.solver import Penalties, row_blocks

_JUMP_POWER = 1.5
_JUMP_PRIOR = 20  # added to both counts, so that a rare word's noise is no jump
_MIN_COUNT_TO_FIT = 5
_HALF_WEIGHT = 20  # the count at which a word has half the weight of a common one in the map's fit
_MAP_RIDGE = 0.3  # shrinks a drift map towards the identity, as a share of the mean eigenvalue
_LEAST_MAP_RIDGE = 5.0  # with few words, a map could otherwise explain away a single word's change


def step_weights(counts: np.ndarray, sizes: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    """The share of τ that ties each word's period to the next: (periods − 1, words)."""
    # Both counts are scaled to the smaller period, so a thin period is not mistaken for an event.
    smaller = np.minimum(sizes[1:], sizes[:-1])
    before = counts[:-1] * (smaller / sizes[:-1])[:, None] + _JUMP_PRIOR
    after = counts[1:] * (smaller / sizes[1:])[:, None] + _JUMP_PRIOR
    weights = (np.minimum(before, after) / np.maximum(before, after)) ** _JUMP_POWER
    return (weights * (np.median(gaps) / gaps)[:, None]).astype(np.float32)


def smooth(B: np.ndarray, diagonal: np.ndarray, tau: np.ndarray) -> np.ndarray:
    """Solve diagonal·U(t) + Σ τ·(U(t) − U(neighbour)) = B(t), for τ of shape (periods − 1, words, 1).

    This is the Thomas algorithm for tridiagonal systems, run on all words and dimensions at once.
    """
    U, pull = np.empty_like(B), np.empty_like(B)
    stiffness = diagonal
    for t in range(len(B)):
        pivot = stiffness + tau[t] if t < len(tau) else stiffness
        np.divide(B[t] + tau[t - 1] * U[t - 1] if t else B[t], pivot, out=U[t])
        if t < len(tau):
            np.divide(tau[t], pivot, out=pull[t])
            stiffness = diagonal + pull[t] * stiffness  # the usual τ − τ²/pivot loses all its digits at large τ
    for t in reversed(range(len(tau))):
        U[t] += pull[t] * U[t + 1]
    return U


def solve(
    U: np.ndarray,
    YW: np.ndarray,
    eigenvalues: np.ndarray,
    counts: np.ndarray,
    gaps: np.ndarray,
    penalties: Penalties,
    workers: Workers,
) -> tuple[float, np.ndarray]:
    """Fill U. Returns the objective after step 1, less ½Σ‖Y‖², and the maps of step 2."""
    sizes = np.maximum(counts.sum(axis=1), 1e-9)
    diagonal = np.maximum(eigenvalues + penalties.ridge, 1e-9).astype(np.float32)

    def smooth_block(rows: slice) -> tuple[float, np.ndarray]:
        B = np.array(YW[:, rows])
        tau = np.float32(penalties.tau) * step_weights(counts[:, rows], sizes, gaps)
        U[:, rows] = X = smooth(B, diagonal, tau[:, :, None])
        return float(np.vecdot(B, X).sum(dtype=np.float64)), _moments(X, counts[:, rows])

    fit, moments = 0.0, np.zeros((len(U), len(diagonal), 2 * len(diagonal)))
    for block_fit, block_moments in workers.each("", smooth_block, row_blocks(U)):
        fit += block_fit
        moments += block_moments
    maps = np.array([_drift_map(*np.hsplit(period, 2)) for period in moments])
    workers.run("", remove_drift, [U[:, rows] for rows in row_blocks(U)], maps)
    return (penalties.ridge * len(U) * float(eigenvalues.sum()) - fit) / 2, maps


def remove_drift(U: np.ndarray, maps: np.ndarray) -> None:
    """Turn the vectors in place. They keep their lengths."""
    for before, drift_map in zip(U, maps, strict=True):
        after = before @ drift_map
        lengths = np.sqrt(np.vecdot(before, before) / np.maximum(np.vecdot(after, after), 1e-35))
        np.multiply(after, lengths[:, None], out=before)


def _moments(X: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """For each period, the weighted sums DᵀD and DᵀG side by side, of directions there (D) and overall (G)."""
    weights = (counts / (counts + _HALF_WEIGHT)).astype(np.float32)
    scales = 1 / np.sqrt(np.maximum(np.vecdot(X, X), 1e-30))
    overall = unit(np.einsum("tw,twd->wd", weights * scales, X))
    moments = []
    for t in range(len(X)):
        used = np.flatnonzero(counts[t] >= _MIN_COUNT_TO_FIT)
        directions = X[t, used] * scales[t, used, None]
        moments.append((directions * weights[t, used, None]).T @ np.hstack([directions, overall[used]]))
    return np.array(moments)


def _drift_map(gram: np.ndarray, cross: np.ndarray) -> np.ndarray:
    pull = max(_MAP_RIDGE * np.trace(gram) / len(gram), _LEAST_MAP_RIDGE) * np.eye(len(gram))
    return np.linalg.solve(gram + pull, cross + pull).astype(np.float32)
