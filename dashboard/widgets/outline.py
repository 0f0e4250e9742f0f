"""A study's outline, and which of its entries is open. Only that one is drawn, however long the study is."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dw2v_core.study.records import Entry
from state import address
from widgets import controls
from widgets.messages import plain

_LINES = 12  # on a page of the outline


def opened(listed: list[Entry]) -> Entry:
    """The entry that the address names, or else the first that is not removed."""
    named = [each for each in listed if each.id == address.get("entry")]
    return (named or [each for each in listed if not each.removed] or listed)[0]


def open_entry(id: str, **changes: None) -> None:
    """For callbacks. An address that would stay the same is not written, so that Back always changes something."""
    if address.changed(address.parameters(), {"entry": id} | changes) != address.parameters():
        address.write(entry=id, **changes)


def numbers(listed: list[Entry]) -> dict[str, int]:
    """The place of each entry that is not removed, by id."""
    return {each.id: number for number, each in enumerate((each for each in listed if not each.removed), 1)}


def _name(entry: Entry) -> str:
    """With the entry's word, since some kinds of figure have the same title for every word."""
    name = entry.title or entry.note or entry.analysis or "an empty note"
    return " · ".join([name, *(word for word in entry.parameters.get("word", []) if word not in name)])


def _label(entry: Entry, number: int | None) -> str:
    name = _name(entry)[:80]
    return plain(f"Removed: {name}" if number is None else f"{number}. {name}")


def mark(line: DeltaGenerator, entry: Entry, number: int | None) -> None:
    """Fill the line of the open entry."""
    line.markdown(_label(entry, number))


def show(listed: list[Entry], current: Entry) -> DeltaGenerator | None:
    """Returns the line of the open entry, if it is on this page of the outline."""
    places, own_line = numbers(listed), None
    if len(listed) > _LINES or address.get("find"):
        look = {"placeholder": "Find in titles and notes", "label_visibility": "collapsed"}
        sought = controls.text("find", "Find in titles and notes", **look).strip().casefold()
        listed = [each for each in listed if sought in f"{_name(each)}\n{each.note}".casefold()]
        if not listed:
            st.caption("No title or note holds that text.")
    lines = st.container(key="outline", gap=None)
    own_page = next((place // _LINES + 1 for place, each in enumerate(listed) if each is current), 1)
    for entry in listed[controls.pages(len(listed), _LINES, default=own_page)]:
        if entry is current:
            mark(own_line := lines.empty(), entry, places.get(entry.id))
        else:
            text, key = _label(entry, places.get(entry.id)), f"open-{entry.id}"
            lines.button(text, key, on_click=open_entry, args=(entry.id,), type="tertiary", width="stretch", wrap=False)
    return own_line
