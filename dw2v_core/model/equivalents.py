"""The words that stand in one period where a vector stands in another, best first. docs/method.md has the reasons."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dw2v_core.compute.arrays import unit
from dw2v_core.model.opened import OpenModel

RERANKED = 40
_SHARPENING, _HALF_SHARP = 5, 1000  # the second is a count of uses
_RIVAL, _HUB, _HUB_NEIGHBOURS = 0.3, 0.2, 10
_COMMON, _RISE, _OWN_FALL, _MOST_LOG_RATIO = 0.02, 0.01, 0.04, 3


class Answers(NamedTuple):
    ids: np.ndarray
    cosines: np.ndarray
    scores: np.ndarray  # what they are ordered by


def equivalents_of(
    model: OpenModel,
    vector: np.ndarray,
    word: int | None,
    source: int,
    target: int,
    topn: int,
    min_count: int,
    exclude: Sequence[int] = (),
    counts: np.ndarray | None = None,
) -> Answers:
    """The nearest by cosine, reranked under the default method.

    `word` is the query's id, if it has one. `counts` are those of the chosen documents, by default all.
    """
    counts = model.counts if counts is None else counts
    ids, cosines = model.nearest(vector, target, max(topn, RERANKED), min_count, exclude, counts)
    scores, order, first = cosines.copy(), np.arange(len(ids)), slice(RERANKED)
    if model.settings.traits.reranks and counts is not None and source != target and len(ids):
        scores[first] = _scores(model, counts, vector, word, ids[first], source, target)
        order[first] = np.argsort(-scores[first], kind="stable")
    return Answers(*(each[order[:topn]] for each in (ids, cosines, scores)))


def _scores(
    model: OpenModel,
    counts: np.ndarray,
    vector: np.ndarray,
    word: int | None,
    ids: np.ndarray,
    source: int,
    target: int,
) -> np.ndarray:
    before, own, after = (unit(model.vectors[np.clip(target + step, 0, len(counts) - 1), ids]) for step in (-1, 0, 1))
    # Smoothing carries a name past its years in a role. Unsharp masking undoes that where there are uses enough.
    uses = counts[target, ids, None]
    sharpened = unit(own + _SHARPENING * uses / (uses + _HALF_SHARP) * (own - (before + after) / 2))
    # A word that has a close match of its own in the query's period is that word's equivalent rather.
    # That match is sought among the candidates themselves, which spares a search of the vocabulary for each.
    earlier = unit(model.vectors[source, ids[model.present(source, ids, counts=counts)]])
    rivals = (own @ np.vstack([earlier, unit(vector)]).T).max(axis=1)
    # A hub, which is near many of the candidates, stands for their whole class and not for one role.
    hubness = np.sort(own @ own.T)[:, -_HUB_NEIGHBOURS - 1 : -1].sum(axis=1) / _HUB_NEIGHBOURS
    # A role's holder is much talked of, and more than at the query's time. A word that leaves its role falls silent.
    then, now = (np.log((counts[period, ids] + 1) / max(counts[period].sum(), 1)) for period in (source, target))
    rises = (now - then).clip(-_MOST_LOG_RATIO, _MOST_LOG_RATIO)
    prominence = _COMMON * now + _RISE * rises + _OWN_FALL * (ids == word) * rises.clip(max=0)
    return sharpened @ unit(vector) - _RIVAL * rivals - _HUB * hubness + prominence
