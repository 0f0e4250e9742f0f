"""A plotly figure redrawn by matplotlib, so that saving it needs no browser."""

import contextlib
import html
import io
import logging
import re
import threading
import warnings
from collections.abc import Iterator
from typing import Any

import matplotlib
import numpy as np
import plotly.graph_objects as go
from matplotlib import patheffects, ticker
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, blended_transform_factory, offset_copy

from dw2v_core.drawing.fonts import LEADING, text_width, wrapped
from dw2v_core.drawing.style import PIXELS_AN_INCH
from dw2v_core.drawing.text import LEFT_TO_RIGHT_MARK
from dw2v_core.errors import Dw2vError

Spec = dict[str, Any]
_POINTS = 72 / PIXELS_AN_INCH  # in a pixel
_ALIGNMENT = {"middle right": "left", "middle center": "center", "middle left": "right"}
_DASHES = {"solid": "-", "dash": "--", "dot": ":", "dashdot": "-."}
_SYMBOLS = {"circle": "o", "square": "s", "diamond": "D", "triangle-up": "^", "triangle-down": "v"}
_SYMBOLS |= {"pentagon": "p", "hexagon": "h", "star": "*", "x": "X", "cross": "P"}
# Text stays text, and the same figure gives the same bytes.
_SETTINGS = {"svg.fonttype": "none", "pdf.fonttype": 42, "svg.hashsalt": "dw2v"}
_SETTINGS |= {"text.usetex": False, "text.parse_math": False, "text.hinting": "no_hinting"}  # as it was measured
_UNDATED: dict[str, Spec] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings are global


@contextlib.contextmanager
def _any_weight() -> Iterator[None]:
    """A font for another script may have no bold face. The regular one serves, without a line in the log."""

    def is_news(record: logging.LogRecord) -> bool:
        return "font weight" not in record.getMessage()

    log = logging.getLogger("matplotlib.font_manager")
    log.addFilter(is_news)
    try:
        yield
    finally:
        log.removeFilter(is_news)


def redrawn(figure: go.Figure, kind: str, dpi: int, families: list[str]) -> bytes:
    output, font = io.BytesIO(), figure.layout.font
    settings: Any = _SETTINGS | {"font.family": families, "font.size": (font.size or 12) * _POINTS}
    with _ONE_AT_A_TIME, matplotlib.rc_context(settings), warnings.catch_warnings(), _any_weight():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # the caller says it once
        try:
            page = _Page(figure).page
            if kind == "pdf":
                _outline_mixed_lines(page)
            page.savefig(output, format=kind, dpi=dpi, metadata=_UNDATED[kind])
        except (KeyError, ValueError) as error:
            raise Dw2vError(
                f"This figure has something that cannot be drawn in {kind.upper()}: {error}. "
                "Undo that change, or save it as HTML."
            ) from error
    return output.getvalue()


def _outline_mixed_lines(page: Figure) -> None:
    """Matplotlib's PDF text gives direction marks a width, which pushes letters over each other. Outlines do not."""
    for text in page.findobj(Text):
        if LEFT_TO_RIGHT_MARK in text.get_text():
            text.set_path_effects([patheffects.Normal()])


class _Page:
    def __init__(self, figure: go.Figure) -> None:
        self.layout = layout = figure.layout
        self.em, self.ink = layout.font.size or 12, _color(layout.font.color or "black")
        self.page = Figure(np.array([layout.width, layout.height]) / PIXELS_AN_INCH, PIXELS_AN_INCH)
        self.page.set_facecolor(_color(layout.paper_bgcolor))
        self.panels: dict[tuple[str, str], Axes] = {}
        self._stacked: dict[Any, np.ndarray] = {}
        self._marks: list[tuple[Axes, PathCollection]] = []
        entries = []
        for layer, trace in enumerate(figure.data):
            if trace.type not in ("scatter", "bar"):
                raise ValueError(f"a {trace.type} trace")
            axes = self._panel(trace.xaxis or "x", trace.yaxis or "y")
            if trace.visible in (None, True):
                drawn = self._trace(axes, trace, layer + 2)
                entries += [(drawn, _plain(trace.name))] if trace.name and trace.showlegend is not False else []
        for (x, y), axes in self.panels.items():
            self._axis(axes, x, self._spec(x).anchor in (None, y))
            self._axis(axes, y, True)
        for axes, marks in self._marks:
            _clip_by_centre(axes, marks)
        self._arrange(entries if layout.showlegend else [])
        for note in layout.annotations:
            if note.name not in ("subtitle", "caption") and note.visible is not False:
                self._annotation(note)
        for shape in layout.shapes:
            self._shape(shape)
        if layout.images:
            raise ValueError("an image")

    def _spec(self, name: str) -> Any:
        return self.layout[f"{name[0]}axis{name[1:]}"]

    def _panel(self, x: str, y: str) -> Axes:
        if (x, y) not in self.panels:
            shared = next((axes for (other, _), axes in self.panels.items() if other == x), None)
            axes = self.page.add_axes((0, 0, 1, 1), sharex=shared, facecolor=_color(self.layout.plot_bgcolor))
            scales = {None: "linear", "linear": "linear", "log": "log"}
            axes.set(xscale=scales[self._spec(x).type], yscale=scales[self._spec(y).type])
            axes.spines[:].set_visible(False)
            self.panels[x, y] = axes
        return self.panels[x, y]

    def _trace(self, axes: Axes, trace: Any, layer: int) -> Any:
        """Returns what stands for it in a legend."""
        x, y = np.array(trace.x, float), np.array(trace.y, float)
        marker, opacity = trace.marker, 1 if trace.opacity is None else trace.opacity
        common: Spec = {"zorder": layer, "alpha": opacity}
        if trace.type == "bar":
            if trace.orientation == "h" or self.layout.barmode != "overlay":
                raise ValueError("horizontal, grouped or stacked bars")
            return axes.bar(x, y, trace.width or 0.8, trace.base or 0, color=_color(marker.color or self.ink), **common)
        if trace.line.shape not in (None, "linear") or trace.error_y.to_plotly_json() or trace.error_x.to_plotly_json():
            raise ValueError("curved or stepped lines, or error bars")
        drawn: list[Any] = []
        mode, color = trace.mode or "lines+markers", _color(trace.line.color or self.ink)
        fill = {"color": _color(trace.fillcolor or color), "linewidth": 0, **common}
        if trace.stackgroup or trace.fill == "tozeroy":
            base = self._stacked.get((axes, trace.stackgroup or layer), 0 * x)
            y = self._stacked[axes, trace.stackgroup or layer] = base + (np.nan_to_num(y) if trace.stackgroup else y)
            drawn.append(axes.fill_between(x, base, y, **fill))
        elif trace.fill == "toself":
            for run in np.split(np.column_stack([x, y]), np.flatnonzero(np.isnan(x))):
                drawn = [*axes.fill(*run[~np.isnan(run[:, 0])].T, **fill)]
        elif trace.fill not in (None, "none"):
            raise ValueError(f"the fill “{trace.fill}”")
        if "lines" in mode:
            known = ~np.isnan(y) if trace.connectgaps else slice(None)
            drawn += axes.plot(x[known], y[known], **self._stroke(trace.line), **common)
        if "markers" in mode and marker.opacity != 0:
            symbols = np.broadcast_to(marker.symbol or "circle", len(x))
            sizes = np.broadcast_to(6 if marker.size is None else marker.size, len(x)) * _POINTS
            colors = np.broadcast_to(_color(marker.color or color), len(x))
            common["alpha"] = opacity * (marker.opacity or 1)
            for rank, symbol in enumerate(sorted(set(symbols.tolist()))):
                own, hollow = symbols == symbol, str(symbol).endswith("-open")
                marks = axes.scatter(
                    x[own],
                    y[own],
                    sizes[own] ** 2,
                    marker=_SYMBOLS[str(symbol).removesuffix("-open")],
                    facecolors=_color(self.layout.plot_bgcolor) if hollow else colors[own],
                    edgecolors=colors[own] if hollow else _color(marker.line.color or color),
                    linewidths=(marker.line.width or hollow) * _POINTS,
                    **common,
                )
                if marker.angle:
                    marks.set_paths([marks.get_paths()[0].transformed(Affine2D().rotate_deg(-marker.angle))])
                self._marks.append((axes, marks))
                drawn += [marks] * (rank == 0)
        if "text" in mode and trace.text is not None:
            font, align = self._font(trace.textfont), _ALIGNMENT[trace.textposition or "middle center"]
            # On a shared baseline, as in the browser.
            lowered = offset_copy(axes.transData, self.page, y=-0.33 * font["size"], units="points")
            inks = np.broadcast_to(font.pop("color"), len(x)).tolist()
            for across, up, text, ink in zip(x, y, np.broadcast_to(trace.text, len(x)), inks, strict=True):
                axes.text(across, up, _plain(text), color=ink, ha=align, transform=lowered, zorder=layer, **font)
        return tuple(drawn)

    def _axis(self, axes: Axes, name: str, labelled: bool) -> None:
        letter, spec = name[0], self._spec(name)
        default = self.layout.template.layout[f"{letter}axis"]
        axis, log = axes.xaxis if letter == "x" else axes.yaxis, spec.type == "log"
        low, high = axes.get_xlim() if letter == "x" else axes.get_ylim()
        if spec.rangemode == "tozero" and not log:
            low, high = 0 if axis.get_data_interval()[0] >= 0 else low, max(high, 0)
        if spec.range and spec.autorange in (None, False, "min", "max"):
            given = zip(spec.range, (low, high), strict=True)
            low, high = (auto if end is None else 10.0**end if log else end for end, auto in given)
        axis.set_minor_locator(ticker.NullLocator())
        largest = max(abs(low), abs(high))
        axis.set_major_formatter(ticker.FuncFormatter(lambda value, _: _short_number(value, largest, log)))
        if spec.tickformat:
            axis.set_major_formatter(ticker.StrMethodFormatter(f"{{x:{spec.tickformat.replace('d', '.0f')}}}"))
        if spec.tickvals is not None:
            axis.set_ticks(spec.tickvals, spec.ticktext and [_plain(text) for text in spec.ticktext])
        elif log and (decades := abs(np.log10(high / low))) > 0.8:
            axis.set_major_locator(ticker.LogLocator(subs=(1,) if decades > 2.2 else (1, 2, 5), numticks=12))
        elif spec.dtick:
            axis.set_major_locator(ticker.MultipleLocator(spec.dtick, spec.tick0 or 0))
        else:
            axis.set_major_locator(ticker.MaxNLocator(spec.nticks or 6, steps=[1, 2, 5, 10]))
        axes.set(**{f"{letter}lim": (high, low) if spec.autorange == "reversed" else (low, high)})
        axis.set_visible(spec.visible is not False and labelled)
        font, grid = self._font(spec.tickfont, default.tickfont), _color(spec.gridcolor or default.gridcolor or "grey")
        look = {"labelsize": font["size"], "labelcolor": font["color"], "color": grid, "grid_color": grid}
        # In ems, like the marks, half of which hang below a panel at zero.
        length, pad = np.array((0.55, 0.45) if letter == "x" else (0, 0.3)) * self.em * _POINTS
        axis.set_tick_params(length=length, pad=pad, labelrotation=-(spec.tickangle or 0), **look)
        axis.set_tick_params(gridOn=default.showgrid is not False if spec.showgrid is None else spec.showgrid)
        axis.set_label_text(_plain(spec.title.text), **self._font(spec.title.font))
        axes.set_axisbelow(True)

    def _arrange(self, entries: list[tuple[Any, str]]) -> None:
        """Set the text above and below anew, and widen any margin that a new font, width or title has outgrown."""
        layout, em, margin = self.layout, self.em, self.layout.margin
        width, height = layout.width, layout.height
        left, top, bottom = margin.l, margin.t, margin.b
        if layout.xaxis.visible is not False:
            notes = {note.name: note for note in layout.annotations if note.visible is not False}
            title = self._font(layout.title.font, layout.template.layout.title.font, scale=1.25)
            above = em / 2 + self._paragraph(layout.title.text, title, em / 2, "top")
            above += self._paragraph(layout.title.subtitle.text, self._font(), above, "top")
            below = em / 2
            if note := notes.get("subtitle"):
                above += self._paragraph(note.text, self._font(note.font), above, "top")
            if note := notes.get("caption"):
                below += self._paragraph(note.text, self._font(note.font), height - below, "bottom")
            if entries:
                handles, names = zip(*entries, strict=True)
                font = self._font(layout.legend.font)
                size = font["size"] / _POINTS
                columns = max(1, int(width // (max(text_width(name, size) for name in names) + 4 * size)))
                look = {"fontsize": font["size"], "labelcolor": font["color"], "frameon": False, "columnspacing": 1}
                corner = (0, 1 - above / height)
                key = self.page.legend(handles, names, loc="upper left", bbox_to_anchor=corner, ncols=columns, **look)
                above += key.get_window_extent().height + em / 2
                if top == layout.template.layout.margin.t:  # it was left for plotly's legend, which is taller
                    top = above
            lowest = list(self.panels.values())[-1]
            top, bottom = max(top, above), max(bottom, below + (4.2 if lowest.get_xlabel() else 2.4) * em)
            left = max(left, (5.6 if any(axes.get_ylabel() for axes in self.panels.values()) else 3.9) * em)
        inner = np.array([width - left - margin.r, height - top - bottom])
        if inner.min() <= 0:
            raise ValueError("text that leaves no room for the data at this width and height")
        self.paper = self.page.add_axes((left / width, bottom / height, *inner / [width, height]), visible=False)
        for (x, y), axes in self.panels.items():
            (x0, x1), (y0, y1) = (self._spec(name).domain or (0, 1) for name in (x, y))
            corner, extent = [left, bottom] + inner * [x0, y0], inner * [x1 - x0, y1 - y0]
            axes.set_position((*corner / np.array([width, height]), *extent / [width, height]))

    def _paragraph(self, text: str | None, font: Spec, y: float, anchor: str) -> float:
        """Returns its height."""
        size, width, height = font["size"] / _POINTS, self.layout.width, self.layout.height
        parts = _plain(text).splitlines()
        if any(text_width(part, size, font["weight"] == "bold") > width - self.em for part in parts):
            parts = wrapped(" ".join(parts), width - self.em, size, font["weight"] == "bold")
        top = y - (anchor == "bottom") * len(parts) * LEADING * size
        for row, part in enumerate(parts):
            self.page.text(self.em / 2 / width, 1 - (top + (row * LEADING + 1) * size) / height, part, **font)
        return len(parts) * LEADING * size

    def _place(self, item: Any) -> Any:
        """The transform for an annotation's or a shape's coordinates."""
        parts = []
        for side, ref in enumerate((item.xref or "x", item.yref or "y")):
            axes = {key[side]: each for key, each in self.panels.items()} | {"paper": self.paper}
            own = axes[ref.removesuffix(" domain")]
            parts.append(own.transAxes if ref.endswith(("paper", "domain")) else own.transData)
        return blended_transform_factory(*parts)

    def _annotation(self, note: Any) -> None:
        point = []
        for value, ref in ((note.x, note.xref or "x"), (note.y, note.yref or "y")):
            if value is None:
                raise ValueError("an annotation without x and y")
            if not ref.endswith(("paper", "domain")):
                spec = self._spec(ref)
                if spec.range and None not in spec.range and not min(spec.range) <= value <= max(spec.range):
                    return
                value = 10.0**value if spec.type == "log" else value
            point.append(value)
        shift, arrow = np.array([note.xshift or 0, note.yshift or 0], float), None
        if note.showarrow is not False:
            shift += [-10 if note.ax is None else note.ax, 30 if note.ay is None else -note.ay]
            arrow = {"arrowstyle": "-", "color": self.ink}
        look: Spec = self._font(note.font) | {"arrowprops": arrow, "rotation": -(note.textangle or 0)}
        if note.bgcolor:
            edge = _color(note.bordercolor or note.bgcolor)
            look["bbox"] = {"facecolor": _color(note.bgcolor), "edgecolor": edge, "linewidth": 0.6, "pad": 1.5}
        look["ha"] = note.xanchor if note.xanchor in ("left", "right") else "center"
        look["va"] = note.yanchor if note.yanchor in ("top", "bottom") else "center"
        text = matplotlib.text.Annotation(
            _plain(note.text), tuple(point), tuple(shift * _POINTS), self._place(note), "offset points", **look
        )
        self.page.add_artist(text)

    def _shape(self, shape: Any) -> None:
        x, y, place = [shape.x0, shape.x1], [shape.y0, shape.y1], self._place(shape)
        if shape.type != "line":
            raise ValueError(f"a shape of type “{shape.type}”")
        axes = next((each for (_, name), each in self.panels.items() if name == shape.yref), None)
        line = matplotlib.lines.Line2D(x, y, transform=place, **self._stroke(shape.line))
        line.set_clip_box((axes or self.paper).bbox)
        self.page.add_artist(line)

    def _stroke(self, line: Any) -> Spec:
        width = (2 if line.width is None else line.width) * _POINTS
        return {"color": _color(line.color or self.ink), "linewidth": width, "linestyle": _DASHES[line.dash or "solid"]}

    def _font(self, *fonts: Any, scale: float = 1) -> Spec:
        """The first of the fonts to set a property decides it."""
        defaults = {"size": scale * self.em, "color": self.ink, "weight": 400}
        found = {key: next((font[key] for font in fonts if font[key]), value) for key, value in defaults.items()}
        weight = found["weight"] if isinstance(found["weight"], str) else "bold" if found["weight"] >= 600 else "normal"
        return {"size": found["size"] * _POINTS, "color": _color(found["color"]), "weight": weight}


def _clip_by_centre(axes: Axes, marks: PathCollection) -> None:
    """A mark on the edge of its panel is drawn whole, and one beyond the edge is left out."""
    places: np.ma.MaskedArray = np.ma.array(marks.get_offsets())
    shares = (axes.transScale + axes.transLimits).transform(places.filled(np.nan))
    places[(abs(shares - 0.5) > 0.5001).any(axis=1)] = np.ma.masked
    marks.set(offsets=places, clip_on=False)


def _plain(text: str | None) -> str:
    return html.unescape(re.sub(r"</?[a-z][^>]*>", "", str(text or "").replace("<br>", "\n")))


def _color(color: Any) -> Any:
    """Matplotlib does not read CSS's rgb()."""
    if not isinstance(color, str):
        return [_color(each) for each in color] if np.iterable(color) else str([color])
    if not color.startswith("rgb"):
        return color
    parts = [float(part) for part in re.findall(r"[\d.]+", color)]
    return "#" + bytes(round(part * scale) for part, scale in zip(parts, (1, 1, 1, 255), strict=False)).hex()


def _short_number(value: float, largest: float, log: bool) -> str:
    """A linear axis has one unit, which suits its largest value. On a logarithmic one, each tick has its own."""
    units = ((1e9, "B"), (1e6, "M"), (1e3, "k")) if value and largest >= 1e4 else ()
    unit, suffix = next((each for each in units if (value if log else largest) >= each[0]), (1, ""))
    return f"{round(value / unit, 10) + 0:g}{suffix}".replace("-", "−")
