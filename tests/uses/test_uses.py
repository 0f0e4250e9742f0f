"""Queries → uses → counts and vectors."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import dw2v_core as dw2v
from dw2v_core.compute.arrays import cosine
from dw2v_core.following.follow import follow
from dw2v_core.model.model import opened
from dw2v_core.uses import search, terms, vectors
from dw2v_core.uses.query import Filter, Query, filters_of, parse, split_queries
from dw2v_core.uses.scope import Scope
from planted import TOPICS, planted_corpus

SMALL = {"period": "1y", "dimensions": 16}
WORDS = ["the", "of", "she", "rule", "law", "lawn", "civil", "rights", "zebra"]
GAPS = [" "] * 8 + ["  ", "\n", "-", ", ", ". ", ",", "; ", " (", ") ", '" ', " — ", "? ", " - "]


def messy_texts():
    """Stop words, punctuation and case at random, in short documents. "zebra" is too rare for a vector."""
    random = np.random.default_rng(0)
    texts = []
    for _ in range(900):
        words = random.choice(WORDS, random.integers(1, 9), p=[0.124] * 8 + [0.008])
        cased = [random.choice([word, word.upper(), word.title()]) for word in words]
        texts.append("".join(word + random.choice(GAPS) for word in cased).strip())
    return pd.DataFrame({"date": 2000 + np.arange(900) % 3, "text": texts, "side": random.choice(["a", "b"], 900)})


MESSY = messy_texts()


@pytest.fixture(scope="module", params=[{}, {"phrase_list": ["civil rights", "rule of law"]}], ids=["words", "phrases"])
def messy(request):
    return dw2v.train(MESSY, "1y", dimensions=2, min_count=100, **request.param)


def naive(words):
    pattern = r"(?:\s+|-)".join(word.replace("*", r"\w*") for word in words)
    return re.compile(rf"\b(?=({pattern})\b)", re.IGNORECASE)


@given(st.lists(st.sampled_from([*WORDS, "law*", "*r*"]), min_size=1, max_size=3))
def test_counts_and_marks_equal_a_naive_search_of_the_raw_text(messy, words):
    typed = " ".join(words)
    found = MESSY["text"].map(naive(words).findall)
    if typed in messy and "phrase_list" in messy.settings.given():
        return  # the vocabulary's own count, which leaves out the uses inside joined phrases
    if not found.map(len).any():
        with pytest.raises(dw2v.UnknownWordError):
            follow(Scope(opened(messy)), typed)
        return
    assert follow(Scope(opened(messy)), typed).counts.tolist() == found.map(len).groupby(MESSY["date"]).sum().tolist()
    expected = [" ".join(each.split()) for matches in found[MESSY["side"] == "a"] for each in matches]
    if expected:
        marked = dw2v.passages(messy, f"{typed}[side=a]")["match"]
        assert sorted(" ".join(each.split()) for each in marked) == sorted(expected)


def test_a_use_inside_a_longer_one_counts_once(messy):
    assert len(follow(Scope(opened(messy)), "of the|the|she").uses) == MESSY["text"].str.count(r"(?i)\b[ts]he\b").sum()


def test_typed_punctuation_and_abbreviations_may_stand_inside_a_phrase():
    extra = pd.DataFrame({"date": "2003-01-01", "text": ["The U.S. troops left. Troops, go home!", "Go. Home"]})
    model = opened(dw2v.train(pd.concat([planted_corpus(0, 30), extra]), "1y", dimensions=2))
    counts = {typed: len(follow(Scope(model), typed).uses) for typed in ("u.s. troops", "troops, go", "go home")}
    assert counts == {"u.s. troops": 1, "troops, go": 1, "go home": 1}
    with pytest.raises(dw2v.UnknownWordError):
        follow(Scope(model), "left troops")


@pytest.mark.parametrize("settings", [{}, {"method": "anchored"}, {"method": "anchored", "pmi": "paper", "window": 2}])
def test_a_words_uses_give_its_trained_vectors_back(settings):
    model = opened(dw2v.train(planted_corpus(), **SMALL, **settings))
    ids = [model.word_id(word) for word in ("apple", "lighthouse")]
    solved = vectors.solved(model, [search.Uses.of_words(model.corpus, [each]) for each in ids], replicates=2)
    np.testing.assert_allclose(solved[0], model.vectors[:, ids], atol=1e-4)
    assert not np.allclose(solved[1], solved[0], atol=1e-2)


@pytest.mark.parametrize(("typed", "settings"), [("president bruno", "phrase_list"), ("and", "keep_words")])
def test_vectors_are_close_to_those_of_a_model_trained_with_the_query(model, typed, settings):
    trained = opened(dw2v.train(planted_corpus(), **SMALL, **{settings: [typed]}))
    shared = [word for word in model.words if word in trained and word not in typed.split()]

    def likeness(model, period):
        return cosine(model.vectors[period, model.exact_ids(shared)], follow(Scope(model), typed).vectors[period])

    assert follow(Scope(trained), typed).id is not None and follow(Scope(opened(model)), typed).id is None
    assert np.corrcoef(likeness(opened(model), 6), likeness(trained, 6))[0, 1] > (0.95 if " " in typed else 0.5)


def test_a_filter_parts_two_meanings_and_is_counted_out_of_its_own_text(model):
    for section in ("fruit", "computer"):
        near = dw2v.trajectory(model, "apple|ship", where=[f"Section={section.upper()}"], neighbors=3)
        assert set(near["word"]) == {f"apple|ship[section={section}]"}
        assert set(near["neighbor"]) <= {*TOPICS[section], "internet"}
    corpus = planted_corpus().query("section == 'fruit' and date < '2001'")["text"]
    rate = corpus.str.count("Apple").sum() / corpus.str.split().str.len().sum() * 1e6
    assert dw2v.popularity(model, "apple[section=fruit]")["per_million"][0] == pytest.approx(rate)


def test_a_result_says_what_was_matched(model, capsys):
    totals = dict(zip(model.words, model.counts.sum(axis=0).tolist(), strict=True))
    expected = {word: totals[word] for word in ("pear", "peach")}
    assert {row["form"]: row["count"] for row in dw2v.popularity(model, "Pea*").attrs["matched"]} == expected
    picture = dw2v.plot.compare(model, "pea*", "president bruno", intervals=True)
    assert f"pear ({totals['pear']})" in picture.methods and len(picture.tables["matched"]) == 3


def test_a_thin_query_says_so(model):
    with pytest.warns(dw2v.Dw2vWarning, match="is sparse"):
        dw2v.popularity(model, "pear plum")


@pytest.mark.filterwarnings("error::dw2v_core.Dw2vWarning")
def test_collocates_rest_on_no_vector_and_are_never_called_thin(model):
    assert len(dw2v.collocates(model, "pear plum", min_count=1))


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("p.*r", "not part of the query syntax"),
        ("p%r*", "not part of the query syntax"),
        ("presidnet bruno", "Did you mean: president bruno"),
        ("apple[section=fuit]", "No document has “fuit”.*fruit"),
        ("apple[party=x]", "no column “party”. It has: section"),
        ("apple[section=sea]", "does not occur in the documents with section=sea"),
        ("apple[section", "is not understood"),
        ("a " * 13, "A phrase may have 12 words"),
        ("|".join(map(str, range(101))), "may list 100 forms"),
        (" ", "Type a word"),
    ],
)
def test_a_query_that_cannot_be_followed_says_why(model, typed, message):
    with pytest.raises(dw2v.Dw2vError, match=message):
        dw2v.trajectory(model, typed)


def test_a_wildcard_that_matches_too_much_is_refused(model, monkeypatch):
    monkeypatch.setattr(terms, "MOST_MATCHES", 10)
    with pytest.raises(dw2v.Dw2vError, match=r"matches \d+ different words, and the limit is 10"):
        dw2v.trajectory(model, "*e*")


def test_without_a_fixed_w_counts_and_passages_work_and_vectors_say_why_not():
    model = dw2v.train(planted_corpus(), method="aligned", **SMALL)
    with pytest.warns(dw2v.Dw2vWarning, match="has no norm"):
        assert dw2v.popularity(model, "president alden")["count"].sum() == len(dw2v.passages(model, "alden"))
    with pytest.raises(dw2v.Dw2vError, match="Only single words"):
        dw2v.trajectory(model, "president alden")


def test_a_format_1_model_follows_a_phrase():
    model = dw2v.load(Path(__file__).parents[1] / "data" / "model-format-1")
    assert len(dw2v.passages(model, "president bruno")) == model.counts[:, model.words.index("bruno")].sum()
    assert dw2v.trajectory(model, "president bruno")["neighbor"][0] in [*TOPICS["government"], "alden"]


@given(
    st.lists(st.text(min_size=1).filter(lambda text: text == text.strip() and "\n" not in text), min_size=2, max_size=4)
)
def test_any_value_can_be_written_in_a_filter(texts):
    query = Query(("war",), (Filter(texts[0], tuple(texts[1:])),))
    assert parse(str(query)) == query
    assert split_queries(f"peace, {query}") == ["peace", str(query)]


@pytest.mark.parametrize(("typed", "where"), [("caf\udce9", ()), ("apple", ("section=caf\udce9",))])
def test_bytes_that_are_not_text_are_refused(model, typed, where):
    with pytest.raises(dw2v.Dw2vError, match="not UTF-8"):
        follow(Scope(opened(model), filters=filters_of(where)), typed)


def test_a_long_broken_query_is_not_repeated_whole():
    with pytest.raises(dw2v.Dw2vError, match="not understood") as refusal:
        parse("war[party=" + "x" * 1900)
    assert len(str(refusal.value)) < 300


def test_imported_vectors_say_that_a_phrase_needs_text(model, tmp_path):
    imported = dw2v.import_vectors(dw2v.export_vectors(model, tmp_path / "vectors"), aligned=True)
    with pytest.raises(dw2v.Dw2vError, match="imported vectors have none"):
        dw2v.trajectory(imported, "apple pear")
