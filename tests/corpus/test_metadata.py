import shutil
import unicodedata
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.config.settings import Settings
from dw2v_core.training.pipeline import prepare_corpus
from planted import planted_corpus

TEXTS = planted_corpus().groupby(planted_corpus().index % 4)["text"].agg(" ".join).tolist()
YEARS, PARTIES = [2003, 2001, 2001, 2002], ["red", "blue", "red", "green"]


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(names, table="meta.csv", **columns):
    for name, text in zip(names, TEXTS, strict=False):
        Path("texts", name).parent.mkdir(parents=True, exist_ok=True)
        Path("texts", name).write_text(text)
    pd.DataFrame({"year": YEARS, "party": PARTIES} | columns)[::-1].to_csv(table, index=False)


def read(source="texts", metadata="meta.csv", **settings):
    corpus = prepare_corpus(source, Settings(metadata=metadata, period="1y", **settings))
    rows = corpus.documents(list(range(len(corpus.rows))))
    found = {TEXTS.index(row["text"]): (row["date"] // 10000, row["meta.party"]) for row in rows}
    return [found.get(number) for number in range(4)], " ".join(corpus.facts.notes)


RIGHT = list(zip(YEARS, PARTIES, strict=True))
ABCD = ["a.txt", "b.txt", "c.txt", "d.txt"]


@pytest.mark.parametrize(
    ("names", "columns"),
    [
        (ABCD, {"file": ABCD}),
        (ABCD, {"doc": ["A", " b", "c", "D"]}),
        (ABCD, {"Path": [f"C:\\scans\\{name}.pdf" for name in "abcd"]}),
        (["x/1.txt", "x/2.txt", "y/1.txt", "y/2.txt"], {"path": ["x/1.txt", "x/2.txt", "y/1.txt", "y/2.txt"]}),
        (["001.txt", "002.txt", "003.txt", "004.txt"], {"row": [2, 3, 4, 5], "id": [1, 2, 3, 4]}),
        ([f"fic_1810_{id}.txt" for id in (7, 1850, 9, 10)], {"textID": [7, 1850, 9, 10]}),
        ([f"pg{id}.txt" for id in (7, 1850, 9, 10)], {"Text#": [7, 1850, 9, 10]}),
        ([f"{party}/{year}.txt" for year, party in RIGHT], {}),
    ],
)
def test_files_find_their_rows(names, columns):
    write(names, **columns)
    assert read()[0] == RIGHT


def test_a_table_among_the_files_or_beside_their_archive_is_not_text():
    write(ABCD, "texts/meta.csv", file=ABCD, title=["Some words of a title"] * 4)
    found, notes = read(metadata="texts/meta.csv")
    assert found == RIGHT and notes.startswith("Joined meta.csv by its column file.")
    assert read(shutil.make_archive("all", "zip", "texts"), "texts/meta.csv")[0] == RIGHT


def test_names_keep_their_dates_unless_the_table_has_one():
    names = [f"{letter}_{year}.txt" for letter, year in zip("abcd", YEARS, strict=True)]
    write(names, file=names, birth_year=[1950, 1960, 1970, 1980])
    pd.read_csv("meta.csv").drop(columns="year").to_csv("meta.csv")
    assert read()[0] == RIGHT
    assert read(date="birth_year")[0][0] == (1950, "red")


def test_a_file_with_no_row_is_named_and_an_edited_table_is_read_again():
    write(ABCD, file=["a", "b", "c", "e"])
    found, notes = read()
    assert found == [*RIGHT[:3], None] and "meta.csv has no row for d.txt" in notes
    write(ABCD, file=ABCD)
    assert read()[0] == RIGHT


def test_a_table_of_text_is_joined_on_a_shared_column():
    pd.DataFrame({"Speaker ID": [1, 2, 1, 3], "year": YEARS, "text": TEXTS}).to_csv("texts.csv", index=False)
    Path("meta.csv").write_text("speaker_id;party\n3;green\n1;red\n2;blue\n")
    assert read("texts.csv")[0] == RIGHT


@pytest.mark.parametrize(
    ("names", "columns", "message"),
    [
        (ABCD, {"file": list("wxyz")}, "No column of meta.csv tells .* such as a.txt"),
        (ABCD, {"file": list("aabc")}, "one row for each"),
        (["x/1.txt", "x/2.txt", "y/1.txt", "y/2.txt"], {"id": [1, 2, 3, 4]}, "No column"),
        (["1.txt", "2.txt", "3.txt", "4.txt"], {"id": [1, 2, 3, 4], "old id": [4, 3, 2, 1]}, "id and old id match"),
    ],
)
def test_a_doubtful_join_is_refused(names, columns, message):
    write(names, **columns)
    with pytest.raises(dw2v.Dw2vError, match=message):
        read()


def zip_without_flag(members, encoding):
    """`zipfile` would mark names beyond ASCII as UTF-8, so they are put in afterwards."""
    names = [name.encode(encoding) for name in members]
    stand_ins = [f"<{number}>".ljust(len(name), "#") for number, name in enumerate(names)]
    with zipfile.ZipFile("texts.zip", "w") as archive:
        for stand_in, content in zip(stand_ins, members.values(), strict=True):
            archive.writestr(stand_in, content)
    data = Path("texts.zip").read_bytes()
    for stand_in, name in zip(stand_ins, names, strict=True):
        data = data.replace(stand_in.encode(), name)
    Path("texts.zip").write_bytes(data)
    return "texts.zip"


def finder_zip(names):
    members = {f"Débats/{name}": text for name, text in zip(names, TEXTS, strict=True)}
    members |= {f"__MACOSX/Débats/._{name}": b"\0\5\x16\7\xff" for name in names} | {"Débats/.DS_Store": b"\0\xff"}
    return zip_without_flag({unicodedata.normalize("NFD", name): each for name, each in members.items()}, "utf-8")


def test_a_zip_from_macos_finder_keeps_its_accented_files_and_their_names():
    names = ["José.txt", "Müller.txt", "한국.txt", "plain.txt"]
    write([], file=names)
    found, notes = read(finder_zip(names))
    assert found == RIGHT and "no row" not in notes and "MACOSX" not in notes
    corpus = prepare_corpus("texts.zip", Settings(metadata="meta.csv", period="1y"))
    assert {row["source"] for row in corpus.documents([0, 1, 2, 3])} == {f"Débats/{name}" for name in names}
    assert set(corpus.metadata("name")[1]) == {"José", "Müller", "한국", "plain"}
    assert corpus.metadata("folder")[1] == ["Débats"]


def test_a_zip_from_windows_keeps_its_accented_names():
    names = ["José.txt", "Müller.txt", "Ångström.txt", "plain.txt"]
    write([], file=names)
    path = Path(zip_without_flag(dict(zip(names, TEXTS, strict=True)), "cp437"))
    made_by_unix, made_by_dos = b"PK\1\2\x14\3", b"PK\1\2\x14\0"
    path.write_bytes(path.read_bytes().replace(made_by_unix, made_by_dos))
    found, notes = read(str(path))
    assert found == RIGHT and "no row" not in notes


def test_a_zip_with_names_in_another_encoding_is_not_guessed_at():
    with pytest.raises(dw2v.Dw2vError, match=r"names of the files in texts\.zip are not UTF-8\. Unpack it"):
        read(zip_without_flag({"Речь_1990.txt": TEXTS[0]}, "cp866"), None)
