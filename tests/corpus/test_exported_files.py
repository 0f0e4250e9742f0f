"""Files as databases and archives hand them out."""

import gzip
import json
import re
import shutil
from pathlib import Path

import pandas as pd
import pytest
import pyzstd
from test_reading import EXPECTED, FRAME, dated, in_scratch_folder, lines, read, write  # noqa: F401

from dw2v_core.errors import Dw2vError, worded
from dw2v_core.exchange import nyt
from dw2v_core.reading import streams
from dw2v_core.reading.report import describe_skipped

MANUAL = Path(__file__).parents[2] / "docs" / "corpora.md"
EXPORT = (
    'PT\tTI\tAB\tPY\r\nJ\t"Tea" and us\tOn tea\t2001\t\r\nJ\t"Open\tOn milk\t2002\t\r\nJ\tShut"\tOn rum\t2003\t\r\n'
)
ABSTRACTS = [(20010000, "On tea"), (20020000, "On milk"), (20030000, "On rum")]
PROSE = "a few more words"


def notes(source, **settings):
    return worded(" ".join(describe_skipped(read(source, **settings)[1])))


def refusal(source, **settings):
    with pytest.raises(Dw2vError) as error:
        read(source, **settings)
    return str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["records_1-2000.txt", "export_2024.txt", "export.dat", "export", "export.xls"])
def test_a_table_under_any_name(name, encoding):
    for copy in "ab":
        write(f"in/{copy}{name}", EXPORT.encode(encoding))
    flags = {"text": ("AB",), "date": "PY", "encoding": encoding}
    assert dated(f"in/a{name}", **flags) == ABSTRACTS
    assert dated("in", **flags) == dated(shutil.make_archive("in", "gztar", "in"), **flags) == ABSTRACTS * 2
    assert "PT, TI, AB, PY." in refusal("in", encoding=encoding)


def test_headings_of_any_shape():
    table = "id\t#likes\t2020\tsaid\tday\n" + "a\t1\t2\tOn tea today\t1990-05-03\n" * 2
    write("in/export_2024.txt.bak", table)
    write("in/export_2024.txt", table)
    assert dated("in") == [(19900503, "On tea today")] * 2


def test_content_outweighs_the_extension():
    records = lines(*FRAME.to_dict("records")).encode()
    FRAME.to_excel("a.xlsx")
    files = {"a.csv": Path("a.xlsx").read_bytes(), "b.csv": records, "c.gz": gzip.compress(records)}
    for name, content in (files | {"d.bin": FRAME.to_parquet(), "e.json": FRAME.to_csv()}).items():
        assert dated(write(name, content)) == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        "Friends, Romans, countrymen, all\nlend, if you will, your ears, now\n" * 3,
        "Date\t3 May\nTo\tAnn\n\nDear Ann",
        "[1] So",
        "1 of 9 DOCUMENTS\nA scanned LETT\nER\nto Ann\nER\nagain",
    ],
)
def test_prose_is_no_table(text):
    assert dated([write("1990.txt", text), write("1991.txt", text)])[0] == (19900000, text.strip())


def test_flags_are_not_ignored_for_plain_text():
    files = [write(f"in/{year}.txt", PROSE) for year in (1990, 1991)]
    assert "`text` names a column" in refusal(files, text=("AB",))
    assert "`date` names a column" in refusal(files, date="PY")
    write("in/export.tsv", EXPORT)
    assert dated("in", text=("AB",), date="PY")[:3] == ABSTRACTS
    assert "`text` names a column" in notes("in", text=("AB",), date="PY")


def test_tables_beside_text_files_are_mentioned():
    write("in/day_1990.txt", PROSE)
    table = write("in/day_1990-meta.tsv", "date\ttitle\n1990\tThe day's minutes\n")
    assert dated("in") == [(19900000, PROSE)]
    assert "left out day_1990-meta.tsv" in notes("in")
    Path(table).rename("in/more.tsv")
    assert len(dated("in")) == 2
    assert "both the rows of more.tsv" in notes("in")


def test_no_file_is_left_out_without_a_word():
    for name in ("1950/License plates.txt", "1950/copying ink.txt", "1950/README.txt", "LICENSE", "a.pdf"):
        write(f"in/{name}", PROSE)
    assert len(dated("in")) == 2
    assert all(name in notes("in") for name in ("README.txt", "LICENSE", "a.pdf"))
    for name in ("a.csv", "a.csv.bak"):
        write(f"tables/{name}", FRAME.to_csv())
    write("tables/b.csv", "date,text\n")
    assert dated("tables") == EXPECTED
    assert "a.csv.bak" in notes("tables") and "b.csv holds no rows" in notes("tables")


def test_serial_numbers_that_look_like_years():
    files = [write(f"news_{name}.txt", PROSE) for name in ("1817_8554", "1851_1742", "1852_2003")]
    assert [date // 10000 for date, _ in dated(files)] == [1817, 1851, 1852]
    assert "Skipped 2 files" in notes(files[1:])


def test_zstandard_with_a_long_window_or_cut_short():
    packer = pyzstd.ZstdCompressor({pyzstd.CParameter.windowLog: 28})
    packed = packer.compress(lines(*FRAME.to_dict("records")).encode()) + packer.flush()
    assert dated(write("dump_2011-03.zst", packed + packed)) == EXPECTED * 2
    assert "damaged" in refusal(write("cut.jsonl.zst", packed[:-9]))


def test_columns_go_by_name_and_completeness():
    frame = pd.DataFrame({"Title": [PROSE] * 4, "Abstract": PROSE, "References": PROSE * 9})
    message = refusal(frame.assign(start_date=1990, end_date=1991))
    assert 'date="start_date" and text="Abstract"' in message
    sparse = [PROSE * 99, None, None, None]
    assert 'text="Abstract"' in refusal(frame.assign(year=1990, summary=sparse))
    frame = frame.rename(columns={"Abstract": "text"})
    assert dated(frame.assign(date=["1990-01-02", None, None, None], year=1990)) == [(19900000, PROSE)] * 4
    frame["scrape_date"] = "2024-01-01"
    assert dated(frame.assign(held="1990-05-03T10:00Z")) == [(19900503, PROSE)] * 4
    assert 'date="held"' in refusal(frame.assign(held="1990-05-03", aired="1990-05-04"))
    assert 'date="COLUMN"' in refusal(frame.rename(columns={"scrape_date": "retrieved_at"}))


def test_counts_of_words_do_not_become_columns():
    records = [
        {"year": 1990, "text": "a", "n": {"pages": 1, "of": {f"{n} {k}": 1 for k in range(90)}}} for n in range(3)
    ]
    _, (report,) = read(write("a.jsonl", lines(*records)))
    assert report.columns == ["n.pages"]
    assert "Left out the field n.of" in report.notes[0]


def test_cut_off_text_names_the_whole():
    post = {"created_at": "2020-01-01", "text": "a few…", "page": {"full_text": PROSE}}
    assert 'text="page.full_text"' in refusal(write("a.jsonl", lines(post, post)))


@pytest.mark.parametrize("answer", [{"fault": {"faultstring": "Quota"}}, {"status": "ERROR", "errors": ["No"]}])
def test_a_saved_error(answer):
    assert "1978-12.json is a server's error message" in refusal(write("1978-12.json", lines(answer)))


ARTICLE = "\n  The Post\n\n  May 3, 1990 Thursday\n\nBYLINE: Staff\n\nRain fell.\n\nLOAD-DATE: May 9, 2001\n\n"
PROQUEST = (
    "_" * 60 + "\n\nWet\n\nFull text: Rain fell.\n\nSubject: Weather\n\nPublication year: 1990\n\n"
    "Publication date: May 3, 1990\n\nProQuest document ID: 17\n\n"
)
TAGGED = "# text = Rain fell.\n" + "".join(f"{n}\t{word}" + "\t_" * 8 + "\n" for n, word in ((1, "Rain"), (2, "fell.")))
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><publicationStmt><date>2020</date></publicationStmt>
<sourceDesc><bibl><date when="1990-05-03"/></bibl></sourceDesc></teiHeader>
<text><body><p>Rain</p><p>fell.</p></body></text></TEI>"""
PAGE = {"data": [{"text": "Rain fell.", "created_at": "1990-05-03"}], "tool": {"retrieved_at": "2022-01-01"}}


@pytest.mark.parametrize(
    ("name", "content", "dates"),
    [
        ("nexis/2018-03-20.TXT", "".join(f"  {n} of 2 DOCUMENTS\n{ARTICLE}" for n in (1, 2)), [19900503] * 2),
        ("nexis/2018-03-20.txt", f"{ARTICLE}End of Document\n" * 2, [19900503] * 2),
        ("proquest/ProQuestDocuments-2024-02-27.txt", PROQUEST * 2, [19900503] * 2),
        ("conllu/news_1990.conllu", TAGGED, [19900000]),
        ("pages/a.jsonl", lines(PAGE, PAGE), [19900503] * 2),
    ],
    ids=["numbered articles", "ended articles", "proquest", "conllu", "pages"],
)
def test_other_layouts_are_refused_and_their_recipes_work(name, content, dates):
    folder = Path(write(name, content)).parent.name
    assert "docs/corpora.md" in refusal(name)
    assert "docs/corpora.md" in refusal(folder)
    recipes = re.findall(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
    exec(next(recipe for recipe in recipes if f'"{folder}.csv"' in recipe), {})
    assert dated(f"{folder}.csv") == [(date, "Rain fell.") for date in dates]


@pytest.mark.parametrize("content", [TAGGED, TEI])
def test_markup_named_as_text_is_refused(content):
    assert "is not one plain text" in refusal(write("1990.txt", content))


def test_the_whole_post_is_read_where_there_is_one():
    cut = {"created_at": "2020-01-01", "text": "a few…", "extended_tweet": {"full_text": PROSE}}
    short = {"created_at": "2021-01-01", "text": "all of it", "quoted_status": {"full_text": "someone else's words"}}
    path = write("a.jsonl", lines(cut, short))
    assert dated(path) == [(20200101, PROSE), (20210101, "all of it")]
    assert dated(path, text=("text",))[0] == (20200101, "a few…")
    assert dated(write("a.csv", f"date,text,full_text\n1990,a few…,{PROSE}\n")) == [(19900000, PROSE)]


@pytest.mark.parametrize("block", [200, 1 << 20])
@pytest.mark.parametrize(
    ("first", "step", "unit"),
    [("1969-11-01", "20D", "ms"), ("1970-01-01", "1D", "ms"), ("1970-01-02", "977h", "ms"), ("2001-01-01", "9D", "s")],
)
def test_the_column_decides_between_seconds_and_milliseconds(monkeypatch, block, first, step, unit):
    monkeypatch.setattr(streams, "BLOCK_BYTES", block)
    days = pd.date_range(first, periods=100, freq=step)
    numbers = days.as_unit(unit).astype("int64")
    path = write("a.jsonl", lines(*({"date": int(number), "text": PROSE} for number in numbers)))
    assert [date for date, _ in dated(path)] == [int(day) for day in days.strftime("%Y%m%d")]


def test_other_long_numbers_are_not_milliseconds():
    compact = write("a.csv", f"date,text\n199005031200,{PROSE}\n200101020930,{PROSE}\n")
    assert [date for date, _ in dated(compact)] == [19900503, 20010102]
    joined = write("b.csv", "date,text\n" + f"1600000001000,{PROSE}\n" * 2 + f"1500000001,{PROSE}\n")
    assert [date for date, _ in dated(joined)] == [20200913, 20200913, 20170714]


def test_an_article_without_a_date_costs_only_itself():
    month = json.dumps({"response": {"docs": [{"abstract": "Lost"}, {"pub_date": "1990-01-02", "abstract": "Kept"}]}})
    assert nyt._articles(month.encode(), "1990-01")["date"].to_pylist() == [None, "1990-01-02"]
    assert dated(write("month.json", month)) == [(19900102, "Kept")]
    assert read("month.json")[1][0].skipped == {"with no date": 1}
