import sys
from collections import Counter

import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.corpus.lemmas import without_chains

SMALL = {"period": "1y", "dimensions": 2}
TEXTS = ["The mice were chasing geese.", "A mouse chased the goose.", "Children sang songs.", "One child sings."]


def corpus_of(texts):
    return pd.DataFrame([(year, text) for year in (2001, 2002) for text in texts * 30], columns=["date", "text"])


@pytest.fixture(scope="module")
def merged(home):
    return dw2v.train(corpus_of(TEXTS), lemmas=True, **SMALL)


def test_forms_share_a_vector_and_are_quoted_as_written(merged):
    assert sorted(merged.words) == ["chase", "child", "goose", "mouse", "one", "sing", "song"]
    assert merged.counts[:, merged.words.index("mouse")].tolist() == [60, 60]
    assert set(dw2v.passages(merged, "mice", 2001, top=60)["match"]) == {"mice", "mouse"}
    assert set(dw2v.passages(merged, "children sing", 2001, top=60)["match"]) == {"Children sang", "child sings"}


@pytest.mark.parametrize(("form", "lemma"), [("Mice", "mouse"), ("chases", "chase")])  # the text never has "chases"
def test_any_form_finds_its_vector(merged, form, lemma):
    pd.testing.assert_frame_equal(merged.most_similar(form, 2001), merged.most_similar(lemma, 2001))


@pytest.mark.parametrize(
    ("typed", "matches"),
    [
        ("gee*", {"geese", "goose"}),
        ("mice chases", {"mouse chased"}),
        ("sung|geese", {"sang", "sings", "geese", "goose"}),
    ],
)
def test_forms_in_wildcards_and_phrases(merged, typed, matches):
    assert set(dw2v.passages(merged, typed, 2001, top=120)["match"]) == matches


def test_acronyms_and_keep_words_stay_apart():
    texts = ["Doctors fought AIDS with arms.", "Aid came, and it aided doctors."]
    model = dw2v.train(corpus_of(texts), lemmas=True, keep_words=["Arms"], **SMALL)
    assert sorted(model.words) == ["aid", "aids", "arms", "come", "doctor", "fight"]


def test_no_lemma_has_another():
    found = {"meetings": "meeting", "meeting": "meet", "runnings": "running", "running": "run", "a": "b", "b": "a"}
    uses = Counter(meetings=30, meeting=100, runnings=1, running=100, a=5, b=5)
    assert without_chains(found, uses) == {"meetings": "meeting", "running": "run", "runnings": "run"}


def test_german_nouns_are_not_taken_for_verbs():
    texts = ["Die Kriege zerstörten Häuser.", "Der Krieg zerstört das Haus der Frauen."]
    model = dw2v.train(corpus_of(texts), lemmas=True, language="de", **SMALL)
    assert sorted(model.words) == ["frau", "haus", "krieg", "zerstören"]


def test_only_training_needs_the_extra(merged, tmp_path, monkeypatch):
    merged.save(tmp_path / "model")
    monkeypatch.setitem(sys.modules, "simplemma", None)
    assert set(dw2v.passages(dw2v.load(tmp_path / "model"), "geese", 2002, top=60)["match"]) == {"geese", "goose"}
    with pytest.raises(dw2v.Dw2vError, match=r"pip install .*simplemma>="):
        dw2v.train(corpus_of(TEXTS), lemmas=True, **SMALL)


@pytest.mark.parametrize(
    ("given", "message"), [({"language": "none"}, "no lemmas for"), ({"tokenizer": str.split}, "own tokenizer")]
)
def test_refusals(given, message):
    with pytest.raises(dw2v.Dw2vError, match=message):
        dw2v.train(corpus_of(TEXTS), lemmas=True, **given, **SMALL)
