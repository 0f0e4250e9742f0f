"""The ways of turning the periods' matrices into vectors. Each fills U and returns its objective by pass."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from dw2v_core.arrays import new_array, read_array, write_array
from dw2v_core.settings import Settings
from dw2v_core.training import adaptive, eigen, solver
from dw2v_core.training.alignment import align
from dw2v_core.training.counting import Matrices
from dw2v_core.work import Workers

_STEP = "Solving"


@dataclass(frozen=True)
class Problem:
    matrices: Matrices
    pooled: Path
    penalties: solver.Penalties
    settings: Settings
    gaps: np.ndarray  # the time from each period to the next
    scratch: Path  # holds U.npy, which the method fills
    workers: Workers  # may be on other machines
    threads: Workers

    def products(self, factor: Path) -> list[np.ndarray]:
        """Y(t)·X(t) for every period, with X the array in the file `factor`."""
        paths = self.workers.run("", _multiply, range(self.matrices.periods), self.matrices, factor, self.scratch)
        return [read_array(path) for path in paths]


def _multiply(period: int, matrices: Matrices, factor: Path, folder: Path) -> Path:
    vectors = read_array(factor)
    path = folder / f"product-{period}.npy"
    write_array(path, matrices.ppmi(period) @ (vectors[period] if vectors.ndim == 3 else vectors))
    return path


def anchored(U: np.ndarray, problem: Problem) -> list[float]:
    problem.workers.progress(_STEP, 0, 1)
    W = solver.Factor.constant(read_array(problem.pooled), len(U))
    _, value = solver.sweep(U, problem.products(problem.pooled), W, problem.penalties, problem.threads)
    problem.workers.progress(_STEP, 1, 1)
    return [value + problem.matrices.squared_norm() / 2]


def joint(U: np.ndarray, problem: Problem) -> list[float]:
    """U and W in turn, both starting from the pooled embedding."""
    u_path, w_path = problem.scratch / "U.npy", problem.scratch / "W.npy"
    W = new_array(w_path, U.shape)
    U[:] = W[:] = read_array(problem.pooled)
    contexts = solver.Factor.constant(read_array(problem.pooled), len(U))
    penalties, passes = problem.penalties, problem.settings.passes or 0
    values = []
    for done in range(passes):
        problem.workers.progress(_STEP, done, passes)
        if problem.settings.preset == "paper":
            for t in range(len(U)):
                solver.descend(U, W, problem.matrices.ppmi(t), t, penalties)
                solver.descend(W, U, problem.matrices.ppmi(t), t, penalties)
            value = solver.objective(U, problem.products(w_path), W, penalties)
        else:
            words, _ = solver.sweep(U, problem.products(w_path), contexts, penalties, problem.threads)
            contexts, value = solver.sweep(W, problem.products(u_path), words, penalties, problem.threads)
        values.append(value + problem.matrices.squared_norm() / 2)
    problem.workers.progress(_STEP, passes, passes)
    return values


def _adaptive(U: np.ndarray, problem: Problem) -> list[float]:
    problem.workers.progress(_STEP, 0, 2)
    products, counts = problem.products(problem.pooled), problem.matrices.counts()
    problem.workers.progress(_STEP, 1, 2)
    eigenvalues = read_array(problem.pooled.with_name("eigenvalues.npy"))
    value = adaptive.solve(U, products, eigenvalues, counts, problem.gaps, problem.penalties, problem.threads)
    problem.workers.progress(_STEP, 2, 2)
    return [value + problem.matrices.squared_norm() / 2]


def static(U: np.ndarray, problem: Problem) -> list[float]:
    U[:] = read_array(problem.pooled)
    return []


def separate(U: np.ndarray, problem: Problem) -> list[float]:
    """Each period factorised alone, then rotated. `transformed` shares this: a local map ignores rotation."""
    periods = problem.workers.each(_STEP, _embed_period, range(len(U)), problem.matrices, problem.settings)
    for t, vectors in enumerate(periods):
        U[t] = vectors
    align(U, np.array([period.any(axis=1) for period in U]))
    return []


def _embed_period(period: int, matrices: Matrices, settings: Settings) -> np.ndarray:
    return eigen.embed(matrices.ppmi(period).dot, matrices.words, settings.dimensions or 0, settings.seed)[0]


METHODS: dict[str, Callable[[np.ndarray, Problem], list[float]]] = {
    "adaptive": _adaptive,
    "anchored": anchored,
    "dw2v": joint,
    "static": static,
    "aligned": separate,
    "transformed": separate,
}
