"""The sentences behind a result."""

import contextlib
from html import escape

import numpy as np
import pandas as pd
import streamlit as st

from dw2v_core.analyses.changes import Changes
from dw2v_core.analyses.passages import Passages
from dw2v_core.analyses.request import Request
from dw2v_core.analyses.trajectory import Trajectory
from dw2v_core.corpus.periods import span_label
from dw2v_core.errors import Dw2vError, collected_warnings
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.concordance import quotations
from dw2v_core.uses.query import filters_of
from dw2v_core.uses.search import documents_where
from dw2v_core.uses.track import follow
from widgets import exports, models, navigation, results, viewport
from widgets.messages import explained, plain, warn
from widgets.results import Pick

_FIGURE_SHARE = 0.67


def quote(request: Passages, name: str = "passages") -> None:
    model = models.current()
    with explained():
        found = request.table(model, None)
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
        exports.table_downloads(quoted, name)


def explain_absence() -> bool:
    """Whether the model has no text, in which case this says why."""
    try:
        models.current().text("Showing passages")
    except Dw2vError as error:
        st.caption(plain(str(error)))
        return True
    return False


def picked(pick: Pick, key: str = "", where: tuple[str, ...] = ()) -> None:
    if explain_absence():
        _follow_button(pick.word, key)
    else:
        with st.container(border=True, key=f"picked{key}"):
            _browser({pick.word: pick.period}, offer=True, key=key, where=where)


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
    if model.corpus is None:
        if pick := results.figure(request, key=key):
            _follow_button(pick.word, key)
        if not key:
            explain_absence()
        return
    models.answer(request)  # an error takes the page's whole width
    left, right = viewport.columns(_FIGURE_SHARE, 1 - _FIGURE_SHARE)
    with left:
        pick, offered = results.clickable_figure(request, _FIGURE_SHARE if viewport.is_wide() else 1, key)
    if offered:
        with right, st.container(key=f"evidence{key}"), st.container(border=True, key=f"picked{key}", gap="xsmall"):
            st.caption("**Passages**, a fair spread. Click a word or mark in the figure.")
            starts = {pick.word: pick.period} if pick else _starts(model, request, offered)
            _browser(starts, bool(pick), key, getattr(request, "where", ()))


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
    periods, where = request.periods(model), getattr(request, "where", ())
    with st.container(border=True, key="picked"):
        word = unfiltered(model, change["word"], where)
        with st.container(horizontal=True):
            _follow_button(word, "", where)
            if model.corpus:
                _all_button(word, "", where)
        warn([f"Take care: {change['warning']}."] * bool(change["warning"]))
        if explain_absence():
            return
        sides = {"before": periods[periods < split], "after": periods[periods >= split]}
        for column, (name, side) in zip(st.columns(2), sides.items(), strict=True):
            with column:
                first, last = model.periods[side[0]], model.periods[side[-1]]
                st.markdown(f"**{name.title()}**, {plain(span_label(first, last))}: a fair spread")
                quote(Passages(word=word, where=where, start=first, end=last, top=5), f"passages-{name}")


def unfiltered(model: OpenModel, name: str, where: tuple[str, ...]) -> str:
    """A figure names its own words with the page's filter, and their neighbours without."""
    with collected_warnings():  # the page has given them already
        filters = [documents_where(model.text("Filtering"), each)[1] for each in filters_of(where)]
    return name.removesuffix("".join(map(str, filters)))


def _all_button(word: str, key: str, where: tuple[str, ...]) -> None:
    if st.button("All its passages", key=f"all{key}"):
        navigation.open_request(Passages(word=word, where=where))
        st.rerun()


def _follow_button(word: str, key: str, where: tuple[str, ...] = ()) -> None:
    if st.button(plain(f"Trajectory of “{word}”"), key=f"follow{key}", type="primary"):
        navigation.open_request(Trajectory(word=word, where=where))
        st.rerun()


@st.fragment
def _browser(starts: dict[str, str], offer: bool, key: str, where: tuple[str, ...]) -> None:
    """`starts` holds the words to choose from, each with the period to open at."""
    model = models.current_in_fragment()
    starts = {unfiltered(model, name, where): period for name, period in starts.items()}
    identity = f"{key}-{hash((*starts.items(), model.folder))}"
    with st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"):
        chosen = st.selectbox("Of", list(starts), width=140, key=f"of{identity}", label_visibility="collapsed")
        start = model.period_index(starts[chosen])
        period = st.selectbox(
            "In", model.periods, start, width=105, key=f"in{identity}-{chosen}", label_visibility="collapsed"
        )
        if offer:
            _follow_button(chosen, key, where)
        _all_button(chosen, key, where)
    quote(
        Passages(word=chosen, where=where, period=period, top=st.session_state.get(f"many{key}", 5)), f"passages{key}"
    )
    st.selectbox("How many", (5, 20, 100), width=95, key=f"many{key}")
