"""`export_vectors`: a model → files that other tools read."""

import filecmp
import os
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from dw2v_core.config.checks import checked
from dw2v_core.disk.files import output_folder, whole_files
from dw2v_core.errors import Dw2vError, listed, named, warn
from dw2v_core.exchange import EXPORT_FORMATS, parquet
from dw2v_core.exchange.word2vec import write_word2vec
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.model import Model, opened
from dw2v_core.model.opened import OpenModel


@checked
def export_vectors(
    model: Model | str | os.PathLike[str],
    folder: str | os.PathLike[str],
    *,
    format: str = "word2vec",
    periods: str | int | Sequence[object] | None = None,
    min_count: int = 1,
    overwrite: bool = False,
) -> list[Path]:
    """Write a model's word vectors to files that other tools, such as gensim, can read.

    Parameters
    ----------
    model
        The model, or its folder or name.
    folder
        The folder in which to write the files.
    format
        `"word2vec"` writes a text file for each period, `"word2vec-binary"` a binary file for each period, and
        `"parquet"` one table for all periods.
    periods
        The period, or a list of the periods, to write. The default is all of them.
    min_count
        The number of times that a word must occur in a period to be written for it. A word without a vector in a period
        is always left out.
    overwrite
        Replace existing files that have the same names but other contents. By default, nothing is written if there is
        such a file.

    Returns
    -------
    list of pathlib.Path
        These are the files that were written.

    Examples
    --------
    >>> files = dw2v.export_vectors(dw2v.train("sotu"), "vectors")
    """
    if format not in EXPORT_FORMATS:
        raise Dw2vError(f"There is no format “{format}”. Choose one of: {', '.join(EXPORT_FORMATS)}.")
    source = opened(model)
    if min_count < 0:
        raise Dw2vError(f"{named('min_count')} must be 0 or more, not {min_count}.")
    if min_count > 1 and not source.can(Capability.COUNTS):
        raise Dw2vError(f"{named('min_count')} needs counts, and these imported vectors have none. Leave it out.")
    names = [periods] if isinstance(periods, str | int) else source.periods if periods is None else periods
    rows = {
        period: _word_ids(source, period, min_count) for period in sorted({source.period_index(name) for name in names})
    }
    if not rows:
        raise Dw2vError("No period was chosen. Name some, or leave `periods` out for all.")
    if empty := [source.periods[period] for period, ids in rows.items() if not len(ids)]:
        lack = f"No word has {min_count:,} or more occurrences in {listed(empty)}"
        if len(empty) == len(rows):
            raise Dw2vError(f"{lack}. Lower {named('min_count')}, or choose other periods.")
        warn(f"{lack}, so nothing is written for that time.")
        rows = {period: ids for period, ids in rows.items() if len(ids)}
    binary = format == "word2vec-binary"
    files = ["vectors.parquet"]
    if format != "parquet":
        files = [stem + (".bin" if binary else ".txt") for stem in _stems([source.periods[each] for each in rows])]
    folder = output_folder(folder)
    targets = [folder / name for name in files]
    with whole_files(targets) as scratch:
        if format == "parquet":
            parquet.write_parquet(scratch[0], source, rows)
        else:
            for path, (period, ids) in zip(scratch, rows.items(), strict=True):
                _write_period(path, source, period, ids, binary)
        # An earlier export is not replaced unasked either: its other periods would stay, mixed with the new ones.
        for path, target in zip(scratch, targets, strict=True):
            if not overwrite and target.exists() and not filecmp.cmp(path, target, shallow=False):
                raise Dw2vError(
                    f"{target} exists and holds something else, so nothing was written. "
                    f"Choose another folder, or replace it with {named('overwrite', True)}."
                )
    return targets


def _word_ids(model: OpenModel, period: int, min_count: int) -> np.ndarray:
    """Commonest first, which gensim's `limit` and `restrict_vocab` rely on."""
    ids = np.flatnonzero(model.present(period, min_count=min_count))
    return ids if model.counts is None else ids[np.argsort(-model.counts[period, ids].astype(np.int64), kind="stable")]


def _stems(labels: list[str]) -> list[str]:
    stems = [re.sub(r"\W+", "-", label).strip("-")[:50] for label in labels]
    if all(stems) and len({stem.lower() for stem in stems}) == len(stems):
        return stems
    return [f"{number}-{stem}" for number, stem in enumerate(stems, 1)]


def _write_period(path: Path, model: OpenModel, period: int, ids: np.ndarray, binary: bool) -> None:
    spelled: dict[str, int] = {}
    for index, word in zip(ids, model.names(ids), strict=True):
        spelled.setdefault(re.sub(r"\s", "_", word), index)  # of "a b" and "a_b", the commoner
    with path.open("wb") as file:
        write_word2vec(file, list(spelled), np.asarray(model.vectors[period, list(spelled.values())]), binary)
