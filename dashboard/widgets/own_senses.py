"""A word's own senses in the study."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

import streamlit as st

from dw2v_core.errors import Dw2vError
from dw2v_core.study import senses
from dw2v_core.study.records import Coded
from dw2v_core.study.senses import Record
from dw2v_core.uses.track import Track
from dw2v_core.word_senses.agreement import NO_CODER, final_sense, signed
from dw2v_core.word_senses.labels import MOST_OWN, OTHER, Labels, name_key
from state import address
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
        st.caption(
            "This model combines corpora whose senses were taught separately. The set of senses with the most labels "
            "is shown."
        )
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
    """Labels without a coder."""
    for use, name in examples.items():
        _vote(record, use, NO_CODER, add(record, name))
    for use, name in (checks or {}).items():
        _vote(record, use, NO_CODER, add(record, name), is_check=True)


def _line(record: Record, use: str) -> Coded:
    name = record.checks.get(use, record.examples.get(use))
    return record.coded.get(use) or Coded({NO_CODER: name} if name else {}, use in record.checks)


def _vote(record: Record, use: str, coder: str, name: str, is_check: bool = False) -> None:
    """A line of the check stays one, so that it never teaches."""
    line = _line(record, use)
    _store(record, use, Coded(line.votes | {coder: name}, is_check or line.is_check))


def _store(record: Record, use: str, line: Coded) -> None:
    """Keep every coder's label, and let the one that stands teach or check."""
    name = final_sense(line.votes)
    if signed(line.votes):
        record.coded[use] = line
    if record.examples.get(use) != name:
        record.parts.pop(use, None)
    if line.is_check or not name:
        record.examples.pop(use, None)
        record.checks.pop(use, None)
    if name:
        (record.checks if line.is_check else record.examples)[use] = name


def load(record: Record, loaded: Labels, ids: Collection[str]) -> None:
    """Add a sheet's labels of these uses, beside those of other coders."""
    rows = [row for row in loaded.table().to_dict("records") if row["use_id"] in ids]
    coders = {coder: _spelled_coder(record, coder) for coder in {coder for _, coder, _, _ in loaded.codings}}
    for row in rows:
        coder = coders.get(row.get("coder", NO_CODER), NO_CODER)
        _vote(record, row["use_id"], coder, add(record, row["sense"]), bool(row["check"]))
    record.parts |= {use: part for use, part in loaded.parts if use in ids}


def _spelled_coder(record: Record, coder: str) -> str:
    known = {each for line in record.coded.values() for each in line.votes}
    return next((each for each in known if name_key(each) == name_key(coder)), " ".join(coder.split()))


def current_coder(record: Record) -> str:
    return _spelled_coder(record, address.get("coder"))


def left_to_code(record: Record) -> list[str]:
    """The lines that only other coders have labelled. The current coder must not see their labels."""
    coder = current_coder(record)
    return [use for use, line in record.coded.items() if coder not in line.votes] if coder else []


def unsigned(record: Record, coder: str) -> list[str]:
    """The lines whose label without a coder may be this coder's, since it settles no disagreement."""
    lines = {use: _line(record, use).votes for use in record.examples | record.checks}
    return [use for use, votes in lines.items() if NO_CODER in votes and coder not in votes and len(votes) <= 2]


def sign(record: Record, coder: str) -> None:
    for use in unsigned(record, coder):
        votes, is_check = _line(record, use)
        _store(record, use, Coded(signed(votes) | {coder: votes[NO_CODER]}, is_check))


def _require(record: Record, name: str) -> None:
    if name not in record.names:
        raise Dw2vError(f"The sense “{name}” was renamed or removed in another tab.")


def label_line(record: Record, use: str, seen: str | None, name: str, is_check: bool) -> None:
    """A button that is out of date must not bring its sense back, or replace any label but the one `seen`."""
    coder, line = current_coder(record), _line(record, use)
    if use not in left_to_code(record):
        if (now := final_sense(line.votes)) not in (None, seen, name):
            raise Dw2vError(f"That line had just been labelled “{now}”. To correct it, press Undo and label it again.")
        line = Coded(signed(line.votes), line.is_check)  # a correction replaces the label without a coder
    if name != OTHER:
        _require(record, name)
    _store(record, use, Coded(line.votes | {coder: name}, is_check or line.is_check))


def code_line(record: Record, use: str, name: str, coder: str) -> None:
    """A further coder's label or, with no coder, the one that settles the line."""
    if use not in record.coded or record.coded[use].votes.get(coder, name) != name:
        raise Dw2vError("That line had just been changed. To correct it, press Undo and label it again.")
    if name != OTHER:
        _require(record, name)
    _vote(record, use, coder, name)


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
    for use, (votes, is_check) in record.coded.items():
        _store(record, use, Coded({coder: new if name == old else name for coder, name in votes.items()}, is_check))


def mark_part(record: Record, uses: list[str]) -> None:
    """Keep these examples a class of their own within a joined sense."""
    unmarked = [use for use in uses if use not in record.parts]
    record.parts |= dict.fromkeys(unmarked, min(unmarked, default=""))


def clear(record: Record) -> None:
    record.names, record.examples, record.checks, record.parts, record.coded = [], {}, {}, {}, {}
