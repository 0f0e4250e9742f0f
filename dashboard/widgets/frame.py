"""One run of the app: the sidebar, and the page that the address names."""

import contextlib
import importlib
import sys
import threading

import streamlit as st
from streamlit.navigation.page import StreamlitPage
from threadpoolctl import threadpool_limits

from dw2v_core.compute import work
from dw2v_core.encoders.names import ONLY_RECOMMENDED
from dw2v_core.errors import Dw2vError
from dw2v_core.following.current_labels import APP_RECORDS
from state import choice, models
from widgets import access, ahead, chart, navigation, own_senses, search
from widgets.messages import control_labels, explained

# Every run of a page is a thread, and one that a later word replaced computes on. Threaded BLAS makes them all queue
# for one lock, so that runs pile up faster than they end. Training has a process of its own.
threadpool_limits(1, "blas")
# The server's thread waits this long for Python's lock several times for each element that it sends, while the run
# computes on. With the usual 5 ms, a finished figure would queue behind the work that follows it.
sys.setswitchinterval(0.0005)
# It takes a second, in which the model can be opened and the word's neighbours found.
threading.Thread(target=importlib.import_module, args=("openTSNE",), daemon=True).start()


@ahead.postponed()
def show() -> None:
    access.hide_tracebacks()
    ONLY_RECOMMENDED.set(access.read_only())
    APP_RECORDS.set(own_senses.records_of)
    page = navigation.current_page()
    control_labels().clear()
    menu, status = st.sidebar.container(), st.session_state["status"]
    with status:
        chart.listen_for_widths()
    # The spinner shows if the run takes over half a second, whichever part of it is slow.
    with status.container().spinner("Working…"), explained():
        try:
            choice.choose()
        finally:  # the way to the Corpus page stays open, whatever is wrong with the models
            with menu:
                navigation.menu()
        if page.url_path == "corpus":  # the one page that needs no model, and that moves and deletes them
            _show_page(page, needs_model=False)
        else:
            with models.held():
                _show_page(page, needs_model=True)
                ahead.start(models.current())
    work.return_freed_memory()


def _show_page(page: StreamlitPage, needs_model: bool) -> None:
    with contextlib.suppress(Dw2vError):  # the page itself says what is wrong with the model
        models.describe()
    suggestions = st.session_state["status"].container()
    with navigation.header(page):
        if needs_model:
            models.current()
        page.run()
    with contextlib.suppress(Dw2vError), suggestions:  # last, since the vocabulary is the largest message of a page
        navigation.run_in_browser(search.suggestion_script(models.current()))
