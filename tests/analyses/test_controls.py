"""Claims that chance must not make. benchmarks/controls.py measures them on real text."""

import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.axis import checks
from dw2v_core.analyses.changes.turnover import turnover
from dw2v_core.analyses.verdict.significance import Contexts
from dw2v_core.following.follow import follow
from dw2v_core.model.model import opened
from dw2v_core.uses.scope import Scope
from planted import TOPICS, planted_corpus


@pytest.mark.parametrize(
    ("texts", "listed"),
    [
        ([f"zither {one} {other}" for one in TOPICS["music"][:5] for other in TOPICS["sea"][:6]], True),
        (["zither piano " * 30], False),
        (["zither piano"] * 30, False),
    ],
    ids=["many documents", "one long document", "one document repeated"],
)
def test_a_word_emerges_only_in_many_distinct_documents(texts, listed):
    added = pd.DataFrame({"date": "2007-06-01", "text": texts})
    model = opened(dw2v.train(pd.concat([planted_corpus(), added]), "1y", dimensions=16))
    assert ("zither" in set(turnover(Scope(model), 10)["word"])) == listed


def test_a_stray_use_does_not_date_an_arrival_or_a_departure():
    random, uses = np.random.default_rng(0), {"tablet": [2005] + [2006, 2007] * 30, "telex": [2000, 2001] * 30 + [2002]}
    added = [
        {"date": f"{year}-06-01", "text": " ".join([word, *random.choice(TOPICS["computer"], 4)])}
        for word, years in uses.items()
        for year in years
    ]
    model = opened(dw2v.train(pd.concat([planted_corpus(), pd.DataFrame(added)]), "1y", dimensions=16))
    periods = turnover(Scope(model), 10).set_index("word")["period"]
    assert (periods["tablet"], periods["telex"]) == ("2006", "2001")


def test_a_word_that_keeps_growing_emerges_where_it_starts():
    random, uses = np.random.default_rng(0), {2001: 1, 2004: 12, 2005: 12, 2006: 400, 2007: 400}
    added = [
        {"date": f"{year}-06-01", "text": " ".join(["tablet", *random.choice(TOPICS["computer"], 4)])}
        for year, count in uses.items()
        for _ in range(count)
    ]
    model = opened(dw2v.train(pd.concat([planted_corpus(), pd.DataFrame(added)]), "1y", dimensions=16))
    row = turnover(Scope(model), 10).set_index("word").loc["tablet"]
    assert (row["period"], row["count"], row["stray"]) == ("2004", 824, 1)


@pytest.mark.parametrize(("each", "expected"), [(1, [5, 5]), (10, [3, 8])])
def test_stray_uses_do_not_stretch_a_range_of_dates(each, expected):
    places = np.array([0, 0, 0, 0.4, 0.4, 0.6, 0.6, 0.6, 1, 1, 1, 1, 1])
    slots = np.repeat(np.arange(13), [20, 20, each, each, each, 20, each, each, each, 20, 20, 20, 20])
    vectors = np.column_stack([places, 1 - places])[slots]
    contexts = Contexts(vectors, np.zeros(len(slots), int), slots, (13, 1))
    assert contexts.transitions(np.array([5]))[:, 0].tolist() == expected


def test_random_poles_seldom_pass():
    random, words = np.random.default_rng(0), [word for topic in TOPICS.values() for word in topic]
    rows = [{"date": f"{2000 + row % 4}-06-01", "text": " ".join(random.choice(words, 8))} for row in range(800)]
    model = opened(dw2v.train(pd.DataFrame(rows), "1y", dimensions=16))
    verdicts = []
    for _ in range(40):
        drawn = [follow(Scope(model), word) for word in random.choice(words, 8, replace=False).tolist()]
        poles = dict.fromkeys(drawn[:4], -1) | dict.fromkeys(drawn[4:], 1)
        ordinary, left_out, known = checks.measure(Scope(model), poles, {}, 3)
        verdicts.append(checks.judge(left_out, known, ordinary)[0])
    assert verdicts.count("passes") <= 2
