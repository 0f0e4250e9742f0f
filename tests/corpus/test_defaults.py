"""What training does unasked loses nothing, and is said."""

import json
import shutil
import warnings

import pandas as pd
import pytest
import stop_words
from test_doubts import ENGLISH, FINNISH, GERMAN, NOUNS, table
from test_reading import dated, in_scratch_folder, lines, read, write  # noqa: F401

import dw2v_core as dw2v
from dw2v_core.cli.main import main
from dw2v_core.corpus.reading import streams
from dw2v_core.disk import cache
from dw2v_core.errors import Dw2vWarning, collected_warnings
from dw2v_core.exchange import nyt
from dw2v_core.training import cluster, jobs
from waiting import ended_job

GREEK = ["και", "του", "της", "να", "το", "είναι", "από", "για", "στην", "δεν"]
PROSE = "a few more words"


def test_python_gets_every_note_also_from_the_cache(caplog):
    rows = table().astype({"date": str})
    rows.loc[:19, "date"] = "n.d."
    for _ in range(2):
        caplog.clear()
        with pytest.warns(Dw2vWarning, match="Skipped 20 rows with an unusable date, such as 'n.d.'") as caught:
            model = dw2v.train(rows, dimensions=4)
        assert [each.filename for each in caught] == [__file__]
        assert [str(caught[0].message), *caplog.messages] == model.notes
        assert "Periods of 1y were chosen" in caplog.text


def test_repeats_are_counted_in_a_note_that_is_no_warning():
    with warnings.catch_warnings(action="error", category=Dw2vWarning):
        plain, repeated = (dw2v.train(pd.concat([table(), table()[:extra]]), dimensions=4) for extra in (0, 7))
    assert "repeat" not in " ".join(plain.notes)
    assert repeated.notes[-1].startswith("7 documents repeat another exactly")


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


def test_an_early_greek_model_keeps_the_ancient_list(tmp_path):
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


def test_the_whole_post_is_read_where_there_is_one():
    cut = {"created_at": "2020-01-01", "text": "a few…", "extended_tweet": {"full_text": PROSE}}
    short = {"created_at": "2021-01-01", "text": "all of it", "quoted_status": {"full_text": "someone else's words"}}
    path = write("a.jsonl", lines(cut, short))
    assert dated(path) == [(20200101, PROSE), (20210101, "all of it")]
    assert dated(path, text=("text",))[0] == (20200101, "a few…")
    assert dated(write("a.csv", f"date,text,full_text\n1990,a few…,{PROSE}\n")) == [(19900000, PROSE)]


@pytest.mark.parametrize("block", [200, 1 << 20])
@pytest.mark.parametrize(
    ("first", "step", "unit"),
    [("1969-11-01", "20D", "ms"), ("1970-01-01", "1D", "ms"), ("1970-01-02", "977h", "ms"), ("2001-01-01", "9D", "s")],
)
def test_the_column_decides_between_seconds_and_milliseconds(monkeypatch, block, first, step, unit):
    monkeypatch.setattr(streams, "BLOCK_BYTES", block)
    days = pd.date_range(first, periods=100, freq=step)
    numbers = days.as_unit(unit).astype("int64")
    path = write("a.jsonl", lines(*({"date": int(number), "text": PROSE} for number in numbers)))
    assert [date for date, _ in dated(path)] == [int(day) for day in days.strftime("%Y%m%d")]


def test_other_long_numbers_are_not_milliseconds():
    compact = write("a.csv", f"date,text\n199005031200,{PROSE}\n200101020930,{PROSE}\n")
    assert [date for date, _ in dated(compact)] == [19900503, 20010102]
    joined = write("b.csv", "date,text\n" + f"1600000001000,{PROSE}\n" * 2 + f"1500000001,{PROSE}\n")
    assert [date for date, _ in dated(joined)] == [20200913, 20200913, 20170714]


def test_an_article_without_a_date_costs_only_itself():
    month = json.dumps({"response": {"docs": [{"abstract": "Lost"}, {"pub_date": "1990-01-02", "abstract": "Kept"}]}})
    assert nyt._articles(month.encode(), "1990-01")["date"].to_pylist() == [None, "1990-01-02"]
    assert dated(write("month.json", month)) == [(19900102, "Kept")]
    assert read("month.json")[1][0].skipped == {"with no date": 1}


def test_a_worker_with_other_code_is_not_ready(tmp_path, monkeypatch):
    ours = cache.key_of()
    assert cluster._is_ready(tmp_path, ours)
    monkeypatch.setattr(cache, "_code_version", lambda: "edited")
    assert not cluster._is_ready(tmp_path, ours)


@pytest.mark.slow
def test_the_training_process_ignores_modules_in_the_working_folder(empty_home):
    write("numpy.py", "raise SystemExit")
    table().to_csv("a.csv", index=False)
    jobs.start("mine", ["a.csv"], dw2v.Settings(dimensions=4))
    assert ended_job("mine").state == "done"


def test_only_a_model_of_the_same_corpus_is_replaced_unasked(tmp_path, capsys):
    def train(source, *flags):
        return main(["train", source, "--dimensions=4", "--out=model", *flags])

    table().to_csv(write("a/text.csv", ""), index=False)
    table(years=(1990, 1991) * 50).to_csv(write("b/text.csv", ""), index=False)
    assert train("a/text.csv") == train("a/text.csv") == train("model", "--min-count=3") == 0
    table(years=(2000, 2002) * 50).to_csv("a/text.csv", index=False)
    assert train("a/text.csv", "--period=1y") == 0
    shutil.move("a", "moved")
    assert train("moved/text.csv", "--period=1y", "--window=2") == 0

    assert train("b/text.csv") == 1
    assert "another corpus (text.csv), so it was left alone" in (refusal := capsys.readouterr().err)
    assert "--overwrite" in refusal
    other = dw2v.train("b/text.csv", dimensions=4)
    with pytest.raises(dw2v.Dw2vError, match="overwrite=True"):
        other.save("model")
    assert dw2v.load("model").periods == ["2000", "2002"]
    assert train("b/text.csv", "--overwrite") == 0
    assert dw2v.load("model").periods == ["1990", "1991"]
