"""A request about the two sides of one query's turning point, or of a named date."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from dw2v_core.analyses import verdict
from dw2v_core.analyses.changes import Changes, dated
from dw2v_core.analyses.request import Followed
from dw2v_core.errors import Dw2vError, named, warn
from dw2v_core.model.opened import OpenModel


@dataclass(frozen=True, kw_only=True)
class Across(Followed):
    judges = True
    estimates = False

    at: str | None = dated.date_option()

    def periods(self, model: OpenModel) -> np.ndarray:
        return Changes(start=self.start, end=self.end).periods(model)

    def verdicts(self, model: OpenModel) -> pd.DataFrame:
        periods = self.periods(model)
        return verdict.verdicts(self.tracks(model), periods, verdict.named_place(model, periods, self.at))

    @property
    def date_method(self) -> str:
        return f" {verdict.NAMED_METHOD}" * (self.at is not None)

    def sides(self, model: OpenModel) -> list[np.ndarray]:
        """The periods before, and those since. Both have uses."""
        track, row = self.tracks(model)[0], self.verdicts(model).iloc[0]
        sides = np.split(self.periods(model), [int(row["turn"])])
        if not all(track.counts[side].any() for side in sides):
            raise Dw2vError(f"{row['sentence']} Set {named('at')} to a period with uses both before it and since.")
        return sides

    def warn_of_limits(self, model: OpenModel) -> None:
        verdict.warn_of_date(model, self.at)
        for word, found in self.verdicts(model)[["word", "verdict"]].to_numpy():
            if found != verdict.CHANGED:
                warn(f"No unusual change of “{word}” is established here. Any two spans differ in some words.")
