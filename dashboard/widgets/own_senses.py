"""A word's own senses in the study."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from dw2v_core.errors import Dw2vError
from dw2v_core.study import senses
from dw2v_core.study.senses import Record
from dw2v_core.uses.track import Track
from dw2v_core.word_senses.labels import MOST_OWN, OTHER, name_key
from widgets import access
from widgets.messages import plain


def records_of(track: Track) -> list[Record]:
    study, whole = access.study(), track.whole
    return study.senses(whole.name, whole.ids) if study.has_senses(whole.name) else []


def record_of(track: Track) -> Record:
    """An empty one if there is none."""
    if not (found := records_of(track)):
        return Record(track.whole.name)
    if any(each.examples and not each.aside for each in found[1:]):
        st.caption("This text joins corpora whose senses were taught apart. These are the senses with the most labels.")
    return found[0]


def offer_others(track: Track) -> None:
    """A button for each other set of senses that the study has for these uses, such as a colleague's."""
    study, whole = access.study(), track.whole
    if not study.has_senses(whole.name):
        return
    for place, record in enumerate(study.senses(whole.name, whole.ids)[1:]):
        if record.is_taught:
            label = plain(f"Switch to the study's other senses: {', '.join(record.names) or OTHER}")
            arguments = senses.switch, record, whole.ids
            st.button(label, f"switch-senses-{place}", on_click=access.saving, args=arguments, size="small")


def saving(track: Track, change: Callable[..., None], *arguments: Any) -> None:
    """A callback: save `change(record, *arguments)` as one step."""

    def save(study: Path) -> None:
        with senses.changing(study, track.whole.name, track.whole.ids) as record:
            change(record, *arguments)

    access.saving(save)


def undo(track: Track) -> None:
    access.saving(senses.undo, track.whole.name, track.whole.ids)


def _spelled(record: Record, name: str) -> str:
    return next((each for each in (*record.names, OTHER) if name_key(each) == name_key(name)), " ".join(name.split()))


def add(record: Record, name: str) -> str:
    """Returns the name as the record spells it."""
    if not (name := _spelled(record, name)):
        raise Dw2vError("Type a name for the sense.")
    if name not in (*record.names, OTHER):
        if len(record.names) >= MOST_OWN:
            raise Dw2vError(f"There may be {MOST_OWN} senses besides “{OTHER}”. Give two the same name to join them.")
        record.names.append(name)
    return name


def label(record: Record, examples: Mapping[str, str], checks: Mapping[str, str] | None = None) -> None:
    """A line of the check stays one, so that it never teaches."""
    for use, name in examples.items():
        if record.examples.get(use) != name:
            record.parts.pop(use, None)
        (record.checks if use in record.checks else record.examples)[use] = add(record, name)
    for use, name in (checks or {}).items():
        record.examples.pop(use, None)
        record.checks[use] = add(record, name)


def _require(record: Record, name: str) -> None:
    if name not in record.names:
        raise Dw2vError(f"The sense “{name}” was renamed or removed in another tab.")


def label_line(record: Record, use: str, seen: str | None, name: str, is_check: bool) -> None:
    """A button that is out of date must not bring its sense back, or replace any label but the one `seen`."""
    if (now := record.checks.get(use, record.examples.get(use))) not in (None, seen, name):
        raise Dw2vError(f"That line had just been labelled “{now}”. To correct it, press Undo and label it again.")
    if name != OTHER:
        _require(record, name)
    if is_check:
        label(record, {}, {use: name})
    else:
        label(record, {use: name})


def rename(record: Record, old: str, new: str) -> None:
    """To another sense's name, it joins the two."""
    _require(record, old)
    record.names.pop(place := record.names.index(old))
    count, new = len(record.names), add(record, new)
    if len(record.names) > count:
        record.names.insert(place, record.names.pop())
    else:
        mark_part(record, [use for use, name in record.examples.items() if name == old])
    for labels in (record.examples, record.checks):
        labels |= {use: new for use, name in labels.items() if name == old}


def mark_part(record: Record, uses: list[str]) -> None:
    """Keep these examples a class of their own within a joined sense."""
    unmarked = [use for use in uses if use not in record.parts]
    record.parts |= dict.fromkeys(unmarked, min(unmarked, default=""))


def clear(record: Record) -> None:
    record.names, record.examples, record.checks, record.parts = [], {}, {}, {}
