"""A request's fields as widgets, each kept in the URL under the field's name."""

import dataclasses
from typing import Any, TypeVar

import streamlit as st

from dw2v_core.analyses.request import Request
from dw2v_core.options import value_type
from dw2v_core.uses.query import MOST_CHARACTERS, split_queries
from widgets import address, models
from widgets.messages import control_labels

Kind = TypeVar("Kind", bound=Request)


def control(kind: type[Request], name: str, label: str, **details: Any) -> Any:
    field = next(field for field in dataclasses.fields(kind) if field.name == name)
    control_labels()[name] = label
    value, help = value_type(field), field.metadata["help"]
    details = {"key": name, "bind": "query-params", "help": f"{help[0].upper()}{help[1:]}."} | details
    if field.metadata.get("period"):
        periods = models.current().periods
        _keep_valid(name, periods)
        if value is tuple:
            return st.multiselect(label, periods, **details)
        details.setdefault("width", 140)
        return st.selectbox(label, periods, index=None, **details)
    if value is tuple:
        return split_queries(st.text_input(label, max_chars=MOST_CHARACTERS, **details))
    if value is bool:
        return st.toggle(label, **details)
    if choices := field.metadata.get("choices"):
        # Streamlit knows a choice in the address by its label alone, and a request gives its name.
        if (asked := st.query_params.get(name)) in choices and (
            shown := details.get("format_func", str)(asked)
        ) != asked:
            address.restate(name, [shown])
        if len(choices) > 3:
            return st.selectbox(label, choices, index=choices.index(field.default), **details)
        return st.segmented_control(label, choices, default=field.default, required=True, **details)
    details = {"width": 130, "value": field.default} | details
    return st.number_input(label, *field.metadata["bounds"], **details)


def _keep_valid(key: str, periods: list[str]) -> None:
    """A period chosen for another model may not exist in this one."""
    chosen = st.session_state.get(key)
    if isinstance(chosen, list) and not set(chosen) <= set(periods):
        st.session_state[key] = [each for each in chosen if each in periods]
    elif isinstance(chosen, str) and chosen not in periods:
        st.session_state[key] = None


def span(kind: type[Request]) -> dict[str, Any]:
    periods = models.current().periods
    return {
        "start": control(kind, "start", "From", placeholder=periods[0], help=None, width=125),
        "end": control(kind, "end", "To", placeholder=periods[-1], help=None, width=125),
    }


def row() -> Any:
    return st.container(horizontal=True, vertical_alignment="bottom")
