import datetime

import numpy as np
import pandas as pd
import pytest

from dw2v_core import Dw2vError, train
from dw2v_core.corpus import periodization, periods
from dw2v_core.errors import named
from dw2v_core.model.model import opened
from planted import planted_corpus


def cut(dates, rule, words=100, **columns):
    table = pd.DataFrame({"date": dates, "date_swapped": dates, "documents": 1, "words": words} | columns)
    spans, index, notes = periodization.cut(table, rule)
    return [span.label for span in spans], index.tolist(), " ".join(notes)


@pytest.mark.parametrize(
    ("rule", "dates", "labels", "index"),
    [
        ("1y", [19980101, 19971231, 19980000], ["1997", "1998"], [1, 0, 1]),
        ("5y", [19950000, 19991231, 20000101], ["1995–1999", "2000"], [0, 0, 1]),
        ("5y", [20170000, 20200000, 20260301], ["2017–2019", "2020–2024", "2025–2026"], [0, 1, 2]),
        ("10y", [20170000, 20210000], ["2010s", "2020s"], [0, 1]),
        ("10y", [18591231, 18600000], ["1850s", "1860s"], [0, 1]),
        ("1q", [20200331, 20200400, 20200630], ["2020-Q1", "2020-Q2"], [0, 1, 1]),
        ("1m", [20191231, 20200100], ["2019-12", "2020-01"], [0, 1]),
        ("6m", [20200230, 20200701], ["2020-02–2020-06", "2020-07"], [0, 1]),
        ("1900,1945", [18991231, 19441231, 19450000, 19600101], ["1900–1944", "1945–1960"], [-1, 0, 1, 1]),
        ("1990, 1900,1945", [19000000, 19500000], ["1900–1944", "1945–1950"], [0, 1]),
    ],
)
def test_rules(rule, dates, labels, index):
    periodization.check_rule(rule)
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


def test_a_trimmed_period_keeps_its_place_and_answers_to_its_whole_name():
    dates = [20170000, 20200000, 20250000]
    spans = periodization.cut(pd.DataFrame({"date": dates, "date_swapped": dates, "documents": 1, "words": 9}), "5y")[0]
    assert periods.positions(spans).tolist() == [2015, 2020, 2025]
    assert [periods.find_period(spans, name) for name in ("2015-2019", "2017–2019", "2025", "2025–2029")] == [
        0,
        0,
        2,
        2,
    ]


def test_trimmed_months_answer_to_their_whole_name():
    dates = [20200301, 20200801]
    spans = periodization.cut(pd.DataFrame({"date": dates, "date_swapped": dates, "documents": 1, "words": 9}), "6m")[0]
    assert [periods.find_period(spans, name) for name in ("2020-01–2020-06", "2020-07-2020-12")] == [0, 1]


def test_finer_periods_are_offered_where_the_text_is_dense():
    dates = [year * 10000 for year in range(1980, 2026)]
    labels, _, notes = cut(dates, "auto", [20_000] * 36 + [800_000] * 4 + [90_000] + [800_000] * 5)
    assert labels[-2:] == ["2020–2024", "2025"]
    assert f"{named('period', '1y')} with {named('start', '2016')} and {named('end', '2025')}" in notes
    assert "enough for" not in cut(dates, "auto", 190_000)[2]
    assert "enough for" not in cut(dates, "auto", [1_000] * 36 + [30_000] * 10)[2]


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
    with pytest.raises(Dw2vError, match=r"2020-03-04 or 2020-04-03.*date_order=.dmy"):
        cut(dates, "1m", date_swapped=swapped)


@pytest.mark.parametrize("rule", ["", "0y", "5", "1w", "-1y", "1900,", "yearly"])
def test_unknown_rules(rule):
    with pytest.raises(Dw2vError, match="not understood"):
        periodization.check_rule(rule)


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


def cut_labels(labels, dates=0, **options):
    table = pd.DataFrame({"label": labels, "date": dates, "documents": 1, "words": 100})
    spans, index, notes = periodization.cut(table, "auto", **options)
    assert [spans[each].label for each in index] == labels
    assert (np.diff(periods.positions(spans)) > 0).all()
    return [span.label for span in spans], " ".join(notes)


@pytest.mark.parametrize(
    "labels",
    [
        ["Nov 2019", "Dec 2019", "Jan 2020", "February 2020"],
        ["Nov-99", "Dec-99", "Jan-00"],
        ["11/2019", "12/2019", "1/2020"],
        ["Q3 2019", "4th quarter 2019", "Q1 2020"],
        ["H2 2019", "H1 2020"],
        ["W52 2019", "2020-W01", "Week 2, 2020"],
        ["30/12/2019", "06/01/2020", "13/01/2020"],
        ["Dec 30, 2019", "Jan 6, 2020", "Jan 13, 2020"],
        ["1999-00", "2000-01", "2012-13"],
    ],
)
def test_labels_that_are_dates_go_in_order_of_time(labels):
    assert cut_labels(labels[::-1]) == (labels, "")


@pytest.mark.parametrize(
    ("labels", "dates"),
    [
        (["after", "before", "during"], 0),
        (["1", "2", "10"], 0),
        (["January", "April", "Oct"], 0),
        (["Nov", "Dec", "Jan", "Feb"], 0),
        (["01/02/2020", "02/01/2020"], 0),
        (["GBR", "PRK", "USA"], 19900000),
    ],
)
def test_an_order_in_doubt_is_stated(labels, dates):
    found, note = cut_labels(labels[::-1], dates)
    assert found == labels
    assert ", ".join(labels) in note and "smoothed as a sequence" in note and named("period_order") in note


def test_the_order_of_labels_can_be_set():
    assert cut_labels(["a", "b", "c, d"], order=["b, a", "c, d"]) == (["b", "a", "c, d"], "")
    assert cut_labels(["1990", "1991"], order=["1991,1990"])[0] == ["1991", "1990"]
    assert cut_labels(["01/02/2020", "02/01/2020"], date_order="dmy") == (["02/01/2020", "01/02/2020"], "")
    for order, message in [("a", "leaves out: b"), ("a,b,a", "repeats: a"), ("a,b,x", "that column: x")]:
        with pytest.raises(Dw2vError, match=message):
            cut_labels(["a", "b"], order=[order])
    with pytest.raises(Dw2vError, match="`period_column`"):
        periodization.cut(pd.DataFrame({"date": [19900000]}), "1y", ["a"])


def test_weeks_train_in_the_order_given_and_are_evenly_spaced():
    corpus = planted_corpus()
    weeks = [f"2020-W{week:02}" for week in range(2, 8)]
    frame = pd.DataFrame({"text": corpus["text"], "week": np.resize(weeks, len(corpus))})
    model = train(frame, period_column="week", dimensions=6)
    assert model.periods == weeks and np.isfinite(model.vectors).all()
    np.testing.assert_allclose(np.diff(periods.positions(opened(model).spans)), 7 / 365.2425)
    assert periods.positions(opened(model).spans)[0] == pytest.approx(2020.01, abs=0.01)
    assert train(frame, period_column="week", period_order=weeks[::-1], dimensions=6).periods == weeks[::-1]


def test_positions_always_rise():
    random = np.random.default_rng(0)
    for _ in range(200):
        starts = np.sort(random.choice([0, 20200000, 20200100, 20200101, 20200131, 20200200, 20210000], 3))
        assert (np.diff(periods.positions([periods.Period("", start) for start in starts])) > 0).all()


def test_years_that_the_edges_reach_are_no_strays():
    dates = [1990000, 13900000, *[19500000, 19800000] * 30]
    labels, index, notes = cut(dates, "1300,1900,1970")
    assert (labels[0], index[:2]) == ("1300–1899", [-1, 0])
    assert "(1 documents): 199." in notes
