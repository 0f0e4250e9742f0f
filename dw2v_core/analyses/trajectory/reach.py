"""How far a path reaches, beside the paths of frequency-matched words. It needs no text."""

import numpy as np

from dw2v_core.analyses.verdict.turns import Paths
from dw2v_core.compute.arrays import unit
from dw2v_core.uses.track import Track

_PEERS = 51


def measure_reach(vectors: np.ndarray) -> float:
    """The cosine distance between the two periods that lie furthest apart."""
    directions = unit(vectors)
    return max(1 - float((directions @ directions.T).min()), 0)


def usual_reach(track: Track, drawn: np.ndarray, min_count: int) -> float:
    """The median reach of frequency-matched words, in the same periods and documents. NaN if there are none."""
    model, scope = track.model, track.scope.with_periods(drawn)
    ids = _match_peers(track, drawn)
    if len(drawn) < 2 or not len(ids):
        return np.nan
    if scope.filters:
        vectors = Paths.of_words(scope, ids).vectors
    else:
        vectors = np.array([model.carry(ids, period, drawn[-1]) for period in drawn])
    used = model.present(slice(None), ids, max(min_count, 1), scope.counts)[drawn]
    reaches = [measure_reach(vectors[own, peer]) for peer, own in enumerate(used.T) if own.sum() > 1]
    return float(np.median(reaches)) if reaches else np.nan


def _match_peers(track: Track, drawn: np.ndarray) -> np.ndarray:
    """Matched on the harmonic mean of their counts, since a path's sparsest periods give it most of its noise."""
    counts = track.scope.counts
    if counts is None:  # imported word lists come commonest first
        gaps = np.abs(np.arange(len(track.model)) - track.own_words[0])
    else:
        own, others = ((1 / (each[drawn] + 1.0)).mean(axis=0) for each in (track.counts, counts))
        gaps = np.abs(np.log(others / own))
    nearest = np.argsort(gaps, kind="stable")
    return nearest[~np.isin(nearest, track.own_words)][:_PEERS]
