"""The passages that show best how a word was used in a stretch of time."""

import dataclasses

import numpy as np
import pandas as pd

from dw2v_core.arrays import unit
from dw2v_core.corpus.passages import Passage, find_passages
from dw2v_core.model.model import Model

_MOST_WEIGHED = 1500


def passages(model: Model, word: int, first: int, last: int, count: int) -> pd.DataFrame:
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
