"""Changes that come from one repeated phrase or one source, not from the language."""

import numpy as np
import pandas as pd

from dw2v_core.corpus.store import Corpus

_DOMINANT = 0.5
_MOST_SOURCES = 2000  # a column with more values is no list of sources
_MOST_USES = 3000


def is_repetition(warnings: pd.Series) -> pd.Series:
    """A phrase or a document, as against a source: a word that moves to another section has often really changed."""
    return warnings.str.contains("% of uses (?:before|after) are (?:one phrase|in one document)")


class Suspicion:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        columns = {name: corpus.metadata(name, most=_MOST_SOURCES) for name in corpus.info["source"]["columns"]}
        self._columns = {name: column for name, column in columns.items() if len(column[1]) > 1}
        self._text_by_value: dict[str, np.ndarray] = {}
        periods = corpus.period_of(np.arange(corpus.bounds[-1]))
        for name, (codes, values) in self._columns.items():
            keys = periods * (len(values) + 1) + codes + 1
            sizes = np.bincount(keys, np.diff(corpus.offsets), len(corpus.periods) * (len(values) + 1))
            self._text_by_value[name] = sizes.reshape(len(corpus.periods), -1)[:, 1:]

    def warning(self, word: int, before: np.ndarray, after: np.ndarray) -> str:
        """A sentence if one thing supplies most of the word's uses on one side and few on the other, else ""."""
        corpus = self._corpus
        sides = {"before": before, "after": after}
        uses = {name: corpus.occurrences(word, periods, most=_MOST_USES) for name, periods in sides.items()}
        for side, other in (("after", "before"), ("before", "after")):
            if cause := self._phrase(word, uses[side], uses[other]) or self._source(
                uses[side], uses[other], sides[side]
            ):
                return f"{cause[0]:.0%} of uses {side} {cause[1]}"
        return ""

    def _phrase(self, word: int, here: np.ndarray, there: np.ndarray) -> tuple[float, str] | None:
        words = self._corpus.words
        near, far = (
            np.where(inside, ids, -1) for ids, inside in (self._corpus.windows(each, 1) for each in (here, there))
        )
        for column in (0, 1):
            if found := _dominant(near[:, column], far[:, column]):
                pair = (words[word], words[found[0]]) if column else (words[found[0]], words[word])
                return found[1], f"are one phrase, “{' '.join(pair)}”"
        return None

    def _source(self, here: np.ndarray, there: np.ndarray, periods: np.ndarray) -> tuple[float, str] | None:
        documents, others = self._corpus.document_of(here), self._corpus.document_of(there)
        if (found := _dominant(documents, others)) and np.diff(self._corpus.bounds)[periods].sum() > 4:
            return found[1], "are in one document"
        for name, (codes, values) in self._columns.items():
            sizes = self._text_by_value[name][periods].sum(axis=0)
            if (found := _dominant(codes[documents], codes[others])) and sizes[found[0]] < sizes.sum() * found[1] / 4:
                return found[1], f"are from one source, {name}: {values[found[0]]}"
        return None


def _dominant(here: np.ndarray, there: np.ndarray) -> tuple[int, float] | None:
    values, counts = np.unique(here[here >= 0], return_counts=True)
    if not len(values) or not len(there):
        return None
    value, share = int(values[counts.argmax()]), float(counts.max() / len(here))
    return (value, share) if share >= _DOMINANT and np.mean(there == value) < share / 2 else None
