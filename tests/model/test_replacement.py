"""A model is replaced unasked only by one that holds all of its documents."""

import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from small_words import table

import dw2v_core as dw2v
from dw2v_core.disk import storage

ROWS = table(years=[2000, 2001, 2002] * 40).assign(side=["x", "y"] * 60)
A, B, C = ROWS[:60], ROWS[60:90], ROWS[90:]
ROOT = Path(__file__).parents[2]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, empty_home):
    monkeypatch.chdir(tmp_path)
    for name, rows in {"a": A, "b": B, "c": C}.items():
        rows.to_csv(f"{name}.csv", index=False)


@pytest.fixture
def train(run):
    return lambda *given, **how: run("train", *given, "--dimensions=4", "--out=M", **how)


def texts(folder="M"):
    return sorted(pd.read_parquet(dw2v.load(folder).folder / "documents")["text"])


def test_added_text_outlasts_the_first_command(train, empty_home):
    train("a.csv")
    train("M", "b.csv")
    refusal = train("a.csv", "--window=2", fails=True)
    assert "30 documents that the new one lacks" in refusal and "--overwrite" in refusal
    assert len(list(empty_home.glob("cache/model-*"))) == 2  # refused before any training
    with pytest.raises(dw2v.Dw2vError, match=r"30 documents.*overwrite=True"):
        dw2v.train("a.csv", dimensions=4).save("M")
    assert texts() == sorted([*A["text"], *B["text"]])
    train("a.csv", "--overwrite")
    assert texts() == sorted(A["text"])


def test_paths_order_and_settings_do_not_matter(train):
    train("a.csv", "b.csv")
    for settings in (["--min-count=3"], ["--period=2y"], ["--deduplicate"]):
        train("M", *settings)
    ROWS[::-1].to_parquet("all.parquet")
    train("all.parquet", "--pretokenized")
    train("c.csv", "b.csv", "a.csv")
    assert texts() == sorted(ROWS["text"])


@pytest.mark.parametrize(("flag", "lost"), [("--from=2001", 20), ("--where=side=x", 30)])
def test_a_narrower_model_does_not_replace_the_whole(train, flag, lost):
    train("a.csv")
    for source in ("M", "a.csv"):
        assert f"with {lost} documents" in train(source, flag, fails=True)
    assert texts() == sorted(A["text"])


def test_an_edited_file_and_a_lost_repeat_count_as_losses(train):
    shutil.copy("a.csv", "twin.csv")
    train("a.csv", "twin.csv")
    assert "with 60 documents" in train("a.csv", "b.csv", "c.csv", fails=True)
    A.assign(date=[2003, *A["date"][1:]]).to_csv("twin.csv", index=False)
    assert "with 1 document that" in train("a.csv", "twin.csv", fails=True)


def test_a_model_without_text_gives_way_only_to_the_same_vectors(train, run):
    train("a.csv")
    run("export", "M", "--out=vectors")
    assert "with 60 documents" in run("import", "vectors", "--out=M", fails=True)
    run("import", "vectors", "--out=M", "--overwrite")
    run("import", shutil.move("vectors", "moved"), "--out=M")
    assert "no text" in run("import", "moved", "--max-words=20", "--out=M", fails=True)
    assert "no text" in train("a.csv", fails=True)
    assert len(dw2v.load("M")) > 20 and not Path("M/documents").exists()


def test_damaged_text_is_mended_by_the_same_text_and_by_no_other(train):
    train("a.csv")
    next(Path("M/documents").iterdir()).write_bytes(b"rot")
    assert "could not be compared" in train("b.csv", fails=True)
    train("a.csv")
    assert texts() == sorted(A["text"])


@pytest.mark.parametrize("emptied", [False, True])
def test_a_model_that_a_killed_save_set_aside_is_still_protected(train, emptied):
    train("a.csv")
    Path("M").rename(storage.set_aside(Path("M")))
    if emptied:  # as the working folder is, which cannot be renamed
        Path("M").mkdir()
    with pytest.raises(dw2v.Dw2vError, match="60 documents"):
        dw2v.train("b.csv", dimensions=4).save("M")
    assert texts() == sorted(A["text"]) and not list(Path().glob(".*"))


PAUSING = """
import os, sys
from dw2v_core.cli.main import main
from dw2v_core.model.model import Model

def save_when_told(*arguments, **keywords):
    Model.save = save
    print("trained", flush=True)
    input()
    save(*arguments, **keywords)

save, Model.save = Model.save, save_when_told
os.chdir(sys.argv[1])
sys.exit(main(["train", "M", sys.argv[2], "--out=M"]))
"""


@pytest.mark.slow
def test_of_two_additions_at_once_one_is_saved_and_the_other_kept(train, tmp_path):
    train("a.csv")
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    runs = {
        name: subprocess.Popen([sys.executable, "-c", PAUSING, tmp_path, name], cwd=ROOT, text=True, **pipes)
        for name in ("b.csv", "c.csv")
    }
    assert [each.stdout.readline() for each in runs.values()] == ["trained\n"] * 2
    for each in runs.values():
        print(file=each.stdin, flush=True)
    errors = {name: each.communicate(timeout=120)[1] for name, each in runs.items()}
    won, lost = sorted(runs, key=lambda name: runs[name].returncode)
    assert (runs[won].returncode, runs[lost].returncode) == (0, 1)
    assert texts() == sorted([*A["text"], *pd.read_csv(won)["text"]])
    assert "run the same command again" in errors[lost]
    kept = errors[lost].split("among yours as ")[1].split(". ")[0]
    assert texts(kept) == sorted([*A["text"], *pd.read_csv(lost)["text"]])
    train("M", lost)
    assert texts() == sorted(ROWS["text"])
