import streamlit as st

from dw2v_core.analyses.popularity import Sizes
from dw2v_core.analyses.trajectory.analysis import Trajectory
from dw2v_core.model import headlines
from dw2v_core.model.summary import notes_of
from state import address, models
from widgets import passages, results
from widgets.controls import asked
from widgets.messages import explained, labelled, plain
from widgets.questions import questions

model = models.current()

examples = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="examples")

with explained():
    request = asked(Trajectory)
    passages.figure_with_passages(request)
    questions(request)

with examples:  # after the picture, which need not wait for them
    st.caption("Try", width="content")
    for word in models.example_words(model):
        st.button(plain(word), on_click=address.write, kwargs={"word": word}, size="small")
    if papers_words := models.papers_words():
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content", key="papers"):
            st.caption("The paper's words, in news headlines", width="content")
            for word in papers_words:
                there = dict.fromkeys(address.SCOPE) | {"word": word, "model": headlines.NAME}
                st.button(plain(word), f"paper-{word}", on_click=address.write, kwargs=there, size="small")

st.divider()
results.figure(Sizes())
for note in notes_of(model):
    st.caption(labelled(note))
