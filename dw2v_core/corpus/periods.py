"""Cutting time into periods. Dates are integers yyyymmdd, with 00 for an unknown month or day."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dw2v_core.corpus.reading.dates import parse_date
from dw2v_core.errors import Dw2vError

MOST_PERIODS = 500

_YEARLY = ("1y", "5y", "10y", "25y", "50y", "100y")
_MONTHS = {"m": 1, "q": 3, "y": 12}


@dataclass(frozen=True)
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


def labelled(labels: Sequence[str]) -> list[Period]:
    """Periods from names, with the years that a name such as 1997, 1850s or 1995–1999 states."""
    periods = []
    for label in labels:
        start = end = 0
        if match := re.fullmatch(r"(\d{4})(?:(s)|\s*[-–]\s*(\d{4}))?", label):
            span = years(int(match[1]), int(match[3] or int(match[1]) + 9 * bool(match[2])))
            start, end = span.start, span.end
        periods.append(Period(label, start, end))
    return periods


def natural_order(label: str) -> list[str | int]:
    return [int(part) if index % 2 else part for index, part in enumerate(re.split(r"(\d+)", label.lower()))]


def find_period(periods: Sequence[Period], name: object) -> int:
    """The index of the period with this label, or with this year or date inside it."""
    text = str(name).strip()
    labels = [period.label.lower().replace("–", "-") for period in periods]
    if (wanted := text.lower().replace("–", "-")) in labels:
        return labels.index(wanted)
    decade = re.fullmatch(r"(\d{3}0)s", text)
    if date := parse_date(decade[1] if decade else text):
        last = date + (91231 if decade else 1231 if date % 10000 == 0 else 31 if date % 100 == 0 else 0)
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


def positions(periods: Sequence[Period]) -> np.ndarray:
    """Where each period lies on a time axis, in years; its rank if any has no dates."""
    starts = np.array([period.start for period in periods])
    if not starts.all() or (np.diff(starts) <= 0).any():
        return np.arange(len(periods), dtype=float)
    return _month_number(starts) / 12


def cut(dates: pd.DataFrame, rule: str) -> tuple[list[Period], np.ndarray, list[str]]:
    """Periods that hold text, each row's period (−1 for none), and notes for the user.

    `dates` has the columns date, date_swapped, documents and words, and label if a column names the periods.
    """
    notes: list[str] = []
    if "label" not in dates and (stray := _stray(dates)).any():
        periods, inner, notes = cut(dates[~stray], rule)
        index = np.full(len(dates), -1)
        index[~stray] = inner
        examples = listed([show_date(date) for date in dates["date"][stray]], 3)
        count = dates["documents"][stray].sum()
        return (
            periods,
            index,
            [*notes, f"Dates centuries from the rest were left out ({count:,} documents): {examples}."],
        )
    if "label" in dates:
        periods, index = _by_label(dates)
    else:
        if rule == "auto":
            rule = _choose(dates)
            notes.append(f"Periods of {rule} were chosen from the text's span and size; for others, use --period.")
        periods = _by_edges(dates, rule) if "," in rule else _by_length(dates, rule)
        index = _place(periods, dates["date"].to_numpy())
        _refuse_ambiguous(dates[index != _place(periods, dates["date_swapped"].to_numpy())])
        if outside := dates["documents"][index < 0].sum():
            notes.append(f"{outside:,} documents are dated before the first period and were left out.")
    filled = np.unique(index[(index >= 0) & (dates["words"] > 0)])
    if empty := [periods[each].label for each in np.setdiff1d(np.arange(len(periods)), filled)]:
        notes.append(f"Periods with no text were left out: {listed(empty)}.")
    if len(filled) > MOST_PERIODS:
        raise Dw2vError(
            f"That makes {len(filled):,} periods, and the limit is {MOST_PERIODS}. "
            "Choose longer ones with --period, or fewer years with --from and --to."
        )
    if len(filled) < 2:
        found = f"All the text falls in one period, {periods[filled[0]].label}" if len(filled) else "No period has text"
        raise Dw2vError(
            f"{found}. Change needs at least two periods. Check the dates, "
            "or choose other periods with --period (1y, 1q, 1m, or edges)."
        )
    index = np.where(np.isin(index, filled), np.searchsorted(filled, index), -1)
    return [periods[each] for each in filled], index, notes


def listed(names: Sequence[str], most: int = 6) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def check_rule(rule: str) -> None:
    if not re.fullmatch(r"auto|[1-9]\d{0,2}[yqm]|\d{1,4}(\s*,\s*\d{1,4})+", rule):
        raise Dw2vError(
            f"--period {rule} is not understood. Use auto, a length (1m, 1q, 1y, 5y, 10y), "
            "or the years in which periods start (1900,1945,1990)."
        )


def _stray(dates: pd.DataFrame) -> np.ndarray:
    """Dates such as 199 among the 1990s: slips of the keyboard, not history."""
    year = dates["date"].to_numpy() // 10000
    early, late = np.quantile(year, [0.05, 0.95], weights=dates["documents"], method="inverted_cdf")
    reach = max(500, 3 * (late - early))
    return (year < early - reach) | (year > late + reach)


def _month_number(dates: np.ndarray) -> np.ndarray:
    return dates // 10000 * 12 + np.maximum(dates // 100 % 100, 1) - 1


def _choose(dates: pd.DataFrame) -> str:
    """The shortest periods that are few enough to read and full enough to train."""
    values = dates["date"].to_numpy()
    rules = ("1m", "1q", *_YEARLY) if (values // 100 % 100).all() and (values % 10000 > 131).any() else _YEARLY
    made = {rule: len(np.unique(_month_number(values) // _length(rule))) for rule in rules}
    for rule, count in made.items():
        words = dates["words"].sum() / count
        if count >= 2 and ((count <= 30 and words >= 50_000) or (count <= 100 and words >= 300_000)):
            return rule
    enough = [rule for rule in rules if made[rule] >= min(3, max(made.values()))]
    return "1y" if 2 <= made["1y"] <= 12 else enough[-1]


def _length(rule: str) -> int:
    return int(rule[:-1]) * _MONTHS[rule[-1]]


def _by_length(dates: pd.DataFrame, rule: str) -> list[Period]:
    length = _length(rule)
    values = dates["date"].to_numpy()
    if length % 12 and (yearly := dates["documents"][values // 100 % 100 == 0].sum()):
        raise Dw2vError(f"{yearly:,} documents have a year but no month, so --period {rule} cannot be used. Try 1y.")
    slots = _month_number(values) // length
    return [_months(slot * length, length) for slot in range(slots.min(), slots.max() + 1)]


def _months(first: int, length: int) -> Period:
    last = first + length - 1
    if length % 12 == 0:
        return years(first // 12, last // 12)
    start, end = (month // 12 * 10000 + (month % 12 + 1) * 100 for month in (first, last))
    labels = {1: show_date(start), 3: f"{first // 12}-Q{first % 12 // 3 + 1}"}
    return Period(labels.get(length, f"{show_date(start)}–{show_date(end)}"), start, end + 31)


def _by_edges(dates: pd.DataFrame, rule: str) -> list[Period]:
    edges = sorted({int(edge) for edge in rule.split(",")})
    if (latest := int(dates["date"].max()) // 10000) >= edges[-1]:
        edges.append(latest + 1)
    return [years(first, following - 1) for first, following in itertools.pairwise(edges)]


def _by_label(dates: pd.DataFrame) -> tuple[list[Period], np.ndarray]:
    spans = dates[dates["date"] > 0].groupby("label")["date"].agg(["min", "max"])
    periods = labelled(sorted(dates["label"].unique(), key=natural_order))
    for index, period in enumerate(periods):
        if not period.start and period.label in spans.index:
            first, last = (int(date) for date in spans.loc[period.label])
            periods[index] = Period(period.label, first, last + 1231 * (last % 10000 == 0))
    if all(period.start for period in periods):
        periods.sort(key=lambda period: period.start)
    return periods, pd.Index([period.label for period in periods]).get_indexer(dates["label"])


def _place(periods: list[Period], dates: np.ndarray) -> np.ndarray:
    return np.searchsorted([period.start for period in periods], dates, side="right") - 1


def _refuse_ambiguous(rows: pd.DataFrame) -> None:
    if len(rows):
        one, other = (show_date(rows[column].iloc[0]) for column in ("date", "date_swapped"))
        raise Dw2vError(
            f"Some dates can be read day first or month first ({one} or {other}), and that changes their period. "
            "Say which with --date-order dmy or --date-order mdy."
        )
