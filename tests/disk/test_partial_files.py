"""What a killed writer leaves is removed by the next one, and what a living writer has is not."""

import subprocess
import sys
from pathlib import Path

import pytest

from dw2v_core.disk import cache, files, storage

WRITER = """
import sys
from pathlib import Path
from dw2v_core.disk import cache, files, storage

def write(path):
    path.write_text("half")
    print(path, flush=True)
    input()

folder = Path(sys.argv[1])
"""
WRITES = {
    "file": "with files.whole_files([folder / 'study.json']) as (path,): write(path)",
    "folder": "with storage.replacing(folder / 'model') as path: write(path / 'a')",
    "step": "cache.cached('step', '0' * 20, lambda path: write(path / 'a'))",
    "scratch": "with cache.scratch_space() as path: write(path / 'a')",
}


@pytest.mark.parametrize("kind", WRITES)
def test_unfinished_work_stays_while_its_writer_lives_and_no_longer(kind, empty_home, tmp_path):
    def write_others(number):
        files.save_file(tmp_path / "other.csv", b"other", overwrite=False)
        cache.cached("other", str(number) * 20, lambda folder: (folder / "a").touch())

    command, pipe = [sys.executable, "-c", WRITER + WRITES[kind], tmp_path], subprocess.PIPE
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdin=pipe, stdout=pipe, text=True) as writer:
        half = Path(writer.stdout.readline().strip())
        write_others(1)
        writer.kill()
    assert half.read_text() == "half"
    write_others(2)
    assert not half.exists() and not list(tmp_path.rglob(".dw2v-*"))


def test_only_names_that_dw2v_gives_are_removed(tmp_path):
    mine = {tmp_path / name for name in (".thesis.partial", ".thesis.lock", ".dw2v-notes.partial")}
    (tmp_path / ".dw2v-0123456789abcdef.partial").mkdir()
    for path in (*mine, tmp_path / ".dw2v-fedcba9876543210.lock"):
        path.touch()
    storage.remove_abandoned(tmp_path)
    assert set(tmp_path.iterdir()) == mine
