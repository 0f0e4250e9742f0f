"""A figure on the page, and the word that is clicked in it."""

from collections.abc import Callable
from typing import Any, NamedTuple

import plotly.graph_objects as go
import streamlit as st

from dw2v_core.drawing import export
from dw2v_core.drawing.style import Screen


class Pick(NamedTuple):
    word: str
    period: str


def chart(
    answer_draw: Callable[[Screen], go.Figure],
    key: str,
    on_click: Callable[[Pick | None], None] | None = None,
    *,
    about: object = None,
) -> Pick | None:
    """Draw a figure across its parent, and return what is clicked. The click is forgotten when `about` changes.

    `on_click` is a callback. It gets None when a second click takes the first one back.
    """
    drawn = answer_draw(Screen())
    identity = f"chart-{key}-{hash(about)}"
    with st.container(key=f"figure-{key}"):
        event = st.plotly_chart(
            drawn,
            key=identity,
            theme=None,
            config=export.PLOTLY_CONFIG | ({} if drawn.layout.dragmode else {"displayModeBar": False}),
            alt=drawn.layout.meta,
            on_select=(lambda: on_click(_clicked(st.session_state[identity]))) if on_click else "rerun",
            selection_mode="points",
        )
    return _clicked(event)


def _clicked(event: Any) -> Pick | None:
    picks = [point["customdata"] for point in event.selection.points if point.get("customdata")]
    return Pick(*(picks[0].values() if isinstance(picks[0], dict) else picks[0])) if picks else None
