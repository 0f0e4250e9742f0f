"""What an encoder's name stands for: the corpus, a model of the Hugging Face hub, a folder or a function.

Only `download` uses the network.
"""

import hashlib
import importlib.util
import io
import itertools
import os
import re
from collections.abc import Callable
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from numpy.typing import ArrayLike

from dw2v_core.compute.work import Progress
from dw2v_core.config import shell
from dw2v_core.config.installation import install_command
from dw2v_core.corpus.word_lists import language_code
from dw2v_core.disk import local_paths
from dw2v_core.errors import Dw2vError, named
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.query import CORPUS_ENCODER

CORPUS, AUTO = CORPUS_ENCODER, "auto"
ENGLISH = "Xenova/all-MiniLM-L6-v2"
MULTILINGUAL = "FacebookAI/xlm-roberta-base"
MEGABYTES = {ENGLISH: 24, MULTILINGUAL: 1130}  # known beforehand, so that a page can say it without the network
ONNX_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")

Spans = list[tuple[int, int]]
Function = Callable[[list[str], Spans], ArrayLike]
"""Texts, and in each the start and end of the target in characters → a row of numbers for each."""

_FUNCTION = "function:"
_HUB_NAME = re.compile(r"\w[\w.-]{0,95}(/\w[\w.-]{0,95})?", re.ASCII)
_WEIGHTS = ("model*.safetensors", "pytorch_model*.bin")
_SETTINGS = ("*.json", "vocab.txt", "merges.txt", "*.model")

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
        return recommended(model) if is_here(recommended(model)) else CORPUS
    if encoder in (CORPUS, recommended(model)):
        return encoder
    if ONLY_RECOMMENDED.get():
        raise Dw2vError(
            "A study or a read-only app loads no encoder that a visitor names, only the recommended one. "
            "Choose one on the Senses page."
        )
    return without_path(encoder)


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
        return "the corpus's own contexts (a weighted sum of the vectors of the words around each use)"
    if name.startswith(_FUNCTION):
        return f"a Python function of the authors' ({name})"
    if own := local_paths.behind(name):
        return f"the language model in the folder {own.name}"
    revision = f", revision {folder.name[:10]}" if (folder := _cached(_hub_name(name))) else ""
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
        if not is_onnx(folder) and not _has_weights(folder):
            raise Dw2vError(
                f"The folder {folder} holds no encoder. It needs config.json, weights and a tokenizer, as "
                f"`save_pretrained` writes them, or else {' and '.join(ONNX_FILES)}."
            )
    elif cached := _cached(_hub_name(name)):
        folder = cached
    else:
        _need_extra(name)
        raise Dw2vError(
            f"The encoder “{name}” is not on this machine. Fetch it with: dw2v download encoder {shell.quote(name)}"
        )
    if not is_onnx(folder):
        _need_extra(name)
    return folder


def is_here(name: str) -> bool:
    return can_run(name) and _cached(name) is not None


def can_run(name: str) -> bool:
    return name == ENGLISH or all(map(importlib.util.find_spec, ("torch", "transformers")))


def _need_extra(name: str) -> None:
    if not can_run(name):
        known = name in MEGABYTES or local_paths.is_alias(name)
        kind = f"The encoder “{name}”" if known else f"There is no folder “{name}”, and a hub model of that name"
        raise Dw2vError(
            f"{kind} needs PyTorch and transformers. "
            f"Without them, {named('encoder')} can be {ENGLISH}, for English, or {CORPUS}. "
            f"Install them with: {install_command('encoders')}"
        )


def _hub_name(name: str) -> str:
    if not _HUB_NAME.fullmatch(name) or re.search(r"--|\.\.|[.-](/|$)|\.git$", name):
        raise Dw2vError(
            f"The encoder “{name[:200]}” is neither a folder on this machine nor the name of a hub model. "
            f"Give one of those, such as {ENGLISH}, or {AUTO} or {CORPUS}."
        )
    return name


def is_onnx(folder: Path) -> bool:
    return all((folder / file).is_file() for file in ONNX_FILES)


def _has_weights(folder: Path) -> bool:
    return (folder / "config.json").is_file() and any(any(folder.glob(each)) for each in _WEIGHTS)


def _hub() -> Any:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    import huggingface_hub

    return huggingface_hub


def _cached(name: str) -> Path | None:
    found = _hub().try_to_load_from_cache(name, ONNX_FILES[1] if name == ENGLISH else "config.json")
    folder = Path(found).parent if isinstance(found, str) else None
    return folder if folder and (is_onnx if name == ENGLISH else _has_weights)(folder) else None


def needs_download(name: str) -> bool:
    """For a name from `name_of`."""
    local = name == CORPUS or name.startswith(_FUNCTION) or local_paths.is_alias(name)
    return not local and _cached(_hub_name(name)) is None


def download(name: str, announce: Callable[[str], object], progress: Progress | None = None) -> None:
    """Fetch a hub model's weights and tokenizer, and never its code. `announce` is first told the size."""
    _need_extra(_hub_name(name))
    hub = _hub()
    from huggingface_hub.errors import HfHubHTTPError
    from tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *_: Any, initial: int = 0, **__: Any) -> None:
            super().__init__(file=io.StringIO(), initial=initial)

        def update(self, n: float | None = 1) -> None:
            self.n += n or 0
            if progress:
                progress("Downloading the encoder", min(done + int(self.n), total), total)

    try:
        sizes = _files(name)
        done, total = 0, sum(sizes.values())
        announce(f"Downloading the encoder {name} from the Hugging Face hub: {total / 1e6:,.0f} MB.")
        for file, size in sizes.items():
            hub.hf_hub_download(name, file, tqdm_class=Bar)
            done += size
    except Dw2vError:
        raise
    except Exception as error:  # the hub's client lets through the errors of its HTTP library and of the disk
        refusal = error if isinstance(error, HfHubHTTPError) else error.__cause__
        if isinstance(refusal, HfHubHTTPError) and refusal.response.status_code in (401, 403, 404):
            raise Dw2vError(
                f"The hub has no model “{name}” that is open to you, and there is no such folder. Check its spelling."
            ) from None
        reason = str(error).strip().partition("\n")[0][:120].rstrip(".")
        raise Dw2vError(
            f"The encoder “{name}” could not be downloaded ({reason}). Check the network and try again, "
            f"or go on with {named('encoder', CORPUS)}."
        ) from None


def _files(name: str) -> dict[str, int]:
    """With their sizes. The weights come last, so a model that has them is whole."""
    hub = _hub()
    if name == ENGLISH:
        return {file: hub.get_hf_file_metadata(hub.hf_hub_url(name, file)).size or 0 for file in ONNX_FILES}
    listed = {each.path: each.size for each in hub.list_repo_tree(name) if hasattr(each, "size")}
    settings, *kinds = (
        [file for file in listed if any(map(Path(file).match, patterns))]
        for patterns in (_SETTINGS, *([each] for each in _WEIGHTS))
    )
    if not any(kinds) or "config.json" not in settings:
        raise Dw2vError(f"The hub model “{name}” has no weights that transformers reads. Choose another encoder.")
    return {file: listed[file] for file in [*settings, *next(filter(None, kinds))]}
