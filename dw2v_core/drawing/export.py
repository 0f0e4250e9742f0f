"""A canvas's figure → SVG, PDF, PNG or HTML. The first three are redrawn by matplotlib, so no browser is needed."""

import html
import io
import threading
import warnings
from typing import Any

import matplotlib
import numpy as np
import plotly.graph_objects as go
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from dw2v_core.drawing.fonts import families_for
from dw2v_core.drawing.style import PIXELS_AN_INCH
from dw2v_core.errors import Dw2vError, warn

FORMATS = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png", "html": "text/html"}
PLOTLY_CONFIG = {"displayModeBar": False, "showSendToCloud": False, "responsive": False}

_MOST_PIXELS = 250e6
_POINTS_A_PIXEL = 72 / PIXELS_AN_INCH
_ALIGNMENT = {"middle right": "left", "middle center": "center", "middle left": "right"}
_DASHES = {"solid": "-", "dash": "--", "dot": ":", "dashdot": "-."}
_SYMBOLS = {
    "circle": "o",
    "square": "s",
    "diamond": "D",
    "triangle-up": "^",
    "triangle-down": "v",
    "pentagon": "p",
    "hexagon": "h",
    "star": "*",
}
# Text stays text, and the same figure gives the same bytes.
_SETTINGS: Any = {"svg.fonttype": "none", "pdf.fonttype": 42, "svg.hashsalt": "dw2v", "text.usetex": False}
_UNDATED: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings are global


def export_figure(figure: go.Figure, kind: str, dpi: int = 300) -> bytes:
    if kind == "html":
        return figure.to_html(config=PLOTLY_CONFIG, div_id="figure", auto_play=False).encode()
    width, height = figure.layout.width, figure.layout.height
    if kind == "png" and width * height * (dpi / PIXELS_AN_INCH) ** 2 > _MOST_PIXELS:
        raise Dw2vError(
            f"At {dpi} dpi this PNG would pass {_MOST_PIXELS / 1e6:.0f} megapixels. Lower --dpi, or save a PDF."
        )
    families, lacking = fonts_of(figure)
    for warning in lacking:
        warn(warning)
    output = io.BytesIO()
    with _ONE_AT_A_TIME, matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently")  # said once, above
        page = Figure((width / PIXELS_AN_INCH, height / PIXELS_AN_INCH), facecolor=figure.layout.paper_bgcolor)
        axes = page.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        axes.set_axis_off()
        for layer, trace in enumerate(figure.data):
            _draw(axes, trace.to_plotly_json(), layer, families)
        page.savefig(output, format=kind, dpi=dpi, metadata=_UNDATED[kind])
    return output.getvalue()


def fonts_of(figure: go.Figure) -> tuple[list[str], list[str]]:
    families, lacking = families_for("".join(text for trace in figure.data for text in trace.text or ()))
    return [*families, "sans-serif"], lacking


def _draw(axes: Axes, trace: dict[str, Any], layer: int, families: list[str]) -> None:
    x, y = (np.array(trace[name], dtype=float) for name in "xy")
    if trace["mode"] == "none":
        axes.fill(x, y, color=trace["fillcolor"], alpha=trace["opacity"], linewidth=0, zorder=layer)
    elif trace["mode"] == "lines":
        line = trace["line"]
        width = line["width"] * _POINTS_A_PIXEL
        axes.plot(x, y, color=line["color"], linewidth=width, linestyle=_DASHES[line["dash"]], zorder=layer)
    elif trace["mode"] == "text":
        font = trace["textfont"]
        common = {"size": font["size"] * _POINTS_A_PIXEL, "weight": font["weight"], "family": families}
        for *place, text, color in zip(x, y, trace["text"], np.broadcast_to(font["color"], len(x)), strict=True):
            # On a shared baseline, as in the browser.
            baseline = place[1] + 0.33 * font["size"]
            align = _ALIGNMENT[trace["textposition"]]
            axes.text(
                place[0],
                baseline,
                html.unescape(text),
                color=str(color),
                ha=align,
                parse_math=False,
                zorder=layer,
                **common,
            )
    elif (marker := trace["marker"])["opacity"]:
        axes.scatter(
            x,
            y,
            s=(np.asarray(marker["size"]) * _POINTS_A_PIXEL) ** 2,
            c=marker["color"],
            marker=_SYMBOLS[marker["symbol"]],
            edgecolors=marker["line"]["color"],
            linewidths=marker["line"]["width"] * _POINTS_A_PIXEL,
            alpha=marker["opacity"],
            zorder=layer,
        )
