import streamlit as st

from dw2v_core.analyses.collocates import Collocates
from dw2v_core.analyses.passages import Passages
from widgets import concordance, models, onward
from widgets.controls import control, only_in, row, span, tabs, toolbar

models.current().text("Showing passages")

bar, more = toolbar()
with bar:
    shared = {"word": models.word(), **span(Passages)}
    own = st.container(horizontal=True, vertical_alignment="bottom", width="content")
    shared |= {"where": only_in(), "window": more.control(Passages, "window", "How near, in words")}

lines, collocates = tabs("Lines", "Collocates")
if collocates.open:
    company = Collocates(
        **shared, top=more.control(Collocates, "top", "Words listed"), min_count=more.min_uses(Collocates)
    )
    with collocates:
        concordance.collocates(company)
else:
    with own:
        period = control(
            Passages, "period", "Period", placeholder="all", help=None, width=125, on_change=concordance.forget_bar
        )
        near = control(Passages, "near", "Near", placeholder="any word", width=130).strip() or None
    sample = more.control(Passages, "sample", "Random sample", placeholder="all")
    seed = more.control(Passages, "seed", "Draw number", help="The sample's seed: another number, another sample.")
    with lines:
        counted = Passages(**shared, near=near)
        concordance.histogram(counted)
        onward.questions(counted)
        with row():
            sort = control(Passages, "sort", "Sort by", format_func=str.title)
            pager = st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center")
        concordance.listing(Passages(**shared, period=period, near=near, sort=sort, sample=sample, seed=seed), pager)
