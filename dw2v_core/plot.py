"""Each analysis as a picture, under the name of the function that gives its table: `plot.trajectory(model, "war")`."""

from typing import Any

from dw2v_core.analyses import BY_FUNCTION
from dw2v_core.analyses.functions import picture_function
from dw2v_core.analyses.picture import Picture

__all__ = ["Picture", *sorted(BY_FUNCTION)]


def __getattr__(name: str) -> Any:
    if name not in BY_FUNCTION:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return globals().setdefault(name, picture_function(BY_FUNCTION[name]))


def __dir__() -> list[str]:
    return __all__
