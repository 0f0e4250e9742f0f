"""The pages, their headers, and jumps between them."""

import contextlib
import dataclasses
from typing import Any, NamedTuple
from urllib.parse import urlencode

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from dw2v_core.analyses import ANALYSES
from dw2v_core.analyses.request import Request
from dw2v_core.errors import Dw2vError
from dw2v_core.model.spelling import split_query
from dw2v_core.uses.query import MOST_CHARACTERS
from dw2v_core.uses.track import follow
from widgets import access, address, choice, models
from widgets.messages import progress_bar


class Entry(NamedTuple):
    group: str
    title: str
    icon: str
    purpose: str
    has_word: bool = False


def _analysis(name: str, group: str, icon: str, has_word: bool = True) -> Entry:
    return Entry(group, name.title(), icon, next(each.purpose for each in ANALYSES if each.name == name), has_word)


PAGES = {
    "home": Entry(
        "", "Home", "home", "dw2v shows how a word's meaning moved, from the company it kept in each period.", True
    ),
    "trajectory": _analysis("trajectory", "Follow a word", "route"),
    "popularity": _analysis("popularity", "Follow a word", "monitoring"),
    "equivalence": _analysis("equivalence", "Follow a word", "swap_horiz"),
    "senses": _analysis("senses", "Follow a word", "stacked_bar_chart"),
    "passages": _analysis("passages", "Follow a word", "format_quote"),
    "changes": _analysis("changes", "Discover", "troubleshoot"),
    "compare": _analysis("compare", "Discover", "compare_arrows"),
    "groups": _analysis("groups", "Discover", "groups"),
    "keywords": _analysis("keywords", "Discover", "key", has_word=False),
    "evaluation": _analysis("evaluation", "The paper", "fact_check", has_word=False),
    "gallery": Entry(
        "The paper",
        "Gallery",
        "gallery_thumbnail",
        "The figures and tables of the DW2V paper, drawn live.",
    ),
    "corpus": Entry(
        "Your data", "Corpus", "folder_open", "Train a model on your own dated text. It stays on this computer."
    ),
}
_SYNTAX = """A word, or a query:
- `civil rights`: a phrase
- `immigra*`: any letters in place of the star
- `sota|sodan`: any of these forms, taken as one
- `freedom[party=Republican]`: only in some documents"""
_TOO_LONG_FOR_AN_ADDRESS = ("text", "gold")
_TO_THE_TOP = "document.querySelector('[data-testid=stMain]').scrollTo(0, 0);"
# Left to itself, Streamlit first adds the old page without its settings to the history, and Back stops there.
_LEAVE_BY_LINK = """
window.leaveByLink ??= (event) => {
  const link = event.target.closest('a[data-testid=stSidebarNavLink]');
  if (!link || link.pathname === location.pathname || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const shared = [...new URLSearchParams(location.search)].filter(([key]) => SHARED.includes(key));
  history.pushState(null, '', link.pathname + (shared.length ? '?' + new URLSearchParams(shared) : ''));
};
document.addEventListener('click', window.leaveByLink, true);
""".replace("SHARED", str(list(address.SHARED)))
# As if by Forward. st.switch_page would leave half-made addresses in the history for Back to stop at.
_GO = "history.{}State(null, '', './{}'); dispatchEvent(new PopStateEvent('popstate'));"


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
    name = page.url_path or "home"
    if address.enter(name) or address.is_from_history():
        st.session_state.pop("leaving", None)
    if "jump" in st.session_state:
        _land(name)
    run_in_browser(_LEAVE_BY_LINK + _TO_THE_TOP + st.session_state.get("leaving", ""), st.session_state.get("jumps", 0))
    st.set_page_config(page_title=f"{page.title} · dw2v")
    return page


def run_in_browser(script: str, turn: int = 0) -> None:
    """It runs once, and again whenever the script or the turn changes."""
    st.html(f"<script class=scroll>{script} // {turn}</script>", unsafe_allow_javascript=True)


def _go(how: str, page: str, values: dict[str, Any]) -> str:
    query = urlencode({key: value for key, value in values.items() if value not in (None, "")}, doseq=True)
    return _GO.format(how, ("" if page == "home" else page) + (query and f"?{query}"))


def _land(current: str) -> None:
    page, values, afresh = st.session_state.pop("jump")
    st.session_state["jumps"] = st.session_state.get("jumps", 0) + 1
    if page == current and not afresh:
        st.session_state.update(values)
        return
    st.session_state.update({key: values.pop(key) for key in _TOO_LONG_FOR_AN_ADDRESS if key in values})
    shared = {key: st.query_params.get(key) for key in address.SHARED} | choice.borrowed()
    st.session_state["leaving"] = _go("push", page, shared | values)


def header(page: StreamlitPage) -> None:
    """The word box belongs to the entry script, so that it keeps its value from page to page.

    A page with no use for it hides it: a control that changes its place stops writing to the address.
    """
    entry = PAGES[page.url_path or "home"]
    left, right = st.columns([2, 1], vertical_alignment="bottom")
    left.title(entry.title if page.url_path else "Words through time", anchor=False)
    left.caption(entry.purpose)
    example = ""
    with st.sidebar, contextlib.suppress(Dw2vError):  # the page itself says what is wrong with the model
        models.describe()
        example = models.first_example(models.current()) if entry.has_word else ""
    placeholder = f"Type a word, such as {example}" if example else "Type a word"
    right.text_input(
        "Word",
        key="word",
        bind="query-params",
        placeholder=placeholder,
        max_chars=MOST_CHARACTERS,
        help=_SYNTAX,
        icon=":material/search:",
    )
    if page.url_path != "equivalence":
        _drop_period(page.url_path or "home")
    if entry.has_word:
        with left, contextlib.suppress(Dw2vError):
            models.offer_others_if_thin(st.session_state["word"])
    else:
        st.html("<style>.st-key-word { display: none; }</style>")


def _drop_period(page: str) -> None:
    """Only Equivalence reads “obama-2015”. Any other page opens again with the word alone."""
    with contextlib.suppress(Dw2vError):
        model = models.current()
        word, period = split_query(st.session_state["word"], model, model.periods)
        if period is None or "leaving" in st.session_state:
            return
        model.period_index(period)  # “boeing 747” names no period
        if _is_in_the_text(st.session_state["word"]):  # as “war of 1812” may be
            return
        values = {key: st.query_params.get_all(key) for key in st.query_params}
        run_in_browser(_go("replace", page, values | {"word": word}))
        st.stop()


def _is_in_the_text(typed: str) -> bool:
    with contextlib.suppress(Dw2vError), progress_bar("This is done once") as progress:
        follow(models.current(), typed, progress=progress)
        return True
    return False


def jump(page: str, **values: object) -> None:
    """A callback: go to a page with these controls set."""
    st.session_state["jump"] = (page, values, False)


def open_request(request: Request) -> None:
    """A callback: show this request on its own page, with every other control at its default."""
    values = {}
    for field in dataclasses.fields(request):
        value = getattr(request, field.name)
        if value != field.default:
            is_picked = field.metadata.get("period") or field.name in ("compare", "groups", "kind", "where", "without")
            value = ", ".join(value) if isinstance(value, tuple) and not is_picked else value
            values[field.name] = str(value).lower() if isinstance(value, bool) else value
    if request.name == "keywords":
        values["of"] = "Your own text" if "text" in values else "A document" if "document" in values else "A period"
    st.session_state["jump"] = (request.name, values, True)
