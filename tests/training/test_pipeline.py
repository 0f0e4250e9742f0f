"""What a run says, and which model it may replace."""

import shutil
import warnings

import pandas as pd
import pytest
from small_words import table

import dw2v_core as dw2v
from dw2v_core.cli.main import main
from dw2v_core.errors import Dw2vWarning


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


def test_only_a_model_of_the_same_corpus_is_replaced_unasked(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def train(source, *flags):
        return main(["train", source, "--dimensions=4", "--out=model", *flags])

    (tmp_path / "a").mkdir()
    (tmp_path / "b").mkdir()
    table().to_csv("a/text.csv", index=False)
    table(years=(1990, 1991) * 50).to_csv("b/text.csv", index=False)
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
