"""Python, the commands and the pages get their tables and warnings from `Request.run`."""

import warnings

import pytest

import dw2v_core as dw2v
from dw2v_core.analyses import ANALYSES
from dw2v_core.cli.main import main
from dw2v_core.model.model import opened


def warnings_of(function, *arguments, **keywords):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        function(*arguments, **keywords)
    return [str(each.message) for each in caught if each.category is dw2v.Dw2vWarning]


@pytest.mark.parametrize("name", ["popularity", "trajectory"])
def test_the_table_the_picture_the_command_and_the_page_warn_alike(model, visit, capsys, name):
    query = "pear|plum -cherry"
    expected = warnings_of(getattr(dw2v, name), model, query)
    assert expected and warnings_of(getattr(dw2v.plot, name), model, query) == expected
    assert main([name, str(opened(model).folder), query]) == 0
    printed = " ".join(capsys.readouterr().err.split())
    assert all(each in printed for each in expected)
    tab = visit(f"{name}?word={query}")
    shown = tab.text + " ".join(each.proto.spec for each in tab.app.main.get("plotly_chart"))
    assert all(each[:20] in shown for each in expected)


@pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")
def test_the_methods_name_the_chosen_span_and_documents(model):
    chosen = dw2v.plot.popularity(model, "apple", start=2002, end=2005, without="section=sea").methods
    assert "covers 2002–2005 (4 of" in chosen and chosen.count("section is sea were left out") == 1
    assert "covers" not in dw2v.plot.popularity(model, "apple").methods


@pytest.mark.parametrize(
    "analysis", [each for each in ANALYSES if each.request.needs.capabilities], ids=lambda each: each.name
)
def test_what_an_analysis_needs_is_checked_before_anything_else(analysis, served):
    imported = opened(dw2v.load(served / "models" / "imported"))
    words = {"word": "apple"} if "word" in analysis.request.__dataclass_fields__ else {}
    assert not analysis.request.needs.met_by(imported)
    with pytest.raises(dw2v.Dw2vError, match=f"^{analysis.request.needs.purpose} needs the original text"):
        analysis.request(**words).run(imported)
