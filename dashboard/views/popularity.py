import streamlit as st

from dw2v_core.analyses.popularity import Popularity
from state import models
from widgets import passages, results
from widgets.controls import asked, control, toolbar
from widgets.questions import questions

with toolbar() as more:
    control(Popularity, "scaled", "Scale by period", help="Allow for the amount of text in each period.")
    with more():
        control(Popularity, "min_count", "Min. uses")

request = asked(Popularity)
passages.figure_with_passages(request)
st.caption(
    "A word is established when it keeps a company of its own. The measure is the length of its vector (“norm” in the "
    "table), which is smoother than frequency. It also grows with a period's text: scale by period to take that out."
)
questions(request)
st.subheader("By period", anchor=False)
results.table(models.answer(request).data.drop(columns="time").dropna(axis="columns", how="all"), "popularity")
