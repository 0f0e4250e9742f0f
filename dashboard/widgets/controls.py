"""A request's fields as widgets, each kept in the URL under the field's name."""

import dataclasses
from typing import Any, TypeVar

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dw2v_core.analyses.request import Request
from dw2v_core.config.options import value_type
from dw2v_core.corpus.conditions import condition_of, split_condition
from dw2v_core.corpus.periods import trimmed_label
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.query import MOST_CHARACTERS, split_queries
from widgets import address, models, navigation
from widgets.messages import control_labels, plain

Kind = TypeVar("Kind", bound=Request)
_MOST_LISTED = 2000


def _field(kind: type[Request], name: str) -> dataclasses.Field[Any]:
    return next(field for field in dataclasses.fields(kind) if field.name == name)


def control(kind: type[Request], name: str, label: str, **details: Any) -> Any:
    field = _field(kind, name)
    control_labels()[name] = label
    value, help = value_type(field), field.metadata["help"]
    details = {"key": name, "bind": "query-params", "help": f"{help[0].upper()}{help[1:]}."} | details
    if field.metadata.get("period"):
        periods = models.current().periods
        _follow_trimmed(name, models.current())
        _keep_valid(name, periods)
        if value is tuple:
            return st.multiselect(label, periods, **details)
        details.setdefault("width", 140)
        return st.selectbox(label, periods, index=None, **details)
    if value is tuple:
        return split_queries(st.text_input(label, max_chars=MOST_CHARACTERS, **details))
    if value is str and not field.metadata.get("choices"):
        return st.text_input(label, max_chars=MOST_CHARACTERS, **details)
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


def _follow_trimmed(key: str, model: OpenModel) -> None:
    """An address may name a period by its whole span, where the label stops with the data."""
    asked = st.query_params.get_all(key)
    labels = [each if each in model.periods else trimmed_label(model.spans, each) or each for each in asked]
    if labels != asked:
        address.restate(key, labels)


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
        "start": control(kind, "start", "From", placeholder=periods[0], help=None, width=110),
        "end": control(kind, "end", "To", placeholder=periods[-1], help=None, width=110),
    }


def row() -> Any:
    return st.container(horizontal=True, vertical_alignment="bottom")


def tabs(*labels: str) -> Any:
    """Tabs that are a control like any other, so that the next page does not inherit the open one."""
    control_labels()["tab"] = "Tab"
    return st.tabs(labels, key="tab", on_change="rerun", bind="query-params")


class More:
    """The controls that few need, in a row that a switch unfolds. Those not at their default are named beside it."""

    def __init__(self, bar: DeltaGenerator) -> None:
        with bar.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content", key="more"):
            self._note = st.empty()
            st.toggle("More", key="more-fold")
        # The style sheet hides it. In a closed popover, a control would miss the values that Back and links bring.
        self.inside = st.container(horizontal=True, vertical_alignment="bottom", border=True, key="folded")
        self._changed: list[str] = []

    def control(self, kind: type[Request], name: str, label: str, **details: Any) -> Any:
        with self.inside:
            value = control(kind, name, label, **({} if _field(kind, name).type is bool else {"width": 210}) | details)
        if (tuple(value) if isinstance(value, list) else value) != _field(kind, name).default:
            self.mark(label)
        return value

    def min_uses(self, kind: type[Request]) -> int:
        return self.control(kind, "min_count", "Min. uses")

    def mark(self, label: str) -> None:
        self._changed.append(label)
        self._note.caption(f"Set: {', '.join(self._changed)}", width="content")


def toolbar() -> tuple[DeltaGenerator, More]:
    """A page's row of controls, with More at its right end. The order is words, span, the page's own, Only in."""
    bar = st.container(horizontal=True, vertical_alignment="bottom", key="toolbar")
    with bar:
        own = row()
    return own, More(bar)


def further_words(kind: type[Request], placeholder: str = "words, with commas") -> Any:
    return control(kind, "also", "Compare with", placeholder=placeholder, help=None, width=200)


def link(label: str, there: Request, key: str) -> None:
    st.button(f":primary[{label}]", key=key, type="tertiary", on_click=navigation.open_request, args=(there,))


def only_in() -> tuple[str, ...]:
    return documents_filter("where", "Only in", key="only-in")


def documents_filter(name: str, title: str, key: str = "") -> tuple[str, ...]:
    """A field of COLUMN=VALUE conditions. The address holds it, as one parameter for each."""
    model, key = models.current(), key or name + "-filter"
    columns = model.corpus.columns if model.corpus else []
    where = st.query_params.get_all(name)
    if st.session_state.get(f"{key}-model", model.folder) != model.folder and not address.is_from_history():
        # A filter chosen for another model may name a column that this one lacks.
        where = [each for each in where if any(_value_in(each, column) is not None for column in columns)]
        _set_filter(name, where)
    st.session_state[f"{key}-model"] = model.folder
    if not columns and not where:
        return ()
    control_labels()[name] = title
    chosen = ", ".join(split_condition(each)[1] for each in where)
    label = f"{title}: {chosen if len(chosen) <= 22 else chosen[:21] + '…'}" if where else title
    with st.popover(plain(label), type="primary" if where else "secondary", key=key):
        if columns:
            _choose_values(model, columns, where, name, key)
        if where:
            st.caption(plain(f"Now: {'; '.join(where)}"))
            st.button("Clear", key=f"{key}-clear", on_click=_set_filter, args=(name, []))
    return tuple(where)


def _choose_values(model: OpenModel, columns: list[str], where: list[str], name: str, key: str) -> None:
    first = next((column for column in columns for each in where if _value_in(each, column) is not None), columns[0])
    column = st.selectbox("Column", columns, columns.index(first), key=f"{key}-column", width=300)
    others = [each for each in where if _value_in(each, column) is None]
    own = [value for each in where if (value := _value_in(each, column)) is not None]
    key = f"{key}-values"
    st.session_state[key] = own
    st.multiselect(
        "Values",
        list(dict.fromkeys([*commonest(model, column), *own])),
        key=key,
        width=300,
        accept_new_options=True,
        select_all=False,
        placeholder="choose or type",
        help=f"The {_MOST_LISTED:,} commonest are listed."
        + " A document needs any one value of each column that you use." * (name == "where"),
        on_change=lambda: _set_filter(
            name, [*others, *(condition_of(column, value) for value in st.session_state[key])]
        ),
    )


def _value_in(condition: str, column: str) -> str | None:
    name, value = split_condition(condition)
    return value if name.lower() == column.lower() else None


def _set_filter(name: str, conditions: list[str]) -> None:
    if conditions != st.query_params.get_all(name):
        st.query_params[name] = conditions


@st.cache_resource(max_entries=32, hash_funcs=models.BY_MODEL, show_spinner=False)
def commonest(model: OpenModel, column: str) -> list[str]:
    return model.text("Filtering").commonest(column, _MOST_LISTED)
