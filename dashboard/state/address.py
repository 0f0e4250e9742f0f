"""The address is the record of a view. Controls write it, and a page is drawn from it alone."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any

import streamlit as st

from dw2v_core.config.options import Parameters, as_parameter

SCOPE = ("model", "word", "start", "end", "where", "without")
COMPARING = ("home", "trajectory", "popularity", "equivalence", "compare", "atlas")  # these take several words
_CARRIED = (*SCOPE, "k", "encoder", "by", "groups", "draft", "given", "coder")
_CLICKED = ("quote", "quote_in", "row", "page")
# What loses its meaning when a parameter changes: other uses have other senses, another period other documents.
_OF_THE_TEXT = ("by", "groups", "unit", "period", "year", "at", "targets", "document", "first", "column", "adjust")
_DEPENDENTS = {
    "model": ("subject", "k", "encoder", "compare", "hide", "label", *_OF_THE_TEXT),
    **dict.fromkeys(("where", "without", "encoder"), ("k",)),
    "word": ("subject", "k", "lines", "hide", "label"),
    "also": ("subject",),
    "by": ("groups",),
    "at": ("window",),
    "period": ("document", "first"),
    "first": ("document",),
}

Writes = Callable[[Any], dict[str, Any]]  # what is entered → changes to the address


def enter(page: str) -> None:
    """Begin a run: read the address that the page is drawn from."""
    st.session_state["page-name"] = page
    st.session_state["address"] = {name: st.query_params.get_all(name) for name in st.query_params}
    if (page or "home") in COMPARING and get_all("also"):  # as a request names its further words
        words = ", ".join(filter(None, [get("word"), *get_all("also")]))
        del parameters()["also"]
        parameters()["word"] = [words]


def changed(parameters: Parameters, changes: Mapping[str, Any]) -> Parameters:
    new = {name: as_parameter(value) for name, value in changes.items()}
    moved = [name for name in new if new[name] != parameters.get(name, [])]
    stale = {each for name in moved for each in _DEPENDENTS.get(name, ())}
    stale.update(_CLICKED if set(moved).difference(_CLICKED) else ())
    others = {name: values for name, values in parameters.items() if name not in stale}
    return {name: values for name, values in (others | new).items() if values}


def write(**changes: Any) -> None:
    """For callbacks only: change these parameters, as one step of the browser's history. None removes one."""
    st.session_state["address"] = changed(parameters(), changes)
    st.query_params.from_dict(parameters())


def page() -> str:
    return st.session_state["page-name"] or "home"


def parameters() -> Parameters:
    """In a callback, `st.query_params` would lack the last change if the browser acted before it heard of it."""
    return st.session_state["address"]


def get_all(name: str) -> list[str]:
    return parameters().get(name, [])


def get(name: str, default: str = "") -> str:
    return (get_all(name) or [default])[-1]


def carried() -> Parameters:
    """What follows the reader to another page."""
    return {name: get_all(name) for name in _CARRIED if get_all(name)}


def bound(
    widget: Callable[..., Any], *arguments: Any, key: str, shows: Any, writes: Writes | None = None, **details: Any
) -> Any:
    """Draw a widget that shows a value and writes what is entered: by default, to the parameter `key`."""

    def on_change() -> None:
        entered = st.session_state[key]
        write(**(writes(entered) if writes else {key: entered}))

    # A browser that draws the widget late, or anew, starts from its default.
    default = next(name for name in ("index", "default", "value") if name in inspect.signature(widget).parameters)
    if default not in details:
        details[default] = list(arguments[1]).index(shows) if default == "index" else shows
    st.session_state[key] = shows
    return widget(*arguments, key=key, on_change=on_change, **details)
