"""The parts of the Senses page, and the way to it."""

import contextlib
from collections.abc import Callable
from html import escape
from typing import Any

import pandas as pd
import streamlit as st

from dw2v_core.analyses.senses.analysis import Senses
from dw2v_core.analyses.senses.figure import tint_of
from dw2v_core.corpus.periods import span_label
from dw2v_core.drawing.style import Screen
from dw2v_core.drawing.tables import uses
from dw2v_core.encoders.names import CORPUS
from dw2v_core.errors import Dw2vError
from dw2v_core.following.current_labels import labels_of
from dw2v_core.following.follow import link_to
from dw2v_core.uses.track import Track
from dw2v_core.word_senses.sense_set import count_only, find_senses, teach_senses
from state import address, models
from widgets import encoder, groups, navigation, own_senses, passages
from widgets.chart import Pick
from widgets.controls import asked
from widgets.messages import plain, working

_MOST_DIVIDED_UNASKED = 250_000  # uses


def found() -> Senses:
    """The request for the senses that dw2v finds. Names are never taken from the address: they belong to uses."""
    return asked(Senses, encoder=encoder.chosen(), merge=None, names=None, stamp=None)


def _labels(request: Senses) -> dict[str, str]:
    """Each sense's, by its query and by its link."""
    about = models.answer(request).tables["senses"]
    labels = dict(zip(about["query"], about["label"], strict=True))
    return labels | {link_to(models.current(), query): label for query, label in labels.items()}


def passages_at(request: Senses) -> Callable[[Pick | None], None]:
    """A callback for a click on a band: show its passages."""
    links = {query: link_to(models.current(), query) for query in models.answer(request).tables["senses"]["query"]}
    return lambda pick: passages.open_at(pick and Pick(links.get(pick.word, pick.word), pick.period))


def lines_at(request: Senses) -> Callable[[Pick | None], None]:
    """A callback for a click on a band: list its lines for refiling."""
    names = _labels(request)
    return lambda pick: address.write(lines=pick and f"in {names.get(pick.word)}", period=pick and pick.period)


def beside(request: Senses) -> None:
    if pick := passages.picked():
        passages.browser(pick, request, _labels(request).get(pick.word))
    else:
        st.caption("Click a band for its passages in that period.")
    _cards(request)


def _cards(request: Senses) -> None:
    tables, column = models.answer(request).tables, groups.telling_column(models.current(), request.where)
    for place, sense in enumerate(tables["senses"].to_dict("records")):
        number, link = sense["sense"], link_to(models.current(), sense["query"])
        with st.container(border=True, key=f"sense-{number}", gap="xxsmall"):
            st.html(_card(sense, tint_of(place, Screen()), tables["typical"].query(f"sense == {number}")))
            with st.container(horizontal=True, gap="small"):
                for page in ("trajectory", "passages", *["groups"] * bool(column), "equivalence"):
                    by = {"by": address.get("by") or column} if page == "groups" else {}
                    with st.container(key=f"{page}-of-{number}", width="content"):
                        navigation.page_link(page.title(), page, word=link, **by)


def _card(sense: dict[Any, Any], tint: str, typical: pd.DataFrame) -> str:
    quoted = "".join(
        f'<p class="passage" dir="auto">{escape(text)}<small>{escape(date)} · {escape(source)}</small></p>'
        for text, date, source in typical[["text", "date", "source"]].to_numpy()
    )
    span = escape(span_label(sense["appears"], sense["fades"]))
    extent = f"{uses(sense['count'])} as classified, nearly all in {span}"
    if pd.notna(sense.get("lower")):  # only a check gives a share
        extent = f"{sense['share']:.0%} ({sense['lower']:.0%} to {sense['upper']:.0%}), {extent}"
    return (
        f'<div style="font-size: 0.875rem; border-left: 6px solid {tint}; padding-left: 0.6rem">'
        f"<b>{sense['sense']}. {escape(sense['label'])}</b><br>"
        f"{extent if sense['count'] else 'No occurrences in this span'}<br>"
        f"<i>Neighbours:</i> {escape(sense['nearest'])}<br><i>Context words:</i> {escape(sense['context'])}"
        f'<details><summary style="cursor: pointer">Typical passages</summary>{quoted}</details></div>'
    )


def classifier(track: Track) -> Callable[[Any], list[str]] | None:
    """If the word has own senses: from the ids of its uses to their senses, or "" where the encoder read none."""
    with contextlib.suppress(Dw2vError), working() as progress:  # the Senses page says what is wrong
        if track.sense is None and (labels := labels_of(track, own_senses.record_of(track))):
            numbers = teach_senses(track, labels, encoder.chosen(), progress).division.labels
            names = ["", *labels.names]
            return lambda ids: [names[max(number, 0)] for number in numbers[pd.Index(track.ids).get_indexer(ids)]]
    return None


def lead() -> None:
    """A line that leads to Senses, if the word has more than one and is not one sense already."""
    model = models.current()
    with contextlib.suppress(Dw2vError):  # as when the model has no text
        there = found()
        track = there.tracks(there.scope(model))[0]
        if track.sense is not None or track.counts.sum() > _MOST_DIVIDED_UNASKED:
            return
        if own := labels_of(track, own_senses.record_of(track)):
            count, labels = len(own.names), list(own.names)
        else:
            with working() as progress:  # nobody asked yet, so a language model reads as little as it can
                counted = count_only(track, there.k, there.encoder, progress)
                count = counted or find_senses(track, there.k, there.encoder, progress).division.count
            if count < 2:
                return
            labels = [] if counted else list(models.answer(there).tables["senses"]["label"])
        noun = "clusters of usage" if there.encoder == CORPUS and not own else "senses"
        with st.container(horizontal=True, vertical_alignment="center", key="lead-to-senses"):
            navigation.page_link(f"See its {count} {noun}", "senses")
            named = f": {'; '.join(labels)}" if labels else ""
            st.caption(plain(f"This trajectory mixes the {noun} of “{track.name}”{named}."), width="stretch")
