import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.corpus.passages import find_passages, find_word
from dw2v_core.corpus.tokenizer import Tokenizer
from dw2v_core.model.model import opened
from planted import planted_corpus

TEXTS = [
    "A pear fell. Mr. Lee’s QUINCE won, at last! No quinces here.\nIs the Quince’s skin\n  hard? Yes.",
    "(Medlar-medlar) and “Cafe\u0301s”, “Cafe\u0301”, CAFÉ.",
    "plum " * 200 + "sloe" + " plum" * 200,
]


@pytest.fixture(scope="module")
def odd():
    extra = pd.DataFrame({"date": "2003-02-01", "text": TEXTS, "section": "garden"})
    table = pd.concat([extra, planted_corpus(documents_a_year=60)], ignore_index=True)
    return dw2v.train(table, "1y", dimensions=4, min_count=1)


def passages(model, word, first=0, last=7):
    return find_passages(
        opened(model).corpus, opened(model).corpus.occurrences(opened(model).word_id(word), range(first, last + 1))
    )


def test_each_use_is_marked_in_its_own_sentence_and_spelling(odd):
    found = passages(odd, "quince")
    assert [(each.before, each.word, each.after) for each in found] == [
        ("Mr. Lee’s ", "QUINCE", " won, at last!"),
        ("Is the ", "Quince", "’s skin hard?"),
    ]
    assert found[0].date == "2003-02-01"
    assert "section: garden" in found[0].source


def test_uses_joined_by_a_hyphen_are_told_apart(odd):
    assert [(each.before, each.word) for each in passages(odd, "medlar")] == [
        ("(", "Medlar"),
        ("(Medlar-", "medlar"),
    ]


def test_accents_keep_their_encoding(odd):
    assert [each.word for each in passages(odd, "café")] == ["Cafe\u0301", "CAFÉ"]


def test_an_endless_sentence_is_cut_between_words(odd):
    (found,) = passages(odd, "sloe")
    assert set(found.before.split()) == set(found.after.split()) == {"…", "plum"}
    assert len(found.text) < 540


def test_a_periods_passages_are_all_its_uses(model):
    table = planted_corpus()
    texts = table["text"][table["date"].str.startswith("2005")]
    found = passages(model, "apple", 5, 5)
    assert [each.text for each in found] == [text for text in texts for _ in range(text.count("Apple"))]
    assert {(each.word, each.date[:4]) for each in found} == {("Apple", "2005")}
    assert len({(each.document, each.before) for each in found}) == model.counts[5, opened(model).word_id("apple")]
    assert passages(model, "lighthouse", 3, 3) == []


def test_documents_come_back_in_the_order_asked(model):
    numbers = np.array([2879, 0, 1500, 0])
    assert [each["text"] for each in opened(model).corpus.documents(numbers)] == list(planted_corpus()["text"][numbers])


@pytest.mark.parametrize(
    ("text", "word", "marked"),
    [
        ("The U.S. and us", "u.s.", ["U.S."]),
        ("(C.I.A.-led), CIA", "cia", ["C.I.A.", "CIA"]),
        ("“ﬁre”, then wild-ﬁre…", "fire", ["ﬁre", "ﬁre"]),
        ("De l’État.", "état", ["État"]),
        ("O'Neill/Neill", "neill", ["Neill"]),
        ("«МИР», мира", "мир", ["МИР"]),
        ("Climate\nchange, climate-change; climate", "climate change", ["Climate\nchange", "climate-change"]),
        ("東京は大きい", "東京", ["東京"]),
    ],
)
def test_marks(text, word, marked):
    assert [text[start:stop] for start, stop in find_word(text, word, Tokenizer())] == marked
