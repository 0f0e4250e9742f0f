import codecs
import json
import sys
from pathlib import Path

import pandas as pd
import pytest
from test_reading import dated, in_scratch_folder, lines, read, write  # noqa: F401

from dw2v_core.analyses.evaluation.gold import read_gold
from dw2v_core.cli.output import print_table
from dw2v_core.drawing.tables import export_table, to_csv
from dw2v_core.errors import Dw2vError


def test_styled_pieces_give_only_their_text():
    pieces = ["An un", {"type": "bold", "text": "usual"}, " day", {"type": "text_link", "text": "!", "href": "x"}]
    messages = [{"date": "1990", "text": "Plain"}, {"date": "1991", "text": pieces}]
    write("a.json", json.dumps({"name": "News", "messages": messages}))
    assert dated("a.json") == [(19900000, "Plain"), (19910000, "An unusual day!")]
    turns = {"year": 1990, "text": [{"speaker": "Ann", "text": "Yes"}, {"speaker": "Bo", "text": "No"}]}
    assert dated(write("b.jsonl", lines(turns, turns))) == [(19900000, "Yes No")] * 2


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_mixed_encodings_are_refused_with_the_files_to_convert(encoding):
    for year, written in {1990: "utf-8", 1991: "cp1252", 1992: "utf-8", 1993: "utf-16"}.items():
        write(f"texts/{year}.txt", "“café”".encode(written))
    with pytest.raises(Dw2vError, match=r"Not UTF-8: \S*1991.txt(,| and) \S*1993.txt\.") as refusal:
        read("texts", encoding=encoding)
    assert "cp1252" not in str(refusal.value)


def test_a_named_encoding_does_not_garble_a_utf8_table():
    write("tables/a.csv", "year,text\n1990,café\n".encode("cp1252"))
    write("tables/b.csv", "year,text\n1991,tea\n")
    assert dated("tables", encoding="cp1252") == [(19900000, "café"), (19910000, "tea")]
    for rows in ("1992,“café”\n", "1992,tea\n" * 20_000 + "1992,café\n"):
        write("tables/c.csv", "year,text\n" + rows)
        with pytest.raises(Dw2vError, match=r"c\.csv is UTF-8"):
            read("tables", encoding="cp1252")


@pytest.mark.parametrize(
    "content",
    [
        '"year"\t"text"\n"7"\t1990\t"tea"\n"3"\t1991\t"hot milk"\n',
        '"year","text"\n"a",1990,"tea"\n"b",1991,"hot milk"\n',
        "year\ttext\n1\t1990\ttea\n2\t1991\thot milk\n",
        '"year","text"\n"1990","tea",\n"1991","hot milk",\n',
    ],
)
def test_row_names_from_r_shift_no_column(content):
    assert dated(write("a.csv", content)) == [(19900000, "tea"), (19910000, "hot milk")]


def test_quotes_as_r_escapes_them():
    content = '"date"\t"text"\n"1"\t"1990-05-03"\t"a \\"hot\\" tea"\n"2"\t"1991-05-03"\t"milk"\n'
    assert dated(write("a.tsv", content)) == [(19900503, 'a "hot" tea'), (19910503, "milk")]


def test_unquoted_commas_are_not_row_names():
    rows, reports = read(write("a.csv", "year,text\n1990,tea, hot\n1991,milk, cold\n"))
    assert (rows, sum(reports[0].skipped.values())) == ([], 2)


def test_spaces_around_a_value_make_no_new_group():
    rows, _ = read(write("a.csv", "year,party,text\n1990,Whig,tea\n1990, Whig,tea\n1991,Whig\u00a0,tea\n"))
    assert [row["meta.party"] for row in rows] == ["Whig"] * 3


def test_a_saved_csv_has_a_byte_order_mark_and_is_read_back(monkeypatch):
    table = pd.DataFrame({"word": ["café"], "label": ["été"], "year": ["1990"]})
    saved = export_table(table, "csv")
    assert saved == codecs.BOM_UTF8 + "word,label,year\ncafé,été,1990\n".encode()
    assert read_gold(write("a.csv", saved))[["word", "label"]].to_numpy().tolist() == [["café", "été"]]
    with Path("b.csv").open("w", encoding="utf-8", newline="\n") as file, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", file)
        print_table(table, "csv")
    assert Path("b.csv").read_bytes() == saved


def test_only_what_could_run_gets_an_apostrophe():
    plain, risky = [" - and so on", " @ann said", " +5 degrees"], ["-based", "@ann", " =1", " +SUM(A1)", " -cmd|x"]
    assert to_csv(pd.DataFrame({"right": plain + risky})).splitlines()[1:] == plain + ["'" + each for each in risky]
