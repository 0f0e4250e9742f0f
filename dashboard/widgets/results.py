"""Showing an answer's figure and tables, each with its Export menu."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dw2v_core.analyses.request import Request
from dw2v_core.drawing import export
from state import address, models
from widgets import exports
from widgets.chart import Pick, chart, drawing
from widgets.messages import plain, warn


def figure(
    request: Request,
    on_click: Callable[[Pick | None], None] | None = None,
    *,
    with_table: bool = True,
    notes_below: bool = False,
) -> list[Pick]:
    """Draw the request's figure, and return all that can be clicked in it."""
    answer = models.answer(request)
    about = models.current().folder, request
    drawn = drawing(answer.draw, request.name, about).figure
    notes = [note for note in answer.notes if note not in " ".join(drawn.layout.meta["above"])]
    with st.container(gap="xsmall"):  # always there, so that the chart keeps its place
        warn(answer.warnings)
        if not notes_below:
            for note in notes:
                st.caption(plain(note))
    with st.container(gap=None):
        corner = st.container()
        chart(answer.draw, request.name, on_click, about=about)
        with corner:  # after the chart, which need not wait for a preview
            exports.figure_menu(request, answer, with_table)
    if notes_below and notes:
        st.caption(plain(" ".join(notes)))
    warn(export.fonts_of(drawn)[1])
    return list(dict.fromkeys(Pick(*each) for trace in drawn.data for each in trace.customdata or ()))


def beside() -> list[DeltaGenerator]:
    """Places for a figure and its panel. On a narrow screen the style sheet puts one under the other."""
    return list(st.container(key="beside").columns([2, 1]))


def table(data: pd.DataFrame, name: str, *, saved: pd.DataFrame | None = None, **details: Any) -> None:
    """`saved` is a longer form, offered for download beside the one shown."""
    decimals = {
        column: st.column_config.NumberColumn(format="%.0f" if values.abs().max() >= 1000 else "%.3f")
        for column, values in data.select_dtypes("floating").items()
    }
    details["column_config"] = decimals | details.get("column_config", {})
    st.dataframe(data, hide_index=True, placeholder="", **details)
    # A column of small charts has no text to save.
    exports.table_menu(lambda: data.drop(columns="curve", errors="ignore"), name, long_form=saved)


def clickable_table(data: pd.DataFrame, name: str, on_click: Callable[[int, str], None], **details: Any) -> None:
    """`on_click` is a callback, which gets a cell's row number and column."""
    # A cell stays marked only in the view in which it was clicked.
    view = [each for each in address.parameters().items() if each[0] != "row"]
    key = f"table-{name}-{hash((repr(view), *data.iloc[:, 0]))}"

    def clicked() -> None:
        for row, column in st.session_state[key].selection.cells:
            on_click(row, column)

    with st.container(key=f"table-{name}"):
        table(data, name, key=key, on_select=clicked, selection_mode="single-cell", **details)
