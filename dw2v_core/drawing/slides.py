"""Any figure as a slide of 16:9."""

import dataclasses
from collections.abc import Callable, Iterator

import plotly.graph_objects as go

from dw2v_core.drawing.style import LEAST_POINTS, SIZES, Print
from dw2v_core.errors import warn

_WIDTH, _HEIGHT = 1280, 720


def draw_slide(draw: Callable[[Print], go.Figure], style: Print) -> go.Figure:
    for tried in _ever_smaller(style):
        figure = draw(tried)
        if figure.layout.height <= _HEIGHT:
            break
    if style.font_size and tried.font < style.font:
        warn(f"Type of {style.font_size:g} pt does not fit on this slide, so it is {tried.font_size:g} pt.")
    layout = figure.layout
    # What is too tall even in the smallest type gets a larger slide of the same shape.
    height = max(_HEIGHT, 9 * -(-layout.height // 9))
    width = height * _WIDTH // _HEIGHT
    if layout.xaxis.visible is False:  # a canvas, whose axes count pixels: it keeps its size, in the middle
        across, down = (width - layout.width) / 2, (height - layout.height) / 2
        (left, right), (bottom, top) = layout.xaxis.range, layout.yaxis.range
        figure.update_layout(xaxis_range=[left - across, right + across], yaxis_range=[bottom + down, top - down])
    return figure.update_layout(width=width, height=height)


def _ever_smaller(style: Print) -> Iterator[Print]:
    """The drawing gives way first, since a slide's type must be read from afar."""
    for squeeze in (1, 0.85, 0.7):
        yield (style := dataclasses.replace(style, squeeze=squeeze))
    points = style.font_size or SIZES[style.size][1]
    while points > LEAST_POINTS:
        points = max(round(0.92 * points, 1), LEAST_POINTS)
        yield dataclasses.replace(style, font_size=points)
