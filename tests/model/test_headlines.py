import dataclasses
import zipfile

import numpy as np
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.suggestions import suggested_words
from dw2v_core.compute.arrays import cosine
from dw2v_core.model import headlines
from dw2v_core.model.model import opened


def test_packing_keeps_directions_lengths_and_counts(model, tmp_path):
    details = {"periods": opened(model).manifest.periods, "settings": dataclasses.asdict(model.settings)}
    headlines.pack(tmp_path / "packed.zip", model.words, model.vectors, model.counts, details)
    (tmp_path / "model").mkdir()
    headlines.unpack(zipfile.ZipFile(tmp_path / "packed.zip"), tmp_path / "model", "key")
    again = dw2v.load(tmp_path / "model")
    assert (again.words, again.periods, again.counts.tolist()) == (model.words, model.periods, model.counts.tolist())
    assert cosine(again.vectors, model.vectors).min() > 0.99
    np.testing.assert_allclose(opened(again).norms, opened(model).norms, rtol=1e-3)


@pytest.mark.slow
def test_the_bundle_is_small_credited_and_answers_the_papers_queries(run):
    assert sum(file.stat().st_size for file in headlines.PACKED.parent.iterdir()) < 17e6
    model = dw2v.load("headlines")
    assert opened(model).stored_verdicts["word"].tolist() == model.words
    assert model.most_similar("obama", 2016, in_period=2004, topn=1)["word"][0] == "bush"
    assert dw2v.equivalents(model, "obama-2015", start=2018, end=2019, top=1)["word"].tolist() == ["trump"] * 2
    assert dw2v.popularity(model, "enron").set_index("period")["per_million"].idxmax() == "2002"
    picture = dw2v.plot.trajectory(model, "pippen")
    assert "New York Times" in picture.methods and picture.command().startswith("dw2v figure headlines ")
    assert "dw2v download nyt" in run("passages", "headlines", "apple", fails=True)


def test_the_papers_words_are_suggested_and_then_subjects_that_changed():
    model = dw2v.load("headlines")
    suggested = suggested_words(opened(model))
    assert suggested[:4] == ["amazon", "apple", "obama", "trump"] and "iraq" in suggested
    table = dw2v.changes(model, *suggested[4:])
    assert set(table["verdict"]) == {"changed"} and "formula" not in set(table["kind"])


@pytest.mark.parametrize("typed", ["New York", "climate change", "social media", "COVID-19", "he", "She"])
def test_phrases_and_stop_words_have_a_path_and_a_verdict_but_are_no_neighbours(typed):
    model = dw2v.load("headlines")
    table, name = dw2v.trajectory(model, typed), typed.lower().replace("-", " ")
    assert set(table["word"]) == {name} and "untested" not in set(table["verdict"])
    assert set(table["neighbor"]) <= set(model.words[: opened(model).trained_words]) - set(name.split())


def test_column_titles_are_formulas_and_stay_off_the_top():
    table = dw2v.changes(dw2v.load("headlines")).set_index("word")
    assert set(table.loc[["briefly", "sundays", "spends"], "kind"]) == {"formula"}
    assert {"lockdown", "zoom", "distancing"} <= set(table.index[:30])


def test_a_word_keeps_the_occurrences_of_its_phrases():
    counts = dw2v.popularity(dw2v.load("headlines"), "york", "new york").groupby("word")["count"].sum()
    assert counts["york"] > counts["new york"] > 0.9 * counts["york"]


def test_a_spelling_that_differs_in_punctuation_is_pointed_to(recwarn):
    dw2v.popularity(dw2v.load("headlines"), "AI", "A.I.")
    assert not recwarn.list
    with pytest.warns(dw2v.Dw2vWarning, match="“a.i.” is counted apart from “ai”, with 205 occurrences"):
        dw2v.popularity(dw2v.load("headlines"), "AI")
    with pytest.raises(dw2v.UnknownWordError) as caught:
        dw2v.popularity(dw2v.load("headlines"), "covid19")
    assert caught.value.suggestions[0] == "covid 19"


def test_a_word_too_rare_for_a_path_is_led_to_its_counts_and_passages(sotu):
    with pytest.raises(dw2v.UnknownWordError, match=r"too rare.*Popularity still counts it"):
        dw2v.trajectory(sotu, "lemon")
    with pytest.warns(dw2v.Dw2vWarning, match="is sparse"):
        assert dw2v.popularity(sotu, "lemon")["count"].sum() == len(dw2v.passages(sotu, "lemon")) == 1
