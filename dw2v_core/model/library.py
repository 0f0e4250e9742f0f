"""The user's models: the folders under DW2V_HOME/models, and the names that training runs have reserved."""

import contextlib
import itertools
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

import psutil

from dw2v_core.config.installation import BUILT_IN
from dw2v_core.disk import storage
from dw2v_core.errors import Dw2vError
from dw2v_core.model.folder import is_model
from dw2v_core.model.manifest import read_manifest
from dw2v_core.model.model import Model, opened
from dw2v_core.model.names import RESERVED, find_folder, has_other_text, models_folder, name_of
from dw2v_core.model.opened import OpenModel


def list_models() -> dict[str, Path]:
    folders = [*models_folder().glob("[!.]*"), find_folder(BUILT_IN)]
    found = {name_of(folder): folder for folder in folders if is_model(folder)}
    return dict(sorted(found.items(), key=lambda item: item[0].lower()))


def _marks_as_letters(name: str) -> str:
    """Vowel signs, accents and joiners are parts of words in many scripts, but `re` does not count them as letters."""
    return "".join("a" if unicodedata.category(each)[0] == "M" or each in "\u200c\u200d" else each for each in name)


def folder_for(name: str) -> Path:
    if not re.fullmatch(r"\w([\w .-]{0,58}\w)?", _marks_as_letters(name)):
        raise Dw2vError("A model's name is up to 60 letters, digits, spaces, dots and dashes, such as speeches-5y.")
    return find_folder(name) if name == BUILT_IN else models_folder() / name


def key_in(folder: Path) -> str:
    """What tells the model in this folder from any other, whatever its name. Empty if none can be read."""
    return next(iter(keys_in(folder)), "")


def keys_in(folder: Path) -> list[str]:
    """Its key, and those that it had before tables were joined to it. What was made with any of them applies to it."""
    try:
        manifest = read_manifest(folder)
    except (OSError, ValueError, KeyError, TypeError):
        return []
    return [manifest.key, *manifest.joined_from]


def holding(key: str) -> Path | None:
    """The folder of the user's that holds this model."""
    return next((folder for folder in list_models().values() if key_in(folder) == key), None)


def reference(folder: Path) -> str:
    """How a command names this model: by name if it is among the user's, else by its folder."""
    name = name_of(folder)
    here = Path(name)  # a command looks in the working folder first
    shadowed = is_model(here) and here.resolve() != folder.resolve()
    return name if find_folder(name) == folder and not shadowed else str(folder)


@contextlib.contextmanager
def changing() -> Iterator[None]:
    """Held from looking at the names until one is taken or given up."""
    with storage.explained_disk_errors(), storage.lock(models_folder()):
        models_folder().mkdir(exist_ok=True)
        yield


def _reservation(name: str) -> Path:
    return models_folder() / f".{name}.reserved"


def reserve(name: str, process_id: int) -> None:
    """Keep a name for as long as this process lives. Call it under `changing()`."""
    # With its start time, a process id cannot be mistaken for a later process's.
    storage.write_json(_reservation(name), [process_id, psutil.Process(process_id).create_time()])


def release(name: str) -> None:
    with contextlib.suppress(OSError):  # it lapses with its process anyway
        _reservation(name).unlink()


def holder(name: str) -> psutil.Process | None:
    """The living process that has reserved this name."""
    with contextlib.suppress(OSError, ValueError, psutil.Error):
        process_id, started = storage.read_json(_reservation(name))
        process = psutil.Process(process_id)
        if abs(process.create_time() - started) < 1 and process.status() != psutil.STATUS_ZOMBIE:
            return process
    return None


def _is_reserved(name: str, of_built_in_text: bool) -> bool:
    return name in RESERVED and not (name == BUILT_IN and of_built_in_text)


def check_free(name: str, of_built_in_text: bool = False) -> None:
    if _is_reserved(name, of_built_in_text):
        raise Dw2vError(f"{name} is the name of a built-in model. Choose another name.")
    if os.path.lexists(folder_for(name)):
        raise Dw2vError(f"There is already a model called {name}. Choose another name.")
    if holder(name):
        raise Dw2vError(f"A model called {name} is being trained. Choose another name, or cancel that run.")


def free_name(hint: str) -> str:
    """A valid name like `hint` that no model or training run has."""
    name = Path(os.path.abspath(hint)).name if hint else ""  # noqa: PTH100 (“.” has a name too)
    stem = name if os.path.isdir(hint) else name.split(".")[0]  # noqa: PTH112 (never raises)
    base = "-".join(stem[slice(*word.span())] for word in re.finditer(r"\w+", _marks_as_letters(stem)))
    base = base[:50].strip("-") or "corpus"
    names = (base if number == 1 else f"{base}-{number}" for number in itertools.count(1))
    allowed = (name for name in names if not _is_reserved(name, hint == BUILT_IN))
    return next(name for name in allowed if not os.path.lexists(folder_for(name)) and not holder(name))


def add(model: Model, hint: str) -> Path:
    """Save a model in the folder that already holds it, or else under a free name like `hint`."""
    with changing():
        target = holding(opened(model).manifest.key) or folder_for(free_name(hint))
        model.save(target)  # the same model, which may be damaged
    return target


def add_reserved(model: Model, name: str) -> Path:
    """Save a model under the name reserved for it, or beside whatever was put there meanwhile."""
    with changing():
        target = folder_for(free_name(name) if os.path.lexists(folder_for(name)) else name)
        model.save(target)
    return target


def _still_there(name: str, key: str) -> Path:
    folder = list_models().get(name)
    if folder is None:
        raise Dw2vError(f"The model {name} was renamed or deleted meanwhile. Reload the page to see your models.")
    if key_in(folder) != key:
        raise Dw2vError(f"{name} is another model by now, so it was left alone. Reload the page to see your models.")
    return folder


def rename(name: str, key: str, new_name: str) -> None:
    """`key` is that of the model that the user saw under `name`."""
    with changing():
        folder = _still_there(name, key)
        if new_name != name:
            with storage.lock(folder_for(new_name)):
                check_free(new_name, of_built_in_text=not has_other_text(folder))
                folder.rename(folder_for(new_name))


def replace(name: str, key: str, model: OpenModel) -> None:
    """`key` is that of the model that the user saw under `name`."""
    with changing():
        model.save(_still_there(name, key))


def delete(name: str, key: str) -> None:
    """`key` is that of the model that the user saw under `name`."""
    with changing():
        folder = _still_there(name, key)
        with storage.lock(folder), storage.scratch_in(folder.parent) as scratch:
            # Renamed first, so that an interrupted deletion leaves no half model in the list.
            folder.rename(scratch / name)
