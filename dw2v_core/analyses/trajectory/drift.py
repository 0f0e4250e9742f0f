"""Whether a word moved and where it turned, judged beside words that are as common."""

import itertools
from dataclasses import dataclass

import numpy as np

from dw2v_core.arrays import cosine, top, unit
from dw2v_core.corpus.periods import span_label
from dw2v_core.uses.track import Track

_PEERS = 100
_MOST_CHAPTERS = 4
_LEAST_TURN = 0.08  # the cosine distance between two chapters
_CLEAR_EXCESS = 0.07  # and how far a clear turn lies beyond the peers' median
_CLEAR_SHARE = 0.8


@dataclass(frozen=True)
class Move:
    """From one run of periods to another."""

    before: str
    after: str
    distance: float
    usual: float  # the median among the peers
    share_moving_less: float

    @property
    def is_clear(self) -> bool:
        return self.share_moving_less >= _CLEAR_SHARE and self.distance >= max(self.usual + _CLEAR_EXCESS, _LEAST_TURN)


@dataclass(frozen=True)
class Drift:
    word: str
    turn: Move  # the clearest
    cuts: list[list[int]]  # the edges of each division of the word's periods that the numbers bear out, finest first

    def verdict(self) -> str:
        if self.turn.is_clear:
            share = min(self.turn.share_moving_less, 0.99)
            return f"The use of “{self.word}” changed: it moved more than {share:.0%} of the words that are as common."
        if self.turn.share_moving_less >= _CLEAR_SHARE and self.turn.distance >= _LEAST_TURN:
            return f"The use of “{self.word}” shows no clear change: it moved only a little more than words as common."
        return f"The use of “{self.word}” held steady: it moved no more than is usual for words as common."

    def evidence(self) -> str:
        turn = self.turn
        return (
            f"Similarity of “{self.word}” in {turn.before} and in {turn.after}: {1 - turn.distance:.2f} "
            f"(1 is unchanged), against {1 - turn.usual:.2f} for words as common."
        )


def drift(track: Track, used: np.ndarray, vectors: np.ndarray) -> Drift:
    """`vectors` are the word's in the periods `used`, of which there are at least two."""

    def move(before: slice, after: slice) -> Move:
        own = 1 - float(cosine(*(unit(vectors[side]).sum(axis=0) for side in (before, after))))
        peers = _peer_distances(track, used[before], used[after])
        labels = [span_label(*(track.model.periods[each] for each in used[side][[0, -1]])) for side in (before, after)]
        usual, share = (float(np.median(peers)), float(np.mean(peers < own - 1e-5))) if len(peers) else (own, 0)
        return Move(labels[0], labels[1], own, usual, share)

    cuts, turns = [[0, len(used)]], []
    for edges in _cuts(unit(vectors), _MOST_CHAPTERS)[1:]:
        moves = [move(*sides) for sides in itertools.pairwise(itertools.starmap(slice, itertools.pairwise(edges)))]
        turns += moves
        if any(each.is_clear for each in moves) and all(
            each.distance >= max(_LEAST_TURN, each.usual) for each in moves
        ):
            cuts.insert(0, edges)
    turn = max(turns, key=lambda each: (each.is_clear, each.distance - each.usual))
    return Drift(track.name, turn, cuts)


def _peer_distances(track: Track, before: np.ndarray, after: np.ndarray) -> np.ndarray:
    """Peers have counts like the word's on both sides, since the thinner side sets the noise."""
    model, sides = track.model, (before, after)
    sizes = np.log1p([(model.norms if model.counts is None else model.counts)[side].sum(axis=0) for side in sides])
    if model.counts is None:
        closeness = -np.abs(np.arange(len(model)) - track.own_words[0]).astype(float)  # lists come commonest first
    else:
        closeness = -np.abs(sizes - np.log1p([[track.counts[side].sum()] for side in sides])).sum(axis=0)
    closeness[~sizes.all(axis=0)] = closeness[track.own_words] = -np.inf
    ids = np.sort(top(closeness, _PEERS))
    means = [sum(unit(model.carry(ids, period, after[-1])) for period in side) for side in (before, after)]
    return 1 - cosine(*np.array(means)) if len(ids) else np.array([])


def _cuts(vectors: np.ndarray, most: int) -> list[list[int]]:
    """For 1, 2, … runs, the edges that leave the least spread inside the runs."""
    count = len(vectors)
    sums = np.vstack([np.zeros(vectors.shape[1]), np.cumsum(vectors, axis=0)])
    gram = sums @ sums.T
    lengths = np.arange(count + 1)[None, :] - np.arange(count + 1)[:, None]
    squares = gram.diagonal()[None, :] + gram.diagonal()[:, None] - 2 * gram
    tightness = np.where(lengths > 0, squares / np.maximum(lengths, 1), -np.inf)
    best, edges = tightness[0], [[0, stop] for stop in range(count + 1)]
    cuts = [edges[count]]
    for _ in range(1, min(most, count)):
        totals = best[:, None] + tightness
        best, edges = totals.max(axis=0), [[*edges[start], stop] for stop, start in enumerate(totals.argmax(axis=0))]
        cuts.append(edges[count])
    return cuts
