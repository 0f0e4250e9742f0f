"""A word's path among its neighbours (the paper's Figure 3)."""

import dataclasses
import itertools
from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.trajectory.path import Journey
from dw2v_core.analyses.verdict import findings
from dw2v_core.corpus.periods import span_label
from dw2v_core.drawing.canvas import Canvas, Target, coordinates, label_box, literal
from dw2v_core.drawing.fonts import shortened, text_width
from dw2v_core.drawing.labels import Box, Placer, fitted
from dw2v_core.drawing.style import SCREEN_HEIGHT, Style
from dw2v_core.drawing.tables import formatted, records
from dw2v_core.uses.query import abridged

_DATED_MARKS = 9
_ANYWHERE = (0, 0.1, 0.8, 1.6, 2.6, 4, 6, 8, 11, 15)  # ems that a label may move from its spot
_NAME_EMS = 14  # the room for a path's name at its ends
_CONTROLS = 34  # pixels above the map, for Play
_PATH_SHARE = 0.88  # of the map's width and height


def trajectory_figure(
    journey: Journey, play: bool, style: Style, title: str = "", *, hide: Sequence[str] = (), label: Sequence[str] = ()
) -> go.Figure:
    points, periods = journey.points, journey.periods
    words = list(journey.reaches["word"])
    chapters = [[word for word in leaders if word not in hide] for leaders in journey.chapters["words"]]
    journey = dataclasses.replace(journey, chapters=journey.chapters.assign(words=chapters))
    by_word = len(words) > 1 or bool(journey.groups)  # else colours tell the time
    canvas = Canvas(style, title or f"{', '.join(words)}, {span_label(periods[0], periods[-1])}")
    if not by_word:
        for sentence in journey.verdicts["sentence"]:
            canvas.caption(sentence, scale=1, color=style.ink)
        _chapter_strip(canvas, journey)
    elif not journey.groups:
        _word_strip(canvas, journey)

    em = canvas.em
    height = style.ems(0.42, 24, 36) * em
    if style.on_screen and not journey.groups:  # a phone scrolls anyway, and its strips take more rows
        height = SCREEN_HEIGHT - _CONTROLS - canvas.height - 1.5 * em if style.width > 30 * em else height
    if len(words) > 1 and not journey.groups and style.width < 40 * em:  # one path under another
        journey = dataclasses.replace(journey, points=points.assign(x=points["y"], y=points["x"]))
        points, height = journey.points, max(height, 11 * em * min(len(words), 4))
    box = canvas.take(max(height, 14 * em))
    inner = box.inset(2.5 * em, 0.9 * em)
    if journey.projection == "pca":
        places = fitted(points[["x", "y"]].to_numpy(), inner, keep_shape=True)
    else:
        places, scale = _spread(journey, inner)
    step = pd.Index(periods).get_indexer(points["period"])
    if by_word:
        colors = [style.series(words.index(word)) for word in points["of"]]
    else:
        colors = [style.ramp(each / max(len(periods) - 1, 1)) for each in step]
    points = points.assign(x=places[:, 0], y=places[:, 1], step=step, color=colors)
    paths = [points[(points["kind"] == "path") & (points["word"] == word)] for word in words]
    if journey.projection != "pca":
        _discs(canvas, paths, journey.reaches["usual"].to_numpy() * scale)
        _scale_key(canvas, journey, scale)

    placer = Placer(box)
    for index, path in enumerate(paths):
        _path(canvas, placer, path, index)
    for word, path in zip(words, paths, strict=True):
        name = word if text_width(word, em, True) <= _NAME_EMS * em else abridged(word, words)
        _date_marks(canvas, placer, path.iloc[sorted({0, len(path) - 1})], journey.groups.get(word, name))
    leaders = [word for each in itertools.zip_longest(*chapters) for word in each if word]
    leaders += list(journey.neighbors["neighbor"][:1])  # the nearest neighbour in the first period
    neighbors = points[(points["kind"] == "neighbor") & ~points["word"].isin(hide)]
    asked, leading = neighbors["word"].isin(label), neighbors["word"].isin(leaders)
    shown = _neighbor_labels(canvas, placer, neighbors[asked], _ANYWHERE, bold=True)
    shown |= _neighbor_labels(canvas, placer, neighbors[leading & ~asked], _ANYWHERE[:6], bold=True)
    for path in paths:
        # Dates would bury a short path.
        dates = min(_DATED_MARKS // len(paths), int(np.ptp(path[["x", "y"]].to_numpy(), axis=0).sum() / (5 * em)))
        if dates:
            stride = -(-len(path) // dates)
            _date_marks(canvas, placer, path.iloc[stride:-1:stride])
    others = neighbors[~leading & ~asked].head(int(box.width * box.height / em**2 / 38))
    shown |= _neighbor_labels(canvas, placer, others, _ANYWHERE[:4], bold=False)

    for sentence in journey.verdicts["sentence"] if by_word else ():
        canvas.caption(sentence, scale=0.85, color=style.ink)
    canvas.caption(_caption(journey, paths), scale=0.85)
    return _animated(canvas, journey, points, shown) if play else canvas.figure(to_scale=True)


def _caption(journey: Journey, paths: list[pd.DataFrame]) -> str:
    if journey.groups:
        sentences = ["Labels are nearest neighbours, coloured by group. A shared neighbour is shown once."]
    elif len(paths) > 1:
        sentences = [f"Labels are nearest neighbours, coloured by {'path' if journey.remarks else 'word'}."]
    else:
        sentences = ["Labels are nearest neighbours, coloured by period."]
    if journey.projection == "pca":
        sentences.append("The map shows the first two principal components.")
    elif journey.groups:
        sentences.append(
            "Only the paths are to scale. A mark with few occurrences can move by chance, so only the test shows "
            "whether groups differ."
        )
    else:
        sentences.append(
            "Only the path is to scale." if len(paths) == 1 else "The paths are drawn apart, on one scale."
        )
        if journey.reaches["usual"].notna().any():
            sentences.append(
                "The disc shows how far a typical frequency-matched word moves. The verdict rests on a test, not on "
                "the disc."
            )
    if any((path["step"].diff() > 1).any() for path in paths):
        sentences.append("Dotted steps skip periods in which the word is rare or absent.")
    sentences += [journey.undrawn, *journey.verdicts["evidence"]]
    return " ".join(filter(None, sentences))


def _spread(journey: Journey, box: Box) -> tuple[np.ndarray, float]:
    """The points' places, and the pixels to a cosine distance of 1.

    Piecewise linear: the paths and their discs are to scale, and the points around them fill the box.
    """
    plane = journey.points[["x", "y"]].to_numpy()
    kinds, words = (journey.points[name].to_numpy() for name in ("kind", "word"))
    paths = [plane[(kinds == "path") & (words == word)] for word in journey.reaches["word"]]
    lows, highs = np.array([path.min(axis=0) for path in paths]), np.array([path.max(axis=0) for path in paths])
    middles, radii = (lows + highs) / 2, journey.reaches[["usual"]].to_numpy() / 2
    low, high = np.fmin(lows, middles - radii).min(axis=0), np.fmax(highs, middles + radii).max(axis=0)
    size, corner = np.array([box.width, box.height]), np.array([box.left, box.top])
    scale = (_PATH_SHARE * size / np.maximum(high - low, [journey.full_travel, 1e-9])).min()
    below, above = (low - plane.min(axis=0)).clip(0), (plane.max(axis=0) - high).clip(0)
    slack = size - scale * (high - low)
    start = slack * np.clip((below + 1e-9) / (below + above + 2e-9), 0.3, 0.7)
    knots = np.array([low - below - 1e-9, low, high + 1e-12, high + above + 1e-9])
    places = corner + np.array([0 * size, start, start + size - slack, size])
    return np.column_stack([np.interp(plane[:, axis], knots[:, axis], places[:, axis]) for axis in (0, 1)]), scale


def _disc(canvas: Canvas, x: float, y: float, diameter: float) -> None:
    angles, style = np.linspace(0, 2 * np.pi, 60), canvas.style
    canvas.area(x + diameter / 2 * np.cos(angles), y + diameter / 2 * np.sin(angles), style.pale("#808080", 0.85))


def _discs(canvas: Canvas, paths: list[pd.DataFrame], diameters: np.ndarray) -> None:
    for path, diameter in zip(paths, diameters, strict=True):
        if diameter > 0:
            x, y = ((path[axis].min() + path[axis].max()) / 2 for axis in "xy")
            _disc(canvas, x, y, diameter)


def _scale_key(canvas: Canvas, journey: Journey, scale: float) -> None:
    """A scale bar of a round length, and what the discs mean."""
    em, muted = canvas.em, canvas.style.muted
    size, x, y = 0.85 * em, canvas.left, canvas.take(1.4 * em).top + 0.8 * em
    distance = next((each for each in (0.5, 0.2, 0.1, 0.05, 0.02) if each * scale <= 7 * em), 0.01)
    end, text = x + distance * scale, f"cosine distance {distance:g}"
    canvas.through([(x, y - 0.3 * em), (x, y + 0.2 * em), (end, y + 0.2 * em), (end, y - 0.3 * em)], muted, width=0.09)
    canvas.text([end + 0.4 * em], [y], [text], size=size, color=muted)
    if journey.reaches["usual"].isna().all():
        return
    key = "typical path width"
    if len(journey.reaches) == 1:
        (row,) = records(journey.reaches)
        key = f"typical path width {row['usual']:.2f}; this word's {row['reach']:.2f}"
    x = end + text_width(text, size) + 2 * em
    if x + 1.4 * em + text_width(key, size) > canvas.right:
        x, y = canvas.left, canvas.take(1.3 * em).top + 0.7 * em
    _disc(canvas, x + 0.55 * em, y, 1.1 * em)
    canvas.text([x + 1.4 * em], [y], [shortened(key, canvas.right - x - 1.4 * em, size)], size=size, color=muted)


def _word_strip(canvas: Canvas, journey: Journey) -> None:
    """The key to several paths: each word's colour and mark, its verdict and its path's width."""
    em, style, room = canvas.em, canvas.style, canvas.right - canvas.left
    columns = max(min(len(journey.reaches), int(room / (11 * em))), 1)
    width, verdicts = room / columns, {each.subject: each.summary for each in findings(journey.verdicts)}
    for index, row in enumerate(records(journey.reaches)):
        if index % columns == 0:
            top = canvas.take(3.7 * em).top
        x, color = canvas.left + index % columns * width, style.series(index)
        canvas.marks([x + 0.4 * em], [top + 0.6 * em], color, size=0.75, symbol=style.symbol(index))
        name = shortened(row["word"], width - 1.5 * em, em, True)
        canvas.text([x + 1.1 * em], [top + 0.6 * em], [name], bold=True, color=color)
        reach = f"width {row['reach']:.2f}" + (f", typical {row['usual']:.2f}" if pd.notna(row["usual"]) else "")
        remarks = journey.remarks.get(row["word"], [verdicts.get(row["word"], ""), reach])
        lines = [shortened(line, width - em / 2, 0.88 * em) for line in remarks]
        canvas.text([x, x], [top + 1.8 * em, top + 2.9 * em], lines, size=0.88 * em, color=[style.ink, style.muted])


def _chapter_strip(canvas: Canvas, journey: Journey) -> None:
    """The key to the colours: each stretch of time, with its leading neighbours."""
    em, style, periods = canvas.em, canvas.style, journey.periods
    canvas.take(0 if style.on_screen else 0.5 * em)
    chapters, neighbors = records(journey.chapters), records(journey.neighbors)
    width = (canvas.right - canvas.left) / len(chapters)
    room = width - 1.4 * em
    stacked = any(text_width(", ".join(each["words"]), em, True) > room for each in chapters)
    box = canvas.take((5.6 if stacked else 3.2) * em)
    for column, chapter in enumerate(chapters):
        left = box.left + column * width
        steps = range(periods.index(chapter["first"]), periods.index(chapter["last"]) + 1)
        colors = [style.ramp(step / max(len(periods) - 1, 1)) for step in steps]
        top, bottom, end = box.top + 1.35 * em, box.top + 1.7 * em, left + width - 1.1 * em
        edges = np.linspace(left, end, len(colors) + 1)
        for color in dict.fromkeys(colors):
            first = colors.index(color)
            canvas.rectangle(Box(edges[first], top, edges[first + colors.count(color)] + 0.5, bottom), color)
        canvas.area(
            [end + 0.5, end + 0.7 * em, end + 0.5],
            [top - 0.25 * em, (top + bottom) / 2, bottom + 0.25 * em],
            colors[-1],
        )
        label = shortened(span_label(chapter["first"], chapter["last"]), width - em / 3, 0.88 * em)
        canvas.text([left], [box.top + 0.6 * em], [label], size=0.88 * em, color=style.muted)
        x, y, middle = left, box.top + 2.5 * em, colors[len(colors) // 2]
        for word in chapter["words"]:
            text = shortened(word, width - em / 3, em, True)
            is_listed = not (stacked or style.on_screen or word == chapter["words"][-1])
            canvas.text([x], [y], [f"{text}," if is_listed else text], bold=True, color=middle)
            period = _peak_period(neighbors, word, [periods[step] for step in steps])
            place = label_box(x, y, text, em, True, centred=False)
            canvas.clickable([Target(place, [word, period], [f"{word}, {period}"])])
            x, y = (x, y + 1.2 * em) if stacked else (x + text_width(f"{text}, ", em, True), y)


def _peak_period(neighbors: list[dict[Any, Any]], word: str, periods: list[str]) -> str:
    """The one of these periods in which the word, as a neighbour, has the most uses."""
    found = (row for row in neighbors if row["neighbor"] == word and row["period"] in periods)
    return max(found, key=lambda row: np.nan_to_num(row["count"]), default={"period": periods[0]})["period"]


def _path(canvas: Canvas, placer: Placer, path: pd.DataFrame, index: int) -> None:
    em = canvas.em
    places = path[["x", "y"]].to_numpy()
    since_arrow = 0.0
    for start, end, color, skip in zip(places, places[1:], path["color"][1:], path["step"].diff()[1:], strict=False):
        canvas.through([start, end], color, width=0.2, dash="dot" if skip > 1 else "solid")
        length = float(np.linalg.norm(end - start))
        placer.reserve(np.linspace(start, end, int(length / em * 2) + 2), 0.2 * em)
        since_arrow += length
        if length > 1.3 * em and since_arrow > 4 * em:
            along = (end - start) / length * 0.45 * em
            across, middle = np.array([-along[1], along[0]]), (start + end) / 2
            corners = np.array([middle + along, middle - along + across, middle - along - across])
            canvas.area(corners[:, 0], corners[:, 1], color)
            since_arrow = 0
    sizes = [0.95 if step in (0, len(path) - 1) else 0.6 if len(path) <= 30 else 0.4 for step in range(len(path))]
    hover = formatted(
        path.assign(first=path["period"].iloc[0]),
        "{word}, {period}",
        "similarity {similarity:.2f} to {first}",
        "{count:uses}",
    )
    picks, symbol = zip(path["word"], path["period"], strict=True), canvas.style.symbol(index)
    canvas.marks(path["x"], path["y"], list(path["color"]), size=sizes, symbol=symbol, hover=hover, picks=picks)
    placer.reserve(places, 0.4 * em)


def _date_marks(canvas: Canvas, placer: Placer, marks: pd.DataFrame, name: str = "") -> None:
    em, style, named = canvas.em, canvas.style, bool(name)
    size = em * (1.05 if named else 0.8)
    name = shortened(name, _NAME_EMS * size, size, named)
    for row in records(marks):
        text = f"{name} {shortened(row['period'], 16 * em, size, named)}".lstrip()
        point = np.array([row["x"], row["y"]])
        gaps = (0.55, 1.2, 2.2, 3.5, 5, 7, 10, 14) if named else (0.45, 0.8)
        width = text_width(text, size, named) + 0.2 * em
        centre = placer.place(point, width, 1.3 * size, tuple(gap * em for gap in gaps))
        if centre is not None:
            edge = np.clip(point, centre - [width / 2, 0.65 * size], centre + np.array([width / 2, 0.65 * size]))
            if np.linalg.norm(edge - point) > em:
                canvas.through([point, edge], style.muted, width=0.06)
                placer.reserve(np.linspace(point, edge, 10), 0.1 * em)
            canvas.label(centre, text, size, named, style.ink if named else style.muted, [row["word"], row["period"]])


def _neighbor_labels(
    canvas: Canvas, placer: Placer, neighbors: pd.DataFrame, moves: Sequence[float], *, bold: bool
) -> dict[str, np.ndarray]:
    """A neighbour is drawn as its label, moved a little if its own spot is taken."""
    em = canvas.em
    size = em * (1.1 if bold else 0.95)
    gaps = tuple(gap * em for gap in moves)
    placed = {}
    hovers = formatted(neighbors, "{word}, {period}", "similarity {similarity:.2f} to {of}", "{count:uses}")
    for row, hover in zip(records(neighbors), hovers, strict=True):
        text = shortened(row["word"], 14 * em, size, bold)
        centre = placer.place(np.array([row["x"], row["y"]]), text_width(text, size, bold) + 0.4 * em, 1.3 * size, gaps)
        if centre is not None:
            canvas.label(centre, text, size, bold, row["color"], [row["word"], row["period"]], hover)
            placed[row["word"]] = centre
    return placed


def _animated(canvas: Canvas, journey: Journey, points: pd.DataFrame, shown: dict[str, np.ndarray]) -> go.Figure:
    """Frames that ring one period at a time and join it to its neighbours."""
    style = canvas.style
    moving = Canvas(dataclasses.replace(style, title=""), "")  # until it plays, no period is singled out
    moving.line([None], [None], style.pale(style.muted, 0.35), width=0.1)
    moving.marks([None], [None], style.ink, size=1.5, hollow=True)
    moving.text([None], [None], [""], bold=True, align="right")
    frames = _frames(canvas, journey, points, shown)
    height = canvas.height + _CONTROLS
    margin = {"l": 0, "r": 0, "t": _CONTROLS, "b": 0, "autoexpand": False}
    top = {"y": 1 + _CONTROLS / canvas.height, "yanchor": "top", "xanchor": "left"}
    # Without `redraw`, plotly takes no more clicks on the map after a frame.
    jump = {"mode": "immediate", "frame": {"duration": 0, "redraw": True}, "transition": {"duration": 0}}
    run = jump | {"frame": {"duration": 700, "redraw": True}, "fromcurrent": True}
    button = {"label": "Play", "method": "animate", "args": [None, run]}
    menu = {"type": "buttons", "showactive": False, "buttons": [button], "x": 0.005, "pad": {"t": 1}}
    start = 70 / style.width
    slider = {
        "steps": [{"label": each["name"], "method": "animate", "args": [[each["name"]], jump]} for each in frames],
        "x": start,
        "len": 0.97 - start,
        "pad": {"t": 6},
        "currentvalue": {"visible": False},
        "font": {"size": 1, "color": "rgba(0,0,0,0)"},  # the map names the period
        "ticklen": 0,
        "minorticklen": 0,
    }
    controls = {"updatemenus": [menu | top], "sliders": [slider | top]}
    return canvas.figure(moving.traces, frames, to_scale=True, height=height, margin=margin, **controls)


def _frames(
    canvas: Canvas, journey: Journey, points: pd.DataFrame, shown: dict[str, np.ndarray]
) -> list[dict[str, Any]]:
    """For each period, the places of the spokes, the rings and its name. Their look stays as it is."""
    labels = defaultdict(list)
    for row in records(journey.neighbors):
        if row["neighbor"] in shown:
            labels[row["word"], row["period"]].append(shown[row["neighbor"]])
    steps = sorted(records(points[points["kind"] == "path"]), key=itemgetter("step"))
    corner, frames = [(canvas.right, canvas.y - 0.6 * canvas.em)], []
    for period, rows in itertools.groupby(steps, itemgetter("period")):
        rings = {row["word"]: (row["x"], row["y"]) for row in rows}
        spokes: list[Any] = [(None, None)]
        for word, ring in rings.items():
            for label in labels[word, period]:
                spokes += [ring, label, (None, None)]
        name = literal(shortened(str(period), 6 * canvas.em, canvas.em, True))
        data = [coordinates(spokes), coordinates(rings.values()), coordinates(corner) | {"text": [name]}]
        frames.append({"name": literal(str(period)), "data": data, "traces": [0, 1, 2]})
    return frames
