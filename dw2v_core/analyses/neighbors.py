"""A word's nearest neighbours, period by period."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from dw2v_core.analyses.result import Finding
from dw2v_core.config.settings import MIN_USES
from dw2v_core.drawing.tables import records
from dw2v_core.uses.track import Track

COLUMNS = ["word", "period", "rank", "neighbor", "similarity", "count"]
MOST_FINDINGS = 300


@dataclass(frozen=True, kw_only=True)
class RankedWords(Finding):
    """The words that lead a list in one period. A subclass says which list."""

    words: str  # best first, with commas

    @property
    def sentence(self) -> str:
        return f"The {self.kind} of {self.subject}: {self.words}."

    @classmethod
    def of_table(cls, table: pd.DataFrame, keys: list[str], column: str) -> list[Finding]:
        """One for each value of `keys`, which make its subject, with the first ten words of `column`."""
        lists = table.groupby(keys, sort=False)[column]
        found: list[Finding] = [
            cls(subject=", ".join(map(str, key)), words=", ".join(words[:10])) for key, words in lists
        ]
        return found[:MOST_FINDINGS]


class Neighbors(RankedWords):
    kind = "nearest neighbours"


def neighbors(track: Track, periods: np.ndarray, topn: int, min_count: int = MIN_USES) -> pd.DataFrame:
    """Periods in which the word is absent have no rows: its neighbours there would be noise."""
    model, rows, used = track.model, [], track.periods_of_use(periods, min_count)
    nearest = partial(track.scope.nearest, topn=topn, min_count=max(min_count, 1), exclude=track.own_words)
    with ThreadPoolExecutor(2) as threads:  # each period's search waits for memory
        each_period = list(threads.map(nearest, track.vectors[used], used))
    for period, (ids, cosines) in zip(used, each_period, strict=True):
        found = zip(model.names(ids), cosines.tolist(), track.scope.count(period, ids).tolist(), strict=True)
        rows += [(track.name, model.periods[period], rank, *each) for rank, each in enumerate(found, 1)]
    return pd.DataFrame(rows, columns=COLUMNS)


def by_period(table: pd.DataFrame, keys: list[str], name: str) -> pd.DataFrame:
    """One row for each value of `keys`, with a column a rank, as "word (cosine, count)"."""
    rows: dict[tuple[str, ...], dict[str, str]] = {}
    for each in records(table):
        count = "" if pd.isna(each["count"]) else f", {each['count']:,}"
        row = rows.setdefault(tuple(each[key] for key in keys), {key: each[key] for key in keys})
        detail = "" if pd.isna(each["similarity"]) else f" ({each['similarity']:.2f}{count})"
        row[str(each["rank"])] = each[name] + detail
    return pd.DataFrame(list(rows.values()), columns=None if rows else keys).fillna("")
