"""What the labels of periods say about time. A span is a first and a last date, as yyyymmdd."""

import datetime as dt
import re
from collections.abc import Sequence

from dw2v_core.reading.dates import full_year, is_session, last_day, read_date
from dw2v_core.reading.month_names import in_numbers, month_numbers

Span = tuple[int, int]

_MONTHS_IN = {"q": 3, "h": 6}
_PART = r"(?P<kind>[qhw])(?:uarter|alf|eek|k)?[ -]?(?P<number>\d\d?)"
_PARTS_OF_YEARS = (
    rf"(?P<year>\d{{4}}|\d\d)[-/, ]*{_PART}",
    rf"{_PART}[-/,' ]+(?P<year>\d{{4}}|\d\d)",
    r"(?P<number>\d)(?:st|nd|rd|th)? ?(?P<kind>[qh])(?:uarter|alf)?[-/,' ]*(?P<year>\d{4}|\d\d)",
)


def year_span(label: str) -> Span | None:
    """The years that a name such as 1997, 1850s or 1995–1999 states."""
    if match := re.fullmatch(r"(\d{4})(?:(s)|\s*[-–]\s*(\d{4}))?", label):
        return int(match[1]) * 10000, int(match[3] or int(match[1]) + 9 * bool(match[2])) * 10000 + 1231
    return None


def label_spans(labels: Sequence[str], date_order: str | None = None) -> list[Span] | None:
    """Each label's span, if all of them read as dates, and in one way only."""
    if all(map(is_session, labels)):
        return [(int(label[:4]) * 10000, int(label[:4]) * 10000 + 11231) for label in labels]
    readings, labels = set(), in_numbers(labels)
    for order in [date_order] if date_order else ["mdy", "dmy"]:
        spans = tuple(span for label in labels if (span := _span(label, order)))
        if len(spans) == len(labels):
            readings.add(spans)
    return list(readings.pop()) if len(readings) == 1 else None


def in_calendar_order(labels: Sequence[str]) -> list[str] | None:
    """Names of months with no year. An unbroken run, such as November to February, may cross the new year."""
    months = month_numbers(labels)
    if not all(months.values()):
        return None
    starts = [month for month in months.values() if (month - 2) % 12 + 1 not in months.values()]
    first = starts[0] if len(starts) == 1 else 1
    return sorted(labels, key=lambda label: (months[label] - first) % 12)


def _span(label: str, order: str) -> Span | None:
    if span := year_span(label):
        return span
    text = " ".join(label.replace("_", " ").lower().split())
    for pattern in _PARTS_OF_YEARS:
        if match := re.fullmatch(pattern, text):
            return _part_of_year(full_year(match["year"]), match["kind"], int(match["number"]))
    if match := re.fullmatch(r"([a-z]+\.?)(?:-| ?')(\d\d)", text):  # Nov-19, as spreadsheets show a month
        label = f"{match[1]} {full_year(match[2])}"
    elif match := re.fullmatch(r"(\d{4}) ?m(\d\d?)", text):
        label = f"{match[1]}-{match[2]}"
    date = getattr(read_date(label.replace("_", "-")), order)
    # Small numbers count waves or volumes, not years.
    return (date, last_day(date)) if date >= 1000_00_00 else None


def _part_of_year(year: int, kind: str, number: int) -> Span | None:
    if kind == "w":
        try:
            monday, sunday = (dt.date.fromisocalendar(year, number, day) for day in (1, 7))
        except ValueError:
            return None
        return int(f"{monday:%Y%m%d}"), int(f"{sunday:%Y%m%d}")
    last = number * _MONTHS_IN[kind]
    first = last - _MONTHS_IN[kind] + 1
    return (year * 10000 + first * 100, year * 10000 + last * 100 + 31) if 1 <= last <= 12 else None
