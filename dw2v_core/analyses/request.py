"""A request and its answer. Its fields are a page's controls and address, and the flags and keywords."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, ClassVar

import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses import ANALYSES
from dw2v_core.drawing.style import Style
from dw2v_core.errors import Dw2vError, collected_warnings
from dw2v_core.model.opened import OpenModel
from dw2v_core.options import Options, option
from dw2v_core.settings import MIN_USES
from dw2v_core.work import Progress

MOST_WORDS = 8


@dataclass(frozen=True)
class Answer:
    tables: dict[str, pd.DataFrame]  # the first holds what the figure draws
    draw: Callable[[Style], go.Figure]
    warnings: list[str] = field(default_factory=list)

    @property
    def data(self) -> pd.DataFrame:
        return next(iter(self.tables.values()))


def period_option(help: str, **details: Any) -> Any:
    return option(None, help, period=True, **details)


def min_uses() -> Any:
    return option(
        MIN_USES, "fewest uses for a word to count in a period; 0 lets unused words be equivalents", bounds=(0, 10**6)
    )


@dataclass(frozen=True, kw_only=True)
class Request(Options):
    """A subclass's docstring is that of its public function. It gives its doubts to `errors.warn`."""

    by_position: ClassVar[tuple[str, ...] | None] = None  # in Python, if not as in the command

    @property
    def name(self) -> str:
        return next(each.name for each in ANALYSES if each.place.endswith(f".{type(self).__name__}"))

    def compute(self, model: OpenModel, progress: Progress | None) -> Answer:
        raise NotImplementedError

    def table(self, model: OpenModel, progress: Progress | None) -> pd.DataFrame:
        """What the public function gives."""
        return self.compute(model, progress).data

    def methods(self) -> tuple[str, list[str]]:
        """Sentences for a paper's methods, and the works that they cite."""
        return "", []

    def answer(self, model: OpenModel, progress: Progress | None = None) -> Answer:
        with collected_warnings() as doubts:
            answer = self.compute(model, progress)
        return dataclasses.replace(answer, warnings=doubts)


@dataclass(frozen=True, kw_only=True)
class Span(Request):
    start: str | None = period_option("first period")
    end: str | None = period_option("last period")


@dataclass(frozen=True, kw_only=True)
class Words(Span):
    word: str = option("", "the word", positional=True)
    also: tuple[str, ...] = option((), "further words", positional=True)
    min_count: int = min_uses()

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.also) >= MOST_WORDS:
            raise Dw2vError(f"A figure can show {MOST_WORDS} words at most. Leave some out.")

    def word_ids(self, model: OpenModel) -> list[int]:
        return list(dict.fromkeys(model.word_id(word) for word in (self.word, *self.also)))
