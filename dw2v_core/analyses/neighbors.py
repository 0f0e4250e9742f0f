"""A word's nearest neighbours, period by period."""

import numpy as np
import pandas as pd

from dw2v_core.config.settings import MIN_USES
from dw2v_core.uses.track import Track

COLUMNS = ["word", "period", "rank", "neighbor", "similarity", "count"]


def neighbors(track: Track, periods: np.ndarray, topn: int, min_count: int = MIN_USES) -> pd.DataFrame:
    """Periods in which the word is absent have no rows: its neighbours there would be noise."""
    model, rows = track.model, []
    for period in track.periods_of_use(periods, min_count):
        ids, cosines = model.nearest(track.vectors[period], period, topn, max(min_count, 1), track.own_words)
        found = zip(model.names(ids), cosines.tolist(), model.uses(period, ids).tolist(), strict=True)
        rows += [(track.name, model.periods[period], rank, *each) for rank, each in enumerate(found, 1)]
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
