import streamlit as st

from dw2v_core.analyses.senses import Senses
from widgets import encoder, models, passages, results, senses
from widgets.controls import asked, control, toolbar
from widgets.questions import questions

models.current().text("Telling senses apart")
with st.sidebar:  # where its script takes no room from the page
    encoder.note_in_address()

with toolbar() as more:
    control(Senses, "show", "Show", help=None)
    encoder.choice()
    editor = st.container(width="content")
    with more():
        control(Senses, "k", "Number of senses", placeholder="automatic")
encoder.offer()
request = asked(Senses, encoder=encoder.chosen())
with editor:
    senses.editor(request)

tables = models.answer(request).tables
left, right = results.beside()
with left:
    results.figure(request, passages.open_at)
    questions(request)
with right, st.container(key="senses"):
    if pick := passages.picked():
        senses.passages_of(pick, request)
    else:
        st.caption("Click a band for that sense's passages in that period.")
    senses.cards(request)

st.subheader("Shares by period", anchor=False)
st.caption("Lower and upper bound a 95% interval, which takes each use's sense as given.")
results.table(tables["shares"], "shares", column_config={"per_million": "per million"})
