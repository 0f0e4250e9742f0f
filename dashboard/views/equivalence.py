import streamlit as st

from dw2v_core.analyses.equivalence import Equivalence
from dw2v_core.model.spelling import split_query
from state import models
from widgets import passages, results
from widgets.controls import asked, control, toolbar
from widgets.questions import questions

model = models.current()
own_period = split_query(models.word(dated=True), model, model.periods)[1]
with toolbar() as more:
    control(Equivalence, "period", "As used in", placeholder="as typed" if own_period else "its peak", width=125)
    with more():
        control(Equivalence, "top", "Answers")
        control(Equivalence, "min_count", "Min. uses")
        control(Equivalence, "targets", "Periods to search", placeholder="all between From and To", help=None)
        control(Equivalence, "exclude", "Words to skip", placeholder="words, with commas", help=None)

request = asked(Equivalence)
passages.figure_with_passages(request)
questions(request)
tables = models.answer(request).tables

st.subheader("Best answers", anchor=False)
results.table(tables["runs"], "equivalents")
st.subheader("All answers by period", anchor=False)
st.caption("Closest first. In brackets: the similarity (1 is the same use) and the answer's uses in that period.")
results.table(tables["by-period"], "answers", saved=tables["answers"])
