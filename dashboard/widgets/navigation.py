"""The pages, their headers, and the links between them."""

import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple
from uuid import uuid4

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from dw2v_core.analyses import ANALYSES
from dw2v_core.config.installation import ASSETS
from state import address, models
from widgets import access, scope, search
from widgets.messages import explained, warn

# The tabs of Changes that other pages link to.
DROVE, LED, CHART, LAWS = "What drove it", "Who led", "Against frequency", "Laws of change"
_HISTORY_SCRIPT = (ASSETS / "history.js").read_text(encoding="utf-8")
_MENU_SCRIPT = (ASSETS / "menu.js").read_text(encoding="utf-8")

_FOLLOW_ONWARD_LINK = """(function follow() {
  const link = document.querySelector(".st-key-onward a");
  if (link) link.click();
  else requestAnimationFrame(follow);
})();"""


class Entry(NamedTuple):
    group: str
    title: str
    icon: str
    purpose: str
    scope: tuple[str, ...] = ()  # the part that it obeys


def _analysis(name: str, group: str, icon: str, obeys: tuple[str, ...] = address.SCOPE) -> Entry:
    return Entry(group, name.title(), icon, next(each.purpose for each in ANALYSES if each.name == name), obeys)


PAGES = {
    "home": Entry(
        "",
        "Home",
        "home",
        "dw2v shows semantic change: how a word's meaning moved over time.",
        address.SCOPE,
    ),
    "trajectory": _analysis("trajectory", "Follow a word", "route"),
    "popularity": _analysis("popularity", "Follow a word", "monitoring"),
    "equivalence": _analysis("equivalence", "Follow a word", "swap_horiz"),
    "senses": _analysis("senses", "Follow a word", "stacked_bar_chart"),
    "passages": _analysis("passages", "Follow a word", "format_quote"),
    "changes": _analysis("changes", "Discover", "troubleshoot"),
    "atlas": _analysis("atlas", "Discover", "map"),
    "compare": _analysis("compare", "Discover", "compare_arrows"),
    "groups": _analysis("groups", "Discover", "groups"),
    "keywords": _analysis("keywords", "Discover", "key", ("start", "end")),
    "paper": Entry(
        "Yao et al.",
        "The paper",
        "article",
        "The figures and tables of “Dynamic Word Embeddings for Evolving Semantic Discovery”, reproduced.",
    ),
    "evaluation": _analysis("evaluation", "Yao et al.", "fact_check", ()),
    "study": Entry("Your data", "Study", "menu_book", "Your figures, passages and notes, to save as one report."),
    "corpus": Entry(
        "Your data", "Corpus", "folder_open", "Train a model on your own dated text. It stays on this computer."
    ),
}


def _page(name: str) -> StreamlitPage:
    entry = PAGES[name]
    icon = f":material/{entry.icon}:"
    return st.Page(f"views/{name}.py", title=entry.title, icon=icon, url_path=name, default=name == "home")


def current_page() -> StreamlitPage:
    page = st.navigation([_page(name) for name in _served()], position="hidden")
    address.enter(page.url_path)
    st.set_page_config(page_title=f"{page.title} · dw2v")
    run_in_browser(f"{_HISTORY_SCRIPT} // {uuid4()}")  # in every run
    run_in_browser(f"document.querySelector('[data-testid=stMain]').scrollTo(0, 0); // on arriving at {page.title}")
    run_in_browser(_MENU_SCRIPT)
    return page


def _served() -> list[str]:
    return [name for name in PAGES if name != "corpus" or not access.read_only()]


def run_in_browser(script: str) -> None:
    """It runs once, and again whenever the script changes."""
    st.html(f"<script class=unseen>{script}</script>", unsafe_allow_javascript=True)


def menu() -> None:
    group = ""
    with st.container(key="menu", gap=None):
        for name in _served():
            if PAGES[name].group != group:
                st.caption(group := PAGES[name].group)
            st.page_link(_page(name), query_params=address.carried(), width="stretch")


def overview() -> None:
    """A line for each other page that the menu lists."""
    with st.container(key="overview", gap="xsmall"):
        for name in _served():
            if name != "home":
                with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                    with st.container(width=90):
                        page_link(PAGES[name].title, name)
                    st.caption(PAGES[name].purpose)


def _can_work(page: str) -> bool:
    """Whether the open model has what the page's request needs."""
    return all(each.request.needs.met_by(models.current()) for each in ANALYSES if each.name == page)


@contextlib.contextmanager
def header(page: StreamlitPage) -> Iterator[None]:
    """The title and the scope, around the page."""
    entry, menus = PAGES[address.page()], []
    obeyed = entry.scope if entry.scope and _can_work(address.page()) else ()
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall", key="header"):
        st.title(entry.title if page.url_path else "Words through time", anchor=False, width="content")
        if obeyed:
            menus = scope.show(obeyed)
    with st.container(gap="xsmall", key="purpose"):
        st.caption(entry.purpose)
        scope.note_unused(entry.scope)
        warn([st.session_state.pop("unsaved")] if "unsaved" in st.session_state else [])
        if "word" in obeyed:
            search.note_further_words()
            for typed in models.queries():
                models.offer_others_if_thin(typed)
    with explained():
        yield
    for fill in menus:
        fill()


def go_to(page: str, /, **changes: Any) -> None:
    """Open a page by following a link. `st.switch_page` would also put the parameters into this page's history."""
    with st.container(key="onward"):
        page_link(f"Opening {PAGES[page].title}…", page, **changes)
    run_in_browser(_FOLLOW_ONWARD_LINK)
    st.stop()


def page_link(label: str, page: str, /, **changes: Any) -> None:
    """A link to a page, with the reader's scope and these parameters."""
    st.page_link(_page(page), label=f":primary[{label}]", query_params=address.changed(address.carried(), changes))
