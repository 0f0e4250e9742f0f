"""A language model reads the same text however it was printed."""

import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.encoders.contexts import contexts
from dw2v_core.following.follow import follow
from dw2v_core.model.model import opened
from dw2v_core.uses.scope import Scope
from planted import planted_corpus

READ_AS = {
    "The ﬁrſt Houſe near the foreſt": "The first [House] near the forest",
    "an ofﬁce, a hou\u00adse and a cafe\u0301": "an office, a [house] and a café",
    "the ｈｏｕｓｅ’s door isn’t shut": "the [house]'s door isn't shut",
    "our house😍 at last": "our [house] 😍 at last",
    "love❤️our👍🏽house🇫🇷again": "love ❤ our 👍🏽 [house] 🇫🇷 again",
    "İzmir's “naïve” HOUSE — 😍, (really)": "İzmir's “naïve” [HOUSE] — 😍, (really)",
}


@pytest.fixture(scope="module")
def printed():
    extra = pd.DataFrame({"date": [f"2003-01-0{day + 1}" for day in range(len(READ_AS))], "text": list(READ_AS)})
    return dw2v.train(pd.concat([planted_corpus(documents_a_year=60), extra]), period="1y", dimensions=4)


def test_typography_is_folded_and_the_target_keeps_its_place(printed):
    texts, spans = contexts(opened(printed), follow(Scope(opened(printed)), "house").uses)
    marked = [f"{text[:a]}[{text[a:b]}]{text[b:]}" for text, (a, b) in zip(texts, spans, strict=True)]
    assert sorted(marked) == sorted(READ_AS.values())


def test_passages_and_their_ids_go_by_the_text_as_written(printed):
    found = dw2v.passages(printed, "house")
    texts = found["left"] + found["match"] + found["right"]
    assert set(texts) == set(READ_AS)
    assert found["use_id"][texts == "The ﬁrſt Houſe near the foreſt"].item().endswith("_9")
