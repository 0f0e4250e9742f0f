"""Which words changed, when, and whether it is more than noise."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.changes import ranking
from dw2v_core.analyses.changes.kinds import KINDS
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
    count_before; count_after; warning; kind (use, name, arrival or formula); earliest and latest (the periods in
    which the new usage grew).
    """

    by_position = ("start", "end")
    word: str | None = option(None, f"a word to describe first, wherever it ranks, or a {QUERY}", positional=True)
    where: tuple[str, ...] = only_in()
    ends_only: bool = option(False, "compare the first and last period alone, not the span between")
    top: int = option(30, "words to describe", bounds=(1, 500))
    kind: tuple[str, ...] = option((), f"list only this kind of change: {', '.join(KINDS)}; may be repeated")
    without: tuple[str, ...] = option((), "leave out the documents with COLUMN=VALUE; may be repeated")

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "kind", tuple(each.strip().lower() for kind in self.kind for each in kind.split(",")))
        if unknown := [kind for kind in self.kind if kind not in KINDS]:
            raise Dw2vError(f"{named('kind')} must be one of {', '.join(KINDS)}, not {unknown[0]}.")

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
        ranked = ranking.ranking(model, periods, progress, self.without)
        every = ranked.table.assign(rank=lambda table: table.index + 1)
        table = every[every["kind"].isin(self.kind or KINDS)]
        for track in tracks:
            row = (
                query_row(track, periods, self.without, ranked) if track.id is None else every[every["id"] == track.id]
            )
            if row.empty:
                warn(f"“{track.name}” is not used enough on both sides of any period to be tested.")
            elif track.id is None:
                return ranked, row, table
            else:
                table = pd.concat([row, table[table["id"] != track.id]])
        return ranked, table

    def compute(self, model: OpenModel, progress: Progress | None) -> Answer:
        periods = self.periods(model)
        ranked, *query, table = self._ranked(model, progress)
        if ranked.untested:
            warn(f"Untested: {ranked.untested}. Words are ranked by distance alone, which may be noise.")
        if not model.settings.traits.moves:
            warn("A static model's vectors never move, so its distances are 0 and its neighbours show no change.")
        measured = table[table["kind"] != "arrival"]
        leading = min(max(int(measured["flagged"].sum()), self.top), MOST_MARKS // 2)
        rest = measured[leading:].sort_values("id")
        points = pd.concat([*query, measured[:leading], rest[:: len(rest) // (MOST_MARKS - leading) + 1]])
        points = points[["word", "support", "distance", "effect", "period", "flagged", "frequency"]].assign(
            shift=points["shift"].clip(0, 1)
        )
        found = f"{measured['flagged'].sum():,} of {len(measured):,} tested words are flagged (larger marks)."
        caption = "The band holds most words of like frequency. "
        caption += "Untested: distance alone." if ranked.untested else found
        caption += " A sample of the rest is drawn." * (len(points) - len(query) < len(measured))
        x_title = "Uses on the thinner side of the change" if ranked.untested else "Uses"
        x_title = "Commonness (vocabulary size ÷ rank)" if model.counts is None else x_title
        top = ranking.detailed(model, table.head(self.top), periods)
        tables = {
            "points": points,
            "top": pd.concat([*query, top])[top.columns].head(self.top),
            "all": ranked.table[ranking.COLUMNS],
            "turnover": turnover(model, periods, self.top),
        }
        return Answer(tables, partial(changes_figure, points, _band(ranked.table), x_title, caption))

    def methods(self) -> tuple[str, list[str]]:
        return (
            "Where the corpus allows, each word's mean contexts before and after each period were compared, leaving "
            "out repeated wordings, and tested by permuting its documents across periods, with Benjamini–Hochberg "
            "control at 5%; effects are robust z-scores among words of like frequency."
            + f" Documents with {' or '.join(self.without)} were left out."
            * bool(self.without)
        ), []


def _band(table: pd.DataFrame) -> pd.DataFrame:
    band = table.groupby("bin")[["frequency", "usual", "spread"]].median()
    ends = [band.iloc[[row]].assign(frequency=table["frequency"].agg(end)) for row, end in ((0, "min"), (-1, "max"))]
    band = pd.concat([ends[0], band, ends[1]])
    reach = ranking.LEAST_EFFECT * band["spread"]
    return band.assign(low=band["usual"] - reach, high=band["usual"] + reach).clip(lower=0).reset_index(drop=True)


def changes_figure(points: pd.DataFrame, band: pd.DataFrame, x_title: str, caption: str, style: Style) -> go.Figure:
    chart = Chart(style, "Change against frequency", number_axis(x_title, log=True))
    panel = chart.panel("How far its company changed (0 to 1)", style.ems(0.38, 16, 28))
    panel.band("usual", band["frequency"], band["low"], band["high"], style.muted)
    for flagged, color in ((False, style.muted), (True, style.series(0) if style.greyscale else style.series(1))):
        rows = points[points["flagged"] == flagged]
        hover = [
            [word, f"effect {effect:.1f}, from {period}"]
            for word, effect, period in rows[["word", "effect", "period"]].to_numpy()
        ]
        picks = rows[["word", "period"]].to_numpy().tolist()
        name, size = ("flagged", 0.35) if flagged else ("not flagged", 0.22)
        x, y = rows["frequency"], rows["shift"]
        panel.points(name, x, y, color=color, size=size, opacity=0.35, symbol="circle", hover=hover, picks=picks)
    line = {"color": style.ink, "width": 0.1 * style.font}
    panel.line("usual", band["frequency"], band["usual"], mode="lines", line=line)
    leaders = points.head(int(_LABELS * min(1, style.width / style.font / 65)))
    named = leaders.loc[panel.labels(list(leaders["frequency"]), list(leaders["shift"]), leaders["word"])]
    panel.points("", named["frequency"], named["shift"], color=style.ink, size=0.35)
    return chart.figure(subtitle=caption)
