"""A study's entries on a page."""

import contextlib
import tempfile
import threading
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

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
from widgets import access, exports, groups, navigation, outline
from widgets.access import saving
from widgets.chart import chart
from widgets.messages import explained, plain, progress_bar, warn

_SEND_NOTES = (ASSETS / "notes.js").read_text(encoding="utf-8")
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
            st.caption(plain(f"Figures that were added from a different model: {others} of {len(figures)}."))


def _remake(entry: Entry) -> views.View:
    model = models.named(_drawing_model(entry))
    return views.remake(entry, model, partial(models.answer, model=model))


def report_downloads(shown: list[Entry]) -> None:
    exports.downloads("Save report", document.FORMATS, partial(_report, shown), "report")


def _report(shown: list[Entry], kind: str) -> bytes:
    place = st.session_state["status"].empty()
    try:
        with place.container(border=True), progress_bar("Saving the report") as progress:
            st.button("Stop", f"stop-report-{kind}", size="small")  # like any button, it ends this run
            return document.report(shown, _remake, kind, "Study", progress)
    finally:
        place.empty()


@dataclass
class _Box:
    """A tab's box for one title or note."""

    id: str  # of the entry
    name: str
    saved: str
    key: str = field(default_factory=lambda: f"text-{uuid.uuid4().hex}")
    failure: str = ""
    lock: threading.Lock = field(default_factory=threading.Lock)  # a run that was cut short may still be saving


def _save(box: _Box) -> None:
    with box.lock:
        text = st.session_state.get(box.key, box.saved)
        try:
            if text != box.saved:
                entries.write(file.default_path(), box.id, box.name, box.saved, text)
            box.saved, box.failure = text, ""
        except Dw2vError as error:
            box.failure = f"This text is not saved. {error.marked}"


def save_boxes() -> None:
    """A click can cut a run short before its callback, and Streamlit does not report the same text again."""
    for box in list(_boxes().values()):
        _save(box)


def _boxes() -> dict[tuple[str, str], _Box]:
    """By entry and name."""
    return st.session_state.setdefault("study-boxes", {})


def _text(entry: Entry, name: str, widget: Callable[..., Any], **look: Any) -> None:
    text, slot = getattr(entry, name), (entry.id, name)
    box = _boxes().get(slot)
    # A text that another tab has changed gets a new box. Otherwise the box stays, and the cursor in it.
    if box is None or (box.saved != text and not box.failure):
        box = _boxes()[slot] = _Box(entry.id, name, text)
    widget(name.title(), text, key=box.key, label_visibility="collapsed", on_change=_save, args=(box,), **look)
    receipt = f'data-receipt="{quote(entry.id)}-{name}" data-box="{box.key}" data-saved="{quote(box.saved)}"'
    st.html(f"<i class=unseen {receipt}></i>")  # for notes.js
    warn([box.failure] if box.failure else [])


@st.fragment  # so that typing redraws no figure
def _texts(entry: Entry, number: int, line: DeltaGenerator | None) -> None:
    with contextlib.suppress(Dw2vError):  # the box says so when saving fails
        entry = next((each for each in access.study().entries(with_removed=True) if each.id == entry.id), entry)
    hint = "Heading. If this note comes first, its heading is the report's title."
    _text(entry, "title", st.text_input, placeholder=hint, live="0ms")
    _text(entry, "note", st.text_area, placeholder="Your note. It is saved as you type.", height="content")
    if line:
        outline.mark(line, entry, number)


def add_note(path: Path) -> None:
    entries.add(path, Entry())
    outline.open_entry(access.study().entries()[-1].id, find=None, page=None)


def _change(change: Callable[..., None], id: str, value: int) -> None:
    """A callback. The entry stays open, and the outline follows it."""
    saving(change, id, value)
    outline.open_entry(id, page=None)


def _move_to(id: str, number: int, key: str) -> None:
    _change(entries.move, id, st.session_state[key] - number)


def _controls(id: str, number: int, count: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption("Entry", width="content")
        key = f"position-{id}-{number}"
        look: dict[str, Any] = {"label_visibility": "collapsed", "width": 64}
        st.number_input("Position", 1, count, number, key=key, on_change=_move_to, args=(id, number, key), **look)
        st.caption(f"of {count}")
        st.button("Up", f"up-{id}", disabled=number == 1, on_click=_change, args=(entries.move, id, -1))
        st.button("Down", f"down-{id}", disabled=number == count, on_click=_change, args=(entries.move, id, 1))
        st.button("Remove", f"remove-{id}", on_click=_change, args=(entries.set_removed, id, True))


def _removed(entry: Entry) -> None:
    """It stays open and has no button where Remove was, so the second click of a double click does nothing."""
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button("Restore", f"restore-{entry.id}", on_click=_change, args=(entries.set_removed, entry.id, False))
        st.caption("This entry is removed. It is in no report or saved study.")


def show(listed: list[Entry], editable: bool) -> None:
    """The outline, and the open entry beside it."""
    if editable:
        navigation.run_in_browser(_SEND_NOTES)
    entry, numbers = outline.opened(listed), outline.numbers(listed)
    left, right = st.container(key="panels-study").columns([2, 5])
    with left:
        line = outline.show(listed, entry)
    with right, st.container(border=True):
        if entry.removed:
            _removed(entry)
            return
        if editable:
            _controls(entry.id, numbers[entry.id], len(numbers))
            _texts(entry, numbers[entry.id], line)
        else:
            st.subheader(plain(entry.title), anchor=False)
            st.text(entry.note)
        with explained():
            _body(entry)


def _body(entry: Entry) -> None:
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
        chart(view.answer.draw, "study", about=entry.id)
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
