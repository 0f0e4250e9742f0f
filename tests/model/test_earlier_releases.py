"""Models that earlier releases saved open whole. Each was trained on the planted corpus; never write them anew."""

import hashlib
import json
import shutil
from pathlib import Path

import numpy as np
import pytest

import dw2v_core as dw2v
from dw2v_core.model.model import opened
from dw2v_core.uses.search import Uses
from dw2v_core.uses.vectors import solved
from planted import TOPICS, planted_corpus

DATA = Path(__file__).parents[1] / "data"
WITH_CHECKSUMS = DATA / "model-with-checksums"
WITH_ORIGIN = DATA / "model-with-origin"


@pytest.mark.parametrize(
    "folder", [DATA / "model-format-1", WITH_CHECKSUMS, WITH_ORIGIN], ids=lambda folder: folder.name
)
def test_its_arrays_and_settings_open_and_outlast_a_save(folder, tmp_path, run):
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    dw2v.load(folder).save(tmp_path / "copy")
    run("info", tmp_path / "copy", "--verify")
    model = dw2v.load(tmp_path / "copy")
    assert np.array_equal(model.vectors, np.load(folder / "vectors.npy"))
    assert np.array_equal(model.counts, np.load(folder / "counts.npy"))
    assert model.periods == [period["label"] for period in manifest["periods"]]
    assert model.settings.dimensions == manifest["shape"][2]


@pytest.mark.parametrize("folder", [DATA / "model-format-1", WITH_CHECKSUMS], ids=lambda folder: folder.name)
def test_a_query_is_solved_as_its_words_were(folder):
    model = opened(dw2v.load(folder))
    word = model.word_id("apple")
    vectors = solved(model, [Uses.of_words(model.corpus, [word], None)])[0, :, 0]
    np.testing.assert_allclose(vectors, model.vectors[:, word], atol=1e-4)


def test_its_vectors_text_and_metadata_give_what_was_planted():
    model, corpus = dw2v.load(WITH_CHECKSUMS), planted_corpus(documents_a_year=60)
    assert model.most_similar("apple", 2000)["word"][0] in TOPICS["fruit"]
    assert model.most_similar("apple", 2006)["word"][0] in [*TOPICS["computer"], "internet"]
    fruit = corpus[corpus["section"] == "fruit"]
    passages = dw2v.passages(model, "apple[section=fruit]", top=500)
    assert passages["match"].tolist() == ["Apple"] * fruit["text"].str.count("Apple").sum()


def test_one_with_a_record_of_its_origin_has_its_text_and_can_be_replaced(tmp_path, run):
    folder, corpus = shutil.copytree(WITH_ORIGIN, tmp_path / "old"), planted_corpus(documents_a_year=20)
    assert (folder / "origin.txt").exists()
    assert len(dw2v.passages(dw2v.load(folder), "apple", top=500)) == corpus["text"].str.count(r"(?i)\bapple\b").sum()
    corpus[1:].to_csv(tmp_path / "less.csv", index=False)
    assert "1 document that" in run("train", tmp_path / "less.csv", "--out", folder, fails=True)
    corpus[::-1].to_csv(tmp_path / "all.csv", index=False)
    run("train", tmp_path / "all.csv", "--dimensions=5", "--out", folder)
    assert dw2v.load(folder).settings.dimensions == 5
    assert not (folder / "origin.txt").exists()


def test_the_built_in_text_is_that_of_earlier_releases_so_their_labels_still_match(sotu):
    corpus = opened(sotu).corpus
    texts = sorted(each["text"] for each in corpus.documents(np.arange(len(corpus.rows))))
    assert hashlib.sha256("".join(texts).encode()).hexdigest()[:16] == "15e5cb05f8a38dd3"
