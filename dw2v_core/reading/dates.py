"""Dates as people write them, as yyyymmdd numbers with 00 for an unknown month or day."""

import datetime as dt
import functools
import re
import unicodedata
from typing import NamedTuple, TypeVar

import numpy as np
from dateutil import parser

Dates = TypeVar("Dates", int, np.ndarray)

LAST_YEAR = 2200
_LAST_UNIX_TIME = 1_900_000_000  # in 2030; above it, ten digits are more likely yyyymmddhh

_TIME = r"(?:(?:T|,? )\d{1,2}(?:[:.]?\d\d| ?[AaPp][Mm]).*|T\d\d|Z|[+-]\d\d:\d\d)?"
_NUMBER = re.compile(r"(-?\d+)(?:[.,]0+)?|(\d{3}0)'?s|(\d{4})年|(\d{8})[T ]\d\d.*|(\d{9,10})\.\d+")
_YEAR_FIRST = re.compile(rf"(\d{{4}})[-/.年] ?(\d\d?)(?:月|[-/.月] ?(\d\d?)[日.]?{_TIME})?")
_YEAR_LAST = re.compile(rf"(\d\d?)[-/. ] ?(\d\d?)[-/. ] ?(\d{{4}}|\d\d){_TIME}")
_MONTH_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_QUARTER = re.compile(r"(\d{4})[- ]?Q([1-4])|Q([1-4])[- /]?(\d{4})", re.IGNORECASE)
_NAMED_SHORT = re.compile(rf"(\d\d?[- ][A-Za-z]{{3,9}}[- ]|[A-Za-z]{{3,9}}\.? \d\d?, )(\d\d)({_TIME})")
_TWO_YEARS = re.compile(r"(\d{4})(?: ?[-–/] ?|(?=\d\d))(\d\d?|\d{4})")
_ENGLISH = parser.parserinfo()


class Readings(NamedTuple):
    """A date read month first and day first. 0 where that reading is impossible."""

    mdy: int
    dmy: int
    short_year: bool = False


def parse_date(text: str) -> int | None:
    """The date as yyyymmdd; None if it is no date, or if it could be two (03/04/2020)."""
    found = set(read_date(text)[:2]) - {0}
    return found.pop() if len(found) == 1 else None


@functools.lru_cache(maxsize=1 << 14)
def read_date(text: str) -> Readings:
    # The apostrophe is how a spreadsheet is told to leave a date alone; a librarian writes [c. 1852?].
    text = " ".join(unicodedata.normalize("NFKC", text).split()).lstrip("'")
    text = re.sub(r"^\[?(?:(?:ca?|circa)\.? ?(?=\d{4}))?(.*?)\??\]?\.?$", r"\1", text[:100])
    if len(text) > 64:
        return Readings(0, 0)
    if match := _YEAR_LAST.fullmatch(text):
        if len(match[3]) == 2 and "-" in text[:3]:  # 20-03-04 may as well begin with its year
            return Readings(0, 0)
        first, second, year = int(match[1]), int(match[2]), full_year(match[3])
        return Readings(_pack(year, first, second), _pack(year, second, first), len(match[3]) == 2)
    short = _NAMED_SHORT.fullmatch(text)
    date = _unambiguous(f"{short[1]}{full_year(short[2])}" if short else text)
    return Readings(date, date, bool(short))


def last_day(date: Dates) -> Dates:
    """A number that no day within a possibly partial date exceeds."""
    return date + 1200 * (date % 10000 == 0) + 31 * (date % 100 == 0)


def is_session(text: str) -> bool:
    """Whether it can be a year and the next, as a school year or a parliament's session is written: 2007/08."""
    match = _TWO_YEARS.fullmatch(text)
    return match is not None and str(int(match[1]) + 1).endswith(match[2])


def after_days(epoch: dt.date, days: float) -> Readings:
    date = _pack(*(epoch + dt.timedelta(days)).timetuple()[:3])
    return Readings(date, date)


def _unambiguous(text: str) -> int:
    if match := _NUMBER.fullmatch(text):
        return _from_number(match[match.lastindex or 0])
    if match := _YEAR_FIRST.fullmatch(text):
        return _pack(int(match[1]), int(match[2]), int(match[3] or 0))
    if match := _MONTH_YEAR.fullmatch(text):
        return _pack(int(match[2]), int(match[1]))
    if match := _QUARTER.fullmatch(text):
        return _pack(int(match[1] or match[4]), 3 * int(match[2] or match[3]) - 2)
    return _in_words(text)


def _from_number(digits: str) -> int:
    number = int(digits)
    if number >= 0 and len(digits) <= 4:
        return _pack(number)
    if len(digits) in (6, 8, 12, 14) and 1000 <= int(digits[:4]) <= LAST_YEAR:
        return _pack(int(digits[:4]), int(digits[4:6]), int(digits[6:8] or 0))
    seconds = number if abs(number) < 10**10 else number / 1000
    if abs(number) >= 10**8 and -(10**10) < seconds < _LAST_UNIX_TIME:
        return after_days(dt.date(1970, 1, 1), seconds // 86_400).mdy
    return 0


def _in_words(text: str) -> int:
    """A date with an English month name and a four-digit year."""
    years = re.findall(r"(?<!\d)[12]\d{3}(?!\d)", text)
    if not years or not any(_ENGLISH.month(word) for word in re.findall("[A-Za-z]+", text)):
        return 0
    try:
        # dateutil fills in what is missing, so two defaults reveal which parts were written.
        one, two = (parser.parse(text, default=dt.datetime(n, 1, n), ignoretz=True) for n in (1, 2))
    except (ValueError, OverflowError):
        return 0
    return _pack(one.year, one.month, one.day if one.day == two.day else 0) if str(one.year) in years else 0


def full_year(digits: str) -> int:
    now = dt.date.today().year
    return int(digits) if len(digits) > 2 else now - (now - int(digits)) % 100


def _pack(year: int, month: int = 0, day: int = 0) -> int:
    try:
        dt.date(year, month or 1, day or 1)
    except ValueError:
        return 0
    return year * 10000 + month * 100 + day if year <= LAST_YEAR and (month or not day) else 0
