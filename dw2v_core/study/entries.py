"""The study's section `entries`: views, kept rows and notes, in the order of the report."""

import contextlib
import uuid
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from dw2v_core.config.options import Parameters
from dw2v_core.study import file, lists, senses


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
    removed: bool = False  # until the next removal, so that it can be brought back

    @property
    def is_view(self) -> bool:
        return bool(self.analysis and not self.rows)


def _checked(path: Path, study: dict[str, Any]) -> list[Entry]:
    entries = file.records(path, study, "entries", lambda place, fields: replace(Entry(id=str(place)), **fields))
    if len({each.id for each in entries}) < len(entries):
        raise file.damaged(path, "two entries have one id")
    return entries


def read(path: Path, removed: bool = False) -> list[Entry]:
    return [each for each in _checked(path, file.read(path)) if each.removed == removed]


@contextlib.contextmanager
def _updating(path: Path) -> Iterator[list[Entry]]:
    with file.updating(path) as study:
        entries = _checked(path, study)
        yield entries
        study["entries"] = [{name: value for name, value in asdict(each).items() if value} for each in entries]


def add(path: Path, *new: Entry) -> None:
    """What is already there, as after a second click, is not added again."""
    with _updating(path) as entries:
        for entry in new:
            if not (entry.analysis or entry.note) or all(replace(each, id=entry.id) != entry for each in entries):
                entries.append(replace(entry, id=Entry().id))


def merge(path: Path, other: Path) -> None:
    """Add another study's entries, and its senses, lists and sets where this one has none of that word or name."""
    theirs, new = file.read(other), read(other)
    records = senses.records_in(other, theirs)
    their_lists, their_sets = (file.section(other, theirs, *each) for each in lists.SECTIONS.items())
    with file.updating(path) as study:
        own = senses.records_in(path, study)
        taught = {each.word for each in own if each.names or each.examples}
        study["senses"] = [asdict(each) for each in (*own, *(each for each in records if each.word not in taught))]
        study["lists"] = their_lists | study.get("lists", {})
        for column, sets in their_sets.items():
            study["sets"][column] = sets | study.setdefault("sets", {}).get(column, {})
    add(path, *new)


def write(path: Path, id: str, name: str, seen: str, text: str) -> None:
    """Set a title or note. If another tab has changed it from `seen`, both texts are kept."""
    with _updating(path) as entries:
        for entry in entries:
            if entry.id == id:
                now = getattr(entry, name)
                setattr(entry, name, text if now in (seen, text, "") else f"{now}\n\n{text}")
                return
        entries.append(Entry(note=text))  # its entry was removed meanwhile


def move(path: Path, id: str, step: int) -> None:
    with _updating(path) as entries:
        places = {each.id: place for place, each in enumerate(entries) if not each.removed}
        if id in places and 0 <= (to := list(places).index(id) + step) < len(places):
            entries.insert(list(places.values())[to], entries.pop(places[id]))


def remove(path: Path, id: str) -> None:
    with _updating(path) as entries:
        entries[:] = [each for each in entries if not each.removed or each.id == id]
        for entry in entries:
            entry.removed = entry.id == id


def restore(path: Path) -> None:
    with _updating(path) as entries:
        for entry in entries:
            entry.removed = False


def to_share(path: Path) -> bytes:
    """The file without what was removed."""
    study = file.read(path)
    return file.encoded(study | {"entries": [each for each in study.get("entries", []) if not each.get("removed")]})
