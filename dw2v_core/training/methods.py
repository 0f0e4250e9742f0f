"""The ways of turning the periods' matrices into vectors. Each fills U and returns its objective by pass."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from dw2v_core.arrays import new_array, read_array, write_array
from dw2v_core.settings import Settings
from dw2v_core.training import solver
from dw2v_core.training.counting import Matrices
from dw2v_core.work import Workers

_STEP = "Solving"


@dataclass(frozen=True)
class Problem:
    matrices: Matrices
    pooled: Path
    penalties: solver.Penalties
    settings: Settings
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


METHODS: dict[str, Callable[[np.ndarray, Problem], list[float]]] = {"anchored": anchored, "dw2v": joint}
