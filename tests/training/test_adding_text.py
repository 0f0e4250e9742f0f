"""Added text leaves a model's own text and period length as they were."""

import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.model.model import opened
from dw2v_core.training.retraining import period_rule
from planted import planted_corpus

pytestmark = pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")


def text(first_year):
    """Eight years of 60 documents."""
    rows = planted_corpus(first_year, documents_a_year=60)
    return rows.assign(date=rows["date"].str[:4].astype(int) - 2000 + first_year)


def documents(model):
    return dict(zip(model.periods, opened(model).facts.documents, strict=True))


def each_year(*spans):
    return {str(year): 60 for first, last in spans for year in range(first, last + 1)}


def test_a_yearly_model_stays_yearly(run, tmp_path):
    assert len(dw2v.train(pd.concat([text(2000), text(2008)]), dimensions=4).periods) == 4
    old = dw2v.train(text(2000), dimensions=4)
    assert documents(dw2v.train([old, text(2008)])) == each_year((2000, 2015))
    assert len(dw2v.train([old, text(2008)], "4y").periods) == 4
    old.save(tmp_path / "old")
    text(2008).to_csv(tmp_path / "b.csv", index=False)
    run("train", tmp_path / "old", tmp_path / "b.csv", "--out", tmp_path / "new")
    assert documents(dw2v.load(tmp_path / "new")) == each_year((2000, 2015))


@pytest.mark.parametrize(("days", "rule"), [(80, "1m"), (300, "1q"), (6000, "5y")])
def test_the_chosen_length_is_read_from_the_periods(days, rule):
    dates = pd.date_range("2001-02-02", pd.Timestamp("2001-02-02") + pd.Timedelta(days=days), periods=480)
    model = dw2v.train(text(2000).assign(date=dates.strftime("%Y-%m-%d")), dimensions=4)
    assert f"Periods of {rule} were chosen" in " ".join(model.notes)
    assert period_rule(opened(model)) == rule


def test_the_models_dates_keep_out_no_new_text():
    old = dw2v.train(text(2000), start="2001", end="2003", dimensions=4)
    new = dw2v.train([old, pd.concat([text(1990), text(2008)])])
    assert documents(new) == each_year((1990, 1997), (2001, 2003), (2008, 2015))
    assert (new.settings.start, new.settings.end) == (None, None)


def test_dates_choose_among_the_new_documents_alone():
    old = dw2v.train(text(2000), start="2001", end="2003", dimensions=4)
    new = dw2v.train([old, text(2008)], start="2010", end="2011")
    assert documents(new) == each_year((2001, 2003), (2010, 2011))
    assert (new.settings.start, new.settings.end) == ("2001", "2011")


def test_a_condition_chooses_among_the_new_documents_alone():
    more = text(2008)
    new = dw2v.train([dw2v.train(text(2000), dimensions=4), more], where="section=sea")
    at_sea = more[more["section"] == "sea"].groupby("date").size().rename(str).to_dict()
    assert (documents(new), new.settings.where) == (each_year((2000, 2007)) | at_sea, ())
