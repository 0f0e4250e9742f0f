"""Which words changed, when, and whether it is more than noise."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.changes import ranking
from dw2v_core.analyses.changes.turnover import turnover
from dw2v_core.analyses.request import Answer, Span
from dw2v_core.drawing.chart import Chart, number_axis
from dw2v_core.drawing.style import MOST_MARKS, Style
from dw2v_core.errors import Dw2vError, warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.options import option
from dw2v_core.work import Progress

_LABELS = 30


@dataclass(frozen=True, kw_only=True)
class Changes(Span):
    """Every tested word by how its usage changed from `start` to `end`, most convincing first.

    Columns: word; effect (a z-score among words of like frequency); q (false discovery rate, NaN if the model
    cannot be tested); period (the first with the new usage); flagged (q ≤ 0.05 and effect > 2); distance;
    count_before; count_after; warning.
    """

    by_position = ("start", "end")
    word: str | None = option(None, "a word to describe first, wherever it ranks", positional=True)
    ends_only: bool = option(False, "compare the first and last period alone, not the span between")
    top: int = option(30, "words to describe", bounds=(1, 500))

    def periods(self, model: OpenModel) -> np.ndarray:
        periods = model.period_range(self.start, self.end)
        if len(periods) < 2:
            raise Dw2vError("Change needs two periods. Choose a later last period.")
        return periods[[0, -1]] if self.ends_only else periods

    def table(self, model: OpenModel, progress: Progress | None) -> pd.DataFrame:
        return self._asked_first(model, ranking.ranking(model, self.periods(model), progress).table)[ranking.COLUMNS]

    def _asked_first(self, model: OpenModel, table: pd.DataFrame) -> pd.DataFrame:
        if not self.word:
            return table
        asked = table["id"] == model.word_id(self.word)
        if not asked.any():
            warn(f"“{self.word}” is not used enough on both sides of any period to be tested.")
        return pd.concat([table[asked], table[~asked]])

    def compute(self, model: OpenModel, progress: Progress | None) -> Answer:
        periods = self.periods(model)
        ranked = ranking.ranking(model, periods, progress)
        table = self._asked_first(model, ranked.table.assign(rank=lambda table: table.index + 1))
        if ranked.untested:
            warn(f"Untested: {ranked.untested}. Words are ranked by distance alone, which may be noise.")
        if not model.settings.traits.moves:
            warn("A static model's vectors never move, so nothing can be flagged.")
        leading = min(max(int(table["flagged"].sum()), self.top), MOST_MARKS // 2)
        rest = table[leading:].sort_values("id")
        points = pd.concat([table[:leading], rest[:: len(rest) // (MOST_MARKS - leading) + 1]])
        points = points[["word", "support", "distance", "effect", "period", "flagged"]]
        found = f"{table['flagged'].sum():,} of {len(table):,} tested words are flagged (larger marks)."
        caption = "The band holds words of like frequency: their median ± 2 robust deviations. "
        caption += "Untested: distance alone." if ranked.untested else found
        caption += " A sample of the rest is drawn." * (len(points) < len(table))
        x_title = (
            "Commonness (vocabulary size ÷ rank)" if model.counts is None else "Uses on the thinner side of the change"
        )
        tables = {
            "points": points,
            "top": ranking.detailed(model, table.head(self.top), periods),
            "all": ranked.table[ranking.COLUMNS],
            "turnover": turnover(model, periods, self.top),
        }
        return Answer(tables, partial(changes_figure, points, _band(table), x_title, caption))

    def methods(self) -> tuple[str, list[str]]:
        return (
            "Where the corpus allows, each word's documents were permuted across periods 40 times, with "
            "Benjamini–Hochberg control at 5%; effects are robust z-scores among words of like frequency."
        ), []


def _band(table: pd.DataFrame) -> pd.DataFrame:
    band = table.groupby("bin")[["support", "usual", "spread"]].median()
    ends = [band.iloc[[row]].assign(support=table["support"].agg(end)) for row, end in ((0, "min"), (-1, "max"))]
    band = pd.concat([ends[0], band, ends[1]])
    reach = ranking.LEAST_EFFECT * band["spread"]
    return band.assign(low=(band["usual"] - reach).clip(lower=0), high=band["usual"] + reach).reset_index(drop=True)


def changes_figure(points: pd.DataFrame, band: pd.DataFrame, x_title: str, caption: str, style: Style) -> go.Figure:
    chart = Chart(style, "Change against frequency", number_axis(x_title, log=True))
    panel = chart.panel("Cosine distance across the change point", style.ems(0.38, 16, 28))
    panel.band("usual", band["support"], band["low"], band["high"], style.muted)
    for flagged, color in ((False, style.muted), (True, style.series(0) if style.greyscale else style.series(1))):
        rows = points[points["flagged"] == flagged]
        hover = [
            [word, f"effect {effect:.1f}, from {period}"]
            for word, effect, period in rows[["word", "effect", "period"]].to_numpy()
        ]
        picks = rows[["word", "period"]].to_numpy().tolist()
        name, size = ("flagged", 0.35) if flagged else ("not flagged", 0.22)
        x, y = rows["support"], rows["distance"]
        panel.points(name, x, y, color=color, size=size, opacity=0.35, symbol="circle", hover=hover, picks=picks)
    line = {"color": style.ink, "width": 0.1 * style.font}
    panel.line("usual", band["support"], band["usual"], mode="lines", line=line)
    leaders = points.head(int(_LABELS * min(1, style.width / style.font / 65)))
    named = leaders[panel.labels(list(leaders["support"]), list(leaders["distance"]), leaders["word"])]
    panel.points("", named["support"], named["distance"], color=style.ink, size=0.35)
    return chart.figure(subtitle=caption)
