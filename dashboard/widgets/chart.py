"""A figure on the page, and the word that is clicked in it."""

import html
from collections.abc import Callable
from typing import NamedTuple

import plotly.graph_objects as go
import streamlit as st

from dw2v_core.config.installation import ASSETS
from dw2v_core.drawing import export
from dw2v_core.drawing.style import Screen
from dw2v_core.drawing.text import inert, left_to_right

# Labels are placed for each of these widths. The first is sent at once, and chart.js changes to the widest that fits.
# Stretching that to the container only moves labels apart.
_WIDTHS = (Screen.pixels, 320, 680, 880)
_STYLE, _SCRIPT = ((ASSETS / name).read_text() for name in ("chart.css", "chart.js"))


class Pick(NamedTuple):
    word: str
    period: str


def chart(
    answer_draw: Callable[[Screen], go.Figure],
    key: str,
    on_click: Callable[[Pick | None], None] | None = None,
    *,
    about: object = None,
) -> None:
    """Draw a figure across its parent. A click is forgotten when `about` changes.

    `on_click` is a callback.
    """
    drawn, identity = answer_draw(Screen(pixels=_WIDTHS[0])), f"chart-{key}-{hash(about)}"
    text, first = drawn.layout.meta, drawn.to_json()
    drawn.layout.datarevision = name = str(hash(first))  # a page that is being redrawn has parts of two figures
    with st.container(key=f"figure-{key}", gap=None):
        head = _paragraphs("title", [text["title"]]) + _paragraphs("above", text["above"])
        st.html(f"<div>{head}<style>{_STYLE}</style><script>{_SCRIPT}</script></div>", unsafe_allow_javascript=True)
        st.plotly_chart(
            drawn,
            key=identity,
            theme=None,
            config=export.PLOTLY_CONFIG | ({} if drawn.layout.dragmode else {"displayModeBar": False}),
            alt=text["title"],
            on_select=(lambda: on_click(_clicked(identity))) if on_click else "rerun",
            selection_mode="points",
        )
        layouts = ",".join([first, *(answer_draw(Screen(pixels=width)).to_json() for width in _WIDTHS[1:])])
        foot = _paragraphs("below", text["below"])
        st.html(f'<div data-figure="{name}" data-layouts="[{html.escape(layouts)}]">{foot}</div>')


def _paragraphs(kind: str, texts: list[str]) -> str:
    return "".join(f'<p class="figure-{kind}">{html.escape(left_to_right(inert(text)))}</p>' for text in texts)


def _clicked(identity: str) -> Pick | None:
    """Plotly keeps a point selected after Close or Back, and reports the next click on it as an empty selection."""
    picks = [point["customdata"] for point in st.session_state[identity].selection.points if point.get("customdata")]
    if picks:
        st.session_state[f"last-{identity}"] = Pick(*(picks[0].values() if isinstance(picks[0], dict) else picks[0]))
    return st.session_state.get(f"last-{identity}")
