"""The column `meaning` of the Changes page. It takes about a second a word."""

from collections.abc import Callable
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


def column(request: Changes, verdicts: pd.DataFrame, show: Callable[[pd.Series], object]) -> pd.Series:
    """By word, for the first rows that have a period. Before each wait, `show` gets the column so far."""
    scope = request.scope(models.current())
    asked = {track.name: track for track in request.tracks(scope)}
    rows = verdicts.dropna(subset="period").drop_duplicates("word")
    if len(rows) > _MOST_WORDS:
        st.caption(f"Meaning is measured for the first {_MOST_WORDS} words. `dw2v changes --encoder` gives all.")
    rows, name = rows[:_MOST_WORDS], name_of(scope.model, encoder.chosen())
    distances = pd.Series(float("nan"), rows["word"], name="meaning")
    with working() as progress:
        for done, (word, period) in enumerate(zip(rows["word"], rows["period"], strict=True)):
            track = asked.get(word) or follow(scope, word)
            key = (measure, track.key, scope.key, period, name)
            if key not in scope.model.recent:
                show(distances)
                progress(f"Reading {plain(word)} with the encoder", done, len(rows))
            distances[word] = scope.model.recent(key, partial(measure, track, scope.periods, period, name, None))
    return distances
