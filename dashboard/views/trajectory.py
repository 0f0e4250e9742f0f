import streamlit as st

from dw2v_core.analyses.passages import Passages
from dw2v_core.analyses.senses import Senses
from dw2v_core.analyses.trajectory import Trajectory
from widgets import models, onward, passages, results, senses
from widgets.controls import control, further_words, only_in, span, toolbar

MAPS = {"tsne": "Scaling + t-SNE", "pca": "PCA"}
MAP_HELP = (
    "The first places the path by metric scaling, and its neighbours around it by t-SNE (openTSNE). "
    "PCA keeps the widest differences, and may crowd the rest."
)

bar, more = toolbar()
with bar:
    request = Trajectory(
        word=models.word(),
        also=further_words(Trajectory),
        **span(Trajectory),
        play=control(Trajectory, "play", "Play", help=None),
        where=only_in(),
        neighbors=more.control(Trajectory, "neighbors", "Neighbours"),
        min_count=more.min_uses(Trajectory),
        projection=more.control(Trajectory, "projection", "Map", format_func=MAPS.get, help=MAP_HELP),
    )

passages.figure_with_passages(request)
senses.lead(request)
onward.questions(request, linked=(Passages, Senses))
tables = models.answer(request).tables

st.subheader("Neighbours by period", anchor=False)
st.caption("Closest first. In brackets: the similarity (1 is the same use) and the neighbour's uses in that period.")
results.table(tables["by-period"], "neighbors", saved=tables["neighbors"])
