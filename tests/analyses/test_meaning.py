import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.changes.meaning import distance
from planted import TOPICS


def by_topic(texts, spans):
    return [[sum(word in words for word in text.rstrip(".").split()) for words in TOPICS.values()] for text in texts]


def test_the_distance_is_zero_for_like_uses_and_grows_with_the_share_replaced():
    old, new = np.eye(2, dtype=np.float32)
    found = [distance(np.array([old] * 12), np.array([old] * (12 - moved) + [new] * moved)) for moved in (0, 6, 12)]
    assert found == pytest.approx([0, (2 - 2**0.5) ** 0.5, 2**0.5], abs=1e-3)


def test_meaning_is_large_for_a_replaced_sense_alone(model):
    replaced, steady = dw2v.changes(model, "apple", "violin", encoder=by_topic)["meaning"]
    assert replaced > 0.9 and steady < 0.1
    assert "meaning" not in dw2v.changes(model, "apple")


def test_a_change_that_the_encoder_does_not_see_has_no_meaning(model):
    row = dw2v.changes(model, "apple", encoder=lambda texts, spans: [[1, 0]] * len(texts)).iloc[0]
    assert row["verdict"] == "changed" and row["meaning"] == pytest.approx(0)


def test_a_ranking_has_meaning_for_its_top_and_an_unknown_word_has_none(model):
    table = dw2v.changes(model, encoder=by_topic).set_index("word")
    assert table["meaning"].dropna().index.tolist() == table[:30].query("count_before > 0").index.tolist()
    with pytest.warns(UserWarning, match="zzz"):
        asked = dw2v.changes(model, "zzz", "apple", encoder=by_topic)["meaning"]
    assert pd.isna(asked[0]) and asked[1] == table["meaning"]["apple"]
