import warnings

import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.model.model import opened
from planted import planted_corpus


def test_public_attributes(model):
    assert model.periods == [str(year) for year in range(2000, 2008)]
    assert (model.vectors.shape, model.vectors.dtype) == ((8, 78, 16), np.float32)
    assert isinstance(model.vectors, np.memmap)
    assert model.counts.shape == (8, len(model.words))
    np.testing.assert_allclose(opened(model).norms, np.linalg.norm(model.vectors, axis=2), rtol=1e-5)
    assert "apple" in model and "the" not in model


@pytest.mark.parametrize(("in_period", "target"), [(None, 6), ("2006-05-01", 6), (2001, 1)])
def test_most_similar_ranks_the_searched_periods_words_by_cosine(model, in_period, target):
    query, vectors = model.vectors[6, model.words.index("apple")], model.vectors[target]
    cosines = vectors @ query / np.linalg.norm(vectors, axis=1) / np.linalg.norm(query)
    table = pd.DataFrame({"word": model.words, "similarity": cosines, "count": model.counts[target]})
    table = table[(table["count"] >= 3) & ((table["word"] != "apple") | (target != 6))]
    expected = table.sort_values("similarity", ascending=False, ignore_index=True)

    found = model.most_similar("apple", 2006, in_period, topn=40)
    if target != 6:  # in another period the same 40 are reranked
        found = found.sort_values("similarity", ascending=False, ignore_index=True)
    pd.testing.assert_frame_equal(found, expected[:40], atol=1e-5)
    everything = model.most_similar("apple", 2006, in_period, topn=1000)
    assert sorted(everything["word"]) == sorted(expected["word"])
    assert ("apple" in everything["word"].tolist()) == (target != 6)


def test_a_word_absent_from_a_period_is_no_answer_unless_asked_for(model):
    assert "internet" not in model.most_similar("internet", 2007, 2000, topn=1000)["word"].tolist()
    unfiltered = model.most_similar("internet", 2007, 2000, topn=1000, min_count=0)
    assert unfiltered.set_index("word")["count"]["internet"] == 0


def test_only_a_rare_query_warns(model):
    with pytest.warns(dw2v.Dw2vWarning, match="“lighthouse” has only 0 occurrences in 2003"):
        assert len(model.most_similar("lighthouse", 2003)) == 10
    with warnings.catch_warnings(action="error"):
        model.most_similar("lighthouse", 2002, in_period=2003)


def test_bad_arguments(model):
    with pytest.raises(dw2v.Dw2vError, match="topn"):
        model.most_similar("apple", 2000, topn=0)
    with pytest.raises(dw2v.Dw2vError, match="no period “1999”"):
        model.most_similar("apple", 2000, in_period=1999)
    with pytest.raises(dw2v.Dw2vError, match="earlier period first"):
        opened(model).period_range(2005, 2001)


@pytest.mark.parametrize("typed", [" Apple ", "APPLE", "apple’s", "“apple”", "ａｐｐｌｅ"])
def test_typed_spellings(model, typed):
    assert model.words[opened(model).word_id(typed)] == "apple"


@pytest.fixture(scope="module")
def capped():
    table = planted_corpus(documents_a_year=120)
    table.loc[0, "text"] += " Pearl 1999 quince quince quince medlar she"
    return dw2v.train(table, "1y", dimensions=4, min_count=2, max_words=80, keep_words=["Medlar", "she"])


@pytest.mark.parametrize(
    ("typed", "reason", "suggestions"),
    [
        ("The", "is a stop word", []),
        ("1999", "is a number", []),
        ("pearl", "occurs 1 time, and this model needs 2", ["pear"]),
        ("quince", "occurs 3 times, and this model keeps only the 80 commonest", ["juice"]),
        ("keybord", "does not occur in this corpus", ["keyboard"]),
        ("the apple tart", "more than one word", ["apple", "tart"]),
        ("  ", "Type a word", []),
        ("?!", "does not occur", []),
    ],
)
def test_an_unknown_word_gets_its_reason(capped, typed, reason, suggestions):
    with pytest.raises(dw2v.UnknownWordError, match=reason) as caught:
        capped.most_similar(typed, 2000)
    assert caught.value.suggestions == suggestions
    assert isinstance(caught.value, KeyError)


def test_keep_words_pass_every_filter(capped):
    assert capped.counts[:, opened(capped).exact_ids(["medlar", "she"])].sum(axis=0).tolist() == [1, 1]
