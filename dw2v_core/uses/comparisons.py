"""Filters that compare numbers or dates, as in `[year>=2002]`, `[date<2002-03]` and `[pages>10]`."""

import re

import numpy as np
import pandas as pd

from dw2v_core.corpus.store import Corpus
from dw2v_core.errors import Dw2vError, listed, named, warn
from dw2v_core.reading.dates import last_day, parse_date
from dw2v_core.uses.query import Filter

DATE_COLUMNS = ("year", "date")  # every corpus has these, unless a column of its own has the name
_SPAN = re.compile(r"0['’]?s$|\d{4}\s*[-–/]\s*\d{4}$")


def is_of_dates(corpus: Corpus, column: str) -> bool:
    return column.lower() in DATE_COLUMNS and column.lower() not in map(str.lower, corpus.columns)


def compared(corpus: Corpus, wanted: Filter) -> tuple[np.ndarray, Filter]:
    """Which documents pass, and the filter as the corpus spells it."""
    column = wanted.column.lower() if is_of_dates(corpus, wanted.column) else corpus.column(wanted.column)
    if wanted.sign != "=" and len(wanted.values) > 1:
        raise Dw2vError(f"{wanted.condition} compares with several values. Give one.")
    passes = np.logical_or.reduce([_passing(corpus, column, wanted.sign, value) for value in wanted.values])
    if not (passes := passes != wanted.negated).any():
        raise Dw2vError(f"No document has {wanted.condition}. Choose a wider range.")
    return passes, Filter(column, wanted.values, wanted.negated, wanted.sign)


def _passing(corpus: Corpus, column: str, sign: str, value: str) -> np.ndarray:
    """A bare year or month passes if any of it does, as with the first and last date of training."""
    values, are_dates = _values(corpus, column, value)
    bound = _dates([value]) if are_dates else _numbers([value])
    if np.isnan(bound[0]):
        kind = "a date, such as 2002, 2002-03 or 2002-03-15" if are_dates else "a number"
        raise Dw2vError(
            f"{column} is compared with {kind}, and “{value}” is not one. "
            "For a range, give two conditions, as in war[year>=1990][year<2000]."
        )
    (first, last), (low, high) = (_extent(each) if are_dates else (each, each) for each in (values, bound))

    def holds(early: np.ndarray, late: np.ndarray) -> np.ndarray:
        since, until = late >= low, early <= high
        return {">=": since, "<=": until, "=": since & until, ">": late > high, "<": early < low}[sign]

    passes = holds(first, last)
    is_own_date = column == "date" and is_of_dates(corpus, column) and corpus.dates.any()
    if is_own_date and (passes != holds(*_extent(corpus.swapped_dates)))[corpus.dates > 0].any():
        raise Dw2vError(
            f"Which documents have date{sign}{value} depends on the order of day and month. Compare the year, or "
            f"train from the original files with {named('date_order', 'dmy')} or {named('date_order', 'mdy')}."
        )
    if vague := np.count_nonzero(passes & ~holds(last, first)):
        warn(f"{vague:,} of the documents are dated too roughly to tell whether {column}{sign}{value}. They match.")
    return passes


def _values(corpus: Corpus, column: str, bound: str) -> tuple[np.ndarray, bool]:
    """Each document's number or date, or NaN, and whether they are dates."""
    if is_of_dates(corpus, column):
        dates = np.where(corpus.dates > 0, corpus.dates, np.nan)
        if not corpus.dates.any():  # a column named the periods
            dates = np.repeat(_dates([period.label for period in corpus.periods]), np.diff(corpus.bounds))
            if np.isnan(dates).any():
                raise Dw2vError("This model's documents have periods but no dates. Choose a first and last period.")
        return (dates, True) if column == "date" else (dates // 10000, False)
    codes, cells = corpus.metadata(column)
    values, are_dates = _numbers(cells), False
    unread = np.isnan(values).sum()
    if unread or np.isnan(_numbers([bound])[0]):
        dates = _dates(cells)
        if np.isnan(dates).sum() < unread or (not np.isnan(dates).any() and parse_date(bound)):
            values, are_dates = dates, True
    others = [cell for cell, value in zip(cells, values, strict=True) if np.isnan(value)]
    values = np.append(values, np.nan)[codes]
    lacking = np.count_nonzero(np.isnan(values) & (codes >= 0))
    if 2 * lacking >= np.count_nonzero(codes >= 0):
        raise Dw2vError(
            f"The column {column} holds text, and only numbers and dates can be compared. "
            f"Choose its values with =, as in {column}={next(iter(cells), 'VALUE')}."
        )
    if lacking:
        kind = "date" if are_dates else "number"
        warn(f"In {lacking:,} of the documents {column} is not a {kind}, so they do not match: {listed(others, 5)}.")
    return values, are_dates


def _numbers(cells: list[str]) -> np.ndarray:
    return pd.to_numeric(pd.Series(cells, dtype=object), errors="coerce").to_numpy(float)


def _dates(cells: list[str]) -> np.ndarray:
    """NaN for a decade or a span of years, which training would take for its first year."""
    return np.array([(not _SPAN.search(cell) and parse_date(cell)) or np.nan for cell in cells], float)


def _extent(dates: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The first and last day of dates that may be a bare year or month."""
    return dates + 100 * (dates % 10000 == 0) + (dates % 100 == 0), last_day(dates)
