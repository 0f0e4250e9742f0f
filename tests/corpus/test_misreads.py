"""Files that could be read without an error, and wrongly."""

import pandas as pd
import pytest
from test_reading import dated, in_scratch_folder, lines, read, write  # noqa: F401

from dw2v_core.errors import Dw2vError
from dw2v_core.reading import streams
from dw2v_core.reading.report import LICENCE, describe_columns

PROSE = "The tide came in over the flats"


@pytest.mark.parametrize(
    "files",
    [
        {"pg1661.txt": PROSE},
        {"1661-0.txt": f"Release date: March 1, 1999 [eBook #1661]\n{PROSE}"},
        {"rfc1945.txt": PROSE, "rfc2099.txt": PROSE},
    ],
)
def test_a_serial_number_dates_no_file(files):
    rows, (report,) = read([write(name, text) for name, text in files.items()])
    assert (rows, sum(report.skipped.values())) == ([], len(files))


def test_dates_from_names_are_said_to_be():
    rows, reports = read(write("sotu1990.txt", PROSE))
    assert rows[0]["date"] == 19900000 and "names of the files" in describe_columns(reports)[0]


@pytest.mark.parametrize(
    ("written", "dates"),
    [
        (["2007/08"], [20070000]),
        (["2007/8", "2008/9"], [20070000, 20080000]),
        (["200708", "201213"], [20070000, 20120000]),
        (["2007/08", "2007/09"], [20070800, 20070900]),
        (["200708", "200709"], [20070800, 20070900]),
        (["c. 1850", "[1851?]", "1852."], [18500000, 18510000, 18520000]),
    ],
)
def test_sessions_months_and_estimates(written, dates):
    assert [date for date, _ in dated(pd.DataFrame({"date": written, "text": PROSE}))] == dates


def test_a_late_month_shows_that_there_are_no_sessions(monkeypatch):
    monkeypatch.setattr(streams, "BLOCK_BYTES", 50)
    rows = lines(*[{"date": "2007/08", "text": PROSE}] * 9, {"date": "2007/09", "text": PROSE})
    assert [date for date, _ in dated(write("a.jsonl", rows))] == [20070800] * 9 + [20070900]


def test_numbers_of_which_only_some_pass_for_dates():
    with pytest.raises(Dw2vError, match="numbers that are not dates, such as 191231"):
        read(pd.DataFrame({"date": [150307, 160408, 170521, 180630, 191231], "text": PROSE}))


def test_metadata_is_repaired_before_it_is_filtered():
    rows = [{"aÃ±o": 1990, "text": PROSE, "who": who, "tags": ["cafÃ©"]} for who in ("JosÃ©", "José", "Ann")]
    found, _ = read(write("a.jsonl", lines(*rows)), where=("who=José", "tags=café"))
    assert [(row["date"], row["meta.who"], row["meta.tags"]) for row in found] == [(19900000, "José", "café")] * 2


@pytest.mark.parametrize(
    "content",
    [
        '"year" "text"\n"1" 1990 "a \\"hot\\" tea"\n"2" 1991 "milk"\n',
        '"year" "text"\n1990 "a ""hot"" tea"\n1991 "milk"\n',
        'year text\n1990 "a ""hot"" tea"\n1991 milk\n',
    ],
)
def test_a_table_parted_by_spaces(content):
    assert dated(write("export_2020.txt", content)) == [(19900000, 'a "hot" tea'), (19910000, "milk")]


def test_spaces_without_quotes_lose_every_row_openly_and_a_title_is_no_header():
    rows, (report,) = read(write("export_2020.txt", "year text\n1 1990 hot tea\n2 1991 cold milk\n"))
    assert (rows, sum(report.skipped.values())) == ([], 2)
    speech = 'Speech of the Year\nHe said "no".\nAnd then he left the hall for good.'
    assert dated(write("1990.txt", speech)) == [(19900000, speech)]


@pytest.mark.parametrize("row", ["199{0}-05-03\thot tea\n", '"{0}" 199{0} "hot tea"\n'])
def test_dated_rows_with_no_header_are_not_one_text(row):
    with pytest.raises(Dw2vError, match="no first row to name"):
        read(write("export_2020.txt", "".join(map(row.format, range(3)))))


@pytest.mark.parametrize("block", [450, 1 << 20])
def test_a_book_in_paragraphs_loses_its_licence(monkeypatch, block):
    monkeypatch.setattr(streams, "BLOCK_BYTES", block)
    header = ["The Project Gutenberg eBook of Tea", "Title: Tea", "*** START OF THE PROJECT GUTENBERG EBOOK TEA ***"]
    book = [*header, "One.", "Two.", "*** END OF THE PROJECT GUTENBERG EBOOK TEA ***", *["No refunds."] * 20]
    rows = [{"year": 1850, "text": text} for text in book] + [{"year": 1860, "text": "On Project Gutenberg."}]
    found, (report,) = read(write("a.jsonl", lines(*rows)))
    assert [row["text"] for row in found] == ["One.", "Two.", "On Project Gutenberg."]
    assert report.skipped == {LICENCE: 24}
    whole = pd.DataFrame({"year": 1850, "text": ["\n".join(book), PROSE]})
    assert [text for _, text in dated(whole)] == ["One.\nTwo.", PROSE]


def test_the_escapes_of_excel_and_r():
    frame = pd.DataFrame({"year": 1990, "text": ["caf<U+00E9>", "one_x000A_two", r"one\ttwo"]})
    assert [text for _, text in dated(frame)] == ["café", "one\ntwo", "one\ttwo"]


def test_objects_are_not_text_and_keywords_are_no_rival():
    with pytest.raises(Dw2vError, match="nested in its field 'content'"):
        read(write("a.jsonl", lines(*[{"year": 1990, "content": [{"type": "p", "value": PROSE}]}] * 2)))
    frame = pd.DataFrame({"year": [1990], "headline": PROSE, "keywords": "sea level, small boats, tides"})
    assert dated(frame) == [(19900000, PROSE)]
