"""A model is replaced unasked only by one that holds all of its documents, and the columns that were joined."""

from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd

from dw2v_core.corpus import joining
from dw2v_core.corpus.facts import Outline
from dw2v_core.disk import storage
from dw2v_core.errors import Dw2vError, listed, named
from dw2v_core.model import older_models
from dw2v_core.model.manifest import read_manifest
from dw2v_core.reading import shards
from dw2v_core.reading.columns import find_column

_VECTORS = "vectors.npy"


class ReplacementError(Dw2vError):
    """Saving would lose what the model in the folder holds."""


def check_nothing_lost(target: Path, new: Path) -> None:
    """`new` is the folder of a model or of a corpus. Call it under `storage.lock(target)`."""
    if not storage.is_model(target):
        return
    try:
        loss = _loss(target, new) or _lost_columns(target, new)
    except (OSError, ValueError, KeyError, TypeError):
        loss = "whose content could not be compared with the new one's"
    if loss:
        raise ReplacementError(
            f"{target} holds a model {loss}, so it was left alone. "
            f"Choose another folder, or replace it with {named('overwrite', True)}."
        )


def _lost_columns(target: Path, new: Path) -> str | None:
    """Those that came from a table, which reading the text again does not bring back."""
    try:
        old = storage.read_record(target / "corpus.json", Outline).source
    except (OSError, ValueError):  # it has no text, or a damage that training again mends
        return None
    joined = [column for join in old.joined for column in join.columns]
    if (read_manifest(target).settings or {}).get("metadata"):  # joined when the files were read
        joined = old.columns
    source = storage.read_record(new / "corpus.json", Outline).source
    kept = [*source.columns, *source.text_columns, source.date_column or ""]
    lost = [column for column in dict.fromkeys(joined) if not find_column(column, kept)]
    return f"with joined metadata that the new one lacks ({listed(lost, 5)})" if lost else None


def _loss(target: Path, new: Path) -> str | None:
    manifest = read_manifest(target)
    if storage.is_model(new) and manifest.key in read_manifest(new).joined_from:
        return None
    names = [name for name in manifest.files if name.startswith("documents/")]
    # The recorded checksums tell what a file held before any damage, which training again may thus mend.
    old = older_models.original_checksums(target, manifest, names or [_VECTORS])
    if not names:  # the vectors are all that it has, and nothing in the folder can make them again
        is_same = (new / _VECTORS).exists() and storage.checksums(new, [_VECTORS])[_VECTORS] == old[_VECTORS]
        return None if is_same else "with other vectors, and no text to train them from again"
    # Most documents come in the very same files, which need not be unpacked.
    folder = new / "documents"
    spare = storage.checksums(folder, (shard.name for shard in shards.shard_files(folder)))
    in_both = Counter(old[name] for name in names) & Counter(spare.values())
    if not (differing := _without(in_both, {target / name: old[name] for name in names})):
        return None
    others = _without(in_both, {folder / name: checksum for name, checksum in spare.items()})
    lost = int(_copies(differing).sub(_copies(others), fill_value=0).clip(lower=0).sum())
    noun = "document" if lost == 1 else "documents"
    return f"with {lost:,} {noun} that the new one lacks" if lost else None


def _without(unwanted: Counter[str], checksums: dict[Path, str]) -> list[Path]:
    """The files that remain when one is taken away for each unwanted checksum."""
    left, files = unwanted.copy(), []
    for path, checksum in checksums.items():
        left[checksum] -= 1
        if left[checksum] < 0:
            files.append(path)
    return files


def _copies(files: list[Path]) -> pd.Series:
    """How often each document occurs, by its fingerprint."""
    found = [joining.fingerprints(shards.read_table(file)) for file in files]
    return pd.Series(np.concatenate([np.empty(0, np.uint64), *found])).value_counts(sort=False)
