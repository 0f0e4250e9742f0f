import streamlit as st

from dw2v_core.analyses.popularity import Sizes
from dw2v_core.analyses.trajectory.analysis import Trajectory
from dw2v_core.model import headlines
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.summary import notes_of
from state import address, choice, models
from widgets import navigation, passages, results
from widgets.controls import asked
from widgets.messages import explained, labelled, plain

model = models.current()

examples = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="examples")

with explained():
    passages.figure_with_passages(asked(Trajectory))

with examples:  # after the picture, which need not wait for them
    st.caption("Try", width="content")
    for word in models.example_words(model):
        st.button(plain(word), on_click=address.write, kwargs={"word": word}, size="small")
    if not model.can(Capability.TEXT):
        models.offer_text("State of the Union, with its text", keep_words=False, size="small")
    elif headlines.NAME in choice.available():
        there = dict.fromkeys(address.SCOPE) | {"model": headlines.NAME}
        st.button("News headlines", "open-headlines", on_click=address.write, kwargs=there, size="small")
    navigation.page_link("The paper's figures", "paper")

st.subheader("What else there is", anchor=False)
navigation.overview()

st.subheader("About this model", anchor=False)
if not model.can(Capability.TEXT):
    st.caption(labelled(f"Passages and senses need the original text, and {model.obstacle(Capability.TEXT)}."))
for note in notes_of(model):
    st.caption(labelled(note))
if st.toggle("Show the amount of text in each period", key="sizes-shown"):
    results.figure(Sizes())
