import dataclasses
import zipfile

import numpy as np
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.gallery import suggested_words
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
    assert headlines.PACKED.stat().st_size <= 15e6
    model = dw2v.load("headlines")
    assert opened(model).stored_verdicts["word"].tolist() == model.words
    assert model.most_similar("obama", 2016, in_period=2004, topn=1)["word"][0] == "bush"
    assert dw2v.equivalents(model, "obama-2015", start=2018, end=2019, top=1)["word"].tolist() == ["trump"] * 2
    assert dw2v.popularity(model, "enron").set_index("period")["per_million"].idxmax() == "2002"
    picture = dw2v.plot.trajectory(model, "pippen")
    assert "New York Times" in picture.methods and picture.command().startswith("dw2v figure headlines ")
    assert "dw2v download nyt" in run("passages", "headlines", "apple", fails=True)


def test_only_the_papers_words_are_suggested_since_no_text_tells_formulas_apart():
    assert suggested_words(opened(dw2v.load("headlines"))) == ["amazon", "apple", "obama", "trump"]
