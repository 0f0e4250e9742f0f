"""Files → their names as sources. Those are shown with passages and exported, so they hold little of a local path."""

import functools
import itertools
from collections import Counter
from collections.abc import Container, Mapping
from pathlib import Path

from dw2v_core.reading import formats, streams
from dw2v_core.reading.file_dates import file_dates


def name_files(roots: Mapping[Path, Path], named: Container[Path]) -> dict[Path, str]:
    """The shortest names that tell the files apart, and keep what their folders say about the documents.

    `roots` gives each file's folder as the user named it. `named` has the files that were named one by one.
    """
    shared = _shared_depth(set(roots.values()))
    starts = {}  # of each name, among the parts of its path
    for path, root in roots.items():
        # A text file's folder is a column of metadata, but a table has columns of its own.
        is_table = path in named and streams.extension(path.name) in formats.TABLES
        start = len(root.parts) if is_table else len(root.parts) - 1
        dated = (depth for depth in range(shared, start) if _has_date(root.parts[depth]))
        starts[path] = max(next(dated, start), shared)
    while True:
        names = {
            path: "/".join(path.parts[start:]).encode(errors="backslashreplace").decode()
            for path, start in starts.items()
        }
        counts = Counter(names.values())
        alike = [path for path, name in names.items() if counts[name] > 1 and starts[path] > shared]
        if not alike:
            return names
        for path in alike:
            starts[path] -= 1


def _shared_depth(folders: set[Path]) -> int:
    """How many leading parts all the paths share, which no name needs."""
    levels = map(set, zip(*(folder.parts for folder in folders), strict=False))
    shared = [level.pop() for level in itertools.takewhile(lambda level: len(level) == 1, levels)]
    # Folders named 1990 or 1990/05 date the files inside them, so they stay in the names.
    while shared and shared[-1].isdigit() and len(shared[-1]) in (2, 4):
        shared.pop()
    return len(shared)


@functools.lru_cache
def _has_date(folder: str) -> bool:
    return file_dates([folder])[folder] is not None
