"""Choosing a model, and the caches that all sessions share."""

import os
import threading
from pathlib import Path
from typing import Any

import streamlit as st

import dw2v_core as dw2v
from dw2v_core.model import folder, library, summary
from dw2v_core.model.model import Model
from dw2v_core.views.answers import Answer
from dw2v_core.views.gallery import suggested_words
from dw2v_core.views.render import render
from dw2v_core.views.requests import View
from widgets.messages import plain, progress_bar

BY_MODEL: dict[Any, Any] = {Model: lambda model: (str(model.folder), model.manifest["key"])}


def available() -> dict[str, Path]:
    """The only folders the app opens. A URL can name one of them, never a path."""
    found = library.list_models()
    if first := os.environ.get("DW2V_MODEL"):
        given = Path(first)
        clash = found.get(given.name, given).resolve() != given.resolve()
        found = {given.name + " (opened)" * clash: given} | found if folder.is_model(given) else found
    return found


@st.cache_resource(max_entries=8, show_spinner=False)
def _load(path: Path, saved_at: int) -> Model:
    return dw2v.load(path)


def open_model(name: str) -> Model:
    path = available().get(name)
    if path is None:
        raise dw2v.Dw2vError(f"The model {name} is gone. Pick another in the sidebar.")
    return _load(path, (path / folder.MANIFEST).stat().st_mtime_ns)


@st.cache_resource(show_spinner=False)
def _warm_up() -> None:
    threading.Thread(target=__import__, args=("openTSNE",), daemon=True).start()


def choose() -> None:
    if not available():
        with progress_bar("First start, training on the State of the Union addresses") as progress:
            dw2v.train(library.BUILT_IN, progress=progress).save(library.folder_for(library.BUILT_IN))
    _warm_up()
    names = list(available())
    # The default must not move as models come and go, or old links would open another model.
    if library.BUILT_IN in names and "DW2V_MODEL" not in os.environ:
        names.sort(key=lambda name: name != library.BUILT_IN)
    asked = st.query_params.get("model")
    if "model" not in st.session_state and asked and asked not in names:
        st.toast(plain(f"There is no model called {asked} here, so {names[0]} is shown."), duration="long")
    if st.session_state.get("model", names[0]) not in names:
        del st.session_state["model"]
    st.sidebar.selectbox("Model", names, key="model", bind="query-params")


def describe() -> None:
    model = current()
    st.sidebar.caption(plain(f"{summary.source_of(model)}; {model.periods[0]} to {model.periods[-1]}."))
    st.sidebar.caption(plain(f"Method {summary.method_of(model)}."))


def current() -> Model:
    return open_model(st.session_state["model"])


@st.cache_resource(max_entries=8, hash_funcs=BY_MODEL, show_spinner="Looking for words that changed…")
def example_words(model: Model) -> list[str]:
    return suggested_words(model)


def word() -> str:
    return st.session_state.get("word", "").strip() or example_words(current())[0]


@st.cache_resource(max_entries=48, hash_funcs=BY_MODEL, show_spinner=False)
def _slot(model: Model, request: str) -> list[Answer]:
    """Filled outside the cache, where a progress bar can be drawn."""
    return []


def answer(view: View) -> Answer:
    model = current()
    slot = _slot(model, repr(view))
    if not slot:
        with st.spinner("Working…"), progress_bar("This is done once") as progress:
            slot.append(render(model, view, progress))
    return slot[0]


def confirmed(view: View, label: str) -> bool:
    """For a view that takes long: whether its answer is at hand, or has been asked for with this button."""
    return bool(_slot(current(), repr(view))) or st.button(label, type="primary", key=f"confirm-{view.name}")
