"""The column `meaning` of the Changes page. It takes seconds a word."""

from functools import partial

import pandas as pd
import streamlit as st

from dw2v_core.analyses.changes.analysis import Changes
from dw2v_core.analyses.changes.meaning import measure
from dw2v_core.encoders.names import CORPUS, name_of
from dw2v_core.following.follow import follow
from state import models
from widgets import encoder
from widgets.messages import plain, working

_MOST_WORDS = 30


def is_offered() -> bool:
    return models.current().corpus is not None and encoder.chosen() != CORPUS


def column(request: Changes, verdicts: pd.DataFrame) -> pd.Series:
    """By word, for the first rows that have a period."""
    scope = request.scope(models.current())
    asked = {track.name: track for track in request.tracks(scope)}
    rows = verdicts.dropna(subset="period").drop_duplicates("word")
    if len(rows) > _MOST_WORDS:
        st.caption(f"Meaning is measured for the first {_MOST_WORDS} words. `dw2v changes --encoder` gives all.")
    rows, name, distances = rows[:_MOST_WORDS], name_of(scope.model, encoder.chosen()), {}
    with working() as progress:
        for done, (word, period) in enumerate(zip(rows["word"], rows["period"], strict=True)):
            progress(f"Reading {plain(word)} with the encoder", done, len(rows))
            track = asked.get(word) or follow(scope, word)
            key = (measure, track.key, scope.key, period, name)
            distances[word] = scope.model.recent(key, partial(measure, track, scope.periods, period, name, None))
    return pd.Series(distances, dtype=float, name="meaning")
