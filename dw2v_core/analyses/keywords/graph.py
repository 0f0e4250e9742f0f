"""The graph of words, and the levels of its nodes."""

import numpy as np
from scipy.sparse import csr_array, triu

_DAMPING = 0.85


def arcs_of(ids: np.ndarray, size: int, window: int, groups: np.ndarray | None = None) -> csr_array:
    """Each pair of different stems at most `window` − 1 apart, and in one group, adds 1 to earlier → later."""
    arcs = csr_array((size, size), dtype=np.int64)
    for distance in range(1, min(window, len(ids))):
        earlier, later = ids[:-distance], ids[distance:]
        kept = (earlier != later) & (True if groups is None else groups[:-distance] == groups[distance:])
        arcs += csr_array((np.ones(kept.sum(), np.int64), (earlier[kept], later[kept])), shape=(size, size))
    return arcs


def undirected(arcs: csr_array) -> csr_array:
    return (arcs + arcs.T).tocsr()


def core_levels(weights: csr_array) -> np.ndarray:
    """Remove the node of least remaining weighted degree, again and again; its level is the largest such degree yet."""
    degrees = weights.sum(axis=1).astype(float)
    levels, level = np.zeros(len(degrees), weights.dtype), 0
    for _ in range(len(degrees)):
        node = int(degrees.argmin())
        levels[node] = level = max(level, degrees[node])
        row = slice(weights.indptr[node], weights.indptr[node + 1])
        degrees[weights.indices[row]] -= weights.data[row]
        degrees[node] = np.inf
    return levels


def truss_levels(weights: csr_array) -> np.ndarray:
    """In the K-truss every edge lies in K − 2 triangles or more. A node's level is the highest of its edges'."""
    upper = triu(weights, 1).tocoo()
    edges = list(zip(upper.row.tolist(), upper.col.tolist(), strict=True))
    links: list[dict[int, int]] = [{} for _ in range(weights.shape[0])]
    for edge, (one, other) in enumerate(edges):
        links[one][other] = links[other][one] = edge
    support = [len(links[one].keys() & links[other].keys()) for one, other in edges]
    waiting: list[set[int]] = [set() for _ in range(max(support, default=0) + 1)]
    for edge, triangles in enumerate(support):
        waiting[triangles].add(edge)

    levels = np.zeros(len(links), np.int64)
    for triangles, bucket in enumerate(waiting):
        while bucket:
            one, other = edges[bucket.pop()]
            levels[one] = levels[other] = triangles + 2
            del links[one][other], links[other][one]
            for third in links[one].keys() & links[other].keys():
                for edge in (links[one][third], links[other][third]):
                    if support[edge] > triangles:
                        waiting[support[edge]].remove(edge)
                        support[edge] -= 1
                        waiting[support[edge]].add(edge)
    return levels


def pagerank(weights: csr_array) -> np.ndarray:
    size = weights.shape[0]
    totals = weights.sum(axis=1)
    ranks = np.full(size, 1 / size)
    for _ in range(200):
        passed = _DAMPING * (weights.T @ (ranks / np.where(totals > 0, totals, 1)))
        ranks, before = passed + (1 - passed.sum()) / size, ranks
        if np.abs(ranks - before).sum() < 1e-10:
            break
    return ranks
