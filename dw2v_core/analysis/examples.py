"""Words worth trying first in a model."""

import numpy as np
import pandas as pd

from dw2v_core.analysis.change import ranking
from dw2v_core.analysis.change.suspicion import Suspicion, is_repetition
from dw2v_core.errors import Dw2vError
from dw2v_core.model.model import Model

_QUICK_TO_TEST = 1_500_000  # tokens


def examples(model: Model, count: int = 8) -> list[str]:
    """The most changed words among those used in most periods. A large corpus is not tested just for this."""
    periods = model.period_range()
    quick = model.corpus is not None and len(model.corpus.tokens) <= _QUICK_TO_TEST
    try:
        tested = quick or ranking.is_ranked(model, periods)
        table = (ranking.ranking(model, periods) if tested else ranking.by_distance(model, periods, "")).table
    except Dw2vError:
        return model.words[:count]
    steady = model.present(slice(None), table["id"].to_numpy(int)).mean(axis=0) >= 0.7
    attested = table["support"] >= table["support"].quantile(0.6)
    # Rare words make poor maps, but a flagged one is still the better example than a common one that did not move.
    order = np.lexsort(
        (
            ~attested,
            ~steady,
            is_repetition(table["warning"]),
            table["effect"] <= ranking.LEAST_EFFECT,
            ~table["flagged"],
        )
    )
    leading = table.iloc[order[: 4 * count]]
    if model.corpus and model.pooled is not None and not tested:
        suspicion = Suspicion(model.corpus, model.pooled)
        splits = zip(leading["id"], leading["split"], strict=True)
        warnings = pd.Series([suspicion.warning(word, periods[:split], periods[split:]) for word, split in splits])
        leading = leading.iloc[np.argsort(is_repetition(warnings), kind="stable")]
    return leading["word"].head(count).tolist()
