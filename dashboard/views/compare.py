import streamlit as st

from dw2v_core.analyses.compare import Compare
from widgets import models, passages, results
from widgets.controls import control, only_in, row, span
from widgets.messages import plain

with row():
    request = Compare(
        word=models.word(),
        also=control(Compare, "also", "Compare with", placeholder="words, with commas", help=None, width=200),
        **span(Compare),
        period=control(Compare, "period", "Reference", placeholder="first use", width=125),
        min_count=control(Compare, "min_count", "Min. uses", width=95),
        intervals=control(Compare, "intervals", "Intervals"),
        where=only_in(),
    )

passages.figure_with_passages(request)
st.caption(
    "A cosine of 1 means the same company, and distance is 1 − cosine. Distances are never 0, even for a word that "
    "did not change: the intervals show the luck of which documents were written, and the Changes page has the test."
)
nearest = models.answer(request).tables["neighbors"]
if len(nearest):
    st.subheader(plain(f"Nearest words in {nearest['period'].iloc[0]}"), anchor=False)
    if not request.intervals:
        st.caption("Turn on intervals to see how often each stays in the top ten.")
    stays = st.column_config.ProgressColumn("stays in the top ten", format="percent", min_value=0, max_value=1)
    results.table(nearest, "nearest", column_config={"stays_in_top_ten": stays, "period": None})
