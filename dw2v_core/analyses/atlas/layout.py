"""A model's one map: where its commonest words lie, in which regions, and where any other vector falls."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse
from threadpoolctl import threadpool_limits

from dw2v_core.compute.arrays import top, unit
from dw2v_core.compute.work import Progress
from dw2v_core.drawing import projection
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.scope import Scope

WORDS, PERPLEXITY = 3000, 15
_MOST_REGIONS, _WORDS_A_REGION = 24, 12
_ANCHORS = 3 * PERPLEXITY  # the words that hold a new point in place
_FAMILIARITY = 0.04  # the cosine that a region's name gives up to be e times higher in rank
_FILE = "atlas.npz"
_EARLY_STEPS, _LATE_STEPS, _STEPS_A_STAGE = 50, 150, 25  # of t-SNE; progress is reported after each stage
_STAGES = (_EARLY_STEPS + _LATE_STEPS) // _STEPS_A_STAGE + 1  # the last finds the regions


@dataclass(frozen=True)
class Layout:
    """A row for each word, commonest first."""

    ids: np.ndarray
    directions: np.ndarray
    points: np.ndarray
    regions: np.ndarray

    def within(self, scope: Scope) -> "Layout":
        """The words that the chosen periods and documents use. Each keeps its place."""
        used = scope.model.present(slice(None), self.ids, 1, scope.counts)[scope.periods].any(axis=0)
        return Layout(self.ids[used], self.directions[used], self.points[used], self.regions[used])

    def region_names(self, model: OpenModel) -> dict[int, str]:
        """Each region's two most central words, with a preference for common ones."""
        names, average = {}, self.directions.mean(axis=0)
        for region in np.unique(self.regions):
            rows = np.flatnonzero(self.regions == region)
            # Without what all words share, or vague words would name most regions.
            centrality = self.directions[rows] @ unit(self.directions[rows].mean(axis=0) - average)
            best = rows[top(centrality - _FAMILIARITY * np.log(rows + 100), 2)]
            names[int(region)] = " · ".join(model.names(self.ids[best]))
        return names

    def table(self, model: OpenModel) -> pd.DataFrame:
        (x, y), names = self.points.T, self.region_names(model)
        regions = [names[each] for each in self.regions]
        return pd.DataFrame({"word": model.names(self.ids), "x": x, "y": y, "region": regions})

    def regions_at(self, points: np.ndarray) -> np.ndarray:
        return self.regions[np.linalg.norm(points[:, None] - self.points, axis=2).argmin(axis=1)]

    def place(self, vectors: np.ndarray, own_words: list[int]) -> np.ndarray:
        """New points in the fixed map. A word's own dot is no anchor: it would draw both ends of a move to itself."""
        others = ~np.isin(self.ids, own_words)
        others |= not others.any()
        points, distances = self.points[others], 1 - unit(vectors) @ self.directions[others].T
        nearest = np.argsort(distances, axis=1, kind="stable")[:, : min(_ANCHORS, len(points) // 4 + 2)]
        if len(points) < projection.FEWEST_FOR_TSNE:
            return points[nearest[:, 0]]
        from openTSNE import PartialTSNEEmbedding, TSNEEmbedding, affinity  # slow to import

        pulls = affinity.joint_probabilities_nn(
            nearest,
            np.take_along_axis(distances, nearest, axis=1).clip(0).astype(float),
            [nearest.shape[1] / 3],
            symmetrize=False,
            normalization="point-wise",
            n_reference_samples=len(points),
        )
        # Each starts where its anchors are densest. Their mean may lie in a region that has none of them.
        anchors, weights = points[nearest], np.take_along_axis(pulls.toarray(), nearest, axis=1)
        closeness = 1 / (1 + np.linalg.norm(anchors[:, :, None] - anchors[:, None], axis=3))
        start = anchors[np.arange(len(anchors)), np.einsum("pab,pb->pa", closeness, weights).argmax(axis=1)] + 0.01
        fixed = TSNEEmbedding(points, affinity.PrecomputedAffinities(sparse.identity(len(points), format="csr")))
        placed = PartialTSNEEmbedding(start, fixed, pulls, negative_gradient_method="bh")
        return np.array(placed.optimize(20, learning_rate=0.1, exaggeration=1.5, max_grad_norm=0.25))


def layout_of(model: OpenModel, progress: Progress | None = None) -> Layout:
    """From all periods and documents, so that the map stays put while the reader chooses among them."""

    def report(done: int) -> None:
        if progress:
            progress("Mapping the vocabulary", done, _STAGES)

    def build(folder: Path) -> None:
        report(0)
        with threadpool_limits(1):  # threads would add up in another order on each run
            np.savez(folder / _FILE, **vars(_fit(model, report)))
        report(_STAGES)

    with np.load(model.kept("atlas", build) / _FILE) as arrays:
        return Layout(**arrays)


def frame_of(model: OpenModel) -> int:
    """The period that is mapped if each has a space of its own."""
    return int((model.norms > 0).sum(axis=1).argmax())


def _fit(model: OpenModel, report: Callable[[int], None]) -> Layout:
    from sklearn.cluster import KMeans  # slow to import

    periods = [frame_of(model)] if model.settings.traits.local_maps else model.period_range()
    weights = (model.norms > 0) * (1 if model.counts is None else model.counts)
    totals = weights[periods, : model.trained_words].sum(axis=0)
    # Imported word lists come commonest first.
    ids = np.argsort(-(totals if model.counts is not None else np.sign(totals)).astype(float), kind="stable")[:WORDS]
    ids = ids[totals[ids] > 0]
    means = np.sum([weights[each, ids, None] * unit(model.vectors[each, ids]) for each in periods], axis=0)
    directions = unit(means).astype(np.float32)
    points = projection.pca(directions)
    if len(ids) >= projection.FEWEST_FOR_TSNE:
        points = _tsne(directions, points, report)
    count = np.clip(len(np.unique(points, axis=0)) // _WORDS_A_REGION, 1, _MOST_REGIONS)
    return Layout(ids, directions, points, KMeans(count, n_init=3, random_state=0).fit_predict(points))


def _tsne(directions: np.ndarray, start: np.ndarray, report: Callable[[int], None]) -> np.ndarray:
    from openTSNE import TSNE

    stages = itertools.count(1)
    start = 1e-4 * start / max(start.std(), 1e-9) + np.random.default_rng(0).normal(0, 1e-6, start.shape)
    tsne = TSNE(
        perplexity=min(PERPLEXITY, (len(directions) - 1) // 3),
        metric="cosine",
        neighbors="exact",
        negative_gradient_method="bh",
        theta=0.8,
        early_exaggeration_iter=_EARLY_STEPS,
        n_iter=_LATE_STEPS,
        callbacks=lambda *_: report(next(stages)),
        callbacks_every_iters=_STEPS_A_STAGE,
        initialization=start,
        random_state=0,
    )
    return np.array(tsne.fit(directions))
