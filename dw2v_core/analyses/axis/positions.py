"""The axis between two poles, and where words stand on it."""

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from dw2v_core.compute.arrays import unit
from dw2v_core.compute.work import Progress
from dw2v_core.errors import listed
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import Track
from dw2v_core.uses.vectors import REPLICATES, margin, solved, undated

_END = 15  # words listed at each end

Sides = dict[Track, int]  # −1 for the first pole, 1 for the second


def axis_of(poles: Sides, vectors: np.ndarray | None = None) -> np.ndarray:
    """The axis in each period. `vectors`, as (..., periods, pole words, dimensions), stand in for the poles' own."""
    vectors = np.stack([track.vectors for track in poles], axis=1) if vectors is None else vectors
    signs, used = np.array(list(poles.values())), np.column_stack([track.used() for track in poles])
    weights = used * signs / np.maximum(used.astype(int) @ (signs[:, None] == signs), 1)
    return unit(np.einsum("tp,...tpd->...td", weights, unit(vectors)))


def place(
    model: OpenModel, tracks: list[Track], poles: Sides, periods: np.ndarray, progress: Progress | None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each word's positions, and their mean."""
    lines, reach = axis_of(poles), np.full((len(model.periods), len(tracks)), np.nan)
    used, reach_of_mean = np.column_stack([track.used() for track in tracks]), np.full(len(model.periods), np.nan)
    if model.can(Capability.QUERY_VECTORS):
        span = int(periods[0]), int(periods[-1])
        # A reader tries one word after another on the same axis.
        axes = model.recent(
            (axis_of, span, *((track.key, side) for track, side in poles.items())),
            lambda: [axis_of(poles, each) for each in _copies(model, list(poles), span, progress)],
        )
        own = _copies(model, tracks, span, progress)
        copies = [np.vecdot(unit(words), axis[:, :, None]) for words, axis in zip(own, axes, strict=True)]
        weights = used / np.maximum(used.sum(axis=1, keepdims=True), 1)
        reach, reach_of_mean = margin(*copies), margin(*(np.vecdot(each, weights) for each in copies))
    tables = []
    for track, half_width in zip(tracks, reach.T, strict=True):
        position = np.vecdot(unit(track.vectors), lines)
        table = pd.DataFrame({"word": track.name, "period": model.periods, "position": position}).assign(
            lower=np.clip(position - half_width, -1, 1), upper=np.clip(position + half_width, -1, 1), count=track.counts
        )
        tables.append(table.iloc[periods[track.used()[periods]]])
    placed = pd.concat(tables, ignore_index=True)
    return placed, _means(placed, pd.Series(reach_of_mean, model.periods))


def _copies(
    model: OpenModel, tracks: list[Track], span: tuple[int, int], progress: Progress | None
) -> tuple[np.ndarray, np.ndarray]:
    """The vectors with documents resampled and with dates shuffled, as (copies, periods, tracks, dimensions)."""
    sets = [track.uses for track in tracks]
    shuffled = np.stack([undated(model, uses, *span, progress) for uses in sets], axis=2)
    return solved(model, sets, REPLICATES, progress)[1:], shuffled


def _means(placed: pd.DataFrame, reach: pd.Series) -> pd.DataFrame:
    """The interval allows for the sample of documents (`reach`) or for the choice of words, whichever is wider."""
    rows = placed.groupby("period")
    table = rows.agg(position=("position", "mean"), error=("position", "sem"), words=("word", "size"))
    table = table.reindex(reach.index[reach.index.isin(table.index)].rename("period"))
    half_width = np.fmax(reach[table.index], stdtrit(table["words"] - 1, 0.975) * table.pop("error"))
    table.insert(1, "lower", np.clip(table["position"] - half_width, -1, 1))
    table.insert(2, "upper", np.clip(table["position"] + half_width, -1, 1))
    always = placed[placed.groupby("word")["period"].transform("size") == len(table)]
    constant = always.groupby("period")["position"].mean()
    return table.assign(count=rows["count"].sum(), constant=constant).reset_index()


def turnover_warning(placed: pd.DataFrame, means: pd.DataFrame) -> str:
    periods = placed.groupby("word", sort=False).size()
    if not (passing := list(periods.index[periods < len(means)])):
        return ""
    gap = (means["position"] - means["constant"]).abs().max()
    return (
        f"Some periods have no occurrence of {listed(passing, 6)}, so the mean can move because words come and go. "
        + (
            f"The mean of the {len(periods) - len(passing)} that occur in every period (“constant”) differs by up to "
            f"{gap:.2f}."
            if len(passing) < len(periods)
            else "No word occurs in every period. Shorten the span before you read a trend."
        )
    )


def ends(scope: Scope, poles: Sides, period: int, least: int) -> pd.DataFrame:
    model = scope.model
    own, tables = [word for track in poles for word in track.own_words], []
    for pole, side in (("first", -1), ("second", 1)):
        ids, cosines = scope.nearest(side * axis_of(poles)[period], period, _END, least, own)
        table = {"pole": pole, "period": model.periods[period], "word": model.names(ids), "position": side * cosines}
        tables.append(pd.DataFrame(table).assign(count=scope.count(period, ids)))
    return pd.concat(tables, ignore_index=True)
