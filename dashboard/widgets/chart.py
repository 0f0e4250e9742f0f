"""A figure on the page, and the word that is clicked in it."""

import html
import re
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import plotly.graph_objects as go
import streamlit as st

from dw2v_core.config.installation import ASSETS
from dw2v_core.drawing import export
from dw2v_core.drawing.style import Screen
from dw2v_core.drawing.text import inert, left_to_right

# Labels are placed for each of these widths. The likeliest is sent at once, and chart.js changes to the widest that
# fits. Stretching that to the container only moves labels apart.
_WIDTHS = (320, Screen.pixels, 680, 880)
_MEASURED = re.compile(r"(\S+):([1-9]\d{2,3}\.\d+)")  # a figure's key and its width
_STYLE, _SCRIPT = ((ASSETS / name).read_text(encoding="utf-8") for name in ("chart.css", "chart.js"))


class Pick(NamedTuple):
    word: str
    period: str


def listen_for_widths() -> None:
    """A hidden box, in which chart.js writes each figure's width. It starts no run, and comes with the next one."""
    st.text_input("Widths of the figures", key="widths", on_change="ignore", live="0ms", persist_state="session")


def _likely_width(key: str, about: object) -> float:
    """That of the last figure under this key. It is kept while `about` is, since a change would redraw the figure."""
    if st.session_state.get(f"width-{key}", (None,))[0] != hash(about):
        measured = dict(_MEASURED.findall(st.session_state.get("widths", "")))
        st.session_state[f"width-{key}"] = hash(about), float(measured.get(key, Screen.pixels))
    return st.session_state[f"width-{key}"][1]


class _Drawing:
    """A figure in the layout for a width, and in the other layouts once they are asked for."""

    def __init__(self, draw: Callable[[Screen], go.Figure], width: float) -> None:
        self.draw, self.width = draw, width
        self._pixels = max((each for each in _WIDTHS if each <= width), default=_WIDTHS[0])
        self.figure = draw(Screen(pixels=self._pixels))
        self._first = self.figure.to_json()
        self.name = str(hash(self._first))  # a page that is being redrawn has parts of two figures
        # Without a width the browser draws it at one width, and then at the other.
        self.figure.update_layout(datarevision=self.name, width=width)

    @cached_property
    def layouts(self) -> str:
        others = [self.draw(Screen(pixels=each)).to_json() for each in _WIDTHS if each != self._pixels]
        # JSON is full of double quotes, which need no escaping between single ones.
        return html.escape(",".join([self._first, *others]), quote=False).replace("'", "&#39;")


def drawing(draw: Callable[[Screen], go.Figure], key: str, about: object) -> _Drawing:
    """The last one under each key is kept, so that a click in a figure does not wait for it to be drawn again."""
    kept, width = st.session_state.get(f"drawing-{key}"), _likely_width(key, about)
    if not kept or (kept.draw, kept.width) != (draw, width):
        kept = st.session_state[f"drawing-{key}"] = _Drawing(draw, width)
    return kept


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
    drawn, identity = drawing(answer_draw, key, about), f"chart-{key}-{hash(about)}"
    text = drawn.figure.layout.meta
    with st.container(key=f"figure-{key}", gap=None):
        # Apart from the title, since the browser restyles the whole page when a style sheet is replaced.
        st.html(f"<div><style>{_STYLE}</style><script>{_SCRIPT}</script></div>", unsafe_allow_javascript=True)
        st.html(f"<div>{_paragraphs('title', [text['title']])}{_paragraphs('above', text['above'])}</div>")
        st.plotly_chart(
            drawn.figure,
            key=identity,
            theme=None,
            config=export.PLOTLY_CONFIG | ({} if drawn.figure.layout.dragmode else {"displayModeBar": False}),
            alt=text["title"],
            on_select=(lambda: on_click(_clicked(identity))) if on_click else "rerun",
            selection_mode="points",
        )
        source = f"""data-key="{html.escape(key)}" data-figure="{drawn.name}" data-layouts='[{drawn.layouts}]'"""
        st.html(f"<div {source}>{_paragraphs('below', text['below'])}</div>")


def _paragraphs(kind: str, texts: list[str]) -> str:
    return "".join(f'<p class="figure-{kind}">{html.escape(left_to_right(inert(text)))}</p>' for text in texts)


def _clicked(identity: str) -> Pick | None:
    """Plotly keeps a point selected after Close or Back, and reports the next click on it as an empty selection."""
    picks = [point["customdata"] for point in st.session_state[identity].selection.points if point.get("customdata")]
    if picks:
        st.session_state[f"last-{identity}"] = Pick(*(picks[0].values() if isinstance(picks[0], dict) else picks[0]))
    return st.session_state.get(f"last-{identity}")
