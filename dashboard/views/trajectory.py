import streamlit as st

from dw2v_core.analyses.trajectory import Trajectory
from widgets import models, passages, results, senses
from widgets.controls import control, only_in, row, span

with row():
    request = Trajectory(
        word=models.word(),
        also=control(Trajectory, "also", "Further words", placeholder="with commas", help=None, width=120),
        **span(Trajectory),
        neighbors=control(Trajectory, "neighbors", "Neighbours", width=100),
        projection=control(Trajectory, "projection", "Map", format_func={"tsne": "t-SNE", "pca": "PCA"}.get),
        min_count=control(Trajectory, "min_count", "Min. uses", width=95),
        play=control(Trajectory, "play", "Play", help=None),
        where=only_in(),
    )

passages.figure_with_passages(request)
senses.lead(request)
tables = models.answer(request).tables

st.subheader("Neighbours by period", anchor=False)
st.caption("Closest first. In brackets: the cosine (1 is the same meaning) and the neighbour's uses in that period.")
results.table(tables["by-period"], "neighbors", saved=tables["neighbors"])
