"""Words worth trying first in a model."""

import numpy as np

from dw2v_core.arrays import cosine, top
from dw2v_core.model.model import Model

_CANDIDATES = 2500


def examples(model: Model, count: int = 6) -> list[str]:
    """Words that are well attested early and late, and whose vectors moved most between."""
    third = max(1, len(model.periods) // 3)
    sizes = model.norms if model.counts is None else model.counts
    support = np.minimum(sizes[:third].sum(axis=0), sizes[-third:].sum(axis=0)).astype(float)
    ids = top(support, min(_CANDIDATES, max(count, len(model) // 6)))
    early, late = third // 2, len(model.periods) - 1 - third // 2
    moved = 1 - cosine(model.vectors[early, ids], model.vectors[late, ids])
    return model.names(ids[top(moved * (model.norms[:, ids] > 0).all(axis=0), count)])
