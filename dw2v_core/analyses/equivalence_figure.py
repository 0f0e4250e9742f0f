"""The figure of equivalents: the paper's table while its rows fit, and otherwise a timeline with a row an answer."""

import math
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.drawing.canvas import Canvas, Target
from dw2v_core.drawing.fonts import shortened, text_width
from dw2v_core.drawing.labels import Box
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import records, uses

_WEAK_AND_STRONG = (0.45, 0.75)  # cosines
_SCREEN_HEIGHT = 388  # pixels
_MOST_PERIODS_DOWN = 27
# In ems.
_TYPE = 0.9
_HEAD = 1.5
_LEAST_ROW, _MOST_ROW = 1.05, 1.7
_LEAST_COLUMN = 5.5


def equivalence_figure(answers: pd.DataFrame, runs: pd.DataFrame, style: Style) -> go.Figure:
    periods, queries = list(answers["period"].unique()), list(answers["query"].unique())
    canvas = Canvas(style, "Equivalents through time")
    canvas.caption("The most similar word in each period. Pale blocks have a low similarity.")
    margin = min(max(text_width(each, _TYPE * canvas.em) for each in periods), 7 * canvas.em) + 0.5 * canvas.em
    column = (canvas.right - canvas.left - margin) / len(queries)
    if len(periods) <= _MOST_PERIODS_DOWN and column >= _LEAST_COLUMN * canvas.em:
        cells = _draw_periods_down(canvas, runs, periods, margin)
    else:
        cells = _draw_periods_across(canvas, answers[answers["rank"] == 1], periods)
    canvas.clickable(_targets(answers, cells))
    return canvas.figure()


def _room(style: Style) -> float:
    """The most height for the rows, in pixels. A sheet of paper has more than a screen or a slide."""
    if style.on_screen:
        return _SCREEN_HEIGHT - (1 + _HEAD) * style.font
    return (26 if style.size == "slide" else 45) * style.font


def _strength(similarity: float) -> float:
    """Some word is always closest, so a poor answer must not look like a good one."""
    return float(np.interp(np.nan_to_num(similarity), _WEAK_AND_STRONG, (0, 1)))


def _draw_periods_down(
    canvas: Canvas, runs: pd.DataFrame, periods: list[str], margin: float
) -> dict[tuple[str, str], Box]:
    """A column for each query and a block for each run. Returns the cell of each query and period."""
    em, style, size = canvas.em, canvas.style, _TYPE * canvas.em
    head, height = canvas.take(_HEAD * em), min(_room(style) / len(periods), _MOST_ROW * em)
    rows = {period: canvas.take(height) for period in periods}
    middles, labels = [row.top + height / 2 for row in rows.values()], [shortened(each, 7 * em, size) for each in rows]
    canvas.text([canvas.left] * len(rows), middles, labels, size=size, color=style.muted)
    width = min((canvas.right - canvas.left - margin) / runs["query"].nunique(), 36 * em)
    cells: dict[tuple[str, str], Box] = {}
    for column, query in enumerate(runs["query"].unique()):
        left = canvas.left + margin + column * width
        right = left + width - 0.3 * em
        canvas.text([left], [head.top + 0.6 * em], [_heading(query, right - left, size)], size=size, bold=True)
        own = runs[runs["query"] == query]
        order = list(own["word"].unique())
        for run in records(own):
            box = Box(left, rows[run["first"]].top + em / 20, right, rows[run["last"]].bottom - em / 20)
            _draw_block(canvas, box, run, style.series(order.index(run["word"])))
        cells |= {(query, period): Box(left, row.top, right, row.bottom) for period, row in rows.items()}
    return cells


def _heading(query: str, width: float, size: float) -> str:
    """A query that is too long keeps its period."""
    word, comma, period = query.rpartition(", ")
    rest = width - text_width(comma + period, size, True)
    if rest < 2 * size:
        return shortened(query, width, size, True)
    return shortened(word, rest, size, True) + comma + period


def _draw_block(canvas: Canvas, box: Box, run: dict[str, Any], color: str) -> None:
    em, style, size, strength = canvas.em, canvas.style, _TYPE * canvas.em, _strength(run["similarity"])
    canvas.rectangle(box, style.pale(color, 0.95 - 0.22 * strength))
    canvas.rectangle(Box(box.left, box.top, box.left + 0.25 * em, box.bottom), style.pale(color, 0.7 * (1 - strength)))
    middle, room = box.top + box.height / 2, box.width - 0.7 * em
    both = f"{run['word']} or {run['runner_up']}"
    word = both if run["runner_up"] and text_width(both, size) <= room else shortened(run["word"], room, size)
    canvas.text([box.left + 0.5 * em], [middle], [word], size=size)
    cosine = f"{run['similarity']:.2f}"
    if pd.notna(run["similarity"]) and text_width(f"{word} {cosine}", size) <= room:
        canvas.text([box.right - 0.3 * em], [middle], [cosine], size=0.8 * em, color=style.muted, align="right")


def _draw_periods_across(canvas: Canvas, best: pd.DataFrame, periods: list[str]) -> dict[tuple[str, str], Box]:
    """Under each query, a row for each answer, filled where it is the closest. Returns the cells that are filled."""
    em, style, size = canvas.em, canvas.style, _TYPE * canvas.em
    rows = _answer_rows(best, int(_room(style) / (_LEAST_ROW * em)))
    height = min(_room(style) / sum(1 + len(each) for each in rows.values()), _MOST_ROW * em)
    longest = max(text_width(label, size) for each in rows.values() for label in each)
    margin = min(longest, 0.3 * style.width)
    edges = np.linspace(canvas.left + margin + 0.4 * em, canvas.right, len(periods) + 1)
    ticks = _draw_time_axis(canvas, periods, edges)
    cells = {}
    for index, (query, labelled) in enumerate(rows.items()):
        head = canvas.take(height)
        canvas.text([head.left], [head.top + height / 2], [_heading(query, head.width, size)], size=size, bold=True)
        for x in ticks:  # as areas, since lines would be drawn over the cells and seem to divide them
            canvas.rectangle(Box(x - em / 40, head.bottom, x + em / 40, canvas.y + height * len(labelled)), style.faint)
        for label, words in labelled.items():
            row = canvas.take(height)
            middle = row.top + height / 2
            canvas.text([edges[0] - 0.4 * em], [middle], [shortened(label, margin, size)], size=size, align="right")
            canvas.line([edges[0], edges[-1]], [row.bottom] * 2, style.faint, width=0.05)
            for answer in records(best[(best["query"] == query) & best["word"].isin(words)]):
                at = periods.index(answer["period"])
                cell = cells[query, answer["period"]] = Box(edges[at], row.top + em / 8, edges[at + 1], row.bottom)
                strength = round(4 * _strength(answer["similarity"])) / 4  # each shade is a trace to draw
                canvas.rectangle(cell, style.pale(style.series(index), 0.7 * (1 - strength)))
    return cells


def _answer_rows(best: pd.DataFrame, most_rows: int) -> dict[str, dict[str, list[str]]]:
    """For each query, its rows' labels and words. If rows run short, the briefest answers share the last one."""
    held = {str(query): own["word"].value_counts(sort=False) for query, own in best.groupby("query", sort=False)}
    limit = max(map(len, held.values()))
    while limit > 2 and sum(1 + min(len(each), limit) for each in held.values()) > most_rows:
        limit -= 1
    rows = {}
    for query, counts in held.items():
        named = counts if len(counts) <= limit else counts.nlargest(limit - 1)
        rows[query] = {word: [word] for word in counts.index if word in named}
        if others := [word for word in counts.index if word not in named]:
            rows[query][f"({len(others)} others)"] = others
    return rows


def _draw_time_axis(canvas: Canvas, periods: list[str], edges: np.ndarray) -> list[float]:
    """As many labels as fit, on round years if the periods are years. Returns their places."""
    size, head = _TYPE * canvas.em, canvas.take(_HEAD * canvas.em)
    labels = [shortened(each, 7 * canvas.em, size) for each in periods]
    width = max(text_width(each, size) for each in labels)
    least = math.ceil((width + size / 2) / (edges[1] - edges[0]))
    step = next((each for each in (1, 2, 5, 10, 20, 25, 50) if each >= least), least)
    shown = range(-int(periods[0]) % step if periods[0].isdecimal() else 0, len(periods), step)
    places = [float(edges[at] + edges[at + 1]) / 2 for at in shown]
    inside, middles = [min(x, canvas.style.width - width / 2) for x in places], [head.top + size] * len(places)
    canvas.text(inside, middles, [labels[at] for at in shown], size=size, color=canvas.style.muted, align="center")
    return places


def _targets(answers: pd.DataFrame, cells: dict[tuple[str, str], Box]) -> list[Target]:
    """A cell's hover text lists all the answers of its period."""
    found: dict[tuple[str, str], list[dict[str, Any]]] = {}
    for answer in records(answers[answers["similarity"].notna()]):
        found.setdefault((answer["query"], answer["period"]), []).append(answer)
    return [
        Target(cells[query, period], [ranked[0]["word"], period], [period, *map(_describe_answer, ranked[:5])])
        for (query, period), ranked in found.items()
    ]


def _describe_answer(answer: dict[str, Any]) -> str:
    return ", ".join(filter(None, [f"{answer['word']}: similarity {answer['similarity']:.2f}", uses(answer["count"])]))
