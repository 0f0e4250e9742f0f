"""A word's nearest neighbours, period by period."""

import numpy as np
import pandas as pd

from dw2v_core.errors import Dw2vError, warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.settings import MIN_USES

COLUMNS = ["word", "period", "rank", "neighbor", "similarity", "count"]


def is_used(
    model: OpenModel, periods: int | slice | np.ndarray, words: int | np.ndarray, min_count: int = 1
) -> np.ndarray:
    """As `present`, but one use is needed whatever the minimum: without any, a vector is other periods' echo."""
    return model.present(periods, words, max(min_count, 1))


def periods_of_use(model: OpenModel, word: int, periods: np.ndarray, min_count: int = MIN_USES) -> np.ndarray:
    used = periods[is_used(model, periods, word, min_count)]
    if not len(used):
        elsewhere = np.flatnonzero(is_used(model, slice(None), word, min_count))
        advice = f"It is used in {model.periods[elsewhere[0]]}." if len(elsewhere) else "Lower the minimum count."
        lack = f"has fewer than {min_count} uses in every" if min_count > 1 else "has no uses in any"
        raise Dw2vError(
            f"“{model.words[word]}” {lack} period from "
            f"{model.periods[periods[0]]} to {model.periods[periods[-1]]}. {advice}"
        )
    return used


def measurable_from(model: OpenModel, word: int, period: int) -> bool:
    """Whether the word has any use there to measure from. Warns if it has none, or few."""
    if is_used(model, period, word):
        if doubt := model.doubt(word, period):
            warn(doubt)
        return True
    used = np.flatnonzero(is_used(model, slice(None), word))
    nearest = model.periods[used[np.abs(used - period).argmin()]] if len(used) else None
    advice = f" The nearest period that uses it is {nearest}." if nearest else ""
    warn(f"“{model.words[word]}” has no uses in {model.periods[period]}, so it cannot be measured from there.{advice}")
    return False


def neighbors(model: OpenModel, word: int, periods: np.ndarray, topn: int, min_count: int = MIN_USES) -> pd.DataFrame:
    """Periods in which the word is absent have no rows: its neighbours there would be noise."""
    rows = []
    for period in periods_of_use(model, word, periods, min_count):
        ids, cosines = model.nearest(model.carry(word, period, period), period, topn, max(min_count, 1), [word])
        found = zip(model.names(ids), cosines.tolist(), model.uses(period, ids).tolist(), strict=True)
        rows += [(model.words[word], model.periods[period], rank, *each) for rank, each in enumerate(found, 1)]
    return pd.DataFrame(rows, columns=COLUMNS)


def by_period(table: pd.DataFrame, keys: list[str], name: str) -> pd.DataFrame:
    """One row for each value of `keys`, with a column a rank, as "word (cosine, count)"."""
    cells = [
        word if pd.isna(similarity) else f"{word} ({similarity:.2f}" + ("" if pd.isna(count) else f", {count:,}") + ")"
        for word, similarity, count in zip(table[name], table["similarity"], table["count"], strict=True)
    ]
    order = pd.MultiIndex.from_frame(table[keys].drop_duplicates())
    wide = table.assign(cell=cells).pivot(index=keys, columns="rank", values="cell").reindex(order)
    return wide.fillna("").rename(columns=str).rename_axis(columns=None).reset_index()
