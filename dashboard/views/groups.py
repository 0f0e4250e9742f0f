import dataclasses

import streamlit as st

from dw2v_core.analyses.groups.analysis import Groups
from dw2v_core.analyses.groups.members import MOST_GROUPS
from state import address, models
from widgets import group_passages, groups, passages, results
from widgets.controls import asked, control, select, tabs, toolbar
from widgets.questions import questions

columns = groups.columns(models.current())
with toolbar() as more:
    by = select("by", "Who speaks", columns, columns[0], width=130)
    groups.choose(by, "largest two", f"From 2 to {MOST_GROUPS} values, or sets of values that you name.")
    with more():
        groups.unit()
request = asked(Groups, by=by)

with tabs("This word", "Words used most differently") as tab:
    if tab == "This word":
        line = st.container(horizontal=True, vertical_alignment="center")
        verdict = line.container()
        with line:
            show = control(Groups, "show", "Figure", label_visibility="collapsed", help=None)
        tables = models.answer(request).tables
        with verdict:
            groups.verdicts(tables["pairs"])
        if show == "map":
            passages.figure_with_passages(request, names=groups.names(request, tables["map"]))
        elif any(tables[name]["distance"].notna().any() for name in ("pairs", "through-time")):
            results.figure(request)
        questions(request)
        group_passages.side_by_side(request, tables["groups"], tables["words"])
        st.subheader("Each pair", anchor=False)
        st.caption(
            "A distance of 0 is no more than chance, and p is how often chance gives one as large. The verdict uses "
            "p_adjusted, which allows for the number of pairs. Usual is the median for words that are as common, and "
            "share_less is the share of those with a smaller distance."
        )
        results.table(tables["pairs"], "pairs", saved=tables["through-time"])
    else:
        st.caption(
            "Style alone parts real groups, so words are ranked by their excess over the usual distance for words as "
            "common. These are leads: click one to test it and read its passages."
        )
        listing = dataclasses.replace(request, word=None, show="distance")
        if models.confirmed(listing, "Compare the words: takes some seconds"):
            words = models.answer(listing).data
            results.clickable_table(
                words, "words", lambda row, _: address.write(word=words["word"].iloc[row], tab=None)
            )
            results.figure(listing)
