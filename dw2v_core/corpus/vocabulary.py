"""Choosing the words that get vectors."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.errors import Dw2vError, named

FEWEST_WORDS = 500
_FEWEST_TYPES = 4
_MERGE_ROWS = 2_000_000

# A letter, and a second character unless the script writes words with one.
_WORDLIKE = r"\pL.|.\pL|\p{Han}|\p{Hangul}"


def default_min_count(words: int) -> int:
    """About 10 for 2 million words and 30 for 15 million."""
    return max(2, round(10 * (words / 2e6) ** 0.54))


def merge_counts(tables: Iterable[pa.Table]) -> pa.Table:
    """One (word, count) table from many, holding few at a time."""
    held: list[pa.Table] = []
    for table in tables:
        held.append(table)
        if sum(map(len, held[1:])) > max(_MERGE_ROWS, len(held[0])):
            held = [_summed(held)]
    return _summed(held)


def _summed(tables: list[pa.Table]) -> pa.Table:
    table = pa.concat_tables(tables)
    words = table["word"].combine_chunks().dictionary_encode()  # several times faster than group_by
    sums = np.bincount(words.indices.to_numpy(), table["count"].to_numpy(), len(words.dictionary))
    return pa.table({"word": words.dictionary, "count": sums.astype(np.int64)})


def is_wordlike(words: pa.Array | pa.ChunkedArray) -> np.ndarray:
    return pc.match_substring_regex(words, _WORDLIKE).to_numpy(zero_copy_only=False)


def choose(counts: pa.Table, *, stop: frozenset[str], keep: list[str], min_count: int, most: int) -> pd.DataFrame:
    """Every word seen, commonest first, with why it was left out ("" if it was not)."""
    counts = counts.sort_by([("count", "descending"), ("word", "ascending")])
    table = counts.to_pandas()
    unjoined = table["word"].str.replace("\u200c", "")
    tests = [table["word"].isin(keep), unjoined.isin(stop), ~is_wordlike(counts["word"])]
    reasons = np.select([*tests, table["count"] < min_count], ["", "stop", "symbol", "rare"], "")
    ordinary = (reasons == "") & ~np.asarray(tests[0])
    reasons[ordinary & (np.cumsum(ordinary) > most - tests[0].sum())] = "cap"
    total, kept = table["count"].sum(), (reasons == "").sum()
    if total < FEWEST_WORDS:
        raise Dw2vError(
            f"There is too little text to learn from: {total:,} words. Training needs at least {FEWEST_WORDS}, "
            "and reliable results need tens of thousands in each period. Add text, "
            f"or check {named('text')} and any filters."
        )
    if kept < _FEWEST_TYPES:
        raise Dw2vError(
            f"There is too little text to learn from: only {kept} words, stop words aside, occur {min_count} times "
            f"or more. Add text, lower {named('min_count')}, or check that {named('text')} names the right column."
        )
    return table.assign(left_out=reasons)
