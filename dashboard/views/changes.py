from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from dw2v_core.analyses.laws import Laws, has_observations
from widgets import access, changes, models, passages, results
from widgets.chart import Pick
from widgets.controls import tabs
from widgets.messages import explained


def open_row(table: pd.DataFrame, kind: str, row: int, column: str) -> None:
    passages.open_at(Pick(*table[["word", "period"]].iloc[row]), kind)


model = models.current()
request = changes.controls(model)
# With a named date, the figure of typed words is that of their dates, which the first tab shows.
ranking = replace(request, word=None, also=(), where=()) if request.at else request
ranked, drove, led, chart, turnover, laws = tabs(
    "Most changed", changes.DROVE, changes.LED, "Against frequency", "Emerging and vanishing", "Laws of change"
)

if ranked.open:
    with ranked, explained():
        changes.listing(request)

if drove.open:
    with drove, explained():
        changes.drivers()

if led.open:
    with led, explained():
        changes.adopters()

if chart.open:
    with chart, explained():
        st.caption(
            "Rare words move more by chance, so a word stands out by its height above the band. Click one to read it."
        )
        passages.figure_with_passages(ranking)

if turnover.open:
    with turnover, explained():
        st.caption(
            "Words nearly absent on one side of a period and steady on the other. Counterparts are their closest "
            "equivalents while they were absent: a lead to follow, not proof that one replaced the other."
        )
        table = models.answer(ranking).tables["turnover"]
        for kind, title, period, role in (
            ("emerges", "Emerging", "first", "predecessors"),
            ("vanishes", "Vanishing", "last", "successors"),
        ):
            st.subheader(title, anchor=False)
            own = table[table["kind"] == kind].drop(columns="kind")
            columns = {"period": f"{period} period", "counterparts": role, "counterpart_period": "sought in"}
            results.clickable_table(own, title.lower(), partial(open_row, own, kind), column_config=columns)
            if pick := passages.picked(kind):
                with passages.panel(kind):
                    passages.browser({pick.word: pick.period}, request, kind)

if laws.open:
    with laws, explained():
        st.caption(
            "Hamilton et al. found that frequent words change slowly (α < 0) and words of many senses (polysemy) "
            "fast (β > 0). On shuffled dates nothing really changes, so what shows there too is an artefact of "
            "the method."
        )
        if has_observations(model) or (
            not access.read_only() and models.confirmed(Laws(), "Fit the laws: trains three more models")
        ):
            results.figure(Laws())
            tables = models.answer(Laws()).tables
            results.table(tables["exponents"], "exponents")
            st.subheader("The most and least varied company, for a word's frequency", anchor=False)
            results.table(tables["polysemy"], "polysemy")
        elif access.read_only():
            st.info("The laws need extra training, which this read-only app does not do.")
