"""The address is the record of a view. Controls write it, and a page is drawn from it alone."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import streamlit as st

from dw2v_core.config.options import Parameters, as_parameter

SCOPE = ("model", "word", "start", "end", "where", "without")
_SENSES = ("k", "merge", "names")
_CARRIED = (*SCOPE, *_SENSES, "by", "groups", "draft")
_CLICKED = ("quote", "quote_in", "quote_figure", "row", "page")
# What loses its meaning when a parameter changes: other uses have other senses, another period other documents.
_DEPENDENTS = {
    "model": (*_SENSES, "by", "groups", "unit", "period", "targets", "document", "first", "compare", "column"),
    **dict.fromkeys(("word", "where", "without", "k"), _SENSES),
    "by": ("groups",),
    "period": ("document", "first"),
    "first": ("document",),
}


class _View(NamedTuple):
    page: str | None
    parameters: Parameters
    word_before: list[str] | None = None  # if this run's action was to type another
    is_new_page: bool = False


def enter(page: str) -> None:
    """Begin a run: put what its callbacks wrote into the address, as one step of the browser's history."""
    last = st.session_state.get("address", _View(None, {}))
    asked, word_before = {name: st.query_params.get_all(name) for name in st.query_params}, None
    wanted, written = asked, st.session_state.get("written")
    if written is not None:
        # A quick second action arrives with the address from before the first.
        wanted = changed(last.parameters if page == last.page else asked, written)
        word_before = last.parameters.get("word", []) if "word" in written else None
    elif page != last.page and asked.get("word", []) == last.word_before:
        # The click on a link is what sent the typed word, so the link still had the old one.
        wanted = changed(asked, {"word": last.parameters.get("word")})
    st.session_state.update(address=_View(page, wanted, word_before, page != last.page), written=None)
    if wanted != asked:
        st.query_params.from_dict(wanted)


def changed(parameters: Parameters, changes: Mapping[str, Any]) -> Parameters:
    new = {name: as_parameter(value) for name, value in changes.items()}
    moved = [name for name in new if new[name] != parameters.get(name, [])]
    stale = {each for name in moved for each in _DEPENDENTS.get(name, ())}
    stale.update(_CLICKED if set(moved).difference(_CLICKED) else ())
    kept = {name: values for name, values in parameters.items() if name not in stale}
    return {name: values for name, values in (kept | new).items() if values}


def write(**changes: Any) -> None:
    """A callback: change these parameters, where None removes one. With none, it keeps the view as it is."""
    st.session_state["written"] = (st.session_state.get("written") or {}) | changes


def amend(**values: str) -> None:
    """Note in the address, during a run, what is already on screen."""
    if any(get(name) != value for name, value in values.items()):
        parameters().update({name: [value] for name, value in values.items()})
        st.query_params.from_dict(parameters())


def parameters() -> Parameters:
    return st.session_state["address"].parameters


def get_all(name: str) -> list[str]:
    return parameters().get(name, [])


def get(name: str, default: str = "") -> str:
    return (get_all(name) or [default])[-1]


def carried() -> Parameters:
    """What follows the reader to another page."""
    return {name: get_all(name) for name in _CARRIED if get_all(name)}


def bound(key: str, value: Any, changes: Callable[[Any], dict[str, Any]] | None = None) -> dict[str, Any]:
    """A widget's arguments, so that it shows `value` and writes what is entered: by default, under its key."""
    # Setting a text that is already there would wipe out what is being typed over it.
    is_shown = key == "word" or (isinstance(value, str) and not st.session_state["address"].is_new_page)
    if not is_shown or st.session_state.get(key) != value:
        st.session_state[key] = value
    changes = changes or (lambda entered: {key: entered})
    return {"key": key, "on_change": lambda: write(**changes(st.session_state[key]))}
