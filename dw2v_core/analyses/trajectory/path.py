"""A word's path through the space of meanings, with the neighbours it passes."""

import itertools
from dataclasses import dataclass

import numpy as np
import pandas as pd

from dw2v_core.analyses.neighbors import periods_of_use
from dw2v_core.analyses.trajectory.drift import Drift, drift
from dw2v_core.arrays import cosine, unit
from dw2v_core.drawing import projection
from dw2v_core.model.opened import OpenModel

_MOST_NEIGHBORS = 70
_MOST_CHAPTERS = 4
_FULL_TRAVEL = 0.55  # the cosine distance from which a path is drawn at full size


@dataclass(frozen=True)
class Journey:
    points: pd.DataFrame  # kind (path or neighbor), word, period, x, y, of, similarity, count, weight
    neighbors: pd.DataFrame
    chapters: pd.DataFrame  # first, last, words: the first word's history in a few steps
    drifts: list[Drift]
    periods: list[str]
    projection: str


def trace(
    model: OpenModel, words: list[int], periods: np.ndarray, table: pd.DataFrame, method: str, min_count: int
) -> Journey:
    paths = {word: periods_of_use(model, word, periods, min_count) for word in words}
    scored = table.assign(weight=_weights(table), index=pd.Index(model.periods).get_indexer(table["period"]))
    scored = scored[~scored["neighbor"].isin(model.names(words))]
    drifts = [drift(model, word, used[0], used[-1]) for word, used in paths.items() if len(used) > 1]

    frame = int(paths[words[0]][-1])
    steps = pd.concat([_steps(model, word, used, frame) for word, used in paths.items()], ignore_index=True)
    own = steps[steps["word"] == model.words[words[0]]]
    chapters = _chapters(model, own, scored[scored["word"] == model.words[words[0]]])
    points = pd.concat([steps, _landmarks(model, scored, chapters, frame)], ignore_index=True)
    vectors = np.stack(points.pop("vector").to_list())
    method = method if len(points) >= projection.FEWEST_FOR_TSNE else "pca"
    plane = projection.pca(vectors) if method == "pca" else projection.tsne(vectors, _links(points, scored))
    points[["x", "y"]] = projection.facing_right(plane, own.index.to_numpy())
    if method == "tsne":
        _shrink_steady_paths(points, vectors)
    labels = [model.periods[period] for period in periods]
    return Journey(points.drop(columns="index"), table, chapters, drifts, labels, method)


def _shrink_steady_paths(points: pd.DataFrame, vectors: np.ndarray) -> None:
    """t-SNE stretches any path across the map, so each is drawn in towards its middle by how little it moved."""
    for rows in points[points["kind"] == "path"].groupby("word").groups.values():
        own, places = unit(vectors[rows]), points.loc[rows, ["x", "y"]]
        size = np.clip((1 - (own @ own.T).min()) / _FULL_TRAVEL, 0.05, 1)
        points.loc[rows, ["x", "y"]] = places.mean() + (places - places.mean()) * size


def _weights(table: pd.DataFrame) -> pd.Series:
    """How much a neighbour says about a period: more if it is near the top, and not itself rare."""
    counts = table["count"].astype(float)
    return (counts / (counts + 10)).fillna(1) / np.sqrt(table["rank"])


def _steps(model: OpenModel, word: int, used: np.ndarray, frame: int) -> pd.DataFrame:
    vectors = [model.carry(word, period, frame) for period in used]
    name = model.words[word]
    return pd.DataFrame(
        {
            "kind": "path",
            "word": name,
            "period": [model.periods[period] for period in used],
            "of": name,
            "similarity": cosine(np.array(vectors), vectors[0]),
            "count": model.uses(used, word),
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
    for row in on_path.index[1:]:
        links[row, row - 1] = 2 * (points["word"][row] == points["word"][row - 1])
    return links + links.T


def _chapters(model: OpenModel, steps: pd.DataFrame, scored: pd.DataFrame) -> pd.DataFrame:
    """The finest cut of the path into runs whose leading neighbours all differ."""
    vectors = unit(np.stack(steps["vector"].to_list()))
    indices = steps["index"].to_numpy()
    weights = scored.pivot_table("weight", "index", "neighbor", "sum", 0).reindex(indices, fill_value=0)
    for edges in reversed(_cuts(vectors, _MOST_CHAPTERS)):
        runs = list(itertools.pairwise(edges))
        sums = [weights.iloc[start:stop].sum() for start, stop in runs]
        leaders = [list(each[each > 0].nlargest(3).index) for each in sums]
        if all(len(set(one) & set(other)) < 2 and one[:1] != other[:1] for one, other in itertools.pairwise(leaders)):
            break
    rows = [
        (model.periods[indices[start]], model.periods[indices[stop - 1]], words)
        for (start, stop), words in zip(runs, leaders, strict=True)
    ]
    return pd.DataFrame(rows, columns=["first", "last", "words"])


def _cuts(vectors: np.ndarray, most: int) -> list[list[int]]:
    """For 1, 2, … runs, the edges that leave the least spread inside the runs."""
    count = len(vectors)
    sums = np.vstack([np.zeros(vectors.shape[1]), np.cumsum(vectors, axis=0)])
    gram = sums @ sums.T
    lengths = np.arange(count + 1)[None, :] - np.arange(count + 1)[:, None]
    squares = gram.diagonal()[None, :] + gram.diagonal()[:, None] - 2 * gram
    tightness = np.where(lengths > 0, squares / np.maximum(lengths, 1), -np.inf)
    best, edges = tightness[0], [[0, stop] for stop in range(count + 1)]
    cuts = [edges[count]]
    for _ in range(1, min(most, count)):
        totals = best[:, None] + tightness
        best, edges = totals.max(axis=0), [[*edges[start], stop] for stop, start in enumerate(totals.argmax(axis=0))]
        cuts.append(edges[count])
    return cuts
