"""What manifest.json records about a model. A default stands for what does not apply, or what older models omit."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec

from dw2v_core.corpus.facts import Outline
from dw2v_core.corpus.periods import Period
from dw2v_core.disk import storage


@dataclass(frozen=True)
class Penalties:
    """The weights λ, τ and γ of the objective, as they were solved with."""

    ridge: float
    tau: float
    gamma: float


class Version(msgspec.Struct, frozen=True, kw_only=True):
    """The part that every format has, including those of later releases."""

    format: str
    format_version: int


class Manifest(Version, frozen=True, kw_only=True):
    dw2v_version: str
    stop_lists: int = 1  # the edition of the stop lists that it was trained with
    adaptive_edition: int = 1  # and that of the adaptive method
    key: str
    joined_from: list[str] = []  # the keys that it had before tables were joined to it
    settings: dict[str, Any] | None  # as stored; `OpenModel.settings` has them checked and upgraded
    periods: list[Period]
    shape: tuple[int, int, int]
    penalties: Penalties = Penalties(0.0, 0.0, 0.0)
    objective: list[float] | None = None  # after each pass
    imported: str | None = None  # where imported vectors came from
    corpus: Outline | None = None  # for a model that was stored without its text
    no_text: str = "imported vectors have none"  # why, if the model has no text
    stored_queries: int = 0  # so many of its last words are queries, such as phrases, solved while it had its text
    notes: list[str] = []
    files: dict[str, int]  # their sizes
    checksums: dict[str, str] = {}


def read_manifest(folder: Path) -> Manifest:
    return storage.read_record(folder / storage.MANIFEST, Manifest)
