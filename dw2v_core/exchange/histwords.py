"""HistWords folders: 1900-w.npy and 1900-vocab.pkl for each period."""

import pickle
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import numpy as np

from dw2v_core.disk.npy import read_array
from dw2v_core.errors import Dw2vError
from dw2v_core.exchange.sources import Source, fill_from, reading

ENDING = "-w.npy"


class _PlainUnpickler(pickle.Unpickler):
    """A pickle can run code only through a class or a function, and a list of words needs neither."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"it asks for {module}.{name}, and only a plain list of words is safe to load")


@dataclass(frozen=True)
class HistWordsFile:
    path: Path

    @property
    def label(self) -> str:
        return self.path.name.removesuffix(ENDING)

    @property
    def vocabulary(self) -> Path:
        return self.path.with_name(f"{self.label}-vocab.pkl")

    def dimensions(self) -> int:
        return self._matrix().shape[1]

    def words(self) -> Iterator[str]:
        words = self._words()
        return (words[row] for row in np.flatnonzero(self._matrix().any(axis=1)))

    def fill(self, target: np.ndarray, rows: Mapping[str, int]) -> None:
        fill_from(self._matrix(), self._words(), target, rows)

    def _matrix(self) -> np.ndarray:
        with reading(self.path, "HistWords vectors"):
            with self.path.open("rb") as file:
                np.lib.format.read_magic(file)
            matrix = read_array(self.path)
            if matrix.ndim != 2 or matrix.dtype.kind != "f":
                raise ValueError("it is not a matrix of numbers")
        return matrix

    def _words(self) -> list[str]:
        with reading(self.vocabulary, "a HistWords vocabulary"), self.vocabulary.open("rb") as file:
            words = _PlainUnpickler(file, encoding="utf-8").load()
            if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
                raise ValueError("it is not a list of words")
        if len(words) != (size := len(self._matrix())):
            raise Dw2vError(
                f"{self.vocabulary} has {len(words):,} words, but {self.path.name} has {size:,} vectors. "
                "Take both from the same download."
            )
        return words


def histwords_source(paths: list[Path]) -> Source:
    periods = [HistWordsFile(path) for path in paths]
    for period in periods:
        if not period.vocabulary.is_file():
            raise Dw2vError(f"{period.path} has no {period.vocabulary.name}. Put that file beside it.")
    labels = [period.label for period in periods]
    if all(len(label) == 4 and label.isdigit() and label.endswith("0") for label in labels):
        labels = [f"{label}s" for label in labels]  # HistWords names a decade by its first year
    return Source("HistWords vectors", labels, [*periods], [*paths, *(period.vocabulary for period in periods)])
