"""The study's section `senses`: a record for each word of each corpus, which is known by its uses and by no model."""

import contextlib
import copy
from collections.abc import Collection, Iterator
from pathlib import Path

from msgspec.structs import replace

from dw2v_core.errors import Dw2vError
from dw2v_core.study import file
from dw2v_core.study.records import Record as Record
from dw2v_core.study.records import Replaced

_ANCHORS = 20
_UNDOABLE = 50  # steps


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
    return any(each.word == word for each in file.read(path).senses)


def find(path: Path, word: str, ids: Collection[str]) -> list[Record]:
    """The records about these uses, the one to use first. Joining corpora or studies can give several."""
    return _best(file.read(path).senses, word, ids)


@contextlib.contextmanager
def _updating(path: Path, word: str, ids: Collection[str]) -> Iterator[Record]:
    with file.updating(path) as study:
        records = study.senses
        if not _best(records, word, ids):
            records.append(Record(word, anchors=sorted(ids)[:: -(-len(ids) // _ANCHORS)]))
        record = _best(records, word, ids)[0]
        record.aside = False
        yield record


def switch(path: Path, chosen: Record, ids: Collection[str]) -> None:
    """Use this record for these uses, and set the others aside."""
    with file.updating(path) as study:
        records = study.senses
        if chosen not in records:
            raise Dw2vError("Those senses were changed in another tab. Choose them again.")
        for record in _best(records, chosen.word, ids):
            record.aside = record != chosen


@contextlib.contextmanager
def changing(path: Path, word: str, ids: Collection[str]) -> Iterator[Record]:
    """The record as it is now, to be changed in place and saved as one step that `undo` can take back."""
    with _updating(path, word, ids) as record:
        before = copy.deepcopy(record)
        yield record
        if record != before:
            step = Replaced(
                before.names,
                _replaced(before.examples, record.examples),
                _replaced(before.checks, record.checks),
                _replaced(before.parts, record.parts),
                {
                    use: before.coded.get(use)
                    for use in before.coded | record.coded
                    if before.coded.get(use) != record.coded.get(use)
                },
            )
            record.undo = [*record.undo, step][-_UNDOABLE:]


def _replaced(old: dict[str, str], new: dict[str, str]) -> dict[str, str]:
    """With "" for a use that had no label."""
    return {use: old.get(use, "") for use in old | new if old.get(use) != new.get(use)}


def undo(path: Path, word: str, ids: Collection[str]) -> None:
    with _updating(path, word, ids) as record:
        if record.undo:
            record.names, examples, checks, parts, coded = record.undo.pop()
            record.examples = {use: name for use, name in (record.examples | examples).items() if name}
            record.checks = {use: name for use, name in (record.checks | checks).items() if name}
            record.parts = {use: part for use, part in (record.parts | parts).items() if part}
            record.coded = {use: line for use, line in (record.coded | coded).items() if line}
