"""A word's nearest neighbours, period by period."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pandas as pd

from dw2v_core.config.settings import MIN_USES
from dw2v_core.drawing.tables import records
from dw2v_core.uses.track import Track

COLUMNS = ["word", "period", "rank", "neighbor", "similarity", "count"]


def neighbors(track: Track, periods: np.ndarray, topn: int, min_count: int = MIN_USES) -> pd.DataFrame:
    """Periods in which the word is absent have no rows: its neighbours there would be noise."""
    model, rows, used = track.model, [], track.periods_of_use(periods, min_count)
    nearest = partial(model.nearest, topn=topn, min_count=max(min_count, 1), exclude=track.own_words)
    with ThreadPoolExecutor(2) as threads:  # each period's search waits for memory
        each_period = list(threads.map(nearest, track.vectors[used], used))
    for period, (ids, cosines) in zip(used, each_period, strict=True):
        found = zip(model.names(ids), cosines.tolist(), model.uses(period, ids).tolist(), strict=True)
        rows += [(track.name, model.periods[period], rank, *each) for rank, each in enumerate(found, 1)]
    return pd.DataFrame(rows, columns=COLUMNS)


def by_period(table: pd.DataFrame, keys: list[str], name: str) -> pd.DataFrame:
    """One row for each value of `keys`, with a column a rank, as "word (cosine, count)"."""
    rows: dict[tuple[str, ...], dict[str, str]] = {}
    for each in records(table):
        count = "" if pd.isna(each["count"]) else f", {each['count']:,}"
        row = rows.setdefault(tuple(each[key] for key in keys), {key: each[key] for key in keys})
        row[str(each["rank"])] = each[name] + f" ({each['similarity']:.2f}{count})" * pd.notna(each["similarity"])
    return pd.DataFrame(list(rows.values()), columns=None if rows else keys).fillna("")
