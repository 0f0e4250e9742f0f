import streamlit as st

from dw2v_core.analyses.equivalence import Equivalence
from widgets import models, passages, results
from widgets.controls import control, row, span

with row():
    request = Equivalence(
        word=models.word(),
        period=control(Equivalence, "period", "As used in", placeholder="its peak", width=125),
        **span(Equivalence),
        targets=control(Equivalence, "targets", "Or only in", placeholder="any periods", help=None, width=220),
        top=control(Equivalence, "top", "Answers", width=95),
        min_count=control(Equivalence, "min_count", "Min. uses", width=95),
        also=control(Equivalence, "also", "Further queries", placeholder="word-year, word-year", help=None, width=260),
        exclude=control(Equivalence, "exclude", "Leave out", placeholder="words, with commas", help=None, width=220),
    )

picked = results.figure(request)
tables = models.answer(request).tables
answers = tables["answers"].dropna(subset="similarity")
if len(answers):
    passages.section(list(answers["word"]), picked, answers["period"].iloc[0])

st.subheader("Best answers", anchor=False)
results.table(tables["runs"], "equivalents")
st.subheader("All answers by period", anchor=False)
st.caption("Closest first. In brackets: the cosine (1 is the same meaning) and the answer's uses in that period.")
results.table(tables["by-period"], "answers", saved=tables["answers"])
