"""Similarity of word pairs through time, and a word's displacement (Hamilton et al., equations 1 and 2)."""

import numpy as np
import pandas as pd

from dw2v_core.analysis import bootstrap
from dw2v_core.analysis.neighbors import periods_of_use
from dw2v_core.arrays import cosine, unit
from dw2v_core.corpus.periods import positions
from dw2v_core.model.model import Model
from dw2v_core.work import Progress

_TOP = 10
_RIVALS = 25


def comparison(
    model: Model,
    words: list[int],
    periods: np.ndarray,
    reference: int,
    min_count: int,
    resample: bool,
    progress: Progress | None,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The curves, and the first word's top ten in the reference period. `resample` adds intervals and stability."""
    periods_of_use(model, words[0], periods, min_count)
    rivals, cosines = model.nearest(model.vectors[reference, words[0]], reference, _RIVALS, min_count, words[:1])
    nearest = pd.DataFrame(
        {"neighbor": model.names(rivals), "similarity": cosines, "count": model.uses(reference, rivals)}
    )
    vectors = np.array(
        [[model.carry(word, period, reference) for word in words] for period in range(len(model.periods))]
    )[None]
    if resample:
        vectors, others = np.split(bootstrap.resampled(model, [*words, *rivals], progress), [len(words)], axis=2)
        closeness = np.vecdot(unit(others[1:, reference]), vectors[1:, reference, :1])
        nearest["stays_in_top_ten"] = ((-closeness).argsort(axis=1).argsort(axis=1) < _TOP).mean(axis=0)

    present = model.present(slice(None), np.array(words), min_count)
    previous = np.maximum(np.arange(len(model.periods)) - 1, 0)
    tables = []

    def add(measure: str, column: int, values: np.ndarray, solid: np.ndarray, shown: np.ndarray) -> None:
        table = {
            "measure": measure,
            "word": model.words[words[column]],
            "period": model.periods,
            "time": positions(model.spans),
        }
        curve = pd.DataFrame(table).assign(
            value=values[0], present=solid, count=model.uses(np.arange(len(solid)), words[column])
        )
        if resample:
            # Resampling adds noise, which biases every cosine down, so only the replicates' spread is used.
            reach = 1.96 * values[1:].std(axis=0, ddof=1)
            bounds = (-1, 1) if measure.startswith("Cosine") else (0, 2)
            curve = curve.assign(low=np.clip(values[0] - reach, *bounds), high=np.clip(values[0] + reach, *bounds))
        tables.append(curve.iloc[shown])

    for column in range(1, len(words)):
        values = cosine(vectors[:, :, 0], vectors[:, :, column])
        add(f"Cosine with “{model.words[words[0]]}”", column, values, present[:, 0] & present[:, column], periods)
    for column in range(len(words)):
        own, used = vectors[:, :, column], present[:, column]
        add(
            f"Distance from itself in {model.periods[reference]}",
            column,
            1 - cosine(own, own[:, [reference]]),
            used & used[reference],
            periods,
        )
        add(
            "Distance from itself in the period before",
            column,
            1 - cosine(own, own[:, previous]),
            used & used[previous],
            periods[periods > 0],
        )
    return pd.concat(tables, ignore_index=True), nearest.head(_TOP)
