"""The parts of the Groups page: choosing who is compared, and each group's words and passages."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from dw2v_core.analyses.groups.analysis import Groups
from dw2v_core.analyses.groups.members import read, written
from dw2v_core.analyses.groups.units import DOCUMENT
from dw2v_core.analyses.request import Followed, with_speakers
from dw2v_core.model.opened import OpenModel
from dw2v_core.reading.conditions import condition_of, split_condition
from state import address, models
from widgets import controls, lists, passages
from widgets.messages import control_labels, plain


@models.remembered
def columns(model: OpenModel) -> list[str]:
    """Those with the fewest values first, as parties and blocs have. One that only tells the date comes last."""
    corpus = with_speakers(model, "Comparing groups")

    def standing(name: str) -> tuple[bool, bool, int]:
        codes, values = corpus.metadata(name, 2000)
        periods = pd.Series(corpus.period_of(np.flatnonzero(codes >= 0))).groupby(codes[codes >= 0]).nunique()
        return len(values) < 2, periods.median() == 1, len(values)

    return sorted(corpus.columns, key=standing)


def telling_column(model: OpenModel, where: tuple[str, ...]) -> str:
    """The first that the filter leaves free to tell groups apart, if any."""
    fixed = {split_condition(each)[0].lower() for each in where}
    found = columns(model) if model.corpus and model.corpus.columns else []
    return next((name for name in found if name.lower() not in fixed), "")


def choose(by: str, default: str, help: str) -> None:
    control_labels()["groups"] = "Groups"
    groups, values = list(dict.fromkeys(address.get_all("groups"))), models.commonest(models.current(), by)
    address.bound(
        st.multiselect,
        "Groups",
        list(dict.fromkeys([*values, *groups])),
        format_func=partial(_brief, values),
        accept_new_options=True,
        select_all=False,
        placeholder=default,
        help=help,
        key="groups",
        shows=groups,
    )
    with st.popover("Name or edit a set", key="name-a-set"):
        for group in groups:
            if read(group, values) != (group, (group,)):
                _set_form(group, groups, values)
        _set_form("", groups, values)
        sets = [members for name, members in (read(each, values) for each in groups) if members != (name,)]

        def use(name: str, members: list[str]) -> dict[str, Any]:
            return {"groups": [*(each for each in groups if read(each, values)[0] != name), written(name, members)]}

        lists.shelf("sets", sets[-1] if sets else (), use, by)


def _set_form(group: str, groups: list[str], values: list[str]) -> None:
    """For a set among the groups, or with "" for a new one."""
    name, members = read(group, values) if group else ("", ())
    key = f"set-{hash(group)}" if group else "set"

    def keep() -> None:
        chosen = st.session_state[f"{key}-values"]
        name = st.session_state[f"{key}-name"].strip() or "+".join(chosen)
        kept = [each for each in groups if each == group or not each.startswith(written(name, ()))]
        new = written(name, chosen) if chosen else None
        address.write(groups=[new if each == group else each for each in kept] if group else [*kept, new])

    with st.form(key, clear_on_submit=not group):
        st.text_input("Name", name, key=f"{key}-name", placeholder="such as West", max_chars=40, width=300)
        options = list(dict.fromkeys([*values, *members]))
        st.multiselect(
            "Values", options, members, key=f"{key}-values", width=300, accept_new_options=True, select_all=False
        )
        st.form_submit_button("Change the set" if group else "Add as a group", key=f"{key}-keep", on_click=keep)


def evidence(request: Groups) -> dict[str, Any]:
    """The filter that lets through the documents of the groups compared."""
    values = models.commonest(models.current(), request.by)
    groups = request.groups or models.answer(request).tables["groups"]["group"]
    own = [condition_of(request.by, value) for group in groups for value in read(group, values)[1]]
    fixed = [each for each in request.where if split_condition(each)[0].lower() == request.by.lower()]
    if fixed:  # values of one column add up, so the reader's own must narrow the groups'
        own = [each for each in own if each.lower() in map(str.lower, fixed)] or fixed
    return {"where": [*(each for each in request.where if each not in fixed), *own]}


def _brief(values: list[str], group: str) -> str:
    name, members = read(group, values)
    return name if members == (name,) else f"{name} ({len(members)})"


def unit() -> None:
    units = list(dict.fromkeys([DOCUMENT, *with_speakers(models.current(), "Comparing groups").columns]))
    controls.select("unit", "Unit of the test", units, placeholder="found from the metadata", width=300)
    st.caption(
        "The permutation test moves whole units between the groups at random. By default, the unit is the coarsest "
        "column whose values each belong to one group, such as the speaker. If the unit is the document, one person's "
        "habits can be mistaken for the group's.",
        width="stretch",
    )


def verdicts(pairs: pd.DataFrame) -> None:
    ranked = pairs.sort_values("distance", ascending=False, kind="stable")
    st.info("  \n".join(map(plain, ranked["verdict"])))


def name_of(request: Followed, group: str) -> str:
    """What the reader calls the word in one group, whose query lists every member."""
    return f"{passages.label_of(request.word)} ({group})"


def names(request: Followed, table: pd.DataFrame) -> dict[str, str]:
    return {query: name_of(request, group) for query, group in table[["query", "group"]].to_numpy()}
