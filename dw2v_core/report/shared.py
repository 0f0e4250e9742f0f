"""What a reader is shown of a study. Pages read it through `Reader` alone, so what has no method here is not shared."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from dw2v_core.encoders.names import CORPUS, ENGLISH, MULTILINGUAL
from dw2v_core.study import entries, lists, senses
from dw2v_core.study.records import Entry, Named, Record


@dataclass(frozen=True)
class Reader:
    """The owner reads everything. A visitor reads only what is known to have been made on a shared model."""

    path: Path
    shared: frozenset[str] | None  # the keys of the models that a visitor is served; None for the owner

    def entries(self, with_removed: bool = False) -> list[Entry]:
        """A visitor gets no removed one, and no note by itself, since that belongs to no model."""
        if self.shared is None:
            return entries.read(self.path, with_removed)
        found = entries.read(self.path)
        return [each for each in found if each.model_key in self.shared and needs_its_model_alone(each)]

    def lists(self, column: str | None = None) -> Named:
        """The word lists, or the sets of this column's values."""
        return lists.read(self.path, column, self.shared)

    def has_senses(self, word: str) -> bool:
        """Whether `senses` is worth asking, which needs the id of every use."""
        return senses.has_word(self.path, word)

    def senses(self, word: str, ids: Collection[str]) -> list[Record]:
        """The records about these uses. A visitor gets the one in use alone, and no label of any other text."""
        found = senses.find(self.path, word, ids)
        return found if self.shared is None else [_of_uses(each, set(ids)) for each in found[:1]]


def _of_uses(record: Record, ids: set[str]) -> Record:
    examples = {use: name for use, name in record.examples.items() if use in ids}
    checks = {use: name for use, name in record.checks.items() if use in ids}
    names = [each for each in record.names if each in (examples | checks).values()]
    return Record(record.word, names, examples, checks)


def needs_its_model_alone(entry: Entry) -> bool:
    """It tells of no other model, and of no encoder of the owner's, alone or in a query's braces."""
    text = " ".join(each for values in entry.parameters.values() for each in values)
    encoders = {*entry.parameters.get("encoder", []), *(each.partition("}")[0] for each in text.split("{")[1:])}
    return encoders <= {CORPUS, ENGLISH, MULTILINGUAL} and not entry.parameters.get("compare")
