"""A request and its answer. Its fields are a page's controls and address, and the flags and keywords."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd

from dw2v_core.analyses import ANALYSES, verdict
from dw2v_core.analyses.result import Result
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import Options, option
from dw2v_core.config.settings import MIN_USES
from dw2v_core.corpus.periods import Period, positions
from dw2v_core.corpus.store import Corpus
from dw2v_core.encoders import names as encoder_names
from dw2v_core.errors import Dw2vError, collected_warnings, listed, named, warn
from dw2v_core.following.follow import follow
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.query import Filter, filters_of
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import NoUsesError, Track, distinct_tracks
from dw2v_core.word_senses.labels import Labels

MOST_WORDS = 8
QUERY = "query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2"


def timeline(periods: list[Period]) -> pd.DataFrame:
    """Each period's label and its place on a time axis."""
    return pd.DataFrame({"period": [period.label for period in periods], "time": positions(periods)})


def with_speakers(model: OpenModel, purpose: str, by: str | None = None) -> Corpus:
    """The corpus, if it has metadata. `by` is the option that names the speakers' column, and may not be empty."""
    model.require(Capability.METADATA, purpose)
    corpus = model.text(purpose)
    if by == "":
        raise Dw2vError(f"Name the column that says who speaks with {named('by')}, from: {listed(corpus.columns, 40)}.")
    return corpus


def period_option(help: str, **details: Any) -> Any:
    return option(None, help, period=True, **details)


def only_in() -> Any:
    return option((), "only in the documents with COLUMN=VALUE; may be repeated")


def leave_out() -> Any:
    return option((), "leave out the documents with COLUMN=VALUE; may be repeated")


def encoder_option(default: str | None, purpose: str) -> Any:
    help = f"{purpose}: auto, corpus, a model of the Hugging Face hub (which is then downloaded) or a folder"
    return option(default, help, also=Callable)


def min_uses() -> Any:
    return option(
        MIN_USES,
        "minimum number of occurrences for a word to count in a period; 0 lets absent words be equivalents",
        bounds=(0, 10**6),
    )


class Needs:
    """What an analysis needs of a model, as in `Needs("Showing passages", Capability.TEXT)`."""

    def __init__(self, purpose: str = "", *capabilities: Capability) -> None:
        self.purpose, self.capabilities = purpose, capabilities  # the purpose begins the error's sentence

    def met_by(self, model: OpenModel) -> bool:
        """For a page that decides what to offer."""
        return all(map(model.can, self.capabilities))

    def check(self, model: OpenModel) -> None:
        for capability in self.capabilities:
            model.require(capability, self.purpose)


@dataclass(frozen=True, kw_only=True)
class Request(Options):
    """A subclass's fields are the parameters of its public function. It reports warnings through `errors.warn`."""

    needs: ClassVar[Needs] = Needs()
    estimates: ClassVar[bool] = True  # whether too few uses make its answer noisy
    judges: ClassVar[bool] = False  # whether it states the verdict on change
    dates_queries: ClassVar[bool] = False  # whether a period may follow a query among the positional arguments

    @classmethod
    def analysis_name(cls) -> str:
        return next(each.name for each in ANALYSES if each.path.endswith(f".{cls.__name__}"))

    @property
    def name(self) -> str:
        return self.analysis_name()

    @cached_property
    def labels(self) -> Labels | None:
        """The labelled examples that it was given, if it takes any."""
        return None

    def resolve_encoder(self, model: OpenModel) -> Self:
        """With its encoder, if it has one, under the name of the one that is really used."""
        if (encoder := getattr(self, "encoder", None)) is None:
            return self
        return dataclasses.replace(self, encoder=encoder_names.name_of(model, encoder))  # type: ignore[call-arg]

    def download_encoder(self, model: OpenModel, announce: Callable[[str], object], progress: Progress | None) -> Self:
        """`resolve_encoder`, after any download. In Python and the commands, to name a hub model is to ask for it."""
        request = self.resolve_encoder(model)
        if (name := getattr(request, "encoder", None)) is not None and encoder_names.needs_download(name):
            encoder_names.download(name, announce, progress)
        return request

    def periods(self, model: OpenModel) -> np.ndarray:
        return model.period_range()

    def filters(self) -> tuple[Filter, ...]:
        return ()

    def scope(self, model: OpenModel) -> Scope:
        """The periods and documents that it is about."""
        return Scope(model, self.periods(model), self.filters())

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        raise NotImplementedError

    def methods(self) -> tuple[str, list[str]]:
        """Sentences for a paper's methods, and the works that they cite."""
        return "", []

    def tracks(self, scope: Scope, progress: Progress | None = None) -> list[Track]:
        """The queries that it follows."""
        return []

    def verdicts(self, scope: Scope) -> pd.DataFrame:
        """A row for each query, or no rows unless `judges` is set."""
        return verdict.verdicts([], np.array([]))

    def matched(self, scope: Scope) -> pd.DataFrame:
        """What each query other than a plain word stands for: query, form, count."""
        queries = (track for track in self.tracks(scope) if track.id is None)
        rows = [(str(track.query), *each) for track in queries for each in scope.restrict(track.uses).matched().items()]
        return pd.DataFrame(rows, columns=["query", "form", "count"])

    def notes(self, scope: Scope) -> list[str]:
        matched = [
            note for each in self.tracks(scope) for note in ([each.matched()] if each.id is None else each.filter_notes)
        ]
        return matched + (verdict.notes(scope.model) if self.judges else [])

    def warn_of_limits(self, scope: Scope) -> None:
        names = {track.name for track in self.tracks(scope)}
        for track in self.tracks(scope):
            track.warn_of_spellings(names)
        for track in self.tracks(scope) if self.estimates else ():
            if track.id is None:
                track.warn_of_limits()

    def run(self, model: OpenModel, progress: Progress | None = None, *, for_figure: bool = True) -> Result:
        """The one way to a result. Without `for_figure`, what only the figure needs is left until it is asked for."""
        self.needs.check(model)
        with collected_warnings() as warnings:
            scope = self.scope(model)
            result = self.compute(scope, progress)
            # These tables are made now, so that their warnings are collected.
            if not for_figure:
                result.table(result.main)
            elif not result.is_long:
                result.table(result.main)
                result.table(None)
            self.warn_of_limits(scope)
        if len(matched := self.matched(scope)):
            result.tables["matched"] = matched
        if len(verdicts := self.verdicts(scope)):
            result.tables["verdicts"] = verdicts[[*verdict.SHOWN, "sentence"]]
        assumptions = dict.fromkeys(note for track in self.tracks(scope) for note in track.filter_notes)
        return dataclasses.replace(result, warnings=warnings, notes=self.notes(scope), assumptions=list(assumptions))


@dataclass(frozen=True, kw_only=True)
class Span(Request):
    start: str | None = period_option("first period")
    end: str | None = period_option("last period")

    def periods(self, model: OpenModel) -> np.ndarray:
        return model.period_range(self.start, self.end)


@dataclass(frozen=True, kw_only=True)
class Followed(Span):
    word: str = option("", f"a word or {QUERY}", positional=True)
    where: tuple[str, ...] = only_in()
    without: tuple[str, ...] = leave_out()

    def filters(self) -> tuple[Filter, ...]:
        return filters_of(self.where, self.without)

    def tracks(self, scope: Scope, progress: Progress | None = None) -> list[Track]:
        return [follow(scope, self.word, progress)]

    def verdicts(self, scope: Scope) -> pd.DataFrame:
        return verdict.verdicts(self.tracks(scope) if self.judges else [], scope.periods)

    def with_verdicts(self, scope: Scope, table: pd.DataFrame) -> pd.DataFrame:
        """Each row gets the verdict on its `word`, or on the one query."""
        found = self.verdicts(scope).set_index("word")["verdict"]
        words = table["word"] if "word" in table else pd.Series(self.tracks(scope)[0].name, table.index)
        return table.assign(verdict=words.map(found).fillna(verdict.TOO_FEW))


@dataclass(frozen=True, kw_only=True)
class Words(Followed):
    also: tuple[str, ...] = option((), "further words or queries", positional=True)
    min_count: int = min_uses()

    def draws_each_word(self) -> bool:
        return True

    def run(self, model: OpenModel, progress: Progress | None = None, *, for_figure: bool = True) -> Result:
        answer, scope = super().run(model, progress, for_figure=for_figure), self.scope(model)
        names = [track.name for track in self.tracks(scope)]
        if not for_figure or len(names) <= MOST_WORDS or not self.draws_each_word():
            return answer
        with collected_warnings():  # they were given for the whole list
            draw = dataclasses.replace(self, also=self.also[: MOST_WORDS - 1]).compute(scope, progress).draw
        note = f"The figure shows only the first {MOST_WORDS} words. The tables have all {len(names)}."
        return dataclasses.replace(answer, draw=draw, warnings=[*answer.warnings, note])

    def tracks(self, scope: Scope, progress: Progress | None = None) -> list[Track]:
        return self._followed(scope, progress)[0]

    def needed_uses(self) -> int | None:
        """How many uses a word must have in some period of the span to be shown, if it needs any."""
        return self.min_count

    def _followed(self, scope: Scope, progress: Progress | None) -> tuple[list[Track], list[str]]:
        """The tracks, and why further words were left out. One with too few uses must not cost the whole figure."""
        tracks, reasons = super().tracks(scope, progress), []
        for typed in self.also:
            try:
                track = follow(scope, typed, progress)
                if (needed := self.needed_uses()) is not None:
                    track.periods_of_use(scope.periods, needed)
                tracks.append(track)
            except NoUsesError as error:
                reasons.append(error.marked)
        return distinct_tracks(tracks), reasons

    def warn_of_limits(self, scope: Scope) -> None:
        for reason in self._followed(scope, None)[1]:
            warn(f"Left out: {reason}")
        super().warn_of_limits(scope)
