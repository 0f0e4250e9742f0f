"""The text that is tested: a sample of each word's uses, their boilerplate, and their contexts."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from dw2v_core.corpus.store import Corpus
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.contexts import word_space

ENOUGH_USES = 100  # a period weighs no more than this, which keeps a few loud years from setting the change point
_KEPT = 60  # uses of a word in a period, of 25 periods of short documents
_DIMENSIONS = 64
_NEARNESS = 1 / np.abs(np.delete(np.arange(-5, 6), 5)).astype(np.float32)
_SHORT_DOCUMENT = 20


@dataclass(frozen=True)
class Text:
    """The part of a corpus that is tested."""

    corpus: Corpus
    periods: np.ndarray
    included: np.ndarray  # of each document
    counts: np.ndarray  # (periods, words)
    space: np.ndarray  # what each word adds to a context, then each period's mean of that
    says: np.ndarray  # the length of what each word adds
    kept: float  # uses of a word in a period


def text_of(model: OpenModel, corpus: Corpus, periods: np.ndarray, included: np.ndarray) -> Text:
    counts = np.array(corpus.counts[periods])
    for slot, period in enumerate([] if included.all() else periods):
        offsets, own = corpus.period_offsets(period), included[corpus.bounds[period] : corpus.bounds[period + 1]]
        tokens = corpus.tokens[offsets[0] : offsets[-1]][np.repeat(own, np.diff(offsets))]
        counts[slot] = np.bincount(tokens, minlength=counts.shape[1])
    space = word_space(model)
    # Common words have more say than in finding senses, since they show a word's grammar.
    says = np.linalg.norm(space, axis=1).clip(1e-9)
    says, space = says**0.3, space[:, -_DIMENSIONS:] * says[:, None] ** -0.7
    means = counts @ space / np.maximum(counts @ says, 1e-9)[:, None]
    # More are kept from long documents, which repeat their words, and where there are few periods.
    length = np.array(corpus.info["tokens"])[periods].sum() / np.array(corpus.info["documents"])[periods].sum()
    kept = _KEPT * max(1.0, length / 220, 16 / len(periods)) * min(1.0, 25 / len(periods)) ** 0.5
    return Text(corpus, periods, included, counts, np.r_[space, means].astype("f"), says.astype("f"), kept)


def is_sampled(documents: np.ndarray, rates: np.ndarray) -> np.ndarray:
    """The golden ratio spreads the sampled documents evenly, and keeps or drops each one whole."""
    turns = documents * 0.6180339887498949
    return turns - np.floor(turns) < rates


def boilerplate(
    cells: np.ndarray, documents: np.ndarray, ids: np.ndarray, inside: np.ndarray, text: Text
) -> tuple[np.ndarray, np.ndarray]:
    """Uses whose wording recurs within their word's period: three words often, five words thrice, or often the first
    or last two words of a short document. Then those whose wording does so in any period.

    A rare word has no boilerplate, so dropping only the first would make it differ from its commoner self.
    """
    corpus, (owners, periods) = text.corpus, np.divmod(cells, len(text.periods))
    often, (here, anywhere) = np.maximum(4, 0.08 * np.bincount(cells))[cells], np.zeros((2, len(cells)), bool)
    near = np.where(inside[:, 3:7], ids[:, 3:7].astype(np.int64), -1).T.copy()
    wordings = [(near[:2], often), (near[1:3], often), (near[2:], often), (near, np.full(len(cells), 3))]
    starts, stops = corpus.offsets[documents], corpus.offsets[documents + 1]
    if (short := stops - starts <= _SHORT_DOCUMENT).any():
        # The pair lies apart from the word, or a name that often opens a headline would be boilerplate.
        for end, step, apart in ((starts, 1, inside[:, 3] & short), (stops - 1, -1, inside[:, 6] & short)):
            wordings.append(
                (np.where(apart, corpus.tokens[np.array([end, end + step * apart])].astype(np.int64), -1), often)
            )
    for words, least in wordings:
        keys = owners.astype(np.int64)
        for word in words:
            keys = keys * 1_000_003 + word
        codes = pd.factorize(keys, size_hint=len(keys))[0]
        rows = np.flatnonzero((np.bincount(codes)[codes] >= least) & (words.max(axis=0) >= 0))
        dated = pd.factorize(codes[rows] * len(text.periods) + periods[rows])[0]
        rows = rows[np.bincount(dated)[dated] >= least[rows]]
        here[rows] = True
        anywhere |= np.isin(codes, codes[rows], kind="table")
    return here, anywhere


def contexts_of(
    cells: np.ndarray, documents: np.ndarray, ids: np.ndarray, inside: np.ndarray, text: Text
) -> tuple[np.ndarray, np.ndarray]:
    """One row for each word in each document: its cell, and its unit context less the period's mean."""
    firsts = np.flatnonzero(np.diff(cells, prepend=-1) | np.diff(documents, prepend=-1))
    weights = inside * _NEARNESS
    weights = np.c_[weights, -np.vecdot(weights, text.says[ids])]
    ids = np.c_[ids.astype(np.int32), (len(text.says) + cells % len(text.periods)).astype(np.int32)]
    edges = (np.append(firsts, len(ids)) * ids.shape[1]).astype(np.int32)
    mixture = csr_array((weights.ravel(), ids.ravel(), edges), shape=(len(firsts), len(text.space)))
    mixture.eliminate_zeros()
    sums = mixture @ text.space
    sums /= np.sqrt(np.vecdot(sums, sums)).clip(1e-12)[:, None]
    return cells[firsts], sums
