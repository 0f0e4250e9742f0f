from typing import Any

import streamlit as st

from dw2v_core.analyses.axis import Axis
from dw2v_core.analyses.compare import Compare
from dw2v_core.analyses.passages import Passages
from dw2v_core.uses.query import MOST_CHARACTERS
from widgets import models, onward, passages, results
from widgets.controls import More, control, further_words, only_in, row, span, toolbar
from widgets.messages import control_labels, plain


def words(more: More) -> dict[str, Any]:
    return {"word": models.word(), "also": further_words(Compare), **span(Compare), "min_count": more.min_uses(Compare)}


def word_list(key: str, label: str, example: str) -> str:
    return st.text_input(label, key=key, bind="query-params", placeholder=example, max_chars=MOST_CHARACTERS).strip()


def show_similarity() -> None:
    bar, more = toolbar()
    with bar:
        request = Compare(
            **words(more),
            intervals=control(Compare, "intervals", "Intervals"),
            where=only_in(),
            period=more.control(Compare, "period", "Measure from", placeholder="its first use"),
            panel=more.control(Compare, "panel", "Panel"),
        )
    passages.figure_with_passages(request)
    st.caption(
        "A similarity of 1 means the same company, and distance is 1 − similarity. Distances are never 0, even for a "
        "word that did not change: look for a curve that stays above the shading of its own colour. One inside it "
        "may still hide a change."
    )
    onward.questions(request, linked=[Passages])
    nearest = models.answer(request).tables["neighbors"]
    if len(nearest):
        st.subheader(plain(f"Neighbours in {nearest['period'].iloc[0]}"), anchor=False)
        if not request.intervals:
            st.caption("Turn on intervals to see how often each stays in the top ten.")
        stays = st.column_config.ProgressColumn("stays in the top ten", format="percent", min_value=0, max_value=1)
        results.table(nearest, "nearest", column_config={"stays_in_top_ten": stays, "period": None})


def show_axis() -> None:
    bar, more = toolbar()
    with bar:
        shared: dict[str, Any] = words(more) | {
            "period": more.control(Axis, "period", "List each end's words in", placeholder="the last period"),
            "where": only_in(),
        }
    with row():
        poles = (
            word_list("first_pole", "First pole", "such as bad, worst"),
            word_list("second_pole", "Second pole", "such as good, best"),
        )
        known = (
            word_list("first_known", "Known to be on the first side", "optional"),
            word_list("second_known", "Known to be on the second side", "optional"),
        )
    control_labels().update(poles="Pole", known="Known")
    if not all(poles):
        st.info("Give each pole a few words or queries, with commas between them.")
        return
    request = Axis(**shared, poles=poles, known=known if any(known) else ())
    passages.figure_with_passages(request)
    onward.questions(request, linked=[Passages])
    tables = models.answer(request).tables
    st.subheader(plain(f"The words at each end in {tables['ends']['period'].iloc[0]}"), anchor=False)
    for column, (pole, end) in zip(st.columns(2), tables["ends"].groupby("pole"), strict=False):
        with column:
            results.table(end, f"{pole}-end", column_config={"period": None})
    for name, heading in {"poles": "Each pole word, left out", "known": "Words whose side is known"}.items():
        if len(tables[name]):
            st.subheader(heading, anchor=False)
            results.table(tables[name], name)


view = st.segmented_control(
    "View",
    ("Similarity", "Axis"),
    default="Similarity",
    required=True,
    key="view",
    bind="query-params",
    label_visibility="collapsed",
)
if view == "Axis":
    show_axis()
else:
    show_similarity()
