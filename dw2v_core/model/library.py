"""The user's models: the folders under DW2V_HOME/models."""

import re
import shutil
from pathlib import Path

from dw2v_core import storage
from dw2v_core.errors import Dw2vError
from dw2v_core.model.folder import MANIFEST, is_model

BUILT_IN = "sotu"


def models_folder() -> Path:
    return storage.home() / "models"


def list_models() -> dict[str, Path]:
    folders = sorted(models_folder().glob("[!.]*"), key=lambda folder: folder.name.lower())
    return {folder.name: folder for folder in folders if is_model(folder)}


def folder_for(name: str) -> Path:
    if not re.fullmatch(r"\w([\w .-]{0,58}\w)?", name):
        raise Dw2vError("A model's name is up to 60 letters, digits, spaces, dots and dashes, such as speeches-5y.")
    return models_folder() / name


def free_name(hint: str) -> str:
    """A valid name like `hint` that no model has."""
    base = re.sub(r"\W+", "-", Path(hint).name.split(".")[0]).strip("-")[:50].strip("-") or "corpus"
    names = (base if number == 1 else f"{base}-{number}" for number in range(1, 10**6))
    return next(name for name in names if not folder_for(name).exists())


def rename(name: str, new_name: str) -> None:
    target = folder_for(new_name)
    with storage.explained_disk_errors(), storage.lock(target):
        if target.exists():
            raise Dw2vError(f"There is already a model called {new_name}. Choose another name.")
        list_models()[name].rename(target)


def delete(name: str) -> None:
    folder = list_models()[name]
    with storage.explained_disk_errors(), storage.lock(folder):
        # Renamed first, so that an interrupted deletion leaves no half model in the list.
        gone = folder.rename(folder.with_name(f".{folder.name}.deleted"))
        gone.unlink() if gone.is_symlink() else shutil.rmtree(gone)


def place_for(key: str, hint: str) -> Path:
    """The folder that already holds the model with this key, or else a free one."""
    for folder in list_models().values():
        if key.encode() in (folder / MANIFEST).read_bytes():
            return folder
    return folder_for(free_name(hint))


def reference(folder: Path) -> str:
    """How a command names this model: by name if it is among the user's, else by its folder."""
    return folder.name if folder.parent == models_folder() else str(folder)
