import unicodedata

import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dw2v_core import Dw2vError
from dw2v_core.corpus import vocabulary
from dw2v_core.corpus.tokenizer import Tokenizer, words_in
from dw2v_core.corpus.word_lists import stop_list

# By code point, since Hypothesis takes seconds to list the characters of a codec.
ANY = st.lists((st.integers(0, 0xD7FF) | st.integers(0xE000, 0x1FFFF)).map(chr), max_size=12).map("".join)
CASES = {
    "A well-known anti—war bill": "a well known anti war bill",
    "(MP3), TV; 9/11!": "mp3 tv 9 11",
    "don’t DON'T": "don't don't",
    "Obama’s workers' O'Neill's 'quoted'": "obama workers o'neill quoted",
    "C.I.A. U.S. U.S.-led us": "cia u.s. u.s. led us",
    "l’état qu'il": "état il",
    "CAFÉ naïve": "café naïve",
    unicodedata.normalize("NFD", "CAFÉ naïve"): "café naïve",
    "ﬁre co\u00adoperate ＡＢＣ": "fire cooperate abc",
    "İstanbul": "istanbul",
    "«Война и МИР»": "война и мир",
    "اللغة العربيـــة، جميلة؟": "اللغة العربية جميلة",
    "हिन्दी भाषा।": "हिन्दी भाषा",
    "one\u00a0two\tthree\r\nfour": "one two three four",
    " ... — 🙂 ": "",
    "": "",
}


@pytest.mark.parametrize(("text", "words"), CASES.items())
def test_words(text, words):
    assert Tokenizer().words(text) == words.split()


@settings(max_examples=200, derandomize=True)
@given(st.lists(st.text("aAsSl1é\u0301яह.'’-_\"( \n\u00a0", max_size=25) | ANY, max_size=6))
def test_encoding_many_texts_equals_splitting_each_chunk(texts):
    expected = [[word for chunk in text.split() for word in words_in(chunk)] for text in texts]
    assert Tokenizer().encode(texts).lists() == expected


def test_pretokenized_and_custom_words_stay_whole():
    assert Tokenizer(pretokenized=True).words(" New_York  C++ well-known") == ["new_york", "c++", "well-known"]
    assert Tokenizer(True, custom=lambda text: text.split("|")).words("New  York||東京") == ["new york", "東京"]


def test_stop_lists():
    assert {"the", "don't", "of"} <= stop_list("en")
    assert not {"interest", "bill", "system", "fire"} & stop_list("en")
    assert "le" in stop_list("French")
    assert stop_list("none") == set()
    assert stop_list("en", ("Said",)) == {"said"}
    with pytest.raises(Dw2vError, match="no stop list"):
        stop_list("klingon")


def test_why_each_word_is_left_out():
    rows = [
        ("the", 900, "stop"),
        ("she", 80, ""),
        ("1999", 70, "symbol"),
        ("x", 60, "symbol"),
        ("tv", 50, ""),
        ("mp3", 40, ""),
        ("水", 30, ""),
        ("plum", 20, "cap"),
        ("quince", 2, "rare"),
        ("medlar", 1, ""),
    ]
    counts = pa.table({"word": [row[0] for row in rows], "count": [row[1] for row in rows]})
    chosen = vocabulary.choose(counts, stop=stop_list("en"), keep=["she", "medlar"], min_count=5, most=5)
    assert list(chosen.itertuples(index=False, name=None)) == rows


def test_the_minimum_count_grows_with_the_corpus():
    assert [vocabulary.default_min_count(size) for size in (1000, 2_000_000, 15_000_000)] == [2, 10, 30]
