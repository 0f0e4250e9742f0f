"""A study compares the values of findings, and never their wording."""

import html

import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.verdict.finding import Verdict
from dw2v_core.report.comparison import Difference, compare, to_saved
from dw2v_core.study import entries, file
from dw2v_core.study.records import SavedFinding
from planted import planted_corpus


def finding(subject, sentence="", **values):
    return SavedFinding("equivalent", subject, values, sentence)


def test_other_answers_are_counted_apart_from_other_numbers():
    before = [finding(str(year), word="reagan", count=10) for year in range(16)]
    now = [finding(str(year), word="bush" if year < 10 else "reagan", count=10 + (year < 12)) for year in range(16)]
    found = compare(before, now)
    assert "Another answer: 10 of 16" in found.summary and "other numbers: 2 of 16" in found.summary
    assert found.differences == [
        *(Difference(str(year), "word", "reagan", "bush") for year in range(10)),
        *(Difference(str(year), "count", "10", "11") for year in (10, 11)),
    ]


@pytest.mark.parametrize(
    ("before", "now", "differs"),
    [(0.70, 0.72, False), (0.70, 0.80, True), (0.001, 0.004, False), (2001, 2002, True), (None, 0.0, True)],
)
def test_measures_have_a_tolerance_and_whole_numbers_have_none(before, now, differs):
    found = compare([finding("a", "Old wording.", value=before)], [finding("a", "New wording.", value=now)])
    assert len(found.differences) == differs


def test_findings_that_come_and_go_are_listed():
    found = compare([finding("a", "A.")], [finding("b", "B.")])
    assert [(each.before, each.now) for each in found.differences] == [("A.", "not found"), ("not found", "B.")]


def test_numpy_values_and_gaps_are_saved_as_plain_ones():
    (saved,) = to_saved(
        [Verdict(subject="a", verdict=np.str_("ordinary"), effect=np.float32(0.5), p=np.nan, usual=pd.NA)]
    )
    assert [saved.values[name] for name in ("verdict", "effect", "p", "usual")] == ["ordinary", 0.5, None, None]


@pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")
def test_a_report_lists_exactly_the_equivalents_that_differ(model, tmp_path):
    other = dw2v.train(planted_corpus(documents_a_year=60), period="1y", dimensions=8)
    study = dw2v.Study(tmp_path / "s.json")
    study.add(dw2v.plot.equivalents(model, "apple", period=2007))
    first, second = (dw2v.equivalents(each, "apple", period=2007).query("rank == 1") for each in (model, other))
    differing = int((first["word"].to_numpy() != second["word"].to_numpy()).sum())
    study.export(tmp_path / "other.html", model=other)
    assert f"Another answer: {differing} of" in html.unescape((tmp_path / "other.html").read_text(encoding="utf-8"))
    study.export(tmp_path / "same.html")
    assert 'class="notice"' not in (tmp_path / "same.html").read_text(encoding="utf-8")


@pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")
@pytest.mark.parametrize("is_gone", [False, True])
def test_the_page_compares_with_the_open_model_in_one_press(visit, tmp_path, monkeypatch, is_gone):
    monkeypatch.setattr(file, "default_path", lambda: tmp_path / "study.json")
    tab = visit("popularity?word=apple").press("study-figure-popularity")
    assert "compare-start" not in [each.key for each in tab.go("study").app.button]
    if is_gone:
        with file.updating(file.default_path()) as study:
            study.entries[0].model_key = "0" * 20
    before = entries.read(file.default_path())
    tab.go("study?model=awkward")
    assert ("was deleted" if is_gone else "Drawn from the model planted") in tab.text
    tab.press("compare-start")
    assert "Drawn from the model awkward" in tab.text and "was added from the model planted" in tab.text
    assert b"Drawn from the model awkward" in tab.save("report-html")
    assert "Drawn from the model awkward" not in tab.press("compare-stop").text
    assert entries.read(file.default_path()) == before
