"""The sentences behind a result."""

import contextlib
import dataclasses
from typing import Any

import numpy as np
import streamlit as st

from dw2v_core.analyses.passages import Passages
from dw2v_core.analyses.request import Request
from dw2v_core.analyses.trajectory.analysis import Trajectory
from dw2v_core.analyses.trajectory.similarity import similarities, similarity_figure
from dw2v_core.corpus.periods import span_label
from dw2v_core.errors import Dw2vError, collected_warnings
from dw2v_core.following.follow import follow, link_to
from dw2v_core.model.opened import OpenModel
from dw2v_core.report.document import rows_html
from dw2v_core.uses.concordance import lines, quotations
from dw2v_core.uses.query import filters_of
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.search import documents_where
from state import address, models
from widgets import exports, navigation, results
from widgets.chart import Pick, chart
from widgets.messages import explained, plain


def within(request: Request, **own: Any) -> Passages:
    """Passages from the span and the documents that a result is about."""
    fields = Passages.__dataclass_fields__
    shared: dict[str, Any] = {name: getattr(request, name, None) for name in address.SCOPE if name in fields}
    return Passages(**shared | own)


def about(word: str) -> dict[str, str]:
    """What a link must change in the reader's scope to be about this word."""
    return {} if address.get("word") and [word] == [each.lower() for each in models.words()] else {"word": word}


def quote(request: Passages, name: str = "passages", label: str | None = None) -> None:
    model, label = models.current(), label or label_of(request.word)
    with explained():
        found = lines(request.chosen(request.scope(model)))
        if found.empty:
            first, last = (request.period or each for each in (request.start, request.end))
            span = span_label(first or model.periods[0], last or model.periods[-1])
            near, where = f" near “{request.near}”" * bool(request.near), " in these documents" * bool(request.where)
            where = where if request.document is None else " in this document"
            st.info(plain(f"“{label}” does not occur{near} in {span}{where}."))
            return
        st.html(rows_html(exports.cited(found)))
        exports.table_menu(lambda: quotations(found), name, to_study=False)
        exports.choose_passages(found, label, name)


def open_at(pick: Pick | None) -> None:
    """A callback: show the passages of what was clicked."""
    address.write(quote=pick and pick.word, quote_in=pick and pick.period)


def picked() -> Pick | None:
    pick = Pick(address.get("quote"), address.get("quote_in"))
    return pick if pick.word and pick.period in models.current().periods else None


def where_used(pick: Pick) -> Pick:
    """A word from outside the corpus may have no uses in its period. It then opens where it is commonest."""
    model = models.current()
    with contextlib.suppress(Dw2vError):  # the passages say what is wrong
        track = follow(Scope(model), pick.word)
        if not track.used()[model.period_index(pick.period)]:
            return Pick(pick.word, model.periods[track.peak()])
    return pick


def figure_with_passages(request: Request, opening: Pick | None = None, names: dict[str, str] | None = None) -> None:
    """The passages have their place before any click, so that a click leaves the figure as it is.

    `names` says what the reader calls some of the figure's queries.
    """
    model = models.current()
    models.answer(request)  # an error takes the page's whole width
    has_panel = bool(model.corpus) or isinstance(request, Trajectory)
    left, right = results.beside() if has_panel else (st.container(), st.container())
    with left:
        offered = results.figure(request, open_at)
    with right:
        if pick := picked() or (opening or _first(model, request, offered) if offered and has_panel else None):
            browser(pick, request, (names or {}).get(pick.word))


def _first(model: OpenModel, request: Request, offered: list[Pick]) -> Pick:
    """The page's own word, or else the figure's first, in the period on screen in which it is commonest.

    Without text there are no passages, so it is the first neighbour.
    """
    if not model.corpus:
        names = [track.name for track in request.tracks(request.scope(model))]
        return next((pick for pick in offered if pick.word not in names), offered[0])
    drawn = {pick.word for pick in offered}
    own = next((track for track in request.tracks(request.scope(model)) if track.name in drawn), None)
    word, track = (own.name, own) if own else (offered[0].word, follow(Scope(model), offered[0].word))
    periods = np.unique([model.period_index(pick.period) for pick in offered if pick.word == word])
    return Pick(word, model.periods[track.peak(periods)])


def before_and_after(request: Passages, sides: list[np.ndarray], notes: list[str]) -> None:
    """`sides` holds the periods of each."""
    periods = models.current().periods
    for column, name, side, note in zip(st.columns(2), ("before", "after"), sides, notes, strict=True):
        with column:
            first, last = periods[side[0]], periods[side[-1]]
            st.markdown(f"**{name.title()}**, {plain(span_label(first, last))}: {note}")
            quote(dataclasses.replace(request, start=first, end=last), f"passages-{name}")


def unfiltered(name: str, request: Request) -> str:
    """The query for a link to a word in a figure. Its own words carry the filter of the page, and others do not."""
    model, wanted = models.current(), filters_of(getattr(request, "where", ()), getattr(request, "without", ()))
    with collected_warnings():  # the page has given them already
        filters = [documents_where(model.text("Filtering"), each)[1] for each in wanted]
    queries = {track.name: str(track.query) for track in request.tracks(request.scope(model))}
    return link_to(model, queries.get(name, name).removesuffix("".join(map(str, filters))))


def label_of(query: str) -> str:
    """What a figure calls it."""
    with contextlib.suppress(Dw2vError):  # the passages say what is wrong
        return follow(Scope(models.current()), query).name
    return query


def _similarity(pick: Pick, request: Trajectory) -> None:
    """The curve of a clicked neighbour against each word on the map."""
    model = models.current()
    scope, neighbor = request.scope(model), int(model.exact_ids([pick.word])[0])
    tracks = request.tracks(scope)
    if neighbor >= 0 and pick.word not in [track.name for track in tracks]:
        table = similarities(tracks, neighbor, scope.periods, request.min_count)
        chart(lambda screen: similarity_figure(table, screen), "similarity", open_at, about=(request, pick.word))


def browser(pick: Pick, request: Request, name: str | None = None) -> None:
    """A word's passages in one period. After a click, the style sheet keeps them in view, on a phone too."""
    model, word = models.current(), unfiltered(pick.word, request)
    span = model.period_range(getattr(request, "start", None), getattr(request, "end", None))
    periods = list(dict.fromkeys([*(model.periods[each] for each in span), pick.period]))
    called, document = name or label_of(word), getattr(request, "document", None)
    name = plain(f"“{called}”")

    def moved(period: str) -> dict[str, str]:
        """After an interrupted run, Streamlit also calls back with the period that was already shown."""
        return {} if period == pick.period else {"quote": pick.word, "quote_in": period}

    with st.container(key="clicked" if picked() else "evidence").container(border=True, key="picked", gap="xsmall"):
        if picked():
            st.button("Close", "close", type="tertiary", on_click=open_at, args=(None,))
        elif model.corpus:
            st.caption("**Passages**, a diverse sample. Click a word or mark in the figure.")
        else:
            st.caption("Click any neighbour on the map.")
        if isinstance(request, Trajectory):
            _similarity(pick, request)
        with st.container(horizontal=True, gap="small"):
            if about(word) or request.name != "trajectory":
                navigation.page_link(f"Trajectory of {name}", "trajectory", **about(word))
            if model.corpus:
                navigation.page_link("All its passages", "passages", **about(word))
        if document:
            own: dict[str, Any] = {"word": word, "period": pick.period, "document": document}
            navigation.page_link(
                f"Every {name} in this document", "passages", start=None, end=None, where=None, without=None, **own
            )
            quote(within(request, top=5, **own), label=called)
        elif model.corpus:
            label = f"{name} in"
            # The figure picks this period, not the address. Under one key for all picks, a browser that lags would
            # send the last pick's period with its next action, as if the reader had chosen it.
            key = f"quote_in-{hash(pick)}"
            address.bound(st.selectbox, label, periods, key=key, shows=pick.period, writes=moved, width=260)
            quote(within(request, word=word, period=pick.period, start=None, end=None, top=5), label=called)
