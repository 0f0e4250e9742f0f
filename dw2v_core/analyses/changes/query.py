"""The row that a query would have in a ranking of the vocabulary."""

import numpy as np
import pandas as pd

from dw2v_core.analyses.changes import effects, ranking
from dw2v_core.analyses.changes.permutation import ENOUGH_USES, query_test
from dw2v_core.arrays import cosine, unit
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.track import Track


def query_row(track: Track, periods: np.ndarray, ranked: ranking.Ranking) -> pd.DataFrame:
    """With the columns of the ranking and of `ranking.detailed`. Empty if it has too few uses to be tested."""
    model, table, counts = track.model, ranked.table, track.counts[periods]
    weights, vectors = np.minimum(counts, ENOUGH_USES), track.vectors[periods]
    weighted = unit(vectors) * weights[:, None]
    if ranked.untested or model.pooled is None:
        splits, allowed = effects.splits_of(weights[:, None], weighted[:, None], effects.FEWEST_USES)
        found = (int(splits[0]), np.nan) if allowed[0] else None
    else:
        found = query_test(track.uses, model.pooled, periods, table["id"].to_numpy())
    if found is None:
        return pd.DataFrame()
    split, p = found
    sides = {"before": slice(split), "after": slice(split, None)}
    means = {name: unit(weighted[side].sum(axis=0)) for name, side in sides.items()}
    support, distance = min(counts[:split].sum(), counts[split:].sum()), 1 - float(cosine(*means.values()))
    alike = table.iloc[int(np.abs(np.log(table["support"] / support)).argmin())]
    effect, q = (distance - alike["usual"]) / alike["spread"], _q(p, table["p"])
    flagged = bool(q <= ranking.FALSE_DISCOVERIES and effect > ranking.LEAST_EFFECT)
    ahead = (table["effect"] > effect) & ~table["repetition"]
    ahead = table["flagged"] & ahead if flagged else table["flagged"] | ahead
    row = {"rank": ahead.sum() + 1, "word": track.name, "period": model.periods[periods[split]], "warning": ""}
    row |= {"effect": effect, "q": q, "flagged": flagged, "distance": distance, "support": support}
    for name, side in sides.items():
        row[f"count_{name}"] = counts[side].sum()
        row[name] = _neighbours(model, means[name], periods[side][counts[side].argmax()], track)
    row["curve"] = (1 - cosine(vectors, means["before"]))[counts > 0].astype(float).round(2).tolist()
    return pd.DataFrame([row], [-1])


def _q(p: float, others: pd.Series) -> float:
    from scipy.stats import false_discovery_control  # slow to import

    return p if np.isnan(p) else float(false_discovery_control([p, *others])[0])


def _neighbours(model: OpenModel, vector: np.ndarray, period: int, track: Track) -> str:
    return ", ".join(model.names(model.nearest(vector, period, 4, exclude=track.own_words)[0]))
