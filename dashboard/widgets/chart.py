"""A figure on the page, and the word that is clicked in it."""

import html
import re
from collections.abc import Callable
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


def first_screen(key: str, about: object) -> Screen:
    """The style in which `chart` first draws."""
    return Screen(pixels=max((each for each in _WIDTHS if each <= _likely_width(key, about)), default=_WIDTHS[0]))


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
    screen, identity = first_screen(key, about), f"chart-{key}-{hash(about)}"
    drawn = answer_draw(screen)
    text, first = drawn.layout.meta, drawn.to_json()
    drawn.layout.datarevision = name = str(hash(first))  # a page that is being redrawn has parts of two figures
    drawn.layout.width = _likely_width(key, about)  # or the browser draws it at one width, and then at the other
    with st.container(key=f"figure-{key}", gap=None):
        # Apart from the title, since the browser restyles the whole page when a style sheet is replaced.
        st.html(f"<div><style>{_STYLE}</style><script>{_SCRIPT}</script></div>", unsafe_allow_javascript=True)
        st.html(f"<div>{_paragraphs('title', [text['title']])}{_paragraphs('above', text['above'])}</div>")
        st.plotly_chart(
            drawn,
            key=identity,
            theme=None,
            config=export.PLOTLY_CONFIG | ({} if drawn.layout.dragmode else {"displayModeBar": False}),
            alt=text["title"],
            on_select=(lambda: on_click(_clicked(identity))) if on_click else "rerun",
            selection_mode="points",
        )
        others = [answer_draw(Screen(pixels=width)).to_json() for width in _WIDTHS if width != screen.pixels]
        # JSON is full of double quotes, which need no escaping between single ones.
        layouts = html.escape(",".join([first, *others]), quote=False).replace("'", "&#39;")
        foot = _paragraphs("below", text["below"])
        st.html(f"""<div data-key="{html.escape(key)}" data-figure="{name}" data-layouts='[{layouts}]'>{foot}</div>""")


def _paragraphs(kind: str, texts: list[str]) -> str:
    return "".join(f'<p class="figure-{kind}">{html.escape(left_to_right(inert(text)))}</p>' for text in texts)


def _clicked(identity: str) -> Pick | None:
    """Plotly keeps a point selected after Close or Back, and reports the next click on it as an empty selection."""
    picks = [point["customdata"] for point in st.session_state[identity].selection.points if point.get("customdata")]
    if picks:
        st.session_state[f"last-{identity}"] = Pick(*(picks[0].values() if isinstance(picks[0], dict) else picks[0]))
    return st.session_state.get(f"last-{identity}")
