"""Verdicts as a table: every word's, ranked and kept in the cache, or those of some queries."""

import numpy as np
import pandas as pd

from dw2v_core.analyses.changes import kinds
from dw2v_core.analyses.verdict import ARRIVED, CHANGED, Trial, judge_track, judge_words
from dw2v_core.analyses.verdict.significance import Sample
from dw2v_core.analyses.verdict.turns import Paths
from dw2v_core.compute import work
from dw2v_core.compute.arrays import cosine
from dw2v_core.compute.work import Progress
from dw2v_core.config.settings import MIN_USES
from dw2v_core.errors import Dw2vError, named
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.query import Filter, filters_of
from dw2v_core.uses.search import documents_where
from dw2v_core.uses.track import Track

COLUMNS = ["word", "verdict", "period", "effect", "p", "q", "flagged", "distance", "count_before", "count_after"]
COLUMNS += ["warning", "kind", "earliest", "latest", "second_period"]

_USES_A_BLOCK, _LEAST_LOAD = 300_000, 400  # a word's vectors take as much memory as so many uses
_NAME_WEIGHT = 0.25
_FILE = "changes.parquet"


def scope_of(model: OpenModel, periods: np.ndarray, without: tuple[str, ...], turn: int) -> Trial:
    if not without:
        return Trial(model, periods, None, turn)
    if obstacle := Trial(model, periods).obstacle:
        raise Dw2vError(f"No source can be left out, since {obstacle}. Drop {named('without')}.")
    kept = [documents_where(model.text(""), source)[0] for source in filters_of((), without)]
    return Trial(model, periods, np.all(kept, axis=0), turn)


def ranking(
    model: OpenModel, periods: np.ndarray, progress: Progress | None, without: tuple[str, ...], turn: int
) -> pd.DataFrame:
    """The words that have uses on both sides of some period, or that arrived, most convincing first."""
    scope = scope_of(model, periods, without, turn)
    table = model.stored_verdicts if len(periods) == len(model.periods) and not turn else None
    if table is None:
        inputs = [periods.tolist(), sorted(without), turn]
        with work.alone((model.manifest.key, repr(inputs)), progress) as report:
            folder = model.kept("ranking", lambda into: every_word(scope, report).to_parquet(into / _FILE), inputs)
        table = pd.read_parquet(folder / _FILE)
    if turn:
        table = table[table["effect"].notna() | (table["verdict"] == ARRIVED)]
    if not (table["turn"] > 0).any():
        raise Dw2vError("No word is used enough in these periods to measure its change. Choose a longer span.")
    return _ordered(_with_q(table[table["turn"] > 0]))


def every_word(scope: Trial, progress: Progress | None = None) -> pd.DataFrame:
    model = scope.model
    totals = np.zeros(len(model)) if model.counts is None else model.counts.sum(axis=0)
    blocks = np.split(
        np.arange(len(model)), np.flatnonzero(np.diff(np.cumsum(totals + _LEAST_LOAD) // _USES_A_BLOCK)) + 1
    )
    return of_words(scope, blocks, progress)


def of_words(scope: Trial, blocks: list[np.ndarray], progress: Progress | None = None) -> pd.DataFrame:
    with work.threads(progress) as workers:
        writing = None if scope.obstacle else kinds.writing_of(scope.model, scope.among, workers)
        tables = workers.run("Testing words", lambda ids: _classified(scope, writing, *judge_words(scope, ids)), blocks)
    return pd.concat(tables, ignore_index=True)


def of_tracks(tracks: list[Track], scope: Trial, progress: Progress | None = None) -> pd.DataFrame:
    """A row for each, without waiting for the other words. Only q differs from the ranking's: it is among these."""
    with work.threads(progress) as workers:
        writing = None if scope.obstacle else kinds.writing_of(scope.model, scope.among, workers)
        judged = workers.each("Testing words" * (len(tracks) > 1), judge_track, tracks, scope.periods, scope.named)
        tables = [
            _classified(scope, writing, table.assign(id=_word_id(track, scope)), sample)
            for track, (table, sample) in zip(tracks, judged, strict=True)
        ]
        return _with_q(pd.concat(tables, ignore_index=True))


def _word_id(track: Track, scope: Trial) -> int:
    """A word with the scope's own filters, and no other step, has its kind in the ranking. Other queries get −1."""
    is_plain = all(isinstance(step, Filter) for step in track.steps) and np.array_equal(
        track.scope.documents,  # type: ignore[arg-type]
        scope.among,  # type: ignore[arg-type]
    )
    word = track.whole.id if is_plain else track.id
    return -1 if word is None else word


def _classified(
    scope: Trial, writing: kinds.Writing | None, table: pd.DataFrame, sample: Sample | None
) -> pd.DataFrame:
    if writing is not None and sample is not None:
        return kinds.classified(scope, writing, table, sample)
    return table if "kind" in table else table.assign(kind="use", warning="")


def _with_q(table: pd.DataFrame) -> pd.DataFrame:
    from scipy.stats import false_discovery_control  # slow to import

    p = table["p"].dropna()
    return table.assign(q=pd.Series(false_discovery_control(p) if len(p) else [], p.index, float))


def _ordered(table: pd.DataFrame) -> pd.DataFrame:
    """Changes, arrivals, formulas, and the rest.

    A word that grew commoner as it changed ranks higher, since it has likely gained a sense. Names rank lower.
    """
    kind, changed = table["kind"], table["verdict"] == CHANGED
    tier = np.select([changed & (kind != "formula"), kind == "arrival", changed], [0, 1, 2], 3)
    weight = np.where(changed, (1 + table["rise"]) * np.where(kind == "name", _NAME_WEIGHT, 1), 1)
    score = np.where(kind == "arrival", table["count_after"], table["effect"] * weight)
    return table.iloc[np.lexsort((-score, tier))].reset_index(drop=True)


def detailed(table: pd.DataFrame, tracks: list[Track], periods: np.ndarray) -> pd.DataFrame:
    """For the tracks' rows: neighbours on each side, and each period's distance from the earlier usage."""
    found = [_details(*each, periods) for each in zip(tracks, table["turn"], table["verdict"], strict=True)]
    return pd.DataFrame(found, table.index, ["before", "after", "curve"])


def _details(track: Track, turn: int, verdict: str, periods: np.ndarray) -> tuple[str, str, list[float]]:
    if not turn or not all(track.used()[side].any() for side in np.split(periods, [turn])[int(verdict == ARRIVED) :]):
        return "", "", []
    model, paths = track.model, Paths.of_track(track, periods)
    counts, (before, after) = paths.counts[:, 0], paths.means(np.array([turn]))
    words = [
        ", ".join(
            model.names(model.nearest(mean[0], periods[side][counts[side].argmax()], 4, exclude=track.own_words)[0])
        )
        for mean, side in ((before, slice(turn)), (after, slice(turn, None)))
    ]
    # A value for every period, so that all rows share their years. It stays level where there are too few uses.
    curve = pd.Series(1 - cosine(paths.vectors[:, 0], before), dtype=float).where(counts >= min(MIN_USES, counts.max()))
    # The vectors of a word that had not yet arrived are borrowed from its later uses.
    return words[0] * (verdict != ARRIVED), words[1], curve.ffill().fillna(0).round(2).tolist()
