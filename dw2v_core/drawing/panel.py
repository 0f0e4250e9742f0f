"""A chart with axes on a canvas."""

from collections.abc import Iterable, Sequence

import numpy as np

from dw2v_core.drawing.canvas import Axis, Canvas
from dw2v_core.drawing.fonts import shortened, text_width
from dw2v_core.drawing.labels import Box


def time_axis(times: Iterable[float], labels: Iterable[str]) -> Axis:
    ticks = dict(sorted(zip(times, labels, strict=True)))
    places = list(ticks)
    pad = np.diff(places).min() * 0.6 if len(places) > 1 else 0.5
    return Axis(places[0] - pad, places[-1] + pad, places, list(ticks.values()))


def tick_labels(canvas: Canvas, xs: Sequence[float], labels: Sequence[str], y: float) -> None:
    """As many of the labels as fit, evenly thinned."""
    size = 0.88 * canvas.em
    labels = [shortened(label, 9 * size, size) for label in labels]
    widths = np.array([text_width(label, size) for label in labels])
    inside = np.clip(xs, canvas.left + widths / 2, canvas.right - widths / 2)
    for step in (1, 2, 3, 4, 5, 10, 20, 25, 50, 100, 500):
        # Start on a round year where the labels are years.
        first = next((i for i, each in enumerate(labels[:step]) if each.isdecimal() and int(each) % step == 0), 0)
        shown = slice(first, None, step)
        if (np.diff(inside[shown]) >= (widths[shown][1:] + widths[shown][:-1]) / 2 + size * 0.7).all():
            break
    canvas.text(
        inside[shown], [y] * len(inside[shown]), labels[shown], size=size, color=canvas.style.muted, align="center"
    )


class Panel:
    def __init__(self, canvas: Canvas, title: str, x: Axis, y: Axis, height: float) -> None:
        self.canvas, self._x, self._y = canvas, x, y
        em, style = canvas.em, canvas.style
        canvas.take(em)
        canvas.paragraph(title, bold=True, color=style.ink)
        canvas.take(0.5 * em)
        row = canvas.take(height)
        self.box = Box(row.left + 3.4 * em, row.top, row.right - 0.4 * em, row.bottom)
        levels = self.y(y.ticks)
        for level in levels:
            canvas.line([self.box.left, self.box.right], [level, level], style.faint, width=0.07)
        edge = [self.box.left - 0.4 * em] * len(levels)
        canvas.text(edge, levels, y.labels, size=0.88 * em, color=style.muted, align="right")

    def x(self, values: Iterable[float]) -> np.ndarray:
        return self.box.left + self._x.share(np.fromiter(values, float)) * self.box.width

    def y(self, values: Iterable[float]) -> np.ndarray:
        return self.box.bottom - self._y.share(np.fromiter(values, float)) * self.box.height

    def bars(self, x: Iterable[float], y: Iterable[float], width: float, colors: Iterable[str]) -> None:
        half = width / (self._x.high - self._x.low) * self.box.width / 2
        base = float(self.y([0])[0])
        for middle, level, color in zip(self.x(x), self.y(y), colors, strict=True):
            self.canvas.rectangle(Box(middle - half, level, middle + half, base), color)

    def series(
        self,
        index: int,
        x: Iterable[float],
        y: Iterable[float],
        hover: list[list[str]],
        *,
        solid: Iterable[bool] | None = None,
        picks: list[list[str]] | None = None,
    ) -> None:
        """A line in the legend's style. Marks that are not `solid` are hollow, on a dotted line."""
        canvas, style = self.canvas, self.canvas.style
        xs, ys, color = self.x(x), self.y(y), style.series(index)
        filled = np.ones(len(xs), bool) if solid is None else np.fromiter(solid, bool)
        if not filled.all():
            canvas.line(xs, ys, color, width=0.06, dash="dot")
        canvas.line(xs, np.where(filled, ys, np.nan), color, dash=style.dash(index))
        size = min(0.5, max(0.28, self.box.width / len(xs) / canvas.em * 0.5))
        for hollow in (True, False):
            chosen = np.flatnonzero(filled != hollow)
            lines = [hover[each] for each in chosen]
            canvas.marks(
                xs[chosen],
                ys[chosen],
                color,
                size=size,
                symbol=style.symbol(index),
                hollow=hollow,
                hover=lines,
                picks=picks and [picks[each] for each in chosen],
            )

    def x_labels(self, title: str = "") -> None:
        canvas = self.canvas
        row = canvas.take(1.7 * canvas.em)
        tick_labels(canvas, self.x(self._x.ticks).tolist(), self._x.labels, row.top + canvas.em)
        if title:
            row = canvas.take(1.5 * canvas.em)
            size = 0.92 * canvas.em
            middle = (row.left + row.right) / 2
            canvas.text(
                [middle], [row.top + 0.7 * canvas.em], [shortened(title, row.width, size)], size=size, align="center"
            )
