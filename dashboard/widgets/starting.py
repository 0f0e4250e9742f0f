"""What the app does around its slow imports. Nothing slow may be imported here."""

import contextlib
from collections.abc import Iterator

import streamlit as st
from threadpoolctl import threadpool_limits


@contextlib.contextmanager
def browser_loading_plotly() -> Iterator[None]:
    """The browser fetches plotly.js for its first chart. A hidden one lets it do that while the server is busy."""
    place = st.empty()
    if st.session_state:  # not the session's first run
        yield
        return
    with place.container(key="first-chart"):
        st.plotly_chart({"data": [{}], "layout": {"template": {}}}, theme=None)
    yield
    place.empty()


@st.cache_resource(show_spinner=False)
def one_blas_thread() -> None:
    """Every run of a page is a thread, and one that a later word replaced computes on. Threaded BLAS makes them all
    queue for one lock, so that runs pile up faster than they end. Training has a process of its own."""
    threadpool_limits(1, "blas")
