"""Dynamic word embeddings: how words change their meaning over time."""

import importlib
from typing import TYPE_CHECKING, Any

from dw2v_core.errors import Dw2vError, Dw2vWarning, UnknownWordError
from dw2v_core.settings import Settings
from dw2v_core.version import __version__

if TYPE_CHECKING:
    from dw2v_core.analysis.change.ranking import changes
    from dw2v_core.evaluation.evaluating import evaluate
    from dw2v_core.exchange.exporting import export_vectors
    from dw2v_core.exchange.importing import import_vectors
    from dw2v_core.keywords.extraction import extract_keywords
    from dw2v_core.model.model import Model, load
    from dw2v_core.training.pipeline import train

__all__ = [
    "Dw2vError",
    "Dw2vWarning",
    "Model",
    "Settings",
    "UnknownWordError",
    "__version__",
    "changes",
    "evaluate",
    "export_vectors",
    "extract_keywords",
    "import_vectors",
    "load",
    "train",
]

# Imported on first use, so that `dw2v --help` does not wait for numpy and pandas.
_MODULES = {
    "Model": "model.model",
    "changes": "analysis.change.ranking",
    "evaluate": "evaluation.evaluating",
    "export_vectors": "exchange.exporting",
    "extract_keywords": "keywords.extraction",
    "import_vectors": "exchange.importing",
    "load": "model.model",
    "train": "training.pipeline",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"{__name__}.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
