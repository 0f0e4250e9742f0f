"""What stood in one period where a word stands in another."""

import re
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dw2v_core.analysis.neighbors import measurable_from
from dw2v_core.analysis.popularity import peak_period
from dw2v_core.errors import warn
from dw2v_core.model.model import Model

NO_ANSWER = "(none)"


@dataclass(frozen=True)
class Query:
    word: int
    period: int
    name: str


def parse_query(model: Model, typed: str, period: str | None = None, *, explain: bool = True) -> Query:
    """From "obama-2015", "obama 2015" or "obama@wartime". With no period, the one where the word is commonest."""
    match = re.fullmatch(r"(.+?)(?:\s*@\s*(.+)|[\s:-]+(\d{3}.*))", typed.strip())
    if match and typed.strip() not in model:
        typed, period = match[1], match[2] or match[3]
    word = model.word_id(typed, explain=explain)
    index = peak_period(model, word) if period is None else model.period_index(period)
    return Query(word, index, f"{model.words[word]}, {model.periods[index]}")


def equivalents(
    model: Model, queries: list[Query], periods: np.ndarray, topn: int, exclude: list[int], min_count: int
) -> pd.DataFrame:
    """The top answers for each query in each period. In its own period a word answers for itself.

    A query with no uses in its period has no answers.
    """
    rows = []
    for query in queries:
        measurable = measurable_from(model, query.word, query.period)
        for period in periods:
            vector = model.carry(query.word, query.period, period) * measurable  # a zero vector has no neighbours
            ids, cosines = model.nearest(vector, period, topn, min_count, exclude)
            found = zip(model.names(ids), cosines.tolist(), model.uses(period, ids).tolist(), strict=True)
            answers = list(found) or [(NO_ANSWER, np.nan, 0)]
            rows += [(query.name, model.periods[period], rank, *each) for rank, each in enumerate(answers, 1)]
    table = pd.DataFrame(rows, columns=["query", "period", "rank", "word", "similarity", "count"])
    if (table["similarity"].notna() & (table["count"] == 0)).any():
        warn("Some answers have no uses in their period, and only echo other periods. Raise the minimum count to 1.")
    return table


def runs(table: pd.DataFrame, periods: list[str]) -> pd.DataFrame:
    """Successive periods with the same best answer as one row, with its mean cosine and total count."""
    best = table[table["rank"] == 1]
    keys = best[["query", "word"]]
    skipped = best["period"].map(periods.index).diff() != 1
    groups = best.groupby(((keys != keys.shift()).any(axis=1) | skipped).cumsum())
    merged = groups.agg(
        query=("query", "first"),
        first=("period", "first"),
        last=("period", "last"),
        word=("word", "first"),
        similarity=("similarity", "mean"),
    ).assign(count=groups["count"].sum(min_count=1))
    merged.insert(1, "periods", list(map(span_label, merged["first"], merged["last"])))
    return merged.reset_index(drop=True)


def span_label(first: str, last: str) -> str:
    if first == last:
        return first
    if all(re.fullmatch(r"\d+s?(–\d+)?", label) for label in (first, last)):
        return f"{first.split('–')[0]}–{last.split('–')[-1]}"
    return f"{first} to {last}"
