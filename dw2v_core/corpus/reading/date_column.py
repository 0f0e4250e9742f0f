"""The dates of one file, with the order of day and month, the century and the unit decided by the file as a whole."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.corpus.reading.dates import (
    DAY_MILLISECONDS,
    LAST_YEAR,
    Readings,
    from_excel_serial,
    from_milliseconds,
    full_year,
    read_date,
    whole_number,
)
from dw2v_core.corpus.reading.month_names import in_numbers
from dw2v_core.corpus.reading.report import Report
from dw2v_core.errors import Dw2vError

_SERIAL_SHARE = 0.9
_TYPO_SHARE = 0.05  # the share of rows that may be mistyped
_SHORT_YEAR = re.compile(r"\s*'?(\d\d?)(?:[.,]0+)?\s*")
_TWO_YEARS = re.compile(r"\s*(\d{4}) ?[-–/] ?(\d\d|\d{4})\s*")
_TWO_DIGITS = "Two-digit years were read as within the last 100 years. If they are older, write them with four digits."


class DateColumn:
    """Parses chunk after chunk, each by what the rows so far show.

    A later row may overturn an earlier choice. If `misread` is true at the end, `start_again` and repeat the chunks.
    """

    def __init__(self, order: str | None) -> None:
        self._given = order
        self._proven: set[str] = set()  # orders that some date, such as 25/12/2020, allows alone
        self._serials: bool | None = None
        self._pairs: dict[str, bool] = {}  # values such as 2007/08, and whether they can be a year and the next
        self._rows: Counter[str] = Counter()  # by the kind of number or year that they hold
        self._counted = False  # true in the second pass, which must not count the rows again
        self._assumed: set[tuple[Callable[[], object], object]] = set()  # each question, with the answer used

    @property
    def misread(self) -> bool:
        return any(question() != answer for question, answer in self._assumed)

    def start_again(self) -> None:
        self._counted = bool(self._rows)
        self._assumed.clear()

    def parse(self, column: pa.Array, report: Report) -> tuple[np.ndarray, np.ndarray]:
        """Each row's date and its other reading; 0 where there is none."""
        coded = column.fill_null("").dictionary_encode()
        # Without their times of day, even timestamps have few distinct values to parse.
        days = pc.replace_substring_regex(coded.dictionary, r"^([\d/.-]{8,10})[T ]\d\d?:\d\d.*", r"\1")
        days = days.dictionary_encode()
        rows = days.indices.to_numpy()[coded.indices.to_numpy()]
        values = self._without_serials(days.dictionary.to_pylist(), report)
        values = self._without_sessions(in_numbers(values), report)
        counts = np.bincount(rows, minlength=len(values)).tolist()
        readings = self._readings(self._without_milliseconds(values, counts, report), counts)
        mdy, dmy, short_year = np.array(readings, np.int32).reshape(-1, 3).T
        if (short_year & (mdy + dmy > 0)).any():
            report.note(_TWO_DIGITS)
        for order, own, other in (("mdy", mdy, dmy), ("dmy", dmy, mdy)):
            if ((own > 0) & (other == 0)).any():
                self._proven.add(order)
        if ((mdy != dmy) & (mdy > 0) & (dmy > 0)).any():
            self._assumed.add((self._order, self._order()))
        if chosen := self._order():
            mdy = dmy = mdy if chosen == "mdy" else dmy
        return np.where(mdy, mdy, dmy)[rows], np.where(dmy, dmy, mdy)[rows]

    def _order(self) -> str | None:
        return self._given or (next(iter(self._proven)) if len(self._proven) == 1 else None)

    def _without_serials(self, values: list[str], report: Report) -> list[str]:
        """A column of five-digit numbers holds a spreadsheet's days; a lone 19900 is a typo."""
        if self._serials is None and (numeric := [value for value in values if re.search(r"\d", value)]):
            _refuse_unknown_epoch(numeric)
            serials = sum(from_excel_serial(value) is not None for value in numeric)
            self._serials = serials > max(1, _SERIAL_SHARE * len(numeric))
        if not self._serials:
            return values
        report.note("Five-digit dates were read as Excel's day numbers, in which 36526 is 1 January 2000.")
        return [from_excel_serial(value) or value for value in values]

    def _without_sessions(self, values: list[str], report: Report) -> list[str]:
        """2007/08 is a session or school year beside 2008/09, and a month beside 2007/09."""
        pairs = {value: match for value in values if (match := _TWO_YEARS.fullmatch(value))}
        self._pairs |= {value: str(int(match[1]) + 1).endswith(match[2]) for value, match in pairs.items()}
        if pairs:
            self._assumed.add((self._in_sessions, self._in_sessions()))
        if not pairs or not self._in_sessions():
            return values
        report.note("Dates that span two years, as 2007/08 does, were read as the first of them.")
        return [pairs[value][1] if self._pairs.get(value) else value for value in values]

    def _in_sessions(self) -> bool:
        months = [value for value in self._pairs if read_date(value).mdy]
        sessions = sum(self._pairs.values())
        return all(self._pairs[value] for value in months) and sessions > min(len(months), 1)

    def _without_milliseconds(self, values: list[str], rows: list[int], report: Report) -> list[str]:
        """pandas writes dates in JSON as milliseconds. Alone, one from near 1970 would pass for seconds."""
        found = enumerate(map(whole_number, values))
        numbers = {index: number for index, number in found if number is not None and abs(number) < 10**13}
        if not numbers:
            return values
        for index, number in () if self._counted else numbers.items():
            self._rows[_kind_of_number(number)] += rows[index]
        self._assumed.add((self._in_milliseconds, self._in_milliseconds()))
        if not self._in_milliseconds():
            return values
        if any(abs(number) < 10**10 for number in numbers.values()):
            report.note("Dates were read as milliseconds since 1970, so the smallest numbers fall around that year.")
        return [from_milliseconds(numbers[index]) if index in numbers else value for index, value in enumerate(values)]

    def _in_milliseconds(self) -> bool:
        """Seconds among milliseconds that are all far from 1970 are two exports joined, and each keeps its unit."""
        near, far, other = (self._rows[kind] for kind in ("near 1970", "far", "other"))
        return near + far > other and (near > 0 or not other)

    def _readings(self, values: list[str], rows: list[int]) -> list[Readings]:
        """A bare 98 is 1998, except among ancient years such as 400, or as a rare typo among full years."""
        readings = [read_date(value) for value in values]
        short = {index: match[1] for index, value in enumerate(values) if (match := _SHORT_YEAR.fullmatch(value))}
        for index, value in enumerate(() if self._counted else values):
            if index in short:
                self._rows["zero" if short[index] == "0" else "short"] += rows[index]
            elif (date := max(readings[index][:2])) or re.fullmatch(r"-\d{2,4}", value):
                self._rows["full" if date >= 1000_00_00 else "ancient"] += rows[index]
        abbreviated, with_zero = self._lack_century()
        for index, digits in short.items():
            self._assumed.add((self._lack_century, (abbreviated, with_zero)))
            if with_zero if digits == "0" else abbreviated:
                date = full_year(digits) * 10000
                readings[index] = Readings(date, date, True)
        return readings

    def _lack_century(self) -> tuple[bool, bool]:
        """Whether short numbers lack their century, and whether 0 does: among full years it marks a missing one."""
        short, full = self._rows["short"], self._rows["full"]
        typos = full > 0 and short <= max(1, _TYPO_SHARE * (short + full))
        abbreviated = not typos and self._rows["ancient"] < _TYPO_SHARE * short
        return abbreviated, abbreviated and short > full


def _refuse_unknown_epoch(values: list[str]) -> None:
    """A count of days is surely Excel's only if Stata's and R's would lie in the future."""
    numbers = (whole_number(re.sub(r"[.,]\d+$", "", value)) for value in values)
    days = [number for number in numbers if number and LAST_YEAR < number < 70_000]
    if len(days) > max(1, len(values) / 2) and max(days) <= (dt.date.today() - dt.date(1960, 1, 1)).days:
        excel, stata, r = (
            (dt.date(*epoch) + dt.timedelta(days[0])).year for epoch in ((1899, 12, 30), (1960, 1, 1), (1970, 1, 1))
        )
        raise Dw2vError(
            f"The dates look like counts of days, but {days[0]} is in {excel} for Excel, {stata} for Stata and SAS, "
            f"and {r} for R. Format the column as dates, such as {r}-01-31, in the program that wrote it."
        )


def _kind_of_number(number: int) -> str:
    """Milliseconds "near 1970" or "far" from it, some "other" way to write a date, or "either"."""
    if not number or number % DAY_MILLISECONDS:
        if abs(number) < 10**10:
            return "other" if number % 1000 else "either"
        if 10**11 <= number < 10**12 and read_date(str(number)).mdy == number // 10_000:
            return "other"  # yyyymmddhhmm
    return "near 1970" if abs(number) < 3652 * DAY_MILLISECONDS else "far"
