import streamlit as st

from dw2v_core.analyses.changes import Changes
from dw2v_core.analyses.changes.ranking import verdict
from dw2v_core.analyses.laws import Laws, has_observations
from widgets import access, models, passages, results
from widgets.controls import control, only_in, row, span
from widgets.messages import explained, plain, warn

model = models.current()
with row():
    word = st.session_state["word"].strip() or None
    request = Changes(
        word=word,
        **span(Changes),
        top=control(Changes, "top", "Words listed", width=110),
        ends_only=control(Changes, "ends_only", "Only these two periods"),
        where=only_in() if word else (),
    )
ranked, chart, turnover, laws = st.tabs(
    ["Most changed", "Against frequency", "Emerging and vanishing", "Laws of change"],
    key="tab",
    on_change="rerun",
    bind="query-params",
)

if ranked.open:
    with ranked, explained():
        answer = models.answer(request)
        warn(answer.warnings)
        for note in answer.notes:
            st.caption(plain(note))
        st.caption(
            "Effect is how far a word moved, against words of like frequency; q is the share of false alarms to "
            "expect. Flagged means q ≤ 0.05 and effect above 2. "
            "This shows that usage changed, not why: click a row and read."
        )
        top = answer.tables["top"]
        order = [
            "word",
            "effect",
            "period",
            "before",
            "after",
            "curve",
            "q",
            "flagged",
            "count_before",
            "count_after",
            "warning",
        ]
        columns = {
            "effect": st.column_config.NumberColumn(format="%.1f"),
            "q": st.column_config.NumberColumn(format="%.1e"),
            "period": "from",
            "count_before": "uses before",
            "count_after": "uses after",
            "before": "neighbours before",
            "after": "neighbours after",
            "curve": st.column_config.LineChartColumn("distance", y_min=0, y_max=1, width=80),
        }
        chosen = results.pickable_table(
            top,
            "changes",
            about=request,
            saved=answer.tables["all"],
            column_order=order,
            height=320,
            column_config=columns,
        )
        if chosen is not None:
            st.info(plain(verdict(chosen, len(answer.tables["all"]))))
            passages.before_and_after(chosen, request)

if chart.open:
    with chart, explained():
        st.caption(
            "Rare words move more by chance, so a word stands out by its height above the band. Click one to read it."
        )
        passages.figure_with_passages(request)

if turnover.open:
    with turnover, explained():
        st.caption(
            "Words nearly absent on one side of a period and steady on the other. Counterparts are their closest "
            "equivalents while they were absent: a lead to follow, not proof that one replaced the other."
        )
        table = models.answer(request).tables["turnover"]
        for kind, title, period, role in (
            ("emerges", "Emerging", "first", "predecessors"),
            ("vanishes", "Vanishing", "last", "successors"),
        ):
            st.subheader(title, anchor=False)
            own = table[table["kind"] == kind].drop(columns="kind")
            columns = {"period": f"{period} period", "counterparts": role, "counterpart_period": "sought in"}
            if (chosen := results.pickable_table(own, title.lower(), column_config=columns, first=False)) is not None:
                passages.picked(results.Pick(chosen["word"], chosen["period"]), kind)

if laws.open:
    with laws, explained():
        st.caption(
            "Hamilton et al. found that frequent words change slowly (α < 0) and words of many senses fast (β > 0). "
            "On shuffled dates nothing really changes, so what shows there too is an artefact of the method."
        )
        if has_observations(model) or (
            not access.read_only() and models.confirmed(Laws(), "Fit the laws: trains three more models")
        ):
            results.figure(Laws())
            tables = models.answer(Laws()).tables
            results.table(tables["exponents"], "exponents")
            st.subheader("Polysemy, for a word's frequency", anchor=False)
            results.table(tables["polysemy"], "polysemy")
        elif access.read_only():
            st.info("The laws need extra training, which this read-only app does not do.")
