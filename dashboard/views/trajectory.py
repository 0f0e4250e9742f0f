import streamlit as st

from dw2v_core.analyses.trajectory.analysis import Trajectory
from state import models
from widgets import passages, results, senses
from widgets.controls import asked, control, toolbar
from widgets.questions import questions

MAP_HELP = (
    "The first places the path by metric scaling, and its neighbours around it by t-SNE (openTSNE). "
    "PCA keeps the widest differences, and may crowd the rest."
)

with toolbar() as more, more():
    control(Trajectory, "neighbors", "Neighbours")
    control(Trajectory, "min_count", "Min. uses")
    control(Trajectory, "projection", "Map", help=MAP_HELP)
    control(Trajectory, "play", "Slider in saved HTML", help=None)

request = asked(Trajectory)
tables = models.answer(request).tables  # an error comes alone
passages.figure_with_passages(request)
lead = st.container()
questions(request)
st.subheader("Neighbours by period", anchor=False)
st.caption("Closest first. In brackets: the similarity (1 is the same use) and the neighbour's uses in that period.")
results.table(tables["by-period"], "neighbors", saved=tables["neighbors"])
with lead:  # last, since an encoder takes seconds
    senses.lead()
