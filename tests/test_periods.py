import datetime

import pandas as pd
import pytest

from dw2v_core import Dw2vError
from dw2v_core.corpus import periods


def cut(dates, rule, words=100, **columns):
    table = pd.DataFrame({"date": dates, "date_swapped": dates, "documents": 1, "words": words} | columns)
    spans, index, notes = periods.cut(table, rule)
    return [span.label for span in spans], index.tolist(), " ".join(notes)


@pytest.mark.parametrize(
    ("rule", "dates", "labels", "index"),
    [
        ("1y", [19980101, 19971231, 19980000], ["1997", "1998"], [1, 0, 1]),
        ("5y", [19950000, 19991231, 20000101], ["1995–1999", "2000–2004"], [0, 0, 1]),
        ("10y", [18591231, 18600000], ["1850s", "1860s"], [0, 1]),
        ("1q", [20200331, 20200400, 20200630], ["2020-Q1", "2020-Q2"], [0, 1, 1]),
        ("1m", [20191231, 20200100], ["2019-12", "2020-01"], [0, 1]),
        ("6m", [20200630, 20200701], ["2020-01–2020-06", "2020-07–2020-12"], [0, 1]),
        ("1900,1945", [18991231, 19441231, 19450000, 19600101], ["1900–1944", "1945–1960"], [-1, 0, 1, 1]),
        ("1990, 1900,1945", [19000000, 19500000], ["1900–1944", "1945–1989"], [0, 1]),
    ],
)
def test_rules(rule, dates, labels, index):
    periods.check_rule(rule)
    assert cut(dates, rule)[:2] == (labels, index)


@pytest.mark.parametrize(
    ("dates", "words", "first"),
    [
        ([year * 10000 for year in range(1997, 2020)], 600_000, "1997"),
        ([year * 10000 for year in range(1790, 2025)], 8_000, "1790s"),
        ([20200015 + month * 100 for month in range(1, 13)], 60_000, "2020-01"),
        ([20200015 + month * 100 for month in range(1, 13)], 20_000, "2020-Q1"),
        ([year * 10000 for year in range(2000, 2008)], 100, "2000"),
    ],
)
def test_automatic_periods_follow_span_and_size(dates, words, first):
    labels, _, notes = cut(dates, "auto", words)
    assert labels[0] == first
    assert "were chosen" in notes


def test_what_is_left_out_is_noted():
    assert cut([20000000, 20010000, 20030000], "1y", [5, 0, 5]) == (
        ["2000", "2003"],
        [0, -1, 1],
        "Periods with no text were left out: 2001, 2002.",
    )
    assert "before the first period" in cut([18000000, 19000000, 19500000], "1900,1945")[2]


def test_labels_are_ordered_by_date_or_else_naturally():
    assert cut([0, 0, 0], "auto", label=["wave 10", "wave 2", "wave 1"])[:2] == (
        ["wave 1", "wave 2", "wave 10"],
        [2, 1, 0],
    )
    assert cut([19500000, 19300000], "auto", label=["after", "before"])[:2] == (["before", "after"], [1, 0])


@pytest.mark.parametrize(
    ("dates", "rule", "message"),
    [
        ([20010101, 20011231], "1y", "one period, 2001"),
        ([20010000, 20020300], "1m", "no month"),
        ([18000000, 18100000], "1900,1950", "No period has text"),
        ([year * 10000 for year in range(1400, 2000)], "1y", "600 periods"),
    ],
)
def test_unusable_periods(dates, rule, message):
    with pytest.raises(Dw2vError, match=message):
        cut(dates, rule)


def test_day_or_month_first_matters_only_if_it_changes_the_period():
    dates, swapped = [20200304, 20210101], [20200403, 20210101]
    assert cut(dates, "1y", date_swapped=swapped)[0] == ["2020", "2021"]
    with pytest.raises(Dw2vError, match=r"2020-03-04 or 2020-04-03.*--date-order"):
        cut(dates, "1m", date_swapped=swapped)


@pytest.mark.parametrize("rule", ["", "0y", "5", "1w", "-1y", "1900,", "yearly"])
def test_unknown_rules(rule):
    with pytest.raises(Dw2vError, match="not understood"):
        periods.check_rule(rule)


SPANS = [
    *periods.labelled(["1850s", "1995–1999", "2001"]),
    periods.Period("2020-Q1", 20200100, 20200331),
    periods.Period("2020-Q2", 20200400, 20200631),
]


@pytest.mark.parametrize(
    ("name", "index"),
    [
        ("1850s", 0),
        (1859, 0),
        ("1995-1999", 1),
        ("1999-12-31", 1),
        ("1990s", 1),
        (" 2001 ", 2),
        (datetime.date(2001, 5, 6), 2),
        (pd.Timestamp("2020-03-31 23:00"), 3),
        ("2020-04", 4),
        ("2020-q2", 4),
    ],
)
def test_a_period_is_named_by_its_label_or_a_date_inside(name, index):
    assert periods.find_period(SPANS, name) == index


@pytest.mark.parametrize(
    ("name", "message"),
    [(2000, "no period “2000”.*1850s to 2020-Q2"), ("soon", "no period"), ("", "no period"), (2020, "several")],
)
def test_a_name_that_is_not_one_period(name, message):
    with pytest.raises(Dw2vError, match=message):
        periods.find_period(SPANS, name)


def test_positions_on_a_time_axis():
    assert periods.positions(SPANS).tolist() == [1850, 1995, 2001, 2020, 2020.25]
    assert periods.positions(periods.labelled(["early", "late"])).tolist() == [0, 1]
