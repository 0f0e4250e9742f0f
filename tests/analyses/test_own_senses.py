import os
import re
import shlex
import subprocess
import sys
import zipfile

import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.following.follow import follow
from dw2v_core.model.model import opened
from dw2v_core.uses.scope import Scope
from dw2v_core.word_senses.sense_set import find_senses
from dw2v_core.word_senses.teaching import seeds_found, seeds_near
from planted import planted_corpus

WORD = "violin|anchor|barn"
pytestmark = pytest.mark.filterwarnings("ignore:.*(unchecked|is sparse)")


@pytest.fixture(scope="module")
def truth(model):
    return dw2v.passages(model, WORD).assign(sense=lambda table: table["match"].str.lower())


@pytest.fixture(scope="module")
def examples(truth):
    return truth.groupby("sense").head(5)[["use_id", "sense"]]


def true_shares(truth, table):
    return (
        pd.crosstab(truth["period"], truth["sense"], normalize="index")
        .stack()[list(zip(table["period"], table["label"], strict=True))]
        .to_numpy()
    )


def test_a_use_id_outlasts_settings_periods_and_added_text():
    text = "The cats of the old mill chased  mice.\n\nOther cats slept in the old mill."
    text += " Farmers brought wheat, barley and oats along muddy lanes." * 20
    rows = [(text, year) for year in ("2000", "2000", "2001", "2002", "2003")]
    first = pd.DataFrame(rows, columns=["text", "date"])
    more = pd.concat([pd.DataFrame({"text": ["Young cats chased old mice"] * 2, "date": ["1999", "2001"]}), first])
    ids = dw2v.passages(dw2v.train(first, "1y", min_count=1), "cats")["use_id"]
    later = dw2v.passages(dw2v.train(more, "2y", min_count=1, lemmas=True, stop_words=["old"]), "cats")
    assert ids.nunique() == 10 and ids.str.fullmatch(r"u[0-9a-f]{14}_\d+").all()
    assert later["use_id"][later["left"] != "Young "].tolist() == ids.tolist()


def test_five_examples_teach_a_sense_whose_query_gives_its_uses(model, truth, examples):
    picture = dw2v.plot.senses(model, WORD, examples=examples, encoder="corpus")
    table = picture.tables["shares"]
    np.testing.assert_allclose(table["share"], true_shares(truth, table), atol=0.02)
    assert "unchecked" in picture.methods and "unchecked" in picture.tables["test"]["sentence"][0]
    for (label, query), count in table.groupby(["label", "query"])["count"].sum().items():
        found = dw2v.passages(model, query)
        assert len(found) == count and set(found["sense"]) == {label}
    assert not set(picture.tables["next"]["use_id"]) & set(examples["use_id"])
    assert picture.tables["next"]["period"].nunique() >= 4


@pytest.mark.parametrize("draw", [dw2v.plot.trajectory, dw2v.plot.popularity, dw2v.plot.collocates])
def test_figures_name_a_sense_without_its_stamp_and_tables_keep_it(model, examples, draw):
    query = dw2v.senses(model, WORD, examples=examples, encoder="corpus")["query"][0]
    name, stamp = query.split("~")
    picture = draw(model, query)
    drawn = picture.file("svg").decode()
    assert name in drawn and stamp not in drawn
    assert picture.tables["matched"]["query"][0] == query


def test_a_spreadsheet_is_read_loosely_and_strays_are_reported(model, examples, tmp_path):
    sheet = examples.assign(
        sense=[f" {name.upper()} " if row % 2 else name for row, name in enumerate(examples["sense"])]
    )
    sheet = pd.concat([sheet, pd.DataFrame({"use_id": ["u0_1", "u0_2"], "sense": ["barn", ""]})])
    sheet.to_csv(tmp_path / "lines.csv", sep=";", index=False, encoding="utf-8-sig")
    with pytest.warns(UserWarning, match="1 of the labels match no occurrence.*u0_1"):
        table = dw2v.senses(model, WORD, examples=tmp_path / "lines.csv", encoder="corpus")
    assert sorted(table["label"].drop_duplicates().str.lower()) == ["anchor", "barn", "violin"]
    for encoding in ("cp1252", "utf-16"):
        sheet.assign(sense="café").to_csv(tmp_path / "excel.csv", sep=";", encoding=encoding)
        with pytest.raises(dw2v.Dw2vError, match="Save it as “CSV UTF-8”"):
            dw2v.senses(model, WORD, examples=tmp_path / "excel.csv", encoder="corpus")
    with pytest.raises(dw2v.Dw2vError, match="both as"):
        dw2v.senses(model, WORD, examples=pd.concat([examples, examples.assign(sense="x")]))
    with pytest.raises(dw2v.Dw2vError, match="No example is an occurrence"):
        dw2v.senses(model, "apple", examples=examples, encoder="corpus")


def test_a_check_corrects_a_classifier_that_knows_nothing_and_never_teaches_it(model, truth, examples):
    def noise(texts, spans):
        return [np.random.default_rng(list(text.encode())).normal(size=4) for text in texts]

    before = dw2v.plot.senses(model, WORD, examples=examples, encoder=noise)
    answers = before.tables["check"].drop(columns="sense").merge(truth[["use_id", "sense"]])
    after = dw2v.plot.senses(model, WORD, examples=pd.concat([examples, answers]), encoder=noise)
    guesses = pd.concat(dw2v.passages(model, query) for query in before.tables["senses"]["query"])
    right = len(answers.merge(guesses, on=["use_id", "sense"]))
    assert after.tables["accuracy"]["accuracy"][0] == right / 100
    table = after.tables["shares"]
    true = true_shares(truth, table)
    assert ((table["lower"] <= true) & (true <= table["upper"])).mean() >= 0.9
    np.testing.assert_allclose(table.groupby("period")["share"].sum(), 1)
    assert "blind check of 100" in after.methods and "unchecked" not in after.methods


def test_a_rise_that_the_check_denies_is_no_longer_told(model):
    lines = dw2v.passages(model, "apple").assign(sense=lambda table: table["section"])
    examples = lines.groupby("period").head(1)  # these count as true, so they must not make a rise themselves
    before = dw2v.plot.senses(model, "apple", examples=examples, encoder="corpus").tables
    moved = [
        dw2v.plot.senses(model, "apple", examples=pd.concat([examples, answers]), encoder="corpus").tables["test"][
            "moved"
        ][0]
        for answers in (before["check"].assign(sense=sense) for sense in (before["check"]["section"], "fruit"))
    ]
    assert before["test"]["moved"][0] and moved == [True, False]


@pytest.mark.parametrize("taught", [False, True])
def test_nothing_unchecked_states_a_share_and_its_exports_say_so(model, taught):
    lines = dw2v.passages(model, "apple").assign(sense=lambda table: table["section"])
    examples = lines.groupby("period").head(1) if taught else None
    picture = dw2v.plot.senses(model, "apple", examples=examples, encoder="corpus", caption=False)
    said = " ".join([picture.tables["test"]["sentence"][0], *(each.sentence for each in picture._answer.findings)])
    assert "unchecked" in said and not re.search("%|rose|fell|points", said)
    assert "(unchecked)" in picture.file("svg").decode() and "unchecked" in picture.methods
    assert not picture.tables["shares"]["checked"].any()


def test_a_checked_figure_has_intervals_its_rise_is_the_curves_and_popularity_says_what_it_counts(model):
    lines = dw2v.passages(model, "apple").assign(sense=lambda table: table["section"])
    examples = lines.groupby("period").head(1)
    check = dw2v.plot.senses(model, "apple", examples=examples, encoder="corpus").tables["check"]
    examples = pd.concat([examples, check.assign(sense=check["section"])])
    picture = dw2v.plot.senses(model, "apple", examples=examples, encoder="corpus")
    drawn, shares = picture.file("svg").decode(), picture.tables["shares"]
    written = " ".join(re.findall(r">([^<]+)</text>", drawn))  # a caption may break between any two words
    assert "95% intervals" in written and "unchecked" not in drawn
    rise = picture.tables["shifts"].query("stands and difference > 0").iloc[0]
    assert f"(computer) rose from {rise['share_before']:.0%}" in picture.tables["test"]["sentence"][0]
    totals = lines["period"].value_counts()
    for side in ("before", "after"):
        own = shares[(shares["label"] == "computer") & shares["period"].between(rise[side][:4], rise[side][-4:])]
        assert rise[f"share_{side}"] == pytest.approx(np.average(own["share"], weights=totals[own["period"]]), abs=1e-8)
    popularity = dw2v.plot.popularity(model, shares["query"][0])
    assert "as classified" in popularity.file("svg").decode() and "as classified" in popularity.methods


def test_lines_that_were_picked_are_no_check(model, truth, examples):
    picked = truth.tail(50).assign(check="yes")
    with pytest.warns(UserWarning, match="do not count yet"):
        assert not dw2v.senses(model, WORD, examples=pd.concat([examples, picked]), encoder="corpus")["checked"].any()


def test_one_sense_is_set_against_other(model, examples):
    with pytest.warns(UserWarning, match="Only one sense"):
        table = dw2v.senses(model, WORD, examples=examples.query("sense == 'barn'"), encoder="corpus")
    assert table["label"].unique().tolist() == ["barn", "other"]


def test_seeds(model):
    track = follow(Scope(opened(model)), WORD)
    assert set(track.ids[seeds_near(track.uses, follow(Scope(opened(model)), "barn").uses)]) < set(
        dw2v.passages(model, "barn")["use_id"]
    )
    assert find_senses(track).division.labels[seeds_found(find_senses(track).division, 2)].tolist() == [2] * 8


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["senses", "passages"])
def test_a_zip_remakes_its_figure_on_another_machine(model, examples, tmp_path, kind):
    named = examples.replace({"barn": "=farm, [old]"})
    picture = dw2v.plot.senses(model, WORD, examples=named, encoder="corpus")
    if kind == "passages":
        picture = dw2v.plot.passages(model, picture.tables["senses"].set_index("label")["query"]["=farm, [old]"])
    picture.save(tmp_path / "all.zip")
    zipfile.ZipFile(tmp_path / "all.zip").extractall(tmp_path)
    expected = (tmp_path / "figure.csv").read_text()
    (tmp_path / "figure.csv").unlink()
    command = shlex.split((tmp_path / "command.sh").read_text().splitlines()[-1])
    command[2] = str(opened(model).folder)
    home = os.environ | {"DW2V_HOME": str(tmp_path / "home")}
    subprocess.run([sys.executable, "-m", "dw2v_core", *command[1:]], cwd=tmp_path, env=home, check=True)
    assert (tmp_path / "figure.csv").read_text() == expected


def test_a_number_is_the_same_sense_or_is_refused(model):
    query = dw2v.senses(model, "apple", encoder="corpus")["query"][0]
    stamp = query.partition("@")[2]
    assert query in dw2v.plot.passages(model, "apple#1").command()
    assert f"--stamp={stamp}" in dw2v.plot.senses(model, "apple", names={1: "x"}, encoder="corpus").command()
    corpus = planted_corpus()
    other = dw2v.train(corpus[: len(corpus) * 3 // 4], "1y")
    assert len(dw2v.passages(other, "apple#1"))
    with pytest.raises(dw2v.Dw2vError, match="not those that were numbered"):
        dw2v.passages(other, query)
    with pytest.raises(dw2v.Dw2vError, match="not those that were numbered"):
        dw2v.senses(other, "apple", names={1: "x"}, stamp=stamp, encoder="corpus")
    with pytest.raises(dw2v.Dw2vError, match="not on this machine"):
        dw2v.passages(model, "apple#fruit~00000000")
