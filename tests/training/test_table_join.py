"""A table gives a trained model more metadata, and changes nothing else."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import dw2v_core as dw2v
from dw2v_core.config.settings import Settings
from dw2v_core.model.model import opened
from dw2v_core.reading.catalogue import Catalogue
from dw2v_core.reading.inputs import Frame
from dw2v_core.reading.report import Report
from dw2v_core.report import views
from dw2v_core.study import entries
from dw2v_core.training import pipeline
from dw2v_core.training.table_join import match_table
from planted import planted_corpus

pytestmark = pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")

REGIONS = {"NA": "Africa", "NO": "Europe", "PE": "America"}
TABLE = pd.DataFrame({"country": REGIONS.keys(), "region": REGIONS.values()})
ROWS = planted_corpus(documents_a_year=60).assign(country=[*REGIONS] * 160, number=range(480))


@pytest.fixture(scope="module")
def plain():
    return dw2v.train(ROWS, "2y", dimensions=4)


@pytest.fixture(autouse=True)
def inside(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def pairs(model, key="country", column="region"):
    corpus = opened(model).corpus
    return {(row[f"meta.{key}"], row.get(f"meta.{column}")) for row in corpus.documents(np.arange(len(corpus.rows)))}


def matched(model, text):
    Path("table.csv").write_text(text, encoding="utf-8")
    return match_table(opened(model), "table.csv")


def test_the_column_is_added_and_nothing_is_fitted(plain, monkeypatch):
    monkeypatch.setattr(pipeline, "fit", None)
    joined = dw2v.train(plain, metadata=TABLE)
    assert pairs(joined) == set(REGIONS.items()) and opened(plain).corpus.columns == ["country", "number", "section"]
    assert np.array_equal(joined.vectors, plain.vectors) and np.array_equal(joined.counts, plain.counts)
    assert (joined.settings, joined.periods) == (plain.settings, plain.periods)
    found = dw2v.passages(joined, "apple[region=Europe]", top=500)["use_id"]
    assert len(found) and set(found) == set(dw2v.passages(plain, "apple[country=NO]", top=500)["use_id"])


def test_other_settings_may_use_the_new_column(plain):
    assert pairs(dw2v.train(plain, metadata=TABLE, where="region=Europe")) == {("NO", "Europe")}


@pytest.mark.parametrize(
    "text",
    [
        "Country;Region\n na ;Africa\nno; Europe\nPe;America\n",
        "Regions of the world\n\ncountry,Region\nNA,Africa\nNO,Europe\nPE,America\n,\n",
        "country,Region\nNA,Africa\nna,Africa\nNO,Europe\nPE,America\nXX,a\nXX,b\n",
    ],
)
def test_keys_match_as_people_save_them(plain, text):
    assert matched(plain, text).values["Region"].tolist() == ROWS["country"].map(REGIONS).tolist()


def test_a_curly_apostrophe_and_a_doubled_space_do_not_matter():
    catalogue = Catalogue([Frame("table", TABLE.replace("NO", "Côte  d’Ivoire"))], Settings(), Report(""))
    assert catalogue.match(pa.table({"country": ["Côte d'Ivoire", "Chad"]})).rows.tolist() == [1, -1]


def test_years_and_dates_are_keys(plain):
    years = ROWS["date"].str[:4]
    assert (matched(plain, "Year,era\n2001.0,a\n2002.0,b\n").values["era"] == "b").equals(years == "2002")
    assert (matched(plain, "date,era\n2001-02-15,a\n").values["era"] == "a").equals(ROWS["date"] == "2001-02-15")
    days = pd.DataFrame({"date": pd.to_datetime(["2001-02-15"]), "era": "a"})
    assert (match_table(opened(plain), days).values["era"] == "a").equals(ROWS["date"] == "2001-02-15")
    # Each country is named once, but the table speaks of one year of it.
    added = matched(plain, "country,year,seat\nNO,2001,yes\nPE,2003,yes\n")
    assert (added.values["seat"] == "yes").equals((ROWS["country"] + years).isin(["NO2001", "PE2003"]))


def test_documents_without_a_row_are_counted_and_named(plain):
    with pytest.warns(dw2v.Dw2vWarning, match="has no row for 160 documents of 480: PE"):
        joined = dw2v.train(plain, metadata=TABLE[:2])
    assert ("PE", "") in pairs(joined)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("iso,region\nNO,Europe\n", r"shares no column .* country \(such as NA\)"),
        ("country,region\nNO,Europe\nno,Asia\nPE,America\n", "rows that differ for the same country: no"),
        ("country,year,seat\nNO,2001,a\nNO,2001,b\nNO,2002,a\nPE,2002,a\n", "country and year: NO / 2001"),
        ("country,region\nNorway,Europe\n", "No row .* has Norway, and the documents have NA, NO, PE"),
        ("country,region\nNO,\nPE,\n", "nothing to add"),
    ],
)
def test_a_doubtful_table_is_refused(plain, text, message):
    with pytest.raises(dw2v.Dw2vError, match=message):
        matched(plain, text)


def test_a_model_without_text_is_refused():
    with pytest.raises(dw2v.Dw2vError, match="Joining a table needs the original text"):
        dw2v.train("headlines", metadata=TABLE)


def test_a_corrected_table_replaces_the_values_that_it_has(plain):
    first = dw2v.train(plain, metadata=TABLE[:2])
    second = dw2v.train(first, metadata=TABLE[1:].replace("Europe", "North"))
    assert pairs(second) == {("NA", "Africa"), ("NO", "North"), ("PE", "America")}
    notes = " ".join(second.notes)
    assert "Replaced the earlier region of 160" in notes and "Kept the earlier region of 160" in notes
    assert "480: PE" not in notes
    assert dw2v.train(first, metadata=TABLE[:2]).folder == first.folder
    third = dw2v.train(second, metadata=pd.DataFrame({"region": ["North"], "climate": ["cold"]}))
    assert pairs(third, column="climate") == {("NA", ""), ("NO", "cold"), ("PE", "")}


def test_a_column_of_the_text_is_never_overwritten(plain):
    added = matched(plain, "number,country,rank\n0,NO,a\n1,NO,b\n")
    assert added.record.keys == ["number"] and list(added.values) == ["country (metadata)", "rank"]


def test_text_files_are_joined_by_their_names():
    Path("texts").mkdir()
    for (year, country), rows in ROWS.groupby([ROWS["date"].str[:4], "country"]):
        Path("texts", f"{country}_{year}.txt").write_text(" ".join(rows["text"]))
    model = dw2v.train("texts", "4y", dimensions=4)
    assert pairs(dw2v.train(model, metadata=TABLE.rename(columns={"country": "name"})), "name") == set(REGIONS.items())
    added = matched(model, "file,year,speaker\nno_2001,2001,Ada\nPE_2001.txt,2001,Eva\n")
    assert added.record.columns == ["speaker"] and added.values["speaker"].value_counts()["Ada"] == 1


def test_added_text_keeps_the_column(plain):
    later = ROWS.assign(date=ROWS["date"].str[:4].astype(int) + 8)
    longer = dw2v.train([dw2v.train(plain, metadata=TABLE), later])
    assert pairs(longer) > set(REGIONS.items()) and "The new ones came without region" in " ".join(longer.notes)
    assert pairs(dw2v.train(longer, metadata=TABLE)) == set(REGIONS.items())


def test_dropping_a_joined_column_takes_overwrite(plain, run):
    plain.save("model")
    TABLE.to_excel("regions.xlsx", index=False)
    run("train", "model", "--metadata", "regions.xlsx", "--out", "model")
    with pytest.raises(dw2v.Dw2vError, match=r"joined metadata that the new one lacks \(region\)"):
        plain.save("model")
    with pytest.raises(dw2v.Dw2vError, match="joined metadata"):
        pipeline.trained(ROWS, {"period": "2y", "dimensions": 4}, replacing=Path("model"))
    assert pairs(dw2v.load("model")) == set(REGIONS.items())
    plain.save("model", overwrite=True)
    assert "region" not in opened(dw2v.load("model")).corpus.columns


def test_a_study_is_drawn_from_the_joined_model(plain):
    dw2v.Study("study.dw2v.json").add(dw2v.plot.popularity(plain, "apple"))
    (entry,) = entries.read(Path("study.dw2v.json"))
    joined = dw2v.train(plain, metadata=TABLE)
    assert views.is_own_model(entry, "any", joined.folder)
    assert not views.remake(entry, opened(joined)).comparison.summary


@pytest.mark.parametrize("name", ["model-with-checksums", "model-with-origin"])
def test_a_model_of_an_earlier_release_is_joined(name):
    old = dw2v.load(Path(__file__).parents[1] / "data" / name)
    joined = dw2v.train(old, metadata=pd.DataFrame({"section": ["fruit"], "kind": ["food"]}))
    assert {pair for pair in pairs(joined, "section", "kind") if pair[1]} == {("fruit", "food")}
    assert np.array_equal(joined.vectors, old.vectors) and joined.settings == old.settings
    assert joined.most_similar("apple", 2000, 2006).equals(old.most_similar("apple", 2000, 2006))
