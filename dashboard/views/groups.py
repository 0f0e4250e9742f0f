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
            "A distance of 0 is what chance alone would give, and p is how often chance gives a distance as large as "
            "this one. The verdict is based on p_adjusted, which corrects for the number of pairs. The column usual is "
            "the median distance of frequency-matched words, and share_less is the share of those words with a smaller "
            "distance."
        )
        results.table(tables["pairs"], "pairs", saved=tables["through-time"])
    else:
        st.caption(
            "Groups differ a little on most words through style alone, so each word is ranked by how far its distance "
            "exceeds that of frequency-matched words. The words are not tested yet: click one to test it and read its "
            "passages."
        )
        listing = dataclasses.replace(request, word=None, show="distance")
        if models.confirmed(listing, "Compare the words: takes some seconds"):
            words = models.answer(listing).data
            results.clickable_table(
                words, "words", lambda row, _: address.write(word=words["word"].iloc[row], tab=None)
            )
            results.figure(listing)
