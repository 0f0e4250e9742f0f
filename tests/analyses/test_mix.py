"""A shifting mix of sources is noticed, and can be adjusted for."""

import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.changes import mix
from dw2v_core.analyses.changes.analysis import Changes
from dw2v_core.errors import Dw2vError, Dw2vWarning
from dw2v_core.model.model import opened
from dw2v_core.uses.scope import Scope
from planted import TOPICS


@pytest.fixture(scope="module")
def model():
    """The wire grows from a tenth to nine tenths, and has its own “bank”. “mouse” changes in both sources."""
    random, topics, rows = np.random.default_rng(0), [list(words) for words in TOPICS.values()], []
    for year in range(2000, 2008):
        for number in range(600):
            is_late, topic = year >= 2004, random.integers(len(topics))
            is_wire = number % 10 < (9 if is_late else 1)
            words = list(random.choice(topics[topic], 8))
            for word, own in (("bank", int(is_wire)), ("mouse", int(is_late))):
                if topic == own and random.random() < 0.5:
                    words.insert(4, word)
            columns = {"venue": "wire" if is_wire else "paper", "volume": f"v{year}", "desk": random.choice([*"abc"])}
            columns["party"] = "old" if year < 2002 else ("red", "blue")[year % 2]
            columns["author"] = f"a{random.integers(300) + 200 * is_late}"
            rows.append({"text": " ".join(words), "date": str(year), **columns})
    return dw2v.train(pd.DataFrame(rows), period="1y", dimensions=16)


@pytest.mark.parametrize("words", [(), ("bank", "mouse")])
def test_adjusting_removes_the_change_that_the_mix_made_and_keeps_the_real_one(model, words):
    with pytest.warns(Dw2vWarning, match="The mix of") as notes:
        plain = dw2v.changes(model, *words).set_index("word").loc[["bank", "mouse"]]
    assert any('set adjust="venue"' in str(each.message) for each in notes)
    adjusted = dw2v.changes(model, *words, adjust="Venue").set_index("word").loc[["bank", "mouse"]]
    assert plain["verdict"].tolist() == ["changed", "changed"]
    assert adjusted["verdict"].tolist() == ["ordinary", "changed"]
    assert adjusted["effect"].tolist() == plain["effect"].tolist()


@pytest.mark.parametrize("at", [None, "2004"])
def test_the_sentence_and_the_methods_say_so(model, at):
    request = Changes(word="bank", at=at, adjust="venue")
    result = request.run(opened(model))
    for sentence in (result.findings[0].sentence, result.tables["verdicts"]["sentence"].item()):
        assert "no unusual change" in sentence
        assert sentence.endswith("The test allows for the mix of “venue”.")
    assert "adjusted for “venue”" in request.methods()[0]


def test_only_a_column_that_shifts_and_is_not_time_is_offered(model):
    mixes = {each.column: each for each in mix.shifting(Scope(opened(model)))}
    assert set(mixes) == {"venue", "party", "author"}
    found = mixes["venue"]
    assert (found.column, found.turn, found.shift) == ("venue", 4, pytest.approx(0.8))
    assert found.shares().query("value == 'wire'")["share"].tolist() == pytest.approx([0.1] * 4 + [0.9] * 4)
    for request in (Changes(end="2003"), Changes(where=("venue=wire",))):
        assert "venue" not in [each.column for each in mix.shifting(request.scope(opened(model)))]


@pytest.mark.parametrize(("column", "reason"), [("volume", "is time itself"), ("venu", "has no column")])
def test_a_column_that_cannot_be_adjusted_for_is_refused(model, column, reason):
    with pytest.raises(Dw2vError, match=reason):
        dw2v.changes(model, adjust=column)
