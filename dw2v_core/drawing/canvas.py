"""Building a plotly figure from the top down, in pixels, from the few parts that the exporter can redraw."""

import contextlib
import html
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import plotly.graph_objects as go
from matplotlib.ticker import MaxNLocator

from dw2v_core.drawing.fonts import shortened, text_width, wrapped
from dw2v_core.drawing.labels import Box
from dw2v_core.drawing.style import Style

Numbers = Iterable[float | None]
_POSITIONS = {"left": "middle right", "center": "middle center", "right": "middle left"}


def literal(text: str) -> str:
    """Plotly reads a subset of HTML."""
    return html.escape(text, quote=False)


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    ticks: Sequence[float] = ()
    labels: Sequence[str] = ()

    @classmethod
    def over(cls, values: Iterable[float], *, zero: bool = True, ticks: int = 4) -> "Axis":
        finite = [value for value in values if math.isfinite(value)] or [0.0]
        low, high = min([*finite, 0] if zero else finite), max([*finite, 0] if zero else finite)
        pad = (high - low) * 0.06 or 0.05
        low, high = low - pad * (not zero or low < 0), high + pad
        marks = [tick for tick in MaxNLocator(ticks, steps=[1, 2, 5]).tick_values(low, high) if low <= tick <= high]
        return cls(low, high, marks, [short_number(tick) for tick in marks])

    @classmethod
    def powers(cls, logarithms: Iterable[float]) -> "Axis":
        """An axis for values given as their log10."""
        plain = cls.over(logarithms, zero=False)
        steps = (1,) if plain.high - plain.low > 2.5 else (1, 2, 5) if plain.high - plain.low > 0.8 else range(1, 10)
        values = [step * 10.0**power for power in range(math.floor(plain.low), math.ceil(plain.high)) for step in steps]
        values = [value for value in values if plain.low <= math.log10(value) <= plain.high]
        return cls(plain.low, plain.high, np.log10(values).tolist(), [short_number(value) for value in values])

    def share(self, values: np.ndarray) -> np.ndarray:
        return (values - self.low) / (self.high - self.low)


def short_number(value: float) -> str:
    for size, suffix in ((1e9, "B"), (1e6, "M"), (1e3, "k")):
        if abs(value) >= size:
            return f"{value / size:g}{suffix}"
    return f"{round(value, 10) + 0:,g}".replace("-", "−")


class Canvas:
    """Coordinates are pixels from the top left. `y` is where the next part starts."""

    def __init__(self, style: Style, title: str) -> None:
        self.style = style
        self.em = style.font
        self.left, self.right = self.em / 2, style.width - self.em / 2
        self.y = self._lowest = self.em / 2
        self.traces: list[dict[str, Any]] = []
        self._title = title if style.title is None else style.title
        self.paragraph(self._title, scale=1.25, bold=True, color=style.ink)

    def take(self, height: float) -> Box:
        self.y += height
        return Box(self.left, self.y - height, self.right, self.y)

    @contextlib.contextmanager
    def column(self, index: int, count: int) -> Iterator[None]:
        """Draw in one of several columns side by side, or one below the other if the figure is narrow."""
        left, right, top = self.left, self.right, self.y
        beside = (right - left) / count >= 24 * self.em
        if beside:
            width = (right - left + self.em) / count
            self.left, self.right = left + index * width, left + (index + 1) * width - self.em
        yield
        self.left, self.right = left, right
        if beside:
            self._lowest = max(self._lowest, self.y)
            self.y = self._lowest if index == count - 1 else top

    def plot_height(self, share: float, least: float, most: float) -> float:
        """A share of the width, kept between two heights in ems."""
        return min(max(self.style.width * share, least * self.em), most * self.em)

    def paragraph(self, text: str, *, scale: float = 0.92, bold: bool = False, color: str | None = None) -> None:
        size = self.em * scale
        for line in wrapped(text, self.right - self.left, size, bold):
            box = self.take(size * 1.4)
            self.text([box.left], [box.top + size * 0.7], [line], size=size, bold=bold, color=color or self.style.muted)

    def legend(self, names: Sequence[str], *, lines: bool = True) -> None:
        x = self.right
        for index, name in enumerate(names):
            name = shortened(name, self.right - self.left - 4 * self.em, self.em)
            width = text_width(name, self.em) + 4 * self.em
            if x + width > self.right:
                x = self.left
                self.take(1.6 * self.em)
            y, color = self.y - 0.7 * self.em, self.style.series(index)
            if lines:
                self.line([x, x + 2.4 * self.em], [y, y], color, dash=self.style.dash(index))
            self.marks([x + 1.2 * self.em], [y], color, symbol=self.style.symbol(index))
            self.text([x + 2.8 * self.em], [y], [name])
            x += width

    def text(
        self,
        x: Numbers,
        y: Numbers,
        texts: Iterable[str],
        *,
        color: str | list[str] | None = None,
        size: float | None = None,
        bold: bool = False,
        align: str = "left",
    ) -> None:
        font = {"size": size or self.em, "color": color or self.style.ink, "weight": 700 if bold else 400}
        self._add(x, y, mode="text", text=list(map(literal, texts)), textfont=font, textposition=_POSITIONS[align])

    def line(self, x: Numbers, y: Numbers, color: str, *, width: float = 0.15, dash: str = "solid") -> None:
        self._add(x, y, mode="lines", line={"color": color, "width": width * self.em, "dash": dash})

    def through(self, points: Sequence[Any], color: str, *, width: float = 0.15, dash: str = "solid") -> None:
        """A line through (x, y) pairs; (None, None) lifts the pen."""
        self.line([x for x, _ in points], [y for _, y in points], color, width=width, dash=dash)

    def area(self, x: Numbers, y: Numbers, color: str, *, opacity: float = 1) -> None:
        self._add(x, y, mode="none", fill="toself", fillcolor=color, opacity=opacity)

    def rectangle(self, box: Box, color: str) -> None:
        self.area([box.left, box.right, box.right, box.left], [box.top, box.top, box.bottom, box.bottom], color)

    def marks(
        self,
        x: Numbers,
        y: Numbers,
        color: str | list[str],
        *,
        size: float | list[float] = 0.5,
        symbol: str = "circle",
        hollow: bool = False,
        opacity: float = 1,
        hover: Iterable[Sequence[str]] | None = None,
        picks: Iterable[Sequence[str]] | None = None,
    ) -> None:
        """`hover` holds each mark's lines of text, and `picks` the word and period that a click on it means."""
        marker = {
            "size": (np.asarray(size) * self.em).tolist(),
            "symbol": symbol,
            "color": self.style.paper if hollow else color,
            "line": {"color": color, "width": self.em / 11 if hollow else 0},
            "opacity": opacity,
        }
        details: dict[str, Any] = {"unselected": {"marker": {"opacity": opacity}}}
        if hover is not None:
            details |= {"hoverinfo": "text", "hovertext": ["<br>".join(map(literal, lines)) for lines in hover]}
        if picks is not None:
            details["customdata"] = [list(pick) for pick in picks]
        self._add(x, y, mode="markers", marker=marker, **details)

    def _add(self, x: Numbers, y: Numbers, **details: Any) -> None:
        xs, ys = ([None if v is None or math.isnan(v) else round(float(v), 2) for v in each] for each in (x, y))
        if xs:
            self.traces.append({"type": "scatter", "x": xs, "y": ys, "hoverinfo": "skip", **details})

    def figure(self, frames: Sequence[dict[str, Any]] = (), **extra: Any) -> go.Figure:
        height = math.ceil(self.y + self.em / 2)
        hidden = {"visible": False, "fixedrange": True}
        style = self.style
        layout = {
            "width": round(style.width),
            "height": height,
            "margin": {"l": 0, "r": 0, "t": 0, "b": 0, "autoexpand": False},
            "xaxis": hidden | {"range": [0, round(style.width)]},
            "yaxis": hidden | {"range": [height, 0]},
            "template": {"layout": {}},
            "showlegend": False,
            "hovermode": "closest",
            "dragmode": False,
            "hoverlabel": {"bgcolor": style.paper, "bordercolor": style.muted, "font": {"color": style.ink}},
            "font": {"family": "'Source Sans', Helvetica, Arial, sans-serif", "color": style.ink},
            "paper_bgcolor": style.paper,
            "plot_bgcolor": style.paper,
            "meta": self._title,
        }
        return go.Figure(self.traces, layout | extra, list(frames))
