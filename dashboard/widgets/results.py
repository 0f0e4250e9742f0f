"""Showing an answer's figure and tables, each with its downloads."""

from collections.abc import Callable
from typing import Any, NamedTuple

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from dw2v_core.analyses.request import Request
from dw2v_core.drawing import export
from widgets import exports, models, viewport
from widgets.messages import plain, warn


class Pick(NamedTuple):
    word: str
    period: str


def chart(drawn: go.Figure, **details: Any) -> Any:
    config = export.PLOTLY_CONFIG | ({} if drawn.layout.dragmode else {"displayModeBar": False})
    return st.plotly_chart(drawn, width="content", theme=None, config=config, alt=drawn.layout.meta, **details)


def figure(request: Request, *, share: float = 1, key: str = "") -> Pick | None:
    """Draw the request's figure. Returns the word and period that the user clicked, if any."""
    return clickable_figure(request, share, key)[0]


def clickable_figure(
    request: Request,
    share: float,
    key: str,
    *,
    on_pick: Callable[[Pick | None], None] | None = None,
    about: object = None,
) -> tuple[Pick | None, list[Pick]]:
    """What was clicked, and all that can be. `on_pick` is a callback. The click is forgotten when `about` changes."""
    answer = models.answer(request)
    key = key or request.name
    warn(answer.warnings)
    for note in answer.notes:
        st.caption(plain(note))
    drawn = answer.draw(viewport.screen(share))
    with st.container(key=f"figure-{key}"):
        # A new request is a new chart, so a click on the old one does not linger.
        identity = f"chart-{key}-{hash((st.session_state['model'], request, about))}"
        on_select = (lambda: on_pick(_clicked(st.session_state[identity]))) if on_pick else "rerun"
        event = chart(drawn, key=identity, on_select=on_select, selection_mode="points")
    exports.figure_downloads(request, answer, key)
    warn(export.fonts_of(drawn)[1])
    return _clicked(event), list(dict.fromkeys(Pick(*each) for trace in drawn.data for each in trace.customdata or ()))


def _clicked(event: Any) -> Pick | None:
    picks = [point["customdata"] for point in event.selection.points if point.get("customdata")]
    return Pick(*(picks[0].values() if isinstance(picks[0], dict) else picks[0])) if picks else None


def table(data: pd.DataFrame, name: str, *, saved: pd.DataFrame | None = None, **details: Any) -> Any:
    """`saved` is a longer form, offered for download beside the one shown."""
    decimals = {
        column: st.column_config.NumberColumn(format="%.0f" if values.abs().max() >= 1000 else "%.3f")
        for column, values in data.select_dtypes("floating").items()
    }
    details["column_config"] = decimals | details.get("column_config", {})
    event = st.dataframe(data, hide_index=True, placeholder="", **details)
    shown = [
        column
        for column in details.get("column_order") or data.columns
        if column in data and _is_written(details["column_config"].get(column, column))
    ]
    exports.table_downloads(data[shown], name, saved)
    return event


def _is_written(config: Any) -> bool:
    """Whether a column is neither hidden nor a small chart."""
    kind = (config.get("type_config") or {}).get("type", "") if isinstance(config, dict) else ""
    return config is not None and not kind.endswith("_chart")


def pickable_table(
    data: pd.DataFrame, name: str, *, first: bool = True, about: object = None, **details: Any
) -> pd.Series | None:
    """A table in which a click picks a row. Until then the first row is picked, if `first`.

    The click is forgotten when `about` changes.
    """
    identity = f"table-{name}-{hash((about, *data.iloc[:, 0]))}"
    with st.container(key=f"table-{name}"):
        cells = table(
            data, name, key=identity, on_select="rerun", selection_mode="single-cell", **details
        ).selection.cells
    return data.iloc[cells[0][0]] if cells else data.iloc[0] if first and len(data) else None
