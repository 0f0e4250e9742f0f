"""What is typed is understood, or the answer says why not."""

import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.equivalence import Equivalence
from dw2v_core.analyses.evaluation.analysis import Evaluation
from dw2v_core.model.opened import open_model
from dw2v_core.model.spelling import close_spellings


def test_close_spellings_are_blind_to_accents_and_case():
    assert close_spellings("VENAJA", ["venaje", "Venäjä", "suomi"]) == ["Venäjä", "venaje"]
    assert close_spellings("ääni", ["aani"]) == ["aani"]


def test_a_query_can_be_typed_as_it_is_printed(model, run):
    first, second = (f"{word}, {period}" for word, period in zip(model.words[:2], model.periods, strict=False))
    answer = Equivalence(word=first, also=tuple(second.split(", "))).run(open_model(model.folder))
    assert list(answer.data["query"].unique()) == [first, second]
    assert set(dw2v.equivalents(model, first)["query"]) == {first}
    for arguments in ([first], first.split()):
        assert first in run("equivalents", model.folder, *arguments)


def test_no_setting_is_ignored_in_silence(model):
    (one, two), (early, late) = model.words[:2], model.periods[:2]
    request = Equivalence(
        word=f"{one}-{early}", also=(two,), period=late, start=late, targets=(early,), exclude=("the", one)
    )
    answer = request.run(open_model(model.folder))
    assert list(answer.data["query"].unique()) == [f"{one}, {early}", f"{two}, {late}"]
    assert one not in set(answer.tables["answers"]["word"])
    for part in ("names its own period", "is not used", "never an answer"):
        assert part in " ".join(answer.warnings)


def test_a_period_with_no_answer_has_no_numbers(model):
    answer = Equivalence(word=model.words[0], min_count=10**6).run(open_model(model.folder))
    assert set(answer.tables["by-period"]["1"]) == {"(none)"}


def test_clustering_says_when_there_are_too_few_words(model):
    gold = pd.DataFrame({"word": model.words[:4], "label": list("aabb"), "year": model.periods[0]})
    assert "too few to make 10" in Evaluation(gold=gold).run(open_model(model.folder)).warnings[0]


@pytest.mark.parametrize("query", ["pea*", "apple|pear", "apple#1", "apple[section=fruit]"])
def test_most_similar_does_not_call_a_query_absent(model, query):
    with pytest.raises(dw2v.UnknownWordError, match=r"is a query.*dw2v\.trajectory"):
        model.most_similar(query, 2000)
