"""The dates of one file, with the order of day and month, the century and the unit decided by the file as a whole."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.corpus.reading.dates import (
    DAY_MILLISECONDS,
    Readings,
    from_excel_serial,
    from_milliseconds,
    full_year,
    read_date,
    whole_number,
)
from dw2v_core.corpus.reading.report import Report

_MOSTLY = 0.9
_SLIPS = 0.05  # the share of rows that may be mistyped
_SHORT_YEAR = re.compile(r"\s*'?(\d\d?)(?:[.,]0+)?\s*")
_TWO_DIGITS = "Two-digit years were read as within the last 100 years. If they are older, write them with four digits."


class DateColumn:
    """Parses chunk after chunk. If `misread` is true at the end, `start_again` and repeat them."""

    def __init__(self, order: str | None) -> None:
        self._given = order
        self._proven: set[str] = set()  # orders that some date, such as 25/12/2020, allows alone
        self._assumed: set[str | None] = set()
        self._serials: bool | None = None
        self._years = _ShortYears()
        self._milliseconds = _Milliseconds()

    @property
    def _order(self) -> str | None:
        return self._given or (next(iter(self._proven)) if len(self._proven) == 1 else None)

    @property
    def misread(self) -> bool:
        return bool(self._assumed - {self._order}) or self._years.misread or self._milliseconds.misread

    def start_again(self) -> None:
        self._assumed.clear()
        self._years.start_again()
        self._milliseconds.start_again()

    def parse(self, column: pa.Array, report: Report) -> tuple[np.ndarray, np.ndarray]:
        """Each row's date and its other reading; 0 where there is none."""
        coded = column.fill_null("").dictionary_encode()
        # Without their times of day, even timestamps have few distinct values to parse.
        days = pc.replace_substring_regex(coded.dictionary, r"^([\d/.-]{8,10})[T ]\d\d?:\d\d.*", r"\1")
        days = days.dictionary_encode()
        rows = days.indices.to_numpy()[coded.indices.to_numpy()]
        values = self._without_serials(days.dictionary.to_pylist(), report)
        counts = np.bincount(rows, minlength=len(values)).tolist()
        readings = self._years.read(self._milliseconds.as_dates(values, counts, report), counts)
        mdy, dmy, short_year = np.array(readings, np.int32).reshape(-1, 3).T
        if (short_year & (mdy + dmy > 0)).any():
            report.note(_TWO_DIGITS)
        for order, own, other in (("mdy", mdy, dmy), ("dmy", dmy, mdy)):
            if ((own > 0) & (other == 0)).any():
                self._proven.add(order)
        if ((mdy != dmy) & (mdy > 0) & (dmy > 0)).any():
            self._assumed.add(self._order)
        if self._order:
            mdy = dmy = mdy if self._order == "mdy" else dmy
        return np.where(mdy, mdy, dmy)[rows], np.where(dmy, dmy, mdy)[rows]

    def _without_serials(self, values: list[str], report: Report) -> list[str]:
        """A column of five-digit numbers holds a spreadsheet's days; a lone 19900 is a slip."""
        if self._serials is None and (numeric := [value for value in values if re.search(r"\d", value)]):
            serials = sum(from_excel_serial(value) is not None for value in numeric)
            self._serials = serials > max(1, _MOSTLY * len(numeric))
        if not self._serials:
            return values
        report.note("Five-digit dates were read as Excel's day numbers, in which 36526 is 1 January 2000.")
        return [from_excel_serial(value) or value for value in values]


class _Milliseconds:
    """Whether the numbers count milliseconds, as pandas writes dates in JSON.

    Alone, one from near 1970 would pass for seconds, or for the digits of a date.
    """

    def __init__(self) -> None:
        self._rows: Counter[str] = Counter()
        self._assumed: set[bool] = set()
        self._settled = False

    @property
    def misread(self) -> bool:
        return bool(self._assumed - {self._verdict})

    def start_again(self) -> None:
        self._settled = bool(self._rows)
        self._assumed.clear()

    def as_dates(self, values: list[str], rows: list[int], report: Report) -> list[str]:
        found = enumerate(map(whole_number, values))
        numbers = {index: number for index, number in found if number is not None and abs(number) < 10**13}
        if not numbers:
            return values
        for index, number in () if self._settled else numbers.items():
            self._rows[self._evidence(number)] += rows[index]
        self._assumed.add(self._verdict)
        if not self._verdict:
            return values
        if any(abs(number) < 10**10 for number in numbers.values()):
            report.note("Dates were read as milliseconds since 1970, so the smallest numbers fall around that year.")
        return [from_milliseconds(numbers[index]) if index in numbers else value for index, value in enumerate(values)]

    @staticmethod
    def _evidence(number: int) -> str:
        if not number or number % DAY_MILLISECONDS:
            if abs(number) < 10**10:
                return "other" if number % 1000 else "either"
            if 10**11 <= number < 10**12 and read_date(str(number)).mdy == number // 10_000:
                return "other"  # yyyymmddhhmm
        return "near 1970" if abs(number) < 3652 * DAY_MILLISECONDS else "far"

    @property
    def _verdict(self) -> bool:
        """Seconds among milliseconds that are all far from 1970 are two exports joined, and each keeps its unit."""
        near, far, other = (self._rows[kind] for kind in ("near 1970", "far", "other"))
        return near + far > other and (near > 0 or not other)


class _ShortYears:
    """Whether a bare 98 is 1998. It is not among ancient years such as 400, nor as a slip among full years."""

    def __init__(self) -> None:
        self._rows: Counter[str] = Counter()
        self._assumed: set[tuple[bool, bool]] = set()
        self._settled = False

    @property
    def misread(self) -> bool:
        return bool(self._assumed - {self._verdict})

    def start_again(self) -> None:
        self._settled = bool(self._rows)
        self._assumed.clear()

    def read(self, values: list[str], rows: list[int]) -> list[Readings]:
        readings = [read_date(value) for value in values]
        short = {index: match[1] for index, value in enumerate(values) if (match := _SHORT_YEAR.fullmatch(value))}
        for index, value in enumerate(() if self._settled else values):
            if index in short:
                self._rows["zero" if short[index] == "0" else "short"] += rows[index]
            elif (date := max(readings[index][:2])) or re.fullmatch(r"-\d{2,4}", value):
                self._rows["full" if date >= 1000_00_00 else "ancient"] += rows[index]
        abbreviated, with_zero = self._verdict
        for index, digits in short.items():
            self._assumed.add((abbreviated, with_zero))
            if with_zero if digits == "0" else abbreviated:
                date = full_year(digits) * 10000
                readings[index] = Readings(date, date, True)
        return readings

    @property
    def _verdict(self) -> tuple[bool, bool]:
        """Whether short numbers lack their century, and whether 0 does: among full years it marks a missing one."""
        short, full = self._rows["short"], self._rows["full"]
        slips = full > 0 and short <= max(1, _SLIPS * (short + full))
        abbreviated = not slips and self._rows["ancient"] < _SLIPS * short
        return abbreviated, abbreviated and short > full
