"""Vectors → points on a plane."""

import numpy as np
from scipy import sparse

from dw2v_core.arrays import unit

FEWEST_FOR_TSNE = 8


def pca(vectors: np.ndarray) -> np.ndarray:
    centred = unit(vectors).astype(np.float64)
    centred -= centred.mean(axis=0)
    left, values, _ = np.linalg.svd(centred, full_matrices=False)
    points = (left * values)[:, :2]
    return np.pad(points, ((0, 0), (0, 2 - points.shape[1])))


def tsne(vectors: np.ndarray, links: np.ndarray) -> np.ndarray:
    """t-SNE on cosine affinities blended with `links`.

    A word's own vectors are so alike that plain t-SNE piles them up, far from their neighbours. The links
    tie each period to its own neighbours and to the next period.
    """
    from openTSNE import TSNE, affinity  # slow to import

    perplexity = min(12, (len(vectors) - 1) / 3.01)
    likeness = affinity.PerplexityBasedNN(unit(vectors), perplexity, method="exact", random_state=0).P.toarray()
    links = links / np.maximum(links.sum(axis=1, keepdims=True), 1e-12)
    links = links + links.T
    blend = sparse.csr_matrix(0.4 * likeness + 0.6 * links / max(links.sum(), 1e-12))
    start = pca(vectors)
    start = start / max(start[:, 0].std(), 1e-12) * 5e-5 + np.random.default_rng(0).normal(0, 1e-6, start.shape)
    model = TSNE(
        early_exaggeration=4, early_exaggeration_iter=50, n_iter=120, negative_gradient_method="bh", random_state=0
    )
    return np.array(model.fit(affinities=affinity.PrecomputedAffinities(blend), initialization=start))


def facing_right(points: np.ndarray, path: np.ndarray) -> np.ndarray:
    """The same map, turned so that the points `path` run from left to right."""
    points = points - points.mean(axis=0)
    x, y = (np.arange(len(path)) - (len(path) - 1) / 2) @ points[path]
    angle = np.arctan2(y, x)
    points = points @ np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return points * [1, 1 if (points[:, 1] ** 3).sum() >= 0 else -1]
