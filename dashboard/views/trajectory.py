import streamlit as st

from dw2v_core.analyses.trajectory.analysis import Trajectory
from state import models
from widgets import passages, results, senses
from widgets.controls import asked, control, toolbar
from widgets.questions import questions

MAP_HELP = (
    "“Scaling + t-SNE” places the word's path by metric scaling, and the neighbours around it by t-SNE (openTSNE). "
    "“PCA” shows the two directions in which the vectors differ most, so some labels may be crowded."
)

with toolbar() as more, more():
    control(Trajectory, "neighbors", "Neighbours")
    control(Trajectory, "min_count", "Min. occurrences")
    control(Trajectory, "projection", "Map", help=MAP_HELP)
    control(Trajectory, "play", "Slider in saved HTML", help=None)

request = asked(Trajectory)
tables = models.answer(request).tables  # an error comes alone
passages.figure_with_passages(request)
lead = st.container()
questions(request)
st.subheader("Neighbours by period", anchor=False)
st.caption(
    "The nearest neighbours come first. The brackets give the cosine similarity (1 means the same contexts) and the "
    "neighbour's number of occurrences in that period."
)
results.table(tables["by-period"], "neighbors", saved=tables["neighbors"])
with lead:  # last, since an encoder takes seconds
    senses.lead()
