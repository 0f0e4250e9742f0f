"""Downloads. Each file is made only on a click."""

import dataclasses
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from dw2v_core.analyses.picture import FORMATS, Picture
from dw2v_core.analyses.request import Answer, Request
from dw2v_core.drawing import tables
from dw2v_core.drawing.style import SIZES, Style
from dw2v_core.errors import collected_warnings
from widgets import models
from widgets.messages import explained, warn

_NAMES = {"svg": "SVG", "pdf": "PDF", "png": "PNG", "html": "HTML", "csv": "CSV", "tex": "LaTeX", "zip": "Zip of all"}
# Leaving a box sends its text, and the click that left it would save before the text arrives. So the click waits.
_SAVE_AFTER_TYPING = """<script class="patience">
if (!window.savesWait) {
  window.savesWait = true;
  const app = document.querySelector("[data-test-script-state]");
  const running = () => app.dataset.testScriptState !== "notRunning";
  let awaitedUntil = 0;
  const busy = () => running() || awaitedUntil > performance.now();
  new MutationObserver(() => { if (running()) awaitedUntil = 0; })
    .observe(app, {attributeFilter: ["data-test-script-state"]});
  document.addEventListener("change", event => {
    if (event.target.closest('[class*="st-key-print-"]')) awaitedUntil = performance.now() + 5000;
  }, true);
  document.addEventListener("click", event => {
    const save = event.target.closest('[class*="st-key-save-"]');
    if (!save || !busy()) return;
    event.stopPropagation();
    const name = [...save.classList].find(each => each.startsWith("st-key-save-"));
    const timer = setInterval(() => {
      if (busy()) return;
      clearInterval(timer);
      document.getElementsByClassName(name)[0]?.querySelector("button").click();
    }, 100);
  }, true);
}
</script>"""


def _download(kind: str, make: Callable[[], bytes], name: str, mime: str, key: str, disabled: bool = False) -> None:
    look: dict[str, Any] = {"on_click": "ignore", "size": "small", "disabled": disabled}
    st.download_button(_NAMES[kind], make, f"{name}.{kind}", mime, key=f"save-{key}-{kind}", **look)


def table_downloads(
    data: pd.DataFrame | Callable[[], pd.DataFrame],
    name: str,
    full: pd.DataFrame | None = None,
    label: str = "Save table",
) -> None:
    def file(kind: str) -> bytes:
        return tables.export_table(data() if callable(data) else data, kind)

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(label, width="content")
        for kind, mime in tables.FORMATS.items():
            _download(kind, partial(file, kind), name, mime, f"table-{name}")
        if full is not None:
            st.caption("or all its data, in long form", width="content")
            make = partial(tables.export_table, full, "csv")
            _download("csv", make, f"{name}-full", tables.FORMATS["csv"], f"table-{name}-full")


@st.fragment
def figure_downloads(request: Request, answer: Answer, key: str) -> None:
    line = st.container(horizontal=True, vertical_alignment="center")
    buttons = line.container(horizontal=True, vertical_alignment="center", gap="xsmall", width="content")
    model, style, refused = models.current_in_fragment(), Style(), False
    if line.toggle("Format for print", key=f"format-{key}"):
        refused = True
        with st.container(border=True, key=f"print-{key}"), explained():
            st.html(_SAVE_AFTER_TYPING, unsafe_allow_javascript=True)
            style = _style(key)
            with collected_warnings() as doubts:
                preview = Picture(model, request, answer, dataclasses.replace(style, dpi=150)).file("png")
            warn(doubts)
            st.image(preview, "Preview. The buttons above save this.", width=round(style.width * 1.25))
            st.code(Picture(model, request, answer, style).command(), "bash", wrap_lines=True)
            refused = False
    name = re.sub(r"\W+", "-", f"{request.name} {getattr(request, 'word', '')}").strip("-")[:60]
    with buttons:
        st.caption("Save figure", width="content")
        for kind, mime in FORMATS.items():
            _download(kind, partial(Picture(model, request, answer, style).file, kind), name, mime, key, refused)


def _style(key: str) -> Style:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        sizes = {name: f"{name.replace('-', ' ').capitalize()}, {inches:g} in" for name, (inches, _) in SIZES.items()}
        size = st.selectbox("Size", list(sizes), 2, format_func=sizes.__getitem__, key=f"size-{key}", width=190)
        title = st.text_input("Title", placeholder="automatic", key=f"title-{key}", max_chars=200, width=200)
        points = st.number_input(
            "Font, pt", 5.0, 24.0, None, 0.5, "%g", key=f"font-{key}", placeholder=f"{SIZES[size][1]:g}", width=100
        )
        dpi = st.selectbox("PNG, dpi", (150, 300, 600), 1, key=f"dpi-{key}", width=100)
        greyscale = st.toggle("Greyscale", key=f"grey-{key}")
        untitled = st.toggle("No title", key=f"untitled-{key}")
    return Style(size=size, title="" if untitled else title or None, font_size=points, dpi=dpi, greyscale=greyscale)
