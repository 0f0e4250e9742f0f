import streamlit as st

from dw2v_core.analyses.gallery import gallery
from dw2v_core.model import headlines
from widgets import choice, models, navigation, passages
from widgets.messages import explained, plain

WHOSE = {"paper": "The paper's words", "own": "This model's own words"}

if models.papers_words():
    whose = st.segmented_control(
        "Words",
        list(WHOSE),
        default="paper",
        required=True,
        format_func=WHOSE.__getitem__,
        key="whose",
        bind="query-params",
        label_visibility="collapsed",
    )
    if whose == "paper":
        lacking = f"{st.session_state['model']} lacks the paper's words, so the model {headlines.NAME} answers here."
        st.markdown(plain(lacking))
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
        st.button("Open in its own page", key=f"edit-{key}", on_click=navigation.open_request, args=(request,))
