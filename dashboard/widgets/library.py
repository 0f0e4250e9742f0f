"""The Corpus page's training runs and list of models."""

from pathlib import Path
from typing import NamedTuple

import streamlit as st

from dw2v_core.disk import cache
from dw2v_core.errors import Dw2vError, listed
from dw2v_core.model import headlines, library, summary
from dw2v_core.model.opened import open_model
from dw2v_core.training import jobs
from state import choice, models
from widgets import access, add_text, join_table, navigation
from widgets.messages import explained, labelled, plain, warn
from widgets.training_form import LABELS

_SHOW_PROGRESS = "setTimeout(() => document.querySelector('.st-key-runs')?.scrollIntoView({block: 'center'}), 100);"


def runs(shown: list[str]) -> None:
    """`shown` are the doubts that the preview has just stated."""
    running = any(status.state == "running" for status in jobs.statuses().values())
    with st.container(key="runs"):
        st.fragment(_runs, run_every=0.5 if running else None)(running, shown)


def _runs(were_running: bool, shown: list[str]) -> None:
    statuses = jobs.statuses()
    if were_running and all(status.state != "running" for status in statuses.values()):
        st.rerun()
    for name, status in statuses.items():
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            if status.state == "running":
                st.progress(status.share, plain(f"Training {name}: {status.message.lower()}…"))
                navigation.run_in_browser(_SHOW_PROGRESS)
            elif status.state == "failed":
                st.warning(labelled(f"{name}: {status.message}"))
            else:
                moved = f" Another model took the name {name} meanwhile." * (status.model != name)
                words = f" Its most frequent words are: {status.commonest}." * bool(status.commonest)
                st.success(plain(f"{status.model} is ready.{moved}{words}"))
                navigation.page_link("Open the model", "home", **choice.switched(status.model), word=None)
            if st.button("Cancel" if status.state == "running" else "Dismiss", key=f"dismiss-{name}"):
                jobs.dismiss(name)
                st.rerun()
        warn([f"{status.model}: {doubt}" for doubt in status.doubts if doubt not in shown])


class _Description(NamedTuple):
    outline: str
    differences: str = ""  # the settings that tell it from the other models of its corpus
    takes_text: bool = False
    has_text: bool = False


@st.cache_data(max_entries=20, show_spinner=False)
def _described(folders: dict[str, Path], versions: list[str]) -> dict[str, _Description]:
    readable, described = {}, {}
    for name, folder in folders.items():
        try:
            readable[name] = open_model(folder)
        except Dw2vError as error:
            described[name] = _Description(str(error))
    for name, settings in summary.differences(readable).items():
        own = "; ".join(f"{LABELS.get(setting, setting)}: {_shown(value)}" for setting, value in settings.items())
        model = readable[name]
        described[name] = _Description(summary.outline(model), own, add_text.is_possible(model), bool(model.corpus))
    return described


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return listed(list(value), 4) if value else "none"
    return "not set" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def manage() -> None:
    folders = choice.library_models()
    described = _described(folders, list(map(models.version_of, folders.values())))
    for name, folder in folders.items():
        outline, differences, takes_text, _ = described[name]
        with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"model-{name}"):
            with st.container(gap=None):
                st.markdown(f"**{plain(name)}**")
                st.caption(plain(outline))
                if differences:
                    st.text(differences)
            navigation.page_link("Explore", "home", **choice.switched(name))
            if takes_text:
                add_text.button(name, folder)
            if folder == headlines.place():
                st.caption("Built in", width="content")
                continue
            if st.button("Rename", key=f"rename-{name}"):
                add_text.close()
                _rename(name, library.key_in(folder))
            if st.button("Delete", key=f"delete-{name}"):
                add_text.close()
                _delete(name, library.key_in(folder))
    if with_text := {name: folder for name, folder in folders.items() if described[name].has_text}:
        join_table.form(with_text)
    add_text.show()


@st.dialog("Rename a model")
def _rename(name: str, key: str) -> None:
    with st.form("rename", border=False), explained():
        new_name = st.text_input("New name", name, key="new-name").strip()
        if st.form_submit_button("Rename", type="primary"):
            models.rename(name, key, new_name)
            st.rerun()


@st.dialog("Delete a model")
def _delete(name: str, key: str) -> None:
    st.text(f"Delete {name}? Your original files are not touched.")
    with explained():
        _warn_of_study(name, key)
    with explained():
        if st.button("Delete for good", type="primary"):
            models.close_all()
            library.delete(name, key)
            st.rerun()


def _warn_of_study(name: str, key: str) -> None:
    keys = {other: library.keys_in(folder) for other, folder in library.list_models().items()}
    alone = {key, *keys.pop(name, [])}.difference(*keys.values())  # a copy serves the study as well
    own = [entry for entry in access.study().entries() if entry.model_key in alone]
    if not own:
        return
    count = "1 entry was" if len(own) == 1 else f"{len(own):,} entries were"
    titles = listed([f"“{entry.title or entry.analysis or 'Untitled'}”" for entry in own], 4)
    st.warning(
        plain(
            f"Your study depends on this model: {count} made from it ({titles}). Figures need the model to be "
            "drawn. Notes, tables and passages stay. To keep the figures, first save the report on the "
            "Study page."
        )
    )


def cache_controls() -> None:
    with explained():
        if st.button("Clear the cache", key="clear-cache"):
            models.close_all()
            cache.clear()
    size = sum(cache.usage().values())
    st.caption(
        f"{size / 1e6:,.0f} MB of uploads and finished steps, which speed up training. Your models do not need it. "
        f"When the cache passes {cache.limit() / 1e6:,.0f} MB, the least recently used files are removed. An upload is "
        "kept while a form in any tab still holds it."
    )
