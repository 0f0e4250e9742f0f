"""From a graph of words to its keywords: by level (main, dens, inf), or by a score and a cut."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from dw2v_core.analyses.keywords.graph import pagerank, undirected
from dw2v_core.compute.arrays import unit
from dw2v_core.config.options import Options, option

_CLOSEST = 0.05  # floor on a squared distance, or near-synonyms would take all the weight
RANKINGS = ("corerank", "textrank", "attraction")
_TIXIER = (
    "Tixier, A., Malliaros, F. and Vazirgiannis, M. (2016). A graph degeneracy-based approach to keyword "
    "extraction. EMNLP 2016."
)
METHODS_TEXT = "Keywords come from a graph of words (Tixier et al., 2016).", [_TIXIER]


@dataclass(frozen=True)
class Selection:
    order: np.ndarray  # every node, best first; ties go to the earlier word
    scores: np.ndarray  # by node
    kept: int

    @property
    def chosen(self) -> np.ndarray:
        return self.order[: self.kept]


def elbow(values: np.ndarray) -> int:
    """The index, in a descending list, farthest from the line through its ends."""
    if len(values) < 3:
        return 0
    gaps = np.abs(values - np.linspace(values[0], values[-1], len(values)))
    # A straight list has no elbow, and then its second point is taken.
    return max(1, int(gaps.round(12).argmax()))


def by_level(method: str, arcs: csr_array, levels: np.ndarray) -> Selection:
    distinct, sizes = (each[::-1] for each in np.unique(levels, return_counts=True))
    lowest = 0
    if method == "inf":
        lowest = next((index for index in range(1, len(sizes) - 1) if sizes[index + 1] < sizes[index]), 0)
    elif method == "dens":
        ends = arcs.tocoo()
        arc_levels, nodes = np.sort(np.minimum(levels[ends.row], levels[ends.col])), np.cumsum(sizes)
        densities = (len(arc_levels) - np.searchsorted(arc_levels, distinct)) / np.maximum(nodes * (nodes - 1), 1)
        densest = np.lexsort((distinct, -densities))
        lowest = int(densest[elbow(densities[densest])])
    return Selection(np.lexsort((-corerank(arcs, levels), -levels)), levels, int(sizes[: lowest + 1].sum()))


def by_score(scores: np.ndarray, cut: str, *, top: int = 0, percent: float = 0) -> Selection:
    order = np.argsort(-scores.round(12), kind="stable")
    kept = {"number": top, "percent": round(len(scores) * percent / 100), "elbow": elbow(scores[order]) + 1}[cut]
    return Selection(order, scores, min(max(kept, 1), len(scores)))


def corerank(arcs: csr_array, levels: np.ndarray) -> np.ndarray:
    """The sum of a node's neighbours' levels; one linked both ways counts twice."""
    return undirected(arcs.sign()) @ levels


def attraction(arcs: csr_array, counts: np.ndarray, vectors: np.ndarray) -> np.ndarray:
    """PageRank on attraction force × Dice. A word with a zero vector is put at the median distance from all others."""
    edges = undirected(arcs).tocoo()
    one, other = edges.row, edges.col
    directions, known = unit(vectors), np.asarray(vectors.any(axis=1))
    squares = 2 - 2 * np.vecdot(directions[one], directions[other])
    measured = known[one] & known[other]
    squares[~measured] = np.median(squares[measured]) if measured.any() else 1
    force = counts[one] * counts[other] / np.maximum(squares, _CLOSEST)
    dice = 2 * edges.data / (counts[one] + counts[other])
    return pagerank(csr_array((force * dice, (one, other)), shape=arcs.shape))


@dataclass(frozen=True, kw_only=True)
class Choices(Options):
    method: str = option("corerank", "how words are chosen from the graph", choices=(*RANKINGS, "main", "dens", "inf"))
    cut: str = option("number", "where a ranked list ends", choices=("number", "percent", "elbow"))
    top: int = option(20, "words kept by the number cut", bounds=(1, 500))
    percent: int = option(33, "share kept by the percent cut", bounds=(1, 100))
    levels: str = option("truss", "decomposition of a document's graph; a period's is core", choices=("truss", "core"))
    window: int = option(11, "words this close are linked", bounds=(2, 20))
