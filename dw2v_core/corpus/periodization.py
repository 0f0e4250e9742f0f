"""Cutting a corpus's dates into periods: by a length, by given years, by labels, or as its size suggests."""

import dataclasses
import itertools
import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd

from dw2v_core.corpus.periods import (
    MOST_PERIODS,
    Period,
    by_start,
    in_order,
    is_years,
    month_number,
    show_date,
    years,
)
from dw2v_core.errors import Dw2vError, listed, named
from dw2v_core.reading.report import Remark

_YEARLY = ("1y", "5y", "10y", "25y", "50y", "100y")
_MONTHS = {"m": 1, "q": 3, "y": 12}
_ENOUGH_WORDS = 50_000


def cut(
    dates: pd.DataFrame, rule: str, order: Sequence[str] = (), date_order: str | None = None
) -> tuple[list[Period], np.ndarray, list[str]]:
    """Periods that hold text, each row's period (−1 for none), and notes for the user.

    `dates` has the columns date, date_swapped, documents and words, and label if a column names the periods.
    """
    notes: list[str] = []
    if order and "label" not in dates:
        raise Dw2vError(
            f"{named('period_order')} orders the labels of a column. Name that column with {named('period_column')}."
        )
    if "label" not in dates and (outliers := _outliers(dates, rule)).any():
        periods, inner, notes = cut(dates[~outliers], rule)
        index = np.full(len(dates), -1)
        index[~outliers] = inner
        examples = listed([show_date(date) for date in dates["date"][outliers]], 3)
        count = dates["documents"][outliers].sum()
        notes.append(f"Dates centuries from the rest were left out ({count:,} documents): {examples}.")
        return periods, index, notes
    if "label" in dates:
        periods, notes = _by_label(dates, order, date_order)
        index = pd.Index([period.label for period in periods]).get_indexer(dates["label"])
    else:
        if rule == "auto":
            rule = _choose(dates)
            choice = f"Periods of {rule} were chosen from the text's span and size; for others, use {named('period')}."
            notes += map(Remark, [choice, *_suggest_shorter(dates, rule)])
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
            f"Choose longer ones with {named('period')}, or fewer years with {named('start')} and {named('end')}."
        )
    if len(filled) < 2:
        found = f"All the text falls in one period, {periods[filled[0]].label}" if len(filled) else "No period has text"
        raise Dw2vError(
            f"{found}. Change needs at least two periods. Check the dates, "
            f"or choose other periods with {named('period')} (1y, 1q, 1m, or edges)."
        )
    index = np.where(np.isin(index, filled), np.searchsorted(filled, index), -1)
    periods = [periods[each] for each in filled]
    if "label" not in dates:
        used = dates["date"][index >= 0]
        first = 0 if "," in rule else int(used.min())  # a start that the user typed stays
        periods = [_trimmed(period, first, int(used.max())) for period in periods]
    return periods, index, notes


def _trimmed(period: Period, first: int, last: int) -> Period:
    """A range in a label stops where the data stop. A name, such as 2020s or 2020-Q1, stays."""
    if "–" not in period.label:
        return period
    start, end = max(period.start, first), min(period.end, last)
    if is_years(period):
        label = years(start // 10000, end // 10000).label
    else:
        label = "–".join(dict.fromkeys(show_date(date // 100 * 100) for date in (start, end)))
    return dataclasses.replace(period, label=label)


def check_rule(rule: str) -> None:
    if not re.fullmatch(r"auto|[1-9]\d{0,2}[yqm]|\d{1,4}(\s*,\s*\d{1,4})+", rule):
        raise Dw2vError(
            f"{named('period', rule)} is not understood. Use auto, a length (1m, 1q, 1y, 5y, 10y), "
            "or the years in which periods start (1900,1945,1990)."
        )


def _outliers(dates: pd.DataFrame, rule: str) -> np.ndarray:
    """Likely typos, such as 199 among the 1990s. Dates near a year that the rule names are kept."""
    year = dates["date"].to_numpy() // 10000
    early, late = np.quantile(year, [0.05, 0.95], weights=dates["documents"], method="inverted_cdf")
    reach = max(500, 3 * (late - early))
    expected = [early, late, *_edges(rule)]
    return (year < min(expected) - reach) | (year > max(expected) + reach)


def _edges(rule: str) -> list[int]:
    return sorted({int(edge) for edge in rule.split(",")}) if "," in rule else []


def _rules(values: np.ndarray) -> tuple[str, ...]:
    """The lengths that these dates allow, shortest first."""
    return ("1m", "1q", *_YEARLY) if (values // 100 % 100).all() and (values % 10000 > 131).any() else _YEARLY


def _is_usable(count: int, words: float) -> bool:
    """Few enough periods to read, and full enough to train."""
    return (count <= 30 and words >= count * _ENOUGH_WORDS) or (count <= 100 and words >= count * 300_000)


def _choose(dates: pd.DataFrame) -> str:
    values = dates["date"].to_numpy()
    rules = _rules(values)
    made = {rule: len(np.unique(month_number(values) // _length(rule))) for rule in rules}
    for rule, count in made.items():
        if count >= 2 and _is_usable(count, dates["words"].sum()):
            return rule
    enough = [rule for rule in rules if made[rule] >= min(3, max(made.values()))]
    return "1y" if 2 <= made["1y"] <= 12 else enough[-1]


def _suggest_shorter(dates: pd.DataFrame, chosen: str) -> list[str]:
    """An offer of shorter periods for a stretch that holds much of the text."""
    values, total = dates["date"].to_numpy(), dates["words"].sum()
    for rule in itertools.takewhile(lambda rule: rule != chosen, _rules(values)):
        length = _length(rule)
        words = dates["words"].groupby(month_number(values) // length).sum()
        full = words[words >= max(_ENOUGH_WORDS, words.mean())]
        # One lean period does not end a stretch.
        for _, stretch in full.groupby(np.cumsum(np.diff(full.index, prepend=0) > 2)):
            run = words.loc[stretch.index[0] : stretch.index[-1]]
            if len(run) >= 4 and run.sum() >= total / 2 and _is_usable(len(run), run.sum()):
                first = show_date(_months(int(run.index[0]) * length, length).start)
                end = min(_months(int(run.index[-1]) * length, length).end, int(values.max()))
                last = show_date(end // 100 * 100 if length % 12 else end // 10000 * 10000)
                return [
                    f"{run.sum() / total:.0%} of the text is from {first} to {last}, enough for periods of {rule} "
                    f"there. They would date changes more closely, but leave out the rest: "
                    f"use {named('period', rule)} with {named('start', first)} and {named('end', last)}."
                ]
    return []


def _length(rule: str) -> int:
    return int(rule[:-1]) * _MONTHS[rule[-1]]


def _by_length(dates: pd.DataFrame, rule: str) -> list[Period]:
    length = _length(rule)
    values = dates["date"].to_numpy()
    if length % 12 and (yearly := dates["documents"][values // 100 % 100 == 0].sum()):
        raise Dw2vError(
            f"{yearly:,} documents have a year but no month, so {named('period', rule)} cannot be used. Try 1y."
        )
    slots = month_number(values) // length
    return [_months(slot * length, length) for slot in range(slots.min(), slots.max() + 1)]


def _months(first: int, length: int) -> Period:
    last = first + length - 1
    if length % 12 == 0:
        return years(first // 12, last // 12)
    start, end = (month // 12 * 10000 + (month % 12 + 1) * 100 for month in (first, last))
    labels = {1: show_date(start), 3: f"{first // 12}-Q{first % 12 // 3 + 1}"}
    return Period(labels.get(length, f"{show_date(start)}–{show_date(end)}"), start, end + 31)


def _by_edges(dates: pd.DataFrame, rule: str) -> list[Period]:
    edges = _edges(rule)
    if (latest := int(dates["date"].max()) // 10000) >= edges[-1]:
        edges.append(latest + 1)
    return [years(first, following - 1) for first, following in itertools.pairwise(edges)]


def _by_label(dates: pd.DataFrame, order: Sequence[str], date_order: str | None) -> tuple[list[Period], list[str]]:
    spans = dates[dates["date"] > 0].groupby("label")["date"].agg(["min", "max"])
    periods = in_order(list(dates["label"].unique()), date_order)
    stated = all(period.start for period in periods)
    for index, period in enumerate(periods):
        if not period.start and period.label in spans.index:
            first, last = (int(date) for date in spans.loc[period.label])
            periods[index] = Period(period.label, first, last + 1231 * (last % 10000 == 0))
    if order:
        return _as_ordered(periods, order), []
    periods = by_start(periods)
    if stated or all(0 < one.end < following.start for one, following in itertools.pairwise(periods)):
        return periods, []
    return periods, [
        "The labels have no clear order in time, so the periods were put in this order: "
        f"{listed([period.label for period in periods], 30)}. They are smoothed as a sequence, which makes neighbours "
        f"in it look more alike. Set the order with {named('period_order')}. To compare groups that do not form a "
        "sequence, such as countries, train by date and use the Groups page or dw2v groups; text with no dates needs "
        f"{named('smoothing', 0)}."
    ]


def _as_ordered(periods: list[Period], order: Sequence[str]) -> list[Period]:
    known = {period.label: period for period in periods}
    # A label may itself hold a comma.
    names = [name.strip() for entry in order for name in ([entry] if entry in known else entry.split(","))]
    counts = Counter(filter(None, names))
    faults = {
        "has entries that are not labels of that column": [name for name in counts if name not in known],
        "repeats": [name for name, count in counts.items() if count > 1],
        "leaves out": [label for label in known if label not in counts],
    }
    for fault, culprits in faults.items():
        if culprits:
            raise Dw2vError(
                f"{named('period_order')} {fault}: {listed(culprits)}. "
                f"Name each of these once, earliest first, with commas between: {listed(list(known), 30)}."
            )
    return [known[name] for name in counts]


def _place(periods: list[Period], dates: np.ndarray) -> np.ndarray:
    return np.searchsorted([period.start for period in periods], dates, side="right") - 1


def _refuse_ambiguous(rows: pd.DataFrame) -> None:
    if len(rows):
        one, other = (show_date(rows[column].iloc[0]) for column in ("date", "date_swapped"))
        raise Dw2vError(
            f"Some dates can be read day first or month first ({one} or {other}), and that changes their period. "
            f"Say which with {named('date_order', 'dmy')} or {named('date_order', 'mdy')}."
        )
