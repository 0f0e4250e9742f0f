"""The rows that the settings `where`, `start` and `end` keep."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError, named
from dw2v_core.reading.cells import STRINGS
from dw2v_core.reading.columns import find_column
from dw2v_core.reading.conditions import matches, normalized, quoted, read_condition
from dw2v_core.reading.dates import LAST_YEAR, last_day, parse_date


class Filters:
    def __init__(self, settings: Settings) -> None:
        self.wanted: dict[str, set[str]] = {}
        for condition in settings.where:
            column, sign, value = read_condition(condition)
            if column and sign != "=":
                raise Dw2vError(
                    f"Training cannot compare values, as {named('where', condition)} does. Give {named('start')} and "
                    f"{named('end')} for dates, or train on all of it and give this condition to an analysis."
                )
            if not column:
                raise Dw2vError(
                    f"{named('where', condition)} is not COLUMN=VALUE. Write it like {named('where', 'country=FRA')}."
                )
            key = find_column(column, list(self.wanted)) or column
            self.wanted.setdefault(key, set()).add(normalized(value) if quoted(value) else normalized(value).casefold())
        self.has_range = bool(settings.start or settings.end)
        self._start = _bound(settings.start or "1", "start")
        self._end = last_day(_bound(settings.end or str(LAST_YEAR), "end"))
        if self._start > self._end:
            raise Dw2vError(f"{named('start', settings.start)} is later than {named('end', settings.end)}. Swap them.")

    def within(self, other: "Filters") -> bool:
        """Whether every row that this keeps is sure to pass `other`."""
        own = ((find_column(name, list(self.wanted)), values) for name, values in other.wanted.items())
        narrower = all(name and all(_covered(each, values) for each in self.wanted[name]) for name, values in own)
        return narrower and _first_day(self._start) >= _first_day(other._start) and self._end <= other._end

    def matching(self, table: pa.Table) -> np.ndarray:
        keep = np.ones(len(table), bool)
        for wanted, values in self.wanted.items():
            name = find_column(wanted, table.column_names)
            keep &= _has_any(table[name].combine_chunks(), values) if name else False
        return keep

    def in_range(self, dates: np.ndarray) -> np.ndarray:
        """A bare year or month is kept if any of it lies in the range."""
        return (last_day(dates) >= self._start) & (dates <= self._end)


def _bound(text: str, option: str) -> int:
    if date := parse_date(str(text)):
        return date
    raise Dw2vError(f"{named(option, text)} is not a clear date. Write it like 1990, 1990-05 or 1990-05-03.")


def _first_day(date: int) -> tuple[int, int, int]:
    return date // 10000, max(date // 100 % 100, 1), max(date % 100, 1)


def _covered(value: str, values: set[str]) -> bool:
    return value in values or (quoted(value) or value).casefold() in values


def _has_any(column: pa.Array, values: set[str]) -> np.ndarray:
    if column.type == STRINGS:
        found = np.zeros(len(column), bool)
        found[pc.list_parent_indices(column).to_numpy()[_has_any(column.flatten(), values)]] = True
        return found
    coded = column.fill_null("").dictionary_encode()
    return np.isin(coded.indices, np.concatenate([rows for rows, _ in matches(coded.dictionary, values)]))
