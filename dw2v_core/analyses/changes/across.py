"""Requests about a change point, which is searched for or named by the user."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from dw2v_core.analyses import verdict
from dw2v_core.analyses.request import Followed, Span, period_option
from dw2v_core.corpus.periods import span_label
from dw2v_core.errors import Dw2vError, named, warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.scope import Scope


@dataclass(frozen=True, kw_only=True)
class Turning(Span):
    judges = True

    at: str | None = period_option("the first period of “after” (default: the change point is searched for)")

    def periods(self, model: OpenModel) -> np.ndarray:
        if len(periods := super().periods(model)) < 2:
            raise Dw2vError("Change needs two periods. Choose a later last period.")
        return periods

    def turn(self, model: OpenModel) -> int:
        """The place of `at` among the periods, or 0 if no date is named."""
        if self.at is None:
            return 0
        period, periods = model.period_index(self.at), self.periods(model)
        if period not in periods[1:]:
            why = "is the first period, so nothing comes before it" if period == periods[0] else "is outside the span"
            choices = span_label(model.periods[periods[1]], model.periods[periods[-1]])
            raise Dw2vError(f"{self.at} {why}. Set {named('at')} to the first period of “after”, within {choices}.")
        return int(np.searchsorted(periods, period))

    def verdicts(self, scope: Scope) -> pd.DataFrame:
        return verdict.verdicts(self.tracks(scope), scope.periods, self.turn(scope.model))

    @property
    def date_method(self) -> str:
        return "" if self.at is None else f" {verdict.NAMED_METHOD}"

    def warn_of_limits(self, scope: Scope) -> None:
        model = scope.model
        if self.at is not None and (label := model.periods[model.period_index(self.at)]) != self.at:
            warn(f"{self.at} is taken as the period {label}, all of which counts as “after”.")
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
            raise Dw2vError(f"{row['sentence']} Set {named('at')} to a period with uses both before it and since.")
        return sides

    def warn_of_limits(self, scope: Scope) -> None:
        super().warn_of_limits(scope)
        for word, found in self.verdicts(scope)[["word", "verdict"]].to_numpy():
            if found != verdict.CHANGED:
                warn(f"No unusual change of “{word}” is established here. Any two spans differ in some words.")
