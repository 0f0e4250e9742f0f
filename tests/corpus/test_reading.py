import bz2
import dataclasses
import datetime as dt
import gzip
import json
import lzma
import pickle
import shutil
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError
from dw2v_core.reading import archives, shards, streams
from dw2v_core.reading.discovery import find_inputs
from dw2v_core.reading.documents import read_input
from dw2v_core.reading.report import Report, describe_skipped

FRAME = pd.DataFrame(
    {"Date": ["1990-05-03", "1650-12-31"], "Text": ['Café, "so"\nit goes', "NA"], "country": ["FRA", "NA"]}
)
EXPECTED = [(19900503, 'Café, "so"\nit goes'), (16501231, "NA")]


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


def write(name: str, content: str | bytes) -> str:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
    return name


def lines(*records: Any) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


def read(source: Any, **settings: Any) -> tuple[list[dict[str, Any]], list[Report]]:
    rows, reports = [], []
    for unit in find_inputs(source, Settings(**settings)):
        with tempfile.TemporaryDirectory() as folder:
            reports.append(read_input(pickle.loads(pickle.dumps(unit)), Settings(**settings), Path(folder)))
            rows += [row for path in sorted(Path(folder).iterdir()) for row in pq.read_table(path).to_pylist()]
    assert sum(report.documents for report in reports) == len(rows)
    return rows, reports


def dated(source: Any, **settings: Any) -> list[tuple[int, str]]:
    return [(row["date"], row["text"]) for row in read(source, **settings)[0]]


def test_the_built_in_corpus() -> None:
    rows, _ = read("sotu")
    assert len(rows) == 237
    assert (rows[0]["date"], rows[0]["meta.president"]) == (17900108, "George Washington")


WRITERS = {
    "a.csv": lambda name: FRAME.to_csv(name, index=False),
    "windows.CSV": lambda name: FRAME.to_csv(name, sep=";", encoding="utf-8-sig", lineterminator="\r\n"),
    "a.tsv": lambda name: FRAME.to_csv(name, sep="\t"),
    "table.txt": lambda name: FRAME.to_csv(name, sep="\t"),
    "a.csv.zip": FRAME.to_csv,
    "a.jsonl": lambda name: FRAME.to_json(name, orient="records", lines=True),
    "lines.json": lambda name: FRAME.to_json(name, orient="records", lines=True),
    "records.json": lambda name: FRAME.to_json(name, orient="records", indent=2),
    "columns.json": FRAME.to_json,
    "index.json": lambda name: FRAME.to_json(name, orient="index"),
    "split.json": lambda name: FRAME.to_json(name, orient="split"),
    "lists.json": lambda name: write(name, json.dumps(FRAME.to_dict("list"))),
    "wrapped.json": lambda name: write(name, json.dumps({"n": 2, "items": FRAME.to_dict("records")})),
    "a.parquet": FRAME.to_parquet,
    "a.parquet.gz": lambda name: write(name, gzip.compress(FRAME.to_parquet())),
    "a.xlsx": lambda name: FRAME.to_excel(name, startrow=2),
}


@pytest.mark.parametrize("name", WRITERS)
def test_every_format_gives_the_same_documents(name: str) -> None:
    WRITERS[name](name)
    assert dated(name) == EXPECTED


@pytest.mark.parametrize("suffix", ["gz", "bz2", "xz", "zst"])
def test_compressed_files(suffix: str) -> None:
    packers: dict[str, Any] = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress}
    pack = packers.get(suffix, lambda data: pa.compress(data, "zstd", asbytes=True))
    assert dated(write(f"a.csv.{suffix}", pack(FRAME.to_csv().encode()))) == EXPECTED
    assert dated(write(f"a.jsonl.{suffix}", pack(lines(*FRAME.to_dict("records")).encode()))) == EXPECTED


def test_dataframes_with_any_kind_of_date() -> None:
    late = pd.to_datetime(["1999-12-31 23:30"]).tz_localize("America/New_York")
    assert dated(pd.DataFrame({"text": ["a"]}, index=late)) == [(19991231, "a")]
    assert dated(pd.DataFrame({"text": ["a", "b"], "year": [1990.0, None]})) == [(19900000, "a")]
    mixed = pd.DataFrame({"text": [["a", "b"], "c"], "date": [dt.date(1600, 1, 2), 1990]})
    assert dated(mixed) == [(16000102, "a b"), (19900000, "c")]
    assert dated(pd.DataFrame({"text": ["a"], "Year": [1990], "Month": ["May"], "Day": [3]})) == [(19900503, "a")]


def test_workbooks_with_date_cells_and_several_sheets() -> None:
    with pd.ExcelWriter("a.xlsx") as book:
        pd.DataFrame({"about": ["notes"]}).to_excel(book, sheet_name="About")
        pd.DataFrame({"date": [dt.date(2001, 2, 3), 1990], "text": ["a", "b"]}).to_excel(book, sheet_name="A")
        pd.DataFrame({"date": ["March 3, 1850"], "text": ["c"]}).to_excel(book, sheet_name="B")
    assert dated("a.xlsx") == [(20010203, "a"), (19900000, "b"), (18500303, "c")]
    assert "'About'" in describe_skipped(read("a.xlsx")[1])[0]
    assert dated(write("a.csv", "date,text\n36526,a\n36527.5,b\n")) == [(20000101, "a"), (20000102, "b")]


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("a.tsv", 'year\ttext\n1990\t"Go on\n1991\tstop"\n1992\t"Hi" he said\n', ['"Go on', 'stop"', '"Hi" he said']),
        ("a.csv", 'year,text\n1990,a 12" disc\n1991,"b, c"\n', ['a 12" disc', "b, c"]),
        ("a.csv", 'My corpus\nDate:,2024-01-05\n\nyear, text\n1990, "a, b"\n', ["a, b"]),
        ("a.csv", "sep=;\nyear;text;note\n1990;a, b, c, d\n;;\n1991;e;f;;\n", ["a, b, c, d", "e"]),
        ("a.csv", "year,text\n1990, " + "x" * 200_000 + ",\n", ["x" * 200_000]),
    ],
    ids=["unquoted", "inches", "title", "ragged", "long"],
)
def test_untidy_tables(name: str, content: str, texts: list[str]) -> None:
    rows, reports = read(write(name, content))
    assert ([row["text"] for row in rows], describe_skipped(reports)) == (texts, [])


def test_rows_survive_block_and_shard_edges(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(streams, "BLOCK_BYTES", 100)
    monkeypatch.setattr(shards, "SHARD_BYTES", 300)
    frame = pd.DataFrame({"year": 1990, "text": [f'row {n},\n"{"é" * n}"\nend' for n in range(40)]})
    frame.to_csv("a.csv", index=False)
    frame.to_json("a.jsonl", orient="records", lines=True)
    assert dated("a.csv") == dated("a.jsonl") == [(19900000, text) for text in frame["text"]]


def test_shards_and_row_groups_are_bounded(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(shards, "SHARD_BYTES", 400)
    monkeypatch.setattr(shards, "ROW_GROUP_BYTES", 200)
    read_input(find_inputs(pd.DataFrame({"year": 1990, "text": ["x" * 100] * 6}))[0], Settings(), Path("out"))
    groups = {path.name: pq.read_metadata(path).num_row_groups for path in Path("out").iterdir()}
    assert groups == {"00000.parquet": 2, "00001.parquet": 1}
    assert pq.read_schema("out/00000.parquet").types == [pa.string(), pa.int32(), pa.int32(), pa.string()]


def test_json_lines_with_mixed_types_zones_and_broken_lines() -> None:
    zoned = {"date": "1999-12-31T23:30:00-05:00", "text": "a", "by": {"name": "Ann"}}
    assert dated(write("a.jsonl", lines(zoned, zoned))) == [(19991231, "a")] * 2
    mixed = lines(zoned, {"date": 1990, "text": "b\ud83d"}, None) + '{"date": 1991, "text": "c"},\n{"date": 19'
    rows, (report,) = read(write("b.jsonl", mixed))
    assert [(row["date"], row["text"], row["meta.by.name"]) for row in rows] == [
        (19991231, "a", "Ann"),
        (19900000, "b?", None),
        (19910000, "c", None),
    ]
    assert report.skipped == {"with no valid JSON object": 2}


def test_nyt_month_files() -> None:
    article = {
        "pub_date": "2019-01-02T18:00:00+0000",
        "headline": {"main": "Rain"},
        "abstract": "It rained all day.",
        "snippet": "It rained...",
        "lead_paragraph": "It rained all day.",
        "section_name": "U.S.",
    }
    (row,), _ = read(write("2019-01.json", json.dumps({"response": {"docs": [article]}})))
    assert (row["date"], row["text"], row["meta.section"]) == (20190102, "Rain\nIt rained all day.", "U.S.")


def test_day_and_month_are_decided_by_the_whole_file(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(streams, "BLOCK_BYTES", 30)
    content = "date,text\n" + "03/04/2020,a\n" * 9

    def first(text: str, **settings: Any) -> tuple[int, int]:
        row = read(write("a.csv", text), **settings)[0][0]
        return row["date"], row["date_swapped"]

    assert first(content) == first(content + "25/12/2020,b\n12/25/2020,c\n") == (20200304, 20200403)
    assert first(content + "25/12/2020,b\n") == first(content, date_order="dmy") == (20200403, 20200403)
    with pytest.raises(Dw2vError, match='date_order="dmy"'):
        first(content, start="2020-04")


def test_skipped_rows_are_counted_with_examples() -> None:
    _, (report,) = read(write("a.csv", "year,text\n1990,a\n19900,b\n,c\n1991, \n1992,d,e\n"))
    assert Report(**json.loads(json.dumps(dataclasses.asdict(report)))) == report
    assert describe_skipped([report])[1:] == [
        "Skipped 1 row with no date: a.csv row 3.",
        "Skipped 1 row with an unusable date: '19900' in a.csv row 2.",
        "Skipped 1 row with no text: a.csv row 4.",
    ]
    assert (report.documents, sum(report.skipped.values())) == (1, 4)


def test_filters_labels_and_joined_text() -> None:
    frame = pd.DataFrame(
        {
            "date": ["1990", "1991-06-01", "1992-12-31", "1993"],
            "text": list("abcd"),
            "Country": ["FRA", "usa", "FRA", None],
            "tags": [["x", "y"], ["y"], [], ["X"]],
        }
    )

    def kept(**settings: Any) -> str:
        return "".join(text for _, text in dated(frame, **settings))

    assert kept(where=("country=fra", "COUNTRY=USA")) == "abc"
    assert kept(where=("tags=x",)) == "ad"
    assert kept(where=("tags=y", "country=FRA")) == "a"
    assert kept(start="1991", end="1992") == "bc"
    assert kept(text=("country", "text"), start="1992") == "FRA\ncd"
    assert read(frame, end="1990")[1][0].filtered == 3
    rows, _ = read(frame.drop(columns="date"), period_column="country")
    assert [(row["label"], row["date"], row["meta.tags"]) for row in rows[:2]] == [("FRA", 0, "x; y"), ("usa", 0, "y")]
    assert len(rows) == 3


@pytest.mark.parametrize("packing", [None, "zip", "gztar"])
def test_text_files_in_folders_and_archives(packing: str | None) -> None:
    write("un/Session 45 - 1990/ALB_45_1990.txt", "\ufeffPeace\r\nnow")
    write("un/1991/a.txt", "Trade")
    for name in ("1991/.DS_Store", "__MACOSX/1991/a.txt", "README.txt", "speakers.csv"):
        write(f"un/{name}", b"\xff")
    write("un/undated.txt", "Lost")
    rows, reports = read(shutil.make_archive("packed", packing, "un") if packing else "un")
    assert sorted((row["date"], row["text"], row["meta.name"], row["source"]) for row in rows) == [
        (19900000, "Peace\nnow", "ALB", "Session 45 - 1990/ALB_45_1990.txt"),
        (19910000, "Trade", "a", "1991/a.txt"),
    ]
    undated, about, catalogue = describe_skipped(reports)
    assert "undated.txt" in undated and "README.txt" in about and "speakers.csv" in catalogue


def test_inputs_are_ordered_and_fingerprinted_by_name_and_content() -> None:
    def fingerprints(source: Any) -> list[str]:
        return [unit.fingerprint() for unit in find_inputs(source)]

    files = [write(f"{folder}/{name}.csv", "year,text\n1990,a\n") for folder in "xy" for name in "ba"]
    assert [unit.name for unit in find_inputs("x/*.csv")] == ["a.csv", "b.csv"]
    assert fingerprints("x") == fingerprints("y") == fingerprints([*files[:2], "x"])
    write("y/a.csv", "year,text\n1990,b\n")
    assert fingerprints("x")[0] != fingerprints("y")[0]
    assert fingerprints(write("1990.txt", "a")) != fingerprints(write("1991.txt", "a"))
    assert fingerprints(FRAME) == fingerprints(FRAME.copy()) != fingerprints(FRAME[::-1])


PLAIN = "year,text\n1990,é\n"


@pytest.mark.parametrize(
    ("name", "content", "settings", "message"),
    [
        ("a.csv", "who,delivered,body\nA,1990,b\n", {}, 'who, delivered, body. Name one with date="delivered".'),
        ("a.csv", "year,title,abstract\n1990,a b c,d e f g\n", {}, "could be the text: abstract, title"),
        ("a.csv", "year,text,text\n1990,a,b\n", {}, "could be the text"),
        ("a.csv", "start_date,end_date,text\n1990,1991,b\n", {}, "could be the date"),
        ("a.csv", "1990,a b c\n1991,d e f\n", {}, "add a first row"),
        ("a.csv", 'year,text\n1990,"open\n1991,b\n', {}, "line 2 of a.csv"),
        ("a.csv", PLAIN.encode("cp1252"), {}, 'encoding="cp1252"'),
        ("a.jsonl", '{"year": 1990, "text": "é"}'.encode("cp1252"), {}, 'encoding="cp1252"'),
        ("1990.txt", "plain words".encode("utf-16-le"), {}, 'encoding="cp1252"'),
        ("a.csv", PLAIN, {"encoding": "klingon"}, 'encoding="klingon" is unknown'),
        ("a.csv", PLAIN, {"where": ("party=x",)}, "No column 'party'"),
        ("a.csv", PLAIN, {"where": ("party",)}, "COLUMN=VALUE"),
        ("a.csv", PLAIN, {"start": "soon"}, 'start="soon"'),
        ("a.csv.gz", gzip.compress(PLAIN.encode(), mtime=0)[:-9], {}, "damaged"),
        *[(f"a.{kind}", "not this", {}, "damaged") for kind in ("zip", "tar", "xlsx", "parquet", "jsonl.gz")],
        ("a.json", '[{"year": 1990', {}, "not valid JSON"),
        ("a.png", "x", {}, "dw2v reads CSV"),
    ],
)
def test_messages_name_the_cause(name: str, content: bytes, settings: dict[str, Any], message: str) -> None:
    with pytest.raises(Dw2vError) as error:
        read(write(name, content), **settings)
    assert message in str(error.value)


def test_a_named_encoding() -> None:
    assert dated(write("a.csv", PLAIN.encode("utf-16")), encoding="utf-16") == [(19900000, "é")]


def test_limits(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 10)
    monkeypatch.setattr(streams, "MAX_WHOLE_FILE_BYTES", 10)
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("1990.txt", "more than ten bytes")
    for name in ("a.zip", write("a.json", FRAME.to_json())):
        with pytest.raises(Dw2vError, match="larger than the limit"):
            read(name)


@pytest.mark.parametrize(
    ("written", "years", "noted"),
    [
        (["98", "99", "00", "01"], [1998, 1999, 2000, 2001], True),
        ([98.0, 0.0, 1.0, 2.0], [1998, 2000, 2001, 2002], True),
        ([98, 99, 2000, 2001, 2002, 0], [1998, 1999, 2000, 2001, 2002], True),
        ([50, 98, 400], [50, 98, 400], False),
        (["0050", "0098"], [50, 98], False),
        ([1997, 98, 1999], [1997, 98, 1999], False),
        ([50] * 1000 + [400] * 1000, [50] * 1000 + [400] * 1000, False),
        ([1997] * 1000 + [98] * 1000, [1997] * 1000 + [1998] * 1000, True),
    ],
)
def test_the_whole_column_decides_the_century(written, years, noted):
    rows, reports = read(pd.DataFrame({"year": written, "text": "a few words"}))
    assert [row["date"] // 10000 for row in rows] == years
    assert any("Two-digit years" in note for note in describe_skipped(reports)) == noted


def test_bytes_that_do_not_decode_are_refused_but_images_are_passed_over():
    frame = pd.DataFrame({"year": [1990, 1991], "text": [b"tea", b"caf\xe9"], "scan": [b"\x89PNG\x00", None]})
    frame.to_parquet("a.parquet")
    with pytest.raises(Dw2vError, match=r"'text' of a\.parquet.*encoding="):
        read("a.parquet")
    mixed = frame.assign(text=["tea", b"caf\xe9"])
    with pytest.raises(Dw2vError, match=r"'text'.*encoding[`=]"):
        read(mixed)
    for source in ("a.parquet", mixed):
        assert dated(source, encoding="cp1252") == [(19900000, "tea"), (19910000, "café")]
    assert dated(frame.assign(text="tea")) == [(19900000, "tea"), (19910000, "tea")]
