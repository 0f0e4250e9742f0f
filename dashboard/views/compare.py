import streamlit as st

from dw2v_core.analyses.axis.analysis import Axis
from dw2v_core.analyses.compare import Compare
from state import models
from widgets import passages, results
from widgets.controls import asked, control, row, switch, toolbar, word_list
from widgets.messages import control_labels, plain, working
from widgets.questions import questions


def show_similarity() -> None:
    with toolbar() as more:
        control(Compare, "intervals", "Intervals")
        with more():
            control(Compare, "min_count", "Min. occurrences")
            control(Compare, "period", "Measure from", placeholder="its first period")
            control(Compare, "panel", "Panel")
    request = asked(Compare)
    passages.figure_with_passages(request)
    st.caption(
        "A cosine similarity of 1 means that two words have the same contexts, and distance is 1 − similarity. Even a "
        "word that did not change has a distance above 0, so look for a curve that stays above the shading of its own "
        "colour. A curve inside the shading does not rule out a change."
    )
    questions(request)
    with working() as progress:
        nearest = request.nearest(request.scope(models.current()), progress)
    if len(nearest):
        st.subheader(plain(f"Neighbours in {nearest['period'].iloc[0]}"), anchor=False)
        if not request.intervals:
            st.caption("Turn on intervals to see how often each neighbour stays in the top ten.")
        stays = st.column_config.ProgressColumn("stays in the top ten", format="percent", min_value=0, max_value=1)
        results.table(nearest.drop(columns="period"), "nearest", column_config={"stays_in_top_ten": stays})


def show_axis() -> None:
    with toolbar() as more:
        control(Axis, "mean", "Mean of the words")
        with more():
            control(Axis, "min_count", "Min. occurrences")
            control(Axis, "period", "List each end's words in", placeholder="the last period")
    with row():
        poles = (
            word_list("first_pole", "First pole", placeholder="such as bad, worst"),
            word_list("second_pole", "Second pole", placeholder="such as good, best"),
        )
    with row():
        known = (
            word_list("first_known", "Known to be on the first side", placeholder="optional"),
            word_list("second_known", "Known to be on the second side", placeholder="optional"),
        )
    control_labels().update(poles="Pole", known="Known")
    if not all(poles):
        st.info("Give each pole a few words or queries, with commas between them.")
        return
    request = asked(Axis, poles=poles, known=known if any(known) else ())
    passages.figure_with_passages(request)
    questions(request)
    tables = models.answer(request).tables
    if request.mean:
        results.table(tables["mean"], "mean")
    st.subheader(plain(f"The words at each end in {tables['ends']['period'].iloc[0]}"), anchor=False)
    for column, (pole, end) in zip(st.columns(2), tables["ends"].groupby("pole"), strict=False):
        with column:
            results.table(end.drop(columns="period"), f"{pole}-end")
    for name, heading in {"poles": "Each pole word, left out", "known": "Words whose side is known"}.items():
        if len(tables[name]):
            st.subheader(heading, anchor=False)
            results.table(tables[name], name)


if switch("view", "View", {"similarity": "Similarity", "axis": "Axis"}) == "axis":
    show_axis()
else:
    show_similarity()
