"""Robustness (the paper's Table 8): alignment when every third period loses most of its text."""

import pandas as pd

from dw2v_core.cache import scratch_space
from dw2v_core.errors import Dw2vError
from dw2v_core.evaluation import alignment
from dw2v_core.model.model import Model
from dw2v_core.training.fitting import fit
from dw2v_core.work import Progress, threads

RATES = (1.0, 0.1, 0.01, 0.001)


def scores(
    model: Model, pairs: pd.DataFrame, progress: Progress | None, rates: tuple[float, ...] = RATES
) -> pd.DataFrame:
    """As in the paper there is no minimum count, which would bar nearly every answer in a thinned period."""
    corpus = model.text("The robustness test")
    if not alignment.ranked_pairs(model, pairs, 0)["in_range"].any():
        raise Dw2vError("No pair of this test set lies within the model's periods. Use a set for its years.")
    rows = []
    for rate in rates:
        with scratch_space() as root, threads(progress) as workers:
            thinned = model if rate == 1 else fit(corpus, model.settings, workers, workers, thinning=rate, root=root)
            ranked = alignment.ranked_pairs(thinned, pairs, 0)
            del thinned  # Windows deletes nothing that is mapped
        rows.append({"rate": rate, **alignment.scores(ranked).iloc[0].drop("pairs")})
    return pd.DataFrame(rows)
