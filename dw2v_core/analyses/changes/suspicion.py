"""Changes that come from one repeated phrase or one source, not from the language."""

from typing import NamedTuple

import numpy as np

from dw2v_core.arrays import unit
from dw2v_core.corpus.store import Corpus

_DOMINANT = 0.5
_ONE_PHRASE = 0.35
_FEW_PHRASES = 3
_AS_TITLE = 0.8
_FEWEST_USES = 30
_MOST_SOURCES = 2000  # a column with more values is no list of sources
_MOST_USES = 1000
_NARROW_SOURCE = 0.05  # of the text
_GAP_LEFT = 0.85


class Finding(NamedTuple):
    warning: str = ""
    formula: bool = False  # it explains the change away
    fixed: bool = False  # it is all in a fixed phrase


class _Cause(NamedTuple):
    share: float
    phrase: str
    formula: bool = True
    fixed: bool = False


class Suspicion:
    def __init__(self, corpus: Corpus, pooled: np.ndarray, included: np.ndarray) -> None:
        self._corpus, self._included = corpus, included
        self._static = unit(np.array(pooled))
        columns = {name: corpus.metadata(name, most=_MOST_SOURCES) for name in corpus.info["source"]["columns"]}
        self._columns = {name: column for name, column in columns.items() if len(column[1]) > 1}
        self._text_by_value: dict[str, np.ndarray] = {}
        periods = corpus.period_of(np.arange(corpus.bounds[-1]))
        for name, (codes, values) in self._columns.items():
            keys = periods * (len(values) + 1) + codes + 1
            sizes = np.bincount(keys, np.diff(corpus.offsets), len(corpus.periods) * (len(values) + 1))
            self._text_by_value[name] = sizes.reshape(len(corpus.periods), -1)[:, 1:]

    def examine(self, word: int, before: np.ndarray, after: np.ndarray, is_name: bool = False) -> Finding:
        """A warning if one thing supplies most of the word's uses on one side of its change."""
        corpus = self._corpus
        sides = {"before": before, "after": after}
        uses = {name: corpus.occurrences(word, periods, most=_MOST_USES) for name, periods in sides.items()}
        uses = {name: own[self._included[corpus.document_of(own)]] for name, own in uses.items()}
        if not all(map(len, uses.values())):
            return Finding()
        pairs = (("after", "before"), ("before", "after"))
        causes = (
            (side, find(uses[side], uses[other], sides[side]))
            for find in (self._phrase, *[self._title] * (not is_name), self._document, self._source)
            for side, other in pairs
        )
        found = [
            Finding(f"{cause.share:.0%} of uses {side} {cause.phrase}", cause.formula, cause.fixed)
            for side, cause in causes
            if cause
        ]
        return max(found, key=lambda finding: finding.formula, default=Finding())

    def _phrase(self, here: np.ndarray, there: np.ndarray, _: np.ndarray) -> _Cause | None:
        beside = self._beside(here)
        values, counts = np.unique(beside[beside >= 0], return_counts=True)
        if not len(values):
            return None
        commonest = values[np.argsort(-counts, kind="stable")[:_FEW_PHRASES]]
        word, other = (self._corpus.words[each] for each in (self._corpus.tokens[here[0]], commonest[0] // 2))
        phrase = f"“{word} {other}”" if commonest[0] % 2 else f"“{other} {word}”"
        if (share := counts.max() / len(here)) >= _ONE_PHRASE:
            commonest, cause = commonest[:1], f"are one phrase, {phrase}"
        elif (share := np.isin(beside, commonest).any(axis=1).mean()) >= _DOMINANT and len(here) >= _FEWEST_USES:
            cause = f"are a few fixed phrases, such as {phrase}"
        else:
            return None
        # A new compound, such as "gig economy", is a change of use. Longer formulas are out of the test already.
        rest = [uses[~np.isin(self._beside(uses), commonest).any(axis=1)] for uses in (here, there)]
        stands = self._stands(rest, here, there)
        return _Cause(share, cause + ", but the other uses changed too" * stands, formula=False, fixed=not stands)

    def _stands(self, rest: list[np.ndarray], here: np.ndarray, there: np.ndarray) -> bool:
        return min(map(len, rest)) >= _FEWEST_USES and self._gap(*rest) >= _GAP_LEFT * self._gap(here, there)

    def _beside(self, uses: np.ndarray) -> np.ndarray:
        """For each use, a number for the word on its left and one for the word on its right; −1 for none."""
        ids, inside = self._corpus.windows(uses, 1)
        return np.where(inside, 2 * ids.astype(np.int64) + [0, 1], -1)

    def _gap(self, *sides: np.ndarray) -> float:
        """The squared distance between two sets of uses' mean contexts, less what sampling alone adds."""
        first, second = (
            unit(np.einsum("uw,uwd->ud", inside, self._static[ids])) for ids, inside in map(self._corpus.windows, sides)
        )
        noise = sum(each.var(axis=0).sum() / len(each) for each in (first, second))
        return float(np.sum((first.mean(axis=0) - second.mean(axis=0)) ** 2) - noise)

    def _title(self, here: np.ndarray, _: np.ndarray, __: np.ndarray) -> _Cause | None:
        share = np.mean(here - self._corpus.offsets[self._corpus.document_of(here)] < 2)
        is_title = len(here) >= _FEWEST_USES and share >= _AS_TITLE
        return _Cause(share, "open their document, as a column's title does") if is_title else None

    def _document(self, here: np.ndarray, there: np.ndarray, periods: np.ndarray) -> _Cause | None:
        corpus = self._corpus
        documents = corpus.document_of(here)
        if (found := _dominant(documents, corpus.document_of(there))) and np.diff(corpus.bounds)[periods].sum() > 4:
            return _Cause(found[1], "are in one document")
        return None

    def _source(self, here: np.ndarray, there: np.ndarray, periods: np.ndarray) -> _Cause | None:
        documents, others = self._corpus.document_of(here), self._corpus.document_of(there)
        for name, (codes, values) in self._columns.items():
            sizes = self._text_by_value[name][periods].sum(axis=0)
            if (found := _dominant(codes[documents], codes[others])) and sizes[found[0]] < sizes.sum() * found[1] / 4:
                # A word that moves to a large section has often really changed.
                rest = [here[codes[documents] != found[0]], there[codes[others] != found[0]]]
                is_a_date = np.count_nonzero(self._text_by_value[name][:, found[0]]) == 1
                formula = (
                    sizes[found[0]] < _NARROW_SOURCE * sizes.sum()
                    and not is_a_date
                    and not self._stands(rest, here, there)
                )
                return _Cause(found[1], f"are from one source, {name}: {values[found[0]]}", formula)
        return None


def _dominant(here: np.ndarray, there: np.ndarray) -> tuple[int, float] | None:
    values, counts = np.unique(here[here >= 0], return_counts=True)
    if not len(values) or not len(there):
        return None
    value, share = int(values[counts.argmax()]), float(counts.max() / len(here))
    return (value, share) if share >= _DOMINANT and np.mean(there == value) < share / 2 else None
