"""A request's fields as widgets, and the request that the address asks for."""

import contextlib
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from dw2v_core.analyses.request import Request
from dw2v_core.analyses.senses.pinning import pin_senses
from dw2v_core.config.options import as_parameter, from_parameter, value_type
from dw2v_core.corpus.periods import trimmed_label
from dw2v_core.errors import Dw2vError
from dw2v_core.model.capabilities import Capability
from dw2v_core.uses.query import MOST_CHARACTERS, split_queries
from state import address, models
from widgets import lists
from widgets.messages import control_labels, explained, working

Kind = TypeVar("Kind", bound=Request)
# Without these, a control is shown only if the address sets it, so that it can be unset.
_NEEDS = {"min_count": Capability.COUNTS, "intervals": Capability.TEXT}
# Other choices are shown capitalised. An address may give a choice by its name or by its label.
_LABELS = {
    "tsne": "Scaling + t-SNE",
    "pca": "PCA",
    "frequency": "Per million",
    "corerank": "CoreRank",
    "textrank": "TextRank",
    "attraction": "Word attraction",
    "main": "Main core",
    "dens": "Densest cores",
    "inf": "Cores to the inflexion",
}


def asked(kind: type[Kind], /, **fixed: Any) -> Kind:
    """The request that the address holds, except for the fields given here."""
    parameters = {name: _values(kind, name) for name in kind.__dataclass_fields__ if name not in fixed}
    if "word" in parameters:
        first, *further = models.words(dated=kind.dates_queries)
        parameters["word"] = [first]
        if "also" in parameters and address.page() in address.COMPARING:
            parameters["also"] = further
    with working() as progress:  # pinned, its answer is cached and saved with the labels of this moment
        return pin_senses(kind.from_parameters(parameters, **fixed), models.current(), progress)


def _values(kind: type[Request], name: str) -> list[str]:
    """With a choice under its name, and a period under its label."""
    about, values = kind.__dataclass_fields__[name].metadata, address.get_all(name)
    if about.get("file") or about.get("content"):  # an address never names a file to read
        return []
    if about.get("period"):
        return [period_label(each) or each for each in values if each]
    if name in ("also", "exclude", "hide", "label"):  # typed in one box
        return [query for each in values for query in split_queries(each)]
    names = {_label(each): each for each in about.get("choices", ())}
    return [names.get(each, each) for each in values]


def _label(choice: str) -> str:
    return _LABELS.get(choice, choice.capitalize())


def period_label(typed: str) -> str | None:
    model = models.current()
    with contextlib.suppress(Dw2vError):
        return model.periods[model.period_index(typed)]
    return trimmed_label(model.spans, typed)


def control(kind: type[Request], name: str, label: str, **details: Any) -> Any:
    """A field's widget. One whose parameter is wrong shows the default, and the request says what is wrong."""
    field, values = kind.__dataclass_fields__[name], _values(kind, name)
    holds, help, value = value_type(field), field.metadata["help"], field.default
    with contextlib.suppress(Dw2vError):
        value = from_parameter(field, values)
    if name in _NEEDS and not values and not models.current().can(_NEEDS[name]):
        return value
    control_labels()[name] = label
    details = {"help": f"{help[0].upper()}{help[1:]}."} | details

    def bound(widget: Callable[..., Any], *arguments: Any, shows: Any = value, **look: Any) -> Any:
        look |= {
            "key": name,
            "writes": lambda new: {name: None if as_parameter(new) == as_parameter(field.default) else new},
        } | details
        return address.bound(widget, label, *arguments, shows=shows, **look)

    if field.metadata.get("period"):
        periods = list(dict.fromkeys([*models.current().periods, *values]))
        if holds is tuple:
            return bound(st.multiselect, periods, shows=values, width=240)
        return bound(st.selectbox, periods, index=None, width=160)
    if choices := field.metadata.get("choices"):
        if holds is tuple:
            return bound(st.pills, choices, shows=as_parameter(value), format_func=_label, selection_mode="multi")
        if len(choices) > 3:
            return bound(st.selectbox, choices, format_func=_label, width=210)
        return bound(st.segmented_control, choices, format_func=_label, required=True)
    if holds is bool:
        return bound(st.toggle)
    if holds in (str, tuple):
        return text(name, label, **{"width": 200} | details)
    empty = {"value": None} if field.default is None else {}
    return bound(st.number_input, *field.metadata["bounds"], width=160, **empty)


def text(name: str, label: str, **details: Any) -> str:
    control_labels()[name] = label
    shown = ", ".join(address.get_all(name))
    return address.bound(st.text_input, label, key=name, shows=shown, max_chars=MOST_CHARACTERS, **details).strip()


def select(name: str, label: str, options: Sequence[Any], default: Any = None, **details: Any) -> Any:
    """A list for a parameter whose options the page supplies."""
    control_labels()[name] = label
    value = next((each for each in options if str(each) == address.get(name)), default)
    details |= {"index": None} if default is None else {}
    return address.bound(st.selectbox, label, options, key=name, shows=value, **details)


def switch(name: str, label: str, options: Mapping[str, str], **details: Any) -> str:
    """A choice among a page's views, given with their labels. The first is the default."""
    value = next((each for each in options if address.get(name) in (each, options[each])), next(iter(options)))
    details = {"label_visibility": "collapsed", "format_func": options.__getitem__, "required": True, **details}
    address.bound(st.segmented_control, label, list(options), key=name, shows=value, **details)
    return value


@contextlib.contextmanager
def tabs(*labels: str) -> Iterator[str]:
    """Inside the tab that is open, with its label."""
    shown = address.get("tab") if address.get("tab") in labels else labels[0]
    places = address.bound(st.tabs, labels, key="tab", shows=shown, default=labels[0])  # another would remake them
    with places[labels.index(shown)], explained():
        yield shown


def pages(count: int, size: int, place: Any = st, default: int = 1) -> slice:
    """A pager for so many lines, and those on the page that the address asks for."""
    last, asked = math.ceil(count / size), address.get("page")
    page = min(max(int(asked), 1), last) if asked.isdecimal() else default
    if last > 1:
        address.bound(place.pagination, last, key="page", shows=page, max_visible_pages=5)
    return slice((page - 1) * size, page * size)


def word_list(name: str, label: str, **details: Any) -> str:
    """A box of words with commas between, which a named list can fill."""
    typed = text(name, label, **details)
    lists.menu(name, split_queries(typed), lambda _, members: {name: ", ".join(members)})
    return typed


def row(**details: Any) -> Any:
    return st.container(horizontal=True, vertical_alignment="bottom", **details)


@contextlib.contextmanager
def toolbar() -> Iterator[Callable[[], contextlib.AbstractContextManager[None]]]:
    """A page's row of controls. Those under `with more():` are folded away, and named if the address sets them."""
    bar = row(key="toolbar")
    page = st.container(key="fold")

    @contextlib.contextmanager
    def more() -> Iterator[None]:
        before = set(control_labels())
        # The style sheet hides it. In a closed popover, a control would miss the values that Back and links bring.
        with page, row(border=True, key="folded"):
            yield
        named = [label for name, label in control_labels().items() if name not in before and address.get(name)]
        with bar.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content", key="more"):
            st.toggle("More", key="more-fold")
            if named:
                st.caption(f"Set: {', '.join(named)}", width="content")

    with bar:
        yield more
