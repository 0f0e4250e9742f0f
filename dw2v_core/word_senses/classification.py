"""Uses and a user's labels → the chance of each sense for each use."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from dw2v_core.compute.arrays import blocks
from dw2v_core.compute.work import Progress
from dw2v_core.encoders.names import CORPUS
from dw2v_core.encoders.samples import MOST_ENCODED, UseVectors, can_read_all
from dw2v_core.errors import Dw2vError, listed
from dw2v_core.uses.track import Track
from dw2v_core.word_senses.labels import Labels
from dw2v_core.word_senses.teaching import Taught, classifier, features, numbers_of


def vectors_of(track: Track, encoder: str) -> UseVectors:
    return track.model.recent((UseVectors, track.key, encoder), lambda: UseVectors(track.model, track.uses, encoder))


def classify(track: Track, labels: Labels, encoder: str, progress: Progress | None) -> Taught:
    """Learn from the examples among all the word's occurrences, whatever the track's filters, and classify its own."""
    word, pairs = track.whole, labels.examples + labels.checks
    senses = numbers_of(labels.examples, labels, word.ids)
    if labels.examples and not senses.any():
        raise Dw2vError(
            f"No example is a use of “{word.name}” in this model: {listed([use for use, _ in pairs], 5)}. "
            "Take each use_id from the passages of this word."
        )
    whole, asked = vectors_of(word, encoder), vectors_of(track, encoder)
    pool, rows = whole.sample(progress).vectors, np.arange(len(track.uses))
    # The corpus's contexts classify any number of occurrences, and those may be too many to smooth.
    prepare = partial(features, pool=pool, smooth=encoder != CORPUS)
    batches: Iterable[np.ndarray]
    if encoder == CORPUS:
        batches = (prepare(asked.of(rows[block])) for block in blocks(len(rows), 50_000))
    elif can_read_all(track.uses, encoder):
        every = asked.every(progress)
        batches = track.model.recent(
            (features, track.key, encoder), lambda: [prepare(every[block]) for block in blocks(len(rows), MOST_ENCODED)]
        )
    else:
        rows = np.union1d(asked.sample(progress).rows, np.flatnonzero(numbers_of(pairs, labels, track.ids)))
        batches = [prepare(asked.of(rows))]
    examples, parts = np.flatnonzero(senses), dict(labels.parts)
    chances_of = classifier(
        prepare(whole.of(examples)),
        senses[examples],
        [parts.get(use, "") for use in word.ids[examples]],
        features(pool, pool, False),
        len(labels.names),
    )
    unmatched = tuple(sorted({use for use, _ in pairs}.difference(word.ids)))
    return Taught(labels, track.uses, track.ids, rows, np.vstack([chances_of(each) for each in batches]), unmatched)
