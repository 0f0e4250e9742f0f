"""How large a change is, among words of like frequency."""

import numpy as np
import pandas as pd

from dw2v_core.analyses.changes.text import ENOUGH_USES
from dw2v_core.arrays import blocks, cosine, unit
from dw2v_core.model.opened import OpenModel

_MOST_BINS = 20
_FEWEST_ALIKE = 10
FEWEST_USES = 10
_MAD_TO_SD = 1.4826
_LEAST_SPREAD = 0.025  # where all words stand still, a hair's movement must not look large


def period_weights(model: OpenModel, periods: np.ndarray, ids: np.ndarray) -> np.ndarray:
    """(periods, words): counts, or 1 where a word has a vector if the model has no counts."""
    known = model.norms > 0 if model.counts is None else model.counts
    return known[np.ix_(periods, ids)].astype(np.float32)


def _weighted(model: OpenModel, periods: np.ndarray, ids: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    weights = np.minimum(period_weights(model, periods, ids), ENOUGH_USES)
    scales = weights / np.maximum(model.norms[np.ix_(periods, ids)], 1e-20)
    return weights, model.vectors[np.ix_(periods, ids)] * scales[:, :, None]


def side_means(
    model: OpenModel, periods: np.ndarray, ids: np.ndarray, splits: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each word's mean direction before its split, and from it on."""
    _, vectors = _weighted(model, periods, ids)
    early = (np.arange(len(periods))[:, None] < splits).astype(np.float32)
    return unit(np.einsum("tw,twd->wd", early, vectors)), unit(np.einsum("tw,twd->wd", 1 - early, vectors))


def best_splits(model: OpenModel, periods: np.ndarray) -> pd.DataFrame:
    """Without the test: the split with the largest weighted difference between the model's own vectors."""
    least = 1 if model.counts is None else FEWEST_USES
    tables = []
    for block in blocks(len(model), 1000):
        ids = np.arange(len(model))[block]
        splits, allowed = splits_of(*_weighted(model, periods, ids), least)
        tables.append(
            untested(pd.DataFrame({"id": ids, "split": splits}), period_weights(model, periods, ids))[allowed]
        )
    return pd.concat(tables, ignore_index=True)


def untested(table: pd.DataFrame, counts: np.ndarray) -> pd.DataFrame:
    """Adds the columns that a test would give, from each row's split and its counts by period."""
    splits, counts = table["split"], counts.astype(np.int64)
    before = (counts * (np.arange(len(counts))[:, None] < splits.to_numpy())).sum(axis=0)
    table = table.assign(count_before=before, count_after=counts.sum(axis=0) - before, earliest=splits, latest=splits)
    return table.assign(p=np.nan, q=np.nan, rise=0.0, lasted=1, kind="use", warning="")


def splits_of(weights: np.ndarray, vectors: np.ndarray, least: int) -> tuple[np.ndarray, np.ndarray]:
    """Each word's best split, and whether it has any with `least` weight on each side."""
    before, total = np.cumsum(weights, axis=0)[:-1], weights.sum(axis=0)
    mean = vectors.sum(axis=0) / np.maximum(total, 1)[:, None]
    excess, squares = np.zeros_like(mean), []
    for weight, vector in zip(weights[:-1], vectors, strict=False):
        excess += vector - weight[:, None] * mean
        squares.append(np.vecdot(excess, excess))
    allowed = (before >= least) & (total - before >= least) & (weights[1:] > 0)
    statistics = np.where(allowed, np.array(squares) / np.maximum(before * (total - before), 1), -1)
    return statistics.argmax(axis=0) + 1, allowed.any(axis=0)


def with_effects(model: OpenModel, periods: np.ndarray, table: pd.DataFrame) -> pd.DataFrame:
    """Adds the cosine distance across the split, and `effect`: the shift's robust z-score in its bin of frequency."""
    ids, splits = table["id"].to_numpy(int), table["split"].to_numpy(int)
    parts = [cosine(*side_means(model, periods, ids[block], splits[block])) for block in blocks(len(ids), 1000)]
    table = table.assign(distance=1 - np.concatenate(parts))
    # Imported word lists come commonest first, so rank stands in for a count.
    table["support"] = table[["count_before", "count_after"]].min(axis=1).clip(lower=1)
    if model.counts is None:
        table = table.assign(support=len(model) / (ids + 1), count_before=np.nan, count_after=np.nan)
    table = placed(table)
    bins = pd.qcut(table["frequency"], min(_MOST_BINS, len(table) // 40 + 1), labels=False, duplicates="drop").fillna(0)
    # Names and formulas turn over so fast that they would hide the words beside them.
    ordinary = table["shift"].where(table["kind"] == "use")
    ordinary = ordinary.where(ordinary.groupby(bins).transform("count") >= _FEWEST_ALIKE, table["shift"])
    usual = ordinary.groupby(bins).transform("median")
    spread = (_MAD_TO_SD * (ordinary - usual).abs().groupby(bins).transform("median")).clip(lower=_LEAST_SPREAD)
    return against(table.assign(bin=bins), usual, spread)


def placed(table: pd.DataFrame) -> pd.DataFrame:
    """Without a test, the distance stands for the shift, and the thinner side, which sets its noise, for frequency."""
    if "shift" in table:
        return table.assign(frequency=table["count_before"] + table["count_after"])
    return table.assign(frequency=table["support"], shift=table["distance"])


def against(table: pd.DataFrame, usual: pd.Series | float, spread: pd.Series | float) -> pd.DataFrame:
    effect = ((table["shift"] - usual) / spread).mask(table["kind"] == "arrival", 0)
    return table.assign(effect=effect, usual=usual, spread=spread)
