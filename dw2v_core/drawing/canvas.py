"""Building a plotly figure from the top down, in pixels, from the few parts that the exporter can redraw."""

import html
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.drawing.fonts import text_width, wrapped
from dw2v_core.drawing.labels import Box
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.text import inert, left_to_right

Numbers = Iterable[float | None]
# For each point: its lines of hover text, or the word and period that a click means.
Rows = Iterable[Sequence[str]]
_CREDIT = 0.85  # the size of the line that names the corpus, in ems
_LAYERS = {"none": 0, "lines": 1, "markers": 2, "text": 3}
_BEHIND = "behind"  # marks that lie under everything else
_POSITIONS = {"left": "middle right", "center": "middle center", "right": "middle left"}


def literal(text: str) -> str:
    """Plotly reads a subset of HTML."""
    return html.escape(left_to_right(inert(text)), quote=False)


def page_layout(style: Style, height: int, title: str, above: list[str], below: list[str]) -> dict[str, Any]:
    """What every figure has. `meta` is its alt text, or on screen the text that the page sets around it."""
    around = {"title": title, "above": above, "below": below, "width": style.width}
    return {
        "width": round(style.width),
        "height": height,
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": "white", "bordercolor": "grey", "font": {"color": "black"}},
        "font": {"family": "'Source Sans', Helvetica, Arial, sans-serif", "color": style.ink, "size": style.font},
        "paper_bgcolor": style.paper,
        "plot_bgcolor": style.paper,
        "meta": around if style.on_screen else title,
    }


def interaction(hover: Rows | None, picks: Rows | pd.DataFrame | None) -> dict[str, Any]:
    """The properties of a trace that give its points hover text, and the word and period that a click means."""
    details: dict[str, Any] = {}
    if hover is not None:
        details |= {"hoverinfo": "text", "hovertext": ["<br>".join(map(literal, lines)) for lines in hover]}
    if picks is not None:
        details["customdata"] = picks.to_numpy().tolist() if isinstance(picks, pd.DataFrame) else list(map(list, picks))
    return details


def _rounded(values: Numbers) -> list[float | None]:
    return [None if value is None or math.isnan(value) else round(float(value), 2) for value in values]


def coordinates(points: Iterable[Any]) -> dict[str, Any]:
    """The properties of a trace that put it at these (x, y) pairs."""
    across, down = zip(*points, strict=True)
    return {"x": _rounded(across), "y": _rounded(down)}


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
    """Coordinates are pixels from the top left. `y` is where the next part starts.

    Parts that look alike share a trace, since a figure's cost in Python and in the browser goes by its traces.
    Areas are at the back, then lines, marks and text.
    """

    def __init__(self, style: Style, title: str) -> None:
        self.style = style
        self.em = style.font
        self.left, self.right = self.em / 2, style.width - self.em / 2
        self.y = self.em / 2
        self._traces: dict[str, dict[str, Any]] = {}
        self._above: list[str] = []
        self._below: list[str] = []
        self._title = title if style.title is None else style.title
        self._credit = wrapped(style.credit, self.right - self.left, _CREDIT * self.em) if style.credit else []
        if not style.on_screen:
            self.paragraph(self._title, scale=1.25, bold=True, color=style.ink)

    @property
    def height(self) -> int:
        return math.ceil(self.y + len(self._credit) * 1.4 * _CREDIT * self.em + self.em / 2)

    def take(self, height: float) -> Box:
        self.y += height
        return Box(self.left, self.y - height, self.right, self.y)

    def caption(self, text: str, *, scale: float = 0.92, color: str | None = None) -> None:
        """A paragraph before or after all that is drawn. On screen it is left to the page."""
        if not self.style.caption:
            return
        if self.style.on_screen:
            (self._below if self._traces else self._above).append(text)
        else:
            self.paragraph(text, scale=scale, color=color)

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
        font = {"size": size or self.em, "weight": 700 if bold else 400}
        # Unless selected text has a colour of its own, plotly fades all other text on a click.
        look = {"textposition": _POSITIONS[align], "selected": {"textfont": {"color": self.style.ink}}}
        shown, color = list(map(literal, texts)), color or self.style.ink
        trace = self._add(x, y, mode="text", textfont=font, **look)
        trace.setdefault("text", []).extend(shown)
        trace["textfont"].setdefault("color", []).extend([color] * len(shown) if isinstance(color, str) else color)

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

    def labels_on_zoom(self, x: Numbers, y: Numbers, texts: Iterable[str], *, size: float) -> None:
        """Labels, most wanted first, that assets/chart.js shows as zooming makes room for them."""
        across, down = (np.array(list(each), float).round(1).tolist() for each in (x, y))
        waiting = {"x": across, "y": down, "text": list(map(literal, texts))}
        font = {"size": size, "color": self.style.muted}
        self._add([None], [None], mode="text", text=[], textfont=font, meta={"onZoom": waiting})

    def line(self, x: Numbers, y: Numbers, color: str, *, width: float = 0.15, dash: str = "solid") -> None:
        self._add(x, y, mode="lines", line={"color": color, "width": width * self.em, "dash": dash})

    def through(self, points: Sequence[Any], color: str, *, width: float = 0.15, dash: str = "solid") -> None:
        """A line through (x, y) pairs; (None, None) lifts the pen."""
        self.line([x for x, _ in points], [y for _, y in points], color, width=width, dash=dash)

    def area(self, x: Numbers, y: Numbers, color: str) -> None:
        self._add(x, y, mode="none", fill="toself", fillcolor=color, opacity=1)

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
        angle: float | None = None,
        behind: bool = False,
        hover: Rows | None = None,
        picks: Rows | pd.DataFrame | None = None,
    ) -> None:
        marker = {
            "size": (np.asarray(size) * self.em).round(2).tolist(),
            "symbol": symbol,
            "color": self.style.paper if hollow else color,
            "line": {"color": color, "width": self.em / 11} if hollow else {"width": 0},
            "opacity": 1,
        }
        if angle is not None:  # in degrees, clockwise
            marker["angle"] = round(angle)
        details = {"unselected": {"marker": {"opacity": 1}}} | interaction(hover, picks)
        self._add(x, y, mode="markers", marker=marker, **details, **({"meta": _BEHIND} if behind else {}))

    def clickable(self, targets: Iterable[Target]) -> None:
        """Tile each box with invisible marks, since plotly knows clicks only on marks."""
        for box, pick, hover in targets:
            count = max(math.ceil(box.width / self.em), 1)
            xs, ys = box.left + (np.arange(count) + 0.5) * box.width / count, [box.top + box.height / 2] * count
            look = {"marker": {"opacity": 0, "color": self.style.paper}, "unselected": {"marker": {"opacity": 0}}}
            trace = self._add(xs, ys, mode="markers", hoverinfo="text", **look)
            trace["marker"].setdefault("size", []).extend([round(box.height, 2)] * count)
            trace.setdefault("hovertext", []).extend(["<br>".join(map(literal, hover))] * count)
            trace.setdefault("customdata", []).extend([list(pick)] * count)

    def _add(self, x: Numbers, y: Numbers, **look: Any) -> dict[str, Any]:
        """Returns the trace that has the points."""
        trace = self._traces.setdefault(repr(look), {"type": "scatter", "x": [], "y": [], "hoverinfo": "skip", **look})
        lift = [None] * (bool(trace["x"]) and look["mode"] in ("none", "lines"))
        for name, values in (("x", x), ("y", y)):
            trace[name] += lift + _rounded(values)
        return trace

    @property
    def traces(self) -> list[dict[str, Any]]:
        drawn = (each for each in self._traces.values() if each["x"])
        return sorted(drawn, key=lambda each: (each.get("meta") != _BEHIND, _LAYERS[each["mode"]]))

    def figure(
        self,
        moving: Sequence[dict[str, Any]] = (),
        frames: Sequence[dict[str, Any]] = (),
        *,
        to_scale: bool = False,
        **extra: Any,
    ) -> go.Figure:
        """The traces that `frames` move lie beneath the rest. `to_scale` keeps its proportions on a wider screen."""
        style, height = self.style, self.height
        if self._credit:
            self.paragraph(style.credit, scale=_CREDIT)
        hidden = {"visible": False, "fixedrange": True, "constrain": "domain"}
        layout = page_layout(style, height, self._title, self._above, self._below) | {
            "margin": {"l": 0, "r": 0, "t": 0, "b": 0, "autoexpand": False},
            "xaxis": hidden | {"range": [0, round(style.width)]},
            "yaxis": hidden | {"range": [height, 0], "scaleanchor": "x" if to_scale else None},
            "template": {"layout": {}},
            "showlegend": False,
            "dragmode": False,
            "hoverdistance": round(self.em / 2),  # spans the gaps between tiles, but not those between labels
        }
        return go.Figure([*moving, *self.traces], layout | extra, list(frames))
