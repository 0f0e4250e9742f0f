from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dw2v_core as dw2v
from dw2v_core.config.settings import Settings
from dw2v_core.corpus.tokenizer import EDITION, Tokenizer
from dw2v_core.model.model import opened
from dw2v_core.reading.cleaning import cleaned
from dw2v_core.training.pipeline import prepare_corpus
from dw2v_core.uses.text_index import wording_of
from planted import planted_corpus

SMALL = {"period": "1y", "dimensions": 8}
SEEN = {
    '<p class="a>b">Caf&eacute; &quot;<b>N</b>oir&quot;&nbsp;isn&#8217;t<br/>far</p>': 'Café "Noir" isn’t\nfar',
    "<style>p {color: red}</style><!-- menu --><P>one<P>two<script>if (a<b) go()</script>": "one\n\ntwo",
    "&lt;i&gt;salt&lt;/i&gt; &amp;amp; pepper &amp; oil": "salt & pepper & oil",
    "<speaker>Ann</speaker><video src=a.mp4><hr noshade size=1><td nowrap></td><pb/>": "Ann",
    "See https://example.org/a?b=1&c=2, (www.example.org) or bit.ly/x1.": "See […], ([…]) or […].",
    "Write to ann.lee@mail.example.org.": "Write to […].",
    "United Na-\ntions, NA-\r\nTIONS, peo¬\n ple": "United Nations, NATIONS, people",
    "self-\nrule or self-rule": "self-rule or self-rule",
    "Anglo-\nSaxon pre-\nand post-war": "Anglo-Saxon pre- and post-war",
    'צה"ל': "צה״ל",
    "Type &lt;b&gt;, then &lt;/b&gt; or &lt;script&gt;x&lt;/script&gt;": "Type <b>, then </b> or <script>x</script>",
    "<p>&lt;b&gt; is <b>bold</b>, as is &lt;a href=x&gt;</p>": "<b> is bold, as is <a href=x>",
    "One.&lt;br /&gt;See &lt;a href=&quot;x&quot;&gt;two&lt;/a&gt;": "One.\nSee two",
    r"War.\r\n\r\nPeace\tand\nquiet, \"caf\u00e9\" \ud83d\ude02": 'War.\n\nPeace\tand\nquiet, "café" 😂',
    r"it isn\xe2\x80\x99t": "it isn’t",
    "\x1b[1;32mGreen\x1b[0m tea": "Green tea",
    "a naÃ¯ve café": "a naïve café",
    "Title\n*** START OF THIS PROJECT GUTENBERG EBOOK A\nB ***\nOne.\nEnd of Project Gutenberg's A\n"
    "*** END OF THIS PROJECT GUTENBERG EBOOK A ***\nRefunds ***START OF THE PROJECT GUTENBERG EBOOK C*** Two. "
    "***END OF THE PROJECT GUTENBERG EBOOK C*** Donations": "One.\n\nTwo.",
}
PLAIN = ["if a<b and c>d", "a < b and c > d", "for T<Tc and H=0, but not T>Tc", "<table of contents>", "p<0.05 or n>3"]
PLAIN += ["he said <inaudible> then", "R&D; AT&T &notes;", "1914-\n1918 -\nwar", "Amazon.com @ann"]
PLAIN += [r"C:\new\table", r"a \nu beam", r"$\nabla f \neq \alpha$", r"end it with \n", "We thank Project Gutenberg."]
PLAIN += ["«IRMÃ» e AMANHÃ…", "„groß“ «\u00a0été\u00a0»", "”HYVÄ”", "x√2", "Ångström"]
SEEN |= {
    text.encode().decode(wrong): text
    for text, wrong in [
        ("it isn’t déjà vu", "cp1252"),
        ("Größe – żółć", "latin-1"),
        ("мир и война", "cp1252"),
        ("Правительство обещало мир и хлеб", "cp1251"),
        ("the café isn’t", "mac-roman"),
        ("中文的新闻", "latin-1"),
    ]
}


@pytest.mark.parametrize(("text", "seen"), [*SEEN.items(), *zip(PLAIN, PLAIN, strict=True)])
def test_the_text_that_a_reader_sees(text, seen):
    assert cleaned(pa.array([" as it is ", text])).to_pylist() == [" as it is ", seen]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("tr", "IŞIK Işık Irmak İzmir I\u0307zmir", "ışık ışık ırmak izmir izmir"),
        ("en", "IRIS R&D AT&T's this&that @ann_lee Brand™", "iris r&d at&t this that ann_lee brand"),
        ("ca", "COL·LEGI un·dos", "col·legi un dos"),
        ("he", "צה״ל ג׳ירפה", "צה״ל ג׳ירפה"),
        ("fa", "کتاب\u200cها Auf\u200clage", "کتاب\u200cها auflage"),
        ("en", "ha😂😂 ❤\ufe0f 🇫🇮🇸🇪 👩\u200d🔬 ©", "ha 😂 😂 ❤ 🇫🇮 🇸🇪 👩\u200d🔬"),
    ],
)
def test_case_and_marks(language, text, words):
    assert Tokenizer(edition=EDITION, language=language).words(text) == words.split()


def test_a_model_that_names_no_edition_keeps_the_first_rules():
    assert Tokenizer(pretokenized=False).words("Irmak R&D col·legi 😂") == ["irmak", "r", "d", "col", "legi"]


@settings(max_examples=300, derandomize=True)
@given(st.text("aIİsl1·&@_ה״ی\u200c\u200d\ufe0f😂,.'\" ", max_size=20), st.sampled_from(["en", "tr"]))
def test_training_and_passages_split_alike(text, language):
    tokenizer = Tokenizer(edition=EDITION, language=language)
    words = [word for chunk in text.split() for word in tokenizer.split(chunk)]
    assert tokenizer.words(text) == words
    assert wording_of(pa.array([text], pa.large_string()), tokenizer).words.lists() == [words]


def test_web_text_trains_and_is_quoted_as_it_reads():
    corpus = planted_corpus()
    corpus["text"] += "<p>Our caf&eacute; of na-\ntions😂 is at https://example.org/menu</p>"
    model = dw2v.train(corpus, keep_words=["😂"], **SMALL)
    assert set(model.words) - set(prepare_corpus(planted_corpus(), Settings()).words) == {
        "café",
        "nations",
        "😂",
    }
    line = dw2v.passages(model, "😂", model.periods[0], top=1).iloc[0]
    assert list(line[["left", "match", "right"]]) == ["Our café of nations", "😂", " is at […]"]


def test_turkish_capitals_are_one_word():
    corpus = pd.DataFrame({"date": [2001, 2002] * 60, "text": "IŞIK deniz Işık okul ışık şehir"})
    model = dw2v.train(corpus, language="tr", period="1y", dimensions=2)
    assert sorted(model.words) == ["deniz", "okul", "ışık", "şehir"]
    assert set(dw2v.passages(model, "IŞIK", 2001, top=180)["match"]) <= {"IŞIK", "Işık", "ışık"}
    assert opened(model).word_id("IŞIK") == model.words.index("ışık")


def test_a_handle_is_found_with_or_without_its_sign():
    corpus = planted_corpus()
    corpus["text"] += " thanks @Ann_Lee"
    model = dw2v.train(corpus, phrases=True, **SMALL)
    for typed, match in {"@ann_lee": "Ann_Lee", "ann_*": "Ann_Lee", "thanks ann_lee": "thanks @Ann_Lee"}.items():
        assert dw2v.passages(model, typed, model.periods[0], top=1).loc[0, "match"] == match


@pytest.mark.parametrize("change", [{"window": 3}, {"language": "tr"}, {"start": "2001"}])
def test_an_earlier_model_is_trained_again_by_its_own_rules(change):
    again = dw2v.train(Path(__file__).parents[1] / "data" / "model-format-1", **change)
    assert opened(again).corpus.tokenizer.words("Irmak R&D") == ["irmak", "r", "d"]


@pytest.mark.parametrize("split", [{"pretokenized": True}, {"tokenizer": str.split}])
def test_text_that_the_user_splits_is_not_cleaned(split):
    corpus, kept = planted_corpus(), {"<s>", "</s>", "www.example.org", "&amp;"}
    corpus["text"] = "<s> " + corpus["text"] + " www.example.org &amp; </s>"
    assert not kept & set(dw2v.train(corpus, "1y", dimensions=8, keep_words=["example"]).words)
    assert kept <= set(dw2v.train(corpus, "1y", dimensions=8, keep_words=sorted(kept), **split).words)


def test_stored_text_is_not_cleaned_twice():
    corpus = planted_corpus()
    corpus["text"] += " Type &#38;lt; here"
    model = dw2v.train(corpus, **SMALL)
    narrowed = dw2v.train(model, start=model.periods[1])
    assert dw2v.passages(narrowed, "type", model.periods[1], top=1).loc[0, "right"] == " &lt; here"
