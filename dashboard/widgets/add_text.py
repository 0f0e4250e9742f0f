"""Add text: a dialog that trains a new model on a model's text and further files. It shares nothing with the main
form, and nothing of it is left once it closes."""

from pathlib import Path
from typing import Any

import streamlit as st

from dw2v_core.analyses.popularity import corpus_sizes
from dw2v_core.corpus.store import Corpus
from dw2v_core.errors import Dw2vError, collected_warnings
from dw2v_core.model import library, names
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.opened import OpenModel, open_model
from dw2v_core.training import jobs
from dw2v_core.training.pipeline import prepare_corpus
from widgets import draft, training_form
from widgets.messages import explained, labelled, plain, progress_bar, warn

_OPEN = "add-text-dialog"


def is_possible(model: OpenModel) -> bool:
    """It takes the model's text, and a tokeniser that the app has."""
    return model.can(Capability.PHRASE_SEARCH)


def button(name: str, folder: Path) -> None:
    if st.button("Add text", key=f"add-text-{name}"):
        st.session_state[_OPEN] = {"folder": folder, "key": library.key_in(folder), "is_new": True}


def show() -> None:
    """Drawn in every run while it is open, or the end of another training would close it."""
    state = st.session_state.get(_OPEN)
    # Streamlit forgets the dialog's widgets when the reader leaves the page, as with Back.
    if state and (state.pop("is_new", False) or "add-path" in st.session_state):
        _dialog(state)
    else:
        close()


def close() -> None:
    st.session_state.pop(_OPEN, None)


@st.dialog("Add text", width="large", on_dismiss=close)
def _dialog(state: dict[str, Any]) -> None:
    with explained():
        model = _open_chosen(state["folder"], state["key"])
        name = names.name_of(model.folder)
        st.markdown(
            f"A new model is trained on all the text of **{plain(name)}** and on your files, with the same settings "
            f"and period length. The old model stays as it is."
        )
        if not (files := _ask_for_files(state)):
            return
        sources, settings = [str(model.folder), *files], training_form.reading(files)
        with progress_bar("Looking at your text") as progress, collected_warnings() as warnings:
            corpus = prepare_corpus(sources, settings, progress)
        warn(warnings)
        earlier = model.text("Adding text")
        if corpus.facts.source.key == earlier.facts.source.key:  # a warning says that nothing is new
            return
        _preview(earlier, corpus)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            suggested = library.free_name(model.folder.name)
            typed = st.text_input("Name of the new model", key="add-name", placeholder=suggested, width=260)
            clicked = st.button("Train", type="primary", key="add-train")
        if clicked:
            jobs.start(typed.strip() or suggested, sources, settings)
            close()
            st.rerun()


def _open_chosen(folder: Path, key: str) -> OpenModel:
    """Another tab may have renamed or deleted it."""
    found = folder if library.key_in(folder) == key else library.holding(key)
    if found is None:
        raise Dw2vError(f"The model {folder.name} was deleted or replaced meanwhile. Close this and choose a model.")
    return open_model(found)


def _ask_for_files(state: dict[str, Any]) -> list[str]:
    left, right = st.columns([3, 2])
    files = left.file_uploader("Upload files", key="add-files", accept_multiple_files=True)
    path = right.text_input(training_form.PATH_LABEL, key="add-path", disabled=bool(files)).strip().strip("\"'")
    if not files:
        return [path] if path else []
    if state.get("ids") != (ids := [file.file_id for file in files]):
        state.update(ids=ids, upload=draft.Upload(files))
    return state["upload"].paths


def _preview(earlier: Corpus, corpus: Corpus) -> None:
    st.success(plain(f"The model has {_size(earlier)}. The new one will have {_size(corpus)}."))
    for note in corpus.facts.notes:
        if note not in earlier.facts.notes:
            st.info(labelled(note))
    before, after = (corpus_sizes(each.periods, each.facts) for each in (earlier, corpus))
    for column, title, sizes in zip(st.columns(2), ("Now", "With your files"), (before, after), strict=True):
        column.caption(f"{title}, latest period first")
        column.dataframe(sizes[["period", "documents", "words"]][::-1], hide_index=True, height=180)


def _size(corpus: Corpus) -> str:
    first, last = corpus.periods[0].label, corpus.periods[-1].label
    return f"{sum(corpus.facts.documents):,} documents in {len(corpus.periods)} periods, {first} to {last}"
