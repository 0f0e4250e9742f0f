"""Changes that come from one repeated phrase or one source, not from the language."""

import numpy as np
import pandas as pd

from dw2v_core.corpus.store import Corpus

_DOMINANT = 0.5
_ONE_PHRASE = 0.35
_FEW_PHRASES = 3
_AS_TITLE = 0.8
_FEWEST_USES = 30
_MOST_SOURCES = 2000  # a column with more values is no list of sources
_MOST_USES = 3000
_SOURCE = "are from one source"


def is_repetition(warnings: pd.Series) -> pd.Series:
    """A phrase or a document, as against a source: a word that moves to another section has often really changed."""
    return (warnings != "") & ~warnings.str.contains(_SOURCE)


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
        """A sentence if one thing supplies most of the word's uses on one side of its change, else ""."""
        corpus = self._corpus
        sides = {"before": before, "after": after}
        uses = {name: corpus.occurrences(word, periods, most=_MOST_USES) for name, periods in sides.items()}
        pairs = (("after", "before"), ("before", "after"))
        causes = [(side, self._repetition(word, uses[side], uses[other], sides[side])) for side, other in pairs]
        causes += [(side, self._source(uses[side], uses[other], sides[side])) for side, other in pairs]
        return next((f"{cause[0]:.0%} of uses {side} {cause[1]}" for side, cause in causes if cause), "")

    def _repetition(
        self, word: int, here: np.ndarray, there: np.ndarray, periods: np.ndarray
    ) -> tuple[float, str] | None:
        corpus = self._corpus
        ids, inside = corpus.windows(here, 1)
        # A number for each pair of a side and the word on it.
        beside = np.where(inside, 2 * ids.astype(np.int64) + [0, 1], -1)
        values, counts = np.unique(beside[inside], return_counts=True)
        commonest = values[np.argsort(-counts, kind="stable")[:_FEW_PHRASES]]
        if len(commonest):
            other = corpus.words[commonest[0] // 2]
            phrase = f"“{corpus.words[word]} {other}”" if commonest[0] % 2 else f"“{other} {corpus.words[word]}”"
            if (share := counts.max() / len(here)) >= _ONE_PHRASE:
                return share, f"are one phrase, {phrase}"
            if (share := np.isin(beside, commonest).any(axis=1).mean()) >= _DOMINANT and len(here) >= _FEWEST_USES:
                return share, f"are a few fixed phrases, such as {phrase}"
        documents = corpus.document_of(here)
        if (share := np.mean(here - corpus.offsets[documents] < 2)) >= _AS_TITLE and len(here) >= _FEWEST_USES:
            return share, "open their document, as a column's title does"
        if (found := _dominant(documents, corpus.document_of(there))) and np.diff(corpus.bounds)[periods].sum() > 4:
            return found[1], "are in one document"
        return None

    def _source(self, here: np.ndarray, there: np.ndarray, periods: np.ndarray) -> tuple[float, str] | None:
        documents, others = self._corpus.document_of(here), self._corpus.document_of(there)
        for name, (codes, values) in self._columns.items():
            sizes = self._text_by_value[name][periods].sum(axis=0)
            if (found := _dominant(codes[documents], codes[others])) and sizes[found[0]] < sizes.sum() * found[1] / 4:
                return found[1], f"{_SOURCE}, {name}: {values[found[0]]}"
        return None


def _dominant(here: np.ndarray, there: np.ndarray) -> tuple[int, float] | None:
    values, counts = np.unique(here[here >= 0], return_counts=True)
    if not len(values) or not len(there):
        return None
    value, share = int(values[counts.argmax()]), float(counts.max() / len(here))
    return (value, share) if share >= _DOMINANT and np.mean(there == value) < share / 2 else None
