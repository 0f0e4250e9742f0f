"""Every table of Changes is about the chosen documents alone."""

import json

import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.changes.analysis import Changes
from dw2v_core.analyses.drivers import Drivers
from dw2v_core.analyses.verdict.turns import usual_moves
from dw2v_core.model.model import opened
from planted import TOPICS, planted_corpus

SMALL = {"period": "1y", "dimensions": 16}


def by_topic(texts, spans):
    return [[sum(word in words for word in text.rstrip(".").split()) for words in TOPICS.values()] for text in texts]


@pytest.fixture(scope="module")
def mixed():
    """From 2004 on, the wire moves “violin” to the sea and brings in “zeppelin”."""
    paper = planted_corpus().assign(source="paper")
    wire = paper[(paper["date"] >= "2004") & (paper["section"] == "sea")].assign(source="wire")
    wire["text"] = "Violin zeppelin " + wire["text"]
    return dw2v.train(pd.concat([paper, wire]), **SMALL)


def test_a_ranking_within_a_filter_has_nothing_of_the_other_documents(mixed):
    whole, part = (Changes(where=where).run(opened(mixed)).tables for where in ((), ("source=paper",)))
    assert [each["all"].set_index("word")["verdict"]["violin"] for each in (whole, part)] == ["changed", "ordinary"]
    assert "zeppelin" in set(whole["turnover"]["word"])
    assert set(part["turnover"]["word"]) == {"bruno", "internet", "alden"}
    assert not any("zeppelin" in table.to_csv() for table in part.values())
    pd.testing.assert_frame_equal(part["changes"], dw2v.changes(mixed, without=["source=wire"]))


def test_a_filtered_word_has_the_row_that_the_filtered_ranking_gives_it(mixed):
    options = {"where": ["source=paper"], "encoder": by_topic}
    ranked = dw2v.changes(mixed, top=500, **options).set_index("word").loc["violin"]
    asked = dw2v.changes(mixed, "violin", **options).iloc[0]
    typed = dw2v.changes(mixed, "violin[source=paper]", encoder=by_topic).iloc[0]
    numbers = ["effect", "p", "count_after", "meaning"]
    assert asked[numbers].tolist() == typed[numbers].tolist() == pytest.approx(ranked[numbers].tolist(), abs=0.01)
    assert ranked["meaning"] < 0.1 < dw2v.changes(mixed, "violin", encoder=by_topic)["meaning"].item()


def test_frequency_matched_words_are_counted_in_the_chosen_documents(mixed):
    scope = Changes(where=("section=sea",)).scope(opened(mixed))
    assert 0 < usual_moves(scope)["commonness"].max() <= scope.counts.sum(axis=0).max() / 2
    assert len(usual_moves(scope)) <= scope.counts.any(axis=0).sum() < len(mixed) / 2


def test_a_method_with_no_vectors_for_a_filter_refuses_to_rank_within_it():
    aligned = dw2v.train(planted_corpus(), method="aligned", **SMALL)
    with pytest.raises(dw2v.Dw2vError, match="no vectors for a part of the documents"):
        dw2v.changes(aligned, without=["section=sea"])


def test_findings_hold_the_tables_values_as_plain_data(model):
    changes, drivers = (kind(word="apple").run(opened(model)) for kind in (Changes, Drivers))
    (found,) = changes.findings
    assert (found.subject, found.verdict, found.period, found.second_period) == ("apple", "changed", "2004", None)
    assert found.effect == pytest.approx(changes.main_table["effect"].item())
    weights = {each.subject: each.weight for each in drivers.findings if each.kind == "driver"}
    assert weights == pytest.approx(drivers.data.set_index("word")["weight"].to_dict())
    assert json.loads(json.dumps(found.values, allow_nan=False)) == found.values
