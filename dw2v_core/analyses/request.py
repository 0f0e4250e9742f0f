"""A request and its answer. Its fields are a page's controls and address, and the flags and keywords."""

import dataclasses
from collections import UserDict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses import ANALYSES, verdict
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import Options, option
from dw2v_core.config.settings import MIN_USES
from dw2v_core.corpus.periods import Period, listed, positions
from dw2v_core.corpus.store import Corpus
from dw2v_core.drawing.style import Style
from dw2v_core.errors import Dw2vError, collected_warnings, named, warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses import encoder_names
from dw2v_core.uses.follow import follow
from dw2v_core.uses.track import NoUsesError, Track

MOST_WORDS = 8
QUERY = "query, such as civil rights, immigra*, sota|sodan, war[party=Whig] or apple#2"


class Tables(UserDict[str, Any]):
    """Tables by name. One that is given as a function is made when it is first asked for."""

    def __getitem__(self, name: str) -> pd.DataFrame:
        if callable(self.data[name]):
            self.data[name] = self.data[name]()
        return self.data[name]

    def __repr__(self) -> str:
        return f"<tables: {', '.join(self)}>"


@dataclass(frozen=True)
class Answer:
    tables: Tables | dict[str, pd.DataFrame]  # the first holds what the figure draws
    draw: Callable[[Style], go.Figure]
    warnings: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # what each query matched

    @property
    def data(self) -> pd.DataFrame:
        return next(iter(self.tables.values()))

    def table(self, name: str | None) -> pd.DataFrame:
        """The table with this name, or else the first."""
        if name is not None and name not in self.tables:
            raise Dw2vError(f"There is no table “{name}”. Choose one of: {', '.join(self.tables)}.")
        return self.data if name is None else self.tables[name]


def timeline(periods: list[Period]) -> pd.DataFrame:
    """Each period's label and its place on a time axis."""
    return pd.DataFrame({"period": [period.label for period in periods], "time": positions(periods)})


def with_speakers(model: OpenModel, purpose: str, by: str | None = None) -> Corpus:
    """The corpus, if it has metadata. `by` is the option that names the speakers' column, and may not be empty."""
    corpus = model.text(purpose)
    if not corpus.columns:
        raise Dw2vError(
            "This model's documents have no metadata, so nothing says who speaks. "
            "Train on a table with a column such as party, country or author."
        )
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
        MIN_USES, "fewest uses for a word to count in a period; 0 lets unused words be equivalents", bounds=(0, 10**6)
    )


@dataclass(frozen=True, kw_only=True)
class Request(Options):
    """A subclass's docstring is that of its public function. It reports warnings through `errors.warn`."""

    estimates: ClassVar[bool] = True  # whether too few uses make its answer noisy
    judges: ClassVar[bool] = False  # whether it states the verdict on change
    dates_queries: ClassVar[bool] = False  # whether a period may follow a query among the positional arguments

    @property
    def name(self) -> str:
        return next(each.name for each in ANALYSES if each.path.endswith(f".{type(self).__name__}"))

    def settled(self, model: OpenModel) -> Self:
        """With its encoder, if it has one, under the name of the one that is really used."""
        if (encoder := getattr(self, "encoder", None)) is None:
            return self
        return dataclasses.replace(self, encoder=encoder_names.name_of(model, encoder))  # type: ignore[call-arg]

    def fetched(self, model: OpenModel, announce: Callable[[str], object], progress: Progress | None) -> Self:
        """`settled`, after any download. For Python and the commands, where to name a hub model is to ask for it."""
        request = self.settled(model)
        if (name := getattr(request, "encoder", None)) is not None and encoder_names.needs_download(name):
            encoder_names.download(name, announce, progress)
        return request

    def compute(self, model: OpenModel, progress: Progress | None) -> Answer:
        raise NotImplementedError

    def table(self, model: OpenModel, progress: Progress | None) -> pd.DataFrame:
        """What the public function returns and the command prints."""
        return self.compute(model, progress).data

    def methods(self) -> tuple[str, list[str]]:
        """Sentences for a paper's methods, and the works that they cite."""
        return "", []

    def tracks(self, model: OpenModel, progress: Progress | None = None) -> list[Track]:
        """The queries that it follows."""
        return []

    def verdicts(self, model: OpenModel) -> pd.DataFrame:
        """A row for each query, or no rows unless `judges` is set."""
        return verdict.verdicts([], np.array([]))

    def matched(self, model: OpenModel) -> pd.DataFrame:
        """What each query other than a plain word stands for: query, form, count."""
        queries = (track for track in self.tracks(model) if track.id is None)
        rows = [(track.name, *each) for track in queries for each in track.uses.matched().items()]
        return pd.DataFrame(rows, columns=["query", "form", "count"])

    def notes(self, model: OpenModel) -> list[str]:
        matched = [
            note for each in self.tracks(model) for note in ([each.matched()] if each.id is None else each.filter_notes)
        ]
        return matched + (verdict.notes(model) if self.judges else [])

    def warn_of_limits(self, model: OpenModel) -> None:
        for track in self.tracks(model) if self.estimates else ():
            if track.id is None:
                track.warn_of_limits()

    def answer(self, model: OpenModel, progress: Progress | None = None) -> Answer:
        with collected_warnings() as warnings:
            answer = self.compute(model, progress)
            self.warn_of_limits(model)
        if len(matched := self.matched(model)):
            answer.tables["matched"] = matched
        if len(verdicts := self.verdicts(model)):
            answer.tables["verdicts"] = verdicts[[*verdict.SHOWN, "sentence"]]
        return dataclasses.replace(answer, warnings=warnings, notes=self.notes(model))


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

    def tracks(self, model: OpenModel, progress: Progress | None = None) -> list[Track]:
        return [follow(model, self.word, self.where, progress, without=self.without)]

    def verdicts(self, model: OpenModel) -> pd.DataFrame:
        return verdict.verdicts(self.tracks(model) * self.judges, self.periods(model))

    def with_verdicts(self, model: OpenModel, table: pd.DataFrame) -> pd.DataFrame:
        """Each row gets the verdict on its `word`, or on the one query."""
        found = self.verdicts(model).set_index("word")["verdict"]
        words = table["word"] if "word" in table else pd.Series(self.tracks(model)[0].name, table.index)
        return table.assign(verdict=words.map(found).fillna(verdict.TOO_FEW))


@dataclass(frozen=True, kw_only=True)
class Words(Followed):
    also: tuple[str, ...] = option((), "further words or queries", positional=True)
    min_count: int = min_uses()

    def draws_each_word(self) -> bool:
        return True

    def answer(self, model: OpenModel, progress: Progress | None = None) -> Answer:
        answer, names = super().answer(model, progress), [track.name for track in self.tracks(model)]
        if len(names) <= MOST_WORDS or not self.draws_each_word():
            return answer
        with collected_warnings():  # they were given for the whole list
            draw = dataclasses.replace(self, also=self.also[: MOST_WORDS - 1]).compute(model, progress).draw
        note = f"The figure shows only the first {MOST_WORDS} words. The tables have all {len(names)}."
        return dataclasses.replace(answer, draw=draw, warnings=[*answer.warnings, note])

    def tracks(self, model: OpenModel, progress: Progress | None = None) -> list[Track]:
        return self._followed(model, progress)[0]

    def needed_uses(self) -> int | None:
        """How many uses a word must have in some period of the span to be shown, if it needs any."""
        return self.min_count

    def _followed(self, model: OpenModel, progress: Progress | None) -> tuple[list[Track], list[str]]:
        """The tracks, and why further words were left out. One with too few uses must not cost the whole figure."""
        tracks, reasons = super().tracks(model, progress), []
        for typed in self.also:
            try:
                track = follow(model, typed, self.where, progress, without=self.without)
                if (needed := self.needed_uses()) is not None:
                    track.periods_of_use(self.periods(model), needed)
                tracks.append(track)
            except NoUsesError as error:
                reasons.append(error.marked)
        return list({track.name: track for track in tracks}.values()), reasons

    def warn_of_limits(self, model: OpenModel) -> None:
        for reason in self._followed(model, None)[1]:
            warn(f"Left out: {reason}")
        super().warn_of_limits(model)
