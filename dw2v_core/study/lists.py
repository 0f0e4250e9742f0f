"""The study's sections `lists`, of words by name, and `sets`, of a column's values by column and name.

The section `made_on` has the keys of the models on which each was kept, by column ("" for words) and name.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dw2v_core.errors import Dw2vError
from dw2v_core.study import file

Named = dict[str, list[str]]
SECTIONS = {"lists": Named, "sets": dict[str, Named]}


def _section(path: Path, study: dict[str, Any], column: str | None) -> Named:
    name = "lists" if column is None else "sets"
    found = file.section(path, study, name, SECTIONS[name])
    return found if column is None else found.setdefault(column.lower(), {})


def _made_on(path: Path, study: dict[str, Any], column: str | None) -> Named:
    return file.section(path, study, "made_on", dict[str, Named]).setdefault((column or "").lower(), {})


def read(path: Path, column: str | None = None, model_keys: frozenset[str] | None = None) -> Named:
    """The word lists, or the sets of this column's values. With `model_keys`, those kept on one of these models."""
    study = file.read(path)
    made_on = _made_on(path, study, column)
    return {
        name: members
        for name, members in _section(path, study, column).items()
        if members and (model_keys is None or model_keys.intersection(made_on.get(name, ())))
    }


def keep(path: Path, name: str, members: Sequence[str], column: str | None = None, model_key: str = "") -> None:
    if not (name := name.strip()):
        raise Dw2vError("Give it a name first.")
    members = list(dict.fromkeys(members))
    with file.updating(path) as study:
        if _section(path, study, column).setdefault(name, members) != members:
            raise Dw2vError(f"The name “{name}” is taken. Choose another, or remove that one first.")
        if model_key:
            made_on = _made_on(path, study, column)
            made_on[name] = sorted({*made_on.get(name, ()), model_key})


def remove(path: Path, name: str, column: str | None = None) -> None:
    with file.updating(path) as study:
        _section(path, study, column).pop(name, None)
        _made_on(path, study, column).pop(name, None)
