"""Saving figures and tables. A file is made in the run that its button starts, so it is of what that run shows."""

import base64
import dataclasses
import json
import re
import time
from collections.abc import Callable, Mapping
from functools import partial

import pandas as pd
import streamlit as st
from msgspec import structs
from streamlit.delta_generator import DeltaGenerator

from dw2v_core.analyses.picture import FORMATS, Picture
from dw2v_core.analyses.request import Request
from dw2v_core.analyses.result import Result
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
# It ends in the time, or the same file could not be saved twice.
_SAVE = """fetch('%s').then(file => file.blob()).then(file =>
    Object.assign(document.createElement('a'), {href: URL.createObjectURL(file), download: %s}).click()); // %s"""


def downloads(
    label: str, formats: Mapping[str, str], make: Callable[[str], bytes], name: str, key: str = ""
) -> DeltaGenerator:
    """A row of buttons, returned for more.

    st.download_button would hand over the file of the run before, while a word just typed is on its way.
    """
    row = st.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content")
    row.caption(label, width="content")
    button = partial(row.button, size="small")
    clicked = [kind for kind in formats if button(_NAMES.get(kind, kind.upper()), f"save-{key or name}-{kind}")]
    for kind in clicked:  # after them all, since a button that shifts loses a click
        with row, explained():
            content = f"data:{formats[kind].replace(' ', '')};base64,{base64.b64encode(make(kind)).decode()}"
            navigation.run_in_browser(_SAVE % (content, json.dumps(f"{name}.{kind}"), time.time()))
    return row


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


def table_downloads(
    make: Callable[[], pd.DataFrame], name: str, label: str = "Save table", to_study: bool = True
) -> DeltaGenerator:
    row = downloads(label, tables.FORMATS, lambda kind: tables.export_table(make(), kind), name, f"table-{name}")
    if to_study:
        word = address.get("word") if "word" in navigation.PAGES[address.page()].scope else ""
        title = ": ".join(filter(None, [name.replace("-", " ").capitalize(), word]))
        with row:
            _add_to_study(lambda: _kept(make(), title), f"table-{name}")
    return row


def figure_downloads(request: Request, answer: Result, with_table: bool = True) -> None:
    model, style, key = models.current(), Style(), request.name
    with st.container(horizontal=True, vertical_alignment="center"):
        place = st.container(width="content")
        for_print = st.toggle("Format for print", key=f"format-{key}")
    with st.container(border=for_print, key=f"print-{key}"), explained():
        if for_print:
            style = _style(key, subject=(model.folder, request))
            with collected_warnings() as doubts:
                preview = Picture(model, request, answer, dataclasses.replace(style, dpi=150)).file("png")
            warn(doubts)
            st.image(preview, "Preview. The buttons above save this.", width=round(style.width * 1.25))
            st.code(Picture(model, request, answer, style).command(), "bash", wrap_lines=True)
        name = re.sub(r"\W+", "-", f"{request.name} {getattr(request, 'word', None) or ''}").strip("-")[:60]
        formats = {kind: mime for kind, mime in FORMATS.items() if with_table or kind not in tables.FORMATS}
        picture = Picture(model, request, answer, style)
        with place, downloads("Save figure", formats, picture.file, name, key):
            _add_to_study(lambda: views.of_picture(picture), f"figure-{key}")


def _style(key: str, subject: object) -> Style:
    """The size and look stay for the next figure. The title belongs to its subject."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sizes = {name: f"{name.replace('-', ' ').capitalize()}, {inches:g} in" for name, (inches, _) in SIZES.items()}
        size = st.selectbox("Size", list(sizes), 2, format_func=sizes.__getitem__, key=f"size-{key}", width=190)
        with st.container(key=f"title-{key}", width=200):
            title = st.text_input("Title", placeholder="automatic", key=f"title-{key}-{hash(subject)}", max_chars=200)
        points = st.number_input(
            "Font, pt", 5.0, 24.0, None, 0.5, "%g", key=f"font-{key}", placeholder=f"{SIZES[size][1]:g}", width=100
        )
        dpi = st.selectbox("PNG, dpi", (150, 300, 600), 1, key=f"dpi-{key}", width=100)
        greyscale = st.toggle("Greyscale", key=f"grey-{key}")
        untitled = st.toggle("No title", key=f"untitled-{key}")
    return Style(size=size, title="" if untitled else title or None, font_size=points, dpi=dpi, greyscale=greyscale)
