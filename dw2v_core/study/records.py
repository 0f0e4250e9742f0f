"""What a study holds. These records are its file's format."""

from collections.abc import Collection
from typing import Any, NamedTuple

from msgspec import Struct

from dw2v_core.config.options import Parameters

Named = dict[str, list[str]]  # lists of words or values, by name


class Stored(Struct, forbid_unknown_fields=True):
    """A field that this release does not know is refused, because saving the study would drop it."""


class SavedFinding(Stored):
    kind: str
    subject: str
    values: dict[str, Any]
    sentence: str  # shown when the figure cannot be made again, and never compared


class Entry(Stored, omit_defaults=True):
    """With `rows` it is a table or passages, kept as they were. Else with `analysis` it is a view, or else a note."""

    id: str = ""
    title: str = ""
    note: str = ""
    analysis: str = ""
    parameters: Parameters = {}
    style: Parameters = {}
    model: str = ""  # a name, never a path
    model_key: str = ""
    findings: list[SavedFinding | str] = []  # version 1 of the format has sentences alone
    labels: list[dict[str, Any]] = []  # of the own senses that it follows
    examples: str = ""  # the stamp of those that are the request's `examples`
    rows: list[dict[str, str]] = []
    removed: bool = False  # it can be restored until the user deletes what was removed

    @property
    def is_view(self) -> bool:
        return bool(self.analysis and not self.rows)

    @property
    def sentences(self) -> list[str]:
        """What it found when it was added."""
        return [each if isinstance(each, str) else each.sentence for each in self.findings]


class Coded(NamedTuple):
    """A line that a named coder labelled."""

    votes: dict[str, str]  # coder: name. The coder "" settles it
    is_check: bool


class Replaced(NamedTuple):
    """What one step of teaching replaced, with "" for an occurrence that had no value."""

    names: list[str]
    examples: dict[str, str]
    checks: dict[str, str]
    parts: dict[str, str] = {}  # noqa: RUF012, since it is never changed
    coded: dict[str, Coded | None] = {}  # noqa: RUF012


class Record(Stored):
    """The senses that the user taught for one word of one corpus."""

    word: str
    names: list[str] = []
    examples: dict[str, str] = {}  # use_id: name
    checks: dict[str, str] = {}
    anchors: list[str] = []  # some use_ids, by which it is found while it has no label
    undo: list[Replaced] = []
    aside: bool = False  # it is used only where no other record is about the same uses
    parts: dict[str, str] = {}  # use_id: the mark of its part of a joined sense
    coded: dict[str, Coded] = {}  # by use_id. The label that stands, if any, is also in `examples` or `checks`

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
            and all(
                use in self.coded and line.votes.items() <= self.coded[use].votes.items()
                for use, line in other.coded.items()
            )
        )

    def overlap(self, word: str, ids: Collection[str]) -> int:
        return (
            len({*self.anchors, *self.examples, *self.checks, *self.coded}.intersection(ids))
            if word == self.word
            else 0
        )


class Contents(Stored, omit_defaults=True):
    entries: list[Entry] = []  # in the order of the report
    senses: list[Record] = []
    lists: Named = {}  # of words
    sets: dict[str, Named] = {}  # of a column's values, by column
    made_on: dict[str, Named] = {}  # the keys of the models on which each was kept, by column ("" for words) and name

    def __post_init__(self) -> None:
        for place, entry in enumerate(self.entries):
            entry.id = entry.id or str(place)  # a file written by hand may have none
        if len({each.id for each in self.entries}) < len(self.entries):
            raise ValueError("two entries have one id")
