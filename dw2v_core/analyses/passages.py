"""The passages that show best how a word was used in a stretch of time."""

import dataclasses
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.request import Answer, Request, period_option
from dw2v_core.arrays import unit
from dw2v_core.corpus.passages import Passage, find_passages
from dw2v_core.corpus.periods import positions as time_positions
from dw2v_core.drawing.chart import Chart, time_axis
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import uses
from dw2v_core.model.opened import OpenModel
from dw2v_core.options import option
from dw2v_core.work import Progress

_MOST_WEIGHED = 1500


@dataclass(frozen=True, kw_only=True)
class Passages(Request):
    """Typical sentences that use a word. Columns: left, match, right, date, source."""

    word: str = option("", "the word", positional=True)
    period: str | None = period_option("the period (default: all)", positional=True)
    top: int = option(10, "how many", bounds=(1, 10**9))

    def compute(self, model: OpenModel, progress: Progress | None) -> Answer:
        word, periods = model.word_id(self.word), model.period_range(self.period, self.period)
        found = passages(model, word, periods[0], periods[-1], self.top)
        table = found.rename(columns={"before": "left", "word": "match", "after": "right"}).drop(columns="document")
        draw = partial(_figure, model, word)
        return Answer({"passages": table, "quotations": quotations(found)}, draw)


def _figure(model: OpenModel, word: int, style: Style) -> go.Figure:
    times, counts = time_positions(model.spans), model.uses(np.arange(len(model.periods)), word)
    chart = Chart(style, f"Uses of {model.words[word]}", time_axis(times, model.periods))
    hover = [[period, uses(count)] for period, count in zip(model.periods, counts, strict=True)]
    chart.panel("Uses", style.ems(0.3, 8, 20)).line(model.words[word], times, counts, hover=hover)
    return chart.figure()


def passages(model: OpenModel, word: int, first: int, last: int, count: int) -> pd.DataFrame:
    """Most typical first: those whose context lies closest to the word's mean context in these periods."""
    corpus = model.text("Showing passages")
    positions = corpus.occurrences(word, range(first, last + 1), most=_MOST_WEIGHED)
    found: dict[str, Passage] = {}
    if len(positions) and model.pooled is not None:
        ids, inside = corpus.windows(positions)
        contexts = unit(np.einsum("pwd,pw->pd", unit(model.pooled[ids]), inside.astype(np.float32)))
        ranked = positions[np.argsort(-(contexts @ contexts.mean(axis=0)), kind="stable")]
        # One passage from each document before a second from any.
        documents = pd.Series(corpus.document_of(ranked))
        ranked = ranked[np.argsort(documents.groupby(documents).cumcount().to_numpy(), kind="stable")]
        for start in range(0, min(len(ranked), 8 * count), count):
            for passage in find_passages(corpus, ranked[start : start + count]):
                found.setdefault(passage.text, passage)
            if len(found) >= count:
                break
    columns = [field.name for field in dataclasses.fields(Passage)]
    return pd.DataFrame([dataclasses.astuple(each) for each in found.values()][:count], columns=columns)


def quotations(table: pd.DataFrame) -> pd.DataFrame:
    """Passages as they are exported: the sentence whole, its date and its source."""
    return table.assign(text=table["before"] + table["word"] + table["after"])[["text", "date", "source"]]
