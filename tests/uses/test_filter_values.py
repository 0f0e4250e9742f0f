"""Filters on values that differ only in case, and on columns with = in their name."""

import warnings

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import dw2v_core as dw2v
from dw2v_core.model.model import opened
from dw2v_core.reading.conditions import matches
from planted import TOPICS

BOTH = "In tag, “US” matches 2 spellings: US, us"


def documents():
    random, numbers = np.random.default_rng(0), np.arange(600)
    return pd.DataFrame(
        {
            "date": 2000 + numbers // 200,
            "text": [" ".join(["apple", *random.choice(TOPICS["fruit"] + TOPICS["sea"], 8)]) for _ in numbers],
            "tag": np.array(["US", "us", "us", "FR", "FR; US", '"FR"'])[numbers % 6],
            "n=1": np.where(numbers % 4, "no", "x=y"),
        }
    )


@pytest.fixture(scope="module")
def tagged(home):
    return dw2v.train(documents(), period="1y", dimensions=8, text="text")


def count(model, word="apple", **asked):
    return dw2v.popularity(model, word, **asked)["count"].sum()


def test_a_value_says_which_spellings_it_matched_every_time(tagged):
    for _ in range(2):
        with pytest.warns(dw2v.Dw2vWarning, match=BOTH):
            assert count(tagged, where=["tag=US"]) == 400
    with pytest.warns(dw2v.Dw2vWarning, match=BOTH):
        assert BOTH in dw2v.plot.popularity(tagged, "apple[tag=US]").methods


@pytest.mark.parametrize(("value", "uses"), [('"US"', 200), ('"us"', 200), ("fr", 200), ('""FR""', 100)])
def test_one_spelling_needs_no_warning_and_its_name_is_a_query(tagged, value, uses):
    with warnings.catch_warnings(action="error", category=dw2v.Dw2vWarning):
        table = dw2v.popularity(tagged, "apple", where=[f"tag={value}"])
        assert table["count"].sum() == count(tagged, table["word"][0]) == uses


@pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")
@pytest.mark.parametrize(("value", "kept"), [("us", 400), ('"US"', 200), ('"FR"', 300)])
def test_training_and_queries_keep_the_same_documents(tagged, value, kept):
    assert count(tagged, where=[f"tag={value}"]) == kept
    for source, settings in ((documents(), {"period": "1y", "dimensions": 8, "text": "text"}), (tagged, {})):
        assert opened(dw2v.train(source, where=[f"tag={value}"], **settings)).corpus.bounds[-1] == kept


def test_case_is_folded_and_accents_match_however_they_are_encoded():
    cells = pa.array(["Straße", "Cafe\u0301; x", "cafe"])
    found = matches(cells, ["STRASSE", "CAFÉ", '"Café"', '"café"'])
    assert [set(rows) for rows, _ in found] == [{0}, {1}, {1}, set()]


def test_a_quoted_value_must_be_spelled_as_the_corpus_has_it(tagged):
    with pytest.raises(dw2v.Dw2vError, match="No document has"):
        count(tagged, where=['tag="Us"'])


@pytest.mark.parametrize("where", [["n=1=x=y"], [r"n\=1=x=y"], {"n=1": "x=y"}])
def test_a_column_may_have_an_equals_sign(tagged, where):
    table = dw2v.popularity(tagged, "apple", where=where)
    assert table["count"].sum() == count(tagged, table["word"][0]) == count(tagged, "apple[n=1=x=y]") == 150


def test_training_filters_on_such_a_column(tagged):
    for source, settings in ((documents(), {"period": "1y", "dimensions": 8, "text": "text"}), (tagged, {})):
        assert opened(dw2v.train(source, where=[r"n\=1=x=y"], **settings)).corpus.bounds[-1] == 150
