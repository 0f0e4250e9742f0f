"""The parts of the Senses page, and the way to it. The address holds the user's merges and names."""

import contextlib
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from dw2v_core.analyses.passages import Passages
from dw2v_core.analyses.senses import Senses, tint_of
from dw2v_core.corpus.periods import span_label
from dw2v_core.drawing.style import Screen
from dw2v_core.drawing.tables import uses
from dw2v_core.errors import Dw2vError
from dw2v_core.uses.query import Sense, parse
from dw2v_core.uses.track import Track
from widgets import address, encoder, models, navigation, passages
from widgets.chart import Pick
from widgets.controls import asked
from widgets.messages import control_labels, plain, working

_EDITS = {"merge": "Merge with", "names": "Name"}


def editor(request: Senses) -> None:
    control_labels().update(_EDITS)
    edited = bool(request.merge or request.names)
    with st.popover("Merge and rename", type="primary" if edited else "secondary", key="edit-senses"):
        with contextlib.suppress(Dw2vError):  # the page says what is wrong, and the button below undoes it
            about = models.answer(request).tables["senses"]
            labels = dict(zip(about["sense"], about["label"], strict=True))
            groups = request.groups(request.tracks(models.current())[0].senses(request.k, request.encoder).count)
            for group in groups:
                _edit_one(group, groups, labels, request.own_names(list(labels)))
        st.button(
            "Undo all", key="undo-edits", on_click=address.write, kwargs=dict.fromkeys(_EDITS), disabled=not edited
        )


def _edit_one(
    group: tuple[int, ...], groups: list[tuple[int, ...]], labels: dict[int, str], names: dict[int, str]
) -> None:
    number = group[0]

    def edits(groups: list[tuple[int, ...]], names: dict[int, str]) -> dict[str, list[str]]:
        return {
            "merge": ["+".join(map(str, each)) for each in groups if len(each) > 1],
            "names": [f"{each[0]}={names[each[0]]}" for each in groups if names.get(each[0])],
        }

    def merged(other: int) -> dict[str, list[str]]:
        joined = [each for each in groups if each[0] in (number, other)]
        whole = tuple(sorted(sense for each in joined for sense in each))
        name = next((names[each] for each in whole if each in names), "")
        return edits([each for each in groups if each not in joined] + [whole], names | {whole[0]: name})

    with st.container(horizontal=True, vertical_alignment="bottom", width=540):
        st.text_input(
            f"Name of sense {' + '.join(map(str, group))}",
            placeholder=labels[number],
            max_chars=60,
            width=220,
            **address.bound(
                f"sense-name-{number}", names.get(number, ""), lambda new: edits(groups, names | {number: new.strip()})
            ),
        )
        st.selectbox(
            _EDITS["merge"],
            [each for each in labels if each != number],
            index=None,
            format_func=lambda each: f"{each}. {labels[each]}",
            placeholder="no other",
            width=220,
            disabled=len(groups) == 1,
            **address.bound(f"sense-merge-{number}", None, merged),
        )
        if len(group) > 1:
            apart = [each for each in groups if each != group] + [(each,) for each in group]
            st.button("Split", key=f"sense-split-{number}", on_click=address.write, kwargs=edits(apart, names))


def passages_of(pick: Pick, request: Senses) -> None:
    """A sense's query holds the filter, since the senses are those of the filtered uses."""
    shares = models.answer(request).tables["shares"]
    for label in shares["label"][shares["query"] == pick.word][:1]:
        with passages.panel():
            st.markdown(f"**{plain(label)}** in {plain(pick.period)}: a fair spread")
            passages.quote(Passages(word=pick.word, period=pick.period, top=5))
            navigation.page_link("All of these", "passages", "all", word=pick.word, period=pick.period)


def cards(request: Senses) -> None:
    tables = models.answer(request).tables
    for place, sense in enumerate(tables["senses"].to_dict("records")):
        number = sense["sense"]
        with st.container(border=True, key=f"sense-{number}", gap="xxsmall"):
            st.html(_card(sense, tint_of(place, Screen()), tables["typical"].query(f"sense == {number}")))
            with st.container(horizontal=True, gap="small"):
                for page in ("trajectory", "equivalence", "passages"):
                    navigation.page_link(page.title(), page, f"{page}-of-{number}", word=sense["query"])


def _card(sense: dict[Any, Any], tint: str, typical: pd.DataFrame) -> str:
    quoted = "".join(
        f'<p class="passage" dir="auto">{escape(text)}<small>{escape(date)} · {escape(source)}</small></p>'
        for text, date, source in typical[["text", "date", "source"]].to_numpy()
    )
    span = escape(span_label(sense["appears"], sense["fades"]))
    extent = f"{sense['share']:.0%}, {uses(sense['count'])}, nearly all in {span}"
    return (
        f'<div style="font-size: 0.875rem; border-left: 6px solid {tint}; padding-left: 0.6rem">'
        f"<b>{sense['sense']}. {escape(sense['label'])}</b><br>"
        f"{extent if sense['count'] else 'No uses in this span'}<br>"
        f"<i>Neighbours:</i> {escape(sense['nearest'])}<br><i>Context words:</i> {escape(sense['context'])}"
        f'<details><summary style="cursor: pointer">Typical passages</summary>{quoted}</details></div>'
    )


def is_one(track: Track) -> bool:
    return track.id is None and any(isinstance(step, Sense) for step in parse(track.name).steps)


def lead() -> None:
    """A line that leads to Senses, if the word has more than one and is not one sense already."""
    model = models.current()
    with contextlib.suppress(Dw2vError):  # as when the model has no text
        there = asked(Senses, show=None, encoder=encoder.chosen())
        track = there.tracks(model)[0]
        if is_one(track):
            return
        with working() as progress:
            count = track.senses(there.k, there.encoder, progress).count
        if count > 1:
            labels = models.answer(there).tables["senses"]["label"]
            with st.container(horizontal=True, vertical_alignment="center", key="lead-to-senses"):
                navigation.page_link(f"See its {len(labels)} senses", "senses", "see-senses")
                st.caption(
                    plain(f"One path blends the senses of “{track.name}”: {'; '.join(labels)}."), width="stretch"
                )
