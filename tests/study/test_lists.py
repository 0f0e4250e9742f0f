"""Long and named lists of words, queries that leave uses out, and text added to a model."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.config.installation import READ_ONLY_VARIABLE
from dw2v_core.study import file, lists
from dw2v_core.uses.query import parse
from planted import TOPICS, planted_corpus, uses_of

POLES = (TOPICS["fruit"][:4], TOPICS["computer"][:4])
pytestmark = pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")


def test_the_mean_counts_each_word_once_and_tells_of_turnover(model):
    words = [*TOPICS["sea"], "internet"]
    each = dw2v.axis(model, *words, poles=POLES).pivot(index="period", columns="word", values="position")
    with pytest.warns(dw2v.Dw2vWarning, match="have no occurrence of internet"):
        picture = dw2v.plot.axis(model, *words, poles=POLES, mean=True)
    mean = picture.tables["mean"]
    assert list(mean["words"]) == [12] * 4 + [13] * 4 and b"as few as 12" in picture.file("html")
    assert np.allclose(mean["position"], each.mean(axis=1), atol=1e-6)
    assert np.allclose(mean["constant"], each[TOPICS["sea"]].mean(axis=1), atol=1e-6)
    assert (mean["lower"] < mean["position"]).all() and (mean["position"] < mean["upper"]).all()


@pytest.mark.parametrize("name", ["popularity", "trajectory", "compare"])
def test_a_figures_limit_does_not_bind_its_table(model, name):
    assert set(TOPICS["sea"]) <= set(getattr(dw2v, name)(model, *TOPICS["sea"], start=2006).to_numpy().ravel())
    with pytest.warns(dw2v.Dw2vWarning, match="first 8 words. The tables have all 12"):
        getattr(dw2v.plot, name)(model, *TOPICS["sea"], start=2006)


def test_a_query_leaves_out_a_phrase_or_a_neighbour():
    forms = {"security council {0}": 5, "council {0} security": 3, "security {0}": 7, "security council security": 2}
    planted = [uses_of("", "sea", {2001: count}, form) for form, count in forms.items()]
    model = dw2v.train(pd.concat([planted_corpus(documents_a_year=60), *planted]), "4y", dimensions=8)
    with pytest.warns(dw2v.Dw2vWarning, match="Left out 12 of the 19 occurrences"):
        assert len(dw2v.passages(model, "security -council")) == 7
    assert len(dw2v.passages(model, 'security -"security council"')) == 12
    with pytest.raises(dw2v.Dw2vError, match="To leave something out"):
        parse("security -security council")
    assert not any(parse(typed).steps for typed in ("obama-2015", "well-being", "war - peace"))
    assert str(parse(typed := 'a[b=c -d] -e|f -"g h"#2')) == typed


@pytest.mark.parametrize("saved", ["model-format-1", "model-with-checksums"])
def test_text_is_added_once_and_use_ids_stay(saved, tmp_path):
    old = dw2v.load(Path(__file__).parents[1] / "data" / saved)
    known = pd.read_parquet(next((Path(__file__).parents[1] / "data" / saved / "documents").iterdir()))[:10]
    new = uses_of("apple", "sea", {2009: 40}).rename(columns={"text": "body", "date": "day", "section": "Section"})
    again = pd.DataFrame({"body": known["text"], "day": pd.to_datetime(known["date"].astype(str)).astype(str)})
    pd.concat([new, again]).to_csv(path := tmp_path / "new.csv", index=False)
    with pytest.warns(dw2v.Dw2vWarning, match="Added 40 of 50 .* Skipped 10"):
        model = dw2v.train([old, path])
    before, after = (dw2v.passages(each, "apple") for each in (old, model))
    assert set(before["use_id"]) < set(after["use_id"]) and len(after) == len(before) + 40
    assert list(after["section"][-40:]) == ["sea"] * 40 and model.settings == old.settings
    with pytest.warns(dw2v.Dw2vWarning, match="Nothing was added"):
        assert np.array_equal(dw2v.train([model, path]).counts, model.counts)


def test_new_files_may_name_their_columns_otherwise():
    old = dw2v.train(planted_corpus(documents_a_year=60), "4y", text="text", date="date", dimensions=8)
    new = uses_of("kraken", "sea", {2009: 40}).rename(columns={"text": "body", "date": "year"})
    assert len(dw2v.passages(dw2v.train([old, new]), "kraken")) == 40


def test_a_named_list_expands_in_the_address(visit, monkeypatch, tmp_path):
    monkeypatch.setattr(file, "default_path", lambda: tmp_path / "study.json")
    tab = visit("popularity?word=pear&also=plum,cherry")
    tab.app.text_input(key="words-list-name").set_value("fruit")
    tab.press("words-list-keep")
    assert lists.read(file.default_path()) == {"fruit": ["pear", "plum", "cherry"]}
    lists.keep(file.default_path(), "outdoors", ["sea", "farm"], "section")
    assert tab.go("groups?word=ship").press("sets-use-outdoors").address["groups"] == "outdoors=farm|sea"
    monkeypatch.setenv(READ_ONLY_VARIABLE, "1")
    tab.go("compare?view=axis&word=apple").press("first_pole-use-fruit")
    assert tab.address["first_pole"] == "pear, plum, cherry"
    assert not {"Remove", "Keep in the study"} & {each.label for each in tab.app.button}
    tab.app.text_input(key="excluded").set_value("apple tart")
    assert tab.press("exclude-uses").address["word"] == 'apple -"apple tart"'
