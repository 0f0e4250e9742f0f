"""The counting step: for each period, its pair counts and its PPMI matrix Y(t) on disk."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from dw2v_core import storage
from dw2v_core.arrays import read_array, write_array
from dw2v_core.corpus.store import Corpus
from dw2v_core.errors import Dw2vError
from dw2v_core.settings import Settings
from dw2v_core.training.cooccurrence import count_pairs
from dw2v_core.training.matrices import read_matrix, write_matrix
from dw2v_core.training.ppmi import marginals, ppmi
from dw2v_core.work import Workers


@dataclass(frozen=True)
class Matrices:
    """The periods' matrices. It holds only a path, so it travels to a worker at no cost."""

    folder: Path
    periods: int
    words: int

    def pairs_folder(self, period: int) -> Path:
        return self.folder / f"pairs-{period}"

    def ppmi(self, period: int) -> csr_array:
        return read_matrix(self.folder / f"ppmi-{period}", self.words)

    def marginals(self, period: int) -> np.ndarray:
        return read_array(self.folder / f"marginals-{period}.npy")

    def squared_norm(self) -> float:
        """Σ‖Y(t)‖², the constant of the objective."""
        return storage.read_json(self.folder / "norm.json")


def count_periods(matrices: Matrices, corpus: Corpus, settings: Settings, workers: Workers) -> None:
    norms = workers.run("Counting", _count_period, range(matrices.periods), matrices, corpus.folder, settings)
    if not any(norms):
        raise Dw2vError(
            "No word keeps company with another more than chance would have it, so there is nothing to learn. "
            "Check that --text names a column of running text, or add more text."
        )
    storage.write_json(matrices.folder / "norm.json", sum(norms))


def _count_period(period: int, matrices: Matrices, corpus_folder: Path, settings: Settings) -> float:
    corpus = Corpus(corpus_folder)
    pairs = count_pairs(corpus.tokens, corpus.period_offsets(period), matrices.words, settings.window)
    totals = marginals(pairs, corpus.counts[period], str(settings.pmi))
    matrix = ppmi(pairs, totals, str(settings.pmi))
    write_matrix(matrices.pairs_folder(period), pairs)
    write_matrix(matrices.folder / f"ppmi-{period}", matrix)
    write_array(matrices.folder / f"marginals-{period}.npy", totals)
    return float(np.square(matrix.data).sum(dtype=np.float64))
