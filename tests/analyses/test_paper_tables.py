import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.evaluation import paper_tables
from dw2v_core.analyses.evaluation.analysis import Evaluation
from dw2v_core.analyses.evaluation.published import published
from dw2v_core.model.model import opened

PAIRS = "bruno-2006,alden-2001\nviolin-2000,violin-2007\n"


def test_the_headlines_have_a_test_set_of_their_own_and_score_as_recorded():
    scores = dw2v.evaluate(dw2v.load("headlines")).iloc[0]
    assert scores["scored"] >= 200 and scores["out_of_range"] == 0 and scores["coverage"] > 0.9
    assert scores["MRR"] == pytest.approx(
        paper_tables.recorded().tables[7].set_index("Method")["MRR"]["As bundled"], abs=0.002
    )


def test_recorded_tables_have_the_papers_layout():
    ours = paper_tables.recorded()
    assert "recorded" in ours.source
    for number in range(4, 9):
        theirs = published(number)
        assert list(ours.tables[number]) == list(theirs)
        assert ours.tables[number]["Method"][: len(theirs)].tolist() == theirs["Method"].tolist()


def test_every_method_is_trained_and_the_model_scores_as_on_evaluation(model, tmp_path, monkeypatch):
    monkeypatch.setattr("dw2v_core.analyses.evaluation.alignment.RATES", (1.0, 0.001))
    (gold := tmp_path / "pairs.csv").write_text(PAIRS)
    done = set()
    ours = paper_tables.train_and_score(opened(model), str(gold), "section", lambda step, at, total: done.add(at))
    assert done == set(range(5))
    nmi, changed = ours.tables[4].set_index("Method")["10 clusters"], ours.tables[7].set_index("Method")["MRR"]
    assert nmi["Our default"] == dw2v.evaluate(model, column="section")["NMI"][0]
    assert changed["Our default"] == 1
    assert ours.tables[6]["MRR"].iloc[-1] == dw2v.evaluate(model, gold)["MRR"][0]
    assert ours.tables[8]["r"].tolist() == ["100%", "0.1%"] * 2
    assert "can differ from the alignment test's" in ours.remarks[8]


def test_nothing_is_trained_where_no_test_suits(model):
    ours = paper_tables.train_and_score(opened(model), None, None, lambda *step: pytest.fail("it trained"))
    assert not ours.tables and "no metadata" in ours.remarks[4] and "No pair" in ours.remarks[6]


@pytest.mark.parametrize("column", ["party", "president"])
def test_clustering_by_who_held_the_floor_has_a_reason_and_no_score(sotu, column):
    with pytest.warns(dw2v.Dw2vWarning, match=f"by {column} has no meaningful score"):
        assert dw2v.evaluate(sotu, column=column)[["NMI", "F"]].isna().all(axis=None)


def test_robustness_says_why_it_differs_from_alignment(model):
    request = Evaluation(test="robustness")
    assert "can differ from the alignment test's" in request.notes(request.scope(opened(model)))[0]
