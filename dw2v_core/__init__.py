"""Dynamic word embeddings: how words change their meaning over time."""

import importlib
from typing import TYPE_CHECKING

from dw2v_core.config.installation import __version__
from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError, Dw2vWarning, UnknownWordError

__all__ = [
    "Dw2vError",
    "Dw2vWarning",
    "Model",
    "Settings",
    "Study",
    "UnknownWordError",
    "__version__",
    "adopters",
    "atlas",
    "axis",
    "changes",
    "collocates",
    "compare",
    "drivers",
    "equivalents",
    "evaluate",
    "export_vectors",
    "extract_keywords",
    "groups",
    "import_vectors",
    "keyword_timeline",
    "laws",
    "load",
    "passages",
    "plot",
    "popularity",
    "senses",
    "sizes",
    "train",
    "trajectory",
]

# These and the analyses are imported on first use, so that `dw2v --help` does not wait for numpy and pandas.
_MODULES = {
    "Model": "model.model",
    "Study": "report.study",
    "export_vectors": "exchange.exporting",
    "import_vectors": "exchange.importing",
    "load": "model.model",
    "train": "training.pipeline",
}

if TYPE_CHECKING:
    from dw2v_core import plot
    from dw2v_core.analyses.functions import (
        adopters,
        atlas,
        axis,
        changes,
        collocates,
        compare,
        drivers,
        equivalents,
        evaluate,
        extract_keywords,
        groups,
        keyword_timeline,
        laws,
        passages,
        popularity,
        senses,
        sizes,
        trajectory,
    )
    from dw2v_core.exchange.exporting import export_vectors
    from dw2v_core.exchange.importing import import_vectors
    from dw2v_core.model.model import Model, load
    from dw2v_core.report.study import Study
    from dw2v_core.training.pipeline import train
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name == "plot":
            return importlib.import_module(f"{__name__}.plot")
        module = _MODULES.get(name, "analyses.functions")
        return getattr(importlib.import_module(f"{__name__}.{module}"), name)


def __dir__() -> list[str]:
    return __all__
