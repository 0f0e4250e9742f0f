import streamlit as st

from dw2v_core.analyses.collocates import Collocates
from dw2v_core.analyses.passages import Passages
from state import address, models
from widgets import concordance, results
from widgets.controls import asked, control, row, tabs, toolbar
from widgets.questions import questions

Passages.needs.check(models.current())

with toolbar() as more:
    if address.get("tab") == "Collocates":
        with more():
            control(Collocates, "window", "How near, in words")
            control(Collocates, "top", "Words listed")
            control(Collocates, "min_count", "Min. occurrences")
    else:
        control(Passages, "period", "Period", placeholder="all", help=None, width=125)
        control(Passages, "near", "Near", placeholder="any word", width=130)
        with more():
            control(Passages, "window", "How near, in words")
            control(Passages, "document", "Document", placeholder="all")
            control(Passages, "sample", "Random sample", placeholder="all")
            control(
                Passages,
                "seed",
                "Random seed",
                help="The same seed gives the same sample. Change it to draw another sample.",
            )

with tabs("Lines", "Collocates") as tab:
    if tab == "Collocates":
        concordance.collocates(asked(Collocates))
    else:
        counted = asked(Passages, period=None, document=None, top=None, sample=None, seed=None, sort=None)
        results.figure(counted, lambda pick: address.write(period=pick and pick.period), with_table=False)
        questions(counted)
        with row():
            control(Passages, "sort", "Sort by")
            pager = st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center")
        concordance.listing(asked(Passages, top=None), pager)
