"""Picking years, runs of years, the paper's table and the figure's height."""

import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.equivalence import by_query, runs
from dw2v_core.analyses.equivalence_figure import equivalence_figure
from dw2v_core.drawing.style import Screen


def answers(words_by_query, runners_up=None):
    rows = [
        (query, str(1946 + at), 1, word, 0.6, 5, runners_up[at] if runners_up else "")
        for query, words in words_by_query.items()
        for at, word in enumerate(words)
    ]
    table = pd.DataFrame(rows, columns=["query", "period", "rank", "word", "similarity", "count", "runner_up"])
    return table, list(table["period"].unique())


def test_a_run_outlasts_its_runner_up():
    merged = runs(*answers({"q, 1946": "aaabb"}, ["x", "", "y", "z", "z"]))
    assert merged[["periods", "word", "runner_up"]].to_numpy().tolist() == [
        ["1946–1948", "a", ""],
        ["1949–1950", "b", "z"],
    ]


def test_the_papers_table_starts_a_row_where_any_query_changes():
    table = by_query(*answers({"z, 1946": "aaab", "y, 1947": "ccdd"}))
    assert table.columns.tolist() == ["periods", "z, 1946", "y, 1947"]
    assert table.to_numpy().tolist() == [["1946–1947", "a", "c"], ["1948", "a", "d"], ["1949", "b", "d"]]


@pytest.mark.parametrize("pixels", [320, 880])
@pytest.mark.parametrize(("years", "queries"), [(1, 1), (25, 3), (25, 8), (79, 1), (79, 8)])
def test_the_figure_fits_the_screen_and_every_year_can_be_clicked(years, queries, pixels):
    table, periods = answers({f"q{q}, 1946": [f"w{q}-{at}" for at in range(years)] for q in range(queries)})
    figure = equivalence_figure(table, runs(table, periods), Screen(pixels=pixels))
    assert figure.layout.height <= 390
    picks = {tuple(each) for trace in figure.data for each in trace.customdata or ()}
    assert picks == set(zip(table["word"], table["period"], strict=True))


def test_each_word_has_a_year_and_latex_is_the_same_everywhere(model, visit, run, tmp_path):
    tab = visit("equivalence?word=bruno,+violin").enter("selectbox", "year-0", "2005")
    tab.enter("selectbox", "year-1", "2001")
    assert tab.address == {"word": "bruno, violin", "year": ["bruno@2005", "violin@2001"]}
    latex = dw2v.plot.equivalents(model, "bruno-2005", "violin-2001").file("tex")
    assert rb"periods & bruno, 2005 & violin, 2001 \\" in latex
    run("figure", model.folder, "equivalence", "bruno-2005", "violin-2001", "-o", tmp_path / "table.tex")
    assert (tmp_path / "table.tex").read_bytes() == latex == tab.save("table-equivalents-tex")


def test_a_typed_year_is_shown_and_can_be_picked_anew(visit):
    tab = visit("equivalence?word=violin-2001&also=violin,+2005")
    assert [tab.app.selectbox(key=f"year-{at}").value for at in (0, 1)] == ["2001", "2005"]
    tab.enter("selectbox", "year-1", "2003")
    assert tab.table("table-equivalents").columns.tolist() == ["periods", "violin, 2001", "violin, 2003"]


@pytest.mark.parametrize("year", ["2001", "2005"])
def test_passages_open_on_the_year_that_was_asked_about(visit, year):
    quoted = visit(f"equivalence?word=violin&year=violin@{year}&targets=2003").quoted()
    assert {(match, source[:4]) for match, source in quoted} == {("violin", year)}
