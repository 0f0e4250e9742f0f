"""The row that a query would have in a ranking of the vocabulary."""

import numpy as np
import pandas as pd

from dw2v_core.analyses.changes import effects, ranking
from dw2v_core.analyses.changes.permutation import judged, query_test
from dw2v_core.analyses.changes.text import ENOUGH_USES
from dw2v_core.arrays import cosine, unit
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.track import Track


def query_row(track: Track, periods: np.ndarray, without: tuple[str, ...], ranked: ranking.Ranking) -> pd.DataFrame:
    """With the columns of the ranking and of `ranking.detailed`. Empty if it has too few uses to be tested."""
    model, table, counts = track.model, ranked.table, track.counts[periods]
    weights, vectors = np.minimum(counts, ENOUGH_USES), track.vectors[periods]
    weighted = unit(vectors) * weights[:, None]
    if ranked.untested:
        splits, allowed = effects.splits_of(weights[:, None], weighted[:, None], effects.FEWEST_USES)
        row = effects.untested(pd.DataFrame({"split": splits}), counts[:, None])[allowed]
    elif len(row := query_test(track.uses, ranking.tested_text(model, periods, without), table["id"].to_numpy())):
        row = judged(pd.concat([row, table[["p", "surges"]]], ignore_index=True)).loc[[0]]
        row = row.astype({"split": int, "earliest": int, "latest": int, "count_before": int, "count_after": int})
        row = row.assign(kind="arrival" if row["arrives"].all() else "use", warning="")
    if row.empty:
        return row
    sides = {"before": slice(split := row["split"].item()), "after": slice(split, None)}
    means = {name: unit(weighted[side].sum(axis=0)) for name, side in sides.items()}
    support = max(1, min(row["count_before"].item(), row["count_after"].item()))
    row = row.assign(support=support, distance=1 - float(cosine(*means.values())), word=track.name)
    row = effects.placed(row)
    alike = table.iloc[int(np.abs(np.log(table["frequency"] / row["frequency"].item())).argmin())]
    row = effects.against(row, alike["usual"], alike["spread"])
    (tier, score), (tiers, scores) = ranking.standing(row), ranking.standing(table)
    row["rank"] = 1 + np.sum((tiers < tier) | (tiers == tier) & (scores > score))
    for name, side in sides.items():
        row[name] = _neighbours(model, means[name], periods[side][counts[side].argmax()], track)
    row["curve"] = [ranking.curve(1 - cosine(vectors, means["before"]), counts)]
    return ranking.labelled(model, periods, row).set_axis([-1])


def _neighbours(model: OpenModel, vector: np.ndarray, period: int, track: Track) -> str:
    return ", ".join(model.names(model.nearest(vector, period, 4, exclude=track.own_words)[0]))
