"""A query followed through time. Analyses take a Track, and do not care which kind of query it is."""

from collections.abc import Container, Hashable, Iterable
from functools import cached_property

import numpy as np

from dw2v_core.config.settings import MIN_USES
from dw2v_core.errors import Dw2vError, UnknownWordError, listed, named, warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses import vectors
from dw2v_core.uses.concordance import use_ids
from dw2v_core.uses.query import OwnSense, Query, Sense, Step
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.search import Uses

THIN = 20  # uses in a period
_FAIR_SHARE = 0.25


class Track:
    """A word of the vocabulary has an `id`, and its trained vectors. Anything else is solved from its uses."""

    def __init__(self, model: OpenModel, name: str, source: int | Uses) -> None:
        self.model = model
        self.name = name  # only a label to show
        self.query = Query((name,))  # what gives exactly this track again
        self.id = None if isinstance(source, Uses) else int(source)
        self.scope = Scope(model)  # all periods, in the documents that its filters let through
        self.filter_notes: list[str] = []  # what its words and steps widened, left out or assumed
        self._whole: Track | None = None  # not itself: a cycle would keep its uses in memory
        self._source = source

    @classmethod
    def of_word(cls, model: OpenModel, word: int) -> "Track":
        return cls(model, model.words[word], word)

    @property
    def key(self) -> Hashable:
        """What tells it from the model's other tracks, for a cache."""
        return self.query

    @property
    def steps(self) -> tuple[Step, ...]:
        """What narrowed `whole` to this."""
        return self.query.steps

    @property
    def whole(self) -> "Track":
        """The same word without filters or senses."""
        return self._whole or self

    @property
    def senses_followed(self) -> list[Sense | OwnSense]:
        return [step for step in self.steps if isinstance(step, Sense | OwnSense)]

    @property
    def sense(self) -> str | None:
        """The name or number of the last sense that it follows."""
        return self.senses_followed[-1].name if self.senses_followed else None

    @cached_property
    def uses(self) -> Uses:
        if isinstance(self._source, Uses):
            return self._source
        return Uses.of_words(self.model.text(f"Finding “{self.name}” in its passages"), [self._source])

    @cached_property
    def ids(self) -> np.ndarray:
        """The use_id of each use."""
        return use_ids(self.uses)

    @cached_property
    def counts(self) -> np.ndarray:
        """By period; NaN where the model has none."""
        return self.uses.counts() if self.id is None else self.model.uses(np.arange(len(self.model.periods)), self.id)

    @cached_property
    def vectors(self) -> np.ndarray:
        if self.id is not None:
            return np.array(self.model.vectors[:, self.id])  # a view would keep the file mapped
        return vectors.solved(self.model, [self.uses])[0, :, 0]

    @cached_property
    def own_words(self) -> list[int]:
        """The vocabulary's words that it is made of, which say nothing as its neighbours."""
        if self.id is not None and self.id < self.model.trained_words:
            return [self.id]
        forms = self.uses.matched().index if self.id is None else [self.name]
        words = {word for form in forms for word in (form, *form.split(" "))}
        ids = self.model.exact_ids(list(words - self.uses.fillers if self.id is None else words))
        return sorted(set(ids[ids >= 0].tolist()))

    def used(self, min_count: int = 1) -> np.ndarray:
        """In which periods. One use is always needed: with none, the vector comes from other periods alone."""
        if self.id is None:
            return self.counts >= max(min_count, 1)
        return self.model.present(slice(None), self.id, max(min_count, 1))

    def carry(self, source: int, target: int) -> np.ndarray:
        """The vector that stands in period `target` for the query as used in period `source`."""
        return self.vectors[source] if self.id is None else self.model.carry(self.id, source, target)

    def narrowed(self, step: Step, chosen: np.ndarray, notes: list[str]) -> "Track":
        query = Query(self.query.forms, (*self.steps, step))
        track = Track(self.model, query.label, self.uses[chosen])
        track._whole, track.query, track.scope = self.whole, query, self.scope
        track.filter_notes = [*self.filter_notes, *filter(None, notes)]
        return track

    def per_million(self) -> np.ndarray:
        sizes = self.scope.period_words
        return self.counts / np.where(sizes > 0, sizes, np.nan) * 1e6

    def peak(self, periods: np.ndarray | None = None) -> int:
        """The period in which it is commonest, of those with MIN_USES uses if there are any."""
        model = self.model
        periods = model.period_range() if periods is None else periods
        if model.counts is None:
            return int(periods[np.linalg.norm(self.vectors[periods], axis=1).argmax()])
        rates = self.counts / np.maximum(self.scope.period_words, 1)
        return int(periods[(rates * (1 + 1e6 * self.used(MIN_USES)))[periods].argmax()])

    def periods_of_use(self, periods: np.ndarray, min_count: int = MIN_USES) -> np.ndarray:
        used, labels = self.used(min_count), self.model.periods
        if not used[periods].any():
            if not used.any() and self.id is None and self.uses.corpus.left_out(self.name):
                unknown = self.model.unknown(self.name)
                reason = f"{unknown.marked_reason} Popularity still counts it, and Passages shows its occurrences."
                raise RareWordError(reason, unknown.suggestions, unknown.typed)
            advice = f"It occurs in {labels[used.argmax()]}." if used.any() else f"Lower {named('min_count')}."
            lack = f"has fewer than {min_count} occurrences in every" if min_count > 1 else "does not occur in any"
            raise NoUsesError(
                f"“{self.name}” {lack} period from {labels[periods[0]]} to {labels[periods[-1]]}. {advice}"
            )
        return periods[used[periods]]

    def measurable_from(self, period: int) -> bool:
        """Whether it has any use there to measure from. Warns if it has none, or few."""
        used, labels = np.flatnonzero(self.used()), self.model.periods
        if period not in used:
            nearest = (
                f" The nearest period in which it occurs is {labels[used[np.abs(used - period).argmin()]]}."
                if len(used)
                else ""
            )
            warn(f"“{self.name}” does not occur in {labels[period]}, so it cannot be measured from there.{nearest}")
        elif not self.used(MIN_USES)[period]:
            warn(
                f"“{self.name}” has only {self.counts[period]} occurrences in {labels[period]}, so answers for it "
                "there are unreliable."
            )
        return period in used

    def matched(self) -> str:
        """What the query stands for, in a sentence."""
        forms, count = self.uses.matched(), len(self.uses)
        found = f"“{self.name}” has {count:,} occurrence{'s' * (count != 1)} over all periods"
        if list(forms.index) == [self.whole.name.partition("|")[0].strip('"').lower()] or not count:
            return " ".join([f"{found}.", *self.filter_notes])
        counted = listed([f"{form} ({number:,})" for form, number in forms.items()], 8)
        return " ".join([f"{found}: {counted}.", *self.filter_notes])

    def warn_of_spellings(self, asked: Container[str]) -> None:
        """Point to a spelling that differs only in punctuation and has a fair share of the uses, as a.i. beside ai."""
        model = self.model
        for other in model.other_spellings(self.name):
            uses = model.uses(model.period_range(), other).sum()
            if model.words[other] not in asked and uses >= _FAIR_SHARE * self.counts.sum():
                warn(
                    f"“{model.words[other]}” is counted apart from “{self.name}”, with {uses:,} occurrences. Try it "
                    "too."
                )

    def warn_of_limits(self) -> None:
        if (self.counts > vectors.MOST_A_PERIOD).any():
            warn(
                f"Vectors of “{self.name}” are based on a sample of at most {vectors.MOST_A_PERIOD:,} occurrences in "
                "each period."
            )
        used = self.counts[self.counts > 0]
        if 2 * (thin := np.count_nonzero(used < THIN)) > len(used):
            warn(
                f"“{self.name}” is sparse: it has under {THIN} occurrences in {thin} of the {len(used)} periods in "
                "which it occurs. Much of its movement there is noise."
            )


def distinct_tracks(tracks: Iterable[Track]) -> list[Track]:
    """Each once. Tables and figures know a track by its name, so two that differ may not share one."""
    by_name: dict[str, Track] = {}
    for track in tracks:
        if (first := by_name.setdefault(track.name, track)).key != track.key:
            raise Dw2vError(
                f"“{first.query}” and “{track.query}” would both be shown as “{track.name}”. Ask for one at a time."
            )
    return list(by_name.values())


class NoUsesError(Dw2vError):
    """The text has the query, but too few uses of it in the documents or periods that were asked for."""


class RareWordError(UnknownWordError, NoUsesError):
    """The text has the word, but too seldom for a vector of any kind."""
