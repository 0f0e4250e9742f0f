import streamlit as st

from dw2v_core.analyses.equivalence import Equivalence, whole_queries
from dw2v_core.analyses.passages import Passages
from dw2v_core.model.spelling import split_query
from widgets import models, onward, passages, results
from widgets.controls import control, further_words, only_in, span, toolbar

model = models.current()
own_period = split_query(models.word(), model, model.periods)[1]
bar, more = toolbar()
with bar:
    request = Equivalence(
        word=models.word(),
        also=tuple(whole_queries(model, further_words(Equivalence, "word-year, word-year"))),
        **span(Equivalence),
        period=control(
            Equivalence, "period", "As used in", placeholder="as typed" if own_period else "its peak", width=125
        ),
        where=only_in(),
        top=more.control(Equivalence, "top", "Answers"),
        min_count=more.min_uses(Equivalence),
        targets=more.control(
            Equivalence, "targets", "Periods to search", placeholder="all between From and To", help=None
        ),
        exclude=more.control(Equivalence, "exclude", "Words to skip", placeholder="words, with commas", help=None),
    )

passages.figure_with_passages(request)
onward.questions(request, linked=[Passages])
tables = models.answer(request).tables

st.subheader("Best answers", anchor=False)
results.table(tables["runs"], "equivalents")
st.subheader("All answers by period", anchor=False)
st.caption("Closest first. In brackets: the similarity (1 is the same use) and the answer's uses in that period.")
results.table(tables["by-period"], "answers", saved=tables["answers"])
