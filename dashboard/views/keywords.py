from html import escape

import streamlit as st

from dw2v_core.analyses.keywords import LISTED_DOCUMENTS, Keywords, document_count, document_names
from dw2v_core.analyses.keywords.extraction import MOST_CHARACTERS
from dw2v_core.analyses.keywords.selection import RANKINGS
from dw2v_core.analyses.keywords.timeline import KeywordTimeline
from widgets import models, passages, results, viewport
from widgets.controls import control, row, span, toolbar
from widgets.messages import explained

METHODS = {
    "corerank": "CoreRank",
    "textrank": "TextRank",
    "attraction": "Word attraction",
    "main": "Main core",
    "dens": "Densest cores",
    "inf": "Cores to the inflexion",
}
SUBJECTS = {"time": "Across time", "period": "A period", "document": "A document", "text": "Your own text"}

model = models.current()
subject = st.segmented_control(
    "Keywords of",
    list(SUBJECTS),
    default="time",
    required=True,
    format_func=SUBJECTS.__getitem__,
    key="of",
    bind="query-params",
    label_visibility="collapsed",
)
if subject == "time":
    with row():
        across = KeywordTimeline(**span(KeywordTimeline))
    st.caption("Words at least twice as common in a period as in the rest, most central first. Click one to read it.")
    passages.figure_with_passages(across)
    results.table(models.answer(across).tables["turnover"], "entering-and-leaving")
    st.stop()

bar, more = toolbar()
with bar:
    period = control(Keywords, "period", "Period", placeholder=model.periods[-1], width=125) or model.periods[-1]
    choices = {"method": more.control(Keywords, "method", "Method", format_func=METHODS.get)}
    if choices["method"] in RANKINGS:
        choices["cut"] = more.control(Keywords, "cut", "End the list by")
        if size := {"number": "top", "percent": "percent"}.get(choices["cut"]):
            choices[size] = more.control(Keywords, size, choices["cut"].title())
    if subject != "period":
        choices["levels"] = more.control(Keywords, "levels", "Levels")
    if subject == "document":
        corpus, index, first = model.text("Finding a document's keywords"), model.period_index(period), 1
        if (count := document_count(corpus, index)) > LISTED_DOCUMENTS:
            first = st.number_input(
                "List from number",
                1,
                count,
                step=LISTED_DOCUMENTS,
                key="first",
                bind="query-params",
                help=f"This period has {count:,} documents, and the list holds {LISTED_DOCUMENTS} at a time.",
                width=170,
            )
        names = document_names(corpus, index, first)
        choices["document"] = st.selectbox(
            "Document", list(names), format_func=names.__getitem__, key="document", bind="query-params", width=520
        )
if subject == "text":
    choices["text"] = st.text_area(
        f"Paste up to {MOST_CHARACTERS:,} characters", key="text", persist_state="session", max_chars=MOST_CHARACTERS
    )
    if not choices["text"].strip():
        st.stop()

request = Keywords(period=period, **choices)
tables = models.answer(request).tables
st.caption(
    "Words that stand near each other are linked, and keywords lie in the densest part of that graph. "
    "They suggest topics; they do not summarise."
)
left, right = viewport.columns(0.65, 0.35)
with left:
    pick = results.figure(request, share=0.65 if viewport.is_wide() else 1)
with right:
    chosen = results.pickable_table(
        tables["keywords"], "keywords", first=False, about=pick, column_order=["keyword", "score", "count"], height=215
    )
if chosen is not None:  # the later click, since one in the graph clears the list's
    pick = results.Pick(chosen["keyword"], period)
with right, explained():
    if pick:
        passages.picked(passages.where_used(pick) if subject == "text" else pick)
    else:
        st.caption("Click a keyword, in the graph or the list, for its passages and trajectory.")

if "text" in tables:
    marked = "".join(
        f"<mark>{escape(text)}</mark>" if keyword else escape(text) for text, keyword in tables["text"].to_numpy()
    )
    with st.container(border=True, height=360):
        st.html(f'<div class="marked" dir="auto">{marked}</div>')
