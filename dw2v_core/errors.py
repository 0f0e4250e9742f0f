"""What dw2v raises and warns about. Every message says what happened and what to do next."""

from collections.abc import Sequence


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
