"""Which words changed, when, and whether it is more than noise."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.changes import ranking
from dw2v_core.analyses.changes.query import query_row
from dw2v_core.analyses.changes.turnover import turnover
from dw2v_core.analyses.request import QUERY, Answer, Span, only_in
from dw2v_core.drawing.chart import Chart, number_axis
from dw2v_core.drawing.style import MOST_MARKS, Style
from dw2v_core.errors import Dw2vError, named, warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.options import option
from dw2v_core.uses.track import Track, follow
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
    word: str | None = option(None, f"a word to describe first, wherever it ranks, or a {QUERY}", positional=True)
    where: tuple[str, ...] = only_in()
    ends_only: bool = option(False, "compare the first and last period alone, not the span between")
    top: int = option(30, "words to describe", bounds=(1, 500))

    def periods(self, model: OpenModel) -> np.ndarray:
        periods = model.period_range(self.start, self.end)
        if len(periods) < 2:
            raise Dw2vError("Change needs two periods. Choose a later last period.")
        return periods[[0, -1]] if self.ends_only else periods

    def tracks(self, model: OpenModel, progress: Progress | None = None) -> list[Track]:
        if self.where and not self.word:
            raise Dw2vError(
                f"{named('where')} applies to one word or query. Give one, or train again with that filter to rank "
                "every word."
            )
        return [follow(model, self.word, self.where, progress)] if self.word else []

    def table(self, model: OpenModel, progress: Progress | None) -> pd.DataFrame:
        return pd.concat(self._ranked(model, progress)[1:])[ranking.COLUMNS]

    def _ranked(self, model: OpenModel, progress: Progress | None) -> tuple[ranking.Ranking, *tuple[pd.DataFrame, ...]]:
        """The ranking, then the row of a query if there is one, then the words with the one asked for first."""
        tracks, periods = self.tracks(model, progress), self.periods(model)
        ranked = ranking.ranking(model, periods, progress)
        table = ranked.table.assign(rank=lambda table: table.index + 1)
        for track in tracks:
            asked = table["id"] == track.id
            row = query_row(track, periods, ranked) if track.id is None else table[asked]
            if row.empty:
                warn(f"“{track.name}” is not used enough on both sides of any period to be tested.")
            elif track.id is None:
                return ranked, row, table
            else:
                table = pd.concat([row, table[~asked]])
        return ranked, table

    def compute(self, model: OpenModel, progress: Progress | None) -> Answer:
        periods = self.periods(model)
        ranked, *query, table = self._ranked(model, progress)
        if ranked.untested:
            warn(f"Untested: {ranked.untested}. Words are ranked by distance alone, which may be noise.")
        if not model.settings.traits.moves:
            warn("A static model's vectors never move, so nothing can be flagged.")
        leading = min(max(int(table["flagged"].sum()), self.top), MOST_MARKS // 2)
        rest = table[leading:].sort_values("id")
        points = pd.concat([*query, table[:leading], rest[:: len(rest) // (MOST_MARKS - leading) + 1]])
        points = points[["word", "support", "distance", "effect", "period", "flagged"]]
        found = f"{table['flagged'].sum():,} of {len(table):,} tested words are flagged (larger marks)."
        caption = "The band holds words of like frequency: their median ± 2 robust deviations. "
        caption += "Untested: distance alone." if ranked.untested else found
        caption += " A sample of the rest is drawn." * (len(points) - len(query) < len(table))
        x_title = (
            "Commonness (vocabulary size ÷ rank)" if model.counts is None else "Uses on the thinner side of the change"
        )
        top = ranking.detailed(model, table.head(self.top), periods)
        tables = {
            "points": points,
            "top": pd.concat([*query, top])[top.columns].head(self.top),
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
