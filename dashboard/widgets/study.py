"""A study's entries on a page."""

import contextlib
import tempfile
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from dw2v_core.analyses.axis.analysis import Axis
from dw2v_core.analyses.changes.analysis import Changes
from dw2v_core.analyses.groups.analysis import Groups
from dw2v_core.analyses.keywords.analysis import Keywords
from dw2v_core.analyses.request import Request
from dw2v_core.analyses.senses.analysis import Senses
from dw2v_core.config.installation import ASSETS
from dw2v_core.errors import Dw2vError
from dw2v_core.model import library
from dw2v_core.report import document, views
from dw2v_core.report.shared import needs_its_model_alone
from dw2v_core.study import entries, file
from dw2v_core.study.records import Entry
from state import address, choice, models
from widgets import access, exports, groups, navigation
from widgets.access import saving
from widgets.chart import chart
from widgets.messages import explained, plain, warn

_SEND_NOTES = (ASSETS / "notes.js").read_text()
_ELSEWHERE: dict[str, tuple[str, dict[str, Any]]] = {
    "sizes": ("home", {}),
    "collocates": ("passages", {"tab": "Collocates"}),
    "drivers": ("changes", {"tab": navigation.DROVE}),
    "adopters": ("changes", {"tab": navigation.LED}),
    "laws": ("changes", {"tab": navigation.LAWS}),
    "keyword-timeline": ("keywords", {}),
}


def served(key: str) -> str | None:
    return next((name for name, path in choice.available().items() if key in library.keys_in(path)), None)


def _model_name(entry: Entry) -> str:
    """The model that made it, and never another."""
    for name, path in choice.available().items():
        if views.is_own_model(entry, name, path):
            return name
    raise Dw2vError(
        f"Its model, {entry.model}, was deleted or replaced, or is not on this machine. To draw it from another "
        "model, open that model and press “Compare” at the top of this page."
    )


def _is_comparing() -> bool:
    return address.get("draw_from") == "open"


def _drawing_model(entry: Entry) -> str:
    return choice.name() if _is_comparing() else _model_name(entry)


def offer_comparison(shown: list[Entry]) -> None:
    """A button that draws the figures of other models from the open one, and one that goes back."""
    name = choice.name()
    folder, figures = choice.folder_of(name), [each for each in shown if each.is_view]
    others = sum(not views.is_own_model(each, name, folder) for each in figures)
    if not others:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        if _is_comparing():
            st.button("Stop comparing", "compare-stop", on_click=address.write, kwargs={"draw_from": None})
            st.caption(plain(f"Figures are drawn from {name}, here and in the report. The study is not changed."))
        else:
            label = plain(f"Compare with {name}")
            st.button(label, "compare-start", type="primary", on_click=address.write, kwargs={"draw_from": "open"})
            st.caption(plain(f"Figures added from another model than the open one: {others} of {len(figures)}."))


def _remake(entry: Entry) -> views.View:
    model = models.named(_drawing_model(entry))
    return views.remake(entry, model, partial(models.answer, model=model))


def report_downloads(shown: list[Entry]) -> None:
    exports.downloads(
        "Save report", document.FORMATS, lambda kind: document.report(shown, _remake, kind, "Study"), "report"
    )


@dataclass
class _Box:
    """A tab's box for one title or note."""

    saved: str
    key: str = field(default_factory=lambda: f"text-{uuid.uuid4().hex}")
    failure: str = ""


def _save(id: str, name: str, box: _Box) -> None:
    text = st.session_state[box.key]
    try:
        entries.write(file.default_path(), id, name, box.saved, text)
        box.saved, box.failure = text, ""
    except Dw2vError as error:
        box.failure = f"This text is not saved. {error.marked}"


@st.fragment  # so that typing redraws no figure
def _text(entry: Entry, name: str, widget: Callable[..., Any], **look: Any) -> None:
    with contextlib.suppress(Dw2vError):  # the box says so when saving fails
        entry = next((each for each in access.study().entries(with_removed=True) if each.id == entry.id), entry)
    text, slot = getattr(entry, name), f"box-{name}-{entry.id}"
    box = st.session_state.get(slot)
    # A text that another tab has changed gets a new box. Otherwise the box stays, and the cursor in it.
    if box is None or (box.saved != text and not box.failure):
        box = st.session_state[slot] = _Box(text)
    save = partial(_save, entry.id, name, box)
    widget(name.title(), text, key=box.key, label_visibility="collapsed", on_change=save, **look)
    warn([box.failure] if box.failure else [])


def _controls(entry: Entry, first: bool, last: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        hint = "Heading. That of an opening note is the report's title."
        _text(entry, "title", st.text_input, placeholder=hint, live="0ms")
        st.button("Up", f"up-{entry.id}", disabled=first, on_click=saving, args=(entries.move, entry.id, -1))
        st.button("Down", f"down-{entry.id}", disabled=last, on_click=saving, args=(entries.move, entry.id, 1))
        st.button("Remove", f"remove-{entry.id}", on_click=saving, args=(entries.set_removed, entry.id, True))
    _text(entry, "note", st.text_area, placeholder="Your note. It is saved as you type.", height="content")


def _removed(entry: Entry) -> None:
    """It keeps its place and has no button where Remove was, so the second click of a double click does nothing."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button("Restore", f"restore-{entry.id}", on_click=saving, args=(entries.set_removed, entry.id, False))
        st.caption(plain(f"Removed: {(entry.title or entry.note or 'an empty note')[:80]}"))


def show(shown: list[Entry], editable: bool) -> None:
    if editable:
        navigation.run_in_browser(_SEND_NOTES)
    kept = [each for each in shown if not each.removed]
    for place, entry in enumerate(shown):
        with st.container(border=True):
            if entry.removed:
                _removed(entry)
                continue
            if editable:
                _controls(entry, entry is kept[0], entry is kept[-1])
            else:
                st.subheader(plain(entry.title), anchor=False)
                st.text(entry.note)
            with explained():
                _body(entry, place)


def _body(entry: Entry, place: int) -> None:
    page = ""
    if entry.rows:
        st.caption(plain(f"Copied from the model {views.model_label(entry.model, entry.model_key)}."))
        st.html(f'<div style="max-height:30em;overflow:auto">{document.rows_html(pd.DataFrame(entry.rows))}</div>')
        if served(entry.model_key) and needs_its_model_alone(entry):
            page, parameters = entry.analysis, entry.parameters
    elif entry.is_view:
        view = _remake(entry)
        label = views.model_label(_drawing_model(entry), view.model.manifest.key)
        st.caption(plain(f"Drawn from the model {label}."))
        if view.comparison.summary:
            st.info(plain(view.comparison.summary))
        if view.comparison.differences:
            st.dataframe(view.comparison.table(), hide_index=True)
        warn(view.answer.warnings)
        if "pairs" in view.answer.tables:
            groups.verdicts(view.answer.tables["pairs"])
        chart(view.answer.draw, f"study-{place}", about=entry.id)
        page, parameters = _address_of(view.request)
        parameters = entry.parameters | parameters
    if page in navigation.PAGES:
        model = _drawing_model(entry) if entry.is_view else _model_name(entry)
        scope = dict.fromkeys(address.carried()) | parameters | {"model": model}
        navigation.page_link("Open in its own page", page, **scope)


def _address_of(request: Request) -> tuple[str, dict[str, Any]]:
    """The page that draws a request, and what it needs besides the request's own parameters."""
    match request:
        case Axis():
            boxes = ("first_pole", "second_pole", "first_known", "second_known")
            sides = dict(zip(boxes, (*request.poles, *request.known), strict=False))
            return "compare", sides | {"view": "axis", "poles": None, "known": None}
        case Keywords(text=None):
            return "keywords", {"of": "document" if request.document else "period"}
        case Keywords():  # pasted text does not fit an address
            return "", {}
        case Changes() if not (request.at and request.queries):
            return "changes", {"tab": navigation.CHART, "kind": request.kind or "all"}
        case Groups(word=None):
            return "groups", {"tab": "Words used most differently"}
        case Senses(examples=None):
            return "senses", {"whose": "found"}
    return _ELSEWHERE.get(request.name, (request.name, {}))


def merge(path: Path, uploaded: bytes) -> None:
    with tempfile.TemporaryDirectory() as folder:
        (other := Path(folder, "study.json")).write_bytes(uploaded)
        try:
            entries.merge(path, other)
        except Dw2vError as error:
            raise Dw2vError(str(error).replace(str(other), "That file")) from None
