import streamlit as st

from dw2v_core.analyses.atlas.analysis import Atlas
from state import address, models
from widgets import navigation, results
from widgets.chart import Pick
from widgets.controls import asked, control, toolbar

CLICKED = "atlas-clicked"


def remember(pick: Pick | None) -> None:
    """A callback cannot change the page."""
    st.session_state[CLICKED] = pick


if pick := st.session_state.pop(CLICKED, None):
    navigation.go_to("trajectory", word=pick.word)

if address.get("word").strip():
    request = asked(Atlas)
else:
    with toolbar():
        control(Atlas, "top", "Words with arrows")
    request = asked(Atlas, word=None, also=())

moves = models.answer(request).tables["moves"]
results.figure(request, remember)
st.caption(
    "Drag across a part of the map to zoom in and see more words, and double-click to go back. Click a word to open "
    "its trajectory. Type words to see how they moved, or empty the search box to see the words that changed most."
)
results.table(moves[["word", "verdict", "period", "region_before", "region_after"]], "moves")
