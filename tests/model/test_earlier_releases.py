"""Models that earlier releases saved open whole. Each was trained on the planted corpus; never write them anew."""

import json
from pathlib import Path

import numpy as np
import pytest

import dw2v_core as dw2v
from planted import TOPICS, planted_corpus

DATA = Path(__file__).parents[1] / "data"
WITH_CHECKSUMS = DATA / "model-with-checksums"


@pytest.mark.parametrize("folder", [DATA / "model-format-1", WITH_CHECKSUMS], ids=lambda folder: folder.name)
def test_its_arrays_and_settings_open_and_outlast_a_save(folder, tmp_path, run):
    manifest = json.loads((folder / "manifest.json").read_text(encoding="utf-8"))
    dw2v.load(folder).save(tmp_path / "copy")
    run("info", tmp_path / "copy", "--verify")
    model = dw2v.load(tmp_path / "copy")
    assert np.array_equal(model.vectors, np.load(folder / "vectors.npy"))
    assert np.array_equal(model.counts, np.load(folder / "counts.npy"))
    assert model.periods == [period["label"] for period in manifest["periods"]]
    assert model.settings.dimensions == manifest["shape"][2]


def test_its_vectors_text_and_metadata_give_what_was_planted():
    model, corpus = dw2v.load(WITH_CHECKSUMS), planted_corpus(documents_a_year=60)
    assert model.most_similar("apple", 2000)["word"][0] in TOPICS["fruit"]
    assert model.most_similar("apple", 2006)["word"][0] in [*TOPICS["computer"], "internet"]
    fruit = corpus[corpus["section"] == "fruit"]
    passages = dw2v.passages(model, "apple[section=fruit]", top=500)
    assert passages["match"].tolist() == ["Apple"] * fruit["text"].str.count("Apple").sum()
