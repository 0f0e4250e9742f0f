"""The dashboard's entry: navigation, and the controls that every page shares."""

import streamlit as st

from dw2v_core.installation import ASSETS
from widgets import starting

st.set_page_config(page_icon=ASSETS / "favicon.svg", layout="wide")
st.logo(ASSETS / "logo.svg", size="large")
st.html(ASSETS / "dashboard.css")

with starting.browser_loading_plotly():
    from widgets import choice, models, navigation, viewport
    from widgets.messages import control_labels, explained
starting.one_blas_thread()

page = navigation.current_page()
viewport.measure()
control_labels().clear()
with explained():
    choice.choose()
    navigation.header(page)
    if page.url_path != "corpus":  # the one page that needs no model
        models.current()
    page.run()
    if page.url_path != "corpus":
        models.index_soon(models.current())
