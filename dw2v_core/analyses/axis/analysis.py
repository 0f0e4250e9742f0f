"""Words placed between two poles, on an axis that checks itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from dw2v_core.analyses.axis import checks
from dw2v_core.analyses.axis.figure import AxisFigure
from dw2v_core.analyses.axis.positions import Sides, ends, place, turnover_warning
from dw2v_core.analyses.neighbors import MOST_FINDINGS
from dw2v_core.analyses.request import Words, period_option, timeline
from dw2v_core.analyses.result import Finding, Result, Tables
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.drawing.tables import records
from dw2v_core.errors import Dw2vError, listed, named, warn
from dw2v_core.following.follow import follow
from dw2v_core.uses.patterns import MOST_FORMS
from dw2v_core.uses.query import split_queries
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.vectors import INTERVALS

_MOST_A_SIDE = 50
_GARG = (
    "Garg, N., Schiebinger, L., Jurafsky, D. and Zou, J. (2018). Word embeddings quantify 100 years of gender and "
    "ethnic stereotypes. Proceedings of the National Academy of Sciences 115(16)."
)


@dataclass(frozen=True, kw_only=True)
class AxisCheck(Finding):
    kind = "axis check"

    verdict: str
    reasons: str

    @property
    def sentence(self) -> str:
        return f"This axis {'is unchecked' if self.verdict == 'unchecked' else self.verdict}: {self.reasons}"


@dataclass(frozen=True, kw_only=True)
class Position(Finding):
    kind = "position"

    position: float

    @property
    def sentence(self) -> str:
        return f"The position of {self.subject} is {self.position:.2f}."


@dataclass(frozen=True, kw_only=True)
class Axis(Words):
    """The request behind `dw2v.axis` and `dw2v.plot.axis`."""

    poles: tuple[str, ...] = option(
        (),
        "the two poles, each a list of words or queries, with opposites in the same order",
        usage=", with commas; twice",
    )
    known: tuple[str, ...] = option((), "for each pole, words known to be on its side", usage=", with commas; twice")
    period: str | None = period_option("the period in which to list the words at each end (default: the last)")
    mean: bool = option(False, "give the mean position of the words, each counting once")

    def __post_init__(self) -> None:
        for name in ("poles", "known"):
            if isinstance(sides := getattr(self, name), list | tuple):
                object.__setattr__(self, name, [_with_commas(side) for side in sides])
        super().__post_init__()

    def needed_uses(self) -> int:
        return 1

    def draws_each_word(self) -> bool:
        return not self.mean

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        model = scope.model
        tracks, periods = self.tracks(scope, progress), scope.periods
        # The words share one axis, so it is made from the documents that all of them are limited to.
        shared = [each for each in tracks[0].scope.filters if all(each in track.scope.filters for track in tracks)]
        scope = Scope(model, periods, shared)
        poles = self._sides(scope, "poles", progress)
        known = self._sides(scope, "known", progress) if self.known else {}
        if both := [track.name for track in known if track.name in {pole.name for pole in poles}]:
            raise Dw2vError(f"“{both[0]}” is in a pole, so it cannot test the axis. Take it out of {named('known')}.")
        for track in [*tracks, *poles, *known]:
            track.periods_of_use(periods, 1)
        for side in (-1, 1):
            periods = periods[np.any([track.used()[periods] for track in poles if poles[track] == side], axis=0)]
        if not len(periods) or not all(track.used()[periods].any() for track in [tracks[0], *poles, *known]):
            raise Dw2vError(
                "A word never occurs in a period in which both poles occur. Add more frequent words to the poles."
            )
        for track in tracks:
            if not track.used()[periods].any():
                warn(f"Left out: “{track.name}” never occurs in a period in which both poles occur.")
        tracks = [track for track in tracks if track.used()[periods].any()]
        chosen = int(periods[-1]) if self.period is None else model.period_index(self.period)
        least = max(self.min_count, 1)
        if chosen not in periods:
            raise Dw2vError(
                f"The axis is undefined in {self.period}. Choose one of the periods shown, in which both poles occur."
            )

        spread, left_out, tested = checks.measure(scope.with_periods(periods), poles, known, least)
        verdict, reasons = checks.judge(left_out, tested, spread)
        check = AxisCheck(subject="axis", verdict=verdict, reasons=reasons)
        sentence = check.sentence
        if verdict != "passes":
            warn(sentence)
        placed, means = (table.assign(verdict=verdict) for table in place(model, tracks, poles, periods, progress))
        filters = "".join(map(str, shared))  # the title has them
        names = [
            listed([track.name.removesuffix(filters) for track in poles if poles[track] == side], 4) for side in (-1, 1)
        ]
        tables = {
            **({"mean": means} if self.mean else {}),
            "positions": placed,
            "ordinary": spread,
            "ends": ends(scope, poles, chosen, least).assign(verdict=verdict),
            "poles": left_out,
            "known": tested,
            "verdict": pd.DataFrame({"verdict": [verdict], "reasons": [sentence]}),
        }
        figure = AxisFigure(timeline(model.spans).iloc[periods[0] : periods[-1] + 1], spread, names, sentence)
        if not self.mean:
            return Result(Tables(tables), partial(figure.of_words, placed, least), partial(_findings, check, placed))
        if turnover := turnover_warning(placed, means):
            warn(turnover)
        words = [track.name for track in tracks]
        pooled = "|".join(words) if len(words) <= MOST_FORMS and all(each.id is not None for each in tracks) else None
        find = partial(_findings, check, means.assign(word="the mean"))
        return Result(Tables(tables), partial(figure.of_mean, means, words, pooled), find)

    def methods(self) -> tuple[str, list[str]]:
        mean = (
            " The list's position is the unweighted mean over the words that occur in a period (Garg et al. 2018). Its "
            "interval is widened to Student's t interval over those words, where that is wider."
        )
        text = (
            f"In each period the axis runs from the mean unit vector of one pole ({self.poles[0]}) to that of the "
            f"other ({self.poles[1]}), and a position is a cosine with it. Any intervals are {INTERVALS}, and take "
            "the choice of pole words as given."
        )
        return (text + mean, [_GARG]) if self.mean else (text, [])

    def _sides(self, scope: Scope, name: str, progress: Progress | None) -> Sides:
        sides = [split_queries(side) for side in getattr(self, name)]
        if len(sides) != 2 or not all(0 < len(side) <= _MOST_A_SIDE for side in sides):
            raise Dw2vError(
                f"{named(name)} needs two lists of 1 to {_MOST_A_SIDE} words, such as “bad, worst” and “good, best”."
            )
        first, second = (
            {track.name: track for track in (follow(scope, typed, progress) for typed in side)} for side in sides
        )
        if both := sorted(first.keys() & second.keys()):
            raise Dw2vError(f"“{both[0]}” is on both sides of {named(name)}. Take it out of one.")
        return dict.fromkeys(first.values(), -1) | dict.fromkeys(second.values(), 1)


def _findings(check: AxisCheck, table: pd.DataFrame) -> list[Finding]:
    rows = records(table.head(MOST_FINDINGS))
    return [
        check,
        *(Position(subject=f"{row['word']} in {row['period']}", position=float(row["position"])) for row in rows),
    ]


def _with_commas(side: Any) -> Any:
    """Python may give as a list what a command gives as one text."""
    if isinstance(side, str) or not isinstance(side, Iterable):
        return side
    words = [str(word) for word in side]
    if divided := [word for word in words if len(split_queries(word)) > 1]:
        raise Dw2vError(f"“{divided[0]}” would be read as several words. Give each as an item of its own.")
    return ", ".join(words)
