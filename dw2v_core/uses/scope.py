"""The text that a question is about: a model, the chosen periods and the chosen documents."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dw2v_core.config.settings import MIN_USES
from dw2v_core.corpus.periods import span_label
from dw2v_core.corpus.store import Corpus
from dw2v_core.errors import collected_warnings
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.query import Filter
from dw2v_core.uses.search import Uses, documents_where
from dw2v_core.uses.text_index import index_of


class _Selection(NamedTuple):
    documents: np.ndarray  # whether each passes the filter
    filter: Filter  # as the corpus spells it
    notes: list[str]


class Scope:
    """An analysis receives this in place of the model, so that it cannot forget a filter.

    Counts, sizes and neighbours are of the chosen documents. Arrays have a row for each period of the model, and
    `periods` lists the rows that were chosen.
    """

    def __init__(self, model: OpenModel, periods: np.ndarray | None = None, filters: Sequence[Filter] = ()) -> None:
        self.model = model
        self.periods = model.period_range() if periods is None else periods
        self._selections = [_select(model, each) for each in filters]
        self.asked = tuple(filters)  # as they were typed; `filters` has them as the corpus spells them
        self.filters = tuple(dict.fromkeys(each.filter for each in self._selections))

    def with_periods(self, periods: np.ndarray) -> "Scope":
        return Scope(self.model, periods, self.asked)

    def with_filters(self, *filters: Filter) -> "Scope":
        """The same periods, in the documents that pass these filters too."""
        return Scope(self.model, self.periods, (*self.asked, *filters))

    @property
    def key(self) -> tuple[tuple[int, ...], tuple[str, ...]]:
        """What tells it from the model's other scopes, for a cache."""
        return tuple(self.periods.tolist()), tuple(sorted(map(str, self.filters)))

    @property
    def span(self) -> str:
        """The first and last period, as a label."""
        return span_label(self.model.periods[self.periods[0]], self.model.periods[self.periods[-1]])

    @property
    def notes(self) -> list[str]:
        """What the filters assumed, as when a value matches several spellings."""
        return [note for each in self._selections for note in each.notes]

    @cached_property
    def documents(self) -> np.ndarray | None:
        """Whether each document of the corpus passes the filters, or None if there are no filters."""
        if not self._selections:
            return None
        return np.logical_and.reduce([each.documents for each in self._selections])

    @cached_property
    def chosen_documents(self) -> np.ndarray:
        """Whether each document of the corpus passes the filters and lies in a chosen period."""
        in_periods = np.repeat(np.isin(self.model.period_range(), self.periods), np.diff(self._corpus.bounds))
        return in_periods if self.documents is None else in_periods & self.documents

    @property
    def counts(self) -> np.ndarray | None:
        """(periods, words), or None for imported vectors that have none."""
        # The model's own are not kept here, or their file would stay mapped.
        return self.model.counts if self._chosen_counts is None else self._chosen_counts

    @cached_property
    def _chosen_counts(self) -> np.ndarray | None:
        if (documents := self.documents) is None:
            return None
        return self.model.recent((_count_words, self.key[1]), lambda: _count_words(self._corpus, documents))

    @property
    def total_counts(self) -> np.ndarray:
        """Each word's occurrences in the chosen periods together."""
        return np.asarray(self.counts)[self.periods].sum(axis=0)

    def count(self, period: int | np.ndarray, ids: int | np.ndarray) -> np.ndarray:
        """Occurrences, or NaN where the model has no counts."""
        return self.model.uses(period, ids) if self.counts is None else self.counts[period, ids]

    def present(
        self, period: int | slice | np.ndarray, ids: int | slice | np.ndarray = slice(None), min_count: int = MIN_USES
    ) -> np.ndarray:
        """Where words have a vector, and at least `min_count` occurrences."""
        return self.model.present(period, ids, min_count, self.counts)

    def nearest(
        self, vector: np.ndarray, period: int, topn: int, min_count: int = MIN_USES, exclude: Sequence[int] = ()
    ) -> tuple[np.ndarray, np.ndarray]:
        """The ids and cosines of the closest words that are present in the period."""
        return self.model.nearest(vector, period, topn, min_count, exclude, self.counts)

    def occurrences(self, ids: list[int]) -> Uses:
        """Of these words of the vocabulary, in the chosen periods and documents."""
        return self.restrict(Uses.of_words(self._corpus, ids, self.documents))

    def restrict(self, uses: Uses) -> Uses:
        """Those that lie in the chosen periods and documents."""
        return uses[self.chosen_documents[uses.documents]]

    @cached_property
    def has_documents(self) -> np.ndarray:
        """In which periods the filters let any document through."""
        if self.documents is None:
            return np.ones(len(self.model.periods), bool)
        return self._sum_by_period(np.ones(len(self.documents), int)) > 0

    @cached_property
    def period_tokens(self) -> np.ndarray:
        """The occurrences of the vocabulary's words in each period."""
        if self.documents is None:
            return self.model.period_tokens
        return self._sum_by_period(np.diff(self._corpus.offsets))

    @cached_property
    def period_words(self) -> np.ndarray:
        """The words in each period, stop words included, which is what frequencies are out of. NaN if unknown."""
        model = self.model
        if self.documents is None:
            sizes = model.facts.words if model.facts else (np.nan if model.counts is None else model.counts.sum(axis=1))
            return np.broadcast_to(sizes, len(model.periods))
        corpus = self._corpus
        if not corpus.is_searchable:  # only its tokens can be counted, so they are scaled up to words
            share = self.period_tokens / np.maximum(corpus.facts.tokens, 1)
            return np.round(share * corpus.facts.words).astype(int)
        index = index_of(corpus)
        return self._sum_by_period(index.stops - index.starts)

    @property
    def _corpus(self) -> Corpus:
        return self.model.text("Choosing documents")

    def _sum_by_period(self, by_document: np.ndarray) -> np.ndarray:
        totals = np.concatenate([[0], np.cumsum(by_document * self.documents)])
        return np.diff(totals[self._corpus.bounds])


def _select(model: OpenModel, wanted: Filter) -> _Selection:
    def select() -> _Selection:
        with collected_warnings() as notes:
            documents, spelled = documents_where(model.text(f"Choosing the documents with {wanted.condition}"), wanted)
        return _Selection(documents, spelled, notes)

    return model.recent((_select, wanted), select)


def _count_words(corpus: Corpus, documents: np.ndarray) -> np.ndarray:
    counts = np.zeros(corpus.counts.shape, corpus.counts.dtype)
    for period in range(len(counts)):
        offsets, chosen = corpus.period_offsets(period), documents[corpus.bounds[period] : corpus.bounds[period + 1]]
        tokens = corpus.tokens[offsets[0] : offsets[-1]][np.repeat(chosen, np.diff(offsets))]
        counts[period] = np.bincount(tokens, minlength=counts.shape[1])
    return counts
