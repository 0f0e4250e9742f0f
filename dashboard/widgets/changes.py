"""The controls and the list of the Changes page."""

import dataclasses
from typing import Any

import pandas as pd
import streamlit as st

from dw2v_core.analyses import verdict
from dw2v_core.analyses.adopters import Adopters
from dw2v_core.analyses.changes import ranking
from dw2v_core.analyses.changes.analysis import Changes
from dw2v_core.analyses.changes.kinds import KINDS
from dw2v_core.analyses.drivers import Drivers
from dw2v_core.analyses.request import MOST_WORDS
from dw2v_core.corpus.periods import span_label
from dw2v_core.drawing.tables import uses
from dw2v_core.errors import Dw2vError, collected_warnings
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.query import split_queries
from state import address, models
from widgets import groups, lists, meaning, mix, navigation, passages, results
from widgets.chart import Pick
from widgets.controls import asked, control, select, toolbar
from widgets.messages import explained, plain, warn, working
from widgets.questions import questions

_Text, _Number = st.column_config.TextColumn, st.column_config.NumberColumn
_COLUMNS = {
    "rank": _Text(width=70, alignment="right"),
    "word": _Text(width=110),
    "verdict": _Text(width=100),
    "meaning": _Number(
        width=75,
        format="%.2f",
        help="The distance between the word's occurrences before and after the change point, according to the encoder.",
    ),
    "when": _Text(width=150, help="The change point, and the periods in which the new usage grew."),
    "change": _Text("from → to", width=260, help="The word's nearest neighbours before and after the change point."),
    "kind": _Text(width=70),
    **dict.fromkeys(("effect", "lower", "upper"), _Number(format="%.1f")),
    "p": _Number(format="%.2g"),
}


def controls(model: OpenModel) -> Changes:
    kinds = [kind for kind in KINDS if kind in address.get_all("kind") or address.get("kind") == "all"]
    kinds = kinds or [kind for kind in KINDS if kind != "formula"]
    with toolbar() as more:
        help = "\n".join(f"- **{kind}**: {meaning}" for kind, meaning in KINDS.items())
        look: dict[str, Any] = {"selection_mode": "multi", "help": help, "writes": lambda new: {"kind": new or "all"}}
        address.bound(st.pills, "Kinds", list(KINDS), key="kind", shows=kinds, **look)
        control(Changes, "at", "At a date", placeholder="Search for it")
        if address.get("at"):
            control(Changes, "window", "Periods a side")
        with st.popover("A list of words", type="primary" if address.get("also") else "secondary", key="list"):
            label, pasted = "Words or queries, one a line or with commas", "\n".join(address.get_all("also"))
            address.bound(st.text_area, label, key="also", shows=pasted, height=220, width=380)
            lists.shelf("words", split_queries(pasted), lambda _, members: {"also": "\n".join(members)})
        if meaning.is_offered():
            help = (
                "Measure, with the encoder, the distance between each word's occurrences before and after its change "
                "point. The rows fill in one by one."
            )
            address.bound(st.toggle, "Meaning", key="meaning", shows=_wants_meaning(), help=help)
        with more():
            control(Changes, "top", "Words listed", placeholder="30")
            control(Changes, "ends_only", "First and last period alone")
            if (model.corpus and model.corpus.columns) or address.get("adjust"):
                control(Changes, "adjust", "Adjust for", placeholder="A column")
    with explained():  # a word that cannot be followed leaves the list as it is
        word = models.word() if address.get("word").strip() and not address.get("also").strip() else None
        request = asked(Changes, word=word, kind=kinds, encoder=None)
        if request.tracks(request.scope(model)):
            return request
    return asked(Changes, word=None, also=(), kind=kinds, encoder=None)


def _wants_meaning() -> bool:
    return address.get("meaning") == "true" and meaning.is_offered()


def listing(request: Changes) -> None:
    """A pasted list stands alone. One word's verdict comes at once, and then heads the most changed."""
    model = models.current()
    mix.notice(request)
    if request.at and 0 < len(request.queries) <= MOST_WORDS:
        if (request.verdicts(request.scope(model))["verdict"] == verdict.TOO_FEW).any():
            _offer_wider_window(model, request)
        passages.figure_with_passages(request)
    elif request.word:
        for sentence in request.verdicts(request.scope(model))["sentence"]:
            st.markdown(f"**{plain(sentence)}**")
    top, every = _rows(model, request)
    aside = every["kind"][~every["kind"].isin(request.kind or KINDS)].value_counts()
    notes = [
        "The test shows that usage changed, but not why. Click a row to read its passages.",
        *request.notes(request.scope(model)),
    ]
    if "rank" in top and len(aside):
        counted = ", ".join(f"{count:,} of kind {kind}" for kind, count in aside.items())
        notes.append(f"Set aside: {counted}.")
    st.caption(plain(" ".join(notes)))
    if top.empty:
        st.info("No change is of that kind. Choose another kind.")
        return
    _table(model, request, top, every[request.columns if "lower" in every else ranking.COLUMNS])
    words = list(top["word"])
    place = words.index(address.get("subject")) if address.get("subject") in words else 0
    _evidence(model, request, top.iloc[place])


def _offer_wider_window(model: OpenModel, request: Changes) -> None:
    if wider := request.wider_window(model):
        st.button(f"Too few occurrences: compare {wider} periods a side", on_click=lambda: address.write(window=wider))


def _rows(model: OpenModel, request: Changes) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Those to show, and all. Only a ranking has the column `rank`."""
    if request.also or (request.at and request.word):
        every = _describe_queries(model, request)
        return every, every
    answer = models.answer(dataclasses.replace(request, word=None))
    top, every = answer.tables["top"], answer.tables["all"]
    warn(answer.warnings)
    top = top.assign(rank=top["rank"].map("{:,}".format))
    if request.word:
        own = _describe_queries(model, request)
        # The ranking names a word without the filters, which apply to all its rows.
        word = passages.unfiltered(own["word"][0], request)
        rank = every.index[every["word"] == word] + 1
        own = own.assign(rank="▶" + "".join(f" {each:,}" for each in rank))
        top = pd.concat([own, top[top["word"] != word]], ignore_index=True)
    return top, every


def _table(model: OpenModel, request: Changes, top: pd.DataFrame, saved: pd.DataFrame) -> None:
    is_dated = top["verdict"].isin(verdict.DATED)
    heads = top.filter(["rank", "word", "verdict"])
    shown = top[[]].assign(
        when=pd.Series([each.when for each in verdict.findings(top)], top.index).where(is_dated, ""),
        change=(_two(top["before"]) + " → " + _two(top["after"])).str.strip().where(is_dated, ""),
        kind=top["kind"],
    )
    if "lower" in top:
        shown = shown.drop(columns="when").join(top[["effect", "lower", "upper", "p"]])
    elif not _wants_meaning():  # which needs the room
        shown = shown.join(top["curve"])
    years = span_label(*(model.periods[each] for each in request.periods(model)[[0, -1]]))
    help = "The distance of each period from the word's earlier usage."
    curve = st.column_config.LineChartColumn(years, y_min=0, y_max=1, width=110, help=help)
    look: dict[str, Any] = {"height": 320 if len(top) > 8 else "auto", "column_config": _COLUMNS | {"curve": curve}}
    if _wants_meaning():
        place = st.empty()

        def preview(so_far: pd.Series) -> None:
            place.dataframe(heads.join(so_far, on="word").join(shown), hide_index=True, placeholder="", **look)

        measured = meaning.column(request, top, preview)
        place.empty()
        heads, saved = heads.join(measured, on="word"), saved.join(measured, on="word")
    results.clickable_table(
        heads.join(shown), "changes", lambda row, _: address.write(subject=top["word"].iloc[row]), saved=saved, **look
    )


def _evidence(model: OpenModel, request: Changes, row: pd.Series) -> None:
    st.info(plain(row["sentence"]))
    if row["verdict"] == verdict.TOO_FEW and not 0 < len(request.queries) <= MOST_WORDS:  # or it heads the page
        _offer_wider_window(model, request)
    if pd.isna(row["period"]):
        return
    word = passages.unfiltered(row["word"], request)
    request = dataclasses.replace(request, word=word, also=())
    st.caption(plain(_details(row)))
    tabs = {navigation.DROVE: Drivers.needs, navigation.LED: Adopters.needs}
    if offered := [tab for tab, needs in tabs.items() if needs.met_by(model)]:
        with st.container(horizontal=True, gap="small"):
            own = {name: address.get_all(name) for name in [*Changes.__dataclass_fields__, "subject"]}
            for tab in offered:
                navigation.page_link(f"{tab}?", "changes", **own, tab=tab)
    questions(request)
    if row["warning"]:
        warn([f"Take care: {row['warning']}."])
    if model.corpus:
        with st.container(border=True):
            periods, split = request.periods(model), model.period_index(row["period"])
            sides = [periods[periods < split], periods[periods >= split]]
            passages.before_and_after(passages.within(request, top=5), sides, ["a diverse sample"] * 2)


def _subject(listed: Changes) -> str:
    """The word of the row that was clicked, or else of the first."""
    if listed.word and not address.get("subject"):  # it need not wait for the ranking
        return listed.word
    words = list(dict.fromkeys(_rows(models.current(), listed)[0]["word"]))
    if not words:
        raise Dw2vError("No change is of that kind. Choose another kind.")
    return passages.unfiltered(select("subject", "Word of the list", words, words[0], width=210), listed)


def drivers(listed: Changes) -> None:
    model, request = models.current(), asked(Drivers, word=_subject(listed), top=Drivers.top)
    table = models.answer(request).data
    words = list(table["word"])
    results.figure(request, lambda pick: address.write(row=pick and pick.word), with_table=False)
    near = address.get("row") if address.get("row") in words else words[0]
    with st.container(border=True):
        st.caption(
            plain(f"Passages with “{near}” close by. Click a mark in the figure, or a row below, for another word.")
        )
        counts = [uses(table[name][words.index(near)]) for name in ("count_before", "count_after")]
        quoted = passages.within(request, near=near, window=request.reach, top=3)
        passages.before_and_after(quoted, request.sides(request.scope(model)), counts)
        navigation.page_link("All these passages", "passages", word=request.word, near=near)
    results.clickable_table(table, "drivers", lambda row, _: address.write(row=words[row]))


def adopters(listed: Changes) -> None:
    model = models.current()
    Adopters.needs.check(model)
    columns = groups.columns(model)
    by = address.get("by") or groups.telling_column(model, listed.where) or columns[0]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        word = _subject(listed)
        select("by", "Who speaks", list(dict.fromkeys([*columns, by])), by, width=210)
        groups.choose(by, "each value", "Values, or sets of values that you name, such as blocs.")
    request = asked(Adopters, word=word, by=by)
    table = models.answer(request).data
    passages.figure_with_passages(request, names=groups.names(request, table))
    picks = [Pick(*each) for each in table[["query", "last"]].to_numpy()]
    results.clickable_table(table.drop(columns="query"), "groups", lambda row, _: passages.open_at(picks[row]))


def _describe_queries(model: OpenModel, request: Changes) -> pd.DataFrame:
    def find() -> tuple[pd.DataFrame, list[str]]:
        with working(), collected_warnings() as doubts:
            return request.describe_queries(request.scope(model)), doubts

    table, doubts = model.recent(request, find)
    warn(doubts)
    return table


def _two(neighbours: pd.Series) -> pd.Series:
    return neighbours.str.split(", ").str[:2].str.join(", ")


def _details(change: pd.Series) -> str:
    parts = [
        f"{side.title()}: {change[side] or 'too few occurrences'}"
        + (f" ({count:,.0f} occurrences)." if pd.notna(count := change[f"count_{side}"]) else ".")
        for side in ("before", "after")
    ]
    return " ".join([*parts, verdict.findings(change.to_frame().T)[0].evidence])
