"""Norm above frequency (the paper's Figures 1 and 2), and the size of each period."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.figures.canvas import Axis, Canvas
from dw2v_core.figures.panel import Panel, time_axis
from dw2v_core.figures.style import Style, mix


def uses(count: float) -> str:
    return "" if pd.isna(count) else f"{int(count):,} use" + "s" * (int(count) != 1)


def popularity_figure(table: pd.DataFrame, scaled: bool, style: Style) -> go.Figure:
    words = list(table["word"].unique())
    canvas = Canvas(style, "Popularity of " + ", ".join(words))
    canvas.legend(words)
    time = time_axis(table["time"], table["period"])
    measures = {"scaled_norm": "Vector norm ÷ the period's typical norm"} if scaled else {"norm": "Vector norm"}
    if table["count"].notna().any():
        measures["per_million"] = "Uses per million words"
    for column, title in measures.items():
        panel = Panel(canvas, title, time, Axis.over(table[column]), canvas.plot_height(0.18, 7, 14))
        for index, word in enumerate(words):
            own = table[table["word"] == word]
            picks = [[word, period] for period in own["period"]]
            rows = zip(own["period"], own[column], own["count"], strict=True)
            hover = [[f"{word}, {period}", f"{title}: {value:,.2f}", uses(count)] for period, value, count in rows]
            panel.series(index, own["time"], own[column], hover, solid=own["present"], picks=picks)
    sizes = table.drop_duplicates("period")
    if sizes["period_words"].notna().any():
        panel = Panel(canvas, "Words in the period", time, Axis.over(sizes["period_words"], ticks=2), 3 * canvas.em)
        _size_bars(panel, sizes["time"], sizes["period_words"], [mix(style.muted, style.paper, 0.5)] * len(sizes))
    panel.x_labels()
    if not table["present"].all():
        canvas.paragraph("Hollow marks: the word is rare, so its vector leans on other periods. No uses: no norm.")
    return canvas.figure()


def sizes_figure(table: pd.DataFrame, style: Style) -> go.Figure:
    column = "words" if "words" in table else "vocabulary"
    canvas = Canvas(style, "The corpus at a glance")
    title = "Words in each period" if column == "words" else "Words with a vector in each period"
    panel = Panel(canvas, title, time_axis(table["time"], table["period"]), Axis.over(table[column]), 9 * canvas.em)
    _size_bars(panel, table["time"], table[column], [style.series(int(thin)) for thin in table["thin"]])
    counted = [name for name in ("words", "documents", "vocabulary") if name in table]
    hover = [[row["period"], *(f"{name}: {row[name]:,}" for name in counted)] for row in table.to_dict("records")]
    canvas.marks(panel.x(table["time"]), panel.y(table[column]), style.ink, opacity=0, hover=hover)
    thin = table[table["thin"]]
    canvas.marks(
        panel.x(thin["time"]), panel.y(thin[column]) - 0.7 * canvas.em, style.series(1), symbol="triangle-down"
    )
    panel.x_labels()
    if len(thin):
        canvas.paragraph("▼ Thin: under a quarter of the usual text, so results there are noisier.")
    return canvas.figure()


def _size_bars(panel: Panel, times: pd.Series, sizes: pd.Series, colors: list[str]) -> None:
    panel.bars(times, sizes, 0.8 * (np.diff(times).min() if len(times) > 1 else 1), colors)
