import shlex

import streamlit as st

from dw2v_core.analyses.popularity import corpus_sizes, sizes_figure
from dw2v_core.corpus import preview
from dw2v_core.errors import Dw2vError
from dw2v_core.model.library import free_name
from dw2v_core.training import jobs
from dw2v_core.training.pipeline import prepare_corpus
from widgets import library, results, smoothing, training_form, viewport
from widgets.messages import explained, labelled, plain, progress_bar, warn

library.runs()
try:
    sources, hint = training_form.source()
    if sources:
        settings = training_form.settings()
        with progress_bar("Looking at your text") as progress:
            corpus = prepare_corpus(sources, settings, progress)
        st.success(plain(preview.findings(corpus)))
        for note in corpus.info["notes"]:
            st.info(labelled(note))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.text_input("Name of the model", free_name(hint), width=260).strip()
            if st.button("Train", type="primary", key="train"):
                jobs.start(name, sources, settings)
                st.rerun()
        by_period = corpus_sizes(corpus.periods, corpus.info)
        results.chart(sizes_figure(by_period, viewport.screen()))
        sizes, sample = viewport.columns(1, 2)
        sizes.dataframe(by_period[["period", "documents", "words"]], hide_index=True, height=180)
        sample.dataframe(preview.sample(corpus), hide_index=True)
        st.caption("The same from a terminal:")
        command = ["dw2v", "train", *settings.arguments()[1], f"--out={name}", "--", *sources]
        st.code(shlex.join(command), "bash", wrap_lines=True)
except Dw2vError as error:
    warn([error.marked])

st.subheader("Your models", anchor=False)
library.manage()

st.subheader("Try another smoothing", anchor=False)
with explained():
    smoothing.trial()

st.subheader("Cache", anchor=False)
with explained():
    library.cache_controls()
