"""A model on disk is whole or absent, whatever happens to the process that writes it."""

import gc
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import dw2v_core as dw2v
from planted import planted_corpus

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")

PRELUDE = """
import os, pathlib, shutil, signal, sys
import dw2v_core as dw2v
def die(*_): os.kill(os.getpid(), signal.SIGKILL)
"""


def start(script, *arguments):
    command = [sys.executable, "-c", PRELUDE + script, *map(str, arguments)]
    root = Path(__file__).parents[2]
    return subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, text=True)


def finish(process):
    output, _ = process.communicate(timeout=120)
    return process.returncode, output


def assert_same(one, other):
    assert (one.periods, one.words, one.settings) == (other.periods, other.words, other.settings)
    np.testing.assert_array_equal(one.vectors, other.vectors)
    np.testing.assert_array_equal(one.counts, other.counts)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def other(model):
    return dw2v.train(model.folder, dimensions=4)


@pytest.fixture
def saved(model, tmp_path):
    model.save(tmp_path / "saved")
    return tmp_path / "saved"


def test_a_saved_model_can_be_moved_and_holds_only_open_formats(model, saved, empty_home):
    moved = saved.rename(saved.with_name("modèle 2"))
    assert_same(dw2v.load(moved), model)
    assert {path.suffix for path in contents(moved)} == {".json", ".npy", ".parquet"}


def test_a_model_is_found_by_name(model, empty_home):
    model.save(empty_home / "models" / "fruit")
    assert_same(dw2v.load("fruit"), model)


def test_save_replaces_a_model_an_empty_folder_or_itself(model, other, saved, tmp_path):
    dw2v.load(saved).save(saved)
    assert_same(dw2v.load(saved), model)
    (saved / ".DS_Store").touch()
    (tmp_path / "empty").mkdir()
    for target in (saved, tmp_path / "empty"):
        other.save(target)
        assert_same(dw2v.load(target), other)


@pytest.mark.parametrize(
    "name", ["mine", "mine/thesis.txt", "mine/manifest.json", "saved/notes.txt", "saved/.git/HEAD"]
)
def test_save_never_overwrites_the_users_files(other, saved, tmp_path, name):
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_text('{"format": "mine"}')
    target = tmp_path / Path(name).parts[0]
    before = contents(target)
    with pytest.raises(dw2v.Dw2vError, match="left alone"):
        other.save(target)
    assert contents(target) == before
    assert (tmp_path / name).read_text() == '{"format": "mine"}'


DAMAGE = {
    "missing": Path.unlink,
    "cut": lambda path: path.write_bytes(path.read_bytes()[:100]),
    "zeroed": lambda path: path.write_bytes(bytes(path.stat().st_size)),
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("name", ["manifest.json", "vectors.npy", "words.parquet", "corpus.json"])
def test_a_damaged_model_says_so(saved, name, damage):
    DAMAGE[damage](saved / name)
    with pytest.raises(dw2v.Dw2vError, match=r"is damaged.*Train it again"):
        dw2v.load(saved)


def test_saving_again_mends_a_damaged_copy(model, saved):
    DAMAGE["cut"](saved / "vectors.npy")
    model.save(saved)
    assert_same(dw2v.load(saved), model)


def test_a_newer_format_asks_for_an_upgrade(saved):
    (saved / "manifest.json").write_text(json.dumps({"format": "dw2v-model", "format_version": 99}))
    with pytest.raises(dw2v.Dw2vError, match=r"format 99.*Upgrade"):
        dw2v.load(saved)


def test_the_built_in_corpus_says_how_to_get_its_model(empty_home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(dw2v.Dw2vError, match=r"no model yet.*dw2v train sotu$"):
        dw2v.load("sotu")


def test_no_model(tmp_path):
    for path in (tmp_path, tmp_path / "nothing"):
        with pytest.raises(dw2v.Dw2vError, match="There is no model"):
            dw2v.load(path)


@posix_only
@pytest.mark.slow
def test_killed_training_leaves_no_model_and_is_resumed(other, saved, empty_home):
    script = """
dw2v.train(sys.argv[1], dimensions=4, progress=lambda step, done, total: step == "Solving" and done and die())
"""
    before = contents(saved)
    assert finish(start(script, saved))[0] == -9
    assert not list(empty_home.glob("cache/model-*"))
    assert contents(saved) == before
    steps = set()
    assert_same(dw2v.train(saved, dimensions=4, progress=lambda step, *_: steps.add(step)), other)
    assert steps == {"Solving"}
    assert not list(empty_home.rglob("*.partial"))


@posix_only
@pytest.mark.parametrize("after", ["shutil.copy2", "pathlib.Path.rename"])
@pytest.mark.slow
def test_a_killed_save_leaves_the_old_model_whole(model, other, saved, after):
    script = f"""
model, real = dw2v.load(sys.argv[1]), {after}
{after} = lambda *arguments: die(real(*arguments))
model.save(sys.argv[2])
"""
    assert finish(start(script, other.folder, saved))[0] == -9
    assert_same(dw2v.load(saved), model)
    other.save(saved)
    assert_same(dw2v.load(saved), other)
    assert [path for path in saved.parent.iterdir() if path.is_dir()] == [saved]


@pytest.mark.slow
def test_two_runs_at_once_share_the_work(model, empty_home, tmp_path):
    planted_corpus().to_csv(tmp_path / "text.csv", index=False)
    script = """
import time
train, folder = dw2v.train, pathlib.Path(sys.argv[1])
(folder / f"ready-{os.getpid()}").touch()
deadline = time.monotonic() + 60
while len(list(folder.glob("ready-*"))) < 2 and time.monotonic() < deadline:
    time.sleep(0.01)
model = train(folder / "text.csv", "1y", dimensions=16, progress=lambda step, done, _: done or print(step))
model.save(folder / "out")
"""
    results = [finish(process) for process in [start(script, tmp_path) for _ in range(2)]]
    assert [status for status, _ in results] == [0, 0]
    steps = [step for _, output in results for step in output.splitlines()]
    assert steps.count("Counting") == steps.count("Solving") == 1
    assert_same(dw2v.load(tmp_path / "out"), model)


@posix_only
@pytest.mark.slow
def test_a_full_disk_is_explained_and_harms_nothing(model, other, saved, empty_home, tmp_path):
    planted_corpus().to_csv(tmp_path / "text.csv", index=False)
    script = """
import resource
train, model = dw2v.train, dw2v.load(sys.argv[1])
for limit, action in [
    (2_000, lambda: train(sys.argv[3], "1y")),
    (2_000, lambda: train(sys.argv[2])),
    (100_000, lambda: train(sys.argv[2], dimensions=70)),
    (2_000, lambda: model.save(sys.argv[2])),
]:
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))
    try:
        action()
    except dw2v.Dw2vError as error:
        print(error)
"""
    status, output = finish(start(script, other.folder, saved, tmp_path / "text.csv"))
    assert (status, [line.split(".")[0] for line in output.splitlines()]) == (0, ["The disk is full"] * 4)
    assert not list(tmp_path.rglob("*.partial"))
    assert_same(dw2v.load(saved), model)
    assert_same(dw2v.train(saved, dimensions=4), other)


def flip(path, place=-3):
    """The same size and time, as when a disk rots."""
    status, content = path.stat(), bytearray(path.read_bytes())
    content[place] ^= 0x40
    path.write_bytes(content)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.mark.parametrize("name", ["vectors.npy", "tokens.npy"])
def test_a_flipped_byte_is_found_and_training_again_mends_it(name, run, empty_home, tmp_path):
    planted_corpus(documents_a_year=30).to_csv(tmp_path / "text.csv", index=False)
    train = ["train", tmp_path / "text.csv", "--dimensions=4", "--out", tmp_path / "out"]
    run(*train)
    whole = contents(tmp_path / "out")
    for path in [tmp_path / "out" / name, *empty_home.glob(f"cache/model-*/{name}")]:
        flip(path)
    assert f"{name} does not match its checksum" in run("info", tmp_path / "out", "--verify", fails=True)
    run(*train)
    assert contents(tmp_path / "out") == whole
    run("info", tmp_path / "out", "--verify")


def test_an_edited_manifest_fails_verification_and_an_early_model_passes(saved, run):
    (saved / "manifest.json").write_text((saved / "manifest.json").read_text().replace('"2003"', '"2008"'))
    assert "manifest.json does not match" in run("info", saved, "--verify", fails=True)
    assert "78" in run("info", Path(__file__).parents[1] / "data" / "model-format-1", "--verify")


def test_a_model_mends_its_own_vectors_but_not_its_own_text(model, saved):
    flip(saved / "vectors.npy")
    assert_same(dw2v.train(saved), model)
    flip(saved / "tokens.npy")
    with pytest.raises(dw2v.Dw2vError, match=r"tokens\.npy does not match"):
        dw2v.train(saved, window=2)


@pytest.mark.parametrize("setting", [{"flavour": 3}, {"method": "future"}])
def test_a_setting_from_a_newer_dw2v_asks_for_an_upgrade(saved, setting):
    manifest = json.loads((saved / "manifest.json").read_text())
    (saved / "manifest.json").write_text(json.dumps(manifest | {"settings": manifest["settings"] | setting}))
    with pytest.raises(dw2v.Dw2vError, match=rf"setting {min(setting)} .*newer dw2v.*Upgrade"):
        dw2v.load(saved)


def test_an_open_model_never_takes_on_the_one_saved_over_it(model, awkward_model, saved, empty_home, tmp_path):
    opened = dw2v.load(saved)
    awkward_model.save(saved, overwrite=True)
    assert opened.most_similar("apple", 2000).equals(model.most_similar("apple", 2000))
    for action in (
        lambda: opened.save(tmp_path / "copy"),
        lambda: dw2v.changes(opened),
        lambda: dw2v.train(opened, window=2),
    ):
        with pytest.raises(dw2v.Dw2vError, match="was replaced by another model"):
            action()
    assert not (tmp_path / "copy").exists()
    assert not list(empty_home.glob("cache/[!.]*"))


def test_a_model_replaced_in_the_middle_of_a_save_is_not_copied(awkward_model, saved, tmp_path, monkeypatch):
    opened, real = dw2v.load(saved), shutil.copy2

    def copy_and_replace(source, target):
        real(source, target)
        if source.name == "vectors.npy":
            shutil.copytree(awkward_model.folder, saved, dirs_exist_ok=True, copy_function=shutil.copyfile)

    monkeypatch.setattr(shutil, "copy2", copy_and_replace)
    with pytest.raises(dw2v.Dw2vError, match="was replaced"):
        opened.save(tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


def test_saving_to_the_working_folder_keeps_that_folder(model, other, tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    for each in (model, other):
        each.save(".")
        assert Path("manifest.json").read_bytes() == (each.folder / "manifest.json").read_bytes()
        assert_same(dw2v.load("."), each)
    assert [path.name for path in tmp_path.iterdir()] == ["here"]


@pytest.mark.parametrize("pattern", ["", "*", "**/*.*"])
def test_a_model_among_its_own_text_is_not_read_as_text(run, tmp_path, pattern):
    planted_corpus(documents_a_year=30).to_csv(tmp_path / "text.csv", index=False)
    train = ["train", tmp_path / pattern, "--dimensions=4", "--out", tmp_path / "model"]
    assert run(*train) == run(*train)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.slow
def test_nothing_is_renamed_or_deleted_while_it_is_mapped(run, empty_home, tmp_path, monkeypatch):
    """As Windows demands."""
    held = []

    def watched(real):
        def call(path, *arguments, **keywords):
            mapped = [line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines()]
            held.extend(name for name in mapped if Path(name).is_relative_to(path))
            return real(path, *arguments, **keywords)

        return call

    monkeypatch.setattr(Path, "rename", watched(Path.rename))
    monkeypatch.setattr(shutil, "rmtree", watched(shutil.rmtree))
    gc.disable()  # a cycle would keep a map for as long as the collector pleases
    try:
        planted_corpus().to_csv(tmp_path / "text.csv", index=False)
        run("train", tmp_path / "text.csv", "--dimensions=4", "--out", tmp_path / "out")
        for choice in ("--method=dw2v", "--method=aligned", "--preset=paper"):
            run("train", tmp_path / "out", choice, "--dimensions=4", "--out", tmp_path / "out")
        run("export", tmp_path / "out", "--out", tmp_path / "vectors")
        run("import", tmp_path / "vectors", "--out", tmp_path / "imported")
        run("figure", tmp_path / "out", "laws", "-o", tmp_path / "laws.csv")
    finally:
        gc.enable()
    assert held == []


def test_a_folder_that_cannot_be_renamed_is_left_whole(model, other, saved, monkeypatch):
    real = Path.rename

    def refuse(source, target):
        if source.suffix == ".partial":
            raise PermissionError(13, "in use")
        return real(source, target)

    monkeypatch.setattr(Path, "rename", refuse)
    with pytest.raises(dw2v.Dw2vError, match="is open in a program"):
        other.save(saved)
    assert_same(dw2v.load(saved), model)
