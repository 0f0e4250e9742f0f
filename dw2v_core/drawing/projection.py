"""Vectors → points on a plane. There are a few hundred at most, so every method is exact."""

import numpy as np

from dw2v_core.arrays import unit

FEWEST_FOR_TSNE = 8
_PERPLEXITY = 12


def pca(vectors: np.ndarray) -> np.ndarray:
    centred = unit(vectors).astype(np.float64)
    centred -= centred.mean(axis=0)
    left, values, _ = np.linalg.svd(centred, full_matrices=False)
    points = (left * values)[:, :2]
    return np.pad(points, ((0, 0), (0, 2 - points.shape[1])))


def cosine_distances(vectors: np.ndarray) -> np.ndarray:
    directions = unit(vectors.astype(np.float64))
    return np.maximum(1 - directions @ directions.T, 0)


def to_scale(vectors: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """Points as far apart as the vectors' cosine distances, as nearly as a plane allows (SMACOF)."""
    wanted = cosine_distances(vectors)
    inverse = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, hermitian=True)
    points = pca(vectors) + np.random.default_rng(0).normal(0, 1e-6, (len(vectors), 2))
    for _ in range(100):
        pulls = weights * wanted / np.sqrt(np.maximum(_squared_distances(points), 1e-18))
        np.fill_diagonal(pulls, 0)
        points = inverse @ (pulls.sum(axis=1, keepdims=True) * points - pulls @ points)
    return points


def tsne(vectors: np.ndarray, links: np.ndarray, pinned: np.ndarray | None = None) -> np.ndarray:
    """t-SNE on cosine affinities blended with `links`. The first points stay at the places `pinned`.

    A word's own vectors are so alike that plain t-SNE piles them up, far from their neighbours. The links
    tie each period to its own neighbours.
    """
    fixed = 0 if pinned is None else len(pinned)
    links = links / np.maximum(links.sum(axis=1, keepdims=True), 1e-12)
    blend = sum(
        share * (each + each.T) / max(2 * each.sum(), 1e-12)
        for share, each in ((0.4, _affinities(vectors)), (0.6, links))
    )
    blend /= np.sum(blend)  # there may be no links
    points = pca(vectors) + np.random.default_rng(0).normal(0, 1e-3, (len(vectors), 2))
    if pinned is not None:
        points[fixed:] += links[fixed:, :fixed] @ pinned
        points[:fixed] = pinned
    speed = np.zeros_like(points[fixed:])
    for step in range(200):
        closeness = 1 / (1 + _squared_distances(points))
        np.fill_diagonal(closeness, 0)
        forces = ((blend * (3 if step < 30 else 1) - closeness / closeness.sum()) * closeness)[fixed:]
        speed = 0.8 * speed - len(points) / 3 * (forces.sum(axis=1, keepdims=True) * points[fixed:] - forces @ points)
        points[fixed:] += speed
    return points


def _squared_distances(points: np.ndarray) -> np.ndarray:
    return np.subtract.outer(points[:, 0], points[:, 0]) ** 2 + np.subtract.outer(points[:, 1], points[:, 1]) ** 2


def _affinities(vectors: np.ndarray) -> np.ndarray:
    """Each row a Gaussian over the others, its width found by bisection so that it has t-SNE's perplexity."""
    distances = cosine_distances(vectors)
    np.fill_diagonal(distances, 1e6)
    distances -= distances.min(axis=1, keepdims=True)
    entropy = np.log(np.clip((len(vectors) - 1) / 3, 1, _PERPLEXITY))
    power = np.full((len(vectors), 1), 4.0)
    for step in 8 / 2 ** np.arange(12):
        rows = np.exp(-np.minimum(distances * np.exp(power), 50))
        rows /= rows.sum(axis=1, keepdims=True)
        power += step * np.sign(-(rows * np.log(rows)).sum(axis=1, keepdims=True) - entropy)
    return rows


def facing_right(points: np.ndarray, path: np.ndarray) -> np.ndarray:
    """The same map, turned so that the points `path` lie along the page, and run from left to right."""
    centred = points - points[path].mean(axis=0)
    points = centred @ np.linalg.eigh(centred[path].T @ centred[path])[1][:, ::-1]
    forward = (np.arange(len(path)) - (len(path) - 1) / 2) @ points[path, 0] >= 0
    return points * [1 if forward else -1, 1 if (points[:, 1] ** 3).sum() >= 0 else -1]
