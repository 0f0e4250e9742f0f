"""The pages, their headers, and jumps between them."""

import contextlib
import dataclasses
from typing import NamedTuple

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from dw2v_core.analyses import ANALYSES
from dw2v_core.analyses.request import Request
from dw2v_core.errors import Dw2vError
from widgets import access, models


class Entry(NamedTuple):
    group: str
    title: str
    icon: str
    purpose: str
    has_word: bool = False


PAGES = {
    "home": Entry(
        "", "Home", "home", "dw2v shows how a word's meaning moved, from the company it kept in each period.", True
    ),
    **{
        each.name: Entry(each.page.group, each.name.title(), each.page.icon, each.purpose, each.page.has_word)
        for each in ANALYSES
        if each.page
    },
    "gallery": Entry(
        "The paper",
        "Gallery",
        "gallery_thumbnail",
        "The figures and tables of the DW2V paper, drawn live from this model.",
    ),
    "corpus": Entry(
        "Your data", "Corpus", "folder_open", "Train a model on your own dated text. It stays on this computer."
    ),
}
_SHARED_CONTROLS = ("word", "model")
_TO_THE_TOP = "<script class=scroll>document.querySelector('[data-testid=stMain]').scrollTo(0, 0); // {}</script>"


def _page(name: str) -> StreamlitPage:
    entry = PAGES[name]
    icon = f":material/{entry.icon}:"
    return st.Page(f"views/{name}.py", title=entry.title, icon=icon, url_path=name, default=name == "home")


def current_page() -> StreamlitPage:
    groups: dict[str, list[StreamlitPage]] = {}
    for name, entry in PAGES.items():
        if name != "corpus" or not access.read_only():
            groups.setdefault(entry.group, []).append(_page(name))
    page = st.navigation(groups, expanded=True)
    if "jump" in st.session_state:
        _land(page)
    # The script runs whenever its text changes. Streamlit would keep the scroll position over a jump.
    st.html(_TO_THE_TOP.format(st.session_state.get("jumps", 0)), unsafe_allow_javascript=True)
    st.set_page_config(page_title=f"{page.title} · dw2v")
    return page


def _land(page: StreamlitPage) -> None:
    name, values = st.session_state.pop("jump")
    if name != (page.url_path or "home"):
        # A control that is not on screen yet takes its first value from the URL only.
        shared = {key: value for key, value in values.items() if key in _SHARED_CONTROLS}
        st.session_state["jump"] = (name, shared)
        st.switch_page(_page(name), query_params={key: values[key] for key in values.keys() - shared})
    st.session_state.update(values, jumps=st.session_state.get("jumps", 0) + 1)


def header(page: StreamlitPage) -> None:
    """The word box belongs to the entry script, so that it keeps its value from page to page."""
    entry = PAGES[page.url_path or "home"]
    left, right = st.columns([2, 1], vertical_alignment="bottom") if entry.has_word else (st.container(), st.sidebar)
    left.title(entry.title if page.url_path else "Words through time", anchor=False)
    left.caption(entry.purpose)
    example = ""
    with st.sidebar, contextlib.suppress(Dw2vError):  # the page itself says what is wrong with the model
        models.describe()
        example = models.example_words(models.current())[0]
    placeholder = f"Type a word, such as {example}"
    right.text_input(
        "Word", key="word", bind="query-params", placeholder=placeholder, max_chars=200, icon=":material/search:"
    )


def jump(page: str, **values: object) -> None:
    """A callback: go to a page with these controls set."""
    st.session_state["jump"] = (page, values)


def open_request(request: Request) -> None:
    """A callback: show this request on its own page."""
    values = {}
    for field in dataclasses.fields(request):
        value = getattr(request, field.name)
        if value != field.default:
            is_list_of_words = isinstance(value, tuple) and not field.metadata.get("period")
            values[field.name] = ", ".join(value) if is_list_of_words else value
    jump(request.name, **values)
