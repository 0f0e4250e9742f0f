import streamlit as st

from dw2v_core.analyses.gallery import gallery
from dw2v_core.model import headlines
from widgets import choice, models, navigation, passages
from widgets.controls import switch
from widgets.messages import explained, plain

WHOSE = {"paper": "The paper's words", "own": "This model's own words"}

if models.papers_words() and switch("whose", "Words", WHOSE) == "paper":
    st.markdown(plain(f"{choice.name()} lacks the paper's words, so the model {headlines.NAME} answers here."))
    choice.borrow(headlines.NAME)

model = models.current()
about, exhibits = gallery(model)
st.caption(plain(about))
passages.explain_absence()

for exhibit in exhibits:
    st.subheader(exhibit.name, anchor=False, divider="gray")
    st.caption(plain(exhibit.caption))
    for number, request in enumerate(exhibit.requests):
        key = f"{exhibit.name.replace(' ', '-')}-{number}"
        with explained():
            passages.figure_with_passages(request, key)
        navigation.link("Open in its own page", request, f"edit-{key}")
