"""Which models the app serves, and which of them a tab has open."""

import contextlib
import os
from pathlib import Path
from typing import Any, NamedTuple

import streamlit as st

import dw2v_core as dw2v
from dw2v_core.config.installation import BUILT_IN, MODELS_VARIABLE
from dw2v_core.corpus.steps import SOTU_CREDIT
from dw2v_core.model import folder, headlines, library, summary
from dw2v_core.model.names import name_of
from dw2v_core.model.opened import open_model
from dw2v_core.reading.conditions import read_condition
from dw2v_core.uses.comparisons import DATE_COLUMNS
from state import address
from widgets import access
from widgets.messages import progress_bar, warn


class Opened(NamedTuple):
    name: str
    key: str
    notice: str = ""  # why this is not quite what was asked for; it stays until another model is picked
    beside: tuple[str, ...] = ()  # the names of the models at the last run; a copy among them is no new name
    asked: str | None = None  # what the address calls it, which a rename does not change


def _named() -> list[Path]:
    return [Path(line) for line in os.environ.get(MODELS_VARIABLE, "").splitlines()]


@st.cache_resource(show_spinner=False, validate=folder.is_model)
def _headlines(place: Path) -> Path:
    return headlines.unpacked()


def library_models() -> dict[str, Path]:
    """The user's models, and then the built-in headlines."""
    return _with_headlines(library.list_models())


def _built_in_models() -> dict[str, Path]:
    """A name proves nothing: the user may have given it to a model of private text."""
    path = library.folder_for(BUILT_IN)
    return _with_headlines({BUILT_IN: path} if _is_of_built_in_text(path, library.key_in(path)) else {})


@st.cache_resource(max_entries=8, show_spinner=False)
def _is_of_built_in_text(path: Path, key: str) -> bool:
    try:
        model = open_model(path)
    except dw2v.Dw2vError:
        return False
    has_table = model.settings.metadata or (model.facts and model.facts.source.joined)
    return summary.source_of(model) == SOTU_CREDIT and not has_table


def _with_headlines(found: dict[str, Path]) -> dict[str, Path]:
    with contextlib.suppress(dw2v.Dw2vError):  # the others still work on a disk that cannot be written
        found[headlines.NAME] = _headlines(headlines.place())
    return found


def available() -> dict[str, Path]:
    """The only folders the app opens, the default first. A URL can name one of them, never a path."""
    named = _named()
    own = library_models() if not access.read_only() else {} if named else _built_in_models()
    # The default must not move as models come and go, or old links would open another model.
    own = dict(sorted(own.items(), key=lambda item: (item[0] != headlines.NAME, item[0] != BUILT_IN)))
    found: dict[str, Path] = {}
    for path in named:
        name = name_of(path)
        while (own | found).get(name, path).resolve() != path.resolve():
            name += " (opened)"
        found[name] = path
    return {name: path for name, path in (found | own).items() if folder.is_model(path)}


def listed() -> list[str]:
    """The names in the sidebar. The State of the Union is among them before it is trained, if the app may train."""
    names = list(st.session_state["folders"])
    return names if access.read_only() or BUILT_IN in names else [*names, BUILT_IN]


def train_built_in() -> str:
    """Returns the model's name, which is another if the user has renamed it."""
    from dw2v_core.training.pipeline import trained  # most runs do not need it

    with progress_bar("Training once on the State of the Union addresses") as progress:
        return name_of(library.add(trained(BUILT_IN, {}, progress=progress), BUILT_IN))


def choose() -> None:
    """The sidebar's list. A tab never passes to another model without saying so."""
    st.session_state["offered"] = set()
    top = st.container()  # always there, so that what it shows does not move the page's other elements
    opened, asked, failure = st.session_state.get("opened"), address.get("model"), ""
    is_new_choice = opened is None or opened.asked != asked
    if is_new_choice and asked == BUILT_IN and not access.read_only() and BUILT_IN not in available():
        try:
            with top:
                asked = train_built_in()
        except dw2v.Dw2vError as error:  # the other models still work
            failure = error.marked
    st.session_state["folders"] = folders = available()
    keys = {name: library.key_in(path) for name, path in folders.items()}
    names = list(keys) or [path.name for path in _named()[:1]] or [headlines.NAME]
    if opened is None or is_new_choice:
        opened = _from_address(asked or names[0], names, keys)
    elif keys.get(opened.name) != opened.key:
        opened = _followed(opened, keys)
    st.session_state["opened"] = opened._replace(beside=tuple(keys), asked=address.get("model"))
    # A model that is gone stays in the list while it is chosen.
    options = list(dict.fromkeys([*names, *listed(), opened.name]))
    address.bound(st.sidebar.selectbox, "Model", options, key="model", shows=opened.name, writes=_pick)
    with top:
        warn([line for line in (failure, opened.notice) if line])


def _pick(name: str) -> dict[str, Any]:
    """Open the model afresh: after a rename, the address may already hold this name for another."""
    st.session_state["opened"] = st.session_state["opened"]._replace(asked=None)
    return switched(name)


def switched(name: str) -> dict[str, Any]:
    """The parameters for another model, with as much of the span and the filters as it has."""
    changes: dict[str, Any] = dict.fromkeys(["start", "end", "where", "without"]) | {"model": name}
    with contextlib.suppress(dw2v.Dw2vError, KeyError):  # the page says what is wrong with the model
        model = open_model(available()[name])
        columns = [*map(str.lower, model.corpus.columns), *DATE_COLUMNS] if model.corpus else []
        for key in ("where", "without"):
            changes[key] = [each for each in address.get_all(key) if read_condition(each)[0].lower() in columns]
        for key in filter(address.get, ("start", "end")):
            with contextlib.suppress(dw2v.Dw2vError):
                changes[key] = model.periods[model.period_index(address.get(key))]
    return changes


def name() -> str:
    return st.session_state["opened"].name


def _from_address(asked: str, names: list[str], keys: dict[str, str]) -> Opened:
    name = asked if asked in names else names[0]
    notice = f"There is no model called {asked} here. This page shows the model {name}."
    return Opened(name, keys.get(name, ""), notice if name != asked and name in keys else "")


def _followed(opened: Opened, keys: dict[str, str]) -> Opened:
    """What became of a model that is no longer under its name."""
    for name, key in keys.items():
        if key and key == opened.key and name not in opened.beside:
            return Opened(name, key, f"The model that you opened as {opened.name} is now called {name}.")
    if opened.name in keys and opened.key in library.keys_in(st.session_state["folders"][opened.name]):
        return Opened(opened.name, keys[opened.name])  # a table was joined to it
    if opened.name in keys:
        notice = f"{opened.name} was replaced since you opened it. This page shows the new model of that name."
        return Opened(opened.name, keys[opened.name], notice)
    return opened._replace(notice="")


def folder_of(name: str) -> Path:
    """That of the tab's own model must still hold the model that it opened."""
    opened, path = st.session_state["opened"], st.session_state["folders"].get(name)
    if path is None or (name == opened.name and library.key_in(path) != opened.key):
        raise dw2v.Dw2vError(f"The model {name} is gone: it was moved or deleted. Pick another in the sidebar.")
    return path
