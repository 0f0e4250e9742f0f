"""The mix of a metadata column's values through time. A shift in it can make words seem to change."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.request import with_speakers
from dw2v_core.analyses.verdict.turns import sides
from dw2v_core.corpus.periods import positions
from dw2v_core.drawing.chart import Chart, time_axis
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import formatted
from dw2v_core.errors import Dw2vError, named
from dw2v_core.model.capabilities import Capability
from dw2v_core.uses.scope import Scope

_TIME_ITSELF = 0.95  # a shift that leaves almost no value on both sides
_SHUFFLES, _MARGIN = 19, 0.05  # a shift is told if it beats every shuffle's by this much
_MOST_VALUES = 2000  # a column with more, such as titles, is not looked at unasked
_DRAWN = 5


def method(column: str) -> str:
    return (
        f"The test was adjusted for “{column}”: from each document's context vector, the word's mean over the "
        "documents with the same value was subtracted. Effects, dates and arrivals are not adjusted."
    )


@dataclass(frozen=True)
class Mix:
    scope: Scope
    column: str
    values: list[str]
    documents: np.ndarray  # (periods, values)
    turn: int  # the place among the periods at which the mix differs most between before and since
    shift: float  # the total variation distance there, from 0 to 1

    @classmethod
    def of(cls, scope: Scope, column: str) -> "Mix":
        corpus = scope.model.text("The mix of sources")
        codes, values = corpus.metadata(column)
        chosen = np.flatnonzero(scope.chosen_documents)
        shape = len(scope.periods), len(values) + 1
        cells = np.searchsorted(scope.periods, corpus.period_of(chosen)) * shape[1] + codes[chosen] + 1
        documents = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)
        used = np.flatnonzero(documents.any(axis=0))
        names = [values[each - 1] if each else "(empty)" for each in used]
        shifts, weights = _cuts(documents)
        cut = int((shifts * weights).argmax())
        return cls(scope, column, names, documents[:, used], cut + 1, float(shifts[cut]))

    def is_time(self) -> bool:
        """Whether the earlier and the later half share almost no value, in these documents or in all.

        Within a short span, one president may well speak in both halves.
        """
        cuts = (_cuts(mix.documents) for mix in (self, Mix.of(Scope(self.scope.model), self.column)))
        return any(shifts[weights.argmax()] >= _TIME_ITSELF for shifts, weights in cuts)

    def shuffled_shift(self) -> float:
        """The largest at any cut in some shuffles of the documents' dates, scaled to the weight of the turn."""
        from scipy.stats import random_table  # slow to import

        tables = random_table(self.documents.sum(axis=1), self.documents.sum(axis=0), seed=0).rvs(_SHUFFLES)
        largest = max((shifts * weights).max() for shifts, weights in map(_cuts, tables))
        return float(largest / _cuts(self.documents)[1][self.turn - 1])

    def shares_by_side(self) -> np.ndarray:
        """(2, values): before the turn, and since."""
        sums = np.array([side.sum(axis=0) for side in np.split(self.documents, [self.turn])])
        return sums / sums.sum(axis=1, keepdims=True)

    @property
    def sentence(self) -> str:
        before, after = self.shares_by_side()
        most, period = np.abs(after - before).round(9).argmax(), self.scope.model.periods[self.scope.periods[self.turn]]
        return (
            f"The mix of “{self.column}” shifts: “{self.values[most]}” has {before[most]:.1%} of the documents before "
            f"{period} and {after[most]:.1%} since, and {self.shift:.0%} of the documents would need another value "
            "to keep the mix the same. A word may seem to change only because its sources did."
        )

    def shares(self) -> pd.DataFrame:
        """Each period's share of the values that make a tenth of the shift and, among many, of all that grew."""
        growth = np.diff(self.shares_by_side(), axis=0)[0]
        moved = [each for each in np.argsort(-np.abs(growth))[:_DRAWN] if abs(growth[each]) >= self.shift / 10]
        lines = {self.values[each]: self.documents[:, each] for each in moved}
        if len(self.values) > _DRAWN:
            lines["all values that grew, together"] = self.documents[:, growth > 0].sum(axis=1)
        model, periods, sizes = self.scope.model, self.scope.periods, self.documents.sum(axis=1)
        timeline = pd.DataFrame({"period": np.array(model.periods)[periods], "time": positions(model.spans)[periods]})
        sizes = np.where(sizes > 0, sizes, np.nan)
        return pd.concat([timeline.assign(value=name, share=own / sizes) for name, own in lines.items()])

    def figure(self, style: Style) -> go.Figure:
        shares = self.shares()
        chart = Chart(style, f"The mix of “{self.column}”", time_axis(shares["time"], shares["period"]))
        panel = chart.panel("Share of the documents (%)", style.ems(0.22, 12, 16))
        for value, own in shares.groupby("value", sort=False):
            hover = formatted(own, "{value}, {period}", "{share:.1%} of the documents")
            panel.line(str(value), own["time"], 100 * own["share"], hover=hover)
        return chart.figure()


def _cuts(documents: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each cut's shift and its weight. Weighted shifts are equally noisy, however small one side is."""
    before, after = sides(documents)
    earlier, later = (side.sum(axis=1, keepdims=True).astype(float) for side in (before, after))
    weights = np.sqrt(earlier * later)[:, 0]
    return np.abs(before / earlier.clip(1) - after / later.clip(1)).sum(axis=1) / 2 * (weights > 0), weights


def shifting(scope: Scope) -> list[Mix]:
    """The columns that can be adjusted for and whose mix shifts beyond shuffling, the furthest beyond it first."""

    def find() -> list[Mix]:
        corpus = scope.model.text("The mix of sources")
        mixes = [Mix.of(scope, column) for column in corpus.columns if corpus.metadata(column, _MOST_VALUES)[1]]
        beyond = [(mix.shift - mix.shuffled_shift(), mix) for mix in mixes if mix.shift > _MARGIN and not mix.is_time()]
        return [mix for excess, mix in sorted(beyond, key=lambda each: -each[0]) if excess > _MARGIN]

    return scope.model.recent((shifting, scope.key), find) if scope.model.can(Capability.METADATA) else []


def adjustable(scope: Scope, typed: str) -> Mix:
    """The mix of a column that the user names, unless it cannot be adjusted for."""
    column = with_speakers(scope.model, "Adjusting for a column").column(typed)

    def check() -> Mix:
        if (mix := Mix.of(scope, column)).is_time():
            raise Dw2vError(
                f"“{column}” cannot be adjusted for, since it is time itself: almost none of its values has documents "
                f"both early and late, so allowing for it would remove every change. Clear {named('adjust')}, or name "
                "a column whose values last through time."
            )
        return mix

    return scope.model.recent((adjustable, scope.key, column), check)
