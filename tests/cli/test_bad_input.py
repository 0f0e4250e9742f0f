"""What the outside world throws at dw2v ends in a message, never a traceback."""

import os
import subprocess
import sys

import numpy as np
import pytest

import dw2v_core as dw2v
from dw2v_core.training import pooling
from planted import planted_corpus

SMALL = planted_corpus(documents_a_year=30)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: dw2v.load(None), "folder must be str . PathLike.str., not NoneType"),
        (lambda model: model.save(3), "folder must be str"),
        (lambda model: model.most_similar(["apple"], 2000), "word must be str"),
        (lambda model: model.most_similar("apple", 2000, topn="3"), "topn must be int"),
        (lambda model: model.most_similar("apple", 2000, topn=2.5), "topn must be int"),
        (lambda model: dw2v.changes("sotu"), "model must be Model.*dw2v_core.load"),
        (lambda model: dw2v.changes(model, ends_only="no"), "`ends_only` must be True or False"),
        (lambda model: dw2v.evaluate(model, 7), "`gold` must be"),
        (lambda model: dw2v.extract_keywords(model, text=b"bytes"), "`text` must be text, not bytes"),
        (lambda model: dw2v.train({"text": []}), "source must be"),
        (lambda model: dw2v.train(SMALL, tokenizer="split"), "tokenizer must be Callable"),
        (lambda model: dw2v.train(SMALL, phrases="false"), "must be True or False"),
        (lambda model: dw2v.train(SMALL, language=["en"]), "must be text, not list"),
        (lambda model: dw2v.import_vectors([1, 2]), "paths must be"),
        (lambda model: dw2v.export_vectors(model, None), "folder must be"),
    ],
)
def test_a_wrong_type_is_named(model, call, message):
    with pytest.raises(dw2v.Dw2vError, match=message):
        call(model)


def test_numbers_of_other_kinds_still_do(model):
    expected = model.most_similar("apple", 2000, topn=3)
    assert model.most_similar(np.str_("apple"), np.int64(2000), topn=np.int32(3), min_count=np.int8(3)).equals(expected)


@pytest.mark.parametrize(("path", "message"), [("~no-such-user/x", "no home folder"), ("loop/x.csv", "symbolic links")])
def test_an_impossible_path_is_explained(model, run, tmp_path, monkeypatch, path, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loop").symlink_to("loop")
    for command in (
        ["info", path],
        ["train", path],
        ["import", path],
        ["train", model.folder, "--out", path],
        ["train", model.folder, "--stop-words", f"{path}.txt"],
        ["export", model.folder, "--out", path],
        ["evaluate", model.folder, path],
        ["keywords", model.folder, "--text", path],
        ["figure", model.folder, "sizes", "-o", f"{path}.svg"],
    ):
        assert message in run(*command, fails=True), command


def test_running_out_of_memory_is_explained(empty_home, monkeypatch):
    monkeypatch.setattr(pooling, "pool", lambda *_: np.empty(1 << 60, np.uint8))
    with pytest.raises(dw2v.Dw2vError, match="ran out of memory"):
        dw2v.train(SMALL)


def test_help_prints_on_a_console_that_has_no_greek():
    command = [sys.executable, "-m", "dw2v_core", "train", "--help"]
    assert b"--smoothing" in subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
