"""The sentences behind a result."""

from html import escape

import pandas as pd
import streamlit as st

from dw2v_core.analyses.changes import Changes
from dw2v_core.analyses.passages import passages, quotations
from dw2v_core.analyses.popularity import peak_period
from dw2v_core.analyses.request import Request
from dw2v_core.analyses.trajectory import Trajectory
from dw2v_core.corpus.periods import span_label
from widgets import exports, models, navigation, results
from widgets.messages import explained, plain, warn
from widgets.results import Pick


def quote(word: int, first: int, last: int, count: int = 5, name: str = "passages") -> None:
    model = models.current()
    with explained():
        found = passages(model, word, first, last, count)
        if found.empty:
            st.info(
                plain(
                    f"“{model.words[word]}” does not occur in {span_label(model.periods[first], model.periods[last])}."
                )
            )
            return
        blocks = [
            f'<p class="passage" dir="auto">{escape(row["before"])}'
            f"<mark>{escape(row['word'])}</mark>{escape(row['after'])}"
            f"<small>{escape(row['date'])} · {escape(row['source'])}</small></p>"
            for row in found.to_dict("records")
        ]
        st.html("".join(blocks))
        exports.table_downloads(quotations(found), name)


def section(words: list[str], pick: Pick | None, period: str | None = None) -> None:
    """Passages for what was clicked, or else for the page's words."""
    if pick:
        picked(pick)
    else:
        with st.container(border=True, key="passages"):
            _browser(words, period, offer=False)


def picked(pick: Pick, key: str = "") -> None:
    with st.container(border=True, key=f"picked{key}"):
        _browser([pick.word], pick.period, offer=True, key=key)


def figure_with_passages(request: Request, key: str = "") -> None:
    if pick := results.figure(request, key=key):
        picked(pick, key)


def before_and_after(change: pd.Series, request: Changes) -> None:
    model = models.current()
    word, split = model.word_id(change["word"]), model.period_index(change["period"])
    periods = request.periods(model)
    with st.container(border=True, key="picked"):
        _follow_button(change["word"], "")
        warn([f"Take care: {change['warning']}."] * bool(change["warning"]))
        sides = {"before": periods[periods < split], "after": periods[periods >= split]}
        for column, (name, side) in zip(st.columns(2), sides.items(), strict=True):
            with column:
                st.markdown(f"**{name.title()}**, {plain(span_label(model.periods[side[0]], model.periods[side[-1]]))}")
                quote(word, side[0], side[-1], name=f"passages-{name}")


def _follow_button(word: str, key: str) -> None:
    if st.button(plain(f"Trajectory of “{word}”"), key=f"follow{key}", type="primary"):
        navigation.open_request(Trajectory(word=word))
        st.rerun()


@st.fragment
def _browser(words: list[str], period: str | None, offer: bool, key: str = "") -> None:
    model = models.current_in_fragment()
    identity = f"{key}-{hash((*words, period, model.folder))}"
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.subheader(
            "Passages", anchor=False, width="content", help="Click any word or mark in the figure to read its passages."
        )
        word = model.word_id(st.selectbox("Of", list(dict.fromkeys(words)), width=170, key=f"of{identity}"))
        start = model.period_index(period) if period else peak_period(model, word)
        index = model.periods.index(st.selectbox("In", model.periods, start, width=130, key=f"in{identity}-{word}"))
        count = st.selectbox("How many", (5, 20, 100), width=95, key=f"many{key}")
        if offer:
            _follow_button(model.words[word], key)
    quote(word, index, index, count, f"passages{key}")
