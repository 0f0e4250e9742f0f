"""Every word's change, ranked: the test, the effect and the warnings in one table, kept in the cache."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from dw2v_core import storage, work
from dw2v_core.analyses.changes import effects
from dw2v_core.analyses.changes.permutation import FEWEST_DOCUMENTS, permutation_test
from dw2v_core.analyses.changes.suspicion import Finding, Suspicion
from dw2v_core.arrays import cosine
from dw2v_core.errors import Dw2vError
from dw2v_core.model.opened import OpenModel
from dw2v_core.work import Progress

FALSE_DISCOVERIES = 0.05
LEAST_EFFECT = 2.0
COLUMNS = ["word", "effect", "q", "period", "flagged", "distance", "count_before", "count_after", "warning"]

_FEWEST_TESTED = 20
_MOST_EXAMINED = 1500


@dataclass(frozen=True)
class Ranking:
    table: pd.DataFrame  # COLUMNS, and id, split, support, usual, spread, bin, repetition
    untested: str  # why there was no test, or ""


def is_ranked(model: OpenModel, periods: np.ndarray) -> bool:
    return model.has_kept("ranking", periods.tolist())


def ranking(model: OpenModel, periods: np.ndarray, progress: Progress | None = None) -> Ranking:
    def build(folder: Path) -> None:
        with work.threads(progress) as workers:
            made = _ranked(model, periods, workers)
        made.table.to_parquet(folder / "changes.parquet")
        storage.write_json(folder / "untested.json", made.untested)

    folder = model.kept("ranking", build, periods.tolist())
    return Ranking(pd.read_parquet(folder / "changes.parquet"), storage.read_json(folder / "untested.json"))


def by_distance(model: OpenModel, periods: np.ndarray, reason: str) -> Ranking:
    return Ranking(_ordered(_described(model, periods, effects.best_splits(model, periods))), reason)


def _ranked(model: OpenModel, periods: np.ndarray, workers: work.Workers) -> Ranking:
    corpus = model.corpus
    if corpus is None or model.pooled is None:
        return by_distance(model, periods, "this model has no documents to permute")
    tested = pd.DataFrame()
    if np.median(np.diff(corpus.bounds)[periods]) >= 3:
        tested = permutation_test(corpus, model.pooled, periods, workers)
    if len(tested) < _FEWEST_TESTED:
        needed = f"several in each period, and {FEWEST_DOCUMENTS} with the word on each side of a change"
        return by_distance(model, periods, f"there are too few documents; the test needs {needed}")
    table = _described(model, periods, tested)
    examined = table[table["flagged"]].nlargest(_MOST_EXAMINED, "effect")
    suspicion = Suspicion(corpus, model.pooled)

    def examine(row: int) -> Finding:
        split = table["split"][row]
        return suspicion.examine(table["id"][row], periods[:split], periods[split:])

    findings = workers.run("Looking for boilerplate", examine, examined.index)
    table.update(pd.DataFrame(findings, examined.index, list(Finding._fields)))
    return Ranking(_ordered(table), "")


def _described(model: OpenModel, periods: np.ndarray, table: pd.DataFrame) -> pd.DataFrame:
    if table.empty:
        raise Dw2vError("No word is used enough in these periods to measure its change. Choose a longer span.")
    table = effects.with_effects(model, periods, table)
    return table.assign(
        word=model.names(table["id"]),
        period=[model.periods[periods[split]] for split in table["split"]],
        flagged=(table["q"] <= FALSE_DISCOVERIES) & (table["effect"] > LEAST_EFFECT),
        warning="",
        repetition=False,
    )


def _ordered(table: pd.DataFrame) -> pd.DataFrame:
    """Flagged words first, and among them those that no repeated phrase or single document explains."""
    order = np.lexsort((-table["effect"], table["repetition"], ~table["flagged"]))
    return table.iloc[order].reset_index(drop=True)


def detailed(model: OpenModel, table: pd.DataFrame, periods: np.ndarray) -> pd.DataFrame:
    """These rows of a ranking, with neighbours on each side, and each period's distance from the earlier usage."""
    ids, splits = table["id"].to_numpy(int), table["split"].to_numpy(int)
    weights = effects.period_weights(model, periods, ids)
    means = effects.side_means(model, periods, ids, splits)
    early = np.arange(len(periods))[:, None] < splits
    sides = {}
    for name, vectors, inside in zip(("before", "after"), means, (early, ~early), strict=True):
        fullest = periods[(weights * inside).argmax(axis=0)]
        found = (
            model.nearest(vector, period, 4, exclude=[word])[0]
            for word, vector, period in zip(ids, vectors, fullest, strict=True)
        )
        sides[name] = [", ".join(model.names(each)) for each in found]
    distances = 1 - cosine(model.vectors[np.ix_(periods, ids)], means[0])
    curves = [distances[weights[:, row] > 0, row].astype(float).round(2).tolist() for row in range(len(ids))]
    return table[["rank", *COLUMNS]].assign(**sides, curve=curves)


def verdict(row: pd.Series, tested: int) -> str:
    """A row of `detailed`, in a sentence."""
    if pd.isna(row["q"]):
        finding = "is untested"
    elif row["flagged"]:
        finding = "is flagged: more than noise, and large for its frequency"
    elif row["q"] <= FALSE_DISCOVERIES:
        finding = "is more than noise, but not flagged: many words of its frequency move as far"
    else:
        finding = "cannot be told from noise"
    return f"The change of “{row['word']}” from {row['period']} {finding}. It ranks {row['rank']:,} of {tested:,}."
