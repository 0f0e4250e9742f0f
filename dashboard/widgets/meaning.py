"""Meaning or topic, beside a verdict. It takes seconds a word, so a page fills it in last."""

import contextlib
import dataclasses
from collections.abc import Iterator

import pandas as pd
import streamlit as st

from dw2v_core.analyses.changes.analysis import Changes
from dw2v_core.compute.work import Progress
from dw2v_core.encoders.names import CORPUS
from dw2v_core.errors import Dw2vError, collected_warnings
from dw2v_core.uses.query import unstamped
from state import models
from widgets import encoder
from widgets.messages import labelled, plain, working

_MOST_WORDS = 30


def is_offered() -> bool:
    return models.current().corpus is not None and encoder.chosen() != CORPUS


@contextlib.contextmanager
def told(request: Changes, word: str | None, key: str = "word") -> Iterator[None]:
    """Keep room for the sentence, and fill it after the block. The style sheet makes it two lines high."""
    if not word or not is_offered():
        yield
        return
    encoder.note_in_address()
    room = st.container(key=f"meaning-{key}").empty()
    room.caption("Meaning or topic? The encoder is reading the uses…")
    yield
    try:
        with working() as progress:
            sentence = unstamped(_found(request, word, progress)["meaning_sentence"])
            room.markdown(f"**Meaning or topic?** {plain(sentence)}")
    except Dw2vError as error:
        room.caption(labelled(error.marked))


def columns(request: Changes, words: list[str]) -> pd.DataFrame:
    """A row for each of the first words."""
    if len(words) > _MOST_WORDS:
        st.caption(f"Meaning is measured for the first {_MOST_WORDS} words. `dw2v changes --encoder` gives all.")
    words = words[:_MOST_WORDS]
    rows = []
    with working() as progress:
        for done, word in enumerate(words):
            progress(f"Reading {plain(word)} with the encoder", done, len(words))
            rows.append(_found(request, word, None))
    return pd.DataFrame(rows, words, ["meaning", "senses"])


def _found(request: Changes, word: str, progress: Progress | None) -> pd.Series:
    model = models.current()
    request = dataclasses.replace(request, word=word, also=(), kind=(), top=None, encoder=encoder.chosen())
    with collected_warnings():  # the page has shown them with the verdict
        return model.recent((_found, request), lambda: request.table(request.scope(model), progress).iloc[0])
