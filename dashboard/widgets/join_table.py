"""Join a table: a form that gives one of the user's models more metadata, without training it again."""

from pathlib import Path

import streamlit as st

from dw2v_core.errors import collected_warnings, listed
from dw2v_core.model import library
from dw2v_core.model.opened import open_model
from dw2v_core.training.table_join import joined_model, match_table
from state import models
from widgets import draft
from widgets.messages import explained, labelled, plain, warn

_MOST_SHOWN = 1000  # keys in the preview


def form(folders: dict[str, Path]) -> None:
    """`folders` are the models that have text."""
    with st.expander("Join a table to a model"), explained():
        st.caption(
            "A table such as each country's region gives the documents more columns for filters and Groups. It is "
            "joined on the columns that both have, or by file name. The vectors stay as they are."
        )
        left, right = st.columns([2, 3])
        name = left.selectbox("Model to join it to", list(folders), key="join-model")
        with right:
            table = _ask_for_table()
        encoding = left.text_input("Encoding of the table", key="join-encoding", placeholder="utf-8").strip()
        if name and table:
            _preview_and_join(name, folders[name], table, encoding or None)


def _ask_for_table() -> str:
    file = st.file_uploader("Upload a table", key="join-file")
    path = st.text_input("Or name a table on this computer", key="join-path", disabled=bool(file))
    if not file:
        st.session_state.pop("join-upload", None)
        return path.strip().strip("\"'")
    if st.session_state.get("join-upload", [None])[0] != file.file_id:
        st.session_state["join-upload"] = file.file_id, draft.Upload([file])
    return st.session_state["join-upload"][1].paths[0]


def _preview_and_join(name: str, folder: Path, table: str, encoding: str | None) -> None:
    model = open_model(folder)
    with collected_warnings() as warnings:
        added = match_table(model, table, encoding)
    key, columns = model.manifest.key, listed([f"“{each}”" for each in added.record.columns], 8)
    if st.session_state.get("join-done", [None])[0] == key and not added.record.columns:
        st.success(plain(st.session_state["join-done"][1]))
        return
    warn(warnings)
    if not added.record.columns:
        return
    keys = " and ".join(f"“{each}”" for each in added.record.keys)
    st.info(plain(f"Joining by {keys} will add {columns} to the metadata of {name}."))
    for note in added.record.notes[1:]:
        st.warning(labelled(note))
    st.dataframe(added.matches.head(_MOST_SHOWN), hide_index=True, height=220)
    if st.button("Join", type="primary", key="join"):
        with st.spinner("Joining"):
            joined = joined_model(model, added)
            del model  # Windows does not replace a folder whose arrays are mapped
            models.close_all()
            library.replace(name, key, joined)
        st.session_state["join-done"] = joined.manifest.key, f"{name} now has {columns}, for filters and Groups."
        st.rerun()
