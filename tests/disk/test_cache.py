import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import stop_words

import dw2v_core as dw2v
from dw2v_core.corpus.word_lists import stop_list
from dw2v_core.disk import cache
from planted import planted_corpus

SMALL = planted_corpus(documents_a_year=180)
pytestmark = pytest.mark.usefixtures("empty_home")


def put(name):
    """An entry of one megabyte."""
    return cache.cached(name, "0" * 20, lambda folder: (folder / "data").write_bytes(bytes(10**6)))


def test_the_least_recently_used_goes_first(monkeypatch):
    monkeypatch.setenv("DW2V_CACHE_GB", "0.0035")
    for age, name in enumerate("abc"):
        os.utime(put(name) / "sizes.json", (age + 1, age + 1))
    put("a")
    put("d")
    assert set(cache.usage()) == {"a", "c", "d"}


def test_what_another_process_has_open_is_never_evicted(monkeypatch):
    monkeypatch.setenv("DW2V_CACHE_GB", "0")
    model = dw2v.train(SMALL, dimensions=8)
    assert set(cache.usage()) <= {"corpus", "model"}
    other_run = [sys.executable, "-c", "from dw2v_core.disk import cache\nwith cache.run(): pass"]
    subprocess.run(other_run, check=True)
    assert dw2v.changes(model)["word"][0] == "apple"
    del model
    subprocess.run(other_run, check=True)
    assert list(cache.cache_folder().iterdir()) == []


def test_a_limit_that_is_no_number_is_refused_before_any_work(monkeypatch):
    monkeypatch.setenv("DW2V_CACHE_GB", "lots")
    with pytest.raises(dw2v.Dw2vError, match="DW2V_CACHE_GB must be a number"):
        dw2v.train(SMALL)


def test_clearing_leaves_what_dw2v_did_not_write():
    entry, folder = put("a"), cache.cache_folder()
    put("b")
    mine = [folder / "thesis.txt", folder / "model-notes" / "a.txt", folder / ".hidden", entry / "mine.txt"]
    for path in mine:
        path.parent.mkdir(exist_ok=True)
        path.write_text("mine")
    for _ in range(2):
        cache.clear()
    assert {path for path in folder.rglob("*") if path.is_file()} == {*mine, entry / "sizes.json"}


def test_clearing_keeps_an_upload_until_the_form_lets_go_of_it(run):
    from widgets.draft import Upload

    upload = Upload([SimpleNamespace(name="mine.csv", size=9, getvalue=lambda: b"date,text")])
    path = Path(upload.paths[0])
    put("a")
    assert run("cache", "--clear").startswith("Cleared 1 MB")
    assert (path.read_bytes(), list(cache.usage())) == (b"date,text", ["uploads"])
    del upload
    cache.clear()
    assert cache.usage() == {}


def test_after_clearing_a_saved_model_goes_on_and_an_unsaved_one_says_why_not(tmp_path):
    saved, unsaved = (dw2v.train(SMALL, dimensions=size) for size in (8, 9))
    saved.save(tmp_path / "one")
    cache.clear()
    assert dw2v.changes(saved)["word"][0] == "apple"
    saved.save(tmp_path / "two")
    assert dw2v.load(tmp_path / "two").vectors.shape[2] == 8
    for action in (dw2v.changes, lambda model: model.save(tmp_path / "three")):
        with pytest.raises(dw2v.Dw2vError, match="cleared from the cache"):
            action(unsaved)


def test_a_tokenizer_that_gives_the_same_words_adds_nothing():
    first = dw2v.train(SMALL, dimensions=8, tokenizer=str.split)
    usage = cache.usage()
    assert dw2v.train(SMALL, dimensions=8, tokenizer=lambda text: text.split()).folder == first.folder
    assert cache.usage() == usage


def test_a_changed_stop_list_is_not_answered_from_the_cache(monkeypatch, request):
    assert "pear" in dw2v.train(SMALL, dimensions=8, language="da")
    monkeypatch.setattr(stop_words, "get_stop_words", lambda code: ["pear"])
    stop_list.cache_clear()
    request.addfinalizer(stop_list.cache_clear)
    assert "pear" not in dw2v.train(SMALL, dimensions=8, language="da")


def test_only_a_change_to_the_training_code_changes_the_keys(tmp_path):
    copy = shutil.copytree(Path(dw2v.__file__).parent, tmp_path / "dw2v_core", ignore=shutil.ignore_patterns("*.pyc"))
    command = [sys.executable, "-c", "from dw2v_core.disk.cache import key_of; print(key_of(1))"]
    before = subprocess.check_output(command, cwd=tmp_path)
    for file, old, new in [("config/settings.py", '"date column"', '"when"'), ("analyses/compare.py", "0.17", "0.2")]:
        (copy / file).write_text((copy / file).read_text("utf-8").replace(old, new) + "# A comment.\n", "utf-8")
    assert subprocess.check_output(command, cwd=tmp_path) == before
    with (copy / "training" / "solver.py").open("a") as source:
        source.write("PASSES = 1\n")
    assert subprocess.check_output(command, cwd=tmp_path) != before
