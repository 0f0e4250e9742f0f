"""The dates of one file, with the order of day and month decided by the file as a whole."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.corpus.reading.dates import from_excel_serial, read_date
from dw2v_core.corpus.reading.report import Report

_MOSTLY = 0.9


class DateColumn:
    """Parses chunk after chunk. If `misread` is true at the end, `start_again` and repeat them."""

    def __init__(self, order: str | None) -> None:
        self._given = order
        self._proven: set[str] = set()  # orders that some date, such as 25/12/2020, allows alone
        self._assumed: set[str | None] = set()
        self._serials: bool | None = None

    @property
    def _order(self) -> str | None:
        return self._given or (next(iter(self._proven)) if len(self._proven) == 1 else None)

    @property
    def misread(self) -> bool:
        return bool(self._assumed - {self._order})

    def start_again(self) -> None:
        self._assumed.clear()

    def parse(self, column: pa.Array, report: Report) -> tuple[np.ndarray, np.ndarray]:
        """Each row's date and its other reading; 0 where there is none."""
        coded = column.fill_null("").dictionary_encode()
        # Without their times of day, even timestamps have few distinct values to parse.
        days = pc.replace_substring_regex(coded.dictionary, r"^([\d/.-]{8,10})[T ]\d\d?:\d\d.*", r"\1")
        days = days.dictionary_encode()
        readings = [read_date(text) for text in self._without_serials(days.dictionary.to_pylist(), report)]
        mdy, dmy, short_year = np.array(readings, np.int32).reshape(-1, 3).T
        if (short_year & (mdy + dmy > 0)).any():
            report.note(
                "Two-digit years were read as within the last 100 years. "
                "If they are older, write them with four digits."
            )
        for order, own, other in (("mdy", mdy, dmy), ("dmy", dmy, mdy)):
            if ((own > 0) & (other == 0)).any():
                self._proven.add(order)
        if ((mdy != dmy) & (mdy > 0) & (dmy > 0)).any():
            self._assumed.add(self._order)
        if self._order:
            mdy = dmy = mdy if self._order == "mdy" else dmy
        rows = days.indices.to_numpy()[coded.indices.to_numpy()]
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
