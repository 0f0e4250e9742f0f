"""The analyses from Python."""

import gzip
import inspect
import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses import BY_FUNCTION
from dw2v_core.analyses.laws import clustered_fit
from planted import TOPICS


@pytest.mark.parametrize("name", BY_FUNCTION)
def test_a_function_and_its_picture_take_and_explain_the_same_arguments(name):
    table, picture = getattr(dw2v, name), getattr(dw2v.plot, name)
    own = inspect.signature(table).parameters
    assert {key: inspect.signature(picture).parameters[key] for key in own} == dict(own)
    for key in own.keys() - {"model", "progress"}:
        assert f"\n{key}: " in table.__doc__ and f"\n{key}: " in picture.__doc__
    assert name in dir(dw2v) and name in dir(dw2v.plot)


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
        with pytest.warns(dw2v.Dw2vWarning, match="no uses in 2001") as caught:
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
