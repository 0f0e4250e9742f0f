"""The parts of the Groups page: choosing who is compared, and each group's words and passages."""

from functools import partial

import numpy as np
import pandas as pd
import streamlit as st

from dw2v_core.analyses.groups import MOST_GROUPS, Groups, read, written
from dw2v_core.analyses.groups.units import DOCUMENT
from dw2v_core.analyses.passages import Passages
from dw2v_core.corpus.conditions import split_condition
from dw2v_core.corpus.periods import listed
from dw2v_core.drawing.tables import uses
from dw2v_core.model.opened import OpenModel
from widgets import address, exports, models, passages, viewport
from widgets.controls import More, commonest
from widgets.messages import control_labels, plain

_ABREAST = 3
_PASSAGES = 4


@st.cache_resource(max_entries=8, hash_funcs=models.BY_MODEL, show_spinner=False)
def columns(model: OpenModel) -> list[str]:
    """Those with the fewest values first, as parties and blocs have. One that only tells the date comes last."""
    corpus = Groups.text(model)

    def standing(name: str) -> tuple[bool, bool, int]:
        codes, values = corpus.metadata(name, 2000)
        periods = pd.Series(corpus.period_of(np.flatnonzero(codes >= 0))).groupby(codes[codes >= 0]).nunique()
        return len(values) < 2, periods.median() == 1, len(values)

    return sorted(corpus.columns, key=standing)


def telling_column(model: OpenModel, where: tuple[str, ...]) -> str:
    """The first that the filter leaves free to tell groups apart, if any."""
    fixed = {split_condition(each)[0].lower() for each in where}
    names = columns(model) if model.corpus and model.corpus.columns else []
    return next((name for name in names if name.lower() not in fixed), "")


def column(names: list[str]) -> str:
    control_labels()["by"] = "Who speaks"
    return st.selectbox("Who speaks", names, key="by", bind="query-params", width=130, on_change=_keep, args=([],))


def chosen(by: str) -> tuple[str, ...]:
    """The request's `groups`. The address holds them, as one parameter each."""
    model, control_labels()["groups"] = models.current(), "Groups"
    if st.session_state.get("groups-model", model.folder) != model.folder and not address.is_from_history():
        _keep([])
    st.session_state["groups-model"] = model.folder
    groups, values = list(dict.fromkeys(st.query_params.get_all("groups"))), commonest(model, by)
    st.session_state["group-list"] = groups
    st.multiselect(
        "Groups",
        list(dict.fromkeys([*values, *groups])),
        key="group-list",
        format_func=partial(_brief, values),
        accept_new_options=True,
        select_all=False,
        placeholder="largest two",
        help=f"From 2 to {MOST_GROUPS} values, or sets of values that you name.",
        on_change=lambda: _keep(st.session_state["group-list"]),
    )
    with st.popover("Name a set", key="name-a-set"), st.form("set", clear_on_submit=True, border=False):
        st.text_input("Name", key="set-name", placeholder="such as West", max_chars=40, width=300)
        st.multiselect("Values", values, key="set-values", width=300, accept_new_options=True, select_all=False)
        st.form_submit_button("Add as a group", on_click=_add_set, args=(groups,))
    return tuple(groups)


def _brief(values: list[str], group: str) -> str:
    name, members = read(group, values)
    return name if members == (name,) else f"{name} ({len(members)})"


def _add_set(groups: list[str]) -> None:
    """It takes the place of a set with the same name."""
    if values := st.session_state["set-values"]:
        name = st.session_state["set-name"].strip() or "+".join(values)
        _keep([*(each for each in groups if not each.startswith(written(name, ()))), written(name, values)])


def _keep(groups: list[str]) -> None:
    if groups != st.query_params.get_all("groups"):
        st.query_params["groups"] = groups


def unit(more: More) -> str | None:
    label = control_labels()["unit"] = "Count as one voice"
    names = list(dict.fromkeys([DOCUMENT, *Groups.text(models.current()).columns]))
    with more.inside:
        name = st.selectbox(
            label, names, None, key="unit", bind="query-params", placeholder="found from the metadata", width=300
        )
        st.caption(
            "The test deals these out between the groups at random. By default it takes the coarsest column whose "
            "values keep to one group, such as the speaker. With documents, one person's habits can pass for the "
            "group's.",
            width="stretch",
        )
    if name:
        more.mark(label)
    return name


def verdicts(pairs: pd.DataFrame) -> None:
    ranked = pairs.sort_values("distance", ascending=False, kind="stable")
    st.info("  \n".join(map(plain, ranked["verdict"])))


def side_by_side(request: Groups, about: pd.DataFrame, words: pd.DataFrame) -> None:
    st.subheader("What sets each group apart", anchor=False)
    st.caption(
        "Neighbours are close in meaning to the group's use; in brackets, how often the group says them. "
        "Context words stand beside it more than in the other groups; in brackets, how often."
    )
    rows = about.to_dict("records")
    abreast = 2 if len(rows) in (2, 4) else _ABREAST
    for index, group in enumerate(rows):
        if index % abreast == 0:
            places = viewport.columns(*[1] * abreast)
        with places[index % abreast], st.container(border=True, key=f"group-{index}"):
            st.markdown(f"**{plain(group['group'])}**, {uses(group['count'])}")
            if len(members := read(request.groups[index], [])[1] if request.groups else ()) > 1:
                st.caption(plain(listed(members, 40)))
            for kind, title in (("nearest", "Neighbours"), ("context", "Context words")):
                own = words[(words["group"] == group["group"]) & (words["kind"] == kind)]
                counted = ", ".join(f"{each['word']} ({each['count']:,})" for each in own.to_dict("records"))
                st.markdown(f"**{title}:** {plain(counted) or 'none'}")
            if group["count"]:
                spread = Passages(word=group["query"], start=request.start, end=request.end, top=_PASSAGES)
                passages.quote(spread, f"passages-{index + 1}")
    exports.table_downloads(words, "group-words", label="Save these words")
