"""The controls and the list of the Changes page."""

import dataclasses
from typing import Any

import pandas as pd
import streamlit as st

from dw2v_core.analyses import verdict
from dw2v_core.analyses.adopters import Adopters
from dw2v_core.analyses.changes import Changes, ranking
from dw2v_core.analyses.changes.kinds import KINDS
from dw2v_core.analyses.drivers import Drivers
from dw2v_core.analyses.passages import Passages
from dw2v_core.analyses.request import MOST_WORDS
from dw2v_core.analyses.trajectory import Trajectory
from dw2v_core.corpus.periods import span_label
from dw2v_core.errors import collected_warnings
from dw2v_core.model.opened import OpenModel
from widgets import address, groups, meaning, models, navigation, passages, results
from widgets.chart import Pick
from widgets.controls import asked, control, select, toolbar
from widgets.messages import explained, plain, warn, working
from widgets.questions import questions

DROVE, LED = "What drove it", "Who led"


def controls(model: OpenModel) -> Changes:
    kinds = [kind for kind in KINDS if kind in address.get_all("kind") or address.get("kind") == "all"]
    kinds = kinds or [kind for kind in KINDS if kind != "formula"]
    with toolbar() as more:
        help = "\n".join(f"- **{kind}**: {meaning}" for kind, meaning in KINDS.items())
        look: dict[str, Any] = {"selection_mode": "multi", "help": help, "writes": lambda new: {"kind": new or "all"}}
        address.bound(st.pills, "Kinds", list(KINDS), key="kind", shows=kinds, **look)
        control(Changes, "at", "At a date", placeholder="Search for it")
        with st.popover("A list of words", type="primary" if address.get("also") else "secondary", key="list"):
            label, pasted = "Words or queries, one a line or with commas", "\n".join(address.get_all("also"))
            address.bound(st.text_area, label, key="also", shows=pasted, height=220, width=320)
        if meaning.is_offered():
            help = "Whether each word gained or lost a sense, by the encoder. It takes some seconds a word."
            address.bound(st.toggle, "Meaning", key="meaning", shows=_wants_meaning(), help=help)
        with more():
            control(Changes, "top", "Words listed", placeholder="30")
            control(Changes, "ends_only", "First and last period alone")
    with explained():  # a word that cannot be followed leaves the list as it is
        word = models.word() if address.get("word").strip() and not address.get("also").strip() else None
        request = asked(Changes, word=word, kind=kinds, encoder=None)
        if request.tracks(model):
            return request
    if address.get("where"):
        st.caption("“Only in” applies to words that you type. The list is of all documents.")
    return asked(Changes, word=None, also=(), where=(), kind=kinds, encoder=None)


def _wants_meaning() -> bool:
    return address.get("meaning") == "true" and meaning.is_offered()


def listing(request: Changes) -> None:
    """A pasted list stands alone. One word's verdict comes at once, and then heads the most changed."""
    model = models.current()
    if request.at and 0 < len(request.queries) <= MOST_WORDS:
        passages.figure_with_passages(request, "dates")
    elif request.word:
        for sentence in request.verdicts(model)["sentence"]:
            st.markdown(f"**{plain(sentence)}**")
    room = meaning.place() if request.word and not request.also else None
    _table(model, request)
    meaning.tell(room, request, request.word or "")


def _table(model: OpenModel, request: Changes) -> None:
    if request.also or (request.at and request.word):
        every = _described(model, request)
        top = every.assign(place=(every.index + 1).astype(str))
    else:
        everything = dataclasses.replace(request, word=None, where=())
        answer = models.answer(everything)
        top, every = answer.tables["top"], answer.tables["all"]
        warn(answer.warnings)
        top = top.assign(place=top["rank"].map("{:,}".format))
        if request.word:
            own = _described(model, request)
            rank = every.index[every["word"] == own["word"][0]] + 1
            own = own.assign(place="▶" + "".join(f" {each:,}" for each in rank))
            top = pd.concat([own, top[top["word"] != own["word"][0]]], ignore_index=True)
    aside = every["kind"][~every["kind"].isin(request.kind or KINDS)].value_counts()
    counted = ", ".join(f"{count:,} of kind {kind}" for kind, count in aside.items()) * ("rank" in top)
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
        "place": st.column_config.TextColumn("rank" * ("rank" in top), width=70, alignment="right"),
        "word": st.column_config.TextColumn(width=110),
        "verdict": st.column_config.TextColumn(width=100),
        "when": st.column_config.TextColumn(width=150, help="The turning point, and when the new use grew."),
        "change": st.column_config.TextColumn("from → to", width=280, help="Its neighbours before and after."),
        "kind": st.column_config.TextColumn(width=70),
        "curve": st.column_config.LineChartColumn(
            years, y_min=0, y_max=1, width=110, help="How far each period lies from the earlier use."
        ),
    }
    if "lower" in shown:
        del columns["curve"], columns["when"]
        columns |= {name: st.column_config.NumberColumn(format="%.1f") for name in ("effect", "lower", "upper")}
        columns["p"] = st.column_config.NumberColumn(format="%.2g")
    saved = every[request.columns if "lower" in every else ranking.COLUMNS]
    if _wants_meaning():
        columns.pop("curve", None)  # for room
        columns["change"]["width"] = 230
        measured = _meanings(request, shown)
        shown, saved = shown.join(measured, on="word"), saved.join(measured, on="word")
        help = "How far apart the encoder finds the uses before and after. 0 is alike."
        columns = (
            dict(list(columns.items())[:3])
            | {
                "meaning": st.column_config.NumberColumn(width=75, format="%.2f", help=help),
                "senses": st.column_config.TextColumn(
                    width=110, help="What became of its senses. Click a row for more."
                ),
            }
            | columns
        )
    words = list(shown["word"])
    results.clickable_table(
        shown,
        "changes",
        lambda row, _: address.write(row=words[row]),
        saved=saved,
        column_order=list(columns),
        height=320,
        column_config=columns,
    )
    chosen = shown.iloc[words.index(address.get("row")) if address.get("row") in words else 0]
    st.info(plain(chosen["sentence"]))
    if pd.notna(chosen["period"]):
        room = meaning.place("row") if request.also or (chosen["place"][0] != "▶" and "rank" in top) else None
        scope = dataclasses.replace(request, where=())  # a row's word holds its own filters
        st.caption(plain(_details(chosen)))
        request = dataclasses.replace(request, word=passages.unfiltered(chosen["word"], request), also=())
        if model.corpus:
            with st.container(horizontal=True, gap="small"):
                for tab in (DROVE, LED)[: 1 + bool(model.corpus.columns)]:
                    navigation.page_link(f"{tab}?", "changes", f"to-{tab}", word=request.word, at=request.at, tab=tab)
        questions(request, linked=(Trajectory, Passages))
        passages.before_and_after(chosen, request)
        meaning.tell(room, scope, chosen["word"])


def drivers() -> None:
    model, request = models.current(), asked(Drivers, top=Drivers.top)
    table = models.answer(request).data
    words = list(table["word"])
    results.figure(request, lambda pick: address.write(row=pick and pick.word), with_table=False)
    near = address.get("row") if address.get("row") in words else words[0]
    with st.container(border=True, key="picked"):
        st.caption(plain(f"Passages with “{near}” close by. Click a mark in the figure, or a row below, for another."))
        for column, name, side in zip(st.columns(2), ("before", "after"), request.sides(model), strict=True):
            first, last = model.periods[side[0]], model.periods[side[-1]]
            count = table[f"count_{name}"][words.index(near)]
            with column:
                st.markdown(f"**{name.title()}**, {plain(span_label(first, last))}: {count:,} uses")
                if count:
                    own = {"word": request.word, "near": near, "window": request.window, "start": first, "end": last}
                    passages.quote(passages.within(request, top=3, **own), f"passages-{name}")
        navigation.page_link("All these passages", "passages", "all-near", word=request.word, near=near)
    results.clickable_table(table, "drivers", lambda row, _: address.write(row=words[row]))


def adopters() -> None:
    model = models.current()
    request = asked(Adopters)
    if columns := model.text("Finding who led").columns:
        by = request.by or groups.telling_column(model, request.where) or columns[0]
        select("by", "Who speaks", list(dict.fromkeys([*columns, by])), by, width=210)
        request = dataclasses.replace(request, by=by)
    table = models.answer(request).data
    passages.figure_with_passages(request, "adopters")
    results.clickable_table(
        table,
        "groups",
        lambda row, _: passages.open_at(Pick(*table[["query", "last"]].iloc[row]), "adopters"),
        column_config={"query": None},
    )


def _meanings(request: Changes, shown: pd.DataFrame) -> pd.DataFrame:
    words = list(shown["word"][shown["period"].notna()].unique())
    if len(words) > meaning.MOST_WORDS:
        st.caption(f"Meaning is measured for the first {meaning.MOST_WORDS} words. `dw2v changes --encoder` gives all.")
    return meaning.columns(dataclasses.replace(request, where=()), words[: meaning.MOST_WORDS])


def _described(model: OpenModel, request: Changes) -> pd.DataFrame:
    def find() -> tuple[pd.DataFrame, list[str]]:
        with working(), collected_warnings() as doubts:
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
