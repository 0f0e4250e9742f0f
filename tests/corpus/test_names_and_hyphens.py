"""Dates in names, broken words, database exports, word lists and encodings, as other programs write them."""

import pyarrow as pa
import pytest
from test_exported_files import notes, refusal
from test_reading import dated, in_scratch_folder, write  # noqa: F401

from dw2v_core.corpus.joining import fingerprints
from dw2v_core.corpus.word_lists import word_list
from dw2v_core.errors import Dw2vError
from dw2v_core.reading.cleaning import cleaned
from dw2v_core.reading.file_dates import file_dates
from dw2v_core.reading.hyphens import join_broken_words

BESIDE = "A harbour, a co-operative, a victory: be it as it has been, it is a day today."
GAPS = [
    " ",
    "\u00a0",
    "\n",
    "\n\n",
    "\n\n\f",
    "\f",
    "\r\n\r\n\f",
    "\n\n12\n\n\f",
    "\n\f- 12 -\n",
    "\n\nPage 2 of 9\n\n",
]
GAPS += ["\n\n[Pg 12]\n", "\n\n11\n\n\fAnnual Report 2001\n\n", "\n\nThe Port | 3\n\n\f", "\n\fAnnual Report\n"]


@pytest.mark.parametrize("gap", GAPS)
def test_a_broken_word_is_joined(gap):
    assert cleaned(pa.array([f"the har-{gap}bour again", BESIDE]))[0].as_py() == "the harbour again"


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("well-\nknown", "well-known"),
        ("co-\n\n7\n\noperative", "co-operative"),
        ("victory-\na change", "victory-a change"),
        ("a be-\nit-all", "a be-it-all"),
        ("light-\n\n\fhouse", "lighthouse"),
        ("Ein-\n\fund Ausgang", "Ein- und Ausgang"),
        *[(text, text) for text in ("pre- and post-war", "Ein- und Ausgang", "be- en ontladen", "co- operative")],
        *[(text, text) for text in ("victory- a change", "har - bour", "as follows-\n\nthe first", "to-\n\nDay one")],
        ("COVID-\n19\nspread", "COVID-\n19\nspread"),
    ],
)
def test_compounds_and_dashes_stay(text, seen):
    assert cleaned(pa.array([text, BESIDE]))[0].as_py() == seen


def test_a_document_is_known_again_whichever_words_were_joined():
    texts = ["the har- bour", "the harbour", "the har-\n\n12\n\nbour", "the arbour"]
    found = [fingerprints(pa.table({"date": [1990], "text": [text]}))[0] for text in texts]
    assert found[0] == found[1] == found[2] != found[3]


NAMES = {
    "2009": [
        "Gorse - 2009 - The flood of 31.01.1953",
        "Gorse et al. - 2009 - Mills 1750-1850",
        "Gorse - 2009 - 1953 and after",
        "Gorse - 2009 - The storm of March 1953",
        "Gorse_2009_The flood of 1953",
        "Gorse (2009) The flood of 1953-01-31",
        "Gorse 2009 - The storm of 1953",
        "May - 2009 - Roads",
        "March (2009) Roads",
        "MAR_64_2009",
        "report_2009_13",
        "FAQ1 2009",
    ],
    "2018-04": [
        *("Mill Q2 2018 Results", "2018Q2", "2018-Q2", "2Q2018", "mill_q2_2018", "2018/Q2/a", "2018/Q2"),
        *("April 2018", "Apr-2018", "2018_04", "2018/04/a", "2018/April/a", "2018 April minutes", "2018_04/a"),
        *("April 2018_01", "2018/04 April/a"),
    ],
    "2018-04-03": ["3 April 2018", "Minutes April 3rd, 2018", "2018-Apr-03", "a_2018_04_03", "Plan 2019 2018-04-03"],
    None: ["Gorse 2009 The flood of 31.01.1953", "war_1914_to_1918", "1914 - 1918 war", "ProQuestDocuments-2024-02-27"],
}


@pytest.mark.parametrize(("name", "date"), [(f"{name}.txt", date) for date in NAMES for name in NAMES[date]])
def test_the_date_in_a_name(name, date):
    assert file_dates([name]) == {name: date}


@pytest.mark.parametrize(
    "dates",
    [
        {"report_2001_12": "2001", "report_2001_13": "2001", "minutes_2001_12": "2001-12"},
        {"report-2001-12": "2001", "report-2001-7": "2001"},
        {"May_2009_Roads": "2009", "March_2010_Mills": "2010", "Elm_2011_Canals": "2011", "Fir_2012_Tea": "2012"},
        {"Theresa May 2017": "2017", "Theresa May 2018": "2018"},
        {"May 2017": "2017-05", "June 2017": "2017-06"},
        {"März 2017": "2017-03", "Mai 2017": "2017-05", "Oktober 2017": "2017-10"},
        {"Elm - 2007 - 100 roads": "2007", "Fir - 2008 - Canals": "2008", "Ash - The storm of 1953": None},
        {"Report 2008-09": "2008", "Report 2009-10": "2009", "a 2008-09": "2008-09", "a 2008-10": "2008-10"},
        {"1901.01234v2": None, "2003.04567": None},
        {"Flood.2010.1080p.en": "2010", "Mill.1999.720p.en": "1999"},
        {"doc_1742_speech_1990": "1990", "doc_8554_speech_1991": "1991"},
    ],
)
def test_names_are_judged_together(dates):
    assert file_dates(list(dates)) == dates


def test_a_number_that_was_taken_for_a_month_is_mentioned():
    assert "read as a month" in notes(write("report_2001_12.txt", "Rain fell."))
    assert not notes(write("report 2001-12.txt", "Rain fell."))


@pytest.mark.parametrize(
    "article",
    [
        "_" * 60 + "\n\nRain\n\nPublication info: Post ; 1 May 2001.\n\nFull text: {text}\n\n",
        "Volltext: {text}\n\nProQuest-Dokument-ID: 100{n}\n\n",
        "{text}\n\nDokument POST000020010501dx510000{n}\n\n",
        "Date: May 1, 200{n}\n\n{text}\n\n",
    ],
    ids=["ProQuest", "ProQuest in German", "Factiva", "another"],
)
def test_a_download_of_many_long_articles_is_refused(article):
    text = "".join(article.format(n=n, text="Rain fell. " * 7000) for n in range(3))
    assert "many articles" in refusal(write("2024-02-27.txt", text.replace("\n", "\r\n")))
    assert len(dated(write("2001-05-01.txt", article.format(n=1, text="Rain fell.")))) == 1


def test_comments_in_word_lists():
    lines = [" | My words, all", "the | definite; short", "# places", "#near or far", "by  at # two", "a|an|of"]
    path = write("a.txt", "\r\n".join([*lines, "#metoo #tbt", "c#, new york"]))
    assert " ".join(word_list(path, "stop_words")) == "the by at a an of #metoo #tbt c# new york"
    path = write("b.txt", "# cities\nnew york | a place\n#metoo movement, civil war")
    assert (
        word_list(path, "phrase_list") == word_list(path, "keep_words") == ["new york", "#metoo movement", "civil war"]
    )
    with pytest.raises(Dw2vError, match="lists no words"):
        word_list(write("c.txt", "# to do"), "stop_words")


@pytest.mark.parametrize(("name", "start"), [("a.csv", "year,text\n1990,"), ("1990.txt", "")])
def test_a_given_encoding_shows_its_words(name, start):
    path = write(name, f"{start}{'plain ' * 50_000}rzeka może była".encode("cp1250"))
    assert "such as może, była." in notes(path, encoding="cp1250")
    assert "such as mo¿e, by³a." in notes(path, encoding="cp1252")
    assert not notes(write(name, f"{start}rzeka może była"))


@pytest.mark.parametrize("longest", [0, 10_000])
def test_an_unbroken_word_in_any_case_is_found_in_another_text(longest, monkeypatch):
    monkeypatch.setattr("dw2v_core.reading.hyphens._LONGEST_SEARCH", longest)
    texts = ["is- tanbul, éco- nomie, far- away", "“İSTANBUL”", "(ÉCONOMIE)", "far", "away"]
    assert join_broken_words(pa.array(texts)).to_pylist() == ["istanbul, économie, far- away", *texts[1:]]
