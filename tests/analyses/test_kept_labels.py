"""The labels behind a stamped query, as they are kept on the disk."""

import hashlib

import pytest

from dw2v_core.errors import Dw2vError
from dw2v_core.word_senses import labels
from dw2v_core.word_senses.labels import Labels, file_name, kept

PAIRS = [(f"u{hashlib.sha256(str(n).encode()).hexdigest()[:14]}_{n % 300}", "abc"[n % 3]) for n in range(5020)]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DW2V_HOME", str(tmp_path))
    monkeypatch.setattr(labels, "_in_use", {})
    return tmp_path / "senses"


def stored(folder):
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())


def test_a_further_label_leaves_no_further_copy_and_every_version_can_be_read(folder):
    first, *further = versions = [Labels.of(PAIRS[:count]) for count in range(5000, 5021)]
    first.keep()
    whole = stored(folder)
    assert whole < 1.05 * len(first.as_json())
    for each in further:
        each.keep()
    assert (stored(folder) - whole) / len(further) < 0.05 * whole
    labels._in_use.clear()
    assert [kept(each.stamp) for each in versions] == versions


@pytest.mark.parametrize(("is_writable", "in_memory"), [(True, 16), (False, 40)])
def test_few_versions_stay_in_memory_and_every_one_can_be_followed(folder, is_writable, in_memory):
    if not is_writable:
        folder.touch()
    versions = [Labels.of(PAIRS[:count]) for count in range(1, 41)]
    for each in versions:
        each.remember()
    assert list(labels._in_use.values()) == versions[-in_memory:]
    assert [kept(each.stamp) for each in versions] == versions


def test_a_lost_piece_is_reported_and_the_same_labels_restore_it(folder):
    (own := Labels.of(PAIRS[:500])).keep()
    min((folder / "pieces").iterdir()).unlink()
    labels._in_use.clear()
    with pytest.raises(Dw2vError, match="not on this machine"):
        kept(own.stamp)
    own.keep()
    labels._in_use.clear()
    assert kept(own.stamp) == own


def test_a_whole_file_of_an_earlier_release_is_read(folder):
    own = Labels.of(PAIRS[:5])
    folder.mkdir()
    (folder / file_name(own.stamp)).write_text(own.as_json(), encoding="utf-8")
    assert kept(own.stamp) == own
