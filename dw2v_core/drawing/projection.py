"""Vectors → points on a plane."""

from typing import Any

import numpy as np

from dw2v_core.compute.arrays import unit

FEWEST_FOR_TSNE = 8
_PERPLEXITY = 12


def pca(vectors: np.ndarray) -> np.ndarray:
    centred = unit(vectors).astype(np.float64)
    centred -= centred.mean(axis=0)
    left, values, _ = np.linalg.svd(centred, full_matrices=False)
    points = (left * values)[:, :2]
    return np.pad(points, ((0, 0), (0, 2 - points.shape[1])))


def to_scale(vectors: np.ndarray) -> np.ndarray:
    """Points as far apart as the vectors' cosine distances, as nearly as a plane allows (SMACOF)."""
    directions = unit(vectors.astype(np.float64))
    wanted = np.maximum(1 - directions @ directions.T, 0)
    points = pca(vectors) + np.random.default_rng(0).normal(0, 1e-6, (len(vectors), 2))
    for _ in range(100):
        pulls = wanted / np.maximum(np.linalg.norm(points[:, None] - points, axis=2), 1e-9)
        np.fill_diagonal(pulls, 0)
        points = (pulls.sum(axis=1, keepdims=True) * points - pulls @ points) / len(points)
    return points


def tsne(vectors: np.ndarray, links: np.ndarray, pinned: np.ndarray | None = None) -> np.ndarray:
    """openTSNE on cosine affinities blended with `links`. The first points stay at the places `pinned`.

    A word's own vectors are so alike that plain t-SNE piles them up, far from their neighbours. The links
    tie each period to its own neighbours.
    """
    from openTSNE import TSNEEmbedding, affinity  # slow to import: the app does so ahead
    from openTSNE.tsne import kl_divergence_bh

    fixed = 0 if pinned is None else len(pinned)

    def gradient(*arguments: Any, **keywords: Any) -> tuple[float, np.ndarray]:
        error, slopes = kl_divergence_bh(*arguments, **keywords)
        slopes[:fixed] = 0
        return error, slopes

    perplexity = np.clip((len(vectors) - 1) / 3, 1, _PERPLEXITY)
    directions = unit(vectors.astype(np.float64))
    distances = np.maximum(1 - directions @ directions.T, 0)
    alike = affinity.PerplexityBasedNN(distances, perplexity, metric="precomputed").P.toarray()
    links = links / np.maximum(links.sum(axis=1, keepdims=True), 1e-12)
    blend = affinity.PrecomputedAffinities(0.4 * alike + 0.6 * (links + links.T) / max(2 * links.sum(), 1e-12))
    start = pca(vectors) + np.random.default_rng(0).normal(0, 1e-3, (len(vectors), 2))
    if pinned is not None:
        start[fixed:] += links[fixed:, :fixed] @ pinned
        start[:fixed] = pinned
    embedding = TSNEEmbedding(start, blend, negative_gradient_method=gradient, learning_rate=len(vectors) / 3)
    points = np.array(embedding.optimize(30, exaggeration=3).optimize(120))
    # openTSNE centres the whole at every step, which shifts the pinned points too.
    return points if pinned is None else np.vstack([pinned, points[fixed:] - points[0] + pinned[0]])


def facing_right(points: np.ndarray, path: np.ndarray) -> np.ndarray:
    """The same map, turned so that the points `path` lie along the page, and run from left to right."""
    centred = points - points[path].mean(axis=0)
    points = centred @ np.linalg.eigh(centred[path].T @ centred[path])[1][:, ::-1]
    forward = (np.arange(len(path)) - (len(path) - 1) / 2) @ points[path, 0] >= 0
    return points * [1 if forward else -1, 1 if (points[:, 1] ** 3).sum() >= 0 else -1]
