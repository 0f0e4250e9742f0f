"""Verdicts as a table: every word's, ranked and kept in the cache, or those of some queries."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from dw2v_core.analyses.changes import kinds
from dw2v_core.analyses.verdict.finding import ARRIVED, CHANGED
from dw2v_core.analyses.verdict.rule import Judgement, find_obstacle, judge_track, judge_words, stored_verdicts
from dw2v_core.analyses.verdict.turns import Paths, thinned_moves, usual_moves, word_blocks
from dw2v_core.compute import work
from dw2v_core.compute.arrays import cosine
from dw2v_core.compute.work import Progress
from dw2v_core.config.settings import MIN_USES
from dw2v_core.errors import Dw2vError, named
from dw2v_core.model.capabilities import Capability
from dw2v_core.uses.query import Filter
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import Track

COLUMNS = ["word", "verdict", "period", "effect", "p", "q", "distance", "count_before", "count_after"]
COLUMNS += ["warning", "kind", "earliest", "latest", "second_period"]

_NAME_WEIGHT = 0.25
_FILE = "changes.parquet"


def ranking(scope: Scope, turn: int, progress: Progress | None, adjust: str = "") -> pd.DataFrame:
    """The words that have uses on both sides of some period, or that arrived, most convincing first."""
    model = scope.model
    if scope.filters and not model.can(Capability.QUERY_VECTORS):
        raise Dw2vError(
            f"The {model.settings.method} method has no vectors for a part of the documents. Clear {named('where')} "
            f"and {named('without')}, or train again with {named('method', 'adaptive')}."
        )
    if (table := stored_verdicts(scope, turn, adjust)) is None:
        inputs = [*scope.key, turn, adjust]
        with work.alone((model.manifest.key, repr(inputs)), progress) as report:
            folder = model.kept(
                "ranking", lambda into: every_word(scope, turn, report, adjust).to_parquet(into / _FILE), inputs
            )
        table = pd.read_parquet(folder / _FILE)
    table = table[table["id"] < model.trained_words]
    if turn:
        table = table[table["effect"].notna() | (table["verdict"] == ARRIVED)]
    if not (table["turn"] > 0).any():
        advice = "Choose a longer span, or more documents." if scope.filters else "Choose a longer span."
        raise Dw2vError(f"No word occurs often enough in these periods to measure its change. {advice}")
    return _sort(_with_q(table[table["turn"] > 0]))


def every_word(scope: Scope, turn: int = 0, progress: Progress | None = None, adjust: str = "") -> pd.DataFrame:
    return of_words(scope, word_blocks(scope, np.arange(len(scope.model))), turn, progress, adjust)


def of_words(
    scope: Scope, blocks: list[np.ndarray], turn: int = 0, progress: Progress | None = None, adjust: str = ""
) -> pd.DataFrame:
    usual_moves(scope, turn)  # now, or every thread would measure them
    thinned_moves(scope)
    with work.threads(progress) as workers:
        writing = None if find_obstacle(scope.model) else kinds.writing_of(scope, workers)
        tables = workers.run(
            "Testing words", lambda ids: _with_kinds(scope, writing, judge_words(scope, ids, turn, adjust)), blocks
        )
    return pd.concat(tables, ignore_index=True)


def of_tracks(
    tracks: list[Track], periods: np.ndarray, turn: int, progress: Progress | None = None, adjust: str = ""
) -> pd.DataFrame:
    """A row for each, without waiting for the other words. Only q differs from the ranking's: it is among these."""
    scopes, tables = {track.scope.key: track.scope.with_periods(periods) for track in tracks}, []
    with work.threads(progress) as workers:
        can_test = not find_obstacle(tracks[0].model)
        writings = {key: kinds.writing_of(scope, workers) for key, scope in scopes.items() if can_test}
        judgements = workers.each(
            "Testing words" if len(tracks) > 1 else "", judge_track, tracks, periods, turn, adjust
        )
        for track, (table, sample) in zip(tracks, judgements, strict=True):
            key, judgement = track.scope.key, Judgement(table.assign(id=_word_id(track)), sample)
            tables.append(_with_kinds(scopes[key], writings.get(key), judgement))
    return _with_q(pd.concat(tables, ignore_index=True))


def _word_id(track: Track) -> int:
    """The id of a word that is at most filtered, and so has the row that a ranking gives it. Other queries get −1."""
    is_plain = all(isinstance(step, Filter) for step in track.steps)
    return track.whole.id if is_plain and track.whole.id is not None else -1


def _with_kinds(scope: Scope, writing: kinds.Writing | None, judgement: Judgement) -> pd.DataFrame:
    table, sample = judgement
    if writing is not None and sample is not None:
        return kinds.classify(scope, writing, table, sample)
    return table if "kind" in table else table.assign(kind="use", warning="", boilerplate=0.0)


def _with_q(table: pd.DataFrame) -> pd.DataFrame:
    from scipy.stats import false_discovery_control  # slow to import

    p = table["p"].dropna()
    return table.assign(q=pd.Series(false_discovery_control(p) if len(p) else [], p.index, float))


def _sort(table: pd.DataFrame) -> pd.DataFrame:
    """Changes, arrivals, formulas, and the rest.

    A word that grew commoner as it changed ranks higher, since it has likely gained a sense. Names rank lower,
    and so does a word by the share of its uses that are boilerplate.
    """
    kind, changed = table["kind"], table["verdict"] == CHANGED
    tier = np.select([changed & (kind != "formula"), kind == "arrival", changed], [0, 1, 2], 3)
    weight = np.where(changed, (1 + table["rise"]) * np.where(kind == "name", _NAME_WEIGHT, 1), 1)
    score = np.where(kind == "arrival", table["count_after"], table["effect"] * weight)
    score *= np.where(tier < 2, 1 - table["boilerplate"], 1)
    return table.iloc[np.lexsort((-score, tier))].reset_index(drop=True)


class _Details(NamedTuple):
    before: str
    after: str
    curve: list[float]


def details(table: pd.DataFrame, tracks: list[Track], periods: np.ndarray) -> pd.DataFrame:
    """For the tracks' rows: neighbours on each side, and each period's distance from the earlier usage."""
    found = [_row_details(*each, periods) for each in zip(tracks, table["turn"], table["verdict"], strict=True)]
    return pd.DataFrame(found, table.index, list(_Details._fields))


def _row_details(track: Track, turn: int, verdict: str, periods: np.ndarray) -> _Details:
    if not turn or not all(track.used()[side].any() for side in np.split(periods, [turn])[int(verdict == ARRIVED) :]):
        return _Details("", "", [])
    model, paths = track.model, Paths.of_track(track, periods)
    counts, (before, after) = paths.counts[:, 0], paths.means(np.array([turn]))

    def neighbours(mean: np.ndarray, side: slice) -> str:
        busiest = periods[side][counts[side].argmax()]
        return ", ".join(model.names(track.scope.nearest(mean[0], busiest, 4, exclude=track.own_words)[0]))

    # A value for every period, so that all rows share their years. It stays level where there are too few uses.
    curve = pd.Series(1 - cosine(paths.vectors[:, 0], before), dtype=float).where(counts >= min(MIN_USES, counts.max()))
    # The vectors of a word that had not yet arrived are borrowed from its later uses.
    earlier = "" if verdict == ARRIVED else neighbours(before, slice(turn))
    return _Details(earlier, neighbours(after, slice(turn, None)), curve.ffill().fillna(0).round(2).tolist())
