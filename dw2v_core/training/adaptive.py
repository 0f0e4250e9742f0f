"""The default method: `anchored`, with smoothing that follows each word's evidence, and common drift taken out.

1. With W the pooled embedding, WᵀW is diagonal, so equation 6 splits into one tridiagonal system for each word and
   dimension. That lets τ differ by word and step. The fewer a word's uses, the more of its movement is noise, and the
   tighter the tie. It gives way where the word's count jumps, or its contexts differ by more than their own scatter.
2. Each period has its own topics and style, which push all its words the same way. One linear map a period, fitted
   from the words' directions there to their directions overall, removes that. A word's own change remains.
"""

import numpy as np

from dw2v_core.compute.arrays import unit
from dw2v_core.compute.work import Workers
from dw2v_core.training.solver import Penalties, row_blocks

EDITION = 2  # recorded in the manifest; model/older_models.py has the rules of the first

_PLAIN_COUNT = 1200  # a word with so many uses a period is tied by τ itself
_MANY_STEPS = 20  # a span that is cut into fewer has longer steps, in which a word moves further
_CHANCE = 2.5  # a steady word's best cut seldom parts its contexts by more than this many times their noise
_SHARPNESS = 16  # how strongly the best cut is preferred; a gradual change has many that are nearly as good
_RELEASE = 8  # the slack that a certain change adds, for a word with one use a period
_JUMP_POWER = 2.5
_JUMP_PRIOR = 7  # added to both counts, so that a rare word's noise is no jump
_MIN_COUNT_TO_FIT = 5
_HALF_WEIGHT = 20  # the count at which a word has half the weight of a common one in the map's fit
_MAP_RIDGE = 0.3  # shrinks a drift map towards the identity, as a share of the mean eigenvalue
_LEAST_MAP_RIDGE = 5.0  # with few words, a map could otherwise explain away a single word's change


def damping(W: np.ndarray) -> np.ndarray:
    """A weight for each context. Common ones have long vectors, and would drown those that tell words apart."""
    lengths = np.sqrt(np.vecdot(W, W))
    return np.sqrt(lengths.mean() / np.maximum(lengths, 1e-9))


def step_weights(B: np.ndarray, counts: np.ndarray, sizes: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    """The multiple of τ that ties each word's period to the next: (periods − 1, words). B holds Y(t)·D·W."""
    uses = 1 + (counts[1:] + counts[:-1]) / 2
    # 1/τ is the variance of a step, so the slack for slow drift and that for a change add up.
    slack = np.sqrt(uses / _PLAIN_COUNT) + _RELEASE * change_shares(B, counts) / uses
    shortness = min(len(gaps) / _MANY_STEPS, 1) * np.median(gaps) / gaps
    return (steadiness(counts, sizes) ** _JUMP_POWER * shortness[:, None] / slack).astype(np.float32)


def steadiness(counts: np.ndarray, sizes: np.ndarray, prior: int = _JUMP_PRIOR) -> np.ndarray:
    """The smaller of a word's counts on the two sides of each step, over the larger."""
    # Both counts are scaled to the smaller period, so a thin period is not mistaken for an event.
    smaller = np.minimum(sizes[1:], sizes[:-1])
    before = counts[:-1] * (smaller / sizes[:-1])[:, None] + prior
    after = counts[1:] * (smaller / sizes[1:])[:, None] + prior
    return np.minimum(before, after) / np.maximum(before, after)


def change_shares(B: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """From 0 to 1, how surely each word changed at each step.

    As in the James–Stein estimator, that is the share of the difference across the step that noise does not explain.
    One change shows at the cuts around it too, so they divide it among them.
    """
    ratios = np.maximum(_signal_to_noise(B, counts), 1e-9)
    preference = (ratios / ratios.max(axis=0)) ** _SHARPNESS
    return preference / preference.sum(axis=0) * np.maximum(1 - _CHANCE / ratios, 0)


def _signal_to_noise(B: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """At each cut, the squared difference of the mean directions before and after, over what noise would give.

    A word's noise is its own scatter from one period to the next, to which a lasting change adds only once.
    """
    lengths = np.sqrt(np.vecdot(B, B)).clip(1e-9)
    weights = np.sqrt(counts) * (lengths > 1e-9)  # a direction's precision grows more slowly than its count
    paired = weights[1:] * weights[:-1] / (weights[1:] + weights[:-1]).clip(1e-9)
    scatter = paired * (2 - 2 * np.vecdot(B[1:], B[:-1]) / (lengths[1:] * lengths[:-1]))
    steps = np.count_nonzero(paired, axis=0)
    noise = np.where(steps > 0, (scatter.sum(axis=0) / steps.clip(1)).clip(1e-3), np.inf)

    scales, whole = (weights / lengths).astype(np.float32), weights.sum(axis=0).clip(1e-9)
    total, before, signal = np.einsum("tw,twd->wd", scales, B), np.zeros_like(B[0]), np.empty_like(paired)
    for t, share in enumerate((np.cumsum(weights[:-1], axis=0) / whole).astype(np.float32)):
        before += scales[t, :, None] * B[t]
        excess = before - share[:, None] * total
        signal[t] = np.vecdot(excess, excess) / (whole * share * (1 - share)).clip(1e-3)
    return signal / noise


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
) -> np.ndarray:
    """Fill U, and return the maps of step 2."""
    sizes = np.maximum(counts.sum(axis=1), 1e-9)
    diagonal = np.maximum(eigenvalues + penalties.ridge, 1e-9).astype(np.float32)

    def smooth_block(rows: slice) -> np.ndarray:
        B = np.array(YW[:, rows])
        tau = np.float32(penalties.tau) * step_weights(B, counts[:, rows], sizes, gaps)
        U[:, rows] = X = smooth(B, diagonal, tau[:, :, None])
        return _moments(X, counts[:, rows])

    moments = np.zeros((len(U), len(diagonal), 2 * len(diagonal)))
    for block_moments in workers.each("", smooth_block, row_blocks(U)):
        moments += block_moments
    maps = np.array([_drift_map(*np.hsplit(period, 2)) for period in moments])
    workers.run("", remove_drift, [U[:, rows] for rows in row_blocks(U)], maps)
    return maps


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
