"""A word's nearest neighbours, period by period."""

import numpy as np
import pandas as pd

from dw2v_core.errors import Dw2vError
from dw2v_core.model.model import Model
from dw2v_core.settings import MIN_USES

COLUMNS = ["word", "period", "rank", "neighbor", "similarity", "count"]


def periods_of_use(model: Model, word: int, periods: np.ndarray, min_count: int = MIN_USES) -> np.ndarray:
    used = periods[model.present(periods, word, min_count)]
    if not len(used):
        elsewhere = np.flatnonzero(model.present(slice(None), word, min_count))
        advice = f"It is used in {model.periods[elsewhere[0]]}." if len(elsewhere) else "Lower the minimum count."
        raise Dw2vError(
            f"“{model.words[word]}” has fewer than {max(min_count, 1)} uses in every period from "
            f"{model.periods[periods[0]]} to {model.periods[periods[-1]]}. {advice}"
        )
    return used


def neighbors(model: Model, word: int, periods: np.ndarray, topn: int, min_count: int = MIN_USES) -> pd.DataFrame:
    """Periods in which the word is absent have no rows: its neighbours there would be noise."""
    rows = []
    for period in periods_of_use(model, word, periods, min_count):
        ids, cosines = model.nearest(model.carry(word, period, period), period, topn, min_count, [word])
        found = zip(model.names(ids), cosines.tolist(), model.uses(period, ids).tolist(), strict=True)
        rows += [(model.words[word], model.periods[period], rank, *each) for rank, each in enumerate(found, 1)]
    return pd.DataFrame(rows, columns=COLUMNS)


def by_period(table: pd.DataFrame, keys: list[str], name: str) -> pd.DataFrame:
    """One row for each value of `keys`, with a column a rank, as "word (cosine, count)"."""
    cells = [
        f"{word} ({similarity:.2f}" + ("" if pd.isna(count) else f", {count:,}") + ")"
        for word, similarity, count in zip(table[name], table["similarity"], table["count"], strict=True)
    ]
    order = pd.MultiIndex.from_frame(table[keys].drop_duplicates())
    wide = table.assign(cell=cells).pivot(index=keys, columns="rank", values="cell").reindex(order)
    return wide.fillna("").rename(columns=str).rename_axis(columns=None).reset_index()
