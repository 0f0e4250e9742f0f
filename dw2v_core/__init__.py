"""Dynamic word embeddings: how words change their meaning over time."""

import importlib
from typing import TYPE_CHECKING, Any

from dw2v_core.analyses import BY_FUNCTION
from dw2v_core.config.installation import __version__
from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError, Dw2vWarning, UnknownWordError

if TYPE_CHECKING:
    from dw2v_core import plot
    from dw2v_core.exchange.exporting import export_vectors
    from dw2v_core.exchange.importing import import_vectors
    from dw2v_core.model.model import Model, load
    from dw2v_core.training.pipeline import train

__all__ = [
    "Dw2vError",
    "Dw2vWarning",
    "Model",
    "Settings",
    "UnknownWordError",
    "__version__",
    "export_vectors",
    "import_vectors",
    "load",
    "plot",
    "train",
]
__all__ += sorted(BY_FUNCTION)

# Imported on first use, so that `dw2v --help` does not wait for numpy and pandas.
_MODULES = {
    "Model": "model.model",
    "export_vectors": "exchange.exporting",
    "import_vectors": "exchange.importing",
    "load": "model.model",
    "train": "training.pipeline",
}


def __getattr__(name: str) -> Any:
    if name == "plot":
        return importlib.import_module(f"{__name__}.plot")
    if name in _MODULES:
        return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)
    if name in BY_FUNCTION:
        from dw2v_core.analyses.functions import table_function

        return globals().setdefault(name, table_function(BY_FUNCTION[name]))
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
