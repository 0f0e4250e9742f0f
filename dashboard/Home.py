"""The dashboard's entry. It imports little, so that the browser can load its plotting code while Python loads ours."""

import streamlit as st

from dw2v_core.config.installation import ASSETS

st.set_page_config(page_icon=ASSETS / "favicon.svg", layout="wide")
st.logo(ASSETS / "logo.svg", size="large")
st.html(ASSETS / "dashboard.css")
is_first_run = "status" not in st.session_state
st.session_state["status"] = st.container(key="status")
unseen = st.session_state["status"].empty()
if is_first_run:
    unseen.plotly_chart({"data": [{"type": "scatter"}], "layout": {"template": {}}}, key="unseen", theme=None)

from widgets import frame  # noqa: E402

frame.show()
unseen.empty()
