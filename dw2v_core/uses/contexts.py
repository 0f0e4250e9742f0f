"""One vector for each use, from the words around it."""

import weakref

import numpy as np
from scipy.sparse import csr_array

from dw2v_core.arrays import unit
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.finding import Uses

_REACH = 10
_COMMON = 0.001  # a word with this share of the text has half the say of a rare one
_MOST_WEIGHED = 2000

_SPACES: weakref.WeakKeyDictionary[OpenModel, np.ndarray] = weakref.WeakKeyDictionary()


def word_space(model: OpenModel) -> np.ndarray:
    """What each word adds to a context: its direction less the corpus's, and less of it if the word is common."""
    if model not in _SPACES:
        shares = np.asarray(model.counts).sum(axis=0) / np.asarray(model.counts).sum()
        directions = unit(np.asarray(model.pooled))
        _SPACES[model] = ((directions - shares @ directions) * (_COMMON / (_COMMON + shares))[:, None]).astype(
            np.float32
        )
    return _SPACES[model]


def bags(uses: Uses, ignored: list[int], reach: int = _REACH) -> csr_array:
    """(uses, words): the words around each use, nearer ones counting more."""
    ids, inside = uses.windows(reach)
    nearness = np.abs(np.delete(np.arange(-reach, reach + 1), reach)) ** np.float32(-0.5)
    weights = ((inside & ~np.isin(ids, ignored)) * nearness).astype(np.float32)
    shape = len(uses), uses.corpus.counts.shape[1]
    return csr_array((weights.ravel(), ids.ravel(), np.arange(0, ids.size + 1, 2 * reach)), shape=shape)


def context_vectors(model: OpenModel, uses: Uses, ignored: list[int]) -> np.ndarray:
    """Of unit length, or zero for a use with no context."""
    return unit(bags(uses, ignored) @ word_space(model))


def fair_spread(model: OpenModel, uses: Uses, ignored: list[int], count: int) -> Uses:
    """Uses that stand for equal shares of all of them, so that a kind of use is shown as often as it occurs.

    The uses are halved along their contexts' main direction, again and again, and each part gives its most typical.
    """
    if len(uses) <= count:
        return uses
    uses = uses[np.linspace(0, len(uses) - 1, min(len(uses), max(_MOST_WEIGHED, count))).astype(int)]
    contexts = context_vectors(model, uses, ignored)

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
