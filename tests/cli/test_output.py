"""What dw2v writes for the user: whole, in UTF-8, and never over the user's own files."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import dw2v_core as dw2v

COMMAND = [sys.executable, "-m", "dw2v_core"]
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and limits")


def test_a_figure_replaces_the_users_file_only_when_told(model, run, tmp_path):
    path = tmp_path / "corpus.csv"
    path.write_text("date,text\n")
    command = ["figure", model.folder, "sizes", "-o", path]
    assert "--overwrite" in run(*command, fails=True)
    with pytest.raises(dw2v.Dw2vError, match="overwrite=True"):
        dw2v.plot.sizes(model).save(path)
    assert path.read_text() == "date,text\n"
    run(*command, "--overwrite")
    assert path.read_bytes() == dw2v.plot.sizes(model).file("csv")


def test_our_own_file_is_replaced_until_the_user_edits_it(model, tmp_path):
    path, first, second = tmp_path / "a.csv", dw2v.plot.sizes(model), dw2v.plot.popularity(model, "apple")
    path.write_bytes(first.file("csv"))  # as from a zip, or another computer
    for picture in (first, first, second):
        picture.save(path)
    assert path.read_bytes() == second.file("csv")
    path.write_bytes(edited := path.read_bytes() + b"my note\n")
    with pytest.raises(dw2v.Dw2vError, match="left alone"):
        second.save(path)
    assert path.read_bytes() == edited


@posix_only
def test_links_modes_and_pipes_are_kept(model, tmp_path):
    picture, real, link, pipe = dw2v.plot.sizes(model), *(tmp_path / f"{name}.csv" for name in "abc")
    real.touch(0o600)
    link.symlink_to(real)
    picture.save(link, overwrite=True)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, real.read_bytes()) == (True, 0o600, picture.file("csv"))
    os.mkfifo(pipe)
    with pytest.raises(dw2v.Dw2vError, match="left alone"):
        picture.save(pipe, overwrite=True)
    assert pipe.is_fifo()


@posix_only
def test_a_failed_save_keeps_the_earlier_file_and_names_it(model, tmp_path):
    path = tmp_path / "a.csv"
    dw2v.plot.popularity(model, "apple").save(path)
    before = path.read_bytes()
    script = (
        "import resource, sys; from dw2v_core.cli.main import main; sys.dont_write_bytecode = True;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)); sys.exit(main())"
    )
    command = [sys.executable, "-c", script, "figure", model.folder, "sizes", "-o", path]
    done = subprocess.run(command, capture_output=True, text=True)
    message = f"Cannot write to {path}: File too large. Free some space, or choose another folder."
    assert (done.returncode, done.stderr.splitlines()[-1]) == (1, message)
    assert {each: each.read_bytes() for each in tmp_path.iterdir()} == {path: before}


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("flags", [[], ["--format=csv"], ["--help"]])
def test_a_full_disk_on_standard_output_is_explained(model, flags, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with Path("/dev/full").open("w") as full:
        command = [*COMMAND, "passages", model.folder, "apple", *flags]
        done = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert done.stderr.splitlines()[-1].startswith("The output is incomplete: No space left on device.")


@pytest.mark.parametrize(("kind", "read"), [("csv", lambda data: pd.read_csv(io.BytesIO(data))), ("json", json.loads)])
def test_redirected_tables_are_utf8_in_any_locale(tmp_path, kind, read):
    for year in (1990, 2000):
        (tmp_path / f"{year}.txt").write_text("3 2\ntea 1 0\ncafé 2 1\nτσάι🍵 1 1\n", encoding="utf-8")
    model = dw2v.import_vectors(tmp_path, aligned=True)
    command = [*COMMAND, "neighbors", model.folder, "tea", "1990", "--format", kind]
    printed = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert pd.DataFrame(read(printed))["word"].tolist() == ["café", "τσάι🍵"]
