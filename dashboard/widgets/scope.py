"""The controls that follow the reader from page to page: the word, the span and the documents."""

from collections.abc import Callable, Collection
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dw2v_core.analyses.request import Span
from dw2v_core.reading.conditions import condition_of, read_condition, split_condition
from dw2v_core.uses.comparisons import DATE_COLUMNS
from dw2v_core.uses.query import Exclusion
from state import address, models
from widgets import controls, lists, search
from widgets.messages import control_labels, plain

LABELS = {"start": "From", "end": "To", "where": "Only in", "without": "Leave out"}


def show(names: Collection[str]) -> list[Callable[[], None]]:
    """Returns what fills the closed menus, which can wait for the page."""
    periods = models.current().periods
    if "word" in names:
        search.box()
    for name, period in (("start", periods[0]), ("end", periods[-1])):
        if name in names:
            controls.control(Span, name, LABELS[name], placeholder=period, help=None, width=100)
    keys = {"where": "only-in", "without": "without-filter"}
    menus = [fill for name, key in keys.items() if name in names for fill in _documents(name, key, "word" in names)]
    if "word" in names and address.page() in address.COMPARING:
        menus.append(partial(_fill_lists, st.popover("Lists", key="words-lists")))
    return menus


def _fill_lists(menu: DeltaGenerator) -> None:
    with menu:
        lists.shelf("words", models.queries(), lambda _, members: {"word": ", ".join(members)})


def note_unused(names: Collection[str]) -> None:
    """Say what the reader has chosen and this page does not obey."""
    unused = [name for name in LABELS if name not in names and address.get(name)]
    if unused:
        chosen = "; ".join(f"{LABELS[name]} {', '.join(address.get_all(name))}" for name in unused)
        st.caption(plain(f"Kept for other pages, and not applied here: {chosen}."))


def _documents(name: str, key: str, has_word: bool) -> list[Callable[[], None]]:
    """A field of COLUMN=VALUE conditions, with one parameter for each."""
    corpus, conditions = models.current().corpus, address.get_all(name)
    columns = corpus.columns if corpus else []
    of_uses = name == "without" and has_word and bool(corpus and address.get("word"))
    if not corpus and not conditions:
        return []
    title = control_labels()[name] = LABELS[name]
    chosen = ", ".join(split_condition(each)[1] or each for each in conditions)
    label = f"{title}: {chosen if len(chosen) <= 22 else chosen[:21] + '…'}" if conditions else title
    menu = st.popover(plain(label), type="primary" if conditions else "secondary", key=key)
    return [partial(_fill, menu, columns, conditions, name, key, of_uses)]


def _leave_out_uses() -> None:
    def write() -> None:
        if (step := Exclusion.of(st.session_state["excluded"])).forms:
            entries = map(models.split_period, models.queries())
            address.write(word=", ".join(f"{word}{step}" + (f"@{at}" if at else "") for word, at in entries))

    with st.form("exclusion", clear_on_submit=True, border=False, width=300):
        st.text_input("Occurrences in this phrase, or near this word", key="excluded", max_chars=200)
        st.form_submit_button("Leave them out", key="exclude-uses", on_click=write)


def _fill(menu: DeltaGenerator, columns: list[str], conditions: list[str], name: str, key: str, of_uses: bool) -> None:
    with menu:
        if of_uses:
            _leave_out_uses()
        if columns:
            _choose_values(columns, conditions, name, key)
        if models.current().corpus:
            _compare(columns, conditions, name, key)
        if conditions:
            st.caption(plain(f"Now: {'; '.join(conditions)}"))
            st.button("Clear", key=f"{key}-clear", on_click=address.write, kwargs={name: None})


def _compare(columns: list[str], conditions: list[str], name: str, key: str) -> None:
    def write() -> None:
        column, sign, value = (st.session_state[f"{key}-{part}"] for part in ("compared", "sign", "bound"))
        if value.strip():
            start = condition_of(column, "", sign)  # a new bound takes the place of the last of its kind
            others = [each for each in conditions if each.removesuffix(read_condition(each)[2]) != start]
            address.write(**{name: [*others, start + value.strip()]})

    with st.form(f"{key}-comparison", border=False, width=300):
        with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
            st.selectbox("Compare", list(dict.fromkeys([*DATE_COLUMNS, *columns])), key=f"{key}-compared", width=110)
            st.selectbox("Sign", [">=", ">", "<=", "<"], key=f"{key}-sign", label_visibility="collapsed", width=80)
            st.text_input("With", key=f"{key}-bound", max_chars=40, width=90, help="A number, or a date as 2002-03.")
        st.form_submit_button("Add the condition", key=f"{key}-compare", on_click=write)


def _choose_values(columns: list[str], conditions: list[str], name: str, key: str) -> None:
    def under(column: str) -> list[str]:
        return [each for each in conditions if split_condition(each)[0].lower() == column.lower()]

    def only(values: list[str]) -> dict[str, list[str]]:
        return {name: others + [condition_of(column, each) for each in values]}

    first = next(filter(under, columns), columns[0])
    column = st.selectbox("Column", columns, columns.index(first), key=f"{key}-column", width=300)
    others = [each for each in conditions if each not in under(column)]
    own = [split_condition(each)[1] for each in under(column)]
    help = f"The {models.MOST_LISTED:,} commonest are listed."
    if name == "where":
        help += " A document matches if, in each column that you filter on, it has one of the chosen values."
    address.bound(
        st.multiselect,
        "Values",
        list(dict.fromkeys([*models.commonest(models.current(), column), *own])),
        width=300,
        accept_new_options=True,
        select_all=False,
        placeholder="choose or type",
        help=help,
        key=f"{key}-values",
        shows=own,
        writes=only,
    )
    lists.shelf(key, own, lambda _, members: only(members), column)
