"""The encoder: uses → a vector for each. The built-in one sums the vectors of the words around the use."""

import weakref

import numpy as np
from scipy.sparse import csr_array

from dw2v_core.compute.arrays import offsets_of, unit
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.search import Uses

NEARNESS = 1 / np.abs(np.delete(np.arange(-10, 11), 10))  # the weight of each place around a use, from left to right
_ORDER = 0.7 * np.array([0.25, 1, -1, -0.25])
_COMMON = 0.001  # a word with this share of the text has half the weight of a rare one

_SPACES: weakref.WeakKeyDictionary[OpenModel, np.ndarray] = weakref.WeakKeyDictionary()


def encode(model: OpenModel, uses: Uses, dimensions: int | None = None) -> np.ndarray:
    """A unit vector for each use, or zero if it has no context. It never depends on the date.

    One half sums the words around the use. The other is the words before it less those after, which tells Big Apple
    from apple pie. `dimensions` keeps only so many leading axes in each half.
    """
    space = np.ascontiguousarray(_word_space(model)[:, :dimensions])
    ids, inside = uses.context(len(NEARNESS) // 2)
    middle = slice((len(NEARNESS) - len(_ORDER)) // 2, (len(NEARNESS) + len(_ORDER)) // 2)
    halves = (bags(ids, inside, NEARNESS, len(model)), bags(ids[:, middle], inside[:, middle], _ORDER, len(model)))
    vectors = np.hstack([half @ space for half in halves])
    vectors /= np.sqrt(np.vecdot(vectors, vectors)).clip(1e-12)[:, None]
    return vectors


def bags(ids: np.ndarray, inside: np.ndarray, weights: np.ndarray, size: int) -> csr_array:
    """(uses, words) from `Uses.windows`, with a weight for each place."""
    values = np.broadcast_to(weights.astype(np.float32), ids.shape)[inside]
    return csr_array((values, ids[inside], offsets_of(inside.sum(axis=1))), shape=(len(ids), size))


def _word_space(model: OpenModel) -> np.ndarray:
    """What each word adds to a context: its centred and whitened pooled vector, with smooth inverse frequency weights.

    Without whitening, the few axes that all of a corpus's topics share would drown the rest.
    """
    if model not in _SPACES:
        totals = np.asarray(model.counts).sum(axis=0)
        shares, directions = (totals / totals.sum()).astype(np.float32), unit(np.asarray(model.pooled))
        weights = np.float32(_COMMON) / (_COMMON + shares)
        directions = directions - shares @ directions
        spreads, axes = np.linalg.eigh((directions.T * (shares * weights**2)) @ directions)
        # In a tiny corpus most axes are empty, and must not be blown up.
        whitening = (axes / np.sqrt(spreads.clip(spreads[-1] / 50 + 1e-12)))[:, ::-1]
        _SPACES[model] = unit(directions @ whitening) * weights[:, None]
    return _SPACES[model]
