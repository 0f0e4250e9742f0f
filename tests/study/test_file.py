import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from dw2v_core.errors import Dw2vError
from dw2v_core.study import file

HEAD = {"format": "dw2v-study", "format_version": 1}


def test_writers_at_once_lose_nothing(tmp_path):
    path = tmp_path / "s.json"
    path.write_text(json.dumps(HEAD | {"lists": {"é": ["é"]}}))

    def add(number):
        with file.updating(path) as study:
            study.lists.setdefault("numbers", []).append(str(number))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, range(24)))
    assert sorted(map(int, file.read(path).lists["numbers"])) == list(range(24))
    assert '"é"' in path.read_text(encoding="utf-8")
    assert list(tmp_path.iterdir()) == [path]


def test_a_writer_that_dies_leaves_the_study_whole_and_free(tmp_path):
    path = tmp_path / "s.json"
    with file.updating(path) as study:
        study.lists["a"] = ["1"]
    dying = (
        "import os, pathlib, sys; from dw2v_core.study import file; os.fsync = lambda _: os._exit(9)\n"
        "with file.updating(pathlib.Path(sys.argv[1])) as study: study.lists['a'] = ['2']"
    )
    assert subprocess.run([sys.executable, "-c", dying, path], check=False).returncode == 9
    with file.updating(path) as study:
        assert study.lists == {"a": ["1"]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "damaged"),
        ("[]", "damaged"),
        ('{"a": 1}', "damaged"),
        (json.dumps(HEAD | {"format_version": 3}), "newer"),
        (json.dumps(HEAD | {"later": []}), "unknown field `later`"),
        (json.dumps(HEAD | {"entries": [{"later": 1}]}), "unknown field `later`"),
        (json.dumps(HEAD | {"entries": [{"id": "1"}, {}]}), "one id"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_alone(tmp_path, text, message):
    path = tmp_path / "s.json"
    path.write_text(text)
    with pytest.raises(Dw2vError, match=message), file.updating(path):
        pass
    assert path.read_text() == text


def test_a_change_that_was_not_saved_is_not_read_back(tmp_path):
    path = tmp_path / "s.json"
    sections = {"lists": {"a": ["1"]}, "senses": [{"word": "a", "examples": {"u": "x"}}], "entries": [{"note": "n"}]}
    path.write_text(json.dumps(HEAD | sections))
    study = file.read(path)
    before = file.encode(study)
    study.lists["a"].append("2")
    study.senses[0].examples.clear()
    study.entries[0].note = ""
    assert file.encode(file.read(path)) == before


def test_half_an_emoji_is_saved_as_a_replacement(tmp_path):
    with file.updating(path := tmp_path / "s.json") as study:
        study.lists["a"] = ["x\ud83d", "😀"]
    assert file.read(path).lists == {"a": ["x\ufffd", "😀"]}
