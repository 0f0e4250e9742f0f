"""What dw2v raises and warns about. Every message says what happened and what to do next."""

import contextlib
import errno
import json
import re
import sys
import traceback
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import NamedTuple
from urllib.parse import quote, unquote

_COLLECTED: ContextVar[list[str] | None] = ContextVar("collected_warnings", default=None)
# An option's name and value between two Unicode noncharacters. Saved notes hold these marks, so they are part of the
# model format. Some saved marks have a second name, which is skipped.
_MARK = re.compile("\ufdd0([a-z_]+):(?:[a-z_]+:)?([\\w%.~-]+)\ufdd1")


class Mention(NamedTuple):
    """An option that a message names, perhaps with a value."""

    name: str
    value: str | float | bool | None


Namer = Callable[[Mention], str]


def named(name: str, value: str | float | bool | None = None) -> str:
    """A placeholder for an option in a message. `worded` turns it into a keyword, a flag or a control's label."""
    return f"\ufdd0{name}:{quote(json.dumps(value), safe='')}\ufdd1"


def as_keyword(option: Mention) -> str:
    if option.value is None:
        return f"`{option.name}`"
    value = json.dumps(option.value, ensure_ascii=False) if isinstance(option.value, str) else option.value
    return f"{option.name}={value}"


def worded(message: str, namer: Namer = as_keyword) -> str:
    return _MARK.sub(lambda mark: namer(option) if (option := _mention(mark)) else mark[0], message)


def mentions(message: str) -> list[Mention]:
    return [each for each in map(_mention, _MARK.finditer(message)) if each]


def _mention(mark: re.Match[str]) -> Mention | None:
    try:
        return Mention(mark[1], json.loads(unquote(mark[2])))
    except ValueError:  # a user's text that only looks like a mark
        return None


class _Marked(Exception):
    """Its text names options as Python keywords. `marked` keeps the placeholders for the command and the page."""

    def __init__(self, message: str = "") -> None:
        super().__init__(worded(message))
        self.marked = message

    def __str__(self) -> str:
        return worded(self.marked)

    @property
    def options(self) -> list[str]:
        """The keywords of the options that the message names."""
        return list(dict.fromkeys(each.name for each in mentions(self.marked)))


class Dw2vError(_Marked, ValueError):
    """The error that dw2v raises for a problem that you can fix, such as a bad argument or an unreadable file.

    It is a kind of `ValueError`. Its message says what happened and what to do next, and the commands and the app show
    it without a traceback.

    Attributes
    ----------
    options
        The names of the keyword arguments that the message mentions.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> try:
    ...     dw2v.trajectory(model, "energy", neighbors=0)
    ... except dw2v.Dw2vError as error:
    ...     print(error, error.options)
    """


class NoTextError(Dw2vError):
    """The model lacks the original text, which the answer needs."""


class UnknownWordError(Dw2vError, KeyError):
    """The error that dw2v raises for a word that the model does not have.

    It is a kind of `Dw2vError`, and also a kind of `KeyError`.

    Attributes
    ----------
    suggestions
        The words of the vocabulary that have the most similar spellings.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> try:
    ...     model.most_similar("enrgy", 2005)
    ... except dw2v.UnknownWordError as error:
    ...     print(error.suggestions)
    """

    def __init__(self, reason: str, suggestions: Sequence[str] = (), typed: str = "") -> None:
        self.suggestions = list(suggestions)
        super().__init__(reason + (f" Did you mean: {', '.join(self.suggestions)}?" if self.suggestions else ""))
        self.reason = worded(reason)
        self.marked_reason = reason
        self.typed = typed


class Dw2vWarning(_Marked, UserWarning):
    """The warning that dw2v issues when it gives a result that you have reason to doubt.

    For example, a word may have too few occurrences for a reliable vector. `train` also issues this warning for
    anything that it dropped or assumed while reading the text. It is a kind of `UserWarning`, so Python's warning
    filters apply.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings():
    ...     warnings.simplefilter("ignore", dw2v.Dw2vWarning)
    ...     model = dw2v.train("sotu")
    """


def warn(message: str) -> None:
    """Raise a Dw2vWarning, or hand it to whoever is collecting them in this thread."""
    if (collected := _COLLECTED.get()) is None:
        modules = (frame.f_globals.get("__name__", "") for frame, _ in traceback.walk_stack(sys._getframe()))
        caller = next((level for level, name in enumerate(modules, 1) if not name.startswith("dw2v_core")), 1)
        warnings.warn(Dw2vWarning(message), stacklevel=caller)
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


DISK_FULL = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
OUT_OF_MEMORY = (
    "This machine ran out of memory. Close other programs and try again: finished steps are kept. "
    "Training needs less with a smaller vocabulary, shorter periods or fewer dimensions."
)


def first_line(error: BaseException) -> str:
    """Another library's error, to quote in a sentence."""
    return str(error).strip().partition("\n")[0][:200].rstrip(".")


def listed(names: Sequence[str], most: int = 6) -> str:
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown
