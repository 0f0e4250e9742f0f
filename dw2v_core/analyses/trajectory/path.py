"""A word's path through the space of meanings, with the neighbours it passes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dw2v_core.analyses.verdict import CHANGED, verdicts
from dw2v_core.compute.arrays import cosine
from dw2v_core.corpus.periods import span_label
from dw2v_core.drawing import projection
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.track import Track

_MOST_NEIGHBORS = 70
_TSNE_SPAN = 16  # the length, in t-SNE's units, of a path that travels in full
FULL_TRAVEL = 0.55  # the cosine distance from which a path fills the map


@dataclass(frozen=True)
class Journey:
    points: pd.DataFrame  # kind (path or neighbor), word, period, x, y, of, similarity, count, weight
    neighbors: pd.DataFrame
    chapters: pd.DataFrame  # first, last, words: the first word's history in a few steps, or a row for each group
    verdicts: pd.DataFrame
    undrawn: str  # what the test counts and the map lacks
    periods: list[str]
    projection: str
    groups: dict[str, str]  # each path's group, if the paths are one word in several groups


def trace(
    tracks: list[Track],
    periods: np.ndarray,
    table: pd.DataFrame,
    method: str,
    min_count: int,
    groups: Sequence[str] = (),
) -> Journey:
    """`table` has the tracks' neighbours. `groups` names each track's group, if the map compares groups."""
    model = tracks[0].model
    paths = {track: track.periods_of_use(periods, min_count) for track in tracks}
    scored = table.assign(weight=_weights(table), index=pd.Index(model.periods).get_indexer(table["period"]))
    scored = scored[~scored["neighbor"].isin([track.name for track in tracks])]

    frame = int(paths[tracks[0]][-1])
    each = [_steps(track, used, frame) for track, used in paths.items()]
    judged = verdicts([] if groups else tracks, periods)
    changed = judged[:1][judged["verdict"][:1] == CHANGED]
    turns = [periods[turn] for row in changed.to_dict("records") for turn in (row["turn"], row["second"]) if turn]
    summarised = tracks if groups else tracks[:1]
    chapters = pd.concat(
        [_chapters(model, paths[track], turns, scored[scored["word"] == track.name]) for track in summarised]
    )
    points = pd.concat([*each, _landmarks(model, scored, chapters, frame)], ignore_index=True)
    vectors = np.stack(points.pop("vector").to_list())
    if method == "pca":
        plane = projection.pca(vectors)
    else:
        # Several paths cannot all be true to each other on a plane. Unless groups are compared, each is true to itself.
        plane = _around_paths(points, vectors, _links(points, scored), between_paths=1 if groups else 0.02)
    points[["x", "y"]] = projection.facing_right(plane, np.arange(sum(map(len, each[: len(summarised)]))))
    covered = periods[np.any([track.scope.has_documents[periods] for track in tracks], axis=0)]
    labels = model.periods[covered[0] : covered[-1] + 1]
    undrawn = " ".join(filter(None, (_undrawn(track, periods, used) for track, used in paths.items())))
    group_of = {track.name: group for track, group in zip(tracks, groups, strict=False)}
    return Journey(points.drop(columns="index"), table, chapters, judged, undrawn, labels, method, group_of)


def _undrawn(track: Track, periods: np.ndarray, drawn: np.ndarray) -> str:
    used = periods[track.used()[periods]]
    ends = [
        f"{track.counts[end].sum():,} in {span_label(*(track.model.periods[each] for each in end[[0, -1]]))}"
        for end in (used[used < drawn[0]], used[used > drawn[-1]])
        if len(end)
    ]
    if not ends:
        return ""
    return f"Uses of “{track.name}” that count but are too sparse to draw: {' and '.join(ends)}."


def _around_paths(points: pd.DataFrame, vectors: np.ndarray, links: np.ndarray, between_paths: float) -> np.ndarray:
    """The paths to scale, in units of cosine distance, and the neighbours around them by t-SNE."""
    words = points["word"][points["kind"] == "path"].to_numpy()
    paths = projection.to_scale(vectors[: len(words)], np.where(words[:, None] == words, 1, between_paths))
    scale = _TSNE_SPAN / max(np.ptp(paths, axis=0).max(), FULL_TRAVEL)
    return projection.tsne(vectors, links, paths * scale) / scale if len(points) > len(words) else paths


def _weights(table: pd.DataFrame) -> pd.Series:
    """How much a neighbour says about a period: more if it is near the top, and not itself rare."""
    counts = table["count"].astype(float)
    return (counts / (counts + 10)).fillna(1) / np.sqrt(table["rank"])


def _steps(track: Track, used: np.ndarray, frame: int) -> pd.DataFrame:
    vectors = [track.carry(period, frame) for period in used]
    model, name = track.model, track.name
    return pd.DataFrame(
        {
            "kind": "path",
            "word": name,
            "period": [model.periods[period] for period in used],
            "of": name,
            "similarity": cosine(np.array(vectors), vectors[0]),
            "count": track.counts[used],
            "weight": 0.0,
            "index": used,
            "vector": vectors,
        }
    )


def _landmarks(model: OpenModel, scored: pd.DataFrame, chapters: pd.DataFrame, frame: int) -> pd.DataFrame:
    """Each neighbour once, as it was in the period nearest the middle of its time beside the word."""
    total = scored.groupby("neighbor")["weight"].transform("sum")
    middle = (scored["index"] * scored["weight"]).groupby(scored["neighbor"]).transform("sum") / total
    once = scored.assign(weight=total, away=(scored["index"] - middle).abs()).sort_values("away", kind="stable")
    once = once.drop_duplicates("neighbor")
    named = once["neighbor"].isin([word for words in chapters["words"] for word in words])
    once = once.assign(named=named).sort_values(["named", "weight"], ascending=False).head(_MOST_NEIGHBORS)
    ids = model.exact_ids(once["neighbor"].to_list())
    vectors = [model.carry(word, period, frame) for word, period in zip(ids, once["index"], strict=True)]
    once = once.assign(
        kind="neighbor", of=once["word"], word=once["neighbor"], vector=pd.Series(vectors, once.index, object)
    )
    return once[["kind", "word", "period", "of", "similarity", "count", "weight", "index", "vector"]]


def _links(points: pd.DataFrame, scored: pd.DataFrame) -> np.ndarray:
    on_path = points[points["kind"] == "path"]
    step = dict(zip(zip(on_path["word"], on_path["period"], strict=True), on_path.index, strict=True))
    landmark = {word: row for row, word in points["word"][points["kind"] == "neighbor"].items()}
    links = np.zeros((len(points), len(points)))
    for word, period, neighbor, rank in scored[["word", "period", "neighbor", "rank"]].itertuples(index=False):
        if neighbor in landmark:
            links[step[word, period], landmark[neighbor]] = 1 / np.sqrt(rank)
    return links + links.T


def _chapters(model: OpenModel, drawn: np.ndarray, turns: list[int], scored: pd.DataFrame) -> pd.DataFrame:
    """The periods drawn, cut at the verdict's turns, each run with its leading neighbours."""
    rows = []
    for run in filter(len, np.split(drawn, np.searchsorted(drawn, sorted(turns)))):
        leaders = scored[scored["index"].isin(run)].groupby("neighbor")["weight"].sum().nlargest(3)
        rows.append((model.periods[run[0]], model.periods[run[-1]], list(leaders.index)))
    return pd.DataFrame(rows, columns=["first", "last", "words"])
