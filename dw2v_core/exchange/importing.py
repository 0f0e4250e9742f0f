"""`import_vectors`: vectors trained elsewhere → a model."""

import itertools
import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from threadpoolctl import threadpool_limits

from dw2v_core.compute.work import Progress
from dw2v_core.config.checks import checked
from dw2v_core.corpus.periods import labelled
from dw2v_core.disk import cache, storage
from dw2v_core.disk.npy import new_array
from dw2v_core.errors import Dw2vError, listed, named
from dw2v_core.exchange import DEFAULT_WORDS, MOST_DIMENSIONS, MOST_WORDS
from dw2v_core.exchange.discovery import find_source
from dw2v_core.exchange.sources import Source
from dw2v_core.model import folder as model_folder
from dw2v_core.model.model import Model, load
from dw2v_core.training.methods import align


@checked
def import_vectors(
    paths: str | os.PathLike[str] | Sequence[str | os.PathLike[str]],
    *,
    aligned: bool = False,
    words: str | os.PathLike[str] | None = None,
    periods: str | Sequence[object] | None = None,
    max_words: int = DEFAULT_WORDS,
    progress: Progress | None = None,
) -> Model:
    """Make a model from word vectors that were trained with another tool.

    Parameters
    ----------
    paths
        The vectors to read: word2vec files (one for each period), a HistWords folder, the `.mat` files of Yao et al.,
        or a Parquet table that `export_vectors` wrote.
    aligned
        Whether the word2vec files already share one vector space. If they do not, dw2v rotates each period onto the one
        before it (orthogonal Procrustes).
    words
        The path of the word list that belongs to `.mat` files. By default, dw2v looks for `wordIDHash.csv` near them.
    periods
        The labels of the periods, in the order of `paths`. By default, they are taken from the files.
    max_words
        The largest number of words to keep. The commonest are kept.
    progress
        A function that is called as `progress(step, done, total)` during long work. `step` names the current step, and
        `done` and `total` count its parts.

    Returns
    -------
    Model
        The model has vectors but no text, so it cannot give passages, senses or other results that need the text. Call
        `Model.save` to keep it.

    Examples
    --------
    >>> files = dw2v.export_vectors(dw2v.train("sotu"), "vectors")
    >>> model = dw2v.import_vectors(files, aligned=True)
    """
    if not 2 <= max_words <= MOST_WORDS:
        raise Dw2vError(f"{named('max_words')} must be from 2 to {MOST_WORDS:,}, not {max_words:,}.")
    paths = [paths] if isinstance(paths, str | os.PathLike) else paths
    periods = periods.split(",") if isinstance(periods, str) else periods
    labels = None if periods is None else [str(label).strip() for label in periods]
    with storage.explained_disk_errors():
        source = find_source(
            [storage.user_path(path) for path in paths], storage.user_path(words) if words else None, labels
        )
        dimensions = _dimensions(source)
        stamps = [(str(file), file.stat().st_size, file.stat().st_mtime_ns) for file in source.files]
    rotate = not (aligned or source.aligned)
    key = cache.key_of("import", stamps, source.labels, rotate, max_words)
    report = progress or (lambda step, done, total: None)

    def build(folder: Path) -> None:
        vocabulary, notes = _vocabulary(source, max_words, report)
        pq.write_table(pa.table({"word": pa.array(vocabulary, pa.string())}), folder / "words.parquet")
        vectors = new_array(folder / "vectors.npy", (len(source.periods), len(vocabulary), dimensions))
        present = _fill(vectors, source, vocabulary, report)
        if rotate:
            notes += _check_overlap(present, source.labels, dimensions)
            with threadpool_limits(1):  # on a busy machine, BLAS threads make small SVDs many times slower
                align(vectors, present)
        if source.counts:
            counts = new_array(folder / "counts.npy", present.shape, np.int64)
            for period, uses in enumerate(map(source.counts, range(len(counts)))):
                counts[period] = [uses.get(word, 0) for word in vocabulary]
        how = "aligned by Procrustes" if rotate else "taken as aligned"
        model_folder.finish(
            folder,
            key=key,
            periods=labelled(source.labels),
            settings=None,
            imported=f"{source.description}, {how}",
            notes=source.notes + notes,
        )

    with cache.run():
        return load(cache.cached("model", key, build))


def _dimensions(source: Source) -> int:
    first, *others = source.periods
    size = first.dimensions()
    if not 2 <= size <= MOST_DIMENSIONS:
        raise Dw2vError(
            f"The vectors in {first.path} have {size:,} dimensions, and dw2v takes from 2 to {MOST_DIMENSIONS:,}. "
            "Check the file, or reduce them first."
        )
    for other in others:
        if other.dimensions() != size:
            raise Dw2vError(
                f"{first.path.name} has {size} dimensions and {other.path.name} has {other.dimensions()}. "
                "Import only files with the same number."
            )
    return size


def _vocabulary(source: Source, max_words: int, report: Progress) -> tuple[list[str], list[str]]:
    """The commonest words over all periods. Files list words by frequency, which falls as 1/rank (Zipf's law)."""
    weights: defaultdict[str, float] = defaultdict(float)
    for done, period in enumerate(source.periods, 1):
        for rank, word in enumerate(itertools.islice(period.words(), max_words + 1), 1):
            weights[word] += 1 / rank
        report("Reading words", done, len(source.periods))
    notes = [f"Only the {max_words:,} commonest words were kept; {named('max_words')} sets another number."]
    return sorted(weights, key=lambda word: -weights[word])[:max_words], notes * (len(weights) > max_words)


def _fill(vectors: np.ndarray, source: Source, vocabulary: list[str], report: Progress) -> np.ndarray:
    """Read every period, and return where words are present."""
    rows = {word: row for row, word in enumerate(vocabulary)}
    present = np.zeros(vectors.shape[:2], bool)
    for index, period in enumerate(source.periods):
        period.fill(vectors[index], rows)
        if len(broken := np.flatnonzero(~np.isfinite(vectors[index]).all(axis=1))):
            raise Dw2vError(
                f"The vector of “{vocabulary[broken[0]]}” in {period.path} is not all finite numbers. "
                "Mend or remove it there."
            )
        present[index] = vectors[index].any(axis=1)
        if not present[index].any():
            raise Dw2vError(
                f"{period.path} has no vectors for the words kept. Leave it out, or raise {named('max_words')}."
            )
        report("Reading vectors", index + 1, len(source.periods))
    return present


def _check_overlap(present: np.ndarray, labels: list[str], dimensions: int) -> list[str]:
    doubtful = []
    for (before, after), shared in zip(itertools.pairwise(labels), (present[:-1] & present[1:]).sum(1), strict=True):
        if not shared:
            raise Dw2vError(
                f"{before} and {after} have no word in common, so they cannot be aligned. "
                f"Check the files, or give {named('aligned', True)} if they are in one space already."
            )
        if shared < dimensions:
            doubtful.append(after)
    note = f"Alignment is unreliable for {listed(doubtful)}: fewer words than dimensions are also in the period before."
    return [note] if doubtful else []
