"""Commands written so that the user can paste them: for PowerShell on Windows, and for bash or zsh elsewhere."""

import re
import shlex
import sys
from collections.abc import Sequence

BASH, POWERSHELL = "bash", "powershell"  # also their names for syntax highlighting

# PowerShell cuts a word that starts with one dash at a dot or a colon.
_PLAIN = re.compile(r"(--|\w|\.)[\w./\\:=-]*|-\w+", re.ASCII)
_SINGLE_QUOTE = re.compile("['‘’‚‛]")  # each of these ends a string in PowerShell
# Before version 7.3, PowerShell drops an empty argument, and does not escape quotes or a backslash before its own.
_MANGLED = re.compile(r'\A\Z|"|\s.*\\\Z', re.DOTALL)


def current() -> str:
    return POWERSHELL if sys.platform == "win32" else BASH


def quote(word: str, shell: str | None = None) -> str:
    """One argument, for a message that shows only a part of a command."""
    if (shell or current()) == BASH:
        return shlex.quote(word)
    return word if _PLAIN.fullmatch(word) else "'" + _SINGLE_QUOTE.sub(r"\g<0>\g<0>", word) + "'"


def command(words: Sequence[str], shell: str | None = None) -> str:
    """The line that runs the program `words[0]` with exactly the other words as its arguments."""
    shell = shell or current()
    if shell == BASH:
        return shlex.join(words)
    line = " ".join(quote(_escaped(word) if _MANGLED.search(word) else word, shell) for word in words)
    if line.startswith("'"):  # a string is run only when asked
        line = f"& {line}"
    if any(map(_MANGLED.search, words)):  # newer versions must not escape it a second time
        return f"& {{ $PSNativeCommandArgumentPassing = 'Legacy'; {line} }}"
    return line


def _escaped(word: str) -> str:
    """As a Windows program reads it. A quote is doubled, since PowerShell 5.1 miscounts those after a backslash."""
    return '"' + re.sub(r'(\\+)(?="|\Z)', r"\1\1", word).replace('"', '""') + '"'
