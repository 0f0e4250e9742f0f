"""The address is the record of a view. This mends what Streamlit's own binding of controls to it gets wrong."""

from urllib.parse import parse_qs

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from widgets.messages import control_labels

SHARED = ("word", "model")


def is_from_history() -> bool:
    """Whether this run follows Back, Forward or a jump. Bound controls then take the address's values."""
    context = get_script_run_ctx()
    return bool(context and context.is_history_navigation)


def enter(page: str) -> bool:
    """Let only the shared controls follow from the page before. Says whether the page is another one."""
    before, keys = st.session_state.get("entered", (page, set()))
    keys = keys | set(control_labels())
    if page != before:
        # Streamlit would hand a control's last value to the next control with its key, on any page.
        for key in keys.difference(SHARED):
            st.session_state.pop(key, None)
        keys = set()
        if is_from_history():
            _recover()
    st.session_state["entered"] = (page, keys | set(st.query_params))
    return page != before


def _recover() -> None:
    """Streamlit drops every parameter that the page before had too, even from an address gone back to."""
    if context := get_script_run_ctx():
        asked = parse_qs(context.query_string, keep_blank_values=True)
        for key in asked.keys() - set(st.query_params) - {"embed", "embed_options", *SHARED}:
            restate(key, asked[key])


def restate(key: str, values: list[str]) -> None:
    """Set a parameter as if the address had come with it, before its control is drawn."""
    if context := get_script_run_ctx():
        with context.session_state.query_params() as parameters:
            parameters.set_corrected_value(key, values, "string_array_value")
            parameters.set_initial_query_params_from_current()
