import streamlit as st

from dw2v_core.analyses.popularity import corpus_sizes, sizes_figure
from dw2v_core.config import shell
from dw2v_core.corpus import preview
from dw2v_core.corpus.diagnostics import doubts
from dw2v_core.corpus.store import Corpus
from dw2v_core.errors import Dw2vError, collected_warnings
from dw2v_core.model.library import free_name
from dw2v_core.training import jobs
from dw2v_core.training.pipeline import prepare_corpus
from widgets import draft, library, training_form
from widgets.chart import chart
from widgets.messages import explained, labelled, plain, progress_bar


@st.cache_data(show_spinner=False, max_entries=20)
def doubts_about(key: str, _corpus: Corpus) -> list[str]:
    return doubts(_corpus)


corpus, doubted = None, []
with st.container():
    try:
        sources, hint = training_form.source()
        if sources:
            settings = training_form.settings(sources)
            with progress_bar("Looking at your text") as progress, collected_warnings() as warnings:
                corpus = prepare_corpus(sources, settings, progress)
            st.success(plain(preview.findings(corpus)))
            doubted = [*warnings, *doubts_about(corpus.facts.key, corpus)]
    except Dw2vError as error:
        doubted = [error.marked]
    for message in [*doubted, *(corpus.facts.notes if corpus else [])]:
        (st.warning if message in doubted else st.info)(labelled(message))
        training_form.offer(message)

library.runs(doubted)  # just above Train, so that progress appears where the user is looking
if corpus is not None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        suggested = free_name(hint)
        name = draft.kept(st.text_input, "Name of the model", key="name", blank="", placeholder=suggested, width=260)
        name = name.strip() or suggested
        clicked = st.button("Train", type="primary", key="train")
    with explained():
        if clicked:
            jobs.start(name, sources, settings)
            st.rerun()
    by_period = corpus_sizes(corpus.periods, corpus.facts)
    chart(lambda screen: sizes_figure(by_period, screen), "sizes")
    sizes, sample = st.columns([1, 2])
    sizes.dataframe(by_period[["period", "documents", "words"]], hide_index=True, height=180)
    sample.dataframe(preview.sample(corpus), hide_index=True)
    st.caption("The same from a terminal:")
    command = ["dw2v", "train", *settings.arguments()[1], f"--out={name}", "--", *sources]
    st.code(shell.command(command), shell.current(), wrap_lines=True)

st.subheader("Your models", anchor=False)
library.manage()

st.subheader("Cache", anchor=False)
with explained():
    library.cache_controls()
