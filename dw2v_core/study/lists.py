"""The study's sections `lists`, of words by name, and `sets`, of a column's values by column and name."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from typeguard import CollectionCheckStrategy, TypeCheckError, check_type

from dw2v_core.errors import Dw2vError
from dw2v_core.study import file

Named = dict[str, list[str]]


def _section(path: Path, study: dict[str, Any], column: str | None) -> Named:
    name, kind = ("lists", Named) if column is None else ("sets", dict[str, Named])
    try:
        check_type(study.setdefault(name, {}), kind, collection_check_strategy=CollectionCheckStrategy.ALL_ITEMS)
    except TypeCheckError:
        raise file.damaged(path, f"its {name} are not as dw2v writes them") from None
    return study[name] if column is None else study[name].setdefault(column.lower(), {})


def read(path: Path, column: str | None = None) -> Named:
    """The word lists, or the sets of this column's values."""
    return {name: members for name, members in _section(path, file.read(path), column).items() if members}


def keep(path: Path, name: str, members: Sequence[str], column: str | None = None) -> None:
    if not (name := name.strip()):
        raise Dw2vError("Give it a name first.")
    members = list(dict.fromkeys(members))
    with file.updating(path) as study:
        if _section(path, study, column).setdefault(name, members) != members:
            raise Dw2vError(f"The name “{name}” is taken. Choose another, or remove that one first.")


def remove(path: Path, name: str, column: str | None = None) -> None:
    with file.updating(path) as study:
        _section(path, study, column).pop(name, None)
