"""The Corpus page's source and settings."""

import dataclasses
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st

from dw2v_core.config.options import value_type
from dw2v_core.config.settings import WORD_LISTS, Settings
from dw2v_core.corpus.preview import tables_beside
from dw2v_core.corpus.word_lists import languages, split_list, word_list
from dw2v_core.errors import mentions
from widgets import draft

_FIELDS = {field.name: field for field in dataclasses.fields(Settings)}
_BASIC = {"text": "Text column", "date": "Date column", "period": "Periods", "language": "Language"}
_ADVANCED = {
    "Reading": {
        "encoding": "Encoding",
        "date_order": "Date order",
        "where": "Filters",
        "start": "From",
        "end": "To",
        "period_column": "Period column",
        "period_order": "Period order",
    },
    "Words": {
        "stop_words": "Own stop list",
        "keep_words": "Keep-words",
        "phrase_list": "Own phrases",
        "min_count": "Minimum count",
        "max_words": "Largest vocabulary",
        "lemmas": "Merge inflected forms",
        "phrases": "Learn phrases",
        "deduplicate": "Drop duplicates",
        "pretokenized": "Already split into words",
    },
    "Training": {
        "method": "Method",
        "preset": "Preset",
        "smoothing": "Smoothing",
        "dimensions": "Dimensions",
        "window": "Window",
        "seed": "Seed",
    },
}
LABELS = (
    _BASIC
    | {"metadata": "Metadata table"}
    | {name: label for group in _ADVANCED.values() for name, label in group.items()}
)
PATH_LABEL = "Or name a file or folder on this computer"
_OFFERS = {
    ("period", "start", "end"): "Use these periods",
    ("language",): "Use this language",
    ("deduplicate",): "Drop the duplicates",
}


def offer(message: str) -> None:
    """Buttons that fill in the settings which a message advises."""
    named = mentions(message)
    offers = {f"Read it as {each.value}": {each.name: each.value} for each in named if each.name == "encoding"}
    advised = {option.name: option.value for option in named}
    if tuple(advised) in _OFFERS:
        offers[_OFFERS[tuple(advised)]] = advised
    with st.container(horizontal=True):
        for label, wanted in offers.items():
            values = {f"setting-{name}": value for name, value in wanted.items()}
            if None not in values.values() and not values.items() <= draft.entries().items():
                st.button(label, on_click=draft.write, args=(values,))


def source() -> tuple[list[str], str]:
    """The paths to read, and a name for them."""
    left, right = st.columns([3, 2])
    with left:
        box = st.container()
        is_folder = draft.kept(st.toggle, "Upload a whole folder", key="is-folder", blank=False)
        with box:
            upload = draft.upload("Upload files", "upload", accept_multiple_files="directory" if is_folder else True)
    if not upload:
        draft.report_lost("upload", "an upload")
    path = draft.kept(right.text_input, PATH_LABEL, key="path", blank="", disabled=bool(upload)).strip().strip("\"'")
    st.caption(
        "A table with a text and a date column (CSV, TSV, Excel, JSON, Parquet), "
        "or documents with the year in their names (text, Word, PDF, HTML, TEI, captions), loose or zipped."
    )
    if upload:
        return upload.paths, _follow_source(upload.paths[0], upload.files, upload.name)
    return ([path], _follow_source(path, {path}, path)) if path else ([], "")


def _follow_source(source: str, files: set[Any], name: str) -> str:
    """Keep the form while any file stays, and return the name that was first suggested for these files."""
    entries = draft.entries()
    if not files & entries.get("files", set()):  # one corpus's encoding, columns or table would misread the next
        for key in [key for key in entries if key.startswith("setting-") or key == "name"]:
            del entries[key]
        entries["suggested"] = name
    elif (table := entries.get("setting-metadata", "")) in entries["tables"]:  # each set of uploads has its own folder
        namesakes = (each for each in tables_beside(source) if Path(each).name == Path(table).name)
        entries["setting-metadata"] = next(namesakes, None)
    entries.update(files=files, tables=tables_beside(source))
    return entries["suggested"]


def settings(sources: list[str]) -> Settings:
    values = _widgets(_BASIC, draft.kept)
    values["metadata"] = _metadata(sources[0], draft.kept, draft.entries().get("setting-metadata"))
    with st.expander("More settings"):
        for title, group in _ADVANCED.items():
            st.markdown(f"**{title}**")
            values |= _widgets(group, draft.kept)
    values |= {name: [word for each in values[name] for word in word_list(each, name)] for name in WORD_LISTS}
    return Settings(**values)


def reading(sources: list[str]) -> Settings:
    """For files that are added to a model, which has the other settings."""
    with st.expander("How to read these files"):
        values = _widgets({name: LABELS[name] for name in ("text", "date", "encoding", "date_order")}, _draw_unkept)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            values |= {name: _widget(_FIELDS[name], LABELS[name], _draw_unkept) for name in ("start", "end")}
            period = st.text_input(LABELS["period"], key="add-period", placeholder="as in the model", width=190)
            values |= {"period": period.strip() or None, "metadata": _metadata(sources[0], _draw_unkept)}
    return Settings(**values)


def _draw_unkept(widget: Callable[..., Any], *arguments: Any, key: str, blank: Any = None, **details: Any) -> Any:
    """In place of `draft.kept`, for a widget whose entry goes when it does."""
    return widget(*arguments, key=f"add-{key}", **details)


def _metadata(source: str, draw: Callable[..., Any], typed: str | None = None) -> str | None:
    tables = tables_beside(source)
    return draw(
        st.selectbox,
        LABELS["metadata"],
        list(dict.fromkeys([*tables, *filter(None, [typed])])),
        index=None,
        format_func=lambda path: Path(path).name if path in tables else path,
        accept_new_options=True,
        placeholder="none: choose one of your files, or type a path",
        key="setting-metadata",
        width=396,
        help="A table with a row for each file, which gives its date or groups. Upload it together with the text.",
    )


def _widgets(labels: dict[str, str], draw: Callable[..., Any]) -> dict[str, Any]:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        return {name: _widget(_FIELDS[name], label, draw) for name, label in labels.items()}


def _widget(field: dataclasses.Field[Any], label: str, draw: Callable[..., Any]) -> Any:
    kind, help = value_type(field), field.metadata["help"]
    help += ". Put commas between several" * ("usage" in field.metadata)
    details: dict[str, Any] = {"key": f"setting-{field.name}", "help": f"{help[0].upper()}{help[1:]}."}
    if kind is bool:
        return draw(st.toggle, label, blank=False, **details)
    details |= {"width": 190, "placeholder": str(field.default or ("none" if field.default == () else "automatic"))}
    if field.name == "text":
        details["placeholder"] = "automatic"
    if field.name == "language":
        names = {"auto": "That of the text", "en": "English", "none": "No stop list"}
        names |= {code: name.title() for code, name in languages().items()}
        return draw(st.selectbox, label, list(names), blank="auto", format_func=names.__getitem__, **details)
    if "choices" in field.metadata:
        return draw(st.selectbox, label, field.metadata["choices"], index=None, **details)
    if kind in (int, float):
        low, high = map(kind, field.metadata["bounds"])
        return draw(st.number_input, label, low, high, value=None, **details)
    typed = draw(st.text_input, label, blank="", **details).strip()
    return split_list(typed) if kind is tuple else typed or None
