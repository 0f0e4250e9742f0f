"""The controls and the list of the Changes page."""

import dataclasses

import pandas as pd
import streamlit as st

from dw2v_core.analyses.changes import Changes, ranking
from dw2v_core.analyses.changes.kinds import KINDS
from dw2v_core.analyses.passages import Passages
from dw2v_core.analyses.trajectory import Trajectory
from dw2v_core.corpus.periods import span_label
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.track import follow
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
        where = only_in() if word else ()
    top = more.control(Changes, "top", "Words listed")
    ends_only = more.control(Changes, "ends_only", "First and last period alone")
    request = Changes(**periods, top=top, ends_only=ends_only, kind=tuple(kinds), without=without)
    with explained():  # a word that cannot be followed leaves the list as it is
        if word:
            follow(model, word, where)
            return dataclasses.replace(request, word=word, where=where)
    return request


def listing(request: Changes) -> None:
    model, answer = models.current(), models.answer(request)
    top, every = answer.tables["top"], answer.tables["all"]
    warn(answer.warnings)
    for note in answer.notes:
        st.caption(plain(note))
    aside = every["kind"][~every["kind"].isin(request.kind or KINDS)].value_counts()
    counted = ", ".join(f"{count:,} of kind {kind}" for kind, count in aside.items())
    st.caption(
        "This shows that usage changed, not why: click a row and read." + f" Set aside: {counted}." * bool(counted)
    )
    if top.empty:
        st.info("No change is of that kind. Choose another kind.")
        return
    asked = top["word"].isin([track.name for track in request.tracks(model)])
    shown = top.assign(
        place=[f"{'▶ ' * mark}{rank:,}" for rank, mark in zip(top["rank"], asked, strict=True)],
        when=top.apply(ranking.when, axis=1),
        change=(_two(top["before"]) + " → " + _two(top["after"])).str.strip(),
        finding=top.apply(ranking.brief_verdict, axis=1),
    )
    years = span_label(*(model.periods[each] for each in request.periods(model)[[0, -1]]))
    columns = {
        "place": st.column_config.TextColumn("rank", width=70, alignment="right"),
        "word": st.column_config.TextColumn(width=110),
        "when": st.column_config.TextColumn(width=140, help="The turning point, and when the new use grew."),
        "change": st.column_config.TextColumn("from → to", width=300, help="Its neighbours before and after."),
        "finding": st.column_config.TextColumn("kind", width=110),
        "curve": st.column_config.LineChartColumn(
            years, y_min=0, y_max=1, width=110, help="How far each period lies from the earlier use."
        ),
    }
    chosen = results.pickable_table(
        shown, "changes", about=request, saved=every, column_order=list(columns), height=320, column_config=columns
    )
    if chosen is not None:
        st.info(plain(ranking.verdict(chosen, len(every))))
        st.caption(plain(_details(chosen)))
        word = passages.unfiltered(model, chosen["word"], request.where)
        where = request.where if word != chosen["word"] else ()
        onward.questions(dataclasses.replace(request, word=word, where=where), linked=(Trajectory, Passages))
        passages.before_and_after(chosen, request)


def _two(neighbours: pd.Series) -> pd.Series:
    return neighbours.str.split(", ").str[:2].str.join(", ")


def _details(change: pd.Series) -> str:
    parts = [
        f"{side.title()}: {change[side] or 'too few uses'}"
        + (f" ({count:,.0f} uses)." if pd.notna(count := change[f"count_{side}"]) else ".")
        for side in ("before", "after")
    ]
    if pd.notna(change["q"]):
        parts.append(f"Effect {change['effect']:.1f}: its move against words of like frequency, flagged above 2.")
        parts.append(f"Among changes this sure, the share of false alarms (q) is {change['q']:.1g}.")
    return " ".join(parts)
