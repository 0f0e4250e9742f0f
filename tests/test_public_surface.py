"""What later releases must keep. The record is of what was released: additions need no edit, and nothing leaves it."""

import argparse
import ast
import inspect
import json
import operator
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.compare import Compare
from dw2v_core.cli.main import build_parser
from dw2v_core.model.model import opened

DATA = Path(__file__).parent / "data"
CORE = Path(dw2v.__file__).parent
LAYERS = ["config", "compute", "disk", "corpus", "model", "training", "exchange", "uses", "drawing", "analyses", "cli"]
RELEASED = json.loads((DATA / "public_surface.json").read_text())
COMMANDS = [name for name in RELEASED if name.split()[0] == "dw2v"]
CALLABLES = [name for name in RELEASED if name not in [*COMMANDS, "__all__"]]
# The record holds names alone. These say how many of them could be given by position, and what `**` took.
BY_POSITION = {
    "changes": 1,
    "evaluate": 2,
    "export_vectors": 2,
    "extract_keywords": 2,
    "import_vectors": 1,
    "load": 1,
    "train": 2,
    "axis": 2,
    "collocates": 2,
    "compare": 2,
    "equivalents": 2,
    "groups": 2,
    "keyword_timeline": 1,
    "laws": 1,
    "passages": 3,
    "popularity": 2,
    "senses": 2,
    "sizes": 1,
    "trajectory": 2,
    "Model.most_similar": 5,
    "Model.save": 2,
    "Settings": 0,
}
GATHERED = {
    "choices": ["method", "cut", "top", "percent", "levels", "window"],
    "settings": RELEASED["Settings"].split(),
}


def arguments_of(parser, words):
    """A command's positional arguments and flags, each with its choices."""
    if words:
        commands = next(each for each in parser._actions if isinstance(each, argparse._SubParsersAction))
        return arguments_of(commands.choices[words[0]], words[1:])
    return {
        name: {str(choice) for choice in action.choices or ()}
        for action in parser._actions
        for name in action.option_strings or [action.dest.upper()]
    }


def test_released_names_are_exported():
    names = RELEASED["__all__"].split()
    assert [name for name in names if name not in dw2v.__all__ or not hasattr(dw2v, name)] == []


@pytest.mark.parametrize("name", CALLABLES)
def test_released_parameters_keep_their_names_and_places(name):
    signature, released = inspect.signature(operator.attrgetter(name)(dw2v)), RELEASED[name].split()
    leading = released[: BY_POSITION[name]]
    assert signature.bind_partial(*leading).arguments == {each: each for each in leading}
    for parameter in released:
        if parameter in GATHERED:
            signature.bind_partial(**dict.fromkeys(GATHERED[parameter]))
        else:
            assert parameter in signature.bind_partial(**{parameter: None}).arguments


@pytest.mark.parametrize("command", COMMANDS)
def test_released_flags_and_choices_exist(command):
    words = command.split()[1:]
    present = arguments_of(build_parser(), words)
    released = [each.split(":") for each in RELEASED[command].split()]
    for spellings, *choices in released:
        for spelling in spellings.split("/"):
            assert set(choices) <= present[spelling]
    positional = [name for name, *_ in released if name.isupper()]
    assert [name for name in present if not name.startswith("-")][: len(positional)] == positional


def test_a_format_1_model_opens_whole(empty_home, tmp_path):
    folder = shutil.copytree(DATA / "model-format-1", tmp_path / "old")
    model = dw2v.load(folder)
    assert (model.periods, model.vectors.shape) == (["2000–2003", "2004–2007"], (2, 78, 6))
    assert model.most_similar("apple", 2001, topn=1).iloc[0].tolist() == [
        "orchard",
        pytest.approx(0.85628, abs=1e-4),
        59,
    ]
    assert dw2v.passages(model, "apple", 2005, top=1).loc[0, "match"] == "Apple"
    assert dw2v.changes(model)["word"][0] == "apple"
    curves = Compare(word="apple", intervals=True).answer(opened(model)).data
    assert curves["chance"].max() == pytest.approx(0.0135, abs=0.005)
    assert dw2v.train(folder, method="anchored", dimensions=6).counts.tolist() == model.counts.tolist()


def test_imports_point_up_the_data_flow():
    wrong = []
    for path in CORE.rglob("*.py"):
        own = path.relative_to(CORE).parts[0]
        allowed = (
            LAYERS
            if own.startswith("__") or own == "plot.py"
            else LAYERS[: LAYERS.index(own) + 1]
            if own in LAYERS
            else []
        )
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                for alias in node.names:
                    first, second, *_ = f"{getattr(node, 'module', None) or alias.name}.{alias.name}".split(".")
                    downward = first == "dw2v_core" and second in LAYERS and second not in allowed
                    wrong += [(path.name, first, second)] * (
                        downward or (first == "streamlit" and path.name != "app.py")
                    )
    assert wrong == []


def test_help_needs_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "dw2v_core", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "argparse" in imported and "numpy" not in imported
