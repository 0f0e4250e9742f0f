from dataclasses import replace
from functools import partial

import pandas as pd
import streamlit as st

from dw2v_core.analyses.changes.analysis import Changes
from dw2v_core.analyses.laws import Laws, has_observations
from state import models
from widgets import access, changes, passages, results
from widgets.chart import Pick
from widgets.controls import tabs
from widgets.navigation import CHART, DROVE, LAWS, LED

TURNOVER = "Emerging and vanishing"


def open_row(table: pd.DataFrame, row: int, column: str) -> None:
    passages.open_at(Pick(*table[["word", "period"]].iloc[row]))


def show_turnover(request: Changes) -> None:
    st.caption(
        "An emerging word is nearly absent before some period and in steady use afterwards. A vanishing word is the "
        "reverse. Stray occurrences are the few from the time when the word was nearly absent. Predecessors and "
        "successors are its closest equivalents in that time. They do not prove that one word replaced the other."
    )
    table, pick = models.answer(request).tables["turnover"], passages.picked()
    for kind, title, period, role in (
        ("emerges", "Emerging", "from", "predecessors"),
        ("vanishes", "Vanishing", "until", "successors"),
    ):
        st.subheader(title, anchor=False)
        own = table[table["kind"] == kind].drop(columns="kind")
        columns = {
            "period": f"in use {period}",
            "stray": "stray occurrences",
            "counterparts": role,
            "counterpart_period": "sought in",
        }
        results.clickable_table(own, title.lower(), partial(open_row, own), column_config=columns)
        if pick and pick.word in set(own["word"]):
            passages.browser(pick, request)
            pick = None


def show_laws() -> None:
    st.caption(
        "Hamilton et al. found that frequent words change slowly (α < 0) and that words with many senses (polysemy) "
        "change fast (β > 0). Nothing really changes when the dates are shuffled, so a pattern that also appears on "
        "shuffled dates is an artefact of the method. The laws are fitted on all periods and documents, whatever is "
        "chosen above."
    )
    is_fitted = has_observations(models.current())
    if not is_fitted and access.read_only():
        st.info("The laws need extra training, which this read-only app does not do.")
    elif is_fitted or models.confirmed(Laws(), "Fit the laws: trains three more models"):
        results.figure(Laws())
        tables = models.answer(Laws()).tables
        results.table(tables["exponents"], "exponents")
        st.subheader("The most and least varied contexts, for a word's frequency", anchor=False)
        results.table(tables["polysemy"], "polysemy")


request = changes.controls(models.current())
# With a named date, the figure of typed words is that of their dates, which the first tab shows.
ranking = replace(request, word=None, also=()) if request.at else request

with tabs("Most changed", DROVE, LED, CHART, TURNOVER, LAWS) as tab:
    if tab == "Most changed":
        changes.listing(request)
    elif tab == DROVE:
        changes.drivers(request)
    elif tab == LED:
        changes.adopters(request)
    elif tab == CHART:
        st.caption(
            "Rare words move more by chance, so look for words far above the band. Click a word to read its passages."
        )
        passages.figure_with_passages(ranking)
    elif tab == TURNOVER:
        show_turnover(ranking)
    else:
        show_laws()
