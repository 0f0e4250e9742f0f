"""Requests about a change point, which is searched for or named by the user."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from dw2v_core.analyses import verdict
from dw2v_core.analyses.request import Followed, Span, period_option
from dw2v_core.analyses.verdict.turns import window_at
from dw2v_core.config.options import option
from dw2v_core.corpus.periods import span_label
from dw2v_core.errors import Dw2vError, named, warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.scope import Scope

WINDOW, _WIDEST = 3, 1000  # periods on each side of a named date


@dataclass(frozen=True, kw_only=True)
class Turning(Span):
    judges = True

    at: str | None = period_option("the first period of “after” (default: the change point is searched for)")
    window: int = option(WINDOW, "with a named date, the periods compared on each side", bounds=(1, _WIDEST))
    ends_only: bool = option(False, "compare the first and last period alone, not the span between")

    def span_periods(self, model: OpenModel) -> np.ndarray:
        """The periods among which a date is searched for, or may be named."""
        if len(periods := super().periods(model)) < 2:
            raise Dw2vError("Change needs two periods. Choose a later last period.")
        return periods[[0, -1]] if self.ends_only else periods

    def periods(self, model: OpenModel) -> np.ndarray:
        """With a named date, only those of its window, or a change at any other date would count as one there."""
        periods = self.span_periods(model)
        if self.at is None:
            return periods
        if (period := model.period_index(self.at)) not in periods[1:]:
            why = "is the first period, so nothing comes before it" if period == periods[0] else "is outside the span"
            choices = span_label(model.periods[periods[1]], model.periods[periods[-1]])
            raise Dw2vError(f"{self.at} {why}. Set {named('at')} to the first period of “after”, within {choices}.")
        return periods[window_at(int(np.searchsorted(periods, period)), self.window)]

    def turn(self, model: OpenModel) -> int:
        """The place of `at` among the periods, or 0 if no date is named."""
        return 0 if self.at is None else int(np.searchsorted(self.periods(model), model.period_index(self.at)))

    def wider_window(self, model: OpenModel) -> int | None:
        """The next window to offer, if it would take in more periods."""
        wider = replace(self, window=min(2 * self.window, _WIDEST))
        return wider.window if len(wider.periods(model)) > len(self.periods(model)) else None

    def verdicts(self, scope: Scope) -> pd.DataFrame:
        return verdict.verdicts(self.tracks(scope), scope.periods, self.turn(scope.model))

    @property
    def date_method(self) -> str:
        return "" if self.at is None else f" {verdict.NAMED_METHOD.format(at=self.at, window=self.window)}"

    def warn_of_limits(self, scope: Scope) -> None:
        model = scope.model
        if self.at is not None and (label := model.periods[model.period_index(self.at)]) != self.at:
            warn(f"{self.at} is taken as the period {label}, all of which counts as “after”.")
        if self.at is None and self.window != WINDOW:
            warn(f"{named('window')} counts the periods around a date, so it does nothing without {named('at')}.")
        if (wider := self.wider_window(model)) and (self.verdicts(scope)["verdict"] == verdict.TOO_FEW).any():
            warn(
                f"If there are too few occurrences, try {named('window', wider)}. A wider window says less about the "
                "date itself."
            )
        super().warn_of_limits(scope)


@dataclass(frozen=True, kw_only=True)
class Across(Turning, Followed):
    """It compares the two sides of one query's turn."""

    estimates = False

    def sides(self, scope: Scope) -> list[np.ndarray]:
        """The periods before, and those since. Both have uses."""
        track, row = self.tracks(scope)[0], self.verdicts(scope).iloc[0]
        sides = np.split(scope.periods, [int(row["turn"])])
        if not all(track.counts[side].any() for side in sides):
            advice = f"Set {named('at')} to a period with occurrences both before and after it"
            wider = self.wider_window(scope.model)
            raise Dw2vError(f"{row['sentence']} {advice}" + (f", or try {named('window', wider)}." if wider else "."))
        return sides

    def warn_of_limits(self, scope: Scope) -> None:
        super().warn_of_limits(scope)
        for word, found in self.verdicts(scope)[["word", "verdict"]].to_numpy():
            if found != verdict.CHANGED:
                warn(f"No unusual change of “{word}” is established here. Any two spans differ in some words.")
