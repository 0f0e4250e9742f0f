import warnings

import pandas as pd
import pytest
from small_words import FINNISH, GERMAN, NOUNS, table
from visiting import Tab

import dw2v_core as dw2v
from dw2v_core.cli.main import main
from dw2v_core.config.settings import Settings
from dw2v_core.corpus.diagnostics import doubts
from dw2v_core.corpus.preview import findings
from dw2v_core.disk import storage
from dw2v_core.errors import Dw2vWarning, worded
from dw2v_core.model.model import opened
from dw2v_core.training.pipeline import prepare_corpus


def said(source, **settings):
    return " ".join(map(worded, doubts(prepare_corpus(source, Settings(**settings)))))


@pytest.mark.parametrize(("words", "name", "code"), [(FINNISH, "Finnish", "fi"), (GERMAN, "German", "de")])
def test_another_language_is_named(words, name, code):
    message = said(table(words), language="en")
    assert f"looks like {name}, not English, so words such as {words[0]}, " in message
    assert f'language="{code}"' in message
    assert said(table(words)) == said(table(words), language=code) == said(table(words), language="none") == ""
    assert said(table(words), language="en", stop_words=words) == ""
    assert f"looks like English, not {name}" in said(table(), language=code)


def test_a_language_with_no_list_is_doubted_but_a_short_stop_list_is_not():
    many = [first + second for first in NOUNS for second in NOUNS]
    assert "hardly any English stop words" in said(table(NOUNS[:10], many, length=600))
    assert said(table(nouns=many, length=600), stop_words=["the"]) == ""


@pytest.mark.parametrize(
    ("form", "tags", "settings"),
    [
        ("{0}s\t{0}\t{1}\n", ["nn2", "vvz", "np1"], {}),
        ("{0}/{1}", ["NN", "VBD", "JJ"], {}),
        ("{0}_{1}", ["NOUN", "VERB", "ADJ"], {"pretokenized": True}),
    ],
)
def test_tagged_text(form, tags, settings):
    source = table()
    source["text"] = [
        " ".join(form.format(word, tags[place % 3]) for place, word in enumerate(text.split()))
        for text in source["text"]
    ]
    assert "looks like tagged text" in said(source, **settings)


def test_few_documents_for_so_much_text():
    assert "only 2 documents, of about 3,000 words each" in said(table(years=(2000, 2001), length=3000))
    assert "only 6 documents" in said(table(years=(2000, 2001, 2002) * 2, length=60_000))
    assert said(table(years=range(2000, 2006), length=3000)) == ""


def test_repetition_is_measured_and_its_advice_works():
    doubled = pd.concat([table(), table()])
    assert "About 50% of the text repeats" in said(doubled)
    assert said(doubled, deduplicate=True) == ""
    footer = table(length=30).assign(text=lambda rows: rows["text"] + " " + " ".join(NOUNS))
    assert "of the text repeats" in said(footer)


def test_real_speeches_raise_no_doubt(sotu):
    assert doubts(opened(sotu).corpus) == []


def test_python_warns_and_the_command_says_it_once_with_the_commonest_words(tmp_path, capsys, empty_home):
    table(FINNISH).to_csv(path := tmp_path / "puheet.csv", index=False)
    assert "the commonest are: ja, " in findings(prepare_corpus(path, Settings(language="en")))
    with pytest.warns(Dw2vWarning, match='Finnish.*language="fi"'):
        dw2v.train(path, dimensions=8, language="en")
    with warnings.catch_warnings(action="error", category=Dw2vWarning):
        dw2v.train(path, dimensions=8, language="fi")
    assert main(["train", str(path), "--dimensions=8", "--language=en"]) == 0
    printed = capsys.readouterr()
    assert "commonest  ja, " in printed.out
    assert printed.err.count("Warning: The text looks like Finnish") == 1
    assert "--language fi" in printed.err


def test_an_address_may_name_a_period_by_its_whole_span(empty_home):
    model = dw2v.train(table(years=list(range(2008, 2027)) * 20), period="5y", dimensions=8)
    assert (model.periods[0], model.periods[-1]) == ("2008–2009", "2025–2026")
    model.save(storage.home() / "models" / "mine")
    app = Tab(f"equivalence?model=mine&word={NOUNS[0]}&period=2025–2029&targets=2005–2009").app
    assert (app.selectbox(key="year-0").value, app.multiselect(key="targets").value) == ("2025–2026", ["2008–2009"])
