"""The calls that the manual shows, their types in an editor, and what saved models rely on."""

import ast
import graphlib
import io
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import dw2v_core as dw2v
from dw2v_core.analyses.compare import Compare
from dw2v_core.disk import cache
from dw2v_core.model.model import opened

DATA = Path(__file__).parent / "data"
CORE = Path(dw2v.__file__).parent
LAYERS = [
    "config",
    "compute",
    "disk",
    "study",
    "reading",
    "corpus",
    "model",
    "training",
    "exchange",
    "uses",
    "encoders",
    "word_senses",
    "following",
    "drawing",
    "analyses",
    "report",
    "cli",
]


@pytest.mark.parametrize(
    ("command", "call"),
    [
        ("equivalents bruno 2006 --in 2001", lambda model: dw2v.equivalents(model, "bruno", period=2006, targets=2001)),
        ("equivalents bruno --period 2006", lambda model: dw2v.equivalents(model, "bruno", 2006)),
        ("passages apple 2005 --top 3", lambda model: dw2v.passages(model, "apple", 2005, top=3)),
        ("passages apple", lambda model: dw2v.passages(model, "apple")),
        ("changes --top 4", lambda model: dw2v.changes(model).head(4)),
        ("changes", dw2v.changes),
        ("changes --table turnover", lambda model: dw2v.plot.changes(model).tables["turnover"]),
    ],
)
def test_a_command_prints_what_its_function_gives(model, run, command, call):
    name, *rest = shlex.split(command)
    printed, expected = pd.read_csv(io.StringIO(run(name, model.folder, *rest, "--format=csv")), dtype=str), call(model)
    assert list(printed) == list(expected)
    column = "word" if "word" in expected else "match"
    assert printed[column].tolist() == expected[column].tolist()


def test_keywords_reads_a_file_and_never_gives_a_timeline(model, run, tmp_path):
    (file := tmp_path / "speech.txt").write_text(text := "Linear systems of equations need linear algebra.")
    printed = pd.read_csv(io.StringIO(run("keywords", model.folder, "--text", file, "--format=csv")))
    assert printed["keyword"].tolist() == dw2v.extract_keywords(model, text=text)["keyword"].tolist()
    assert run("keywords", model.folder, "--document", 1) == run(
        "keywords", model.folder, model.periods[-1], "--document", 1
    )


def test_near_is_a_query(model):
    def near(query):
        return dw2v.passages(model, "apple", near=query, window=2)

    assert len(near("laptop")) and near("lapto*").equals(near("laptop"))
    assert len(near("laptop|orchard")) == len(near("laptop")) + len(near("orchard"))


@pytest.mark.slow
def test_mypy_knows_arguments_and_results(tmp_path):
    program = """import dw2v_core as dw2v
model = dw2v.load("sotu")
reveal_type(dw2v.plot.equivalents(model, "soviet", 1955))
reveal_type(dw2v.sizes)
dw2v.passages(model, "war", top="3")
"""
    # Other libraries are left out, since reading them takes a minute.
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--no-site-packages",
        "--follow-imports=silent",
        "--ignore-missing-imports",
        "-c",
        program,
    ]
    env = os.environ | {"MYPYPATH": str(CORE.parent)}
    said = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, env=env).stdout
    assert 'Revealed type is "dw2v_core.analyses.picture.Picture"' in said
    assert 'Revealed type is "def (model: dw2v_core.model.model.Model, *, progress:' in said
    assert 'Argument "top" to "passages" has incompatible type "str"' in said and "Found 1 error" in said


def test_only_code_counts_in_the_key_of_a_training_step(tmp_path):
    def code(source):
        (tmp_path / "step.py").write_text(source)
        return cache._code(tmp_path / "step.py")

    plain = code('size = option(5, "help", bounds=(1, 9))')
    assert code('"""About."""\n# Why.\nsize = option(5, "other help", bounds=(1, 9))') == plain
    assert code('size = option(6, "help", bounds=(1, 9))') != plain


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
    curves = Compare(word="apple", intervals=True).run(opened(model)).data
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


def imports_that_run(node):
    """The dotted names that a module imports, at its top or in a function, but not for the type checker alone."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imports_that_run(child)


def import_cycle(package):
    sources = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts).removesuffix(".__init__"): path.read_bytes()
        for path in package.rglob("*.py")
    }
    graph = {
        module: {name if name in sources else name.rpartition(".")[0] for name in imports_that_run(ast.parse(source))}
        for module, source in sources.items()
    }
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def test_no_modules_import_each_other(tmp_path):
    (package := tmp_path / "planted").mkdir()
    (package / "one.py").write_text("from planted import other")
    (package / "other.py").write_text("def later():\n    from planted.one import thing")
    assert set(import_cycle(package)) == {"planted.one", "planted.other"}
    assert import_cycle(CORE) == []


def test_help_needs_no_heavy_library():
    command = [sys.executable, "-X", "importtime", "-m", "dw2v_core", "--help"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "argparse" in imported and "numpy" not in imported


def test_the_kept_hash_of_the_training_code_follows_the_source(tmp_path, monkeypatch):
    for name in ("training", "__pycache__"):
        (tmp_path / name).mkdir()
    monkeypatch.setattr(cache, "_CORE", tmp_path)
    monkeypatch.setattr(cache, "_source_version", cache._source_version.__wrapped__)

    def version(source):
        (tmp_path / "training" / "step.py").write_text(source)
        return cache._code_version.__wrapped__()

    first = version("size = 5")
    assert version("size = 6") != first == version("size = 5  # why")
    monkeypatch.setattr(cache, "_code", None)
    assert version("size = 5  # why") == first
