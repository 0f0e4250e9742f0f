"""The words that stand in one period where a vector stands in another, best first. docs/method.md has the reasons."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dw2v_core.compute.arrays import unit
from dw2v_core.model import older_models
from dw2v_core.model.opened import OpenModel

RERANKED = 40
_SHARPENING, _HUB, _COMMON, _RISE = 2.5, 0.6, 0.02, 0.02  # the weights of the score's terms
_HALF_SHARP = 1000  # uses
_HUB_NEIGHBOURS, _MOST_LOG_RATIO = 10, 3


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
    is_older = older_models.is_first_adaptive(model.manifest)
    sharpening, hub, rise = older_models.FIRST_RERANKING if is_older else (_SHARPENING, _HUB, _RISE)
    before, own, after = (unit(model.vectors[np.clip(target + step, 0, len(counts) - 1), ids]) for step in (-1, 0, 1))
    # Smoothing carries a name past its years in a role. Unsharp masking undoes that where there are uses enough.
    uses = counts[target, ids, None]
    sharpened = unit(own + sharpening * uses / (uses + _HALF_SHARP) * (own - (before + after) / 2))
    # A hub, which is near many of the candidates, stands for their whole class and not for one role.
    hubness = np.sort(own @ own.T)[:, -_HUB_NEIGHBOURS - 1 : -1].sum(axis=1) / _HUB_NEIGHBOURS
    # A role's holder is much talked of, and more than at the query's time.
    trained = counts[:, : model.trained_words]
    then, now = (np.log((counts[period, ids] + 1) / max(trained[period].sum(), 1)) for period in (source, target))
    rises = (now - then).clip(-_MOST_LOG_RATIO, _MOST_LOG_RATIO)
    scores = sharpened @ unit(vector) - hub * hubness + _COMMON * now + rise * rises
    if is_older:
        rivals = np.vstack([model.vectors[source, ids[model.present(source, ids, counts=counts)]], vector])
        scores -= older_models.first_penalties(own, unit(rivals), (ids == word) * rises)
    return scores
