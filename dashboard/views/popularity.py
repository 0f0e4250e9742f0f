import streamlit as st

from dw2v_core.analyses.passages import Passages
from dw2v_core.analyses.popularity import Popularity
from widgets import models, onward, passages, results
from widgets.controls import control, further_words, only_in, span, toolbar

bar, more = toolbar()
with bar:
    request = Popularity(
        word=models.word(),
        also=further_words(Popularity),
        **span(Popularity),
        scaled=control(Popularity, "scaled", "Scale by period", help="Allow for the amount of text in each period."),
        where=only_in(),
        min_count=more.min_uses(Popularity),
    )

passages.figure_with_passages(request)
st.caption(
    "A word is established when it keeps a company of its own. The measure is the length of its vector (“norm” in the "
    "table), which is smoother than frequency. It also grows with a period's text: scale by period to take that out."
)
onward.questions(request, linked=[Passages])
st.subheader("By period", anchor=False)
results.table(models.answer(request).data.drop(columns="time").dropna(axis="columns", how="all"), "popularity")
