"""Which corpus a model is of, so that saving never replaces the model of another unasked."""

import contextlib
import hashlib
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dw2v_core.config.installation import BUILT_IN
from dw2v_core.disk import storage
from dw2v_core.errors import Dw2vError, named

# Beside the manifest and not in it, since the same text read from two places is one cached model.
FILE = "origin.txt"


@dataclass(frozen=True)
class Origin:
    content: str  # a hash of the text: the same when the files move, or the settings change
    places: frozenset[str]  # hashes of the files' paths: the same when the files are edited
    names: tuple[str, ...] = ()
    early: bool = False  # saved by a release that recorded neither hash, so only the files' names can be compared

    @classmethod
    def of_text(cls, source: dict[str, Any], places: frozenset[str]) -> "Origin":
        names = tuple(name for name in source.get("inputs", []) if name != "DataFrame")
        return cls(source.get("content", source["key"]), places, names, "content" not in source)

    @classmethod
    def of_model(cls, folder: Path, places: frozenset[str]) -> "Origin":
        if (folder / "corpus.json").exists():
            return cls.of_text(storage.read_json(folder / "corpus.json")["source"], places)
        manifest = storage.read_json(folder / storage.MANIFEST)
        return cls(manifest["key"], places)

    def continues(self, earlier: "Origin") -> bool:
        if self.content == earlier.content:
            return True
        if self.places and earlier.places:  # files may have been added or taken away
            return self.places <= earlier.places or earlier.places <= self.places
        return earlier.early and bool(self.names) and self.names == earlier.names


def places_of(paths: Iterable[object]) -> frozenset[str]:
    """Hashed, so that a model that is passed on does not show its maker's folders."""
    given = (path for path in paths if isinstance(path, str | os.PathLike))
    whole = (BUILT_IN if path == BUILT_IN else storage.user_path(path).resolve() for path in given)
    return frozenset(hashlib.sha256(os.fsencode(path)).hexdigest()[:20] for path in whole)


def read_places(folder: Path) -> frozenset[str]:
    with contextlib.suppress(OSError, ValueError):
        return frozenset((folder / FILE).read_text("ascii").split())
    return frozenset()


def write_places(folder: Path, places: frozenset[str]) -> None:
    if places and places != read_places(folder):
        (folder / FILE).write_text("\n".join(sorted(places)), "ascii")


def check_same_corpus(target: Path, origin: Origin) -> None:
    if not storage.is_model(target):
        return
    places = read_places(target)
    try:
        earlier = Origin.of_model(target, places)
    except (ValueError, KeyError, TypeError):  # damaged, and training it again is how it is mended
        earlier = Origin("", places)
    if not origin.continues(earlier):
        of = f" ({earlier.names[0]}{', …' * (len(earlier.names) > 1)})" if earlier.names else ""
        raise Dw2vError(
            f"{target} holds a model of another corpus{of}, so it was left alone. "
            f"Choose another folder, or replace it with {named('overwrite', True)}."
        )
