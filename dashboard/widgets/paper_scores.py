"""The paper's Tables 4 to 8, with our scores beside the published ones."""

import hashlib
from pathlib import Path

import streamlit as st

from dw2v_core.analyses.evaluation import paper_tables
from dw2v_core.analyses.evaluation.paper_tables import PaperTables
from dw2v_core.analyses.evaluation.published import published
from dw2v_core.disk import storage
from dw2v_core.model.opened import OpenModel
from state import models
from widgets import access, draft, results
from widgets.controls import select
from widgets.messages import explained, labelled, plain

TABLES = {
    4: (
        "Do words of one subject lie together? (NMI)",
        "Words are clustered by their vectors alone, and the clusters are compared with the newspaper section in which "
        "each word was mostly used. Normalised mutual information is 1 for a perfect match. Methods that share "
        "evidence between years do best.",
    ),
    5: (
        "The same clusters, judged by pairs of words (F)",
        "F counts the pairs of words that are rightly put together. With β = 5, splitting a section costs far more "
        "than merging two.",
    ),
    6: (
        "Who held the same role in another year?",
        "A word's vector from one year is looked up in another: obama in 2012 should find bush in 2002. MRR is 1 if "
        "the answer always comes first, ½ if second, and 0 if it is never in the top ten. MP@5 is how often it is in "
        "the top five. Static vectors do well here only because the answer is often the query itself.",
    ),
    7: (
        "Equivalents that are another word",
        "The paper's second test set pairs a new thing with what it replaced, such as app in 2012 with software in "
        "1990. Repeating the query no longer helps, so the static model loses its advantage.",
    ),
    8: (
        "What if some years have little text?",
        "Every third year keeps only the share r of its word pairs. A year that is trained alone falls apart, while "
        "the joint model borrows from the years around it. Look at how far each method falls as r shrinks.",
    ),
}


def show() -> None:
    st.header("Tables 4–8: the scores", anchor="scores")
    st.markdown(
        "The paper tests its joint model, **DW2V**, against three baselines. **SW2V** is static: a word has one vector "
        "for all years. **TW2V** trains each year alone, and carries a query into another year by a linear map fitted "
        "to its neighbours. **AW2V** trains each year alone, and rotates it onto the year before. Here these methods "
        "are called `dw2v`, `static`, `transformed` and `aligned`, and our default is `adaptive`."
    )
    st.warning(
        "Our scores and the published ones are not comparable in value. The paper used full articles of 1990–2016, "
        "another vocabulary and other test items. Compare the order of the methods."
    )
    model, ours = models.current(), None
    with st.container(), explained():
        ours = _trained(model) if model.corpus else paper_tables.recorded()
        if ours:
            st.info(plain(ours.source))
        models.offer_text("Train and score them on the State of the Union")
    for number in TABLES:
        _table(number, ours, "On this corpus" if model.corpus else "Recorded on the headlines")


def _trained(model: OpenModel) -> PaperTables | None:
    """The scores, if they are at hand or are asked for now."""
    columns = model.text("Training the baselines").facts.source.columns
    column = select("column", "Sections from", columns, columns[0], width=200) if columns else None
    gold = content = None
    if not access.read_only():
        label = "Your own test set, if you have one: a CSV file with lines such as bush-1990,clinton-1992"
        if upload := draft.upload(label, "pairs"):
            with storage.explained_disk_errors():
                gold, content = upload.paths[0], hashlib.sha256(Path(upload.paths[0]).read_bytes()).hexdigest()
    if gold is None and draft.report_lost("pairs", "an uploaded test set"):
        return None

    key, place = (paper_tables.train_and_score, content, column), st.empty()
    if key not in model.recent:
        if access.read_only():
            place.info("This app is read-only, so it cannot train the baselines. The headlines have recorded scores.")
            return None
        if not place.button("Train the baselines and score them: up to 11 runs", "train-baselines", type="primary"):
            return None

    def report(step: str, done: int, total: int) -> None:
        place.progress(done / total, f"Method {done + 1} of {total}: {step}…")

    try:
        return model.recent(key, lambda: paper_tables.train_and_score(model, gold, column, report))
    finally:
        place.empty()


def _table(number: int, ours: PaperTables | None, heading: str) -> None:
    title, lesson = TABLES[number]
    st.subheader(f"Table {number}. {title}", anchor=f"table-{number}")
    st.markdown(lesson)
    left, right = st.columns(2)
    with left:
        st.markdown(f"**{heading}**")
        if ours is None:
            st.caption("The baselines have not been trained yet.")
        elif number in ours.tables:
            results.table(ours.tables[number], f"paper-{number}", height="content")
            st.caption(plain(ours.remarks[number]))
        else:
            st.info(labelled(ours.remarks[number]))
    with right:
        st.markdown("**Published by Yao et al. (2018)**")
        table = published(number)
        as_printed = dict.fromkeys(table.select_dtypes("floating"), st.column_config.NumberColumn(format="%.4f"))
        st.dataframe(table, hide_index=True, height="content", column_config=as_printed)
