"""Stop lists, spellings and alphabets of languages other than English."""

import dataclasses

import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.corpus import steps
from dw2v_core.corpus.alphabets import alphabetical_ranks
from dw2v_core.corpus.language import coverage
from dw2v_core.corpus.tokenizer import EDITION, Tokenizer
from dw2v_core.corpus.word_lists import stop_list
from dw2v_core.errors import collected_warnings
from dw2v_core.model.model import opened


def trained(texts, language):
    rows = [(year, text) for year in (2000, 2001) for text in texts * 40]
    return dw2v.train(pd.DataFrame(rows, columns=["year", "text"]), "1y", language=language, dimensions=2, min_count=1)


@pytest.mark.parametrize(
    ("language", "stopped", "kept"),
    [
        ("es", "el según había", "estado poder trabajo verdad tiempo sentido"),
        ("fr", "été où cette", "état droit parole"),
        ("pt", "não são", "povo estado trabalho"),
        ("it", "perché della", "stato governo lavoro vita"),
        ("ru", "её ее это", "жизнь человек мира время"),
        ("uk", "що або", "життя люди час"),
        ("ro", "și şi în după că să până fără către", "mare nou"),
        ("tr", "şu nasıl için", "yüz milyon"),
        ("hu", "ők előtt", "cikk nagy"),
        ("ar", "إلى الى فِي", "قوة الوقت إمام"),
        ("fa", "که كه این اين", "دولت مردم"),
        ("he", "של את", "דרך"),
    ],
)
def test_stop_lists_hold_function_words_as_people_write_them(language, stopped, kept):
    words = Tokenizer(edition=EDITION, language=language).words
    assert set(words(f"{stopped} {kept}")) - stop_list(language) == set(words(kept))


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("ar", "كِتَابٌ كتـــاب کتاب", "كتاب كتاب كتاب"),
        ("fa", "كشتي کشتی", "کشتی کشتی"),
        ("he", "שָׁלוֹם", "שלום"),
        ("ro", "Ţară țară Şcoală", "țară țară școală"),
        ("it", "quell'anno Quest’anno l'anno O'Hara", "anno anno anno o'hara"),
        ("tr", "İzmir'de İZMİR'İN İzmir’e Kur'an'ı Kur'an şu", "izmir izmir izmir kur'an kur'an şu"),
    ],
)
def test_one_word_has_one_spelling_from_the_third_edition(language, text, words):
    assert Tokenizer(edition=EDITION, language=language).words(text) == words.split()
    assert Tokenizer(edition=2, language=language).words(text) != words.split()
    assert Tokenizer(edition=EDITION, language="en").words(text) == Tokenizer(edition=2, language="en").words(text)


def test_persian_from_an_arabic_keyboard_is_found():
    covered = coverage(pd.Series(0.1, ["كه", "اين", "براي", "يك", "نيز", "كشتي"]))
    assert covered["fa"] == pytest.approx(0.5)


def test_an_earlier_model_keeps_its_list(monkeypatch):
    texts = ["el estado vende trigo barato", "la aldea compra trigo caro"]
    read = steps.documents_of
    with monkeypatch.context() as patch:
        patch.setattr(steps, "documents_of", lambda *given: dataclasses.replace(read(*given), edition=2))
        old = trained(texts, "es")
    assert "estado" not in dw2v.train(old, window=2)
    assert "estado" in trained(texts, "es")


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("fr", "eau écru faux œil zèbre"),
        ("ru", "дом ёж жук яма"),
        ("de", "apfel ärger axt zug"),
        ("sv", "apa zon ål äng öl"),
        ("es", "nube nzz ñame oso"),
        ("tr", "cuma çam hız ırmak iğne"),
        ("cs", "cukr čaj hus chata idea"),
        ("pl", "lut łan zupa źle żal"),
    ],
)
def test_alphabetical_order(language, words):
    backwards = words.split()[::-1]
    assert alphabetical_ranks(backwards, language).tolist() == list(range(len(backwards), 0, -1))


def test_a_concordance_is_sorted_and_says_how_its_query_was_widened():
    model = trained(["İzmir'de ırmak akar", "İzmir iğne satar", "İzmir'in çamı uzun"], "tr")
    with collected_warnings() as said:
        lines = dw2v.passages(model, "İzmir'de", sort="right")
    assert set(lines["match"]) == {"İzmir"}
    assert list(dict.fromkeys(right.split()[-2] for right in lines["right"])) == ["çamı", "ırmak", "iğne"]
    assert any("“İzmir'de” was searched as “izmir”" in note for note in said)
    with collected_warnings() as said:
        dw2v.passages(model, "İZMİR")
        dw2v.passages(model, "izm*")
    assert not said
    assert opened(model).corpus.tokenizer.edition == EDITION
