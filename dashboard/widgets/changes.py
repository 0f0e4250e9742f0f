"""The controls and the list of the Changes page."""

import dataclasses

import pandas as pd
import streamlit as st

from dw2v_core.analyses import verdict
from dw2v_core.analyses.changes import Changes, ranking
from dw2v_core.analyses.changes.kinds import KINDS
from dw2v_core.analyses.passages import Passages
from dw2v_core.analyses.trajectory import Trajectory
from dw2v_core.corpus.periods import span_label
from dw2v_core.errors import collected_warnings
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.query import split_queries
from widgets import models, onward, passages, results
from widgets.controls import documents_filter, only_in, span, toolbar
from widgets.messages import explained, plain, warn


def controls(model: OpenModel) -> Changes:
    bar, more = toolbar()
    with bar:
        periods = span(Changes)
        shown = [kind for kind in KINDS if kind != "formula"]
        help = "\n".join(f"- **{kind}**: {meaning}" for kind, meaning in KINDS.items())
        kinds = st.pills(
            "Kinds", list(KINDS), selection_mode="multi", default=shown, key="kind", bind="query-params", help=help
        )
        without = documents_filter("without", "Leave out")
        word = st.session_state["word"].strip() or None
        with st.popover("A list of words", type="primary" if st.query_params.get("also") else "secondary", key="list"):
            pasted = st.text_area(
                "Words or queries, one a line or with commas", key="also", bind="query-params", height=220, width=320
            )
        also = tuple(split_queries(pasted))
        where = only_in() if word or also else ()
    top = more.control(Changes, "top", "Words listed", placeholder="30")
    ends_only = more.control(Changes, "ends_only", "First and last period alone")
    request = Changes(**periods, top=top, ends_only=ends_only, kind=tuple(kinds), without=without)
    with explained():  # a word that cannot be followed leaves the list as it is
        asked = dataclasses.replace(request, word=None if also else word, also=also, where=where)
        asked.tracks(model)
        return asked
    return request


def listing(request: Changes) -> None:
    """A pasted list stands alone. One word's verdict comes at once, and then heads the most changed."""
    model = models.current()
    if request.word:
        for sentence in request.verdicts(model)["sentence"]:
            st.markdown(f"**{plain(sentence)}**")
    if request.also:
        every = _described(model, request)
        top = every.assign(place=(every.index + 1).astype(str))
    else:
        everything = dataclasses.replace(request, word=None, where=())
        answer = models.answer(everything)
        top, every = answer.tables["top"], answer.tables["all"]
        warn(answer.warnings)
        top = top.assign(place=top["rank"].map("{:,}".format))
        if request.word:
            asked = _described(model, request)
            rank = every.index[every["word"] == asked["word"][0]] + 1
            asked = asked.assign(place="▶" + "".join(f" {each:,}" for each in rank))
            top = pd.concat([asked, top[top["word"] != asked["word"][0]]], ignore_index=True)
    aside = every["kind"][~every["kind"].isin(request.kind or KINDS)].value_counts()
    counted = ", ".join(f"{count:,} of kind {kind}" for kind, count in aside.items()) * (not request.also)
    notes = ["This shows that usage changed, not why: click a row and read.", *request.notes(model)]
    st.caption(plain(" ".join(notes) + f" Set aside: {counted}." * bool(counted)))
    if top.empty:
        st.info("No change is of that kind. Choose another kind.")
        return
    shown = top.assign(
        when=top.apply(verdict.when, axis=1).where(top["verdict"].isin(verdict.DATED), ""),
        change=(_two(top["before"]) + " → " + _two(top["after"]))
        .str.strip()
        .where(top["verdict"].isin(verdict.DATED), ""),
    )
    years = span_label(*(model.periods[each] for each in request.periods(model)[[0, -1]]))
    columns = {
        "place": st.column_config.TextColumn("" if request.also else "rank", width=70, alignment="right"),
        "word": st.column_config.TextColumn(width=110),
        "verdict": st.column_config.TextColumn(width=100),
        "when": st.column_config.TextColumn(width=150, help="The turning point, and when the new use grew."),
        "change": st.column_config.TextColumn("from → to", width=280, help="Its neighbours before and after."),
        "kind": st.column_config.TextColumn(width=70),
        "curve": st.column_config.LineChartColumn(
            years, y_min=0, y_max=1, width=110, help="How far each period lies from the earlier use."
        ),
    }
    saved = every[ranking.COLUMNS]
    chosen = results.pickable_table(
        shown, "changes", about=request, saved=saved, column_order=list(columns), height=320, column_config=columns
    )
    if chosen is not None:
        st.info(plain(chosen["sentence"]))
        if pd.isna(chosen["period"]):
            return
        st.caption(plain(_details(chosen)))
        word = passages.unfiltered(model, chosen["word"], request.where)
        request = dataclasses.replace(
            request, word=word, also=(), where=request.where if word != chosen["word"] else ()
        )
        onward.questions(request, linked=(Trajectory, Passages))
        passages.before_and_after(chosen, request)


def _described(model: OpenModel, request: Changes) -> pd.DataFrame:
    def find() -> tuple[pd.DataFrame, list[str]]:
        with st.spinner("Working…"), collected_warnings() as doubts:
            return request.described(model), doubts

    table, doubts = model.recent(request, find)
    warn(doubts)
    return table


def _two(neighbours: pd.Series) -> pd.Series:
    return neighbours.str.split(", ").str[:2].str.join(", ")


def _details(change: pd.Series) -> str:
    parts = [
        f"{side.title()}: {change[side] or 'too few uses'}"
        + (f" ({count:,.0f} uses)." if pd.notna(count := change[f"count_{side}"]) else ".")
        for side in ("before", "after")
    ]
    return " ".join([*parts, verdict.evidence(change)])
