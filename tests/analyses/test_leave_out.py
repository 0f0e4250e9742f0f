"""`without` narrows every analysis as `where` does with the other values."""

import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.uses.query import Filter, abridged, parse

WITHOUT = {"without": ["party=Whig"]}


@pytest.fixture(scope="module")
def model():
    """Only Whigs change what they say of “bank”, and only they say “tariff”."""
    random, rows = np.random.default_rng(0), []
    topics = [[f"{topic}{letter}" for letter in "abcdefghijklmnop"] for topic in ("river", "money", "farm", "ship")]
    for year in range(2000, 2004):
        for number in range(600):
            party, topic = ("Whig", "Tory", "Green")[number % 3], number // 3 % 4
            words = list(random.choice(topics[topic], 7))
            words += ["bank"] * (topic == (party == "Whig" and year > 2001)) + ["tariff"] * (party == "Whig")
            rows.append({"date": year, "party": party, "text": " ".join(random.permutation(words))})
    return dw2v.train(pd.DataFrame(rows), period="1y", dimensions=8)


@pytest.mark.parametrize("wanted", [Filter("a", ("b", "c"), True), Filter("a!", ("b",)), Filter("a!", ("!=",), True)])
def test_a_filter_is_read_as_it_is_written(wanted):
    assert parse(f"war{wanted}").steps == (wanted,)


def test_a_label_says_that_a_value_is_left_out():
    assert abridged("war[party!=Whig]", ["war"]) == "war (not Whig)"


def test_passages_and_counts_lack_what_is_left_out(model):
    passages = dw2v.passages(model, "bank", **WITHOUT)
    assert passages["party"].value_counts().to_dict() == {"Tory": 200, "Green": 200}
    assert passages.equals(dw2v.passages(model, "bank[party!=whig]"))
    found, others = dw2v.popularity(model, "bank", **WITHOUT), dw2v.popularity(model, "bank[party=Tory|Green]")
    assert found.drop(columns="word").equals(others.drop(columns="word"))
    assert set(found["word"]) == {"bank[party!=Whig]"}
    assert found.equals(dw2v.popularity(model, "bank[party!=Whig]", **WITHOUT))


def test_groups_lack_what_is_left_out(model):
    pair = dw2v.groups(model, "bank", by="party", **WITHOUT).iloc[0]
    assert {pair["a"], pair["b"]} == {"Tory", "Green"}


def test_pages_agree_on_the_verdict(model):
    columns = ["verdict", "period", "effect", "p"]
    asked = dw2v.changes(model, "bank", **WITHOUT)[columns].iloc[0]
    assert asked["p"] > 0.01 > dw2v.changes(model, "bank")["p"][0]
    listed = dw2v.changes(model, **WITHOUT).set_index("word").loc["bank", columns]
    pages = (dw2v.plot.trajectory, dw2v.plot.compare, dw2v.plot.senses)
    for row in (listed, *(page(model, "bank", **WITHOUT).tables["verdicts"].iloc[0] for page in pages)):
        assert row[columns].tolist() == pytest.approx(asked.tolist(), abs=1e-3)


def test_a_word_that_is_wholly_left_out_does_not_cost_a_list_its_verdicts(model):
    with pytest.warns(UserWarning, match="“tariff” does not occur in the documents with party!=Whig"):
        table = dw2v.changes(model, "tariff", "bank", **WITHOUT)
    assert table["p"].isna().tolist() == [True, False]


def test_a_word_keeps_the_kind_that_the_ranking_gives_it(sotu):
    span = {"start": 1950, "without": ["party=Republican"]}
    assert dw2v.changes(sotu, "soviet", "energy", **span)["kind"].tolist() == ["name", "use"]
