"""The study's named lists of words, and its named sets of a column's values."""

import itertools
from collections.abc import Sequence
from pathlib import Path

from dw2v_core.errors import Dw2vError
from dw2v_core.study import file
from dw2v_core.study.records import Contents, Named


def _section(study: Contents, column: str | None) -> Named:
    return study.lists if column is None else study.sets.setdefault(column.lower(), {})


def _made_on(study: Contents, column: str | None) -> Named:
    return study.made_on.setdefault((column or "").lower(), {})


def read(path: Path, column: str | None = None, model_keys: frozenset[str] | None = None) -> Named:
    """The word lists, or the sets of this column's values. With `model_keys`, those kept on one of these models."""
    study = file.read(path)
    made_on = _made_on(study, column)
    return {
        name: members
        for name, members in _section(study, column).items()
        if members and (model_keys is None or model_keys.intersection(made_on.get(name, ())))
    }


def keep(path: Path, name: str, members: Sequence[str], column: str | None = None, model_key: str = "") -> None:
    if not (name := name.strip()):
        raise Dw2vError("Give it a name first.")
    members = list(dict.fromkeys(members))
    with file.updating(path) as study:
        if _section(study, column).setdefault(name, members) != members:
            raise Dw2vError(f"The name “{name}” is taken. Choose another, or remove that one first.")
        if model_key:
            made_on = _made_on(study, column)
            made_on[name] = sorted({*made_on.get(name, ()), model_key})


def merge(study: Contents, theirs: Contents) -> None:
    """Add another study's lists and sets. One whose name is taken by other members is numbered, as in “fruit (2)”."""
    for column, named in [(None, theirs.lists), *theirs.sets.items()]:
        own = _section(study, column)
        for name, members in named.items():
            names = itertools.chain([name], (f"{name} ({number})" for number in itertools.count(2)))
            own[next(each for each in names if own.get(each, members) == members)] = members


def remove(path: Path, name: str, column: str | None = None) -> None:
    with file.updating(path) as study:
        _section(study, column).pop(name, None)
        _made_on(study, column).pop(name, None)
