"""The Export menus. A file is made in the run that its button starts, so it is of what that run shows."""

import base64
import dataclasses
import json
import re
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st
from msgspec import structs
from streamlit.delta_generator import DeltaGenerator

from dw2v_core.analyses.picture import FORMATS, Picture
from dw2v_core.analyses.request import Request
from dw2v_core.analyses.result import Result
from dw2v_core.config import shell
from dw2v_core.drawing import tables
from dw2v_core.drawing.style import SIZES, Style
from dw2v_core.errors import collected_warnings
from dw2v_core.report import views
from dw2v_core.study import entries, file
from dw2v_core.uses.concordance import quotations
from state import address, choice, models
from widgets import access, navigation
from widgets.messages import explained, plain, warn

_NAMES = {"tex": "LaTeX", "zip": "Zip of all"}
_MOST_OFFERED = 20_000  # words in a list; more would slow the browser
# It ends in the time, or the same file could not be saved twice.
_SAVE = """fetch('%s').then(file => file.blob()).then(file =>
    Object.assign(document.createElement('a'), {href: URL.createObjectURL(file), download: %s}).click()); // %s"""


def _buttons(
    formats: Mapping[str, str], make: Callable[[str], bytes], name: Callable[[str], str], key: str, page: DeltaGenerator
) -> None:
    """A button for each format. The file goes to the browser through `page`, which stays when a menu closes.

    st.download_button would hand over the file of the run before, while a word just typed is on its way.
    """
    button = partial(st.button, size="small")
    clicked = [kind for kind in formats if button(_NAMES.get(kind, kind.upper()), f"save-{key}-{kind}")]
    for kind in clicked:  # after them all, since a button that shifts loses a click
        with explained():
            content = f"data:{formats[kind].replace(' ', '')};base64,{base64.b64encode(make(kind)).decode()}"
            with page:
                navigation.run_in_browser(_SAVE % (content, json.dumps(f"{name(kind)}.{kind}"), time.time()))


def _row() -> DeltaGenerator:
    return st.container(horizontal=True, vertical_alignment="center", gap="xsmall")


def downloads(label: str, formats: Mapping[str, str], make: Callable[[str], bytes], name: str) -> None:
    """A row of buttons, for a page whose purpose is to save a file."""
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content")
    with row:
        st.caption(label, width="content")
        _buttons(formats, make, lambda _: name, name, row)


def _add_to_study(make: Callable[[], entries.Entry], key: str, label: str = "Add to study") -> None:
    if not access.read_only() and st.button(label, f"study-{key}", size="small"):
        with explained():
            entries.add(file.default_path(), structs.replace(make(), model=choice.name()))
            st.toast("Added. It is on the Study page.")


def _kept(table: pd.DataFrame, title: str) -> entries.Entry:
    """With the address that it came from, less the scope that its page does not obey."""
    entry = views.of_table(table, models.current(), title)
    obeyed = () if address.get("tab") == navigation.LAWS else navigation.PAGES[address.page()].scope
    unused = {"model"} | set(address.SCOPE).difference(obeyed)
    parameters = {name: values for name, values in address.parameters().items() if name not in unused}
    return structs.replace(entry, analysis=address.page(), parameters=parameters)


def cited(found: pd.DataFrame) -> pd.DataFrame:
    return found[["left", "match", "right", "date"]].assign(source=quotations(found)["source"])


def choose_passages(found: pd.DataFrame, word: str, key: str) -> None:
    """`found` holds the lines on screen."""
    if access.read_only():
        return
    table = cited(found)
    with st.popover("Add to study", key=f"choose-{key}"):
        labels = [f"{a.date}: …{a.left[-40:]}{a.match}{a.right[:40]}…" for a in table.itertuples()]  # type: ignore[index, str-bytes-safe]
        with st.container(height=260 if len(labels) > 5 else "content", border=False):
            ticks = [st.checkbox(plain(each), key=f"tick-{key}-{at}-{hash(each)}") for at, each in enumerate(labels)]
        label = f"Add {sum(ticks)} ticked" if any(ticks) else f"Add all {len(ticks)}"
        _add_to_study(lambda: _kept(table[ticks] if any(ticks) else table, f"Passages: {word}"), f"lines-{key}", label)


def table_menu(
    make: Callable[[], pd.DataFrame],
    name: str,
    label: str = "Export",
    to_study: bool = True,
    long_form: pd.DataFrame | None = None,
) -> None:
    key, page = f"table-{name}", st.container(width="content", gap=None)
    with page.popover(label, size="small", key=f"export-{key}"):
        with _row():
            _buttons(tables.FORMATS, lambda kind: tables.export_table(make(), kind), lambda _: name, key, page)
            if to_study:
                word = address.get("word") if "word" in navigation.PAGES[address.page()].scope else ""
                title = ": ".join(filter(None, [name.replace("-", " ").capitalize(), word]))
                _add_to_study(lambda: _kept(make(), title), key)
        if long_form is not None:
            with _row():
                st.caption("All its data, in long form", width="content")
                csv = {"csv": tables.FORMATS["csv"]}
                _buttons(csv, partial(tables.export_table, long_form), lambda _: f"{name}-full", f"{key}-full", page)


def figure_menu(request: Request, answer: Result, with_table: bool = True) -> None:
    """Nothing is drawn for it until it is open. The style sheet puts its button in the figure's corner."""
    model, key = models.current(), request.name
    page = st.container(key=f"corner-{key}", horizontal_alignment="right", gap=None)
    menu = page.popover("Export", size="small", key=f"export-{key}", on_change="rerun")
    with menu, st.container(key=f"print-{key}"), explained():
        formats_row = _row()
        settings, preview = st.columns([2, 3])
        subject = [each for each in request.parameters().items() if each[0] not in ("hide", "label")]
        with settings:
            style = _style(key, subject=(model.folder, repr(subject)))

        def picture(**changes: Any) -> Picture:
            return Picture(model, request, answer, dataclasses.replace(style, **changes))

        with formats_row:
            formats = {kind: mime for kind, mime in FORMATS.items() if with_table or kind not in tables.FORMATS}
            _buttons(formats, lambda kind: picture().file(kind), partial(_file_name, request, style), key, page)
            _add_to_study(lambda: views.of_picture(picture()), f"figure-{key}")
        if not menu.open:
            return
        if hasattr(request, "hide"):
            with settings:
                _label_controls(request, answer)
        with preview:
            with collected_warnings() as doubts:
                st.image(picture(dpi=150).file("png"), width="stretch")
            warn(doubts)
        st.code(picture().command(), shell.current(), wrap_lines=True)


def _file_name(request: Request, style: Style, kind: str) -> str:
    words = [getattr(request, "word", None) or "", *getattr(request, "also", ())]
    name = re.sub(r"\W+", "-", " ".join([request.name, *words]))[:60].strip("-")
    return name if kind in tables.FORMATS else f"{name}-{style.size}"


def _label_controls(request: Request, answer: Result) -> None:
    """They write the address, so that the map on the page changes with its export."""
    model, points = models.current(), answer.data
    drawn = sorted(points["word"][points["kind"] != "path"])
    # Only a word that occurs in a period of the path has a place on the map.
    periods = np.flatnonzero(np.isin(model.periods, points["period"][points["kind"] == "path"]))
    present = request.scope(model).present(periods, min_count=getattr(request, "min_count", 1)).any(axis=0)
    offered = model.names(np.flatnonzero(present)[:_MOST_OFFERED])
    choices = {"hide": ("Remove labels", drawn), "label": ("Add labels", offered)}
    for name, (label, words) in choices.items():
        chosen = list(getattr(request, name))
        options = list(dict.fromkeys([*chosen, *words]))
        details: dict[str, Any] = {"filter_mode": "prefix", "placeholder": "Type a word", "select_all": False}
        details["writes"] = lambda words, name=name: {name: words}
        address.bound(st.multiselect, label, options, key=f"labels-{name}", shows=chosen, **details)


def _style(key: str, subject: object) -> Style:
    """The size and look stay for the next figure. The title belongs to its subject."""
    with _row():
        sizes = {name: f"{name.replace('-', ' ').capitalize()}, {inches:g} in" for name, (inches, _) in SIZES.items()}
        sizes["slide"] = "Slide, 16:9"
        size = st.selectbox("Size", list(sizes), format_func=sizes.__getitem__, key=f"size-{key}", width=180)
        usual = f"{SIZES[size][1]:g}"
        points = st.number_input("Font, pt", 5.0, 24.0, None, 0.5, "%g", key=f"font-{key}", placeholder=usual, width=80)
        dpi = st.selectbox("PNG, dpi", (150, 300, 600), 1, key=f"dpi-{key}", width=90)
    with st.container(key=f"title-{key}"):
        title = st.text_input("Title", placeholder="automatic", key=f"title-{key}-{hash(subject)}", max_chars=200)
    with st.container(horizontal=True):
        titled = st.checkbox("Show title", True, key=f"titled-{key}")
        caption = st.checkbox("Caption", True, key=f"caption-{key}")
        greyscale = st.checkbox("Greyscale", key=f"grey-{key}")
    heading = (title or None) if titled else ""
    return Style(size=size, title=heading, font_size=points, dpi=dpi, greyscale=greyscale, caption=caption)
