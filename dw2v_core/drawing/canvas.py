"""Building a plotly figure from the top down, in pixels, from the few parts that the exporter can redraw."""

import html
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go

from dw2v_core.drawing.fonts import text_width, wrapped
from dw2v_core.drawing.labels import Box
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.text import inert, left_to_right

Numbers = Iterable[float | None]
Rows = Iterable[Sequence[str]]  # for each point: its lines of hover text, or the word and period that a click means
_POSITIONS = {"left": "middle right", "center": "middle center", "right": "middle left"}


def literal(text: str) -> str:
    """Plotly reads a subset of HTML."""
    return html.escape(left_to_right(inert(text)), quote=False)


def page_layout(style: Style, title: str, height: int) -> dict[str, Any]:
    """What every figure has. `meta` is its alt text."""
    return {
        "width": round(style.width),
        "height": height,
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": style.paper, "bordercolor": style.muted, "font": {"color": style.ink}},
        "font": {"family": "'Source Sans', Helvetica, Arial, sans-serif", "color": style.ink, "size": style.font},
        "paper_bgcolor": style.paper,
        "plot_bgcolor": style.paper,
        "meta": title,
    }


def interaction(hover: Rows | None, picks: Rows | None) -> dict[str, Any]:
    """The properties of a trace that give its points hover text, and the word and period that a click means."""
    details: dict[str, Any] = {}
    if hover is not None:
        details |= {"hoverinfo": "text", "hovertext": ["<br>".join(map(literal, lines)) for lines in hover]}
    if picks is not None:
        details["customdata"] = [list(pick) for pick in picks]
    return details


class Target(NamedTuple):
    """A box one line high, the word and period that a click in it means, and its lines of hover text."""

    box: Box
    pick: Sequence[str]
    hover: Sequence[str]


def label_box(x: float, y: float, text: str, size: float, bold: bool = False, *, centred: bool = True) -> Box:
    width = text_width(text, size, bold)
    left = x - width / 2 * centred
    return Box(left, y - 0.55 * size, left + width, y + 0.55 * size)


class Canvas:
    """Coordinates are pixels from the top left. `y` is where the next part starts."""

    def __init__(self, style: Style, title: str) -> None:
        self.style = style
        self.em = style.font
        self.left, self.right = self.em / 2, style.width - self.em / 2
        self.y = self.em / 2
        self.traces: list[dict[str, Any]] = []
        self._title = title if style.title is None else style.title
        self.paragraph(self._title, scale=1.25, bold=True, color=style.ink)

    @property
    def height(self) -> int:
        return math.ceil(self.y + self.em / 2)

    def take(self, height: float) -> Box:
        self.y += height
        return Box(self.left, self.y - height, self.right, self.y)

    def plot_height(self, share: float, least: float, most: float) -> float:
        return self.style.ems(share, least, most) * self.em

    def paragraph(self, text: str, *, scale: float = 0.92, bold: bool = False, color: str | None = None) -> None:
        size = self.em * scale
        for line in wrapped(text, self.right - self.left, size, bold):
            box = self.take(size * 1.4)
            self.text([box.left], [box.top + size * 0.7], [line], size=size, bold=bold, color=color or self.style.muted)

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
        # Unless selected text has a colour of its own, plotly fades all other text on a click.
        look = {
            "textfont": font,
            "textposition": _POSITIONS[align],
            "selected": {"textfont": {"color": self.style.ink}},
        }
        self._add(x, y, mode="text", text=list(map(literal, texts)), **look)

    def label(
        self,
        centre: np.ndarray,
        text: str,
        size: float,
        bold: bool,
        color: str,
        pick: Sequence[str],
        hover: Sequence[str] = (),
    ) -> None:
        """Centred text that can be clicked. By default its hover text is the word and period of `pick`."""
        self.text(centre[:1], centre[1:], [text], size=size, bold=bold, color=color, align="center")
        self.clickable([Target(label_box(centre[0], centre[1], text, size, bold), pick, hover or [", ".join(pick)])])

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
        hover: Rows | None = None,
        picks: Rows | None = None,
    ) -> None:
        marker = {
            "size": (np.asarray(size) * self.em).tolist(),
            "symbol": symbol,
            "color": self.style.paper if hollow else color,
            "line": {"color": color, "width": self.em / 11 if hollow else 0},
            "opacity": opacity,
        }
        details = {"unselected": {"marker": {"opacity": opacity}}} | interaction(hover, picks)
        self._add(x, y, mode="markers", marker=marker, **details)

    def clickable(self, targets: Iterable[Target]) -> None:
        """Tile each box with invisible marks, since plotly knows clicks only on marks."""
        tiles = []
        for target in targets:
            box = target.box
            count = max(math.ceil(box.width / self.em), 1)
            xs = box.left + (np.arange(count) + 0.5) * box.width / count
            tiles += [(x, box.top + box.height / 2, box.height / self.em, target.hover, target.pick) for x in xs]
        if tiles:
            x, y, sizes, hover, picks = zip(*tiles, strict=True)
            self.marks(x, y, self.style.paper, size=list(sizes), opacity=0, hover=hover, picks=picks)

    def _add(self, x: Numbers, y: Numbers, **details: Any) -> None:
        xs, ys = ([None if v is None or math.isnan(v) else round(float(v), 2) for v in each] for each in (x, y))
        if xs:
            self.traces.append({"type": "scatter", "x": xs, "y": ys, "hoverinfo": "skip", **details})

    def figure(self, frames: Sequence[dict[str, Any]] = (), **extra: Any) -> go.Figure:
        height = self.height
        hidden = {"visible": False, "fixedrange": True}
        style = self.style
        layout = page_layout(style, self._title, height) | {
            "margin": {"l": 0, "r": 0, "t": 0, "b": 0, "autoexpand": False},
            "xaxis": hidden | {"range": [0, round(style.width)]},
            "yaxis": hidden | {"range": [height, 0]},
            "template": {"layout": {}},
            "showlegend": False,
            "dragmode": False,
            "hoverdistance": round(self.em / 2),  # spans the gaps between tiles, but not those between labels
        }
        return go.Figure(self.traces, layout | extra, list(frames))
