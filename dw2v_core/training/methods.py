"""From the periods' matrices to vectors. Each method fills U and returns its objective by pass, less ½Σ‖Y‖²."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from dw2v_core.compute.work import Workers
from dw2v_core.config.settings import Settings
from dw2v_core.disk.npy import new_array, read_array, write_array, write_slice
from dw2v_core.training import adaptive, pooling, solver
from dw2v_core.training.pair_counts import Matrices

_STEP = "Solving"


@dataclass(frozen=True)
class Problem:
    matrices: Matrices
    pooled: Path
    penalties: solver.Penalties
    settings: Settings
    gaps: np.ndarray  # the time from each period to the next
    scratch: Path  # inside the model's folder; holds U.npy, which the method fills
    workers: Workers  # may be on other machines
    threads: Workers

    def products(self, factor: Path, name: str = "U.npy") -> np.ndarray:
        """Y(t)·X(t) for every period, with X the array in the file `factor`, written over the scratch array `name`.

        A solver reads a block of products before it writes that block of vectors, so they can share a file.
        """
        target = self.scratch / name
        for path in (factor, target) if self.workers is not self.threads else ():
            with path.open("r+b") as file:
                os.fsync(file.fileno())  # other machines do not see this one's memory maps
        self.workers.run("", _multiply, range(self.matrices.periods), self.matrices, factor, target)
        return read_array(target)


def _multiply(period: int, matrices: Matrices, factor: Path, target: Path) -> None:
    vectors = read_array(factor)
    write_slice(target, period, matrices.ppmi(period) @ (vectors[period] if vectors.ndim == 3 else vectors))


def anchored(U: np.ndarray, problem: Problem) -> list[float]:
    problem.workers.progress(_STEP, 0, 1)
    W = solver.Factor.constant(read_array(problem.pooled), len(U))
    _, value = solver.sweep(U, problem.products(problem.pooled), W, problem.penalties, problem.threads)
    problem.workers.progress(_STEP, 1, 1)
    return [value]


def joint(U: np.ndarray, problem: Problem) -> list[float]:
    """U and W in turn, both starting from the pooled embedding."""
    u_path, w_path = problem.scratch / "U.npy", problem.scratch / "W.npy"
    W = new_array(w_path, U.shape)
    U[:] = W[:] = read_array(problem.pooled)
    if problem.settings.preset == "paper":
        new_array(problem.scratch / "YW.npy", U.shape)
    contexts = solver.Factor.constant(read_array(problem.pooled), len(U))
    penalties, passes = problem.penalties, problem.settings.passes or 0
    values = []
    for done in range(passes):
        problem.workers.progress(_STEP, done, passes)
        if problem.settings.preset == "paper":
            for t in range(len(U)):
                solver.descend(U, W, problem.matrices.ppmi(t), t, penalties)
                solver.descend(W, U, problem.matrices.ppmi(t), t, penalties)
            value = solver.objective(U, problem.products(w_path, "YW.npy"), W, penalties)
        else:
            words, _ = solver.sweep(U, problem.products(w_path), contexts, penalties, problem.threads)
            contexts, value = solver.sweep(W, problem.products(u_path, "W.npy"), words, penalties, problem.threads)
        values.append(value)
    problem.workers.progress(_STEP, passes, passes)
    return values


def adapted(U: np.ndarray, problem: Problem) -> list[float]:
    """It reports no objective, since its penalties depend on the data."""
    problem.workers.progress(_STEP, 0, 2)
    W, damped = read_array(problem.pooled), problem.scratch / "damped.npy"
    write_array(damped, W * adaptive.damping(W)[:, None])
    products, counts = problem.products(damped), problem.matrices.counts()
    problem.workers.progress(_STEP, 1, 2)
    eigenvalues = read_array(problem.pooled.with_name("eigenvalues.npy"))
    maps = adaptive.solve(U, products, eigenvalues, counts, problem.gaps, problem.penalties, problem.threads)
    write_array(problem.scratch.parent / "drift_maps.npy", maps)
    problem.workers.progress(_STEP, 2, 2)
    return []


def static(U: np.ndarray, problem: Problem) -> list[float]:
    U[:] = read_array(problem.pooled)
    return []


def separate(U: np.ndarray, problem: Problem) -> list[float]:
    """Each period factorised alone, then rotated. `transformed` shares this: a local map ignores rotation."""
    periods = problem.workers.each(_STEP, embed_period, range(len(U)), problem.matrices, problem.settings)
    for t, vectors in enumerate(periods):
        U[t] = vectors
    align(U, np.array([period.any(axis=1) for period in U]))
    return []


def embed_period(period: int, matrices: Matrices, settings: Settings) -> np.ndarray:
    return pooling.embed(matrices.ppmi(period).dot, matrices.words, settings.dimensions or 0, settings.seed)[0]


SOLVERS: dict[str, Callable[[np.ndarray, Problem], list[float]]] = {
    solve.__name__: solve for solve in (adapted, anchored, joint, static, separate)
}


def align(vectors: np.ndarray, present: np.ndarray) -> None:
    """Orthogonal Procrustes: rotate each period onto the one before it, in place, by the words present in both.

    `vectors` is (periods, words, dimensions) and may be a memory map; `present` is boolean (periods, words).
    The first period stays as it is, and so does one that shares no word with the period before it.
    """
    for t in range(1, len(vectors)):
        if (shared := present[t - 1] & present[t]).any():
            left, _, right = np.linalg.svd(vectors[t, shared].T.astype(np.float64) @ vectors[t - 1, shared])
            vectors[t] = vectors[t] @ (left @ right).astype(vectors.dtype)
