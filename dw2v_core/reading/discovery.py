"""From what the user named to a list of inputs."""

import dataclasses
import glob
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TypeAlias

import pandas as pd

from dw2v_core.config.installation import BUILT_IN
from dw2v_core.config.settings import Settings
from dw2v_core.disk import storage
from dw2v_core.disk.cache import cache_folder
from dw2v_core.errors import Dw2vError, listed
from dw2v_core.reading import formats, streams
from dw2v_core.reading.file_dates import file_dates
from dw2v_core.reading.inputs import ArchiveFile, Frame, Input, StateOfTheUnion, TableFile, TextFiles, on_disk
from dw2v_core.reading.source_names import name_files

Source: TypeAlias = str | os.PathLike[str] | Sequence[str | os.PathLike[str]] | pd.DataFrame

BATCH_BYTES = 16 << 20
BATCH_FILES = 5000


def find_inputs(source: Source, settings: Settings | None = None) -> list[Input]:
    """The units of work for a source, in an order that depends only on the files' names."""
    if isinstance(source, pd.DataFrame):
        return [Frame("DataFrame", source)]
    items = list(source) if isinstance(source, list | tuple) else [source]
    if not items or not all(isinstance(item, str | os.PathLike) for item in items):
        raise Dw2vError('Nothing to read. Give "sotu", a file, a folder, a list of those, or a DataFrame.')
    inputs: list[Input] = [StateOfTheUnion(BUILT_IN)] if BUILT_IN in items else []
    paths = [str(item) for item in items if item != BUILT_IN]
    return inputs + (_file_inputs(paths, settings or Settings()) if paths else [])


def find_catalogues(settings: Settings) -> list[TableFile]:
    """The tables that `metadata` names: a file, or several by a folder or pattern."""
    found = _file_inputs([settings.metadata], Settings(encoding=settings.encoding)) if settings.metadata else []
    return [each for each in found if type(each) is TableFile]


def _file_inputs(items: list[str], settings: Settings) -> list[Input]:
    named = set()
    roots: dict[Path, Path] = {}  # for each file, the folder that stands for its item
    for item in items:
        path = storage.user_path(item)
        if item and os.path.isfile(path):  # noqa: PTH113 (does not raise for an impossible name)
            named.add(path)
            roots.setdefault(path, path.parent)
            continue
        matches = _matches(item, path)
        root = Path(os.path.commonpath([match if match.is_dir() else match.parent for match in matches]))
        for match in matches:
            for file in _walk(match, item) if match.is_dir() else [match]:
                roots[file] = min(root, roots.get(file, root))  # the outer of two, in whichever order they came
    catalogues = {each.path for each in find_catalogues(settings)}
    names = name_files({path: root for path, root in roots.items() if path not in catalogues}, named)
    paths = {names[path]: path for path in sorted(names)}
    tables, texts, notes = formats.sort_files(on_disk(paths), {names[path] for path in named - catalogues}, settings)
    kinds = {name: ArchiveFile if streams.extension(name) in formats.ARCHIVES else TableFile for name in sorted(tables)}
    inputs: list[Input] = [kind(name, paths[name]) for name, kind in kinds.items()]
    inputs += _batches({name: paths[name] for name in sorted(texts)})
    if not inputs:
        raise Dw2vError(" ".join([f"Nothing to read in {listed(items, 3)}.", *notes, formats.SUPPORTED]))
    return [dataclasses.replace(inputs[0], notes=tuple(notes)), *inputs[1:]]


def _matches(item: str, path: Path) -> list[Path]:
    if item and os.path.isdir(path):  # noqa: PTH112
        return [path]
    if "://" in item:
        raise Dw2vError(f"{item} is a web address. Download the file and give its path.")
    names = glob.glob(os.path.expanduser(item), recursive=True)  # noqa: PTH111, PTH207 (may be absolute)
    matches = [Path(os.path.abspath(name)) for name in names if "__MACOSX" not in name]  # noqa: PTH100
    if matches := [match for match in matches if not formats.is_hidden(match.name) and not _in_model(match)]:
        return matches
    raise Dw2vError(f"No file or folder matches '{item}'. Check the path, or give sotu for the built-in corpus.")


def _in_model(path: Path) -> bool:
    return any(map(storage.is_model, [path, *path.parents[:2]]))


def _is_own_output(folder: Path) -> bool:
    """A model or a cache that lies among the text is not more text."""
    return storage.is_model(folder) or folder in (storage.home(), cache_folder())


def _walk(folder: Path, item: str) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise Dw2vError(f"Cannot list {error.filename}: {error.strerror}. Check the permissions of {item}.")

    seen = set()
    for parent, folders, files in os.walk(folder, onerror=refuse, followlinks=True):
        folders[:] = sorted(n for n in folders if not formats.is_hidden(n) and not _is_own_output(Path(parent, n)))
        if (real := Path(parent).resolve()) in seen:  # a link back to a folder already read
            folders.clear()
            continue
        seen.add(real)
        yield from (Path(parent, name) for name in files if not formats.is_hidden(name))


def _batches(paths: dict[str, Path]) -> Iterator[TextFiles]:
    def size(name: str) -> int:
        with streams.explained(name):
            return paths[name].stat().st_size

    dates = file_dates(list(paths))
    for names in streams.batches(paths, size, BATCH_BYTES, BATCH_FILES):
        title = names[0] if len(names) == 1 else f"{names[0]} and {len(names) - 1:,} more"
        yield TextFiles(title, {name: paths[name] for name in names}, {name: dates[name] for name in names})
