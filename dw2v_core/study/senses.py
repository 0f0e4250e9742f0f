"""The study's section `senses`: a record for each word of each corpus, which is known by its uses and by no model."""

import contextlib
import copy
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any

from dw2v_core.errors import Dw2vError
from dw2v_core.study import file

_ANCHORS = 20
_UNDOABLE = 50  # steps


@dataclass
class Record:
    word: str
    names: list[str] = field(default_factory=list)
    examples: dict[str, str] = field(default_factory=dict)  # use_id: name
    checks: dict[str, str] = field(default_factory=dict)
    anchors: list[str] = field(default_factory=list)  # some use_ids, by which it is found while it has no label
    # What each step replaced: names, examples and checks.
    undo: list[tuple[list[str], dict[str, str], dict[str, str]]] = field(default_factory=list)
    aside: bool = False  # it is used only where no other record is about the same uses

    def __post_init__(self) -> None:
        self.undo = list(map(tuple, self.undo))  # type: ignore[arg-type]  # JSON has no tuples

    @property
    def is_taught(self) -> bool:
        return bool(self.names or self.examples)

    def holds(self, other: "Record") -> bool:
        """Whether it has every name and label of the other."""
        return (
            self.word == other.word
            and set(other.names) <= set(self.names)
            and other.examples.items() <= self.examples.items()
            and other.checks.items() <= self.checks.items()
        )

    def overlap(self, word: str, ids: Collection[str]) -> int:
        return len({*self.anchors, *self.examples, *self.checks}.intersection(ids)) if word == self.word else 0


def records_in(path: Path, study: dict[str, Any]) -> list[Record]:
    return file.records(path, study, "senses", lambda _, fields: Record(**fields))


def merged(own: list[Record], theirs: list[Record]) -> list[Record]:
    """Another study's senses are kept beside the user's own, and never take their place."""
    taught = {each.word for each in own if each.is_taught}
    new = [each for each in theirs if not any(record.holds(each) for record in own)]
    return [*own, *(replace(each, aside=each.aside or each.word in taught) for each in new)]


def _best(records: list[Record], word: str, ids: Collection[str]) -> list[Record]:
    found = [each for each in records if each.overlap(word, ids)]
    return sorted(found, key=lambda each: (each.aside, -each.overlap(word, ids)))


def has_word(path: Path, word: str) -> bool:
    """Quicker than `find`, which needs the id of every use."""
    return any(each.word == word for each in records_in(path, file.read(path)))


def find(path: Path, word: str, ids: Collection[str]) -> list[Record]:
    """The records about these uses, the one to use first. Joining corpora or studies can give several."""
    return _best(records_in(path, file.read(path)), word, ids)


@contextlib.contextmanager
def _updating(path: Path, word: str, ids: Collection[str]) -> Iterator[Record]:
    with file.updating(path) as study:
        records = records_in(path, study)
        if not _best(records, word, ids):
            records.append(Record(word, anchors=sorted(ids)[:: -(-len(ids) // _ANCHORS)]))
        record = _best(records, word, ids)[0]
        record.aside = False
        yield record
        study["senses"] = list(map(asdict, records))


def switch(path: Path, chosen: Record, ids: Collection[str]) -> None:
    """Use this record for these uses, and set the others aside."""
    with file.updating(path) as study:
        records = records_in(path, study)
        if chosen not in records:
            raise Dw2vError("Those senses were changed in another tab. Choose them again.")
        for record in _best(records, chosen.word, ids):
            record.aside = record != chosen
        study["senses"] = list(map(asdict, records))


@contextlib.contextmanager
def changing(path: Path, word: str, ids: Collection[str]) -> Iterator[Record]:
    """The record as it is now, to be changed in place and saved as one step that `undo` can take back."""
    with _updating(path, word, ids) as record:
        before = copy.deepcopy(record)
        yield record
        if record != before:
            step = before.names, _replaced(before.examples, record.examples), _replaced(before.checks, record.checks)
            record.undo = [*record.undo, step][-_UNDOABLE:]


def _replaced(old: dict[str, str], new: dict[str, str]) -> dict[str, str]:
    """With "" for a use that had no label."""
    return {use: old.get(use, "") for use in old | new if old.get(use) != new.get(use)}


def undo(path: Path, word: str, ids: Collection[str]) -> None:
    with _updating(path, word, ids) as record:
        if record.undo:
            record.names, examples, checks = record.undo.pop()
            record.examples = {use: name for use, name in (record.examples | examples).items() if name}
            record.checks = {use: name for use, name in (record.checks | checks).items() if name}
