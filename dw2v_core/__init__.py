"""Dynamic word embeddings: how words change their meaning over time."""

# Editors and type checkers read __init__.pyi and plot.pyi instead. `python tests/stubs.py` writes them.

import importlib
from typing import Any

from dw2v_core.analyses import BY_FUNCTION
from dw2v_core.config.installation import __version__
from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError, Dw2vWarning, UnknownWordError

# Imported on first use, so that `dw2v --help` does not wait for numpy and pandas.
_MODULES = {
    "Model": "model.model",
    "Study": "report.study",
    "export_vectors": "exchange.exporting",
    "import_vectors": "exchange.importing",
    "load": "model.model",
    "train": "training.pipeline",
}
__all__ = ["Dw2vError", "Dw2vWarning", "Settings", "UnknownWordError", "__version__", "plot"]
__all__ += [*_MODULES, *BY_FUNCTION]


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
