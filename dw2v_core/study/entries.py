"""The study's section `entries`: views, kept rows and notes, in the order of the report."""

import contextlib
import uuid
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from dw2v_core.config.options import Parameters
from dw2v_core.study import file, lists, senses

_BETWEEN = {"title": " / ", "note": "\n\n"}  # two versions that are both kept


@dataclass
class Entry:
    """With `rows` it is a table or passages, kept as they were. Else with `analysis` it is a view, or else a note."""

    id: str = field(default_factory=lambda: uuid.uuid4().hex[:12])
    title: str = ""
    note: str = ""
    analysis: str = ""
    parameters: Parameters = field(default_factory=dict)
    style: Parameters = field(default_factory=dict)
    model: str = ""  # a name, never a path
    model_key: str = ""
    findings: list[str] = field(default_factory=list)
    labels: list[dict[str, list[Any]]] = field(default_factory=list)  # of the own senses that it follows
    examples: str = ""  # the stamp of those that are the request's `examples`
    rows: list[dict[str, str]] = field(default_factory=list)
    removed: bool = False  # it can be restored until the user deletes what was removed

    @property
    def is_view(self) -> bool:
        return bool(self.analysis and not self.rows)


def _checked(path: Path, study: dict[str, Any]) -> list[Entry]:
    entries = file.records(path, study, "entries", lambda place, fields: replace(Entry(id=str(place)), **fields))
    if len({each.id for each in entries}) < len(entries):
        raise file.damaged(path, "two entries have one id")
    return entries


def read(path: Path, with_removed: bool = False) -> list[Entry]:
    return [each for each in _checked(path, file.read(path)) if with_removed or not each.removed]


@contextlib.contextmanager
def _updating(path: Path) -> Iterator[list[Entry]]:
    with file.updating(path) as study:
        entries = _checked(path, study)
        yield entries
        study["entries"] = [{name: value for name, value in asdict(each).items() if value} for each in entries]


def _append(entries: list[Entry], entry: Entry) -> None:
    if not (entry.analysis or entry.note) or all(replace(each, id=entry.id) != entry for each in entries):
        is_taken = any(each.id == entry.id for each in entries)
        entries.append(replace(entry, id=Entry().id) if is_taken else entry)


def add(path: Path, *new: Entry) -> None:
    """What is already there, as after a second click, is not added again."""
    with _updating(path) as entries:
        for entry in new:
            _append(entries, replace(entry, id=Entry().id))


def _keep_both(entry: Entry, name: str, text: str) -> None:
    """Give a title or note this text too. A version that is part of the other is not repeated."""
    now = getattr(entry, name)
    if text not in now:
        setattr(entry, name, text if now in text else now + _BETWEEN[name] + text)


def _is_version_of(entry: Entry, other: Entry) -> bool:
    return replace(entry, title=other.title, note=other.note, removed=other.removed) == other


def merge(path: Path, other: Path) -> None:
    """Add another study's entries and senses, and its lists and sets where this one has none of that name."""
    theirs, new = file.read(other), read(other)
    records = senses.records_in(other, theirs)
    their_lists, their_sets = (file.section(other, theirs, *each) for each in lists.SECTIONS.items())
    with file.updating(path) as study:
        study["senses"] = list(map(asdict, senses.merged(senses.records_in(path, study), records)))
        study["lists"] = their_lists | study.get("lists", {})
        for column, sets in their_sets.items():
            study["sets"][column] = sets | study.setdefault("sets", {}).get(column, {})
    with _updating(path) as entries:
        for entry in new:
            if own := next((each for each in entries if _is_version_of(each, entry)), None):
                own.removed = False
                _keep_both(own, "title", entry.title)
                _keep_both(own, "note", entry.note)
            else:
                _append(entries, entry)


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
    return file.encoded(study | {"entries": [each for each in study.get("entries", []) if not each.get("removed")]})
