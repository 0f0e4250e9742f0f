"""Boilerplate: the words in and near an opening or ending that many documents share, such as a column's title."""

from pathlib import Path

import numpy as np
import pandas as pd

from dw2v_core.compute.arrays import scrambled
from dw2v_core.compute.work import Progress
from dw2v_core.corpus.store import Corpus
from dw2v_core.disk.npy import read_array, write_array
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.search import Uses
from dw2v_core.uses.text_index import Index, index_of

_SHARED_BY = 10  # documents
_LENGTH = 3  # of an opening or ending, in words and punctuation marks
_REACH = 8  # words from the document's edge


def boilerplate_of(model: OpenModel, progress: Progress | None = None) -> np.ndarray:
    """(2, documents): how many of each one's first tokens are boilerplate, and how many of its last. It is cached."""

    def build(folder: Path) -> None:
        write_array(folder / "tokens.npy", _covered_tokens(model.text(""), progress))

    return read_array(model.kept("boilerplate", build) / "tokens.npy")


def is_boilerplate(uses: Uses, covered: np.ndarray) -> np.ndarray:
    offsets, (first, last) = uses.corpus.offsets, covered[:, uses.documents]
    return (uses.starts - offsets[uses.documents] < first) | (offsets[uses.documents + 1] - uses.stops < last)


def _covered_tokens(corpus: Corpus, progress: Progress | None) -> np.ndarray:
    covered = np.zeros((2, len(corpus.rows)), np.int8)
    if corpus.is_searchable:
        index = index_of(corpus, progress)
        documents = np.flatnonzero(index.stops - index.starts >= _LENGTH)
        starts, stops, before = index.starts[documents], index.stops[documents], index.tokens_before
        reach = np.minimum(stops - starts, _REACH)
        covered[0, documents] = _is_shared(index, starts, 1) * (before[starts + reach] - before[starts])
        covered[1, documents] = _is_shared(index, stops - 1, -1) * (before[stops] - before[stops - reach])
    return covered


def _is_shared(index: Index, places: np.ndarray, step: int) -> np.ndarray:
    """Whether many documents have the same words and punctuation, read from these places in this direction."""
    keys, at_mark = np.zeros(len(places), np.uint64), np.zeros(len(places), bool)
    for _ in range(_LENGTH):
        keys = scrambled(keys + np.where(at_mark, 0, index.ids[places] + 1).astype(np.uint64))
        at_mark = ~at_mark & index.pauses[places + (step > 0)]
        places = places + step * ~at_mark
    codes = pd.factorize(keys)[0]
    return np.bincount(codes)[codes] >= _SHARED_BY
