"""Arrays of an opened folder that can be let go of, since Windows neither renames nor deletes what is mapped."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

Array = TypeVar("Array")


class MappedArray(Generic[Array]):
    """An attribute that holds the .npy file of its own name, from its owner's `files`. It is mapped when needed."""

    def __init__(self, read: Callable[[Path], Any], *, optional: bool = False) -> None:
        self._read, self._optional = read, optional

    def __set_name__(self, kind: type, name: str) -> None:
        self._name = name

    def __get__(self, owner: Any, kind: type | None = None) -> Array:
        if owner is None:
            return self  # type: ignore[return-value]
        file = f"{self._name}.npy"
        with owner.files.reading() as folder:
            array: Any = None if self._optional and file not in owner.manifest.files else self._read(folder / file)
        vars(owner)[self._name] = array  # found there from now on, with no call to this method
        return array


def map_arrays(owner: object) -> None:
    """All at once, so that damage shows on opening."""
    for name in _names(owner):
        getattr(owner, name)


def unmap_arrays(owner: object) -> None:
    for name in _names(owner):
        vars(owner).pop(name, None)


def _names(owner: object) -> list[str]:
    return [name for name, member in vars(type(owner)).items() if isinstance(member, MappedArray)]
