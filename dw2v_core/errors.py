"""What dw2v raises and warns about. Every message says what happened and what to do next."""

import contextlib
import sys
import traceback
import warnings
from collections.abc import Iterator, Sequence
from contextvars import ContextVar

_COLLECTED: ContextVar[list[str] | None] = ContextVar("collected_warnings", default=None)


class Dw2vError(ValueError):
    """A problem the user can mend; commands and pages show it without a traceback."""


class UnknownWordError(Dw2vError, KeyError):
    """A word outside the vocabulary, with the closest spellings that are inside it."""

    def __init__(self, reason: str, suggestions: Sequence[str] = (), typed: str = "") -> None:
        super().__init__(reason)
        self.reason = reason
        self.typed = typed
        self.suggestions = list(suggestions)

    def __str__(self) -> str:
        return self.reason + (f" Did you mean: {', '.join(self.suggestions)}?" if self.suggestions else "")


class Dw2vWarning(UserWarning):
    """An answer was given, but there is a reason to doubt it."""


def warn(message: str) -> None:
    """Raise a Dw2vWarning, or hand it to whoever is collecting them in this thread."""
    if (collected := _COLLECTED.get()) is None:
        modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(sys._getframe()))
        caller = next((level for level, name in enumerate(modules, 1) if not name.startswith("dw2v_core")), 1)
        warnings.warn(message, Dw2vWarning, stacklevel=caller)
    elif message not in collected:
        collected.append(message)


@contextlib.contextmanager
def collected_warnings() -> Iterator[list[str]]:
    """This thread's warnings, each once. `warnings.catch_warnings` would mix those of several threads."""
    collected: list[str] = []
    token = _COLLECTED.set(collected)
    try:
        yield collected
    finally:
        _COLLECTED.reset(token)


OUT_OF_MEMORY = (
    "This machine ran out of memory. Close other programs and try again: finished steps are kept. "
    "Training needs less with a smaller vocabulary, shorter periods or fewer dimensions."
)
