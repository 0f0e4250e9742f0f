import json

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import fbeta_score

import dw2v_core as dw2v
from dw2v_core.analyses.evaluation import alignment, clustering, gold
from dw2v_core.analyses.evaluation.analysis import Evaluation
from dw2v_core.analyses.picture import Picture
from dw2v_core.analyses.suggestions import preset_words
from dw2v_core.cli.main import main
from dw2v_core.compute.arrays import unit
from dw2v_core.drawing.style import Style
from dw2v_core.model.model import opened
from planted import TOPICS, planted_corpus

PAIRS = "bruno-2006,alden-2001\nviolin-2000,violin-2007\nbruno-2006,nobody-2001\nalden-1990,alden-2001\n"


def test_scores_worked_out_by_hand():
    ranked = pd.DataFrame(
        {
            "rank": [1, 2, 4, 10, 11, np.inf, 1],
            "changed": [False, True, True, True, True, True, False],
            "known": [True] * 5 + [False, True],
            "in_range": [True] * 6 + [False],
            "gap": [1, 1, 2, 2, 2, 2, 9],
        }
    )
    table = alignment.scores(ranked).set_index("pairs")
    assert table["MRR"].tolist() == pytest.approx([1.85 / 6, 1, 0.85 / 5])
    assert table.loc["all", "MP@1":].tolist() == pytest.approx([1 / 6, 2 / 6, 3 / 6, 4 / 6, 6, 1, 1, 5 / 6])
    assert alignment.by_gap(ranked)["MRR"].tolist() == pytest.approx([0.75, 0.35 / 4])


def test_ranks_are_those_of_most_similar(model):
    words = model.most_similar("bruno", 2006, in_period=2001, topn=12)["word"]
    pairs = gold.parse_gold("\n".join(f"bruno-2006,{word}-2001" for word in [*words, "bruno"]))
    assert alignment.ranked_pairs(opened(model), pairs, 3)["rank"].tolist() == [*range(1, 13), np.inf]


@pytest.mark.filterwarnings("ignore:Skipped as")
@pytest.mark.parametrize(
    "text",
    [PAIRS, "My roles\nquery;answer\n\n" + PAIRS.replace(",", "; ").replace("\n", "\r\n"), PAIRS.replace(",", "\t")],
)
def test_pairs_as_people_save_them(text):
    assert gold.parse_gold(text).iloc[0].tolist() == ["bruno", "2006", "alden", "2001"]
    assert len(gold.parse_gold(text)) == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [("", "not a test set"), (PAIRS + "a,b\n", "Line 5"), ("Word,Year,Section\na,2000\n", "Line 2")],
)
def test_a_bad_test_set_is_explained(text, message):
    with pytest.raises(dw2v.Dw2vError, match=message):
        gold.parse_gold(text)


@pytest.mark.parametrize(
    "line",
    [
        "bruno 2006,alden 2001",
        "bruno2006,alden2001",
        "bruno_2006,alden_2001",
        "bruno-2006,alden",
        "bruno 2006,alden",
        "bruno-06,alden-01",
        "bruno-2006 alden-2001",
        "bruno-2006;alden-2001",
        "bruno,2006,alden,2001",
        "bruno-2006",
        "bruno,alden\n" * 9,
    ],
)
def test_a_mistyped_pair_is_not_taken_for_a_heading(line):
    with pytest.raises(dw2v.Dw2vError, match="Line 2 of the test set is “bruno"):
        gold.parse_gold(f"# roles\n{line}\n{PAIRS}")


@pytest.mark.parametrize("heading", ["Roles 1990-2016", "Roles, 1990-2016", "word1,word2", "query,answer"])
def test_a_heading_is_skipped_and_that_is_said(heading):
    with pytest.warns(dw2v.Dw2vWarning, match="heading: line 1"):
        assert len(gold.parse_gold(f"{heading}\n{PAIRS}")) == 4


@pytest.mark.filterwarnings("error::dw2v_core.Dw2vWarning")
def test_the_librarys_warning_reaches_the_answer_and_the_command_once(model, capsys):
    assert sum("only 0 of its 360" in each for each in Evaluation().run(opened(model)).warnings) == 1
    main(["evaluate", str(model.folder)])
    assert capsys.readouterr().err.count("The default test set") == 1


def test_labels_that_differ_only_in_case_are_one_class(tmp_path):
    (tmp_path / "triplets.csv").write_text("Word;Section;Year\nship;sea;2001\nsail;Sea;2002\nhay;Farm;2001\n")
    assert gold.read_gold(tmp_path / "triplets.csv")["label"].tolist() == ["sea", "sea", "farm"]


def test_queries_without_uses_are_counted_in_a_warning(model):
    with pytest.warns(dw2v.Dw2vWarning, match="In 1 of 4 scored pairs"):
        dw2v.evaluate(model, gold.parse_gold(PAIRS + "bruno-2001,bruno-2006"))


def test_the_command_reports_coverage(run, model, tmp_path):
    (tmp_path / "pairs.csv").write_text(PAIRS.upper())
    everything = json.loads(run("evaluate", model.folder, tmp_path / "pairs.csv", "--format", "json"))[0]
    assert [everything[name] for name in ("scored", "unknown", "out_of_range")] == [3, 1, 1]


def test_pairwise_f_equals_scikit_learns_on_all_pairs():
    truth, labels = np.random.default_rng(0).integers(4, size=(2, 40))
    upper = np.triu_indices(40, 1)
    expected = fbeta_score((truth[:, None] == truth)[upper], (labels[:, None] == labels)[upper], beta=5)
    assert clustering.pairwise_f(truth, labels) == pytest.approx(expected)
    assert clustering.pairwise_f(np.array([0, 0, 1, 1]), np.array([0, 0, 0, 1])) == pytest.approx(26 / 53)


def test_spherical_kmeans_ends_at_a_fixed_point_and_ignores_length():
    random = np.random.default_rng(0)
    points = random.normal(size=(200, 5))
    labels = clustering.spherical_kmeans(points * 2.0 ** random.integers(-5, 5, (200, 1)), 6, seed=0)
    centres = unit(np.array([unit(points[labels == each]).sum(axis=0) for each in range(6)]))
    assert ((points @ centres.T).argmax(axis=1) == labels).all()


def test_triplets_follow_the_papers_rule(model):
    table = clustering.triplets(opened(model), "Section")
    assert set(table.query("label == 'music'")["word"]) == set(TOPICS["music"])
    assert table.query("word == 'apple'")[["label", "year"]].to_numpy().tolist() in (
        [["fruit", "2000"], ["computer", "2004"]],
        [["computer", "2004"], ["fruit", "2000"]],
    )
    assert dw2v.evaluate(model, column="section")["NMI"][0] > 0.85


def test_smoothing_survives_thinning_and_separate_training_does_not(model, monkeypatch):
    monkeypatch.setattr("dw2v_core.analyses.evaluation.alignment.RATES", (1.0, 0.001))
    triplets = pd.DataFrame(
        [(word, topic, 2001) for topic, words in TOPICS.items() for word in words], columns=["word", "topic", "year"]
    )
    pairs = gold.parse_gold("\n".join(f"{word}-2000,{word}-2001" for word in triplets["word"]))
    aligned = dw2v.train(planted_corpus(), period="1y", dimensions=16, method="aligned")
    ours, theirs = (
        dw2v.evaluate(each, pairs, test="robustness").set_index("rate")["MP@10"] for each in (model, aligned)
    )
    assert ours[0.001] > 0.9 and theirs[1.0] > 0.7 and theirs[0.001] < 0.3


@pytest.mark.filterwarnings("error::dw2v_core.Dw2vWarning")
def test_the_built_in_roles_fit_the_built_in_corpus(sotu):
    scores = dw2v.evaluate(sotu).iloc[0]
    assert scores["coverage"] == 1 and scores["MRR"] > 0.2


def test_the_built_in_roles_warn_on_a_corpus_of_other_years(model):
    with pytest.warns(dw2v.Dw2vWarning, match="only 0 of its 360 pairs"):
        dw2v.evaluate(model)


@pytest.mark.parametrize("details", [{}, {"column": "section"}])
def test_the_figure_is_drawn_even_when_nothing_is_covered(model, details):
    request = Evaluation(**details)
    answer = request.run(opened(model))
    assert bool(answer.warnings) == (not details)
    assert model.folder.name.encode() in Picture(opened(model), request, answer, Style()).file("svg")


def test_preset_words_are_offered_only_where_the_model_has_them(model, sotu):
    assert preset_words(opened(sotu)) == ["energy", "discipline", "values", "health"]
    assert preset_words(opened(model)) == []
