"""Where to draw the best words of a graph, and which of their links."""

import numpy as np
import pandas as pd

from dw2v_core.analysis import projection
from dw2v_core.keywords.extraction import Extraction

_MOST_NODES = 45
_LINKS_A_NODE = 2


def laid_out(extraction: Extraction) -> tuple[pd.DataFrame, np.ndarray]:
    """The ranked words, the first with x and y, and the pairs of rows to join."""
    nodes = extraction.words["node"].to_numpy()[:_MOST_NODES]
    weights = extraction.weights[nodes][:, nodes].toarray().astype(float)
    # Scaled by both degrees, or every word's strongest link would be to the commonest word.
    degrees = np.sqrt(np.maximum(weights.sum(axis=1), 1))
    weights /= np.outer(degrees, degrees)
    strongest = np.argsort(-weights, axis=1, kind="stable")[:, :_LINKS_A_NODE]
    edges = np.array([(one, other) for one, row in enumerate(strongest) for other in row if weights[one, other]], int)
    links = np.zeros_like(weights)
    links[tuple(edges.reshape(-1, 2).T)] = 1
    profiles = weights + np.diag(weights.max(axis=1) + 1e-6)
    plane = (
        projection.tsne(profiles, links + links.T)
        if len(nodes) >= projection.FEWEST_FOR_TSNE
        else projection.pca(profiles)
    )
    return extraction.words.drop(columns=["node", "keyword_count"]).join(pd.DataFrame(plane, columns=["x", "y"])), edges
