"""An option is named once in a message, and Python, the command and the page each word it their own way."""

import ast
import json
import pickle
import re
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

import dw2v_core as dw2v
from dw2v_core.config.installation import DASHBOARD
from dw2v_core.config.options import as_flag
from dw2v_core.config.settings import METHODS
from dw2v_core.errors import named, warn, worded
from dw2v_core.training.methods import SOLVERS


def test_python_and_the_command_name_an_option_their_own_way(tmp_path, run):
    path = tmp_path / "a.csv"
    path.write_text("who,given on,body\nA,1990,b\n")
    with pytest.raises(dw2v.Dw2vError, match='Name one with date="given on"') as caught:
        dw2v.train(path)
    assert caught.value.options == ["date"]
    assert "Name one with --date 'given on'." in run("train", path, fails=True)


@pytest.mark.parametrize(
    ("mark", "python", "command"),
    [
        (named("start"), "`start`", "--from"),
        (named("min_count", 0), "min_count=0", "--min-count 0"),
        (named("aligned", True), "aligned=True", "--aligned"),
        ("\ufdd0text:text:null\ufdd1", "`text`", "--text"),
    ],
)
def test_a_mark_is_worded(mark, python, command):
    assert (worded(mark), worded(mark, as_flag)) == (python, command)


@pytest.mark.parametrize("text", ["--date", "\ufdd0", "\ufdd1", "\ufdd0date:date:oops\ufdd1", "50%22 {x} \\1"])
def test_users_text_stays_as_it_is(text):
    error = dw2v.Dw2vError(f"{text} {named('where', text)} {text}")
    assert error.options == ["where"]
    assert worded(error.marked, lambda option: f"<{option.value}>") == f"{text} <{text}> {text}"


def test_an_error_keeps_its_options_on_the_way_from_a_worker():
    error = pickle.loads(pickle.dumps(dw2v.UnknownWordError(f"Use {named('keep_words')}.", ["apple"], "aple")))
    assert str(error) == "Use `keep_words`. Did you mean: apple?"
    assert (error.options, error.reason, error.typed) == (["keep_words"], "Use `keep_words`.", "aple")


def test_a_warning_is_in_pythons_terms():
    with pytest.warns(dw2v.Dw2vWarning, match="^Try smoothing=0$"):
        warn(f"Try {named('smoothing', 0)}")


def test_a_saved_note_is_worded_by_the_command(tmp_path, run):
    rows = "".join(f"{year},{'red apple green pear blue plum ' * 40}\n" for year in (2000, 2001, 2002) * 5)
    (tmp_path / "a.csv").write_text(f"date,text\n{rows}")
    model = dw2v.train(tmp_path / "a.csv", dimensions=2)
    notes = json.loads(run("info", model.folder, "--format", "json"))["notes"]
    assert any(note.endswith("for others, use --period.") for note in notes)


def test_a_page_names_its_own_control_or_else_the_forms(monkeypatch):
    def script():
        import streamlit as st

        from dw2v_core.analyses.trajectory.analysis import Trajectory
        from dw2v_core.errors import named
        from state import address
        from widgets.controls import control
        from widgets.messages import explained, warn

        st.query_params["min_count"] = "3"  # a control that is set is drawn without a look at the model
        address.enter("trajectory")
        warn([named("min_count"), named("date", "delivered")])
        control(Trajectory, "min_count", "Fewest uses")
        with explained():
            Trajectory(min_count=-1)

    monkeypatch.syspath_prepend(DASHBOARD.parent)
    shown = [each.value.replace("\\", "") for each in AppTest.from_function(script, default_timeout=60).run().warning]
    assert shown[:2] == ["“Minimum count”", "“Date column” (delivered)"]
    assert shown[2].startswith("“Fewest uses” must be a whole number")


@pytest.mark.parametrize("part", ["corpus", "training", "model", "analyses"])
def test_no_message_spells_out_a_flag(part):
    for path in (Path(dw2v.__file__).parent / part).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and "dw2v " not in node.value:
                assert not re.search(r"(?<!\S)--[a-z]", node.value), path


def test_every_method_has_a_solver_and_every_solver_a_method():
    assert {method.solver for method in METHODS.values()} == set(SOLVERS)
