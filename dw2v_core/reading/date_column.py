"""The dates of one file, with the order of day and month, the century and the unit decided by the file as a whole."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError, named
from dw2v_core.reading.dates import LAST_YEAR, Readings, after_days, full_year, is_session, read_date
from dw2v_core.reading.month_names import in_numbers
from dw2v_core.reading.report import Report

_TYPO_SHARE = 0.05  # the share of rows that may be mistyped
_DAY = 86_400_000  # milliseconds
_EXCEL, _STATA, _R = dt.date(1899, 12, 30), dt.date(1960, 1, 1), dt.date(1970, 1, 1)
_NUMBER = re.compile(r"'?(-?\d{1,13})(?:[.,]0+)?|(\d{4,5})[.,]\d+")  # a count of days may have a time of day
_SHORT_YEAR = re.compile(r"'?(\d\d?)(?:[.,]0+)?")


class _Convention(NamedTuple):
    order: str | None
    excel: bool
    milliseconds: bool
    sessions: bool
    short_years: bool
    zero_is_year: bool

    def read(self, value: str, report: Report) -> Readings:
        number = _number(value)
        if self.sessions and is_session(value):
            report.note("Dates that span two years, as 2007/08 does, were read as the first of them.")
            value = value[:4]
        elif number is not None and self.excel and 10_000 <= number < 70_000:
            report.note("Five-digit dates were read as Excel's day numbers, in which 36526 is 1 January 2000.")
            return after_days(_EXCEL, number)
        elif number is not None and self.milliseconds:
            if abs(number) < 10**10:
                report.note("Dates were read as milliseconds since 1970, so the smallest numbers fall around then.")
            return after_days(_R, number // _DAY)
        elif (short := _short_year(value)) and (self.zero_is_year if short == "0" else self.short_years):
            return Readings(full_year(short) * 10000, full_year(short) * 10000, True)
        return read_date(value)


class DateColumn:
    """Parses chunk after chunk, each by the convention that the rows so far show.

    A later row may overturn it. If `misread` is true at the end, `start_again` and repeat the chunks.
    """

    def __init__(self, settings: Settings) -> None:
        self._order, self._needed = settings.date_order, not settings.period_column
        self._rows: Counter[str] = Counter()  # by `_kinds`
        self._iso_sessions: set[str] = set()  # one 2007-08 is a month, but beside 2008-09 it is a session
        self._used: list[_Convention] = []
        self._settled = False

    @property
    def misread(self) -> bool:
        return len(set(self._used)) > 1

    def start_again(self) -> None:
        self._settled = bool(self._used)

    def parse(self, column: pa.Array, report: Report) -> tuple[np.ndarray, np.ndarray]:
        """Each row's date and its other reading; 0 where there is none."""
        coded = column.fill_null("").dictionary_encode()
        # Without their times of day, even timestamps have few distinct values to parse.
        days = pc.replace_substring_regex(coded.dictionary, r"^([\d/.-]{8,10})[T ]\d\d?:\d\d.*", r"\1")
        days = pc.utf8_trim_whitespace(days).dictionary_encode()
        rows, values = days.indices.to_numpy()[coded.indices.to_numpy()], in_numbers(days.dictionary.to_pylist())
        counts = np.bincount(rows)
        if not self._settled:
            for value, count in zip(values, counts.tolist(), strict=True):
                for kind in self._kinds(value):
                    self._rows[kind] += count
            self._used.append(self._convention(values))
        convention = self._used[-1]
        mdy, dmy, short_year = np.array([convention.read(value, report) for value in values], np.int32).T
        # A few such numbers are typos or stand for "unknown". Among many, those that pass for dates are none either.
        odd = [index for index in np.flatnonzero(mdy + dmy == 0) if re.fullmatch(r"\d+\.?\d*", values[index])]
        if self._needed and len(odd) > max(2, len(values) / 5) and counts[odd].sum() > len(rows) / 5:
            raise Dw2vError(
                f"The dates of {report.name} hold numbers that are not dates, such as {values[odd[-1]]}. Write them "
                f"like 1990 or 1990-05-03, name another column with {named('date')}, or use {named('period_column')}."
            )
        if (short_year & (mdy + dmy > 0)).any():
            report.note("Two-digit years were read as within the last 100 years. Write older ones with four digits.")
        if convention.order:
            mdy = dmy = mdy if convention.order == "mdy" else dmy
        return np.where(mdy, mdy, dmy)[rows], np.where(dmy, dmy, mdy)[rows]

    def _kinds(self, value: str) -> Iterator[str]:
        """What a value shows of its file's convention."""
        mdy, dmy, _ = read_date(value)
        if mdy or re.search(r"\d", value):
            yield "digits"
        if bool(mdy) != bool(dmy):
            yield "mdy" if mdy else "dmy"
        if short := _short_year(value):
            yield "zero" if short == "0" else "short"
        elif mdy or dmy or re.fullmatch(r"-\d{2,4}", value):
            yield "full" if max(mdy, dmy) >= 1000_00_00 else "ancient"
        if (number := _number(value)) is not None:
            yield _unit(number)
            if LAST_YEAR < number < 70_000:  # surely Excel's only if Stata's and R's would lie in the future
                yield "Excel's days" if number > (dt.date.today() - _STATA).days else "days"
        if is_session(value) and mdy and "/" not in value:
            self._iso_sessions.add(value)
        elif is_session(value):
            yield "session"
        elif mdy and not mdy % 100 and re.fullmatch(r"\d{4}[-/]?\d\d?", value):
            yield "month"

    def _convention(self, values: list[str]) -> _Convention:
        rows = self._rows
        if rows["days"] > max(1, rows["digits"] / 2) and not rows["Excel's days"]:
            days = next(number for number in map(_number, values) if number and LAST_YEAR < number < 70_000)
            excel, stata, r = (after_days(epoch, days).mdy // 10000 for epoch in (_EXCEL, _STATA, _R))
            raise Dw2vError(
                f"The dates look like counts of days, but {days} is in {excel} for Excel, {stata} for Stata and SAS, "
                f"and {r} for R. Format the column as dates, such as {r}-01-31, in the program that wrote it."
            )
        orders = [order for order in ("mdy", "dmy") if rows[order]]
        # A bare 98 is 1998, except among ancient years such as 400, or as a rare typo among full years.
        short, full = rows["short"], rows["full"]
        typos = full > 0 and short <= max(1, _TYPO_SHARE * (short + full))
        short_years = not typos and rows["ancient"] < _TYPO_SHARE * short
        return _Convention(
            order=self._order or (orders[0] if len(orders) == 1 else None),
            excel=rows["days"] + rows["Excel's days"] > max(1, 0.9 * rows["digits"]),  # a lone 19900 is a typo
            # Seconds among milliseconds that are all far from 1970 are two exports joined, and each keeps its unit.
            milliseconds=rows["near"] + rows["far"] > rows["other"] and (rows["near"] > 0 or not rows["other"]),
            sessions=not rows["month"] and (rows["session"] > 0 or len(self._iso_sessions) > 1),
            short_years=short_years,
            zero_is_year=short_years and short > full,  # among full years, 0 marks a missing one
        )


def _number(value: str) -> int | None:
    return int(match[1] or match[2]) if (match := _NUMBER.fullmatch(value)) else None


def _short_year(value: str) -> str | None:
    return match[1] if (match := _SHORT_YEAR.fullmatch(value)) else None


def _unit(number: int) -> str:
    """Milliseconds, as pandas writes them, "near" 1970 or "far" from it; some "other" kind of date; or "either"."""
    if number % _DAY and abs(number) < 10**10:
        return "other" if number % 1000 else "either"
    if number % _DAY and 10**11 <= number < 10**12 and read_date(str(number)).mdy == number // 10_000:
        return "other"  # yyyymmddhhmm
    return "near" if abs(number) < 3652 * _DAY else "far"
