"""Words, wildcards and phrases → the places where the text uses them."""

import dataclasses
import threading
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.compute.arrays import blocks, scrambled
from dw2v_core.compute.work import Progress
from dw2v_core.corpus.store import Corpus
from dw2v_core.errors import Dw2vError, listed, warn
from dw2v_core.model.spelling import close_spellings
from dw2v_core.reading.conditions import matches, normalized, quoted
from dw2v_core.uses.capitals import capitals_of
from dw2v_core.uses.comparisons import compared, is_of_dates
from dw2v_core.uses.query import Filter
from dw2v_core.uses.terms import Term, as_segmented, has_capitals, matching, terms_of
from dw2v_core.uses.text_index import Index, index_of

NEIGHBOURHOOD = 5  # words on each side, not counting those without a vector
_ONE_SEARCH = threading.Lock()  # a common word's search briefly needs twice the memory of its result


@dataclass(frozen=True)
class Uses:
    """In the corpus's order. A use covers `corpus.tokens[start:stop]`, which is empty for a word with no vector."""

    corpus: Corpus
    documents: np.ndarray
    starts: np.ndarray
    stops: np.ndarray
    words: np.ndarray  # the number of its first word in its document; −1 if only its token is known
    forms: np.ndarray  # its place in `spellings`
    spellings: list[str]
    fillers: frozenset[str] = frozenset()  # the words of `spellings` that only a gap matched

    @classmethod
    def of_words(cls, corpus: Corpus, ids: list[int], among: np.ndarray | None = None) -> "Uses":
        """`among` says which documents to look in."""
        places = _places(corpus.tokens, np.array(ids, int))
        if among is not None:
            places = places[np.repeat(among, np.diff(corpus.offsets))[places]]
        forms = pd.Index(ids).get_indexer(corpus.tokens[places])
        return cls.of_tokens(corpus, places, forms, [corpus.words[each] for each in ids])

    @classmethod
    def of_tokens(cls, corpus: Corpus, places: np.ndarray, forms: np.ndarray, spellings: list[str]) -> "Uses":
        return cls(corpus, corpus.document_of(places), places, places + 1, np.full(len(places), -1), forms, spellings)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: np.ndarray | slice) -> "Uses":
        if isinstance(chosen, np.ndarray) and chosen.dtype == bool and chosen.all():
            return self
        columns = ("documents", "starts", "stops", "words", "forms")
        return dataclasses.replace(self, **{name: getattr(self, name)[chosen] for name in columns})

    @property
    def periods(self) -> np.ndarray:
        return self.corpus.period_of(self.documents)

    @property
    def lengths(self) -> np.ndarray:
        """In words of the text."""
        return _lengths(self.spellings)[self.forms]

    def counts(self) -> np.ndarray:
        return np.diff(np.searchsorted(self.documents, self.corpus.bounds))

    def between(self, first: int, last: int) -> "Uses":
        """Those in these periods and the ones between."""
        return self[slice(*np.searchsorted(self.documents, self.corpus.bounds[[first, last + 1]]))]

    def distinct(self) -> "Uses":
        """Without exact repeats: of documents with the same tokens, one is kept. Every test starts from these.

        The copy is drawn at random. Keeping the first would move every daily headline to the start of the span.
        """
        documents = pd.unique(self.documents)
        shuffled = np.argsort(scrambled(self.corpus.rows[documents]))
        kept = np.empty(len(documents), bool)
        kept[shuffled] = ~pd.Index(self.corpus.fingerprints[documents[shuffled]]).duplicated()
        return self if kept.all() else self[kept[np.searchsorted(documents, self.documents)]]

    def matched(self) -> pd.Series:
        """The count of each form, commonest first."""
        counts = pd.Series(np.bincount(self.forms, minlength=len(self.spellings)), self.spellings)
        return counts[counts > 0].sort_values(ascending=False, kind="stable")

    def windows(self, reach: int = 5) -> tuple[np.ndarray, np.ndarray]:
        """The ids on each side of each use, from left to right, and which of them lie in its document."""
        # Built with a row for each place, since numpy is slow along short rows.
        steps, offsets = np.arange(reach)[:, None], self.corpus.offsets
        before, after = self.starts - offsets[self.documents], offsets[self.documents + 1] - self.stops
        places = np.empty((2 * reach, len(self)), np.intp)
        np.add(self.starts, steps - reach, out=places[:reach])
        np.add(self.stops, steps, out=places[reach:])
        return self.corpus.tokens.take(places, mode="clip").T, np.vstack([steps[::-1] < before, steps < after]).T

    def context(self, reach: int) -> tuple[np.ndarray, np.ndarray]:
        """`windows`, in which a use's own first and last word do not count when they come again."""
        ids, inside = self.windows(reach)
        for places in (self.starts, self.stops - 1):
            own = np.where(self.stops > self.starts, self.corpus.tokens.take(places, mode="clip"), -1)
            inside &= ids != own[:, None]
        return ids, inside

    def places_in(self, index: Index) -> np.ndarray:
        """Where each use begins among all the words of the text."""
        starts = index.starts[self.documents]
        if (self.words >= 0).all():
            return starts + self.words
        before = index.tokens_before[starts] + self.starts - self.corpus.offsets[self.documents]
        return np.searchsorted(index.tokens_before, before.astype(index.tokens_before.dtype), side="right") - 1


def _places(ids: np.ndarray, wanted: np.ndarray) -> np.ndarray:
    def hits(part: np.ndarray) -> np.ndarray:
        if is_run:
            return (part - np.int32(wanted.min())).view(np.uint32) < len(wanted)
        return table.take(part, mode="clip")

    is_run = len(wanted) and np.ptp(wanted) < len(wanted)  # a comparison is five times as fast as a table
    table = np.zeros(wanted.max(initial=0) + 2, bool)
    table[wanted] = True
    return np.concatenate([np.flatnonzero(hits(ids[block])) + block.start for block in blocks(len(ids), 1 << 17)])


def find(corpus: Corpus, forms: tuple[str, ...], progress: Progress | None = None) -> Uses:
    """The uses of any of the forms. One that lies within a longer one is not counted again."""
    phrases = as_segmented(corpus, list(terms_of(corpus, forms).values()))
    known = corpus.spellings if corpus.is_searchable else corpus.spellings[: len(corpus.words)]
    # Matched first against the list of words, which refuses at once and often spares the index.
    terms = dict.fromkeys(term for phrase in phrases for term in phrase if not term.is_gap)
    choices = {term: matching(known, term, corpus.tokenizer) for term in terms}
    if not corpus.joined_phrases:  # which would hide their words from that list
        phrases = [phrase for phrase in phrases if all(term.is_gap or len(choices[term]) for term in phrase)]
    if not phrases:
        return Uses.of_words(corpus, [])
    if all(len(phrase) == 1 and not phrase[0].written for phrase in phrases):
        ids = np.unique(np.concatenate([choices[phrase[0]] for phrase in phrases]))
        if (ids < len(corpus.words)).all() and not (corpus.is_searchable and corpus.joined_phrases):
            return Uses.of_words(corpus, ids.tolist())
    index = index_of(corpus, progress)
    capitals = capitals_of(corpus, progress) if any(term.written for term in terms) else None
    choices = {term: matching(index.types, term, corpus.tokenizer) for term in terms}
    with _ONE_SEARCH:
        uses = located(corpus, index, *_occurrences(index, phrases, choices, capitals))
    if not any(term.is_gap for phrase in phrases for term in phrase):
        return uses
    asked = index.types.take(np.concatenate(list(choices.values()))).to_pylist()
    return dataclasses.replace(uses, fillers=frozenset(" ".join(uses.spellings).split(" ")).difference(asked))


def located(corpus: Corpus, index: Index, places: np.ndarray, numbers: np.ndarray, spellings: list[str]) -> Uses:
    documents = index.document_of(places)
    order = np.argsort(documents, kind="stable")[np.count_nonzero(documents < 0) :]
    places, numbers, documents = places[order], numbers[order], documents[order]
    base = (corpus.offsets[:-1] - index.tokens_before[index.starts])[documents]
    starts, stops = (base + index.tokens_before[places + each] for each in (0, _lengths(spellings)[numbers]))
    return Uses(
        corpus, documents, starts, stops, (places - index.starts[documents]).astype(np.int32), numbers, spellings
    )


def _occurrences(
    index: Index, phrases: list[list[Term]], choices: dict[Term, np.ndarray], capitals: np.ndarray | None
) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Where the forms begin in the index, in rising order, with each one's place among the spellings found."""
    spellings: dict[str, int] = {}

    def of_phrase(phrase: list[Term]) -> tuple[np.ndarray, np.ndarray]:
        places = _phrase_places(index, phrase, choices, capitals)
        spelled = pd.DataFrame({step: index.ids[step:][places] for step in range(len(phrase))})
        groups = spelled.groupby(list(spelled), sort=False)
        columns = (index.types.take(ids).to_pylist() for ids in groups.head(1).to_numpy().T)
        found = map(" ".join, zip(*columns, strict=True))
        numbers = np.array([spellings.setdefault(each, len(spellings)) for each in found], np.int32)
        return places, numbers[groups.ngroup().to_numpy()]

    places, numbers = map(np.concatenate, zip(*map(of_phrase, phrases), strict=True))
    if len(phrases) > 1:  # the longest first, so that it covers those within it
        order = np.lexsort((-_lengths(spellings)[numbers], places))
        places, numbers = places[order], numbers[order]
        reach = np.maximum.accumulate(places + _lengths(spellings)[numbers])
        uncovered = np.diff(reach, prepend=-1) > 0
        places, numbers = places[uncovered], numbers[uncovered]
    return places, numbers, list(spellings)


def _lengths(spellings: Iterable[str]) -> np.ndarray:
    return pc.count_substring(pa.array(list(spellings), pa.string()), " ").to_numpy() + 1


def _phrase_places(
    index: Index, phrase: list[Term], choices: dict[Term, np.ndarray], capitals: np.ndarray | None
) -> np.ndarray:
    def length(step: int) -> int:
        wanted = choices[phrase[step]]
        return len(index.types[wanted[0]].as_py()) if len(wanted) else 10**6

    # The search starts from the longest word, which is likely the rarest.
    rarest = max((step for step, term in enumerate(phrase) if not term.is_gap), key=length)
    places = _places(index.ids, choices[phrase[rarest]]) - rarest
    places = places[(places >= 0) & (places + len(phrase) < len(index.ids))]
    for step, term in enumerate(phrase):
        if not term.is_gap:
            places = places[np.isin(index.ids[places + step], choices[term])]
        if step and not term.after_pause:
            places = places[~index.pauses[places + step]]
        if capitals is not None and term.written and not term.is_gap:
            places = places[has_capitals(term, index.types, index.ids[places + step], capitals[places + step])]
    if len(phrase) == 1:
        return places
    return places[index.document_of(places) == index.document_of(places + len(phrase) - 1)]


def is_near(uses: Uses, others: Uses, window: int) -> np.ndarray:
    """Whether each use has one of `others` within `window` tokens, in the same document."""

    def count_from(first: np.ndarray, places: np.ndarray) -> np.ndarray:
        # Moving each document `window` further along keeps a window from reaching into the next one.
        first, places = first + uses.documents * np.int64(window), np.sort(places + others.documents * np.int64(window))
        return np.searchsorted(places, first + window) - np.searchsorted(places, first)

    count = count_from(uses.stops, others.starts) + count_from(uses.starts - window + 1, others.stops)
    # A stop word covers no token, so one that both queries match is counted on both sides of itself.
    own, other = (pd.MultiIndex.from_arrays([each.documents, each.words, each.stops]) for each in (uses, others))
    return count > 2 * ((uses.starts == uses.stops) & own.isin(other))


def excluded(uses: Uses, others: Uses, whole: Uses) -> tuple[np.ndarray, np.ndarray]:
    """Which uses are part of one of `others`, and which further ones have one as a neighbour.

    A phrase that holds a use of the word (`whole`) takes only that use with it, and not those around it.
    """
    inside = _overlap(uses, others)
    return inside, ~inside & is_near(uses, others[~_overlap(others, whole)], NEIGHBOURHOOD)


def _overlap(uses: Uses, others: Uses) -> np.ndarray:
    def extent(each: Uses) -> tuple[np.ndarray, np.ndarray]:
        if not each.corpus.is_searchable:
            return each.starts, each.stops
        first = each.places_in(index_of(each.corpus))
        return first, first + each.lengths

    (first, last), (starts, stops) = extent(uses), map(np.sort, extent(others))
    return np.searchsorted(starts, last) > np.searchsorted(stops, first, side="right")


def documents_where(corpus: Corpus, wanted: Filter) -> tuple[np.ndarray, Filter]:
    """Which documents pass, and the filter as the corpus spells it. Warns if a value matches several spellings."""
    wanted = _with_whole_column(corpus, wanted)
    if wanted.sign != "=" or is_of_dates(corpus, wanted.column):
        return compared(corpus, wanted)
    codes, cells = corpus.metadata(wanted.column)
    passes, spelled, column = np.zeros(len(cells) + 1, bool), [], corpus.column(wanted.column)
    found = matches(pa.array(cells, pa.large_string()), wanted.values)
    for value, (rows, names) in zip(wanted.values, found, strict=True):
        if not len(rows):
            common = corpus.commonest(column, 5000)
            offered = close_spellings(value, common) or common
            advice = f" To compare, write {column}{value}." * value.startswith(("<", ">"))
            raise Dw2vError(
                f"No document has “{value}” as its {wanted.column}.{advice} Choose among: {listed(offered, 12)}."
            )
        passes[rows] = True
        spellings = names.unique().to_pylist()
        spelled.append(value if quoted(value) else spellings[0])
        if len(spellings) > 1:
            one = value if normalized(value) in spellings else spellings[0]
            warn(
                f"In {column}, “{value}” matches {len(spellings)} spellings: {listed(spellings, 8)}. "
                f'For one alone, put it in double quotes: "{one}".'
            )
    return passes[codes] != wanted.negated, Filter(column, tuple(dict.fromkeys(spelled)), wanted.negated)


def _with_whole_column(corpus: Corpus, wanted: Filter) -> Filter:
    """a=b=c is split at its first =. If there is no column a, the column a=b is meant."""
    columns = {name.lower() for name in corpus.columns}
    while wanted.sign == "=" and wanted.column.lower() not in columns and "=" in wanted.values[0]:
        part = wanted.values[0].partition("=")[0] + "="
        if not any(name.startswith(f"{wanted.column}={part[:-1]}".lower()) for name in columns):
            break
        values = tuple(each.removeprefix(part) for each in wanted.values)
        wanted = Filter(f"{wanted.column}={part[:-1]}", values, wanted.negated)
    return wanted
