import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.compare import Compare
from dw2v_core.compute.arrays import cosine
from dw2v_core.drawing.style import Style
from dw2v_core.following.follow import follow
from dw2v_core.model.model import opened
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.vectors import solved, undated
from planted import TOPICS, planted_corpus


def test_curves_are_the_cosines_of_the_models_vectors(model):
    curves = (
        Compare(word="apple", also=("pear",), period="2001")
        .run(opened(model))
        .data.groupby(["measure", "word"])["value"]
        .agg(list)
    )
    apple, pear = (model.vectors[:, opened(model).word_id(word)] for word in ("apple", "pear"))
    assert curves["Similarity to “apple”", "pear"] == pytest.approx(cosine(apple, pear))
    assert curves["Distance from itself in 2001", "apple"] == pytest.approx(1 - cosine(apple, apple[1]), abs=1e-6)
    assert curves["Distance from itself in the period before", "pear"] == pytest.approx(
        1 - cosine(pear[1:], pear[:-1]), abs=1e-6
    )


def test_each_word_is_measured_from_its_own_first_use(model):
    curves = Compare(word="apple", also=("internet",)).run(opened(model)).data
    own = curves.query("word == 'internet' and measure == 'Distance from itself in its first period of use'")
    vectors = model.vectors[4:, opened(model).word_id("internet")]
    assert own["value"].tolist() == pytest.approx(
        [np.nan] * 4 + [*1 - cosine(vectors, vectors[0])], abs=1e-6, nan_ok=True
    )
    assert curves["present"].tolist() == (curves["count"] >= 3).tolist()


@pytest.mark.parametrize("min_count", [0, 3])
def test_no_value_or_interval_rests_on_a_period_without_uses(model, min_count):
    answer = Compare(word="lighthouse", also=("ship",), intervals=True, min_count=min_count).run(opened(model))
    likeness = answer.data["measure"].str.startswith("Similarity")
    assert answer.data["lower"][~likeness].isna().all() and answer.data["chance"][likeness].isna().all()
    for column in ("value", "lower", "upper"):
        gaps = (
            answer.data[answer.data[column].fillna(answer.data["chance"]).isna()]
            .groupby(["measure", "word"])["period"]
            .agg(list)
        )
        assert gaps.to_dict() == {
            ("Similarity to “lighthouse”", "ship"): ["2003"],
            ("Distance from itself in 2000", "lighthouse"): ["2003"],
            ("Distance from itself in the period before", "lighthouse"): ["2003", "2004"],
        }
    bands = [trace for trace in answer.draw(Style()).data if trace.fill]
    assert (
        sum(band.x.count(None) + 1 for band in bands) == 3 * 2 + 2
    )  # each curve with a gap has a band on either side of it


@pytest.mark.parametrize("intervals", [False, True])
def test_a_word_with_no_uses_in_the_reference_is_unmeasurable(model, intervals):
    answer = Compare(word="internet", also=("laptop",), period="2001", intervals=intervals).run(opened(model))
    assert set(answer.data.query("measure == 'Distance from itself in 2001'")["word"]) == {"laptop"}
    assert answer.tables["neighbors"].empty
    assert len(answer.warnings) == 1 and "“internet” does not occur in 2001" in answer.warnings[0]


@pytest.mark.slow
def test_intervals_cover_the_mean_over_fresh_corpora():
    def curves(seed):
        corpus = planted_corpus(seed, 180)
        random = np.random.default_rng(seed)
        corpus["text"] += np.where(
            corpus["section"].isin(["sea", "farm"]) & (random.random(len(corpus)) < 0.4), " crane", ""
        )
        view = Compare(word="crane", also=("anchor", "tractor"), intervals=True)
        return view.run(opened(dw2v.train(corpus, period="1y", dimensions=6))).data.query(
            "measure.str.startswith('Similarity')"
        )

    runs = pd.concat(map(curves, range(24)))
    truth = runs.groupby(["word", "period"])["value"].transform("mean")
    coverage = truth.between(runs["lower"], runs["upper"]).mean()
    print(f"coverage {coverage:.3f}")
    assert 0.88 <= coverage <= 0.995


def test_a_changed_word_leaves_chance_and_steady_words_do_not(model):
    def above(word):
        curves = dw2v.compare(model, word, panel="displacement")[1:]
        return (curves["value"] > curves["chance"]).tolist()

    assert above("apple")[3:] == [True] * 4
    assert np.mean([above(word) for word in TOPICS["music"] + TOPICS["farm"]]) <= 0.05


@pytest.mark.parametrize("pmi", ["paper", "tapered"])
def test_shuffling_within_one_period_gives_the_trained_vectors(pmi):
    model = opened(dw2v.train(planted_corpus(), "1y", dimensions=16, pmi=pmi))
    track = follow(Scope(model), "apple")
    np.testing.assert_allclose(undated(model, track.uses, 2, 2)[-1], track.vectors, atol=1e-3)


@pytest.mark.filterwarnings("ignore:About .* repeats")
def test_repeats_of_a_document_are_one_unit():
    corpus = planted_corpus(documents_a_year=120)
    notice = {"date": "2005-06-01", "text": "violin barn wheat silo hay", "section": "farm"}
    model = dw2v.train(pd.concat([corpus, pd.DataFrame([notice] * 12)]), "1y", dimensions=16)
    curves = dw2v.compare(model, "violin", panel="displacement").set_index("period")
    assert curves["value"].idxmax() == "2005" and curves.loc["2005", "value"] <= curves.loc["2005", "chance"]

    def spread(documents):
        # Without tapering, planted words of one topic have all but the same contexts in every resampling.
        trained = opened(dw2v.train(documents, "1y", dimensions=16, pmi="tapered"))
        copies = solved(trained, [follow(Scope(trained), word).uses for word in ("violin", "piano")], 100)[1:]
        return cosine(copies[:, :, 0], copies[:, :, 1]).std(axis=0).mean()

    assert spread(pd.concat([corpus] * 4)) > 0.7 * spread(corpus) > 0.001  # four times the documents would halve it


def test_a_model_that_cannot_show_chance_says_so():
    picture = dw2v.plot.compare(dw2v.load("headlines"), "amazon")
    assert picture.tables["curves"]["chance"].isna().all()
    assert "cannot show how much" in " ".join(note.text for note in picture.figure.layout.annotations).replace(
        "<br>", " "
    )
