"""The open model and its answers, in caches that all sessions share."""

import contextlib
import functools
import gc
import hashlib
import weakref
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

import dw2v_core as dw2v
from dw2v_core.analyses.equivalence import whole_queries
from dw2v_core.analyses.evaluation.analysis import Evaluation
from dw2v_core.analyses.request import Request
from dw2v_core.analyses.result import Result
from dw2v_core.analyses.suggestions import preset_words, suggested_words
from dw2v_core.config.installation import BUILT_IN
from dw2v_core.disk import storage
from dw2v_core.following.follow import follow
from dw2v_core.model import folder, library, spelling, summary
from dw2v_core.model.opened import OpenModel, open_model
from dw2v_core.uses.query import split_queries
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import THIN
from state import address, choice
from widgets import ahead
from widgets.messages import plain, working

MOST_LISTED = 2000  # of a column's values

Found = TypeVar("Found")
_held: ContextVar[Callable[[str], OpenModel] | None] = ContextVar("held", default=None)
# Streamlit keeps the callbacks of every tab, and with them models that have left the cache.
_alive: weakref.WeakSet[OpenModel] = weakref.WeakSet()


def version_of(path: Path) -> str:
    """Differs after any save to this folder, even one that repairs the same model."""
    with contextlib.suppress(OSError):
        status = (path / folder.MANIFEST).stat()
        return f"{path} {library.key_in(path)} {status.st_ino} {status.st_mtime_ns}"
    return str(path)


def remembered(find: Callable[..., Found]) -> Callable[..., Found]:
    """For a function of a model and more: its results are kept with the model, for all sessions."""
    return lambda model, *more: model.recent((find, *more), lambda: find(model, *more))


@st.cache_resource(max_entries=8, show_spinner=False)
def _load(path: Path, version: str) -> OpenModel:
    _alive.add(model := open_model(path))
    return model


@st.cache_resource(max_entries=16, show_spinner=False)
def _vocabulary(path: Path, version: str) -> dict[str, int]:
    return {word: index for index, word in enumerate(open_model(path).words)}


def offer_others_with(typed: str) -> None:
    """A button for each other model that has this word."""
    having = []
    for name, path in choice.available().items():
        with contextlib.suppress(dw2v.Dw2vError):  # a damaged model is no offer
            is_new = name != choice.name() and name not in st.session_state["offered"]
            if is_new and spelling.find(typed, _vocabulary(path, version_of(path))) is not None:
                having.append(name)
    st.session_state["offered"].update(having)
    if having:
        with st.container(horizontal=True):
            for name in having:
                label = plain(f"See “{typed}” in {name}")
                st.button(label, key=f"switch-{name}", type="primary", on_click=_switch, args=(name,))


def offer_text(label: str, *, keep_words: bool = True, **look: Any) -> None:
    """On a model without text, a button that opens this page on the State of the Union addresses."""
    is_new = BUILT_IN not in st.session_state["offered"]
    if is_new and current().corpus is None and BUILT_IN in choice.listed():
        st.session_state["offered"].add(BUILT_IN)
        changes = {} if keep_words else dict.fromkeys(("word", "start", "end"))
        st.button(label, f"switch-{BUILT_IN}", on_click=_switch, args=(BUILT_IN,), kwargs=changes, **look)


def offer_others_if_thin(typed: str) -> None:
    """For a word with no vector here, of which the text has too few uses to say much."""
    model = current()
    word = spelling.split_query(typed, model, model.periods)[0]
    if word and model.corpus and model.find_word(word) is None:
        left_out = model.corpus.left_out(word.lower())
        if left_out and (left_out["left_out"] == "rare" or left_out["count"] < THIN * len(model.periods)):
            offer_others_with(word)


def _switch(name: str, **changes: None) -> None:
    address.write(**choice.switched(name) | changes)


def describe() -> None:
    model = current()
    st.sidebar.caption(plain(f"{summary.source_of(model)}; {model.periods[0]} to {model.periods[-1]}."))
    st.sidebar.caption(plain(f"Method {summary.method_of(model)}."))


def named(name: str) -> OpenModel:
    path = choice.folder_of(name)
    return _load(path, version_of(path))


def current() -> OpenModel:
    return (_held.get() or named)(choice.name())


@contextlib.contextmanager
def held() -> Iterator[None]:
    """A page asks for its model many times. Within this, its folder is checked only the first time."""
    token = _held.set(functools.cache(named))
    try:
        yield
    finally:
        _held.reset(token)


commonest = remembered(lambda model, column: model.text("Filtering").commonest(column, MOST_LISTED))
_preset_words = remembered(preset_words)


@remembered
def example_words(model: OpenModel) -> list[str]:
    with working() as progress:
        return suggested_words(model, progress)


def first_example(model: OpenModel) -> str:
    """Changed words are sought only for a model that no preset fits."""
    return (_preset_words(model) or example_words(model))[0]


def queries() -> list[str]:
    """The entries of the search box, as typed. A comma may also belong to a word, or stand before its period."""
    model, typed = current(), address.get("word").strip()
    return [typed] if typed in model else whole_queries(model, split_queries(typed))


def words(dated: bool = False) -> list[str]:
    """The reader's words, or an example. Unless `dated`, “obama-2015” is “obama”."""
    return [each if dated else split_period(each)[0] for each in queries()] or [first_example(current())]


def word(dated: bool = False) -> str:
    return words(dated)[0]


def split_period(typed: str) -> tuple[str, str | None]:
    """An entry's query, and the period that follows it."""
    model = current()
    with contextlib.suppress(dw2v.Dw2vError):  # “boeing 747” names no period
        alone, period = spelling.split_query(typed, model, model.periods)
        if period is not None:
            model.period_index(period)
            if not _is_in_the_text(typed):  # as “war of 1812” may be
                return alone, period
    return typed, None


def _is_in_the_text(typed: str) -> bool:
    with contextlib.suppress(dw2v.Dw2vError), working() as progress:
        follow(Scope(current()), typed, progress=progress)
        return True
    return False


def _key(request: Request) -> str:
    """The request, and the content of whatever it reads besides the open model."""
    parts = [repr(request)]
    if isinstance(request, Evaluation):
        offered = {library.reference(path): path for path in choice.available().values()}
        parts += [version_of(offered.get(name, Path(name))) for name in request.compare]
        if request.gold:
            with storage.explained_disk_errors():
                parts.append(hashlib.sha256(Path(request.gold).read_bytes()).hexdigest())
    return repr(parts)


def answer(request: Request, model: OpenModel | None = None) -> Result:
    model = model or current()

    def find() -> Result:
        with working() as progress:
            return request.run(model, progress)

    return model.recent(_key(request), find)


def confirmed(request: Request, label: str) -> bool:
    """For a request that takes long: whether its answer is at hand, or has been asked for with this button."""
    place = st.empty()
    if _key(request) in current().recent or place.button(label, f"confirm-{request.name}", type="primary"):
        place.empty()
        return True
    return False


def close_all() -> None:
    """Windows neither renames nor deletes a folder whose arrays are mapped."""
    ahead.stop()
    _load.clear()
    for model in list(_alive):
        model.release_files()
    gc.collect()


def rename(name: str, key: str, new_name: str) -> None:
    """A button that another tab still shows finds the model's files in their new place."""
    close_all()
    library.rename(name, key, new_name)
    for model in list(_alive):
        if model.manifest.key == key:
            model.files.places.append(library.folder_for(new_name))
