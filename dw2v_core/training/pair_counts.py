"""The counting step: for each period, its pair counts and its PPMI matrix Y(t) on disk."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from dw2v_core.compute.work import Workers
from dw2v_core.config.settings import Settings
from dw2v_core.corpus.store import Corpus
from dw2v_core.disk import storage
from dw2v_core.disk.npy import read_array, write_array
from dw2v_core.errors import Dw2vError, named
from dw2v_core.training.cooccurrence import count_pairs, marginals, ppmi

_PARTS = ("data", "indices", "indptr")


@dataclass(frozen=True)
class Matrices:
    """The periods' matrices. It holds only a path, so it travels to a worker at no cost."""

    folder: Path
    periods: int
    words: int
    thinning: float = 1.0  # the share of pairs kept in every third period, for the robustness test

    def pairs_folder(self, period: int) -> Path:
        return self.folder / f"pairs-{period}"

    def ppmi(self, period: int) -> csr_array:
        return read_matrix(self.folder / f"ppmi-{period}", self.words)

    def marginals(self, period: int) -> np.ndarray:
        return read_array(self.folder / f"marginals-{period}.npy")

    def counts(self) -> np.ndarray:
        return np.array([read_array(self.folder / f"counts-{period}.npy") for period in range(self.periods)])

    def squared_norm(self) -> float:
        """Σ‖Y(t)‖², the constant of the objective."""
        return storage.read_json(self.folder / "norm.json")


def count_periods(matrices: Matrices, corpus: Corpus, settings: Settings, workers: Workers) -> None:
    norms = workers.run("Counting", _count_period, range(matrices.periods), matrices, corpus.folder, settings)
    if not any(norms):
        raise Dw2vError(
            "No two words co-occur more often than expected by chance, so there is nothing to learn. Check that "
            f"{named('text')} names a column of running text, or add more text."
        )
    storage.write_json(matrices.folder / "norm.json", sum(norms))


def _count_period(period: int, matrices: Matrices, corpus_folder: Path, settings: Settings) -> float:
    corpus = Corpus(corpus_folder)
    offsets, tapered = corpus.period_offsets(period), settings.pmi == "tapered"
    count = partial(count_pairs, corpus.tokens, offsets, matrices.words, settings.window, tapered=tapered)
    pairs, counts = count(), corpus.counts[period].astype(np.float32)
    if matrices.thinning < 1 and period % 3 == 1:
        # Section 6.3: each count becomes a binomial draw, and a word's frequency shrinks as its row did.
        random = np.random.default_rng([settings.seed, period])
        whole, pairs = pairs.sum(axis=1), count(survives=lambda size: random.random(size) < matrices.thinning)
        counts *= pairs.sum(axis=1) / np.maximum(whole, 1e-9)
    write_array(matrices.folder / f"counts-{period}.npy", counts)
    totals = marginals(pairs, counts, str(settings.pmi))
    matrix = ppmi(pairs, totals, str(settings.pmi))
    write_matrix(matrices.pairs_folder(period), pairs)
    write_matrix(matrices.folder / f"ppmi-{period}", matrix)
    write_array(matrices.folder / f"marginals-{period}.npy", totals)
    return float(np.square(matrix.data).sum(dtype=np.float64))


def write_matrix(folder: Path, matrix: csr_array) -> None:
    folder.mkdir(exist_ok=True)
    for part in _PARTS:
        write_array(folder / f"{part}.npy", getattr(matrix, part))


def read_matrix(folder: Path, columns: int, rows: slice = slice(None)) -> csr_array:
    data, indices, indptr = (read_array(folder / f"{part}.npy") for part in _PARTS)
    first, stop, _ = rows.indices(len(indptr) - 1)
    held = slice(indptr[first], indptr[stop])
    return csr_array((data[held], indices[held], indptr[first : stop + 1] - held.start), shape=(stop - first, columns))


def row_sizes(folder: Path) -> np.ndarray:
    return np.diff(read_array(folder / "indptr.npy"))
