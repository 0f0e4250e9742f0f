"""Which labels a sense means when it is typed by its name alone, as in `cell#biology`."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import NamedTuple

from dw2v_core.encoders.names import AUTO
from dw2v_core.study import file, senses
from dw2v_core.study.senses import Record
from dw2v_core.uses.track import Track
from dw2v_core.word_senses.labels import Labels


class Current(NamedTuple):
    labels: Labels
    encoder: str


# The app sets this to its way of reading a word's records, and then only the study counts.
APP_RECORDS: ContextVar[Callable[[Track], list[Record]] | None] = ContextVar("app_records", default=None)

_given: dict[tuple[str, str], Current] = {}  # the examples that this program last gave, by model and word


def labels_of(track: Track, record: Record) -> Labels | None:
    """None while no occurrence in this model is an example."""
    if not record.examples or record.examples.keys().isdisjoint(track.whole.ids):
        return None
    codings = [(use, *vote, line.is_check) for use, line in record.coded.items() for vote in line.votes.items()]
    return Labels.of(record.examples.items(), record.checks.items(), record.names, record.parts.items(), codings)


def register(track: Track, labels: Labels, encoder: str) -> None:
    """Let the queries of these senses be followed. It never changes the study, which holds the app's labels."""
    if APP_RECORDS.get():
        labels.remember()
    else:
        labels.keep()
        _given[_key(track)] = Current(labels, encoder)


def current_labels(track: Track) -> Current | None:
    word, read_records = track.whole, APP_RECORDS.get()
    if read_records is None and _key(word) in _given:
        return _given[_key(word)]
    records = read_records(word) if read_records else senses.find(file.default_path(), word.name, word.ids)
    labels = labels_of(word, records[0]) if records else None
    return Current(labels, AUTO) if labels else None


def _key(track: Track) -> tuple[str, str]:
    return str(track.model.folder), track.whole.name
