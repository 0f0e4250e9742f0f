"""A word's path through the space of meanings, with the neighbours it passes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from dw2v_core.analyses.trajectory.reach import measure_reach, usual_reach
from dw2v_core.analyses.verdict import CHANGED, verdicts
from dw2v_core.compute.arrays import cosine
from dw2v_core.corpus.periods import span_label
from dw2v_core.drawing import projection
from dw2v_core.drawing.tables import records
from dw2v_core.errors import warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.track import Track

_MOST_NEIGHBORS = 70
_NEIGHBORS_APART = 7  # for each path that has a space of its own
_TSNE_SPAN = 16  # the length, in t-SNE's units, of a path that travels in full
# A path fills the map if it reaches so many times as far as frequency-matched words, and at least this far.
_FULL_TIMES, _LEAST_FULL_TRAVEL = 3, 0.3


@dataclass(frozen=True)
class Journey:
    points: pd.DataFrame  # kind (path or neighbor), word, period, x, y, of, similarity, count, weight
    neighbors: pd.DataFrame
    chapters: pd.DataFrame  # first, last, words: one path's history in a few steps, or a row for each path
    verdicts: pd.DataFrame
    undrawn: str  # what the test counts and the map lacks
    periods: list[str]
    projection: str
    groups: dict[str, str]  # each path's group, if the paths are one word in several groups
    reaches: pd.DataFrame  # word, reach, and the usual reach of frequency-matched words
    full_travel: float  # the cosine distance from which a path fills the map
    remarks: dict[str, list[str]] = field(default_factory=dict)  # two lines for each path, in place of its verdict


def trace(
    tracks: list[Track],
    periods: np.ndarray,
    table: pd.DataFrame,
    method: str,
    min_count: int,
    groups: Sequence[str] = (),
    labelled: Sequence[int] = (),
) -> Journey:
    """`table` has the tracks' neighbours. `groups` names each track's group, if the map compares groups.

    The words `labelled` are on the map even if they are no neighbours.
    """
    model = tracks[0].model
    paths = {track: track.periods_of_use(periods, min_count) for track in tracks}
    scored = table.assign(weight=_weights(table), index=pd.Index(model.periods).get_indexer(table["period"]))
    scored = scored[~scored["neighbor"].isin([track.name for track in tracks])]

    frame = int(paths[tracks[0]][-1])
    each = [_steps(track, used, frame) for track, used in paths.items()]
    judged = verdicts([] if groups else tracks, periods)
    changed = [row for row in records(judged) if row["verdict"] == CHANGED and len(tracks) == 1]
    turns = [periods[turn] for row in changed for turn in (row["turn"], row["second"]) if turn]
    chapters = pd.concat(
        [_chapters(model, paths[track], turns, scored[scored["word"] == track.name]) for track in tracks]
    )
    reaches = pd.DataFrame(
        {
            "word": [track.name for track in tracks],
            "reach": [measure_reach(np.stack(steps["vector"].to_list())) for steps in each],
            "usual": [np.nan if groups else usual_reach(track, used, min_count) for track, used in paths.items()],
        }
    )
    full_travel = float(np.fmax(_FULL_TIMES * reaches["usual"].max(), _LEAST_FULL_TRAVEL))
    for word in labelled:
        if model.words[word] not in {*scored["neighbor"], *reaches["word"]}:
            scored = pd.concat([scored, _closest_approach(paths, word, min_count)], ignore_index=True)
    wanted = [*model.names(labelled), *(word for words in chapters["words"] for word in words)]
    points = pd.concat([*each, _landmarks(model, scored, wanted, frame)], ignore_index=True)
    vectors = np.stack(points.pop("vector").to_list())
    if method == "pca":
        plane = projection.pca(vectors)
    else:
        pinned = _place_paths(each, together=bool(groups))
        plane = _around_paths(pinned, vectors, _links(points, scored), full_travel)
    if method == "pca" or groups or len(tracks) == 1:
        plane = projection.facing_right(plane, np.arange(sum(map(len, each if groups else each[:1]))))
    points[["x", "y"]] = plane
    covered = periods[np.any([track.scope.has_documents[periods] for track in tracks], axis=0)]
    labels = model.periods[covered[0] : covered[-1] + 1]
    undrawn = " ".join(filter(None, (_undrawn(track, periods, used) for track, used in paths.items())))
    group_of = {track.name: group for track, group in zip(tracks, groups, strict=False)}
    return Journey(
        points.drop(columns="index"), table, chapters, judged, undrawn, labels, method, group_of, reaches, full_travel
    )


def side_by_side(journeys: dict[str, Journey], remarks: dict[str, list[str]]) -> Journey:
    """Single paths from different models on one scale, named by their keys. Each keeps a few of its own neighbours."""
    paths = [each.points[each.points["kind"] == "path"] for each in journeys.values()]
    planes = [path[["y", "x"]].to_numpy() for path in paths]  # running downwards
    shifts, cell = _cells(planes)
    parts = []
    for (name, journey), path, plane, shift in zip(journeys.items(), paths, planes, shifts, strict=True):
        near = journey.points[journey.points["kind"] == "neighbor"].head(_NEIGHBORS_APART)
        around = near[["y", "x"]].to_numpy().clip(_middle(plane) - 0.35 * cell, _middle(plane) + 0.35 * cell)
        x, y = (np.vstack([plane, around]) + shift).T
        parts.append(pd.concat([path.assign(word=name), near]).assign(of=name, x=x, y=y))
    return replace(
        next(iter(journeys.values())),
        points=pd.concat(parts, ignore_index=True),
        chapters=pd.concat([each.chapters for each in journeys.values()]),
        reaches=pd.concat([each.reaches.assign(word=name) for name, each in journeys.items()]),
        groups={},
        remarks=remarks,
    )


def _undrawn(track: Track, periods: np.ndarray, drawn: np.ndarray) -> str:
    used = periods[track.used()[periods]]
    ends = [
        f"{track.counts[end].sum():,} in {span_label(*(track.model.periods[each] for each in end[[0, -1]]))}"
        for end in (used[used < drawn[0]], used[used > drawn[-1]])
        if len(end)
    ]
    if not ends:
        return ""
    return f"Occurrences of “{track.name}” that are counted but too sparse to draw: {' and '.join(ends)}."


def _place_paths(each: list[pd.DataFrame], together: bool) -> np.ndarray:
    """In units of cosine distance. Unless they go `together`, paths stand side by side and run downwards.

    Words that pass through the same role, as presidents do, would be a tangle on one plane.
    """
    paths = [np.stack(steps["vector"].to_list()) for steps in each]
    if together or len(paths) == 1:
        return projection.to_scale(np.vstack(paths))
    planes = [projection.facing_right(projection.to_scale(path), np.arange(len(path)))[:, ::-1] for path in paths]
    return np.vstack([plane + shift for plane, shift in zip(planes, _cells(planes)[0], strict=True)])


def _middle(plane: np.ndarray) -> np.ndarray:
    return (plane.min(axis=0) + plane.max(axis=0)) / 2


def _cells(planes: list[np.ndarray]) -> tuple[list[np.ndarray], np.ndarray]:
    """The shifts that centre each path in its own cell of a grid, and the size of a cell."""
    width, height = np.max([np.ptp(plane, axis=0) for plane in planes], axis=0).clip(_LEAST_FULL_TRAVEL / 2)
    cell = np.array([max(1.4 * width, height), 1.3 * height])
    columns = len(planes) if len(planes) <= 4 else -(-len(planes) // 2)
    return [cell * [i % columns, i // columns] - _middle(plane) for i, plane in enumerate(planes)], cell


def _around_paths(paths: np.ndarray, vectors: np.ndarray, links: np.ndarray, full_travel: float) -> np.ndarray:
    """The paths' places, then the neighbours' around them by t-SNE."""
    scale = _TSNE_SPAN / max(np.ptp(paths, axis=0).max(), full_travel)
    return projection.tsne(vectors, links, paths * scale) / scale if len(vectors) > len(paths) else paths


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


def _closest_approach(paths: dict[Track, np.ndarray], word: int, min_count: int) -> pd.DataFrame:
    """A row that makes any word a neighbour, of the path and period to which it is most similar."""
    model, rows = next(iter(paths)).model, []
    for track, drawn in paths.items():
        for period in drawn[track.scope.present(drawn, word, max(min_count, 1))]:
            similarity = cosine(track.vectors[[period]], model.vectors[period, word])[0]
            rows.append((track.name, model.periods[period], period, similarity, track.scope.count(period, word)))
    if not rows:
        warn(f"“{model.words[word]}” has too few occurrences in the periods of the path, so it is not on the map.")
        return pd.DataFrame()
    table = pd.DataFrame(rows, columns=["word", "period", "index", "similarity", "count"])
    return table.nlargest(1, "similarity").assign(neighbor=model.words[word], rank=1, weight=1.0)


def _landmarks(model: OpenModel, scored: pd.DataFrame, wanted: list[str], frame: int) -> pd.DataFrame:
    """Each neighbour once, as it was in the period nearest the middle of its time beside the word."""
    total = scored.groupby("neighbor")["weight"].transform("sum")
    middle = (scored["index"] * scored["weight"]).groupby(scored["neighbor"]).transform("sum") / total
    once = scored.assign(weight=total, away=(scored["index"] - middle).abs()).sort_values("away", kind="stable")
    once = once.drop_duplicates("neighbor")
    named = once["neighbor"].isin(wanted)
    once = (
        once.assign(named=named)
        .sort_values(["named", "weight"], ascending=False)
        .head(max(_MOST_NEIGHBORS, len(wanted)))
    )
    ids = model.exact_ids(once["neighbor"].to_list())
    vectors = [model.carry(word, period, frame) for word, period in zip(ids, once["index"], strict=True)]
    once = once.assign(
        kind="neighbor", of=once["word"], word=once["neighbor"], vector=pd.Series(vectors, once.index, object)
    )
    return once[["kind", "word", "period", "of", "similarity", "count", "weight", "index", "vector"]]


def _links(points: pd.DataFrame, scored: pd.DataFrame) -> np.ndarray:
    rows = list(enumerate(records(points)))
    step = {(row["word"], row["period"]): place for place, row in rows if row["kind"] == "path"}
    landmark = {row["word"]: place for place, row in rows if row["kind"] == "neighbor"}
    links = np.zeros((len(points), len(points)))
    for row in records(scored):
        if row["neighbor"] in landmark:
            links[step[row["word"], row["period"]], landmark[row["neighbor"]]] = 1 / np.sqrt(row["rank"])
    return links + links.T


def _chapters(model: OpenModel, drawn: np.ndarray, turns: list[int], scored: pd.DataFrame) -> pd.DataFrame:
    """The periods drawn, cut at the verdict's turns, each run with its leading neighbours."""
    rows = []
    for run in filter(len, np.split(drawn, np.searchsorted(drawn, sorted(turns)))):
        leaders = scored[scored["index"].isin(run)].groupby("neighbor")["weight"].sum().nlargest(3)
        rows.append((model.periods[run[0]], model.periods[run[-1]], list(leaders.index)))
    return pd.DataFrame(rows, columns=["first", "last", "words"])
