from html import escape
from typing import Any

import streamlit as st

from dw2v_core.analyses.keywords.analysis import LISTED_DOCUMENTS, Keywords, document_count, document_names
from dw2v_core.analyses.keywords.extraction import MOST_CHARACTERS
from dw2v_core.analyses.keywords.selection import RANKINGS
from dw2v_core.analyses.keywords.timeline import KeywordTimeline
from state import address, models
from widgets import draft, passages, results
from widgets.chart import Pick
from widgets.controls import asked, control, switch, toolbar
from widgets.messages import control_labels, explained

SUBJECTS = {"time": "Across time", "period": "A period", "document": "A document", "text": "Your own text"}

model = models.current()
subject = switch("of", "Keywords of", SUBJECTS)
if subject == "time":
    across = asked(KeywordTimeline)
    st.caption(
        "These words are at least twice as frequent in a period as in the other periods. The most central come first. "
        "Click a word to read its passages."
    )
    passages.figure_with_passages(across)
    results.table(models.answer(across).tables["turnover"], "entering-and-leaving")
    st.stop()

if address.get("start") or address.get("end"):
    st.caption("“From” and “To” apply to the keywords across time. Here, choose one period.")
document = pasted = None
with toolbar() as more:
    period = control(Keywords, "period", "Period", placeholder=model.periods[-1], width=125) or model.periods[-1]
    if subject == "document":
        corpus, index, first = model.text("Finding a document's keywords"), model.period_index(period), 1
        if (count := document_count(corpus, index)) > LISTED_DOCUMENTS:
            start = address.get("first") or address.get("document")
            first = min(max(int(start), 1), count) if start.isdecimal() else 1
            help = f"This period has {count:,} documents, and the list holds {LISTED_DOCUMENTS} at a time."
            look: dict[str, Any] = {"step": LISTED_DOCUMENTS, "help": help, "width": 170}
            address.bound(st.number_input, "List from number", 1, count, key="first", shows=first, **look)
        names = document_names(corpus, index, first)
        number = address.get("document").partition(".")[0]  # its label begins with its number
        document = int(number) if number.isdecimal() and int(number) in names else first
        # A list keeps its old label while its value is the same, so each period has a list of its own.
        address.bound(
            st.container(key="document", width=520).selectbox,
            "Document",
            list(names),
            key=f"document-{index}",
            shows=document,
            writes=lambda new: {"document": new, "first": first},
            format_func=names.__getitem__,
        )
    with more():
        if control(Keywords, "method", "Method") in RANKINGS:
            cut = control(Keywords, "cut", "End the list by")
            if size := {"number": "top", "percent": "percent"}.get(cut):
                control(Keywords, size, cut.title())
        if subject != "period":
            control(Keywords, "levels", "Levels")
if subject == "text":  # too long for an address
    pasted = st.text_area(
        f"Paste up to {MOST_CHARACTERS:,} characters",
        key="text",
        persist_state="session",
        max_chars=MOST_CHARACTERS,
        on_change=lambda: draft.note_given("text", bool(st.session_state["text"].strip())),
    )
    if not pasted.strip():
        draft.report_lost("text", "pasted text")
        st.stop()

# A folded control that is not shown keeps its parameter, which must then have no effect.
hidden = dict.fromkeys({"cut", "top", "percent", "levels"} - set(control_labels()))
request = asked(Keywords, period=period, document=document, text=pasted, **hidden)
tables = models.answer(request).tables
st.caption(
    "Words that stand near each other are linked, and keywords lie in the densest part of that graph. "
    "They suggest topics; they do not summarise."
)


def open_keyword(word: str) -> None:
    pick = Pick(word, period)
    passages.open_at(passages.where_used(pick) if subject == "text" else pick)


left, right = results.beside()
with left:
    results.figure(request, lambda pick: open_keyword(pick.word) if pick else passages.open_at(None))
with right, explained():
    words = tables["keywords"][["keyword", "score", "count"]]
    results.clickable_table(words, "keywords", lambda row, _: open_keyword(words["keyword"].iloc[row]), height=215)
    if pick := passages.picked():
        passages.browser(pick, request)
    else:
        st.caption("Click a keyword, in the graph or the list, for its passages and trajectory.")

if "text" in tables:
    marked = "".join(
        f"<mark>{escape(text)}</mark>" if keyword else escape(text) for text, keyword in tables["text"].to_numpy()
    )
    with st.container(border=True, height=360):
        st.html(f'<div class="marked" dir="auto">{marked}</div>')
