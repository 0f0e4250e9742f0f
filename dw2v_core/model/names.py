"""Which folder a model's name means. The names of the built-in models always mean those."""

from pathlib import Path

from dw2v_core.config.installation import BUILT_IN
from dw2v_core.corpus.facts import Outline
from dw2v_core.disk import storage
from dw2v_core.model import headlines

RESERVED = (BUILT_IN, headlines.NAME)
# Follows the name of a user's model that is stored under a reserved name. No other name can hold brackets.
YOURS = " (yours)"


def models_folder() -> Path:
    return storage.home() / "models"


def has_other_text(folder: Path) -> bool:
    """Whether this is a model of anything but the built-in addresses."""
    try:
        return storage.read_record(folder / "corpus.json", Outline).source.inputs != [BUILT_IN]
    except FileNotFoundError:
        return storage.is_model(folder)  # imported vectors
    except (OSError, ValueError, KeyError, TypeError):  # opening it says that it is damaged
        return False


def find_folder(name: str) -> Path:
    """Where the model of this name is, or would be."""
    if name == headlines.NAME:
        return headlines.place()
    if name == BUILT_IN:
        usual, aside = models_folder() / name, headlines.place().with_name(name)
        return aside if aside.exists() or has_other_text(usual) else usual
    stored = name.removesuffix(YOURS)
    return models_folder() / (stored if stored in RESERVED else name)


def name_of(folder: Path) -> str:
    """The inverse of `find_folder`."""
    is_displaced = folder.parent == models_folder() and find_folder(folder.name) != folder
    return folder.name + YOURS if is_displaced else folder.name
