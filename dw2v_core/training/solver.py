"""Equation 6 of Yao et al., in the paper's symbols.

    ½Σ‖Y(t) − U(t)W(t)ᵀ‖² + γ/2 Σ‖U(t) − W(t)‖² + R(U) + R(W),   R(X) = λ/2 Σ‖X(t)‖² + τ/2 Σ‖X(t) − X(t−1)‖²

U holds the word vectors and W the context vectors, both (periods, words, dimensions). With W fixed, the gradient
vanishes where U(t)·A(t) = Y(t)W(t) + γW(t) + τ·Σ U(neighbours of t), with A(t) = W(t)ᵀW(t) + (γ + λ + nτ)·I and n
the number of neighbours. The objective is symmetric, so the same functions update W.
"""

from dataclasses import dataclass

import numpy as np
import scipy

from dw2v_core.compute.arrays import blocks
from dw2v_core.compute.work import Workers
from dw2v_core.model.manifest import Penalties

_BLOCK_BYTES = 8_000_000


@dataclass(frozen=True)
class Factor:
    """U or W, with the sums over its words that the objective and the next update need."""

    vectors: np.ndarray
    grams: np.ndarray  # X(t)ᵀX(t)
    roughness: float  # Σ‖X(t) − X(t−1)‖²

    @classmethod
    def constant(cls, embedding: np.ndarray, periods: int) -> "Factor":
        gram = embedding.T.astype(np.float64) @ embedding
        return cls(np.broadcast_to(embedding, (periods, *embedding.shape)), np.stack([gram] * periods), 0.0)

    def penalty(self, penalties: Penalties) -> float:
        return (penalties.ridge * np.einsum("tii->", self.grams) + penalties.tau * self.roughness) / 2


def row_blocks(vectors: np.ndarray) -> list[slice]:
    periods, words, dimensions = vectors.shape
    return blocks(words, max(64, _BLOCK_BYTES // (4 * periods * dimensions)))


def sweep(U: np.ndarray, YW: np.ndarray, W: Factor, penalties: Penalties, workers: Workers) -> tuple[Factor, float]:
    """Write into U the exact minimiser for all periods at once. Returns it and the objective less ½Σ‖Y‖².

    The system is block-tridiagonal in time, and its d×d blocks are the same for every word, so one
    block Thomas elimination serves all words, a block of rows at a time.
    """
    inverses: list[np.ndarray] = []
    for t, gram in enumerate(W.grams):
        pivot = _left_side(gram, t, len(U), penalties) - (penalties.tau**2 * inverses[-1] if t else 0)
        inverses.append(np.linalg.pinv(pivot, hermitian=True))
    pivots = np.array(inverses, np.float32)
    tau, gamma = np.float32(penalties.tau), np.float32(penalties.gamma)

    def solve(rows: slice) -> _Sums:
        products = np.array(YW[:, rows])
        X = products + gamma * W.vectors[:, rows] if gamma else products.copy()
        for t in range(len(X)):
            X[t] = (X[t] + tau * X[t - 1] if t else X[t]) @ pivots[t]
        for t in reversed(range(len(X) - 1)):
            X[t] += tau * (X[t + 1] @ pivots[t])
        U[:, rows] = X
        return _Sums.of(X, products, W.vectors[:, rows] if gamma else None)

    return sum(workers.each("", solve, row_blocks(U)), _Sums()).result(U, W, penalties)


def descend(U: np.ndarray, W: np.ndarray, Y: "scipy.sparse.csr_array", t: int, penalties: Penalties) -> None:
    """One step of the paper's block coordinate descent: U(t) alone, with all else fixed."""
    neighbours = sum(U[s] for s in (t - 1, t + 1) if 0 <= s < len(U))
    B = Y @ W[t] + penalties.gamma * W[t] + penalties.tau * neighbours
    A = _left_side((W[t].T @ W[t]).astype(np.float64), t, len(U), penalties)
    U[t] = B @ np.linalg.pinv(A, hermitian=True).astype(np.float32)


def objective(U: np.ndarray, YW: np.ndarray, W: np.ndarray, penalties: Penalties) -> float:
    """The objective less ½Σ‖Y‖², for any U and W."""
    of_u, of_w = _Sums(), _Sums()
    for rows in row_blocks(U):
        products = np.array(YW[:, rows])
        of_u += _Sums.of(U[:, rows], products, W[:, rows])
        of_w += _Sums.of(W[:, rows], products, None)
    return of_u.result(U, Factor(W, np.asarray(of_w.grams), of_w.roughness), penalties)[1]


def _left_side(gram: np.ndarray, t: int, periods: int, penalties: Penalties) -> np.ndarray:
    neighbours = (t > 0) + (t < periods - 1)
    return gram + (penalties.gamma + penalties.ridge + neighbours * penalties.tau) * np.eye(len(gram))


@dataclass(frozen=True)
class _Sums:
    """The objective's terms over some words. ‖Y − UWᵀ‖² = ‖Y‖² − 2⟨YW, U⟩ + ⟨UᵀU, WᵀW⟩ needs no V×V matrix."""

    grams: np.ndarray | float = 0.0
    roughness: float = 0.0
    fit: float = 0.0
    distance: float = 0.0

    @classmethod
    def of(cls, U: np.ndarray, YW: np.ndarray, W: np.ndarray | None) -> "_Sums":
        steps, gaps = np.diff(U, axis=0), None if W is None else U - W
        grams = np.array([period.T @ period for period in U], np.float64)
        return cls(grams, _inner(steps, steps), _inner(U, YW), 0.0 if gaps is None else _inner(gaps, gaps))

    def __add__(self, other: "_Sums") -> "_Sums":
        return _Sums(*(mine + theirs for mine, theirs in zip(vars(self).values(), vars(other).values(), strict=True)))

    def result(self, U: np.ndarray, W: Factor, penalties: Penalties) -> tuple[Factor, float]:
        factor = Factor(U, np.asarray(self.grams), self.roughness)
        error = np.vdot(factor.grams, W.grams) / 2 - self.fit + penalties.gamma * self.distance / 2
        return factor, float(error + factor.penalty(penalties) + W.penalty(penalties))


def _inner(left: np.ndarray, right: np.ndarray) -> float:
    return float(np.vecdot(left, right).sum(dtype=np.float64))
