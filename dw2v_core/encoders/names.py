"""What an encoder's name stands for: the corpus, a model of the Hugging Face hub, a folder or a function.

Only `download` uses the network.
"""

import hashlib
import itertools
import os
import re
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path

from numpy.typing import ArrayLike

from dw2v_core.compute.work import Progress
from dw2v_core.config import shell
from dw2v_core.corpus.word_lists import language_code
from dw2v_core.disk import local_paths
from dw2v_core.encoders import hub, runtimes
from dw2v_core.encoders.hub import ENGLISH, MULTILINGUAL, ONNX_FILES, has_weights, is_onnx
from dw2v_core.errors import Dw2vError, named, warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.query import CORPUS_ENCODER

CORPUS, AUTO = CORPUS_ENCODER, "auto"

Spans = list[tuple[int, int]]
Function = Callable[[list[str], Spans], ArrayLike]
"""Texts, and in each the start and end of the target in characters → a row of numbers for each."""

_FUNCTION = "function:"
_HUB_NAME = re.compile(r"\w[\w.-]{0,95}(/\w[\w.-]{0,95})?", re.ASCII)

_functions: dict[str, Function] = {}
# Set while a visitor is served, whose addresses and queries must not reach this machine's files.
ONLY_RECOMMENDED = ContextVar("only_recommended", default=False)


def recommended(model: OpenModel) -> str:
    return ENGLISH if not model.facts or language_code(model.settings.language) == "en" else MULTILINGUAL


def name_of(model: OpenModel, encoder: str | Function) -> str:
    """The name of the encoder that is really used, which gives it again."""
    if callable(encoder):
        return _registered(encoder)
    if encoder == AUTO:
        return _choose_automatically(recommended(model))
    if encoder in (CORPUS, recommended(model)):
        return encoder
    if ONLY_RECOMMENDED.get():
        raise Dw2vError(
            "A study or a read-only app loads no encoder that a visitor names, only the recommended one. "
            "Choose one on the Senses page."
        )
    return without_path(encoder)


def _choose_automatically(name: str) -> str:
    """The recommended encoder, once it has been downloaded."""
    if hub.find_cached(name) is None:
        return CORPUS
    if obstacle(name):
        warn(
            f"The encoder “{name}” is downloaded, but this machine cannot run it, so dw2v uses the corpus's own "
            f"contexts. For the cause and the next step, run: dw2v download encoder {name}"
        )
        return CORPUS
    return name


def without_path(encoder: str) -> str:
    """A folder's alias, or any other name as it is. It goes into queries, tables and commands, which are passed on."""
    folder = os.path.expanduser(encoder)  # noqa: PTH111, since pathlib's raises for an unknown user
    is_folder = os.path.isdir(folder)  # noqa: PTH112, as for a name too long
    return local_paths.alias(Path(folder).resolve()) if is_folder else encoder


def _registered(function: Function) -> str:
    """The name has a hash of its code, so that a query of another session is not answered by another function."""
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    parts = code and (code.co_code, code.co_names, [each for each in code.co_consts if isinstance(each, str | int)])
    title = re.sub(r"\W", "", getattr(function, "__name__", type(function).__name__))
    name = f"{_FUNCTION}{title}-{hashlib.sha256(repr(parts).encode()).hexdigest()[:6]}"
    names = itertools.chain([name], (f"{name}-{number}" for number in itertools.count(2)))
    return next(each for each in names if _functions.setdefault(each, function) == function)


def described(name: str) -> str:
    """For a methods paragraph."""
    if name == CORPUS:
        return "the corpus's own contexts (a weighted sum of the vectors of the words around each occurrence)"
    if name.startswith(_FUNCTION):
        return f"a Python function of the authors' ({name})"
    if own := local_paths.behind(name):
        return f"the language model in the folder {own.name}"
    revision = f", revision {folder.name[:10]}" if (folder := hub.find_cached(_hub_name(name))) else ""
    return f"the language model {name} (Hugging Face hub{revision}{', 8-bit ONNX' * (name == ENGLISH)})"


def source_of(name: str) -> Path | Function:
    """The folder or function behind a name from `name_of`, or an error that says what is missing."""
    if name.startswith(_FUNCTION):
        if name not in _functions:
            raise Dw2vError(
                f"The encoder “{name}” is a Python function that this program has not been given. "
                "Pass it as `encoder` to dw2v.senses first."
            )
        return _functions[name]
    if (folder := local_paths.behind(name)) is not None:
        if not is_onnx(folder) and not has_weights(folder):
            raise Dw2vError(
                f"The folder {folder} holds no encoder. It needs config.json, weights and a tokenizer, as "
                f"`save_pretrained` writes them, or else {' and '.join(ONNX_FILES)}."
            )
    elif cached := hub.find_cached(_hub_name(name)):
        folder = cached
    else:
        _check_runs(name)
        raise Dw2vError(
            f"The encoder “{name}” is not on this machine. Fetch it with: dw2v download encoder {shell.quote(name)}"
        )
    _check_runs(name, folder)
    return folder


def is_here(name: str) -> bool:
    return hub.find_cached(name) is not None and obstacle(name) is None


def obstacle(name: str, folder: Path | None = None) -> runtimes.Obstacle | None:
    """Why this machine cannot run a language model, or None if it can."""
    needs_onnx = is_onnx(folder) if folder else name == ENGLISH
    return runtimes.onnx_obstacle() if needs_onnx else runtimes.torch_obstacle()


def _check_runs(name: str, folder: Path | None = None) -> None:
    if found := obstacle(name, folder):
        known = folder or name in hub.PINNED
        kind = f"The encoder “{name}”" if known else f"There is no folder “{name}”, and a hub model of that name"
        others = CORPUS if runtimes.onnx_obstacle() else f"{ENGLISH}, for English, or {CORPUS}"
        raise Dw2vError(f"{kind} {found.problem} For now, {named('encoder')} can be {others}. {found.next_step}")


def _hub_name(name: str) -> str:
    if not _HUB_NAME.fullmatch(name) or re.search(r"--|\.\.|[.-](/|$)|\.git$", name):
        raise Dw2vError(
            f"The encoder “{name[:200]}” is neither a folder on this machine nor the name of a hub model. "
            f"Give one of those, such as {ENGLISH}, or {AUTO} or {CORPUS}."
        )
    return name


def needs_download(name: str) -> bool:
    """For a name from `name_of`."""
    local = name == CORPUS or name.startswith(_FUNCTION) or local_paths.is_alias(name)
    return not local and hub.find_cached(_hub_name(name)) is None


def download(name: str, announce: Callable[[str], object], progress: Progress | None = None) -> None:
    """Nothing is fetched that this machine could not run."""
    _check_runs(_hub_name(name))
    hub.download(name, announce, progress)
