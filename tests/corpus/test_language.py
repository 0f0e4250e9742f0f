import json

import pandas as pd
import pyarrow as pa
import pytest
import stop_words
from small_words import ENGLISH, FINNISH, GERMAN, GREEK, NOUNS, table

import dw2v_core as dw2v
from dw2v_core.config.settings import Settings
from dw2v_core.corpus.phrases import join_phrases
from dw2v_core.corpus.tokenizer import Tokenizer
from dw2v_core.drawing.fonts import families_for
from dw2v_core.errors import Dw2vWarning, collected_warnings
from dw2v_core.model.model import opened
from dw2v_core.training.pipeline import prepare_corpus
from planted import TOPICS, planted_corpus

SMALL = {"period": "1y", "dimensions": 8}


def test_phrases_join_from_the_left_longest_first_and_never_across_punctuation():
    texts = ["New York Times in new York, times change", "new. York", "", "york times new"]
    encoded = join_phrases(pa.array(texts), Tokenizer(), ["new york", "new york times", "york times", "a b"])[0]
    expected = [["new york times", "in", "new york", "times", "change"], ["new", "york"], [], ["york times", "new"]]
    assert encoded.lists() == expected


def test_learned_phrases_can_be_typed_and_quoted():
    model = dw2v.train(planted_corpus(), phrases=True, **SMALL)
    assert sorted(word for word in model.words if " " in word) == ["president alden", "president bruno"]
    assert model.most_similar(" President  Bruno", 2006)["word"][0] in TOPICS["government"]
    assert set(dw2v.passages(model, "president bruno", model.periods[5], top=3)["match"]) == {"president Bruno"}


def test_a_word_is_not_quoted_from_inside_its_phrase():
    corpus = planted_corpus()
    corpus.loc[0, "text"] = "Climate change is here. The climate of fear. And the climate again."
    model = dw2v.train(corpus, phrase_list=["Climate Change"], keep_words=["climate"], **SMALL)
    assert model.counts[0, opened(model).word_id("climate change")] == 1
    assert set(dw2v.passages(model, "climate", model.periods[0])["right"]) == {" of fear.", " again."}


def test_stop_lists_and_keep_words(run, tmp_path):
    corpus = planted_corpus()
    corpus["text"] += " l'économie avec 1984"
    assert {"avec", "économie"} <= set(prepare_corpus(corpus, Settings()).words)
    french = dw2v.train(corpus, language="French", keep_words=["1984"], **SMALL)
    assert [word in french for word in ("avec", "the", "1984")] == [False, True, True]
    assert "the" in prepare_corpus(corpus, Settings(language="none")).words

    corpus.to_csv(tmp_path / "text.csv", index=False)
    (tmp_path / "stop.txt").write_text("Pear\r\nplum\r\n", encoding="utf-8-sig")
    run(
        "train",
        tmp_path / "text.csv",
        "--stop-words",
        tmp_path / "stop.txt",
        "--keep-words",
        "plum,1984",
        "--out",
        tmp_path / "m",
    )
    assert [word in dw2v.load(tmp_path / "m") for word in ("pear", "plum", "the", "1984")] == [False, True, True, True]
    assert "missing.txt" in run("train", tmp_path / "text.csv", "--stop-words", "missing.txt", fails=True)


def test_a_tokenizer_of_the_users_own_reads_chinese():
    texts = ["我们发展经济改革开放。", "国家安全和平世界合作。"] * 200
    corpus = pd.DataFrame({"text": texts, "date": [2000] * 200 + [2001] * 200})
    model = dw2v.train(corpus, tokenizer=lambda text: [text[start : start + 2] for start in range(0, len(text), 2)])
    assert model.counts[:, opened(model).word_id("经济")].tolist() == [100, 100]
    assert dw2v.passages(model, "经济", model.periods[0], top=1).loc[0, ["left", "match"]].tolist() == [
        "我们发展",
        "经济",
    ]


def test_a_script_that_no_font_has_is_warned_of(model):
    assert families_for("économie мир") == (["DejaVu Sans"], [])
    with pytest.warns(dw2v.Dw2vWarning, match="No installed font"):
        dw2v.plot.sizes(model, title="\U00030000", dpi=50).file("png")


def test_a_stray_year_is_left_out_and_reported():
    corpus = planted_corpus()
    corpus.loc[0, "date"] = "0200-01-15"
    model = dw2v.train(corpus, **SMALL)
    assert model.periods == [str(year) for year in range(2000, 2008)]
    assert any("200-01-15" in note for note in opened(model).corpus.facts.notes)


def test_a_run_past_the_limits_is_refused_before_counting(monkeypatch):
    monkeypatch.setattr("dw2v_core.training.fitting.MOST_VECTOR_BYTES", 1000)
    steps = []
    with pytest.raises(dw2v.Dw2vError, match="`max_words`"):
        dw2v.train(planted_corpus(), window=3, progress=lambda step, *_: steps.append(step), **SMALL)
    assert "Counting" not in steps


@pytest.mark.parametrize(
    ("words", "code", "name"), [(FINNISH, "fi", "Finnish"), (GERMAN, "de", "German"), (GREEK, "el", "Greek")]
)
def test_the_language_is_the_texts_unless_given(words, code, name):
    with pytest.warns(Dw2vWarning, match=f"taken to be {name}"):
        model = dw2v.train(table(words), dimensions=4)
    assert (model.settings.language, sorted(model.words)) == (code, sorted(NOUNS))
    with collected_warnings():
        english = dw2v.train(table(words), dimensions=4, language="en")
        assert words[0] in english
        assert dw2v.train(english, min_count=3).settings.language == "en"
        assert dw2v.train(english, language="auto").settings.language == code


@pytest.mark.parametrize("words", [ENGLISH, NOUNS[:10], ["de", "la", "van", *NOUNS[:7]]])
def test_english_stays_also_without_its_small_words(words):
    assert dw2v.train(table(words), dimensions=4).settings.language == "en"


def test_an_early_greek_model_keeps_the_ancient_list(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ancient = stop_words.get_stop_words("el")
    with collected_warnings():
        dw2v.train(table(GREEK), dimensions=4, language="el", stop_words=ancient).save("old")
        manifest = json.loads((path := tmp_path / "old" / "manifest.json").read_bytes())
        del manifest["stop_lists"], manifest["checksums"]
        manifest["settings"]["stop_words"] = []
        path.write_text(json.dumps(manifest))
        old = dw2v.load("old")
        assert (old.settings.language, list(old.settings.stop_words)) == ("el", ancient)
        assert "και" in dw2v.train(old, min_count=3)
