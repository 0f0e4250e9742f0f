"""Semantic similarity (the paper's Tables 4 and 5): do word-years cluster by the section they belong to?"""

import numpy as np
import pandas as pd
from sklearn.cluster import kmeans_plusplus
from sklearn.metrics import normalized_mutual_info_score
from sklearn.metrics.cluster import pair_confusion_matrix

from dw2v_core.arrays import unit
from dw2v_core.evaluation import gold
from dw2v_core.model.model import Model

CLUSTERS = (10, 15, 20)
SEEDS = 10
BETA = 5


def spherical_kmeans(points: np.ndarray, clusters: int, seed: int) -> np.ndarray:
    """k-means by cosine: points and centres both lie on the unit sphere."""
    points = unit(points)
    centres, _ = kmeans_plusplus(points, clusters, random_state=seed)
    labels = np.full(len(points), -1)
    for _ in range(300):
        labels, before = (points @ centres.T).argmax(axis=1), labels
        if (labels == before).all():
            break
        members = (labels == np.arange(clusters)[:, None]).astype(points.dtype)
        centres = np.where(members.any(axis=1, keepdims=True), unit(members @ points), centres)
    return labels


def pairwise_f(truth: np.ndarray, labels: np.ndarray) -> float:
    """Equation 9, over the decisions to put two items together or apart."""
    (_, wrongly_joined), (wrongly_split, joined) = pair_confusion_matrix(truth, labels)
    weighted = (BETA**2 + 1) * joined
    return float(weighted / max(weighted + BETA**2 * wrongly_split + wrongly_joined, 1))


def scores(model: Model, triplets: pd.DataFrame) -> pd.DataFrame:
    """Mean and standard deviation over seeds. Unknown words and other years are counted, and left out."""
    words, periods = gold.word_ids(model, triplets["word"]), gold.period_indices(model, triplets["year"])
    usable = (words >= 0) & (periods >= 0)
    last = len(model.periods) - 1
    points = np.array([model.carry(*each, last) for each in zip(words[usable], periods[usable], strict=True)])
    truth = triplets["label"].to_numpy()[usable]
    coverage = {
        "scored": usable.sum(),
        "unknown": (~usable & (periods >= 0)).sum(),
        "out_of_range": (periods < 0).sum(),
    }
    rows = []
    for clusters in CLUSTERS:
        runs = [spherical_kmeans(points, clusters, seed) for seed in range(SEEDS if len(points) > clusters else 0)]
        nmi = pd.Series([normalized_mutual_info_score(truth, labels) for labels in runs], dtype=float)
        f = pd.Series([pairwise_f(truth, labels) for labels in runs], dtype=float)
        rows.append(
            {"clusters": clusters, "NMI": nmi.mean(), "NMI_sd": nmi.std(), "F": f.mean(), "F_sd": f.std()} | coverage
        )
    return pd.DataFrame(rows)
