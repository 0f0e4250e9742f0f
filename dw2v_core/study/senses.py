"""The study's section `senses`: a record for each word of each corpus, which is known by its uses and by no model."""

import contextlib
import copy
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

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

    def __post_init__(self) -> None:
        self.undo = list(map(tuple, self.undo))  # type: ignore[arg-type]  # JSON has no tuples

    def overlap(self, word: str, ids: Collection[str]) -> int:
        return len({*self.anchors, *self.examples, *self.checks}.intersection(ids)) if word == self.word else 0


def records_in(path: Path, study: dict[str, Any]) -> list[Record]:
    return file.records(path, study, "senses", lambda _, fields: Record(**fields))


def _best(records: list[Record], word: str, ids: Collection[str]) -> list[Record]:
    return sorted((each for each in records if each.overlap(word, ids)), key=lambda each: -each.overlap(word, ids))


def has_word(path: Path, word: str) -> bool:
    """Quicker than `find`, which needs the id of every use."""
    return any(each.word == word for each in records_in(path, file.read(path)))


def find(path: Path, word: str, ids: Collection[str]) -> list[Record]:
    """The records about these uses, the one to use first. There are several only if corpora have been joined."""
    return _best(records_in(path, file.read(path)), word, ids)


@contextlib.contextmanager
def _updating(path: Path, word: str, ids: Collection[str]) -> Iterator[Record]:
    with file.updating(path) as study:
        records = records_in(path, study)
        if not _best(records, word, ids):
            records.append(Record(word, anchors=sorted(ids)[:: -(-len(ids) // _ANCHORS)]))
        yield _best(records, word, ids)[0]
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
