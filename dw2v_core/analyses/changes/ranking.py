"""Every word's change, ranked: the test, the effect and the warnings in one table, kept in the cache."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from dw2v_core import storage, work
from dw2v_core.analyses.changes import effects, kinds
from dw2v_core.analyses.changes.permutation import FALSE_DISCOVERIES, permutation_test
from dw2v_core.analyses.changes.splits import FEWEST_DOCUMENTS
from dw2v_core.analyses.changes.suspicion import Finding, Suspicion
from dw2v_core.analyses.changes.text import Text, text_of
from dw2v_core.arrays import cosine
from dw2v_core.corpus.periods import span_label
from dw2v_core.errors import Dw2vError, named
from dw2v_core.model.opened import OpenModel
from dw2v_core.settings import MIN_USES
from dw2v_core.uses.finding import documents_where
from dw2v_core.uses.query import filters_of
from dw2v_core.work import Progress

LEAST_EFFECT = 2.0
COLUMNS = ["word", "effect", "q", "period", "flagged", "distance", "count_before", "count_after", "warning"]
COLUMNS += ["kind", "earliest", "latest"]

_FEWEST_TESTED = 20
_MOST_EXAMINED = 120
_NAME_WEIGHT = 0.25
_LASTING = 4  # periods


@dataclass(frozen=True)
class Ranking:
    table: pd.DataFrame  # COLUMNS, and id, split, shift, support, frequency, usual, spread, bin, rise
    untested: str  # why there was no test, or ""


def is_ranked(model: OpenModel, periods: np.ndarray) -> bool:
    return model.has_kept("ranking", [periods.tolist(), []])


def ranking(
    model: OpenModel, periods: np.ndarray, progress: Progress | None = None, without: tuple[str, ...] = ()
) -> Ranking:
    def build(folder: Path) -> None:
        with work.threads(progress) as workers:
            made = _ranked(model, periods, without, workers)
        made.table.to_parquet(folder / "changes.parquet")
        storage.write_json(folder / "untested.json", made.untested)

    folder = model.kept("ranking", build, [periods.tolist(), sorted(without)])
    return Ranking(pd.read_parquet(folder / "changes.parquet"), storage.read_json(folder / "untested.json"))


def by_distance(model: OpenModel, periods: np.ndarray, reason: str) -> Ranking:
    return Ranking(_ordered(_described(model, periods, effects.best_splits(model, periods))), reason)


def tested_text(model: OpenModel, periods: np.ndarray, without: tuple[str, ...]) -> Text:
    corpus = model.text("Leaving a source out")
    included = np.ones(len(corpus.rows), bool)
    for source in filters_of(without, "without"):
        included &= ~documents_where(corpus, source)[0]
    return text_of(model, corpus, periods, included)


def _ranked(model: OpenModel, periods: np.ndarray, without: tuple[str, ...], workers: work.Workers) -> Ranking:
    if model.corpus is None or model.pooled is None:
        return _untested(model, periods, without, "this model has no documents to permute")
    text, corpus = tested_text(model, periods, without), model.corpus
    tested = permutation_test(text, workers) if np.median(np.diff(corpus.bounds)[periods]) >= 3 else pd.DataFrame()
    if len(tested) < _FEWEST_TESTED:
        needed = f"several in each period, and {FEWEST_DOCUMENTS} with the word on each side of a change"
        return _untested(model, periods, without, f"there are too few documents; the test needs {needed}")
    writing = kinds.writing_of(model, corpus, text.included, workers)
    is_name = kinds.names(model, writing)[tested["id"]]
    tested["warning"] = kinds.formulas(writing, periods, tested, is_name)
    formula = tested["warning"] != ""
    tested["kind"] = np.select([formula, tested["arrives"], is_name], ["formula", "arrival", "name"], "use")
    table = _ordered(_described(model, periods, tested))
    suspicion = Suspicion(corpus, model.pooled, text.included)

    def examine(row: int) -> Finding:
        split = table["split"][row]
        return suspicion.examine(table["id"][row], periods[:split], periods[split:], table["kind"][row] == "name")

    rows = table.index[(table["q"] <= FALSE_DISCOVERIES) & (table["warning"] == "")][:_MOST_EXAMINED]
    for row, finding in zip(rows, workers.run("Looking for formulas", examine, rows), strict=True):
        table.at[row, "warning"] = finding.warning
        if finding.formula and table.at[row, "kind"] == "use":
            table.at[row, "kind"] = "formula"
    return Ranking(_ordered(table), "")


def _untested(model: OpenModel, periods: np.ndarray, without: tuple[str, ...], reason: str) -> Ranking:
    if without:
        raise Dw2vError(f"No source can be left out, since {reason}. Drop {named('without')}.")
    return by_distance(model, periods, reason)


def _described(model: OpenModel, periods: np.ndarray, table: pd.DataFrame) -> pd.DataFrame:
    if table.empty:
        raise Dw2vError("No word is used enough in these periods to measure its change. Choose a longer span.")
    return labelled(model, periods, effects.with_effects(model, periods, table)).assign(word=model.names(table["id"]))


def labelled(model: OpenModel, periods: np.ndarray, table: pd.DataFrame) -> pd.DataFrame:
    labels = np.array(model.periods)[periods]
    return table.assign(
        period=labels[table["split"]],
        earliest=labels[table["earliest"]],
        latest=labels[table["latest"]],
        flagged=(table["q"] <= FALSE_DISCOVERIES) & (table["effect"] > LEAST_EFFECT),
    )


def standing(table: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """Each row's tier and its score there: changes that are more than noise, arrivals, formulas, and the rest.

    A word that grew commoner as it changed has more likely gained a sense, a change of one period may be one story,
    and a name has only a new bearer.
    """
    kind, changed = table["kind"], table["q"] <= FALSE_DISCOVERIES
    tier = np.select([changed & (kind != "formula"), kind == "arrival", changed], [0, 1, 2], 3)
    weight = (
        (1 + table["rise"]) * np.sqrt(table["lasted"].clip(upper=_LASTING)) * np.where(kind == "name", _NAME_WEIGHT, 1)
    )
    score = np.where(changed, (table["effect"] + LEAST_EFFECT).clip(lower=0) * weight, table["effect"])
    return tier, np.where(kind == "arrival", table["count_after"], score)


def _ordered(table: pd.DataFrame) -> pd.DataFrame:
    tier, score = standing(table)
    return table.iloc[np.lexsort((-score, tier))].reset_index(drop=True)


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
    # The vectors of a word that had not yet arrived are borrowed from its later uses.
    sides["before"] = list(np.where(table["kind"] == "arrival", "", sides["before"]))
    distances = 1 - cosine(model.vectors[np.ix_(periods, ids)], means[0])
    curves = [curve(distances[:, row], weights[:, row]) for row in range(len(ids))]
    return table[["rank", *COLUMNS]].assign(**sides, curve=curves)


def curve(distances: np.ndarray, counts: np.ndarray) -> list[float]:
    """A value for every period, so that all rows share their years. It stays level where there are too few uses."""
    return (
        pd.Series(distances, dtype=float)
        .where(counts >= min(MIN_USES, counts.max()))
        .ffill()
        .fillna(0)
        .round(2)
        .tolist()
    )


def when(row: pd.Series) -> str:
    """The turning point, with the periods in which the new use grew."""
    return row["period"] + f" ({span_label(row['earliest'], row['latest'])})" * (row["earliest"] != row["latest"])


def brief_verdict(row: pd.Series) -> str:
    """The kind, which is unknown without a test."""
    if pd.isna(row["q"]):
        return "arrival" if row["kind"] == "arrival" else "untested"
    return row["kind"] + ", not flagged" * (not row["flagged"])


def verdict(row: pd.Series, tested: int) -> str:
    """A row of `detailed`, in a sentence."""
    if row["kind"] == "arrival":
        return f"“{row['word']}” arrives in {row['period']}. It has too few earlier uses to test for a change."
    if pd.isna(row["q"]):
        finding = "is untested"
    elif row["flagged"]:
        finding = "is flagged: more than noise, and large for its frequency"
    elif row["q"] <= FALSE_DISCOVERIES:
        finding = "is more than noise, but not flagged: many words of its frequency move as far"
    else:
        finding = "cannot be told from noise"
    return f"The change of “{row['word']}” in {when(row)} {finding}. It ranks {row['rank']:,} of {tested:,}."
