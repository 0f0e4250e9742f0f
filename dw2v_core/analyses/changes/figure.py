"""The figure of Changes: how far each word moved, against its frequency."""

from typing import NamedTuple

import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.verdict import CHANGED, LEAST_EFFECT, UNTESTED
from dw2v_core.analyses.verdict.turns import usual_moves
from dw2v_core.drawing.chart import Chart, number_axis
from dw2v_core.drawing.style import MOST_MARKS, Style
from dw2v_core.drawing.tables import formatted
from dw2v_core.uses.scope import Scope

_LABELS = 30


class Scatter(NamedTuple):
    points: pd.DataFrame
    band: pd.DataFrame
    x_title: str
    caption: str


def lay_out(scope: Scope, turn: int, ranked: pd.DataFrame, asked: pd.DataFrame, count: int) -> Scatter:
    """The words asked for, at least `count` of the ranking's first, and a sample of the rest."""
    measured, asked = ranked.dropna(subset="effect"), asked.dropna(subset="effect")
    others = measured[~measured["id"].isin(asked["id"])]
    leading = min(max(int((others["verdict"] == CHANGED).sum()), count), MOST_MARKS // 2)
    rest = others[leading:].sort_values("id")
    points = pd.concat([asked, others[:leading], rest[:: len(rest) // (MOST_MARKS - leading) + 1]])
    caption = "The band holds most frequency-matched words. "
    if set(ranked["verdict"]) == {UNTESTED}:
        caption += "Untested: distance alone."
    else:
        changed = (measured["verdict"] == CHANGED).sum()
        caption += f"{changed:,} of {len(measured):,} tested words changed (larger marks)."
    if len(points) - len(asked) < len(others):
        caption += " A sample of the rest is drawn."
    x_title = "Occurrences before and after the change point (harmonic mean)"
    if scope.counts is None:
        x_title = "Commonness (vocabulary size ÷ rank)"
    points = points[["word", "verdict", "period", "effect", "distance", "commonness"]]
    return Scatter(points, _band(usual_moves(scope, turn)), x_title, caption)


def _band(peers: pd.DataFrame) -> pd.DataFrame:
    band, reach = peers[:: len(peers) // 40 + 1], LEAST_EFFECT * peers["spread"]
    return band.assign(low=band["usual"] - reach, high=band["usual"] + reach).clip(lower=0)


def changes_figure(scatter: Scatter, style: Style) -> go.Figure:
    points, band, x_title, caption = scatter
    chart = Chart(style, "Change against frequency", number_axis(x_title, log=True))
    panel = chart.panel("How far it moved (cosine distance)", style.ems(0.38, 16, 28))
    panel.band("usual", band["commonness"], band["low"], band["high"], style.muted)
    for changed, color in ((False, style.muted), (True, style.series(0) if style.greyscale else style.series(1))):
        rows = points[(points["verdict"] == CHANGED) == changed]
        hover, picks = (
            formatted(rows, "{word}: {verdict}", "effect {effect:z.1f}, from {period}"),
            rows[["word", "period"]],
        )
        name, size = ("changed", 0.35) if changed else ("others", 0.22)
        x, y = rows["commonness"], rows["distance"]
        panel.points(name, x, y, color=color, size=size, opacity=0.35, symbol="circle", hover=hover, picks=picks)
    line = {"color": style.ink, "width": 0.1 * style.font}
    panel.line("usual", band["commonness"], band["usual"], mode="lines", line=line)
    leaders = points.head(int(_LABELS * min(1, style.width / style.font / 65)))
    named = leaders.loc[panel.labels(list(leaders["commonness"]), list(leaders["distance"]), leaders["word"])]
    panel.points("", named["commonness"], named["distance"], color=style.ink, size=0.35)
    return chart.figure(subtitle=caption)
