import streamlit as st

from dw2v_core.analyses.senses import Senses
from widgets import models, onward, results, senses, viewport
from widgets.controls import control, only_in, span, toolbar

FIGURE_SHARE = 0.64
SHOWN = {"shares": "Shares", "frequency": "Per million", "intervals": "Intervals"}

models.current().text("Telling senses apart")

bar, more = toolbar()
with bar:
    periods = span(Senses)
    own = st.container(horizontal=True, vertical_alignment="bottom", width="content")
    where = only_in()
    senses.forget_edits_of_another(models.word(), where)
    with own:
        request = Senses(
            word=models.word(),
            where=where,
            **periods,
            show=control(Senses, "show", "Show", format_func=SHOWN.get, help=None),
            k=more.control(Senses, "k", "Number of senses", placeholder="automatic", on_change=senses.forget_edits),
            **senses.edits(),
        )
        senses.editor(request)

tables = models.answer(request).tables
left, right = viewport.columns(FIGURE_SHARE, 1 - FIGURE_SHARE)
with left:
    pick = results.figure(request, share=FIGURE_SHARE if viewport.is_wide() else 1)
    onward.questions(request)
with right, st.container(height=540 if viewport.is_wide() else "content", border=False, key="senses"):
    if pick:
        senses.passages_of(pick, tables["shares"])
    else:
        st.caption("Click a band for that sense's passages in that period.")
    senses.cards(request)

st.subheader("Shares by period", anchor=False)
st.caption("Lower and upper bound a 95% interval, which takes each use's sense as given.")
results.table(tables["shares"], "shares", column_config={"per_million": "per million"})
