"""A study's entries on a page."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from dw2v_core.errors import Dw2vError
from dw2v_core.model import library
from dw2v_core.report import document, views
from dw2v_core.study import entries
from dw2v_core.study.entries import Entry
from widgets import address, choice, exports, models, navigation
from widgets.access import saving
from widgets.chart import chart
from widgets.messages import explained, plain, warn


def served(key: str) -> str | None:
    return next((name for name, path in choice.available().items() if key and library.key_in(path) == key), None)


def _remade(entry: Entry) -> views.View:
    """From the model that made it, or else the one of that name, or else the open one."""
    named = entry.model if entry.model in choice.available() else choice.name()
    choice.borrow(served(entry.model_key) or named)
    return views.remade(entry, models.current(), models.answer)


def report_downloads(shown: list[Entry], title: str) -> None:
    exports.downloads(
        "Save report", document.FORMATS, lambda kind: document.report(shown, _remade, kind, title), "report"
    )


def _text(entry: Entry, name: str, widget: Callable[..., Any], **look: Any) -> None:
    seen, key = getattr(entry, name), f"{name}-{entry.id}-{hash(getattr(entry, name))}"
    # A text that another tab has replaced gets a new key, so what was typed under the old one arrives by its callback.
    widget(
        name.title(),
        seen,
        key=key,
        label_visibility="collapsed",
        on_change=lambda: saving(entries.write, entry.id, name, seen, st.session_state[key]),
        **look,
    )


def _controls(entry: Entry, first: bool, last: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        _text(entry, "title", st.text_input, placeholder="Heading. That of an opening note is the report's title.")
        st.button("Up", f"up-{entry.id}", disabled=first, on_click=saving, args=(entries.move, entry.id, -1))
        st.button("Down", f"down-{entry.id}", disabled=last, on_click=saving, args=(entries.move, entry.id, 1))
        st.button("Remove", f"remove-{entry.id}", on_click=saving, args=(entries.remove, entry.id))
    _text(entry, "note", st.text_area, placeholder="Your note. It is saved when you leave this box.", height="content")


def show(shown: list[Entry], editable: bool) -> None:
    for place, entry in enumerate(shown):
        with st.container(border=True):
            if editable:
                _controls(entry, place == 0, place == len(shown) - 1)
            else:
                st.subheader(plain(entry.title), anchor=False)
                st.text(entry.note)
            with explained():
                _body(entry, place)


def _body(entry: Entry, place: int) -> None:
    if entry.rows:
        st.html(f'<div style="max-height:30em;overflow:auto">{document.rows_html(pd.DataFrame(entry.rows))}</div>')
        if (name := served(entry.model_key)) and entry.analysis in navigation.PAGES:
            # An encoder, alone or in a query's braces, could be a path.
            safe = {key: each for key, each in entry.parameters.items() if key != "encoder" and "{" not in str(each)}
            scope = dict.fromkeys(address.SCOPE) | safe | {"model": name}
            navigation.page_link("Open in its own page", entry.analysis, f"open-{place}", **scope)
    elif entry.is_view:
        view = _remade(entry)
        warn([*view.changes, *view.answer.warnings])
        chart(view.answer.draw, f"study-{place}", about=entry.id)
        page, extra = _PAGE_OF.get(entry.analysis, (entry.analysis, {}))
        if page in navigation.PAGES:
            scope = dict.fromkeys(address.carried()) | entry.parameters | choice.borrowed() | extra
            navigation.page_link("Open in its own page", page, f"open-{place}", **scope)


_PAGE_OF = {
    "collocates": ("passages", {"tab": "Collocates"}),
    "drivers": ("changes", {"tab": "What drove it"}),
    "adopters": ("changes", {"tab": "Who led"}),
}


def merge(path: Path, uploaded: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (other := Path(folder, "study.json")).write_bytes(uploaded)
        try:
            entries.merge(path, other)
        except Dw2vError as error:
            raise Dw2vError(str(error).replace(str(other), "That file")) from None
