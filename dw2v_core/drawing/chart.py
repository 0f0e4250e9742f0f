"""Ordinary plotly charts: panels of data on real axes, under a title and a legend."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.drawing.canvas import Rows, interaction, literal, page_layout
from dw2v_core.drawing.fonts import LEADING, shortened, text_width, wrapped
from dw2v_core.drawing.labels import Box, Placer
from dw2v_core.drawing.style import SCREEN_HEIGHT, Style

Spec = dict[str, Any]  # in plotly's own terms
Numbers = Iterable[float]


def time_axis(times: Numbers, labels: Iterable[str], title: str = "") -> Spec:
    """An axis with these labels as its ticks, or as many of them as fit."""
    ticks = dict(sorted(zip(map(float, times), labels, strict=True)))
    places = list(ticks)
    pad = max(np.diff(places).min() * 0.6, np.ptp(places) / 100) if len(places) > 1 else 0.5
    ends = [places[0] - pad, places[-1] + pad]
    return number_axis(title) | {"range": ends, "tickvals": places, "ticktext": list(ticks.values())}


def number_axis(title: str = "", *, log: bool = False, zero: bool = False) -> Spec:
    scale = {"type": "log" if log else "linear", "rangemode": "tozero" if zero and not log else "normal"}
    return scale | {"title": {"text": literal(title)}}


@dataclass
class Panel:
    """A series is known by its name, which gives it one colour and one legend entry. "" has no entry."""

    chart: "Chart"
    box: Box
    axes: dict[str, str]
    traces: list[Spec] = field(default_factory=list)

    def line(
        self,
        name: str,
        x: Numbers,
        y: Numbers,
        *,
        solid: Iterable[bool] | None = None,
        hover: Rows | None = None,
        picks: Rows | pd.DataFrame | None = None,
        **extra: Any,
    ) -> None:
        """NaN is a gap. Marks that are not `solid` are hollow."""
        style, index, xs = self.chart.style, self.chart.index(name), list(x)
        size = min(0.5 * style.font, max(0.28 * style.font, self.box.width / max(len(xs), 1) / 2))
        marker: Spec = {"size": size, "symbol": style.symbol(index)}
        if solid is not None and not all(filled := list(solid)):
            marker["symbol"] = [style.symbol(index) + "-open" * (not each) for each in filled]
            marker["size"] = [size if each else 1.4 * size for each in filled]
        line = {"color": style.series(index), "width": 0.15 * style.font, "dash": style.dash(index)}
        look: Spec = {"mode": "lines+markers", "line": line, "marker": marker | {"opacity": 1, "line": {"width": 0}}}
        look |= {"unselected": {"marker": {"opacity": 1}}, "cliponaxis": False} | extra
        # A legend copies a line's first mark. Where that is hollow, an empty line with a solid mark takes the entry.
        starts_hollow = marker["symbol"][0].endswith("-open")
        self._add(name, xs, y, look | ({"showlegend": False} if starts_hollow else {}), hover, picks)
        if starts_hollow and name and name not in self.chart.listed:
            self._add(name, [math.nan], [math.nan], look | {"marker": {"size": size, "symbol": style.symbol(index)}})

    def band(self, name: str, x: Numbers, low: Numbers, high: Numbers, color: str | None = None) -> None:
        """Draw it before the line of the same name. It does not span a gap, and is a short bar at a lone value."""
        rows = np.array([list(x), list(low), list(high)], float).T
        outline: list[Any] = []
        for run in np.split(rows, np.flatnonzero(np.isnan(rows).any(axis=1))):
            if len(known := run[~np.isnan(run).any(axis=1)]):
                if len(known) == 1:
                    known = known + np.outer([-1, 1], [np.nanmax(rows[:, 0]) - np.nanmin(rows[:, 0]) or 1, 0, 0]) / 150
                outline += [*known[:, [0, 1]], *known[::-1, [0, 2]], (np.nan, np.nan)]
        look = {"mode": "none", "fill": "toself", "fillcolor": color or self.chart.color(name), "opacity": 0.18}
        xs, ys = np.reshape(outline[:-1], (-1, 2)).T
        self._add(name, xs, ys, look | {"showlegend": False})

    def points(
        self,
        name: str,
        x: Numbers,
        y: Numbers,
        *,
        color: str | None = None,
        size: float = 0.5,
        opacity: float = 1,
        symbol: str | None = None,
        hover: Rows | None = None,
        picks: Rows | pd.DataFrame | None = None,
    ) -> None:
        style = self.chart.style
        marker = {"color": color or self.chart.color(name), "size": size * style.font, "opacity": opacity}
        marker["symbol"] = symbol or style.symbol(self.chart.index(name))
        look = {"mode": "markers", "marker": marker, "unselected": {"marker": {"opacity": opacity}}}
        self._add(name, x, y, look, hover, picks)

    def bars(
        self,
        name: str,
        x: Numbers,
        y: Numbers,
        *,
        color: str | list[str] | None = None,
        hover: Rows | None = None,
        picks: Rows | pd.DataFrame | None = None,
        base: Numbers | None = None,
        width: float | None = None,
    ) -> None:
        xs = list(x)
        width = width or 0.8 * float(np.diff(np.unique(xs)).min() if len(set(xs)) > 1 else 1)
        marker = {"color": color or self.chart.color(name), "line": {"width": 0}}
        look = {"type": "bar", "width": width, "marker": marker, "unselected": {"marker": {"opacity": 1}}}
        self._add(name, xs, y, look | ({} if base is None else {"base": list(map(float, base))}), hover, picks)

    def rule(self, y: float) -> None:
        """A horizontal line to read the data against."""
        line = {"color": self.chart.style.muted, "width": 1, "dash": "dash"}
        across = {"xref": self.axes["xaxis"] + " domain", "x0": 0, "x1": 1}
        self.chart.shapes.append({"type": "line", "yref": self.axes["yaxis"], "y0": y, "y1": y, "line": line} | across)

    def text(self, x: float, y: float, text: str, **extra: Any) -> None:
        """Centred on a point of the data. `extra` is for plotly's annotation, such as `xanchor` or `yshift`."""
        place = {"x": float(self._scaled("x", [x])[0]), "y": float(self._scaled("y", [y])[0])}
        refs = {"xref": self.axes["xaxis"], "yref": self.axes["yaxis"], "xanchor": "center", "yanchor": "middle"}
        self.chart.annotations.append({"text": literal(text), "showarrow": False} | place | refs | extra)

    def labels(self, x: Sequence[float], y: Sequence[float], texts: Iterable[str]) -> list[bool]:
        """Name points, the first ones first, where there is room. Returns which were named. Call it after the data."""
        places = np.column_stack([self._share("x", x) * self.box.width, self._share("y", y) * self.box.height])
        placer, size = Placer(Box(0, 0, self.box.width, self.box.height)), 0.9 * self.chart.style.font
        placer.reserve(places, 0.25 * size)
        named = []
        for across, up, place, whole in zip(x, y, places, texts, strict=True):
            text = shortened(whole, 12 * size, size)
            centre = placer.place(place, text_width(text, size), LEADING * size, (0.4 * size,))
            named.append(centre is not None)
            if centre is not None:
                right, above = (centre - place).tolist()
                self.text(across, up, text, xshift=right, yshift=above, font={"size": size})
        return named

    def _axis(self, letter: str) -> Spec:
        return self.chart.axes[f"{letter}axis{self.axes[letter + 'axis'][1:]}"]

    def _scaled(self, letter: str, values: Iterable[float | None]) -> np.ndarray:
        numbers = np.array(list(values), float)
        return np.log10(numbers) if self._axis(letter)["type"] == "log" else numbers

    def _share(self, letter: str, values: Numbers) -> np.ndarray:
        """How far along the axis. This fixes its range, which a browser and an export would each choose otherwise."""
        axis = self._axis(letter)
        drawn = self._scaled(letter, (value for trace in self.traces for value in trace[letter]))
        low, high = float(np.nanmin(drawn)), float(np.nanmax(drawn))
        pad = (high - low) * 0.06 or 0.05
        from_zero = axis["rangemode"] == "tozero" and low >= 0
        low, high = axis.setdefault("range", [0 if from_zero else low - pad, high + pad])
        return (self._scaled(letter, values) - low) / (high - low)

    def _add(
        self,
        name: str,
        x: Numbers,
        y: Numbers,
        look: Spec,
        hover: Rows | None = None,
        picks: Rows | pd.DataFrame | None = None,
    ) -> None:
        xs, ys = ([None if math.isnan(value) else float(value) for value in each] for each in (x, y))
        trace: Spec = {"type": "scatter", "x": xs, "y": ys, "hoverinfo": "skip", **self.axes}
        trace |= {"name": self.chart.entry(name), "legendgroup": name} | look
        if trace.setdefault("showlegend", bool(name and xs) and name not in self.chart.listed):
            self.chart.listed.append(name)
        self.traces.append(trace | interaction(hover, picks))


class Chart:
    """Panels from the top down. They share the axis `x`; without one each has its own, and `columns` fit in a row."""

    def __init__(self, style: Style, title: str, x: Spec | None = None, *, columns: int = 1) -> None:
        self.style, self._x = style, x
        self._title = title if style.title is None else style.title
        self._columns = columns if style.width / columns >= 24 * style.font else 1
        self._left, self._width = 4 * style.font, style.width - 5.5 * style.font
        self._panels: list[Panel] = []
        self._names: dict[str, int] = {}
        self.listed: list[str] = []
        self.axes: dict[str, Spec] = {}
        self.annotations: list[Spec] = []
        self.shapes: list[Spec] = []

    def index(self, name: str) -> int:
        return self._names.setdefault(name, len(self._names)) if name else 0

    def color(self, name: str) -> str:
        return self.style.series(self.index(name))

    def entry(self, name: str) -> str:
        return literal(shortened(name, self._width - 50, self.style.font))

    def room_on_screen(self, panels: int, names: Sequence[str]) -> float:
        """The ems that so many panels can share, under headings of one line and a legend of these names."""
        around = self._legend_height(names) + self._foot()
        return (SCREEN_HEIGHT - 1 - around) / self.style.font - 1.5 - panels * (LEADING + 1.2)

    def panel(self, heading: str, height: float, *, x: Spec | None = None, y: Spec | None = None) -> Panel:
        """`height` is in ems. By default y is linear and includes zero."""
        em, count = self.style.font, len(self._panels)
        stride = (self._width + self._left + em) / self._columns
        left, width = count % self._columns * stride, stride - self._left - em
        lines = self._lines(heading, width + self._left - em, em, bold=True)
        top = self._panels[-1].box.top if left else self._bottom() + (len(lines) * LEADING + 1.2) * em
        number = str(count + 1) if count else ""
        own = "" if self._x else number
        panel = Panel(
            self, Box(left, top, left + width, top + height * em), {"xaxis": f"x{own}", "yaxis": f"y{number}"}
        )
        place = {"anchor": f"y{number}", "domain": [left / self._width, min((left + width) / self._width, 1)]}
        self.axes[f"xaxis{own}"] = self._with_fitting_ticks(self._x or x or number_axis(), width) | place
        self.axes[f"yaxis{number}"] = (y or number_axis(zero=True)) | {"anchor": f"x{own}"}
        above = {"xref": f"x{own} domain", "yref": f"y{number} domain", "y": 1, "yanchor": "bottom"}
        self._note("heading", lines, above | {"yshift": 0.5 * em, "font": {"weight": 700}})
        self._panels.append(panel)
        return panel

    def figure(self, *, subtitle: str = "", caption: str = "") -> go.Figure:
        style, em, muted = self.style, self.style.font, {"color": self.style.muted}
        if not style.caption:
            subtitle = caption = ""
        title, above, below = (
            [] if style.on_screen else self._lines(text, style.width - em, scale * em, bold=scale > 1)
            for text, scale in ((self._title, 1.25), (subtitle, 1), (caption, 1))
        )
        below += self._lines(style.credit, style.width - em, em)
        legend, foot, inner = self._legend_height(self.listed), self._foot(), self._panels[-1].box.bottom
        top = (1 + 1.25 * LEADING * len(title) + LEADING * len(above)) * em + legend
        bottom = foot + (0.5 + LEADING * len(below)) * em
        self._note("subtitle", above, {"y": 1, "yanchor": "bottom", "yshift": legend, "font": muted})
        self._note("caption", below, {"y": 0, "yanchor": "top", "yshift": -foot, "font": muted})
        for panel in self._panels:
            domain = [1 - panel.box.bottom / inner, 1 - panel.box.top / inner]
            self.axes["yaxis" + panel.axes["yaxis"][1:]]["domain"] = domain
        axis = {"gridcolor": style.faint, "zeroline": False, "tickfont": muted, "automargin": True}
        axis |= {"exponentformat": "B", "minorloglabels": "complete", "title": {"standoff": 0.5 * em}}
        height = math.ceil(top + inner + bottom)
        # In the template, these outlast a user's `update_layout(title=...)`.
        defaults = {
            "title": {
                "x": em / 2 / style.width,
                "y": 1 - 1.5 * em / height,
                "font": {"weight": 700, "size": 1.25 * em},
            },
            "xaxis": axis | {"showgrid": False, "tickangle": 0, "ticks": "outside", "tickcolor": style.faint},
            "yaxis": axis | {"nticks": 6},
            "margin": {"t": top},  # by which the exporter tells this margin from a user's
        }
        layout = page_layout(style, height, self._title, subtitle.splitlines(), caption.splitlines()) | {
            "title": {"text": "<br>".join(title)},
            "template": {"layout": defaults},
            "margin": {"l": self._left, "r": 1.5 * em, "t": top, "b": bottom},
            "showlegend": bool(self.listed),
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
            "modebar": {"bgcolor": style.paper, "color": "grey", "activecolor": style.series(0)},
            "dragmode": "zoom",
            "barmode": "overlay",
            "annotations": self.annotations,
            "shapes": self.shapes,
        }
        return go.Figure([trace for panel in self._panels for trace in panel.traces], layout | self.axes)

    def _foot(self) -> float:
        titled = any(axis["title"]["text"] for name, axis in self.axes.items() if name.startswith("x"))
        return (4.2 if titled else 2.4) * self.style.font

    def _bottom(self) -> float:
        return self._panels[-1].box.bottom + (0 if self._x else self._foot()) if self._panels else 0

    def _legend_height(self, names: Sequence[str]) -> float:
        """Plotly sets a legend that needs more than one row as a grid."""
        widths = [min(text_width(name, self.style.font) + 50, self._width) for name in names]
        rows = bool(widths) if sum(widths) <= self._width else math.ceil(len(widths) / (self._width // max(widths)))
        return rows * (max(LEADING * self.style.font, 16) + 3) + 10 * bool(rows)

    def _lines(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        return [literal(line) for part in text.split("\n") for line in wrapped(part, width, size, bold)]

    def _note(self, name: str, lines: list[str], details: Spec) -> None:
        flush = {"x": 0, "xanchor": "left", "align": "left", "xshift": self.style.font / 2 - self._left, "borderpad": 0}
        note = {"name": name, "text": "<br>".join(lines), "xref": "paper", "yref": "paper", "showarrow": False}
        self.annotations += [note | flush | details] * bool(lines)

    def _with_fitting_ticks(self, axis: Spec, width: float) -> Spec:
        if not {"ticktext", "range"} <= axis.keys():
            return axis
        size, (low, high) = self.style.font, axis["range"]
        labels = [shortened(label, 9 * size, size) for label in axis["ticktext"]]
        halves = np.array([text_width(label, size) / 2 for label in labels])
        places = (np.array(axis["tickvals"]) - low) / (high - low) * width
        inside = np.flatnonzero(places + halves <= width + 1.5 * size)
        for step in (1, 2, 3, 4, 5, 10, 20, 25, 50, 100, 500):
            # Start on a round year where the labels are years.
            first = next((i for i, each in enumerate(labels[:step]) if each.isdecimal() and int(each) % step == 0), 0)
            shown = inside[first::step]
            if (np.diff(places[shown]) >= halves[shown][1:] + halves[shown][:-1] + 0.7 * size).all():
                break
        return axis | {
            "tickvals": [axis["tickvals"][i] for i in shown],
            "ticktext": [literal(labels[i]) for i in shown],
        }
