"""The study's section `entries`: views, kept rows and notes, in the order of the report."""

import contextlib
import uuid
from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec.structs import replace

from dw2v_core.study import file, lists, senses
from dw2v_core.study.records import Entry as Entry

_BETWEEN = {"title": " / ", "note": "\n\n"}  # two versions that are both kept


def read(path: Path, with_removed: bool = False) -> list[Entry]:
    return [each for each in file.read(path).entries if with_removed or not each.removed]


@contextlib.contextmanager
def _updating(path: Path) -> Iterator[list[Entry]]:
    with file.updating(path) as study:
        yield study.entries


def _new_id() -> str:
    return uuid.uuid4().hex[:12]


def _append(entries: list[Entry], entry: Entry) -> None:
    if not (entry.analysis or entry.note) or all(replace(each, id=entry.id) != entry for each in entries):
        is_taken = any(each.id == entry.id for each in entries)
        entries.append(replace(entry, id=_new_id()) if is_taken else entry)


def add(path: Path, *new: Entry) -> None:
    """What is already there, as after a second click, is not added again."""
    with _updating(path) as entries:
        for entry in new:
            _append(entries, replace(entry, id=_new_id()))


def _keep_both(entry: Entry, name: str, text: str) -> None:
    """Give a title or note this text too. A version that is part of the other is not repeated."""
    now = getattr(entry, name)
    if text not in now:
        setattr(entry, name, text if now in text else now + _BETWEEN[name] + text)


def _is_version_of(entry: Entry, other: Entry) -> bool:
    return replace(entry, title=other.title, note=other.note, removed=other.removed) == other


def merge(path: Path, other: Path) -> None:
    """Add another study's entries, senses, lists and sets. Nothing of this study's is replaced."""
    theirs = file.read(other)
    with file.updating(path) as study:
        study.senses = senses.merged(study.senses, theirs.senses)
        lists.merge(study, theirs)
        for entry in theirs.entries:
            if entry.removed:
                continue
            if own := next((each for each in study.entries if _is_version_of(each, entry)), None):
                own.removed = False
                _keep_both(own, "title", entry.title)
                _keep_both(own, "note", entry.note)
            else:
                _append(study.entries, entry)


def write(path: Path, id: str, name: str, seen: str, text: str) -> None:
    """Set a title or note. If another tab has changed it from `seen`, both texts are kept."""
    with _updating(path) as entries:
        entry = next((each for each in entries if each.id == id), None)
        if entry is None:  # it was deleted meanwhile
            entries.append(entry := Entry(id=id))
        if getattr(entry, name) == seen:
            setattr(entry, name, text)
        else:
            _keep_both(entry, name, text)


def move(path: Path, id: str, step: int) -> None:
    with _updating(path) as entries:
        places = {each.id: place for place, each in enumerate(entries) if not each.removed}
        if id in places and 0 <= (to := list(places).index(id) + step) < len(places):
            entries.insert(list(places.values())[to], entries.pop(places[id]))


def set_removed(path: Path, id: str, removed: bool) -> None:
    with _updating(path) as entries:
        for entry in entries:
            if entry.id == id:
                entry.removed = removed


def delete_removed(path: Path, ids: Collection[str]) -> None:
    """`ids` are those that the user saw as removed. Another tab may have removed or restored some since."""
    with _updating(path) as entries:
        entries[:] = [each for each in entries if not (each.removed and each.id in ids)]


def to_share(path: Path) -> bytes:
    """The file without what was removed."""
    study = file.read(path)
    study.entries = [each for each in study.entries if not each.removed]
    return file.encode(study)
