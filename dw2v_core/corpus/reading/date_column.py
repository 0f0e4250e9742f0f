"""The dates of one file, with the order of day and month and the century decided by the file as a whole."""

import re
from collections import Counter

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.corpus.reading.dates import Readings, from_excel_serial, full_year, read_date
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

    @property
    def _order(self) -> str | None:
        return self._given or (next(iter(self._proven)) if len(self._proven) == 1 else None)

    @property
    def misread(self) -> bool:
        return bool(self._assumed - {self._order}) or self._years.misread

    def start_again(self) -> None:
        self._assumed.clear()
        self._years.start_again()

    def parse(self, column: pa.Array, report: Report) -> tuple[np.ndarray, np.ndarray]:
        """Each row's date and its other reading; 0 where there is none."""
        coded = column.fill_null("").dictionary_encode()
        # Without their times of day, even timestamps have few distinct values to parse.
        days = pc.replace_substring_regex(coded.dictionary, r"^([\d/.-]{8,10})[T ]\d\d?:\d\d.*", r"\1")
        days = days.dictionary_encode()
        rows = days.indices.to_numpy()[coded.indices.to_numpy()]
        values = self._without_serials(days.dictionary.to_pylist(), report)
        readings = self._years.read(values, np.bincount(rows, minlength=len(values)).tolist())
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
