"""A figure → SVG, PDF, PNG or HTML."""

import json

import plotly.graph_objects as go

from dw2v_core.drawing.fonts import families_for
from dw2v_core.drawing.style import PIXELS_AN_INCH
from dw2v_core.errors import Dw2vError, named, warn

FORMATS = {"svg": "image/svg+xml", "pdf": "application/pdf", "png": "image/png", "html": "text/html"}
# Removed from plotly's toolbar, which leaves zoom, pan and reset.
_BUTTONS = ["toImage", "select2d", "lasso2d", "autoScale2d"]
PLOTLY_CONFIG = {
    "modeBarButtonsToRemove": _BUTTONS,
    "displaylogo": False,
    "showSendToCloud": False,
    "responsive": False,
}
_MOST_PIXELS = 250e6


def export_figure(figure: go.Figure, kind: str, dpi: int = 300) -> bytes:
    if kind == "html":
        return figure.to_html(config=PLOTLY_CONFIG, div_id="figure", auto_play=False).encode()
    figure = _still(figure) if figure.frames else figure
    width, height = figure.layout.width, figure.layout.height
    if not (width and height):
        raise Dw2vError("This figure has no size. Give it one with update_layout(width=..., height=...).")
    if kind == "png" and width * height * (dpi / PIXELS_AN_INCH) ** 2 > _MOST_PIXELS:
        raise Dw2vError(
            f"At {dpi} dpi this PNG would pass {_MOST_PIXELS / 1e6:.0f} megapixels. "
            f"Lower {named('dpi')}, or save a PDF."
        )
    families, lacking = fonts_of(figure)
    for warning in lacking:
        warn(warning)
    from dw2v_core.drawing.redraw import redrawn  # matplotlib is slow to import

    return redrawn(figure, kind, dpi, families)


def _still(figure: go.Figure) -> go.Figure:
    """Without the traces that move, or the top margin that holds their controls."""
    moving, layout = set(figure.frames[0].traces or ()), figure.layout
    still = go.Figure([trace for index, trace in enumerate(figure.data) if index not in moving], layout)
    return still.update_layout(height=layout.height and layout.height - layout.margin.t, margin_t=0)


def fonts_of(figure: go.Figure) -> tuple[list[str], list[str]]:
    shown = [[getattr(trace, "text", None), trace.name] for trace in figure.data]
    text = json.dumps([shown, figure.layout.to_plotly_json()], ensure_ascii=False, default=str)
    families, lacking = families_for(text)
    return [*families, "sans-serif"], lacking
