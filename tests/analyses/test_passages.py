import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.corpus.tokenizer import Tokenizer, words_in
from dw2v_core.model.model import opened
from dw2v_core.uses import concordance
from planted import TOPICS, planted_corpus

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


def test_each_use_is_marked_in_its_own_sentence_and_spelling(odd):
    found = dw2v.passages(odd, "quince")
    assert found[["left", "match", "right"]].to_numpy().tolist() == [
        ["Mr. Lee’s ", "QUINCE", " won, at last!"],
        ["Is the ", "Quince", "’s skin hard?"],
    ]
    assert found.loc[0, ["period", "date", "section"]].tolist() == ["2003", "2003-02-01", "garden"]


def test_uses_joined_by_a_hyphen_are_told_apart(odd):
    found = dw2v.passages(odd, "medlar")
    assert found[["left", "match"]].to_numpy().tolist() == [["(", "Medlar"], ["(Medlar-", "medlar"]]


def test_accents_keep_their_encoding(odd):
    assert dw2v.passages(odd, "café")["match"].tolist() == ["Cafe\u0301", "CAFÉ"]


def test_an_endless_sentence_is_cut_between_words(odd):
    ((left, match, right),) = dw2v.passages(odd, "sloe")[["left", "match", "right"]].to_numpy()
    assert set(left.split()) == set(right.split()) == {"…", "plum"}
    assert len(left + match + right) < 540


def test_a_periods_passages_are_all_its_uses(model):
    table = planted_corpus().sort_values("date", kind="stable")
    texts = table["text"][table["date"].str.startswith("2005")]
    found = dw2v.passages(model, "apple", 2005)
    assert (found["left"] + found["match"] + found["right"]).tolist() == [
        text for text in texts for _ in range(text.count("Apple"))
    ]
    assert set(zip(found["match"], found["date"].str[:4], strict=True)) == {("Apple", "2005")}
    assert len(found.drop_duplicates()) == model.counts[5, opened(model).word_id("apple")]
    assert dw2v.passages(model, "lighthouse", 2003).empty


@pytest.mark.parametrize("word", ["apple", "and"])
@pytest.mark.parametrize("side", ["left", "right"])
def test_lines_sort_by_the_words_beside_the_match(model, word, side):
    found = dw2v.passages(model, word, 2001, sort=side)
    beside = [text.lower().strip(" .").split()[:: -1 if side == "left" else 1][:3] for text in found[side]]
    assert beside == sorted(beside) and len(found) == len(dw2v.passages(model, word, 2001))


def test_a_sample_repeats_with_its_seed(model):
    first, again, other = (dw2v.passages(model, "apple", sample=20, seed=seed) for seed in (1, 1, 2))
    assert first.equals(again) and not first.equals(other) and len(first.drop_duplicates()) == 20


def test_a_few_passages_show_a_minor_sense_as_often_as_it_occurs(model):
    # A quarter of the uses are fruit.
    assert dw2v.passages(model, "apple", start=2003, end=2006, top=12)["section"].tolist().count("fruit") == 3


def test_collocates_are_logdice_and_lead_to_their_lines(model):
    texts = planted_corpus().query("'2005' < date < '2006'")["text"].str.lower().str.strip(".").str.split()
    words = [[word for word in text if word not in ("the", "and")] for text in texts]
    uses = [text[max(at - 2, 0) : at + 3] for text in words for at, word in enumerate(text) if word == "bruno"]
    table = dw2v.collocates(model, "bruno", start=2005, end=2005, window=2)
    assert table["word"][0] == "president" and set(table["word"][1:]) <= set(TOPICS["government"])
    for word, score, count in table[["word", "score", "count"]].to_numpy():
        together, alone = sum(word in use for use in uses), sum(text.count(word) for text in words)
        assert (count, score) == (together, pytest.approx(14 + np.log2(2 * together / (len(uses) + alone))))
        assert len(dw2v.passages(model, "bruno", 2005, near=word, window=2)) == count


def test_the_words_of_a_users_own_tokenizer_are_found_by_their_spelling():
    model = dw2v.train(planted_corpus(0, 30), "1y", dimensions=2, tokenizer=lambda text: [w[:4] for w in text.split()])
    assert set(dw2v.passages(model, "appl")["match"]) == {"Appl"}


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
    ],
)
def test_marks(text, word, marked):
    pairs = [
        (chunk, *each) for chunk in text.split() for each in zip(words_in(chunk), Tokenizer().spans(chunk), strict=True)
    ]
    assert [chunk[start:stop] for chunk, found, (start, stop) in pairs if found == word] == marked


def test_lines_and_ids_do_not_depend_on_batches_or_order(odd, monkeypatch):
    whole, steps = dw2v.passages(odd, "pear"), []
    monkeypatch.setattr(concordance, "_BATCH_TOKENS", 100)
    parted = dw2v.passages(odd, "pear", sort="right", progress=lambda *step: steps.append(step))
    assert steps.count(("Reading the passages", 5, steps[-1][2])) == 1
    assert not parted.equals(whole)
    assert parted.set_index("use_id").loc[whole["use_id"]].equals(whole.set_index("use_id"))
