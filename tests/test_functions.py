"""The analyses from Python."""

import dataclasses
import doctest
import gzip
import inspect
import io
import operator
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses import ANALYSES
from dw2v_core.analyses.laws import clustered_fit
from dw2v_core.drawing.style import Style
from planted import TOPICS, planted_corpus

FUNCTIONS = [name for name in dw2v.plot.__all__ if name != "Picture"]


def defaults_of(function):
    """As a request has them: no further words are an empty tuple, and a word that must be given is empty."""
    return {
        name: () if each.kind is each.VAR_POSITIONAL else "" if each.default is each.empty else each.default
        for name, each in inspect.signature(function).parameters.items()
        if name not in ("model", "progress")
    }


@pytest.mark.parametrize("analysis", ANALYSES, ids=lambda each: each.name)
def test_a_function_and_its_picture_take_the_fields_of_their_request(analysis):
    (name,) = [name for name in FUNCTIONS if f'("{analysis.name}", locals())' in inspect.getsource(getattr(dw2v, name))]
    table, picture = getattr(dw2v, name), getattr(dw2v.plot, name)
    fields, style = dataclasses.fields(analysis.request), dataclasses.fields(Style)
    assert f'("{analysis.name}", locals())' in inspect.getsource(picture)
    assert defaults_of(table) == {field.name: field.default for field in fields}
    assert defaults_of(picture) == {field.name: field.default for field in fields + style}
    own, drawn = inspect.signature(table).parameters, inspect.signature(picture).parameters
    assert {key: drawn[key] for key in own} == dict(own)
    for field in fields + style:
        if choices := field.metadata.get("choices"):
            assert str(list(choices)) in str(drawn[field.name].annotation)
    parameters = inspect.getdoc(table).partition("Parameters\n----------\n")[2].partition("\nReturns\n")[0]
    assert re.findall(r"^\*?(\w+)$", parameters, re.MULTILINE) == list(own)


@pytest.fixture(scope="module")
def small_sotu(home):
    """The planted corpus, with the words and the column that the examples use."""
    corpus = planted_corpus()
    words = {"Apple": "energy", "laptop": "oil", "storm": "war", "crew": "army", "song": "peace", "piano": "trade"}
    corpus["text"] = corpus["text"].replace(words, regex=True)
    corpus["party"] = np.random.default_rng(0).choice(["Democratic", "Republican"], len(corpus))
    corpus.loc[corpus["section"] == "government", "party"] = "Whig"
    return dw2v.train(corpus, period="1y", dimensions=16)


@pytest.mark.filterwarnings("ignore::dw2v_core.Dw2vWarning")
@pytest.mark.parametrize(
    "name",
    [
        *FUNCTIONS,
        *(f"plot.{name}" for name in dw2v.plot.__all__),
        *("train", "load", "import_vectors", "export_vectors", "Model", "Study"),
        *("Model.most_similar", "Model.save", "plot.Picture.save", "Study.add", "Study.export", "Settings"),
        *("Dw2vError", "UnknownWordError", "Dw2vWarning"),
    ],
)
def test_the_example_in_a_docstring_runs(name, small_sotu, tmp_path, monkeypatch):
    examples = doctest.DocTestParser().get_examples(inspect.getdoc(operator.attrgetter(name)(dw2v)))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(vars(dw2v), "train", {"sotu": small_sotu}.__getitem__)
    made = {"dw2v": dw2v}
    exec("".join(example.source for example in examples), made)
    if "picture" in made:
        assert made["picture"].figure.layout.width
    else:
        assert len(made.get("table", made.get("files", made.get("model"))))


def test_a_model_shows_only_what_is_public(model):
    public = [name for name in dir(model) if not name.startswith("_")]
    assert public == ["counts", "folder", "most_similar", "notes", "periods", "save", "settings", "vectors", "words"]


def test_the_tables_hold_the_planted_history(model):
    path = dw2v.trajectory(model, "apple", start=2003, end=2004, neighbors=1)
    assert path["neighbor"][0] in TOPICS["fruit"] and path["neighbor"][1] in [*TOPICS["computer"], "internet"]
    counts = dw2v.popularity(model, "alden", "bruno").groupby("word")["count"].agg(list)
    assert counts["bruno"] == model.counts[:, model.words.index("bruno")].tolist()
    holders = dw2v.equivalents(model, "bruno", period=2006, top=1, exclude=["president"])
    assert holders["word"].tolist() == ["alden"] * 4 + ["bruno"] * 4
    assert set(dw2v.passages(model, "apple")["match"]) == {"Apple"}


@pytest.mark.parametrize("name", ["trajectory", "popularity", "compare"])
def test_a_command_prints_its_functions_table_and_saves_its_picture(model, run, tmp_path, name):
    printed = pd.read_csv(io.StringIO(run(name, model.folder, "apple", "pear", "--format=csv")), dtype={"period": str})
    pd.testing.assert_frame_equal(printed, getattr(dw2v, name)(model, "apple", "pear"), check_dtype=False, atol=1e-4)
    run("figure", model.folder, name, "apple", "pear", "--size=slide", "-o", tmp_path / "command.svg")
    getattr(dw2v.plot, name)(model, "apple", "pear", size="slide").save(tmp_path / "python.svg")
    assert (tmp_path / "command.svg").read_bytes() == (tmp_path / "python.svg").read_bytes()


def test_a_doubt_is_a_warning_that_points_at_the_caller(model):
    for function in (dw2v.equivalents, dw2v.plot.equivalents):
        with pytest.warns(dw2v.Dw2vWarning, match="does not occur in 2001") as caught:
            function(model, "internet", period=2001)
        assert caught[0].filename == __file__


def test_clustered_errors_equal_those_of_statsmodels():
    from statsmodels.regression.linear_model import OLS

    random = np.random.default_rng(0)
    design, target, clusters = random.normal(size=(200, 4)), random.normal(size=200), np.arange(200) % 17
    fitted = OLS(target, design).fit(cov_type="cluster", cov_kwds={"groups": clusters})
    np.testing.assert_allclose(clustered_fit(design, target, clusters), [fitted.params, fitted.bse])


def test_gzip_is_read_where_isal_has_no_wheel():
    code = (
        "import sys; sys.modules['isal'] = None\n"
        "from dw2v_core.reading.streams import unpacked\n"
        "print(unpacked(sys.stdin.buffer, 'a.gz').read().decode())"
    )
    assert subprocess.check_output([sys.executable, "-c", code], input=gzip.compress(b"words")).strip() == b"words"


def test_a_function_imports_no_other_analysis():
    code = (
        "import sys, dw2v_core as dw2v; dw2v.sizes(dw2v.load(sys.argv[1]));"
        "print(*(name for name in sys.modules if name.endswith(('.popularity', '.laws', '.trajectory', 'ttLib'))))"
    )
    folder = Path(__file__).parent / "data" / "model-format-1"
    said = subprocess.run([sys.executable, "-c", code, folder], capture_output=True, text=True, check=True).stdout
    assert said.split() == ["dw2v_core.analyses.popularity"]
