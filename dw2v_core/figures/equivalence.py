"""The timeline of a query's best answers (the paper's Tables 1 to 3): time runs down, a column a query."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.figures.canvas import Canvas
from dw2v_core.figures.fonts import shortened, text_width
from dw2v_core.figures.labels import Box
from dw2v_core.figures.popularity import uses
from dw2v_core.figures.style import Style, mix

_WEAK_AND_STRONG = (0.45, 0.75)  # cosines


def timeline_figure(runs: pd.DataFrame, periods: list[str], style: Style) -> go.Figure:
    queries = list(runs["query"].unique())
    canvas = Canvas(style, "Equivalents through time")
    canvas.paragraph(
        "The closest word in each period, with its cosine and, if there is room, its count. Pale is a weak match."
    )
    em = canvas.em
    # A period in which no column starts a new answer needs no row of full height.
    starts = set(runs["first"]) | {periods[-1]}
    heights = [1.55 * em if period in starts or len(periods) <= 25 else 0.4 * em for period in periods]
    head = canvas.take(2.2 * em)
    rows = {period: canvas.take(height) for period, height in zip(periods, heights, strict=True)}
    named = {shortened(period, 7 * em, 0.88 * em): row for period, row in rows.items() if row.height > em}
    margin = canvas.left + max(text_width(label, 0.88 * em) for label in named) + 0.6 * em
    middles = [row.top + row.height / 2 for row in named.values()]
    canvas.text([canvas.left] * len(named), middles, named, size=0.88 * em, color=style.muted)
    width = min((canvas.right - margin) / len(queries), 36 * em)
    for column, query in enumerate(queries):
        left, right = margin + column * width, margin + (column + 1) * width - 0.5 * em
        canvas.text([left], [head.bottom - 0.8 * em], [shortened(query, right - left, em, True)], bold=True)
        own = runs[runs["query"] == query]
        order = list(own["word"].unique())
        for run in own.to_dict("records"):
            box = Box(left, rows[run["first"]].top + em / 14, right, rows[run["last"]].bottom - em / 14)
            _block(canvas, box, run, style.series(order.index(run["word"])))
    return canvas.figure()


def _block(canvas: Canvas, box: Box, run: dict, color: str) -> None:
    em, style = canvas.em, canvas.style
    # Some word is always closest, so a poor answer must not look like a good one.
    strength = float(np.interp(np.nan_to_num(run["similarity"]), _WEAK_AND_STRONG, (0, 1)))
    canvas.rectangle(box, mix(color, style.paper, 0.95 - 0.22 * strength))
    canvas.rectangle(
        Box(box.left, box.top, box.left + 0.25 * em, box.bottom), mix(color, style.paper, 0.7 * (1 - strength))
    )
    middle, room = box.top + box.height / 2, box.width - em
    word = shortened(run["word"], room, em)
    canvas.text([box.left + 0.6 * em], [middle], [word])
    if pd.isna(run["similarity"]):
        return
    cosine = f"{run['similarity']:.2f}"
    for detail in (" · ".join(filter(None, [cosine, uses(run["count"])])), cosine):
        if text_width(word, em) + text_width(detail, 0.85 * em) + 0.5 * em <= room:
            canvas.text([box.right - 0.4 * em], [middle], [detail], size=0.85 * em, color=style.muted, align="right")
            break
    hover = [[f"{run['word']}, {run['periods']}", f"cosine {cosine}", uses(run["count"])]]
    x = box.left + 0.6 * em + text_width(word, em) / 2
    canvas.marks([x], [middle], color, size=1.5, opacity=0, hover=hover, picks=[[run["word"], run["first"]]])
