from types import SimpleNamespace

import numpy as np
import pytest

import dw2v_core as dw2v
from dw2v_core.compute.arrays import cosine
from dw2v_core.model import equivalents
from planted import planted_corpus


def test_a_reranked_answer_keeps_its_true_cosine_and_every_call_agrees(model):
    near = model.most_similar("bruno", 2006, in_period=2001, topn=5)
    asked = model.vectors[6, model.words.index("bruno")]
    answers = model.vectors[1, [model.words.index(word) for word in near["word"]]]
    assert near["word"][0] == "alden"
    assert near["similarity"].to_numpy() == pytest.approx(cosine(answers, asked), abs=1e-5)
    assert dw2v.equivalents(model, "bruno-2006", targets=[2001], top=5)["word"].tolist() == near["word"].tolist()


def test_only_the_default_method_is_reranked(model):
    anchored = dw2v.train(planted_corpus(), period="1y", dimensions=16, method="anchored")
    falls = [
        (np.diff(each.most_similar("pear", 2000, in_period=2007, topn=30)["similarity"]) <= 0).all()
        for each in (model, anchored)
    ]
    assert falls == [False, True]


def test_only_a_close_period_has_a_runner_up(model):
    clear, close = (dw2v.equivalents(model, word, 2006, targets=[2001], top=2) for word in ("bruno", "violin"))
    assert close["runner_up"][0] == close["word"][1]
    assert clear["runner_up"][0] == ""


def test_a_long_chain_of_senses_is_refused(model):
    with pytest.raises(dw2v.Dw2vError, match="3 times at most"):
        dw2v.passages(model, "apple" + "#1/1" * 450)


@pytest.mark.parametrize(
    ("then", "now", "best"),
    [
        ([100, 100], [100, 300], "other"),  # the commoner
        ([1000, 10], [100, 90], "other"),  # the one that rose
        ([10, 1000], [90, 100], "query"),  # it rose, and the other fell
    ],
)
def test_counts_decide_between_words_that_are_as_near(then, now, best):
    model = SimpleNamespace(vectors=np.ones((2, 2, 4)), trained_words=2, manifest=SimpleNamespace(adaptive_edition=2))
    scores = equivalents._scores(model, np.array([then, now]), np.ones(4), 0, np.arange(2), 0, 1)
    assert ["query", "other"][scores.argmax()] == best
