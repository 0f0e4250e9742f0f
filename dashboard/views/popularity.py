import streamlit as st

from dw2v_core.analyses.popularity import Popularity
from state import models
from widgets import passages, results
from widgets.controls import asked, control, toolbar
from widgets.questions import questions

with toolbar() as more:
    control(Popularity, "scaled", "Scale by period", help="Allow for the amount of text in each period.")
    with more():
        control(Popularity, "panels", "Panels", help=None)
        control(Popularity, "min_count", "Min. occurrences")

request = asked(Popularity)
passages.figure_with_passages(request)
st.caption(
    "The vector norm is the length of a word's vector. It grows as the word gains distinctive contexts, and it is "
    "smoother than frequency. It also grows with the amount of text in a period, and “Scale by period” corrects for "
    "that."
)
questions(request)
st.subheader("By period", anchor=False)
results.table(models.answer(request).data.drop(columns="time").dropna(axis="columns", how="all"), "popularity")
