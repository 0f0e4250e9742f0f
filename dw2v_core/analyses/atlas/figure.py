"""The atlas: words as dots in named regions, and moves as arrows."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses import verdict
from dw2v_core.drawing.canvas import Canvas
from dw2v_core.drawing.fonts import shortened, text_width
from dw2v_core.drawing.labels import Placer, fitted
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import formatted, records
from dw2v_core.uses.scope import Scope

_COLORS = 7  # the eighth of the series is grey
_GAPS = (0.1, 0.45, 0.9, 1.4, 2, 2.8, 4)  # ems between a point and its label
_BEND = 0.12  # of an arrow's length, so that a move and its return do not overlap
_WORD_SIZE = 0.78


def atlas_figure(
    words: pd.DataFrame, moves: pd.DataFrame, judged: pd.DataFrame, scope: Scope, style: Style, *, are_named: bool
) -> go.Figure:
    subject = ", ".join(moves["word"].unique()) if are_named else "the most changed words"
    canvas = Canvas(style, f"Atlas: {subject}, {scope.span}" if len(moves) else f"Atlas, {scope.span}")
    for sentence in judged["sentence"] if are_named else ():
        canvas.caption(sentence, color=style.ink)
    em = canvas.em
    box = canvas.take(style.ems(0.6, 28, 36 if style.on_screen else 46) * em)
    ends = [moves[[f"x_{side}", f"y_{side}"]].to_numpy(float) for side in ("before", "after")]
    places = fitted(np.vstack([words[["x", "y"]].to_numpy(), *ends]), box.inset(em, em), keep_shape=False)
    dots, starts, stops = np.split(places, [len(words), len(words) + len(moves)])
    words = words.assign(x=dots[:, 0], y=dots[:, 1], period="")
    centres = words.groupby("region", sort=False)[["x", "y"]].median()
    colors = _region_colors(centres, style)

    placer, rows_of_moves = Placer(box), records(moves)
    placer.reserve(np.vstack([starts, stops]), 0.4 * em)
    curves = [_arrow(canvas, *each) for each in zip(rows_of_moves, starts, stops, strict=True)]
    for curve in curves:
        placer.reserve(curve, 0.1 * em)
    for move, stop in zip(rows_of_moves, stops, strict=True):
        _label_move(canvas, placer, move, stop)
    visited = {*moves["region_before"], *moves["region_after"]}
    for name in sorted(centres.index, key=lambda each: each not in visited):
        text = shortened(name, 14 * em, 0.88 * em, True)
        width, gaps = text_width(text, 0.88 * em, True) + em / 2, (0, *(em * gap for gap in _GAPS))
        if (spot := placer.place(centres.loc[name].to_numpy(), width, 1.15 * em, gaps)) is not None:
            canvas.text(spot[:1], spot[1:], [text], size=0.88 * em, bold=True, color=colors[name], align="center")
    for row in records(words.head(int(box.width * box.height / em**2 / 18))):
        point, width = np.array([row["x"], row["y"]]), text_width(row["word"], _WORD_SIZE * em)
        if placer.place(point, width + em, 1.4 * em, (0,)) is not None:
            canvas.label(point, row["word"], _WORD_SIZE * em, False, style.muted, (row["word"], ""), [row["word"]])

    _dots(canvas, words, colors)

    canvas.caption(_caption(len(words), moves, are_named), scale=0.85)
    if style.on_screen:
        canvas.labels_on_zoom(words["x"], words["y"], words["word"], size=_WORD_SIZE * em)
    figure = canvas.figure(to_scale=True, dragmode="zoom")
    return figure.update_layout(xaxis_fixedrange=False, yaxis_fixedrange=False)


def _dots(canvas: Canvas, words: pd.DataFrame, colors: dict[str, str]) -> None:
    """Drawn last: a dot under a label or an arrow's end must not take the click that is meant for that."""
    style, size = canvas.style, float(np.clip(12 / np.sqrt(len(words)), 0.27, 0.5))
    targets = np.array(
        [point for each in canvas.traces if "customdata" in each for point in zip(each["x"], each["y"], strict=True)]
    )
    offsets = np.abs(words[["x", "y"]].to_numpy()[:, None] - targets.reshape(-1, 2))
    words = words.assign(color=words["region"].map(colors), covered=(offsets < 0.9 * canvas.em).all(axis=2).any(axis=1))
    for (color, covered), rows in words.groupby(["color", "covered"]):
        hover, picks = (None, None) if covered else (formatted(rows, "{word}", "in {region}"), rows[["word", "period"]])
        pale = style.pale(str(color), 0.75 if style.greyscale else 0.66)
        canvas.marks(rows["x"], rows["y"], pale, size=size, behind=True, hover=hover, picks=picks)


def _region_colors(centres: pd.DataFrame, style: Style) -> dict[str, str]:
    """Each region takes the colour whose nearest use is furthest away."""
    points, chosen = centres.to_numpy(), np.full(len(centres), -1)
    for row, point in enumerate(points):
        distances = np.linalg.norm(points - point, axis=1)
        chosen[row] = np.argmax([distances[chosen == each].min(initial=np.inf) for each in range(_COLORS)])
    return {name: style.series(each) for name, each in zip(centres.index, chosen, strict=True)}


def _hover(move: dict[str, str]) -> list[str]:
    if pd.isna(move["period"]):
        return [move["word"], f"in {move['region_after']}"]
    return [f"{move['word']}, {move['period']}", f"from {move['region_before']}", f"to {move['region_after']}"]


def _arrow(canvas: Canvas, move: dict[str, str], start: np.ndarray, stop: np.ndarray) -> np.ndarray:
    """Returns points along it. A word that did not move is a dot."""
    ink, hover, picks = canvas.style.ink, [_hover(move)], [(move["word"], "")]
    canvas.marks(start[:1], start[1:], ink, size=0.45, hover=hover, picks=picks)
    if pd.isna(move["period"]):
        return start[None]
    (across, down), share = stop - start, np.linspace(0, 1, 40)[:, None]
    curve = start + share * (stop - start) + 2 * _BEND * share * (1 - share) * np.array([down, -across])
    dash = "solid" if move["verdict"] == verdict.CHANGED else "dash"
    canvas.line(curve[:, 0], curve[:, 1], ink, width=0.1, dash=dash)
    across, down = curve[-1] - curve[-2]
    angle = float(np.degrees(np.arctan2(across, -down)))
    canvas.marks(stop[:1], stop[1:], ink, size=0.8, symbol="triangle-up", angle=angle, hover=hover, picks=picks)
    return curve


def _label_move(canvas: Canvas, placer: Placer, move: dict[str, str], stop: np.ndarray) -> None:
    em, style = canvas.em, canvas.style
    text = shortened(move["word"], 12 * em, em, True) + ("" if pd.isna(move["period"]) else f" {move['period']}")
    size = np.array([text_width(text, em, True) + 0.3 * em, 1.15 * em])
    spot = placer.place(stop, size[0], size[1], tuple(em * gap for gap in _GAPS))
    if spot is not None:
        # A leader, since arrows may end close together, and zooming takes a label away from its point.
        canvas.through([stop, np.clip(stop, spot - size / 2, spot + size / 2)], style.muted, width=0.06, dash="dot")
        canvas.label(spot, text, em, True, style.ink, (move["word"], ""), _hover(move))


def _caption(count: int, moves: pd.DataFrame, are_named: bool) -> str:
    arrows = moves.dropna(subset="period")
    sentences = [
        f"The dots are {count:,} frequent words, and words close together have similar contexts.",
        "Distances between regions mean little, and so does an arrow's length.",
    ]
    if len(arrows):
        sentences.append("An arrow leads from a word's position before its change point to its position afterwards.")
    elif not are_named:
        sentences.append("No word was found to move to another region in these periods.")
    if (arrows["verdict"] == verdict.UNTESTED).any():
        sentences.append(
            "Dashed arrows are untested: the word moved further than frequency-matched words, which may be noise."
        )
    if len(arrows) < len(moves):
        sentences.append("A word with no established change has a dot and no arrow.")
    return " ".join(sentences)
