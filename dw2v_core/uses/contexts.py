"""The words around uses: one vector for each use, and the words that tell a set of uses apart."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from dw2v_core.compute.arrays import top, unit
from dw2v_core.model.opened import OpenModel
from dw2v_core.training.cooccurrence import weighted_logs
from dw2v_core.uses.encoder import NEARNESS, word_space
from dw2v_core.uses.search import Uses

_ORDER = 0.7 * np.array([0.25, 1, -1, -0.25])
_TAPER = np.array([1, 2, 3, 4, 5, 5, 4, 3, 2, 1]) / 5
_OWNNESS = 3
_MOST_COUNTED = 200_000
_MOST_WEIGHED = 2000


def bags(uses: Uses, ignored: list[int], weights: np.ndarray) -> csr_array:
    """(uses, words): the words around each use, with a weight for each place from left to right."""
    ids, inside = uses.windows(len(weights) // 2)
    values = ((inside & ~np.isin(ids, ignored)) * weights).astype(np.float32)
    shape = len(uses), uses.corpus.counts.shape[1]
    return csr_array((values.ravel(), ids.ravel(), np.arange(0, ids.size + 1, len(weights))), shape=shape)


def space_around(model: OpenModel, uses: Uses, ignored: list[int]) -> np.ndarray:
    """`word_space`, mended for words that occur mostly beside these uses, such as a first name.

    Their vectors only echo the word itself, so each takes the mean of the other words that it meets there.
    """
    space, step = word_space(model), len(uses) // _MOST_COUNTED + 1
    met = bags(uses[::step], ignored, np.ones(4))
    bound = np.flatnonzero(2 * step * met.sum(axis=0) > np.asarray(model.counts).sum(axis=0))
    if not len(bound):
        return space
    company = (met[:, bound].T @ bags(uses[::step], [*ignored, *bound], np.ones_like(NEARNESS))) @ space
    space = space.copy()
    space[bound] = np.where(
        company.any(axis=1, keepdims=True),
        unit(company) * np.linalg.norm(space[bound], axis=1, keepdims=True),
        space[bound],
    )
    return space


def context_vectors(space: np.ndarray, uses: Uses, ignored: list[int]) -> np.ndarray:
    """The words around each use, and beside that the words before it less those after. Zero with no context."""
    return unit(np.hstack([bags(uses, ignored, weights) @ space for weights in (NEARNESS, _ORDER)]))


def _beside(uses: Uses, ignored: list[int], weights: np.ndarray) -> np.ndarray:
    step = len(uses) // _MOST_COUNTED + 1
    return step * bags(uses[::step], ignored, weights).sum(axis=0)


def distinctive_words(model: OpenModel, sets: list[Uses], ignored: list[int], count: int) -> list[pd.DataFrame]:
    """For each set, the context words that are commoner there than in the corpus and the other sets: word, count."""
    near = np.array([_beside(uses, ignored, NEARNESS) for uses in sets])
    usual = np.asarray(model.counts).sum(axis=0) / np.asarray(model.counts).sum()
    rates = near / np.maximum(near.sum(axis=1, keepdims=True), 1e-9)
    ownness = rates / np.maximum(rates.sum(axis=0), 1e-12)
    scores = near * np.log((near + 1) / (np.outer(near.sum(axis=1), usual) + 1)) * ownness**_OWNNESS
    tables = []
    for uses, own, score in zip(sets, ownness, scores, strict=True):
        ids = top(np.where((score > 0) & (own >= 1 / len(sets)), score, -np.inf), count)
        counts = _beside(uses, ignored, np.ones_like(NEARNESS))[ids]
        tables.append(pd.DataFrame({"word": model.names(ids), "count": counts.astype(int)}))
    return tables


def nearest_words(model: OpenModel, uses: Uses, ignored: list[int], count: int) -> list[str]:
    """The words used most like this set of uses, over all periods. It needs no fixed W."""
    W, totals = np.asarray(model.pooled), np.asarray(model.counts).sum(axis=0)
    pairs = _beside(uses, ignored, _TAPER)
    vector = weighted_logs(pairs / max(pairs.sum(), 1e-9) * totals.sum() / totals.clip(1), pairs).astype(np.float32) @ W
    vector /= np.maximum(np.einsum("wd,wd->d", W, W), 1e-9)
    # Among near equals, the commoner word is the better known.
    scores = W @ unit(vector) / np.sqrt(np.maximum(np.vecdot(W, W), 1e-20)) + 0.02 * np.log(totals.clip(1))
    scores[ignored] = -np.inf
    return model.names(top(scores, count))


def fair_spread(model: OpenModel, uses: Uses, ignored: list[int], count: int) -> Uses:
    """Uses that stand for equal shares of all of them, so that a kind of use is shown as often as it occurs.

    The uses are halved along their contexts' main direction, again and again, and each part gives its most typical.
    """
    if len(uses) <= count:
        return uses
    uses = uses[np.linspace(0, len(uses) - 1, min(len(uses), max(_MOST_WEIGHED, count))).astype(int)]
    contexts = context_vectors(word_space(model), uses, ignored)

    def chosen(rows: np.ndarray, wanted: int) -> list[int]:
        if wanted >= len(rows):
            return rows.tolist()
        own = contexts[rows]
        if wanted == 1:
            return [int(rows[(own @ own.mean(axis=0)).argmax()])]
        centred = own - own.mean(axis=0)
        direction = centred[np.vecdot(centred, centred).argmax()]
        for _ in range(10):
            direction = unit(centred @ direction @ centred)
        rows, half = rows[np.argsort(centred @ direction, kind="stable")], wanted // 2
        cut = round(len(rows) * half / wanted)
        return chosen(rows[:cut], half) + chosen(rows[cut:], wanted - half)

    return uses[np.sort(chosen(np.arange(len(uses)), count))]
