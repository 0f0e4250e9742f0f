import streamlit as st

from dw2v_core.analyses.collocates import Collocates
from dw2v_core.analyses.passages import Passages
from widgets import concordance, models
from widgets.controls import control, only_in, row, span

models.current().text("Showing passages")

with row():
    shared = {"word": models.word(), **span(Passages)}
    own = st.container(horizontal=True, vertical_alignment="bottom", width="content")
    shared |= {"window": control(Passages, "window", "Window", width=85), "where": only_in()}

lines, collocates = st.tabs(["Lines", "Collocates"], key="tab", on_change="rerun", bind="query-params")
if collocates.open:
    with own:
        company = Collocates(
            **shared,
            top=control(Collocates, "top", "Collocates", width=105),
            min_count=control(Collocates, "min_count", "Min. uses", width=95),
        )
    with collocates:
        concordance.collocates(company)
else:
    with own:
        period = control(
            Passages, "period", "Period", placeholder="all", help=None, width=125, on_change=concordance.forget_bar
        )
        near = control(Passages, "near", "Near", placeholder="any word", width=130).strip() or None
    with lines:
        concordance.histogram(Passages(**shared, near=near))
        with row():
            request = Passages(
                **shared,
                period=period,
                near=near,
                sort=control(Passages, "sort", "Sort by", format_func=str.title),
                sample=control(Passages, "sample", "Random sample", placeholder="all", width=135),
                seed=control(Passages, "seed", "Seed", width=85),
            )
            pager = st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center")
        concordance.listing(request, pager)
