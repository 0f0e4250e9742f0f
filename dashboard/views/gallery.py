import streamlit as st

from dw2v_core.analyses.gallery import gallery
from widgets import models, navigation, passages
from widgets.messages import explained, plain

model = models.current()
about, exhibits = gallery(model, models.example_words(model))
st.caption(about)

for exhibit in exhibits:
    st.subheader(exhibit.name, anchor=False, divider="gray")
    st.caption(plain(exhibit.caption))
    for number, request in enumerate(exhibit.requests):
        key = f"{exhibit.name.replace(' ', '-')}-{number}"
        with explained():
            passages.figure_with_passages(request, key)
        st.button("Open in its own page", key=f"edit-{key}", on_click=navigation.open_request, args=(request,))
