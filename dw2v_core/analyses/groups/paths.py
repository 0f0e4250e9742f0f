"""The groups' paths on one map, each with the neighbours that it passes."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.neighbors import neighbors
from dw2v_core.config.settings import MIN_USES
from dw2v_core.drawing import projection
from dw2v_core.drawing.canvas import Canvas
from dw2v_core.drawing.fonts import shortened, text_width
from dw2v_core.drawing.labels import Placer, fitted
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import uses
from dw2v_core.errors import Dw2vError, warn
from dw2v_core.uses.track import Track

_NEIGHBORS, _MOST_LABELS = 3, 36


def points_of(word: str, tracks: dict[str, Track], periods: np.ndarray) -> pd.DataFrame:
    """A row for each group and period of use: group, query, period, count, neighbors, x, y."""
    paths, vectors = [], []
    for group, track in tracks.items():
        if not len(used := periods[track.used(MIN_USES)[periods]]):
            warn(f"{group} is not on the map: it has fewer than {MIN_USES} uses of “{word}” in every period.")
            continue
        labels = [track.model.periods[each] for each in used]
        near = neighbors(track, used, _NEIGHBORS, MIN_USES).groupby("period")["neighbor"].agg(list)
        path = {"group": group, "query": str(track.query), "period": labels, "count": track.counts[used]}
        paths.append(pd.DataFrame(path | {"neighbors": [near.get(label, []) for label in labels]}))
        vectors.append(track.vectors[used])
    if not paths:
        raise Dw2vError(f"No group has {MIN_USES} uses of “{word}” in any period. Choose larger groups.")
    points = pd.concat(paths, ignore_index=True)
    plane = np.zeros((len(points), 2))
    if len(points) > 1:
        plane = projection.to_scale(np.vstack(vectors), np.ones((len(points), len(points))))
        plane = projection.facing_right(plane, np.arange(len(points)))
    return points.assign(x=plane[:, 0], y=plane[:, 1])


def map_figure(word: str, points: pd.DataFrame, style: Style) -> go.Figure:
    canvas = Canvas(style, f"Who means what by “{word}”")
    em = canvas.em
    box = canvas.take(style.ems(0.42, 24, 36) * em)
    places = fitted(points[["x", "y"]].to_numpy(), box.inset(5 * em, 2.5 * em), keep_shape=True)
    paths = [path for _, path in points.assign(x=places[:, 0], y=places[:, 1]).groupby("group", sort=False)]
    placer = Placer(box)
    for index, path in enumerate(paths):
        _path(canvas, placer, path, index)
    for index, path in enumerate(paths):
        for end in path.iloc[sorted({0, len(path) - 1})].to_dict("records"):
            text, place = f"{end['group']} {end['period']}", np.array([end["x"], end["y"]])
            _label(canvas, placer, text, place, index, [end["query"], end["period"]], bold=True)
    for index, path in enumerate(paths):
        beside = path.explode("neighbors").dropna().groupby("neighbors", sort=False)
        for neighbor, own in sorted(beside, key=lambda each: -len(each[1]))[: _MOST_LABELS // len(paths)]:
            middle = own.iloc[len(own) // 2]
            place = middle[["x", "y"]].to_numpy(float)
            _label(canvas, placer, str(neighbor), place, index, [str(neighbor), middle["period"]], bold=False)
    canvas.caption(
        "A mark for each group and period, as far apart as their meanings, as nearly as a plane allows. Labels are "
        "that group's nearest neighbours there. Few uses also move a mark, so only the test says that groups differ.",
        scale=0.85,
    )
    return canvas.figure(to_scale=True)


def _path(canvas: Canvas, placer: Placer, path: pd.DataFrame, index: int) -> None:
    style, places, rows = canvas.style, path[["x", "y"]].to_numpy(), path.to_dict("records")
    canvas.through(list(places), style.series(index), width=0.12, dash=style.dash(index))
    canvas.marks(
        path["x"],
        path["y"],
        style.series(index),
        size=[0.95 if step in (0, len(rows) - 1) else 0.5 for step in range(len(rows))],
        symbol=style.symbol(index),
        hover=[[f"{row['group']}, {row['period']}", ", ".join(row["neighbors"]), uses(row["count"])] for row in rows],
        picks=path[["query", "period"]],
    )
    for start, end in zip(places, [*places[1:], places[-1]], strict=True):
        steps = int(np.linalg.norm(end - start) / canvas.em * 2) + 2
        placer.reserve(np.linspace(start, end, steps), 0.3 * canvas.em)


def _label(
    canvas: Canvas, placer: Placer, text: str, place: np.ndarray, index: int, pick: list[str], *, bold: bool
) -> None:
    em = canvas.em
    size = em * (1.05 if bold else 0.9)
    text = shortened(text, 14 * em, size, bold)
    gaps = tuple(gap * em for gap in (0.5, 1.2, 2.2, 3.5, *(5, 7, 10) * bold))
    centre = placer.place(place, text_width(text, size, bold) + 0.4 * em, 1.3 * size, gaps)
    if centre is not None:
        canvas.label(centre, text, size, bold, canvas.style.series(index), pick)
