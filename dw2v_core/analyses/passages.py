"""The passages that show best how a word was used in a stretch of time."""

import dataclasses
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from dw2v_core.analyses.request import Answer, Request, period_option
from dw2v_core.arrays import unit
from dw2v_core.corpus.passages import Passage, find_passages
from dw2v_core.corpus.periods import positions as time_positions
from dw2v_core.drawing.curves import curves_figure
from dw2v_core.drawing.panel import time_axis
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
        times = time_positions(model.spans)
        lines = pd.DataFrame(
            {
                "panel": "Uses",
                "line": self.word,
                "x": times,
                "label": model.periods,
                "y": model.uses(np.arange(len(times)), word),
            }
        )
        draw = partial(curves_figure, lines, title=f"Uses of {self.word}", axis=time_axis(times, model.periods))
        return Answer({"passages": table, "quotations": quotations(found)}, draw)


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
