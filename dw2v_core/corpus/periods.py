"""Periods, their labels and their order. Dates are integers yyyymmdd, with 00 for an unknown month or day."""

import dataclasses
import re
from collections.abc import Sequence

import numpy as np

from dw2v_core.corpus.period_labels import in_calendar_order, label_spans, year_span
from dw2v_core.errors import Dw2vError
from dw2v_core.reading.dates import last_day, parse_date

MOST_PERIODS = 500

_DAYS_A_YEAR = 365.2425


@dataclasses.dataclass(frozen=True)
class Period:
    label: str
    start: int = 0  # both inclusive; 0 when the label is all that is known
    end: int = 0


def show_date(date: int) -> str:
    parts = [date // 100 % 100, date % 100]
    return "-".join([str(date // 10000), *(f"{part:02}" for part in parts if part)]) if date else ""


def years(first: int, last: int) -> Period:
    decade = first % 10 == 0 and last == first + 9
    label = str(first) if first == last else f"{first}s" if decade else f"{first}–{last}"
    return Period(label, first * 10000, last * 10000 + 1231)


def labelled(labels: Sequence[str], date_order: str | None = None) -> list[Period]:
    """Periods from names, with the dates that a name such as 1850s, Nov 2019 or 2020-Q1 states."""
    spans = label_spans(labels, date_order) or [year_span(label) or (0, 0) for label in labels]
    return [Period(label, *span) for label, span in zip(labels, spans, strict=True)]


def in_order(labels: Sequence[str], date_order: str | None = None) -> list[Period]:
    """Periods from names: in order of time if the names tell it, or else alphabetically, with numbers as numbers."""
    return by_start(labelled(in_calendar_order(labels) or sorted(labels, key=natural_order), date_order))


def natural_order(label: str) -> list[str | int]:
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d+)", label.lower()))]


def find_period(periods: Sequence[Period], name: object) -> int:
    """The index of the period with this label, or with this year or date inside it."""
    text = str(name).strip()
    labels = [period.label.lower().replace("–", "-") for period in periods]
    if (wanted := text.lower().replace("–", "-")) in labels:
        return labels.index(wanted)
    if label := trimmed_label(periods, text):
        return [period.label for period in periods].index(label)
    decade = re.fullmatch(r"(\d{3}0)s", text)
    if date := parse_date(decade[1] if decade else text):
        last = last_day(date + 9_00_00 if decade else date)
        inside = [index for index, period in enumerate(periods) if period.start <= last and date <= period.end]
        if len(inside) == 1:
            return inside[0]
        if inside:
            raise Dw2vError(
                f"{text} spans several periods, from {periods[inside[0]].label} to "
                f"{periods[inside[-1]].label}. Name one of them."
            )
    raise Dw2vError(
        f"This model has no period “{text}”. It has {len(periods)}, from {periods[0].label} to "
        f"{periods[-1].label}. Name one by its label, or by a year or date inside it."
    )


def trimmed_label(periods: Sequence[Period], whole: str) -> str | None:
    """The label of the period whose whole span is this range: 2025–2026 for 2025–2029."""
    for period in periods:
        unit = 10000 if is_years(period) else 100
        ends = [show_date(date // unit * unit) for date in (period.start, period.end)]
        if period.start and whole.replace("–", "-") == "-".join(ends):
            return period.label
    return None


def is_years(period: Period) -> bool:
    return period.start % 10000 == 0 and period.end % 10000 == 1231


def positions(periods: Sequence[Period]) -> np.ndarray:
    """Where each period lies on a time axis, in years, always rising; its rank if the dates do not give that."""
    starts = np.array([period.start for period in periods])
    if starts.all():
        months = month_number(starts)
        first_days = (np.datetime64("0000-01") + months).astype("datetime64[D]") - np.datetime64("0000-01-01")
        days = first_days.astype(int) + np.maximum(starts % 100, 1) - 1
        # Months come first, so that calendar periods are evenly spaced.
        for axis in (months / 12, days / _DAYS_A_YEAR):
            if (np.diff(axis) > 0).all():
                return axis
    return np.arange(len(periods), dtype=float)


def month_number(dates: np.ndarray) -> np.ndarray:
    return dates // 10000 * 12 + np.maximum(dates // 100 % 100, 1) - 1


def by_start(periods: list[Period]) -> list[Period]:
    return sorted(periods, key=lambda period: period.start) if all(period.start for period in periods) else periods


def span_label(first: str, last: str) -> str:
    if first == last:
        return first
    if all(re.fullmatch(r"\d+s?(–\d+)?", label) for label in (first, last)):
        return f"{first.split('–')[0]}–{last.split('–')[-1]}"
    return f"{first} to {last}"
