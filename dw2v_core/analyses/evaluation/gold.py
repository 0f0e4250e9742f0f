"""Test sets: pairs of equivalent word-years, and word–year–section triplets."""

import csv
import os
import re
from typing import TypeAlias

import numpy as np
import pandas as pd

from dw2v_core.config.installation import ASSETS
from dw2v_core.config.settings import Settings
from dw2v_core.corpus.word_lists import read_text
from dw2v_core.errors import Dw2vError, warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.reading.delimited import SEPARATORS, find_layout

Gold: TypeAlias = str | os.PathLike[str] | pd.DataFrame

PAIR_COLUMNS = ["query", "query_period", "answer", "answer_period"]
TRIPLET_COLUMNS = ["word", "label", "year"]
BUILT_IN_SETS = {
    "the State of the Union": ASSETS / "sotu_roles.csv",
    "the headlines": ASSETS / "headlines_roles.csv",
}

_FEWEST_PAIRS = 30
_DATED_WORD = re.compile(r"(.+?)(?:@(.+)|[-–](\d{3,4}(?:s|[-–]Q?\d+)?))")
_SPAN_OF_YEARS = re.compile(r"(?<!\S)\d{4}[-–]\d{4}")
_MOST_HEADERS = 2  # a title with a comma in it, and the columns' names
_TRIPLET_NAMES = {"word": "word", "label": "label", "section": "label", "year": "year", "period": "year"}


def parse_gold(text: str) -> pd.DataFrame:
    """Pairs as `bush-1990,clinton-1992`, or triplets under the header `word,label,year`. # starts a comment."""
    lines = {
        number: line[:1000]
        for number, line in enumerate(text.splitlines(), 1)
        if line.strip(" " + SEPARATORS) and line[0] != "#"
    }
    separator, _, _ = find_layout(list(lines.values()) or [""], Settings())
    cells = csv.reader(lines.values(), delimiter=separator, skipinitialspace=True)
    rows = [(number, [cell.strip() for cell in row]) for number, row in zip(lines, cells, strict=False)]
    for start, (_, row) in enumerate(rows[:10]):
        names = [_TRIPLET_NAMES.get(cell.lower(), "") for cell in row]
        if set(TRIPLET_COLUMNS) <= set(names):
            places = [names.index(name) for name in TRIPLET_COLUMNS]
            _skip_heading(rows[:start])
            return pd.DataFrame([_triplet(*each, places) for each in rows[start + 1 :]], columns=TRIPLET_COLUMNS)
    for start, (_, row) in enumerate(rows[:10]):
        if _names_a_period(row):
            _skip_heading(rows[:start])
            return pd.DataFrame([_pair(*each) for each in rows[start:]], columns=PAIR_COLUMNS)
    raise Dw2vError(
        "This is not a test set. Give lines such as bush-1990,clinton-1992, or a table with the header word,label,year."
    )


def _names_a_period(row: list[str]) -> bool:
    """Such a line is a pair, however mistyped. A title may name one span of years, as in "Roles 1990-2016"."""
    return bool(re.search(r"\d\d|\w@\w", _SPAN_OF_YEARS.sub("", " ".join(row), count=1)))


def _skip_heading(rows: list[tuple[int, list[str]]]) -> None:
    """Skip titles and a header, with a warning. More rows of several cells than that are mistyped data."""
    tabular = [(number, row) for number, row in rows if sum(map(bool, row)) > 1]
    if len(tabular) > _MOST_HEADERS:
        raise _mistyped(*tabular[0])
    if rows:
        skipped = "; ".join(f"line {number}, “{','.join(row)}”" for number, row in rows)
        warn(f"Skipped as the test set's heading: {skipped}.")


def _mistyped(number: int, row: list[str]) -> Dw2vError:
    return Dw2vError(
        f"Line {number} of the test set is “{','.join(row)}”. Write it as bush-1990,clinton-1992, "
        "or start it with # if it is a comment."
    )


def _pair(number: int, row: list[str]) -> list[str]:
    found = [_DATED_WORD.fullmatch(cell) for cell in row if cell]
    if len(found) != 2 or not all(found):
        raise _mistyped(number, row)
    return [part for match in found if match for part in (match[1], match[2] or match[3])]


def _triplet(number: int, row: list[str], places: list[int]) -> list[str]:
    if len(row) <= max(places) or not all(row[place] for place in places):
        raise Dw2vError(f"Line {number} of the test set is “{','.join(row)}”. It needs a word, a label and a year.")
    return [row[place] for place in places]


def read_gold(gold: Gold) -> pd.DataFrame:
    """Labels are case-folded, so that "Sea" and "sea" are one class."""
    table = gold if isinstance(gold, pd.DataFrame) else parse_gold(read_text(os.fspath(gold)))
    if set(PAIR_COLUMNS) <= set(table.columns):
        return table[PAIR_COLUMNS].astype(str)
    if set(TRIPLET_COLUMNS) <= set(table.columns):
        triplets = table[TRIPLET_COLUMNS].astype(str)
        return triplets.assign(label=triplets["label"].str.strip().str.casefold())
    raise Dw2vError(f"A test set has the columns {', '.join(PAIR_COLUMNS)}; or {', '.join(TRIPLET_COLUMNS)}.")


def word_ids(model: OpenModel, words: pd.Series) -> np.ndarray:
    """−1 for a word that the model lacks."""
    return words.map({word: model.find_word(word) for word in words.unique()}).fillna(-1).to_numpy(np.int64)


def period_indices(model: OpenModel, names: pd.Series) -> np.ndarray:
    """−1 for a year outside the model, or one that is not within a single period."""

    def find(name: str) -> int:
        try:
            return model.period_index(name)
        except Dw2vError:
            return -1

    return names.map({name: find(name) for name in names.unique()}).to_numpy(np.int64)


def pair_periods(model: OpenModel, pairs: pd.DataFrame) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The period of each query and of each answer, and whether the model has both."""
    sources, targets = (period_indices(model, pairs[name]) for name in ("query_period", "answer_period"))
    return sources, targets, (sources >= 0) & (targets >= 0)


def _can_be_asked(model: OpenModel, pairs: pd.DataFrame) -> np.ndarray:
    known = (word_ids(model, pairs["query"]) >= 0) & (word_ids(model, pairs["answer"]) >= 0)
    return known & pair_periods(model, pairs)[2]


def built_in_pairs(model: OpenModel) -> tuple[str, pd.DataFrame]:
    """The built-in test set of which the model has the largest share, after the corpus that it was made for."""
    sets = {name: read_gold(path) for name, path in BUILT_IN_SETS.items()}
    return max(sets.items(), key=lambda each: _can_be_asked(model, each[1]).mean())


def why_unsuited(model: OpenModel, pairs: pd.DataFrame) -> str | None:
    """For a built-in test set: why a score would tell of what the corpus lacks, and not of the vectors."""
    usable, inside = _can_be_asked(model, pairs).sum(), pair_periods(model, pairs)[2].sum()
    if usable >= max(_FEWEST_PAIRS, inside / 2):
        return None
    return (
        f"The default test set was made for another corpus: only {usable} of its {len(pairs)} pairs lie within this "
        "model's periods and words, so a score would mean nothing. Give a test set for your corpus."
    )
