"""The address is the record of a view. Controls write it, and a page is drawn from it alone."""

import inspect
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import streamlit as st

from dw2v_core.config.options import Parameters, as_parameter

SCOPE = ("model", "word", "start", "end", "where", "without")
_CARRIED = (*SCOPE, "k", "encoder", "by", "groups", "draft", "given")
_CLICKED = ("quote", "quote_in", "row", "page")
# What loses its meaning when a parameter changes: other uses have other senses, another period other documents.
_OF_THE_TEXT = ("by", "groups", "unit", "period", "at", "targets", "document", "first", "column")
_DEPENDENTS = {
    "model": ("k", "encoder", "compare", *_OF_THE_TEXT),
    **dict.fromkeys(("where", "without", "encoder"), ("k",)),
    "word": ("k", "lines"),
    "by": ("groups",),
    "period": ("document", "first"),
    "first": ("document",),
}
_LINK_REPEATS_WITHIN = 1  # second. A link that also sends a typed word is sent twice.

Writes = Callable[[Any], dict[str, Any]]  # what is entered → changes to the address


class _View(NamedTuple):
    page: str | None
    trail: list[Parameters]  # the address that the reader came to, and each that controls have written since
    word_before: list[str] | None = None  # if this run changed the word
    arrived: float = 0  # when the reader came to this page with a word typed on the last


def enter(page: str) -> None:
    """Begin a run: put what its callbacks wrote into the address, as one step of the browser's history.

    A quick second action comes from a browser that has not yet heard the result of the first.
    """
    last = st.session_state.get("address", _View(None, [{}]))
    asked = {name: st.query_params.get_all(name) for name in st.query_params}
    written = st.session_state.pop("written", st.session_state.pop("restored", None))
    word, arrived = last.trail[-1].get("word", []), last.arrived
    if page != last.page:
        typed = _typed_on_leaving(last, asked, written or {})
        trail, arrived = ([asked, changed(asked, typed)], time.monotonic()) if typed else ([asked], 0)
    elif written is None and asked == last.trail[0] and time.monotonic() - arrived < _LINK_REPEATS_WITHIN:
        trail = last.trail
    elif written is not None and asked in last.trail:
        trail = [*last.trail[-9:], changed(last.trail[-1], written)]
    else:  # a link, Back or Forward; a callback then only tells of a control that lags behind
        trail = [asked]
    st.session_state["address"] = _View(page, trail, None if trail[-1].get("word", []) == word else word, arrived)
    if trail[-1] != asked:
        st.query_params.from_dict(trail[-1])


def _typed_on_leaving(last: _View, asked: Parameters, written: dict[str, Any]) -> dict[str, Any]:
    """The click on a link is what sends a word typed without Enter, so the link still has the old one."""
    if "word" in written and as_parameter(written["word"]) != last.word_before:
        return {"word": written["word"]}
    if len(last.trail) > 1 and asked.get("word", []) == last.word_before:
        return {"word": last.trail[-1].get("word")}
    return {}


def changed(parameters: Parameters, changes: Mapping[str, Any]) -> Parameters:
    new = {name: as_parameter(value) for name, value in changes.items()}
    moved = [name for name in new if new[name] != parameters.get(name, [])]
    stale = {each for name in moved for each in _DEPENDENTS.get(name, ())}
    stale.update(_CLICKED if set(moved).difference(_CLICKED) else ())
    kept = {name: values for name, values in parameters.items() if name not in stale}
    return {name: values for name, values in (kept | new).items() if values}


def write(**changes: Any) -> None:
    """A callback: change these parameters, where None removes one. With none, it keeps the view as it is."""
    st.session_state["written"] = st.session_state.get("written", {}) | changes


def amend(**values: str) -> None:
    """Note in the address, during a run, what is already on screen."""
    if any(get(name) != value for name, value in values.items()):
        extend(**values)
        st.query_params.from_dict(parameters())


def extend(**values: str) -> None:
    """`amend`, without telling the browser."""
    st.session_state["address"].trail.append(parameters() | {name: [value] for name, value in values.items()})


def page() -> str:
    return st.session_state["address"].page or "home"


def parameters() -> Parameters:
    return st.session_state["address"].trail[-1]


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
    """Draw a widget that shows a value and writes what is entered: by default, to the parameter `key`.

    A browser that draws a widget late misses what an earlier run set, so the value is also its default. One with
    a default of its own, such as a list that can be emptied, is set in every run instead.
    """
    default = next(name for name in ("index", "default", "value") if name in inspect.signature(widget).parameters)
    before, starts_wrong = st.session_state.get(key), details.get(default, shows) != shows
    if default not in details:
        details[default] = list(arguments[1]).index(shows) if default == "index" else shows
    # To set a value that is already there could wipe out what the reader is entering at that moment.
    if before != shows or starts_wrong:
        st.session_state[key] = shows

    def on_change() -> None:
        entered = st.session_state[key]
        changes = writes(entered) if writes else {key: entered}
        if entered == before and key != "word":
            # A browser that lags sends the old value with its next action. It counts only if it comes alone.
            st.session_state["restored"] = changes
        else:
            write(**changes)

    return widget(*arguments, key=key, on_change=on_change, **details)
