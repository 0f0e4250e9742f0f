"""Each word's change point, and how far it moves there beside frequency-matched words. It needs no text.

Arrays are (periods, words) or (cuts, words). Cut i lies before period i + 1, and a turn (a change
point) is that period's place among the scope's periods.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from dw2v_core.compute import work
from dw2v_core.compute.arrays import scrambled, unit
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.sampling import usual_among_peers
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.search import Uses
from dw2v_core.uses.track import Track
from dw2v_core.uses.vectors import solved_by_form

FEWEST_DOCUMENTS = 5  # on each side of a turn
FULL_WEIGHT = 100  # uses; a period weighs no more, so that a few years of heavy use do not set the date
EXPLOSION = 20  # times as common

_REFERENCE_WORDS, _PEERS = 2000, 151
_THINNED_WORDS, _FEWEST_THINNED = 1000, 30
_MOST_TO_THIN = 5000  # uses; commoner words are slow to solve again
_MAD_TO_SD = 1.4826
_LEAST_SPREAD = 0.005  # or a tiny distance would look large where no word moves
_RARE = 30  # uses
_USES_A_BLOCK, _LEAST_LOAD = 300_000, 400  # a word's vectors take as much memory as so many uses


def sides(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The totals before each cut, and after it."""
    totals = np.cumsum(values, axis=0)
    return totals[:-1], totals[-1:] - totals[:-1]


def at(by_cut: np.ndarray, turns: np.ndarray) -> np.ndarray:
    """Each word's value at its turn."""
    return by_cut[np.maximum(turns - 1, 0), np.arange(len(turns))]


def window_at(turn: int, window: int) -> slice:
    """The places of so many periods on each side of a turn, or fewer at the span's ends."""
    return slice(max(turn - window, 0), turn + window)


def has_sides(documents: np.ndarray) -> np.ndarray:
    """Whether each cut has documents enough on both sides."""
    return np.minimum(*sides(documents)) >= FEWEST_DOCUMENTS


def possible_cuts(documents: np.ndarray) -> np.ndarray:
    """A cut that is searched for also lies just before a period that uses the word."""
    return has_sides(documents) & (documents[1:] > 0)


@dataclass(frozen=True)
class Paths:
    """Some words or queries through a span."""

    vectors: np.ndarray  # (periods, words, dimensions)
    counts: np.ndarray  # FULL_WEIGHT wherever there is a vector, if the model has no counts

    @classmethod
    def of_words(cls, scope: Scope, ids: np.ndarray) -> "Paths":
        """The trained vectors, or with a filter those solved from the chosen documents."""
        model, periods = scope.model, scope.periods
        if scope.filters:
            vectors, counts = solved_by_form(model, Uses.of_words(model.text(""), ids.tolist(), scope.documents))
            return cls(vectors[periods], counts[periods])
        cells = np.ix_(periods, ids)
        counts = FULL_WEIGHT * (model.norms[cells] > 0) if model.counts is None else model.counts[cells]
        return cls(np.asarray(model.vectors[cells]), counts)

    @classmethod
    def of_track(cls, track: Track, periods: np.ndarray) -> "Paths":
        if track.id is not None:
            return cls.of_words(track.scope.with_periods(periods), np.array([track.id]))
        return cls(track.vectors[periods, None], track.counts[periods, None])

    def within(self, words: np.ndarray, kept: np.ndarray) -> "Paths":
        """These words, as if they had uses only in the periods `kept` for each."""
        return Paths(self.vectors[:, words], self.counts[:, words] * kept)

    def during(self, window: slice) -> "Paths":
        return Paths(self.vectors[window], self.counts[window])

    def _weights(self) -> np.ndarray:
        lengths = np.sqrt(np.vecdot(self.vectors, self.vectors)).clip(1e-20)
        return (np.minimum(self.counts, FULL_WEIGHT) * (lengths > 1e-20) / lengths).astype(np.float32)

    def means(self, turns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each word's mean direction before its turn, and from it on."""
        weights, early = self._weights(), np.arange(len(self.counts))[:, None] < turns
        before, after = (unit(np.einsum("tw,twd->wd", weights * side, self.vectors)) for side in (early, ~early))
        return before, after

    def distances(self) -> np.ndarray:
        """The cosine distance between those means, for every cut."""
        weights = self._weights()
        total, before, rows = np.einsum("tw,twd->wd", weights, self.vectors), np.zeros_like(self.vectors[0]), []
        for weight, vectors in zip(weights[:-1], self.vectors, strict=False):
            before += weight[:, None] * vectors
            after = total - before
            lengths = np.sqrt(np.vecdot(before, before) * np.vecdot(after, after))
            rows.append(1 - np.vecdot(before, after) / lengths.clip(1e-20))
        return np.array(rows).clip(0, 2)


def main_turns(counts: np.ndarray, distances: np.ndarray, possible: np.ndarray) -> np.ndarray:
    """The CUSUM change point, or 0 if no cut is possible. Weighting by the sides' sizes keeps it off sparse ends."""
    before, after = sides(np.minimum(counts, FULL_WEIGHT))
    return (np.where(possible, distances * before * after, -1).argmax(axis=0) + 1) * possible.any(axis=0)


def word_blocks(scope: Scope, ids: np.ndarray) -> list[np.ndarray]:
    """The words in blocks that are small enough to hold all their uses in memory."""
    totals = np.zeros(len(ids)) if scope.counts is None else scope.counts.sum(axis=0)[ids]
    return np.split(ids, np.flatnonzero(np.diff(np.cumsum(totals + _LEAST_LOAD) // _USES_A_BLOCK)) + 1)


def growth(counts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """How many times commoner each word is after each cut, in as much text as came before. `sizes` are the periods'."""
    sizes, totals = np.cumsum(sizes.clip(1e-9)), np.cumsum(counts, axis=0)
    stops = np.searchsorted(sizes, 2 * sizes[:-1]).clip(np.arange(1, len(sizes)), len(sizes) - 1)
    rates = (totals[stops] - totals[:-1]) / (sizes[stops] - sizes[:-1]).clip(1e-9)[:, None]
    return rates * sizes[:-1, None] / (totals[:-1] + 1)


def onsets(counts: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The period from which each word grows most, and by how many times. A few stray uses are no start."""
    starts = counts[1:] > np.clip(sides(counts)[0], 3, _RARE) / 2
    rises = np.where(starts, growth(counts, sizes), 0)
    return rises.argmax(axis=0) + 1, rises.max(axis=0)


def commonness(model: OpenModel, counts: np.ndarray, turns: np.ndarray, ids: np.ndarray | None = None) -> np.ndarray:
    """What peers are matched on: the harmonic mean of the counts on the two sides, since their noise adds up."""
    if model.counts is None and ids is not None:
        return len(model) / (ids + 1)  # imported word lists come commonest first
    before, after = (at(side, turns).astype(float) for side in sides(counts))
    return (2 * before * after / (before + after).clip(1)).clip(1)


class _Reference(NamedTuple):
    """Words of every frequency, from which a word's frequency-matched peers are taken."""

    ids: np.ndarray
    counts: np.ndarray
    distances: np.ndarray


def _reference_blocks(scope: Scope) -> list[np.ndarray]:
    return word_blocks(scope, np.unique(np.geomspace(1, scope.model.trained_words, _REFERENCE_WORDS).astype(int)) - 1)


def _measure_references(scope: Scope, windows: Sequence[slice]) -> list[_Reference]:
    """One for each window on the scope's periods. Filtered vectors are slow to solve, so all share one pass."""
    blocks, measured = _reference_blocks(scope), []
    for block in blocks:
        paths = Paths.of_words(scope, block)
        measured.append([(paths.counts[window], paths.during(window).distances()) for window in windows])
    return [
        _Reference(np.concatenate(blocks), *map(np.hstack, zip(*parts, strict=True)))
        for parts in zip(*measured, strict=True)
    ]


def usual_moves(scope: Scope, named: int = 0) -> pd.DataFrame:
    """How far words of each `commonness` move in the scope, across their own main turn or the `named` one."""

    def measure() -> pd.DataFrame:
        reference = scope.model.recent((_Reference, scope.key), lambda: _measure_references(scope, [slice(None)])[0])
        return _moves_at(scope.model, reference, named)

    return scope.model.recent((usual_moves, scope.key, named), measure)


def moves_by_date(scope: Scope, window: int) -> list[pd.DataFrame]:
    """`usual_moves` at each of the scope's periods but the first, each within its own window."""
    places = range(1, len(scope.periods))
    references = _measure_references(scope, [window_at(place, window) for place in places])
    return [_moves_at(scope.model, each, min(place, window)) for place, each in zip(places, references, strict=True)]


def _moves_at(model: OpenModel, reference: _Reference, place: int) -> pd.DataFrame:
    """At a turn, or with 0 at every word's own: the `usual` distance and its `spread`, by `commonness`."""
    ids, counts, distances = reference
    turns = place * has_sides(counts)[place - 1] if place else main_turns(counts, distances, possible_cuts(counts))
    return _usual_by(commonness(model, counts, turns, ids)[turns > 0], at(distances, turns)[turns > 0])


def _usual_by(common: np.ndarray, moved: np.ndarray) -> pd.DataFrame:
    table = pd.DataFrame({"commonness": common, "moved": moved})
    table = table.sort_values("commonness", kind="stable", ignore_index=True)
    usual = usual_among_peers(table["moved"], table["commonness"], _PEERS)
    deviation = usual_among_peers((table["moved"] - usual).abs(), table["commonness"], _PEERS)
    return table[["commonness"]].assign(usual=usual, spread=(_MAD_TO_SD * deviation).clip(lower=_LEAST_SPREAD))


def thinned_moves(scope: Scope) -> pd.DataFrame:
    """As `usual_moves`, for words that explode and do nothing else: most uses before their turn are dropped."""
    model, key = scope.model, (thinned_moves, scope.key)
    # Words that are judged side by side would each measure them.
    with contextlib.nullcontext() if key in model.recent else work.alone((model, key), None):
        return model.recent(key, lambda: _measure_thinned(scope))


def _measure_thinned(scope: Scope) -> pd.DataFrame:
    model = scope.model
    if scope.counts is None or not model.can(Capability.QUERY_VECTORS):
        return pd.DataFrame()
    totals = scope.total_counts
    ids = np.flatnonzero((totals >= FEWEST_DOCUMENTS * EXPLOSION) & (totals <= _MOST_TO_THIN))
    if len(ids) < _FEWEST_THINNED:
        return pd.DataFrame()
    # A figure of dates measures this in many short windows, so a part of the span takes fewer words.
    wanted = max(_THINNED_WORDS * len(scope.periods) // len(model.periods), 2 * _PEERS)
    ids = ids[np.unique(np.geomspace(1, len(ids), wanted).astype(int)) - 1]
    common, moved = [], []
    for block in word_blocks(scope, ids):
        whole = Paths.of_words(scope, block)
        turns = main_turns(whole.counts, whole.distances(), possible_cuts(whole.counts))
        uses = scope.occurrences(block.tolist())
        kept = (uses.periods >= scope.periods[turns][uses.forms]) | (scrambled(uses.starts) % EXPLOSION == 0)
        thin = Paths(*(each[scope.periods] for each in solved_by_form(model, uses[np.flatnonzero(kept)])))
        measured = (turns > 0) & at(has_sides(thin.counts), turns)
        common.append(commonness(model, thin.counts, turns)[measured])
        moved.append(at(thin.distances(), turns)[measured])
    return _usual_by(np.concatenate(common), np.concatenate(moved))


class Yardstick(NamedTuple):
    """For each word, how far its frequency-matched peers move."""

    usual: np.ndarray
    spread: np.ndarray

    @classmethod
    def of(
        cls, scope: Scope, peers: pd.DataFrame, counts: np.ndarray, turns: np.ndarray, ids: np.ndarray | None = None
    ) -> "Yardstick":
        """As a rise nears an explosion, the `peers` give way to words that were thinned so as to explode too.

        Such a word's few earlier uses are noisy, and smoothing does not tie them to the later ones as a steady word's.
        """
        if peers.empty:
            return cls(*np.full((2, len(turns)), np.nan))
        common = commonness(scope.model, counts, turns, ids)
        found = _read_off(peers, common)
        rises = at(growth(counts, scope.period_tokens[scope.periods]), turns) * (turns > 0)
        shares = np.interp(np.log(rises.clip(1)), np.log([EXPLOSION / 2, EXPLOSION]), [0, 1])
        if shares.any() and len(thinned := thinned_moves(scope)) >= _FEWEST_THINNED:
            found += shares * (_read_off(thinned, common) - found)
        return cls(*found)

    def effects(self, distances: np.ndarray) -> np.ndarray:
        """Each distance as a robust z-score."""
        return (distances - self.usual) / self.spread


def _read_off(peers: pd.DataFrame, common: np.ndarray) -> np.ndarray:
    return np.array([np.interp(common, peers["commonness"], peers[name]) for name in Yardstick._fields])
