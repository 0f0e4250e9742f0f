"""Uses and a user's labels → the chance of each sense for each use."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from scipy.special import logit

from dw2v_core.compute.arrays import blocks
from dw2v_core.compute.work import Progress
from dw2v_core.encoders.names import CORPUS
from dw2v_core.encoders.samples import MOST_ENCODED, UseVectors, can_read_all, sample_rows
from dw2v_core.errors import Dw2vError, listed
from dw2v_core.uses.track import Track
from dw2v_core.word_senses.checking import Check
from dw2v_core.word_senses.labels import Labels
from dw2v_core.word_senses.teaching import Labelled, Taught, classifier, features, numbers_of

_FOLDS = 5


def vectors_of(track: Track, encoder: str) -> UseVectors:
    return track.model.recent((UseVectors, track.key, encoder), lambda: UseVectors(track.model, track.uses, encoder))


def labelled_uses(track: Track, labels: Labels, encoder: str) -> Labelled:
    rows = np.arange(len(track.uses))
    if not can_read_all(track.uses, encoder):
        given = numbers_of(labels.examples + labels.checks, labels, track.ids)
        rows = np.union1d(sample_rows(track.uses), np.flatnonzero(given))
    return Labelled(labels, track.uses, track.ids, rows)


def classify(track: Track, labels: Labels, encoder: str, progress: Progress | None) -> Taught:
    """Learn from the examples among all the word's occurrences, whatever the track's filters, and classify its own."""
    word, pairs = track.whole, labels.examples + labels.checks
    senses = numbers_of(labels.examples, labels, word.ids)
    if labels.examples and not senses.any():
        raise Dw2vError(
            f"No example is an occurrence of “{word.name}” in this model: {listed([use for use, _ in pairs], 5)}. Take "
            "each use_id from the passages of this word."
        )
    whole, asked = vectors_of(word, encoder), vectors_of(track, encoder)
    pool, rows = whole.sample(progress).vectors, labelled_uses(track, labels, encoder).rows
    # The corpus's contexts classify any number of occurrences, and those may be too many to smooth.
    prepare = partial(features, pool=pool, smooth=encoder != CORPUS)

    def batches(progress: Progress | None = None) -> Iterable[np.ndarray]:
        if encoder == CORPUS:
            return (prepare(asked.of(rows[block])) for block in blocks(len(rows), 50_000))
        if not can_read_all(track.uses, encoder):
            asked.sample(progress)  # read here, where it can report its progress
            return [prepare(asked.of(rows))]
        every = asked.every(progress)
        return track.model.recent(
            (features, track.key, encoder), lambda: [prepare(every[block]) for block in blocks(len(rows), MOST_ENCODED)]
        )

    first, examples, parts = batches(progress), np.flatnonzero(senses), dict(labels.parts)
    taught_by, centred = prepare(whole.of(examples)), features(pool, pool, False)

    def fit(vectors: np.ndarray, numbers: np.ndarray, ids: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
        return classifier(vectors, numbers, [parts.get(use, "") for use in ids], centred, len(labels.names))

    def cross_fit(check: Check) -> np.ndarray:
        """A checked line is scored by the fold that left it out, and any other by the mean of the folds."""
        lines, folds = prepare(asked.of(check.rows)), np.arange(len(check.rows)) % _FOLDS
        fits = [
            fit(
                np.vstack([taught_by, lines[kept]]),
                np.append(senses[examples], check.true[kept]),
                np.append(word.ids[examples], track.ids[check.rows[kept]]),
            )
            for kept in (folds != fold for fold in range(_FOLDS))
        ]
        scores = np.vstack([np.mean([_log_odds(each(batch)) for each in fits], axis=0) for batch in batches()])
        for fold, each in enumerate(fits):
            scores[np.searchsorted(rows, check.rows[folds == fold])] = _log_odds(each(lines[folds == fold]))
        return scores

    chances_of = fit(taught_by, senses[examples], word.ids[examples])
    unmatched = tuple(sorted({use for use, _ in pairs}.union(labels.votes).difference(word.ids)))
    chances = np.vstack([chances_of(each) for each in first])
    return Taught(labels, track.uses, track.ids, rows, chances, unmatched, cross_fit)


def _log_odds(chances: np.ndarray) -> np.ndarray:
    return logit((chances / chances.sum(axis=1, keepdims=True)).clip(1e-4, 1 - 1e-4))
