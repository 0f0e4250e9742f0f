"""Sources are named by as little of their paths as will do."""

import pytest

import dw2v_core as dw2v
from dw2v_core.reading.discovery import find_inputs
from dw2v_core.reading.streams import batches
from planted import planted_corpus


def write(folder, names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("date,text\n1990,some words\n")


@pytest.mark.parametrize(
    ("files", "items", "names"),
    [
        (["home/ann/x.csv", "mnt/disk/y.csv"], None, {"x.csv", "y.csv"}),
        (["home/ann/a/x.csv", "mnt/b/x.csv", "home/ann/y.csv"], None, {"a/x.csv", "b/x.csv", "y.csv"}),
        (["x.csv", "a/b/x.csv"], None, {"x.csv", "b/x.csv"}),
        (["home/ann/a/in/1990.txt", "mnt/b/1991.txt"], ["home/ann/a", "mnt/b"], {"a/in/1990.txt", "b/1991.txt"}),
        (["all/a/in/1990.txt", "all/b/in/1991.txt"], ["all/*/in/*.txt"], {"a/in/1990.txt", "b/in/1991.txt"}),
        (["home/ann/1990/in/a.txt", "mnt/1991/in/b.txt"], None, {"1990/in/a.txt", "1991/in/b.txt"}),
    ],
)
def test_names_are_short_but_keep_dates_and_tell_files_apart(tmp_path, files, items, names):
    write(tmp_path, files)
    inputs = find_inputs([tmp_path / each for each in items or files])
    assert {name for each in inputs for name in getattr(each, "paths", [each.name])} == names


def test_passages_name_no_folder_above_far_apart_tables(tmp_path):
    table = planted_corpus()
    paths = [tmp_path / "home" / "ann" / "x.csv", tmp_path / "mnt" / "disk" / "y.csv"]
    for number, path in enumerate(paths):
        path.parent.mkdir(parents=True)
        table[number::2].to_csv(path, index=False)
    sources = dw2v.passages(dw2v.train(paths, "2y", dimensions=4), "apple")["source"]
    assert set(sources.str[:5]) == {"x.csv", "y.csv"}


def test_batches_keep_to_both_limits():
    assert list(batches([9, 2, 3, 1, 1, 1, 1], int, 5, 3)) == [[9], [2, 3], [1, 1, 1], [1]]
