"""Words that emerge and words that vanish, with what stood in their place."""

import numpy as np
import pandas as pd
from scipy.special import bdtr, xlogy

from dw2v_core.analyses.verdict.turns import onsets
from dw2v_core.compute.arrays import top
from dw2v_core.following.follow import follow
from dw2v_core.uses.scope import Scope

_QUIET = 0.03  # the rate on the quiet side, as a share of the rate on the other
_FEWEST_MISSING = 10  # uses that the quiet side would have had at the other side's rate
_LEVEL = 0.05  # that any word of the vocabulary is listed by chance
_TRIED = 5  # words for each one asked for


def turnover(scope: Scope, count: int) -> pd.DataFrame:
    """`period` is the first of an emerging word and the last of a vanishing one, but for `stray` uses."""
    periods, rows = scope.periods[scope.has_documents[scope.periods]], []
    if len(periods) > 1:
        rows += [("emerges", *row) for row in _arrivals(scope, periods, count)]
        rows += [("vanishes", *row) for row in _arrivals(scope, periods[::-1], count)]
    columns = ["kind", "word", "period", "count", "stray", "counterparts", "counterpart_period", "similarity"]
    return pd.DataFrame(rows, columns=columns)


def _evidence(scope: Scope, words: np.ndarray) -> np.ndarray:
    """(periods, words): the distinct documents with each, as one speech may say a word often. With no text, uses."""
    model = scope.model
    if model.corpus is None:
        return np.asarray(scope.counts)[:, words].astype(int)
    uses = scope.occurrences(words.tolist()).distinct()
    uses = uses[~model.corpus.foreign[uses.documents]]
    documents, columns = np.divmod(pd.unique(uses.documents.astype(np.int64) * len(words) + uses.forms), len(words))
    cells = model.corpus.period_of(documents) * len(words) + columns
    return np.bincount(cells, minlength=len(model.periods) * len(words)).reshape(-1, len(words))


def _arrivals(scope: Scope, periods: np.ndarray, count: int) -> list[tuple[object, ...]]:
    model = scope.model
    weights = (model.norms > 0 if scope.counts is None else scope.counts)[periods].astype(float)
    before, text_before = np.cumsum(weights, axis=0)[:-1], np.cumsum(weights.sum(axis=1))[:-1, None]
    after, text_after = weights.sum(axis=0) - before, np.maximum(weights.sum() - text_before, 1)
    missing = after / text_after * text_before
    # It must stay in use, or every one-off event would be listed.
    later_periods = np.arange(len(periods) - 1, 0, -1)[:, None]
    staying = np.cumsum(weights[::-1] > 0, axis=0)[::-1][1:] >= 0.7 * later_periods
    least = 0 if scope.counts is None else _FEWEST_MISSING
    allowed = (before <= _QUIET * missing) & (missing > least) & staying & (weights[1:] > 0)
    surprise = np.where(allowed, np.minimum(missing, after) - before / _QUIET, -np.inf)
    if scope.counts is None:
        surprise = surprise / np.log(np.arange(len(model)) + 10)
    # The test is made at the likeliest step in a Poisson rate.
    likelihood = xlogy(before, before / np.maximum(text_before, 1)) + xlogy(after, after / text_after)
    splits = np.where(allowed, likelihood, -np.inf).argmax(axis=0) + 1
    rows: list[tuple[object, ...]] = []
    words = top(surprise.max(axis=0), _TRIED * count)
    if scope.counts is not None and len(words):
        held, cuts = _evidence(scope, words)[periods].cumsum(axis=0), splits[words] - 1
        # The binomial chance of so few on the quiet side, with Bonferroni's correction for every word and cut.
        p = bdtr(held[cuts, np.arange(len(words))], held[-1], text_before[cuts, 0] / weights.sum())
        words = words[p * surprise.size <= _LEVEL]
    # A word that keeps growing has its likeliest step long after its start, so it is dated as the verdict dates one.
    starts, rises = onsets(weights[:, words], weights.sum(axis=1))
    starts = np.where(rises > 0, np.minimum(starts, splits[words]), splits[words])
    for word, split in zip(words[:count], starts.tolist(), strict=False):
        peak = periods[split + int(weights[split:, word].argmax())]
        quiet = periods[max(split - 2, 0)]
        ids, cosines = scope.nearest(follow(scope, model.words[word]).carry(peak, quiet), quiet, 3, exclude=[word])
        uses = [np.nan if scope.counts is None else int(side[split - 1, word]) for side in (after, before)]
        where = (", ".join(model.names(ids)), model.periods[quiet], float(cosines[0]) if len(ids) else np.nan)
        rows.append((model.words[word], model.periods[periods[split]], *uses, *where))
    return rows
