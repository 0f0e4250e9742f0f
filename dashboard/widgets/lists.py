"""Named word lists and sets of values. Using one writes its members into the address, so a view needs no study."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import streamlit as st

from dw2v_core.errors import listed
from dw2v_core.study import lists
from state import address, models
from widgets.access import read_only, saving, study
from widgets.messages import explained, plain

Use = Callable[[str, list[str]], dict[str, Any]]  # a name and its members → changes to the address


def menu(key: str, current: Sequence[str], use: Use) -> None:
    with st.popover("Lists", key=f"{key}-lists"):
        shelf(key, current, use)


def shelf(key: str, current: Sequence[str], use: Use, column: str | None = None) -> None:
    """What has a name, and a form to name `current`. With a column, these are sets of its values."""

    model_key = models.current().manifest.key

    def keep() -> None:
        saving(lists.keep, st.session_state[f"{key}-list-name"], current, column, model_key)

    with st.container(width=380), explained():
        if not (named := study().lists(column)):
            state = "shared" if read_only() else "kept in the study yet"
            st.caption(f"No {'set' if column else 'list of words'} is {state}.")
        for name, members in named.items():
            with st.container(horizontal=True, vertical_alignment="center"):
                st.button(plain(name), key=f"{key}-use-{name}", on_click=address.write, kwargs=use(name, members))
                st.caption(plain(listed(members, 4)), width="stretch")
                if not read_only():
                    remove = partial(saving, lists.remove, name, column)
                    st.button("Remove", key=f"{key}-remove-{name}", type="tertiary", on_click=remove)
    if current and not read_only():
        with st.form(f"{key}-naming", clear_on_submit=True, border=False, width=380):
            st.text_input(plain(f"Name for {listed(list(current), 4)}"), key=f"{key}-list-name", max_chars=40)
            st.form_submit_button("Keep in the study", key=f"{key}-list-keep", on_click=keep)
