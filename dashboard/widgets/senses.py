"""The parts of the Senses page, and the way to it. The address holds the user's merges and names."""

import contextlib
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from dw2v_core.analyses.equivalence import Equivalence
from dw2v_core.analyses.passages import Passages
from dw2v_core.analyses.request import Followed
from dw2v_core.analyses.senses import Senses, tint_of
from dw2v_core.analyses.trajectory import Trajectory
from dw2v_core.corpus.periods import span_label
from dw2v_core.drawing.tables import uses
from dw2v_core.errors import Dw2vError
from dw2v_core.uses.query import Sense, parse
from dw2v_core.uses.track import Track
from widgets import address, models, navigation, passages, viewport
from widgets.controls import link
from widgets.messages import control_labels, plain
from widgets.results import Pick

_EDITS = {"merge": "Merge with", "names": "Name"}


def edits() -> dict[str, Any]:
    control_labels().update(_EDITS)
    return {name: tuple(st.query_params.get_all(name)) for name in _EDITS}


def _keep(**edited: list[str]) -> None:
    for name, values in edited.items():
        if values != st.query_params.get_all(name):
            st.query_params[name] = values


def forget_edits() -> None:
    _keep(merge=[], names=[])


def forget_edits_of_another(word: str, where: tuple[str, ...]) -> None:
    """Other uses have other senses, which a name or a number must not pass to. An address is taken as it is."""
    subject = (models.current().folder, word, where)
    if st.session_state.get("senses-of", subject) != subject and not address.is_from_history():
        st.session_state["k"] = None
        forget_edits()
    st.session_state["senses-of"] = subject


def editor(request: Senses) -> None:
    edited = bool(request.merge or request.names)
    with st.popover("Merge and rename", type="primary" if edited else "secondary", key="edit-senses"):
        with contextlib.suppress(Dw2vError):  # the page says what is wrong, and the button below undoes it
            about = models.answer(request).tables["senses"]
            labels = dict(zip(about["sense"], about["label"], strict=True))
            groups = request.groups(request.tracks(models.current())[0].senses(request.k).count)
            for group in groups:
                _edit_one(group, groups, labels, request.own_names(list(labels)))
        st.button("Undo all", key="undo-edits", on_click=forget_edits, disabled=not edited)


def _edit_one(
    group: tuple[int, ...], groups: list[tuple[int, ...]], labels: dict[int, str], names: dict[int, str]
) -> None:
    number = group[0]
    name_key, merge_key = f"sense-name-{number}", f"sense-merge-{number}"

    def keep(groups: list[tuple[int, ...]], names: dict[int, str]) -> None:
        _keep(
            merge=["+".join(map(str, each)) for each in groups if len(each) > 1],
            names=[f"{each[0]}={names[each[0]]}" for each in groups if names.get(each[0])],
        )

    def rename() -> None:
        keep(groups, names | {number: st.session_state[name_key].strip()})

    def merge() -> None:
        joined = [each for each in groups if each[0] in (number, st.session_state[merge_key])]
        whole = tuple(sorted(sense for each in joined for sense in each))
        name = next((names[each] for each in whole if each in names), "")
        keep([each for each in groups if each not in joined] + [whole], names | {whole[0]: name})

    st.session_state.update({name_key: names.get(number, ""), merge_key: None})
    with st.container(horizontal=True, vertical_alignment="bottom", width=540):
        title = f"Name of sense {' + '.join(map(str, group))}"
        st.text_input(title, key=name_key, placeholder=labels[number], max_chars=60, width=220, on_change=rename)
        st.selectbox(
            _EDITS["merge"],
            [each for each in labels if each != number],
            index=None,
            format_func=lambda each: f"{each}. {labels[each]}",
            key=merge_key,
            placeholder="no other",
            width=220,
            disabled=len(groups) == 1,
            on_change=merge,
        )
        if len(group) > 1:
            apart = [each for each in groups if each != group] + [(each,) for each in group]
            st.button("Split", key=f"sense-split-{number}", on_click=keep, args=(apart, names))


def passages_of(pick: Pick, shares: pd.DataFrame) -> None:
    label = shares["label"][shares["query"] == pick.word].iloc[0]
    with st.container(border=True, key="picked", gap="xsmall"):
        st.markdown(f"**{plain(label)}** in {plain(pick.period)}: a fair spread")
        passages.quote(Passages(word=pick.word, period=pick.period, top=5))
        everything = Passages(word=pick.word, period=pick.period)
        st.button("All of these", key="all", on_click=navigation.open_request, args=(everything,))


def cards(request: Senses) -> None:
    tables = models.answer(request).tables
    for place, sense in enumerate(tables["senses"].to_dict("records")):
        number = sense["sense"]
        with st.container(border=True, key=f"sense-{number}", gap="xxsmall"):
            st.html(_card(sense, tint_of(place, viewport.screen()), tables["typical"].query(f"sense == {number}")))
            with st.container(horizontal=True, gap="small"):
                for kind in (Trajectory, Equivalence, Passages):
                    there = kind(word=sense["query"], start=request.start, end=request.end)
                    link(there.name.title(), there, f"{there.name}-of-{number}")


def _card(sense: dict[Any, Any], tint: str, typical: pd.DataFrame) -> str:
    quoted = "".join(
        f'<p class="passage" dir="auto">{escape(text)}<small>{escape(date)} · {escape(source)}</small></p>'
        for text, date, source in typical[["text", "date", "source"]].to_numpy()
    )
    return (
        f'<div style="font-size: 0.875rem; border-left: 6px solid {tint}; padding-left: 0.6rem">'
        f"<b>{sense['sense']}. {escape(sense['label'])}</b><br>"
        f"{sense['share']:.0%}, {uses(sense['count'])}, "
        f"nearly all in {escape(span_label(sense['appears'], sense['fades']))}<br>"
        f"<i>Neighbours:</i> {escape(sense['nearest'])}<br><i>Context words:</i> {escape(sense['context'])}"
        f'<details><summary style="cursor: pointer">Typical passages</summary>{quoted}</details></div>'
    )


def is_one(track: Track) -> bool:
    return track.id is None and any(isinstance(step, Sense) for step in parse(track.name).steps)


def lead(request: Followed) -> None:
    """A line that leads to Senses, if the word has more than one and the request is not for one already."""
    model = models.current()
    there = Senses(word=request.word, where=request.where, start=request.start, end=request.end)
    with contextlib.suppress(Dw2vError):  # as when the model has no text
        track = there.tracks(model)[0]
        if is_one(track):
            return
        if (count := track.senses().count) > 1:
            labels = "; ".join(models.answer(there).tables["senses"]["label"])
            with st.container(horizontal=True, vertical_alignment="center", key="lead-to-senses"):
                st.button(f"See its {count} senses", on_click=navigation.open_request, args=(there,))
                st.caption(plain(f"One path blends the senses of “{track.name}”: {labels}."), width="stretch")
