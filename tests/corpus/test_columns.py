"""Which columns are taken, and what their values are taken for."""

import subprocess
import sys
import warnings

import pandas as pd
import pytest
from test_reading import dated, in_scratch_folder, read, write  # noqa: F401

import dw2v_core as dw2v
from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError
from dw2v_core.reading.report import describe_skipped
from dw2v_core.training.pipeline import prepare_corpus
from planted import planted_corpus

SHORT, LONG = "On the tides", "The tide came in over the flats and went out again before the boats were ready"


def table(**columns):
    return pd.DataFrame({"text": LONG} | columns)


@pytest.mark.parametrize(
    ("written", "dates"),
    [
        (["[1852]", "1853", "[3 May 1854]"], [18520000, 18530000, 18540503]),
        (["1999/00", "2003/04", "2015-16", "2016/2017"], [19990000, 20030000, 20150000, 20160000]),
        (["2003-04", "2003-05"], [20030400, 20030500]),
        (["2003-04"], [20030400]),
        (["36526", "20000"], [20000101, 19541003]),
        (["3. März 1901", "Montag, 7. Okt. 1901, 10:30 Uhr", "Mai 1902"], [19010303, 19011007, 19020500]),
        (["1er février 1901", "mar. 3 janv. 2012", "2 aout 1903"], [19010201, 20120103, 19030802]),
        (["12 de enero de 1901", "diciembre de 1902"], [19010112, 19021200]),
        (["5 января 1901 г.", "2011. március 15."], [19010105, 20110315]),
        (["2 listopada 1901", "2 stycznia 1902"], [19011102, 19020102]),
        (["2. listopada 1901.", "2. siječnja 1902."], [19011002, 19020102]),
        (["1901", "2 listopada 1901", "sold out 1902"], [19010000]),
    ],
)
def test_the_column_decides_what_a_date_means(written, dates):
    assert [date for date, _ in dated(table(date=written))] == dates


def test_a_column_of_month_names():
    assert [date for date, _ in dated(table(year=1990, month=["März", "May", "7"]))] == [19900300, 19900500, 19900700]


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"authorBirthYear": [1790], "printed": 1840}, 'date="printed"'),
        ({"year_of_death": [1790]}, "No date column"),
        ({"founding_year": [1790], "printed": 1840}, "could be the date: founding_year, printed"),
        ({"date": ["2019-01-02"], "year": 1840}, "could be the date: date, year"),
        ({"year": [1840], "text": SHORT, "story": LONG}, 'text="story"'),
        ({"date": [15000.5, 15400]}, "1941 for Excel, 2001 for Stata and SAS, and 2011 for R"),
    ],
)
def test_a_doubt_is_a_question(columns, message):
    with pytest.raises(Dw2vError, match=message):
        read(table(**columns))


@pytest.mark.parametrize(
    "columns",
    [
        {"reviewText": LONG, "summary": SHORT, "unixReviewTime": 1010000000},
        {"title": LONG, "tags": "['SEA AND SHORE', 'BOATS']", "authors": "Lee, A; Roy, B", "year": 2002},
        {"Abstract": LONG, "Publication Date": ["MAY 2002", "JUN 2002", "SPR 2002"], "Publication Year": 2002},
    ],
)
def test_the_plain_choice_is_made(columns):
    assert [(date // 10000, text) for date, text in dated(pd.DataFrame(columns, range(3)))] == [(2002, LONG)] * 3


def test_the_columns_are_named_without_a_warning():
    frame = planted_corpus().set_axis([name.upper() for name in planted_corpus()], axis=1)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        model = dw2v.train(frame)
    assert sum(note.startswith("Columns read: text from 'TEXT', dates from '") for note in model.notes) == 1
    assert not [each for each in caught if "Columns read" in str(each.message)]


def test_serial_numbers_are_not_years():
    rows, reports = read([write(f"book{number}.txt", LONG) for number in (76, 1661, 1952, 2554)])
    assert not rows and "`metadata`" in str(Dw2vError(describe_skipped(reports)[0]))


def test_a_stray_numbered_file_leaves_the_years_alone():
    files = [write(name, LONG) for name in ("Grant_1869.txt", "Hayes_1877.txt", "notes1.txt")]
    assert [date for date, _ in dated(files)] == [18690000, 18770000]


@pytest.mark.parametrize("in_files", [True, False])
def test_a_key_of_two_columns(in_files):
    rows = pd.DataFrame({"Code": ["NOR", "PER"] * 2, "Year": [1980, 1980, 1981, 1981], "Post": list("abcd")})
    texts = planted_corpus().groupby(planted_corpus().index % 4)["text"].agg(" ".join).tolist()
    rows[::-1].to_csv("posts.csv", index=False)
    files = [write(f"{row.Code}_{row.Year - 1945}_{row.Year}.txt", texts[row.Index]) for row in rows.itertuples()]
    source = files if in_files else rows.drop(columns="Post").assign(text=texts)
    found = prepare_corpus(source, Settings(metadata="posts.csv", period="1y")).documents([0, 1, 2, 3])
    assert {row["meta.Post"]: row["text"] for row in found} == dict(zip("abcd", texts, strict=True))


def test_english_dates_need_no_babel():
    code = "import sys; from dw2v_core.reading.month_names import in_numbers as f; f(['3 May 1990', 'n.d.'])"
    subprocess.run([sys.executable, "-c", code + "; assert 'babel' not in sys.modules"], check=True)
