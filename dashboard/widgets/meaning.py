"""Meaning or topic, beside a verdict. It takes seconds a word, so a page fills it in last."""

import dataclasses

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dw2v_core.analyses.changes import Changes
from dw2v_core.compute.work import Progress
from dw2v_core.errors import Dw2vError, collected_warnings
from dw2v_core.uses.encoder_names import CORPUS
from widgets import encoder, models
from widgets.messages import labelled, plain, working

MOST_WORDS = 30
COLUMNS = ["meaning", "senses"]


def is_offered() -> bool:
    return models.current().corpus is not None and encoder.chosen() != CORPUS


def place(key: str = "word") -> DeltaGenerator | None:
    """Room for the sentence, which the style sheet makes two lines high, so that little shifts when it comes."""
    if not is_offered():
        return None
    with st.sidebar:
        encoder.note_in_address()
    room = st.container(key=f"meaning-{key}").empty()
    room.caption("Meaning or topic? The encoder is reading the uses…")
    return room


def tell(room: DeltaGenerator | None, request: Changes, word: str) -> None:
    if room is None:
        return
    try:
        with working() as progress:
            sentence = _found(request, word, progress)["meaning_sentence"]
        room.markdown(f"**Meaning or topic?** {plain(sentence)}")
    except Dw2vError as error:
        room.caption(labelled(error.marked))


def columns(request: Changes, words: list[str]) -> pd.DataFrame:
    """A row for each word."""
    rows = []
    with working() as progress:
        for done, word in enumerate(words):
            progress(f"Reading {plain(word)} with the encoder", done, len(words))
            rows.append(_found(request, word, None))
    return pd.DataFrame(rows, words, COLUMNS)


def _found(request: Changes, word: str, progress: Progress | None) -> pd.Series:
    model = models.current()
    request = dataclasses.replace(request, word=word, also=(), kind=(), top=None, encoder=encoder.chosen())
    with collected_warnings():  # the page has shown them with the verdict
        return model.recent((_found, request), lambda: request.table(model, progress).iloc[0])
