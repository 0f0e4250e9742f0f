"""The words and passages of each group, side by side or one group in full."""

from functools import partial

import pandas as pd
import streamlit as st

from dw2v_core.analyses.groups.analysis import Groups
from dw2v_core.analyses.groups.members import read
from dw2v_core.drawing.tables import uses
from dw2v_core.errors import listed
from state import address
from widgets import concordance, controls, exports, passages
from widgets.groups import name_of
from widgets.messages import plain

_ABREAST = 3
_PASSAGES = 4


def _in_full(request: Groups, group: pd.Series) -> None:
    name = name_of(request, group["group"])
    st.subheader(plain(f"Every passage of {name}"), anchor=False)
    with controls.row():
        st.button("Back to all groups", on_click=partial(address.write, side=None))
        pager = st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center")
    concordance.listing(passages.within(request, word=group["query"], where=()), pager, name)


def side_by_side(request: Groups, about: pd.DataFrame, words: pd.DataFrame) -> None:
    if len(side := about[about["group"] == address.get("side")]):
        _in_full(request, side.iloc[0])
        return
    st.subheader("What sets each group apart", anchor=False)
    st.caption(
        "Neighbours are close in meaning to the word as this group uses it, and their brackets show how often the "
        "group says them. Context words occur near the word more often in this group than in the others, and their "
        "brackets show how often."
    )
    rows = about.to_dict("records")
    abreast = 2 if len(rows) in (2, 4) else _ABREAST
    for index, group in enumerate(rows):
        if index % abreast == 0:
            places = st.columns(abreast)
        with places[index % abreast], st.container(border=True, key=f"group-{index}"):
            st.markdown(f"**{plain(group['group'])}**, {uses(group['count'])}")
            if len(members := read(request.groups[index], [])[1] if request.groups else ()) > 1:
                st.caption(plain(listed(members, 40)))
            for kind, title in (("nearest", "Neighbours"), ("context", "Context words")):
                own = words[(words["group"] == group["group"]) & (words["kind"] == kind)]
                counted = ", ".join(f"{each['word']} ({each['count']:,})" for each in own.to_dict("records"))
                st.markdown(f"**{title}:** {plain(counted) or 'none'}")
            if group["count"]:
                spread = passages.within(request, word=group["query"], where=(), top=_PASSAGES)
                passages.quote(spread, f"passages-{index + 1}", name_of(request, group["group"]))
                read_all = partial(address.write, side=group["group"])
                st.button(plain(f"Read all of {group['group']}"), f"read-{index}", on_click=read_all)
    exports.table_menu(lambda: words, "group-words", label="Export these words")
