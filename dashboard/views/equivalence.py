import streamlit as st

from dw2v_core.analyses.equivalence import Equivalence, whole_queries
from dw2v_core.model.spelling import split_query
from widgets import models, passages, results
from widgets.controls import control, only_in, row, span

model = models.current()
own_period = split_query(models.word(), model, model.periods)[1]
with row():
    request = Equivalence(
        word=models.word(),
        period=control(
            Equivalence, "period", "As used in", placeholder="as typed" if own_period else "its peak", width=125
        ),
        **span(Equivalence),
        targets=control(Equivalence, "targets", "Or only in", placeholder="any periods", help=None, width=220),
        top=control(Equivalence, "top", "Answers", width=95),
        min_count=control(Equivalence, "min_count", "Min. uses", width=95),
        also=tuple(
            whole_queries(
                model,
                control(
                    Equivalence, "also", "Further queries", placeholder="word-year, word-year", help=None, width=260
                ),
            )
        ),
        exclude=control(Equivalence, "exclude", "Leave out", placeholder="words, with commas", help=None, width=220),
        where=only_in(),
    )

passages.figure_with_passages(request)
tables = models.answer(request).tables

st.subheader("Best answers", anchor=False)
results.table(tables["runs"], "equivalents")
st.subheader("All answers by period", anchor=False)
st.caption("Closest first. In brackets: the cosine (1 is the same meaning) and the answer's uses in that period.")
results.table(tables["by-period"], "answers", saved=tables["answers"])
