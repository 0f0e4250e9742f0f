"""Choosing some of many: an even sample, a sample of documents, and words to compare a word with."""

import math

import numpy as np
import pandas as pd

from dw2v_core.compute.arrays import offsets_of, scrambled, top

_DOCUMENTS, _USES = 600, 1500  # about the most that `document_sample` takes of one word


def even_sample(strata: np.ndarray, size: int) -> np.ndarray:
    """About `size` rows in rising order, evenly spaced within each stratum, such as a period.

    The strata have equal quotas, and what a small one cannot fill goes to the others.
    """
    if len(strata) <= size:
        return np.arange(len(strata))
    counts = np.bincount(strata)
    quota = ((size - offsets_of(np.sort(counts))[:-1]) // np.arange(len(counts), 0, -1)).max().clip(1)
    members = np.split(np.argsort(strata, kind="stable"), np.cumsum(counts)[:-1])
    taken = [rows if len(rows) <= quota else rows[np.arange(quota) * len(rows) // quota] for rows in members]
    return np.sort(np.concatenate(taken))


def run_starts(*keys: np.ndarray) -> np.ndarray:
    """Where any of the keys differs from the row before."""
    return np.flatnonzero(np.any([np.diff(key, prepend=-1) != 0 for key in keys], axis=0))


def document_sample(
    documents: np.ndarray, words: np.ndarray, periods: np.ndarray, shape: tuple[int, int]
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A two-stage sample of many words' uses: documents at random within each period, then some uses of each.

    The uses come in order of word and document. A hash of the document decides, so a word's sample does not depend
    on the other words. Returns the rows, and the documents and the uses before sampling, as (periods, words).
    """
    firsts = run_starts(words, documents)
    lengths, words, periods = np.diff(firsts, append=len(words)), words[firsts], periods[firsts]
    tally, counts = (
        np.bincount(periods * shape[1] + words, weights, math.prod(shape)).reshape(shape) for weights in (None, lengths)
    )
    rates = _DOCUMENTS / np.count_nonzero(tally, axis=0).clip(1) / tally.clip(1)
    rates = np.maximum(rates, tally.sum(axis=0) <= _DOCUMENTS)
    kept = scrambled(documents[firsts]) / 2.0**64 < rates[periods, words]
    quotas = np.maximum(_USES // np.bincount(words[kept], minlength=shape[1]).clip(1), 1)[words]
    taken = np.minimum(lengths, quotas) * kept
    runs = np.repeat(np.arange(len(firsts)), taken)
    nth = np.arange(len(runs)) - offsets_of(taken)[runs]
    return firsts[runs] + (2 * nth + 1) * lengths[runs] // (2 * taken[runs]), tally, counts


def usual_among_peers(values: pd.Series, commonness: pd.Series, peers: int) -> pd.Series:
    """For each word, the median value of the `peers` words around it in order of commonness."""
    return values[commonness.sort_values(kind="stable").index].rolling(peers, 1, center=True).median()[values.index]


def words_as_common(counts: np.ndarray, count: float, size: int) -> np.ndarray:
    """The `size` words whose counts are nearest to `count` on a log scale. A word with no uses is never chosen."""
    return top(np.where(counts > 0, -np.abs(np.log1p(counts) - np.log1p(count)), -np.inf), size)
