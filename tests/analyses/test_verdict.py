import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.trajectory.path import trace
from dw2v_core.analyses.verdict import Verdict
from dw2v_core.analyses.verdict.significance import Contexts
from dw2v_core.following.follow import follow
from dw2v_core.model.model import opened
from dw2v_core.uses.scope import Scope
from planted import TOPICS, YEARS, planted_corpus, uses_of

SMALL = {"period": "1y", "dimensions": 16}
pytestmark = pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")


def contexts_of(vectors, sizes):
    slots = np.repeat(np.arange(len(sizes)), sizes)
    return Contexts(vectors.astype(np.float32), np.zeros(len(slots), int), slots, (len(sizes), 1))


@pytest.mark.parametrize(("early", "gap"), [(6, 0.7), (6, 1.3), (30, 0.3), (30, 0.55)])
def test_p_agrees_with_real_permutations(early, gap):
    random = np.random.default_rng(1)
    vectors = random.standard_t(5, (60, 12)) + 0.5
    vectors[:early, :4] += gap
    gram = vectors @ vectors.T * (1 - np.eye(60))
    one = random.permuted(np.tile(np.arange(60) < early, (40_000, 1)), axis=1) * 1.0
    one[0], late = np.arange(60) < early, 60 - early
    within, across, others = (np.vecdot(a @ gram, b) for a, b in ((one, one), (one, 1 - one), (1 - one, 1 - one)))
    statistics = within / (early * (early - 1)) + others / (late * (late - 1)) - 2 * across / (early * late)
    exact = np.mean(statistics >= statistics[0])
    assert contexts_of(vectors, [early, late]).p_by_cut().item() == pytest.approx(exact, rel=0.3, abs=0.001)


def test_the_search_over_cuts_is_paid_for():
    random = np.random.default_rng(0)
    words, slots = np.repeat(np.arange(3000), 40), np.tile(np.repeat(np.arange(20), 2), 3000)
    contexts = Contexts(random.normal(size=(len(words), 8)).astype(np.float32), words, slots, (20, 3000))
    assert np.mean(contexts.p_by_cut()[2:-2].min(axis=0) <= 0.01) > 0.05
    assert 0.005 < np.mean(contexts.p_values() <= 0.01) < 0.018


@pytest.fixture(scope="module")
def histories():
    every = dict.fromkeys(YEARS, 20)
    added = [
        uses_of("mouse", "farm", dict.fromkeys(YEARS[:3], 40)),
        uses_of("mouse", "computer", dict.fromkeys(YEARS[3:6], 40)),
        uses_of("mouse", "music", dict.fromkeys(YEARS[6:], 40)),
        uses_of("bridge", "farm", {2000: 6}),
        uses_of("bridge", "sea", dict.fromkeys(YEARS[1:5], 30)),
        uses_of("bridge", "music", dict.fromkeys(YEARS[5:], 30)),
        uses_of("drone", "music", dict.fromkeys(YEARS[:4], 2)),
        uses_of("drone", "government", dict.fromkeys(YEARS[4:], 60)),
        uses_of("scythe", "farm", dict.fromkeys(YEARS, 3)),
        uses_of("tiller", "farm", every),
    ]
    return dw2v.train(pd.concat([planted_corpus(), *added]), **SMALL)


@pytest.mark.parametrize(
    ("word", "verdict", "turns"),
    [
        ("apple", "changed", {"2004"}),
        ("mouse", "changed", {"2003", "2006"}),
        ("drone", "changed", {"2004"}),
        ("internet", "arrived", {"2004"}),
        ("tiller", "ordinary", None),
        ("scythe", "too few uses", None),
        ("tiller[section=farm]", "ordinary", None),
        ("president bruno", "arrived", {"2004"}),
    ],
)
def test_every_analysis_gives_the_one_verdict(histories, word, verdict, turns):
    row = dw2v.changes(histories, word).iloc[0]
    assert row["verdict"] == verdict
    assert turns is None or set(row[["period", "second_period"]].dropna()) == turns
    if word in histories:
        listed = dw2v.changes(histories).set_index("word").loc[word]
        pd.testing.assert_series_equal(listed.drop("q"), row.drop(["word", "q"]), check_names=False, rtol=1e-4)
    pictures = [getattr(dw2v.plot, name)(histories, word) for name in ("trajectory", "compare", "senses", "changes")]
    (sentence,) = {each.tables["verdicts"]["sentence"].item() for each in pictures}
    assert all(sentence in each.methods for each in pictures)
    for table in (dw2v.trajectory, dw2v.compare, dw2v.senses):
        assert set(table(histories, word)["verdict"]) == {verdict}


def test_a_thin_first_period_does_not_set_the_date(histories):
    rows = [dw2v.changes(histories, "bridge", start=start).iloc[0] for start in (2000, 2001)]
    assert [(row["verdict"], row["period"]) for row in rows] == [("changed", "2005")] * 2


def journey(model, word):
    table, model = dw2v.trajectory(model, word), opened(model)
    return trace([follow(Scope(model), word)], model.period_range(), table, "pca", 3)


@pytest.mark.parametrize(
    ("word", "firsts"), [("mouse", ["2000", "2003", "2006"]), ("apple", ["2000", "2004"]), ("scythe", ["2000"])]
)
def test_chapters_begin_at_the_verdicts_turns(histories, word, firsts):
    assert journey(histories, word).chapters["first"].tolist() == firsts


def test_thin_periods_that_the_test_counts_are_named(histories):
    assert journey(histories, "drone").undrawn.endswith("too sparse to draw: 8 in 2000–2003.")
    assert journey(histories, "apple").undrawn == ""


def test_repeats_are_no_evidence_and_are_counted():
    rare = pd.concat([uses_of("crane", "farm", {2001: 3, 2002: 3}), uses_of("crane", "sea", {2005: 2, 2006: 2})])
    model = dw2v.train(pd.concat([planted_corpus(), *[rare] * 10]), **SMALL)
    picture = dw2v.plot.trajectory(model, "crane")
    assert picture.tables["verdicts"]["verdict"].item() == "too few uses"
    assert "Documents that repeat another: 90." in picture.methods


def test_a_passage_quoted_in_other_documents_is_one_piece_of_evidence():
    quoted = pd.concat([uses_of("crane", "farm", {2000: 4, 2002: 4}), uses_of("crane", "sea", {2005: 1, 2006: 1})])
    documents = [quoted.assign(text=quoted["text"] + f" {word}") for word in TOPICS["music"]]
    model = dw2v.train(pd.concat([planted_corpus(), *documents]), **SMALL)
    assert dw2v.changes(model, "crane")["verdict"].item() == "too few uses"


def test_a_daily_headline_stands_in_no_period_more_than_another():
    daily = uses_of("crane", "music", {2000: 80})["text"]
    repeated = pd.DataFrame([{"date": f"{year}-01-01", "text": text} for year in YEARS for text in daily])
    model = dw2v.train(pd.concat([planted_corpus(), repeated]), **SMALL)
    counts = follow(Scope(opened(model)), "crane").uses.distinct().counts()
    assert counts.sum() == 80 and counts.max() <= 20
    assert dw2v.changes(model, "crane")["verdict"].item() == "ordinary"


def test_without_text_only_shipped_verdicts_conclude(model, tmp_path):
    headlines = dw2v.load("headlines")
    table = dw2v.changes(headlines, "amazon", "hospital", "covid")
    assert table["verdict"].tolist() == ["changed", "ordinary", "arrived"]
    assert set(dw2v.trajectory(headlines, "amazon")["verdict"]) == {"changed"}
    assert dw2v.changes(headlines).set_index("word").loc["amazon", "period"] == table["period"][0]
    imported = dw2v.import_vectors(dw2v.export_vectors(model, tmp_path), aligned=True)
    for each, word, span in ((headlines, "amazon", {"start": 2000}), (imported, "apple", {})):
        row = dw2v.plot.trajectory(each, word, **span).tables["verdicts"].iloc[0]
        assert row["verdict"] == "untested" and "no text" in row["sentence"]
    assert len(journey(imported, "apple").chapters) == 1
    whole, part = (dw2v.plot.trajectory(headlines, "amazon", start=year).tables["verdicts"] for year in (1997, 2000))
    assert part["sentence"][0].startswith("Over the whole span, 1997–2021: " + whole["sentence"][0][:40])


def test_plain_changes_in_real_text(sotu):
    table = dw2v.changes(sotu, "energy", "security", "union", "december", "water", "congress")
    assert table["verdict"].tolist() == ["changed"] * 3 + ["ordinary"] * 3


@pytest.mark.parametrize("verdict", ["ordinary", "too few uses"])
@pytest.mark.parametrize(
    ("effect", "p", "reason"),
    [
        (
            0.4,
            0.0001,
            "its contexts shifted more than expected by chance, but many frequency-matched words moved as far",
        ),
        (2.0, 0.03, "it moved further than frequency-matched words, but chance could explain that"),
    ],
)
def test_a_word_that_did_not_change_is_told_which_condition_failed(verdict, effect, p, reason):
    row = {"subject": "war", "verdict": verdict, "period": "1914", "effect": effect, "p": p, "span": "1900–1950"}
    free = Verdict(**row).sentence
    dated = Verdict(**row, named=True, span_before="1911–1913", span_after="1914–1916").sentence
    assert free.endswith(f": {reason}.") and dated.endswith(f": {reason}.")
    assert "in 1900–1950" in free and dated.startswith(
        "At the date that was named, 1914 (1911–1913 against 1914–1916), "
    )
