"""Which formatted documents in a folder are part of its corpus, and which only accompany or repeat it."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from dw2v_core.reading import streams
from dw2v_core.reading.extraction import READERS
from dw2v_core.reading.file_dates import file_dates

_FORMAT_NAMES = "|".join(["txt", "text", "md", "word", *(suffix[1:] for suffix in READERS)])
_SUFFIXES = re.compile(rf"(?:-orig)?(?:\.(?:{_FORMAT_NAMES}))+$")  # yt-dlp writes a.en-orig.vtt beside a.en.vtt
_FORMAT_IN_FOLDER = re.compile(rf"[-_ ]?(?<![a-z])(?:{_FORMAT_NAMES})s?(?![a-z])[-_ ]?")


def saved_page_parts(names: Iterable[str]) -> set[str]:
    """The frames, scripts and pictures that a browser saves in a_files beside a.html."""
    paths = {name: PurePosixPath(name) for name in names}
    pages = {path.with_suffix("") for path in paths.values() if READERS.get(path.suffix.lower()) == "web_page"}
    folders = {f"{page}{ending}" for page in pages for ending in ("_files", ".files", "-Dateien", "_fichiers", ".fld")}
    return {name for name, path in paths.items() if folders and not folders.isdisjoint(map(str, path.parents))}


def twins(documents: list[str], texts: list[str]) -> list[str]:
    """The documents that are there in a better format too: as a text file in any folder, or beside themselves.

    Folders that differ only by a format's name, as pdf/ and docx/ do, count as one.
    """
    dates = file_dates([*texts, *documents])
    as_text = {(_stem(name), dates[name]) for name in texts}
    order = list(READERS)
    best: dict[tuple[PurePosixPath, str], str] = {}
    found = []
    for name in sorted(documents, key=lambda name: (order.index(streams.extension(name)), len(name), name)):
        folder = PurePosixPath("./" + _FORMAT_IN_FOLDER.sub("", str(PurePosixPath(name).parent).casefold()))
        first = best.setdefault((folder, _stem(name)), name)
        is_copy = streams.extension(first) != streams.extension(name) or (first != name and _same_folder(first, name))
        if is_copy or (_stem(name), dates[name]) in as_text:
            found.append(name)
    return found


def _stem(name: str) -> str:
    return _SUFFIXES.sub("", streams.without_compression(name).name.casefold())


def _same_folder(one: str, other: str) -> bool:
    return PurePosixPath(one).parent == PurePosixPath(other).parent
