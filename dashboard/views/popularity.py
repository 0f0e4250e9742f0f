import streamlit as st

from dw2v_core.analyses.popularity import Popularity
from widgets import models, passages, results
from widgets.controls import control, only_in, row, span

with row():
    request = Popularity(
        word=models.word(),
        also=control(Popularity, "also", "Further words", placeholder="with commas", help=None, width=260),
        **span(Popularity),
        min_count=control(Popularity, "min_count", "Min. uses", width=95),
        scaled=control(Popularity, "scaled", "Scale by period"),
        where=only_in(),
    )

passages.figure_with_passages(request)
st.caption(
    "The norm, a vector's length, grows as a word settles into a company of its own, and is smoother than frequency. "
    "It also grows with the amount of text in a period: scale by period to take that out."
)
st.subheader("By period", anchor=False)
results.table(models.answer(request).data.drop(columns="time").dropna(axis="columns", how="all"), "popularity")
