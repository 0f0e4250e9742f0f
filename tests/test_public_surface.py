"""What later releases must keep. Add to these records; never remove from them."""

import argparse
import ast
import inspect
import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.compare import Compare
from dw2v_core.analyses.passages import passages
from dw2v_core.cli.main import build_parser
from dw2v_core.views.render import render

DATA = Path(__file__).parent / "data"
CORE = Path(dw2v.__file__).parent
LAYERS = ["corpus", "model", "training", "exchange", "analysis", "keywords", "evaluation", "figures", "views", "cli"]


def flags(parser, name="dw2v"):
    own, below = [], {}
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command, each in action.choices.items():
                below |= flags(each, f"{name} {command}")
        elif action.dest != "help":
            own.append(
                "/".join(action.option_strings or [action.dest.upper()])
                + "".join(f":{each}" for each in action.choices or ())
            )
    return {name: " ".join(own)} | below


def surface():
    callables = {name: getattr(dw2v, name) for name in dw2v.__all__ if name[0].islower() or name == "Settings"}
    callables |= {f"Model.{name}": getattr(dw2v.Model, name) for name in ("most_similar", "save")}
    parameters = {name: " ".join(inspect.signature(each).parameters) for name, each in callables.items()}
    return {"__all__": " ".join(dw2v.__all__)} | parameters | flags(build_parser())


def test_names_arguments_and_flags_are_those_on_record():
    assert surface() == json.loads((DATA / "public_surface.json").read_text())


def test_a_format_1_model_opens_whole(empty_home, tmp_path):
    folder = shutil.copytree(DATA / "model-format-1", tmp_path / "old")
    model = dw2v.load(folder)
    assert (model.periods, model.vectors.shape) == (["2000–2003", "2004–2007"], (2, 78, 6))
    assert model.most_similar("apple", 2001, topn=1).iloc[0].tolist() == [
        "orchard",
        pytest.approx(0.85628, abs=1e-4),
        59,
    ]
    assert passages(model, model.word_id("apple"), 1, 1, 1).loc[0, "word"] == "Apple"
    assert dw2v.changes(model)["word"][0] == "apple"
    curves = render(model, Compare(word="apple", intervals=True)).data
    assert curves["high"].max() == pytest.approx(0.1927, abs=0.02)
    assert dw2v.train(folder, method="anchored", dimensions=6).counts.tolist() == model.counts.tolist()


def test_imports_point_up_the_data_flow():
    wrong = []
    for path in CORE.rglob("*.py"):
        own = path.relative_to(CORE).parts[0]
        allowed = LAYERS if own.startswith("__") else LAYERS[: LAYERS.index(own) + 1] if own in LAYERS else []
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
    code = "import sys; from dw2v_core.cli.main import build_parser; build_parser(); print('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "False"
