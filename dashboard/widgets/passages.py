"""The sentences behind a result."""

import contextlib
from functools import partial
from html import escape
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dw2v_core.analyses.changes import Changes
from dw2v_core.analyses.passages import Passages
from dw2v_core.analyses.request import Request
from dw2v_core.corpus.periods import span_label
from dw2v_core.errors import Dw2vError, collected_warnings
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.concordance import lines, quotations
from dw2v_core.uses.follow import follow
from dw2v_core.uses.query import filters_of
from dw2v_core.uses.search import documents_where
from widgets import address, exports, models, navigation, results
from widgets.chart import Pick
from widgets.messages import explained, plain, warn


def within(request: Request, **own: Any) -> Passages:
    """Passages from the span and the documents that a result is about."""
    fields = Passages.__dataclass_fields__
    shared: dict[str, Any] = {name: getattr(request, name, None) for name in address.SCOPE if name in fields}
    return Passages(**shared | own)


def about(word: str) -> dict[str, str]:
    """What a link must change in the reader's scope to be about this word."""
    return {} if address.get("word") and word == models.word().lower() else {"word": word}


def quote(request: Passages, name: str = "passages") -> None:
    model = models.current()
    with explained():
        found = lines(request.chosen(model))
        if found.empty:
            first, last = (request.period or each for each in (request.start, request.end))
            span = span_label(first or model.periods[0], last or model.periods[-1])
            st.info(plain(f"“{request.word}” does not occur in {span}{' in these documents' * bool(request.where)}."))
            return
        quoted = quotations(found)
        blocks = [
            f'<p class="passage" dir="auto">{escape(row["left"])}<mark>{escape(row["match"])}</mark>'
            f"{escape(row['right'])}<small>{escape(row['date'])} · {escape(source)}</small></p>"
            for row, source in zip(found.to_dict("records"), quoted["source"], strict=True)
        ]
        st.html("".join(blocks))
        exports.table_downloads(quoted, name, to_study=False)
        exports.choose_passages(found, request.word, name)


def explain_absence() -> bool:
    """Whether the model has no text, in which case this says why."""
    try:
        models.current().text("Showing passages")
    except Dw2vError as error:
        st.caption(plain(str(error)))
        return True
    return False


def open_at(pick: Pick | None, key: str = "") -> None:
    """A callback: show the passages of what was clicked in the figure with this key."""
    address.write(quote=pick and pick.word, quote_in=pick and pick.period, quote_figure=pick and key)


def picked(key: str = "") -> Pick | None:
    is_picked = address.get("quote") and address.get("quote_in") in models.current().periods
    return (
        Pick(address.get("quote"), address.get("quote_in"))
        if is_picked and address.get("quote_figure") == key
        else None
    )


def panel(key: str = "") -> DeltaGenerator:
    """After a click, the style sheet keeps it in view: beside the figure, or at the foot of a narrow screen."""
    box = st.container(key=f"{'clicked' if picked(key) else 'evidence'}{key}").container(
        border=True, key=f"picked{key}", gap="xsmall"
    )
    if picked(key):
        box.button("Close", f"close{key}", type="tertiary", on_click=open_at, args=(None,))
    return box


def where_used(pick: Pick) -> Pick:
    """A word from outside the corpus may have no uses in its period. It then opens where it is commonest."""
    model = models.current()
    with contextlib.suppress(Dw2vError):  # the passages say what is wrong
        track = follow(model, pick.word)
        if not track.used()[model.period_index(pick.period)]:
            return Pick(pick.word, model.periods[track.peak()])
    return pick


def figure_with_passages(request: Request, key: str = "") -> None:
    """The passages have their place before any click, so that a click leaves the figure as it is.

    A page with several figures gives each a `key`, and calls `explain_absence` itself, once.
    """
    model = models.current()
    models.answer(request)  # an error takes the page's whole width
    left, right = results.beside(key) if model.corpus else (st.container(), st.container())
    with left:
        offered = results.figure(request, partial(open_at, key=key), key=key)
    with right:
        if pick := picked(key):
            with panel(key):
                browser({pick.word: pick.period}, request, key)
        elif offered and model.corpus:
            with panel(key):
                st.caption("**Passages**, a fair spread. Click a word or mark in the figure.")
                browser(_starts(model, request, offered), request, key)
        elif not key:
            explain_absence()


def _starts(model: OpenModel, request: Request, offered: list[Pick]) -> dict[str, str]:
    """The page's own words, or else the figure's first, each with the period on screen in which it is commonest."""
    drawn, starts = {pick.word for pick in offered}, {}
    own = [track for track in request.tracks(model) if track.name in drawn]
    for track in own or [follow(model, offered[0].word)]:
        name = track.name if own else offered[0].word
        periods = np.unique([model.period_index(pick.period) for pick in offered if pick.word == name])
        starts[name] = model.periods[track.peak(periods)]
    return starts


def before_and_after(change: pd.Series, request: Changes) -> None:
    model = models.current()
    split = model.period_index(change["period"])
    periods, word = request.periods(model), unfiltered(change["word"], request)
    with st.container(border=True, key="picked"):
        _links(word, request)
        warn([f"Take care: {change['warning']}."] * bool(change["warning"]))
        if explain_absence():
            return
        sides = {"before": periods[periods < split], "after": periods[periods >= split]}
        for column, (name, side) in zip(st.columns(2), sides.items(), strict=True):
            with column:
                first, last = model.periods[side[0]], model.periods[side[-1]]
                st.markdown(f"**{name.title()}**, {plain(span_label(first, last))}: a fair spread")
                quote(within(request, word=word, start=first, end=last, top=5), f"passages-{name}")


def unfiltered(name: str, request: Request) -> str:
    """A figure names its own words with the page's filter, and their neighbours without."""
    model, wanted = models.current(), filters_of(getattr(request, "where", ()), getattr(request, "without", ()))
    with collected_warnings():  # the page has given them already
        filters = [documents_where(model.text("Filtering"), each)[1] for each in wanted]
    return name.removesuffix("".join(map(str, filters)))


def _links(word: str, request: Request, key: str = "") -> None:
    with st.container(horizontal=True, gap="small"):
        if about(word) or request.name != "trajectory":
            navigation.page_link(plain(f"Trajectory of “{word}”"), "trajectory", f"follow{key}", **about(word))
        if models.current().corpus:
            navigation.page_link("All its passages", "passages", f"all{key}", **about(word))


def browser(starts: dict[str, str], request: Request, key: str = "") -> None:
    """`starts` holds the words to choose from, each with the period to open at."""
    model = models.current()
    starts = {unfiltered(name, request): period for name, period in starts.items()}
    word, period = next(iter(starts.items()))
    _links(word, request, key)
    if explain_absence():
        return
    span = model.period_range(getattr(request, "start", None), getattr(request, "end", None))
    periods = list(dict.fromkeys([*(model.periods[each] for each in span), period]))

    # Each pick has lists of its own, which therefore start at it.
    of, when = (f"{name}{key}-{hash((*starts.items(), *periods))}" for name in ("of", "in"))

    def reopen() -> None:
        chosen, at = st.session_state.get(of, word), st.session_state.get(when, period)
        if (chosen, at) != (word, period):
            open_at(Pick(chosen, at if chosen == word else starts[chosen]), key)

    with st.container(horizontal=True, gap="xsmall"):
        look: dict[str, Any] = {"on_change": reopen, "label_visibility": "collapsed"}
        st.selectbox("Of", list(starts), key=of, width=140, **look)
        st.selectbox("In", periods, periods.index(period), key=when, width=105, **look)
    top = st.session_state.get(f"many{key}", 5)
    quote(within(request, word=word, period=period, start=None, end=None, top=top), f"passages{key}")
    st.selectbox("How many", (5, 20, 100), width=95, key=f"many{key}")
