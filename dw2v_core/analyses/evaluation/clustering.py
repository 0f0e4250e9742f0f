"""Semantic similarity (the paper's Tables 4 and 5): do word-years cluster by the section they belong to?"""

import numpy as np
import pandas as pd

from dw2v_core.analyses.evaluation import gold
from dw2v_core.analyses.evaluation.gold import TRIPLET_COLUMNS
from dw2v_core.compute.arrays import unit
from dw2v_core.errors import Dw2vError
from dw2v_core.model.opened import OpenModel

CLUSTERS = (10, 15, 20)
SEEDS = 10
BETA = 5
_SECTIONS = 11
_LEAST_SHARE = 0.35
_MOST_A_SECTION = 200
_FEWEST_USES = 10  # the paper gives no floor, but a word seen once is 100% in one section


def spherical_kmeans(points: np.ndarray, clusters: int, seed: int) -> np.ndarray:
    """k-means by cosine, as in the paper. scikit-learn's KMeans lets centres leave the sphere, and scores lower."""
    from sklearn.cluster import kmeans_plusplus  # scikit-learn is slow to import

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
    from sklearn.metrics.cluster import pair_confusion_matrix

    (_, wrongly_joined), (wrongly_split, joined) = pair_confusion_matrix(truth, labels)
    weighted = (BETA**2 + 1) * joined
    return float(weighted / max(weighted + BETA**2 * wrongly_split + wrongly_joined, 1))


def scores(model: OpenModel, triplets: pd.DataFrame) -> pd.DataFrame:
    """Mean and standard deviation over seeds. Unknown words and other years are counted, and left out."""
    from sklearn.metrics import normalized_mutual_info_score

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


def triplets(model: OpenModel, column: str) -> pd.DataFrame:
    """For each word and each of the commonest sections, the period with its greatest share there, if 35% or more.

    The column `usual` is the section's share of all the text of that period.
    """
    corpus = model.text("Building triplets")
    codes, names = corpus.metadata(column)
    sizes = np.bincount(codes[codes >= 0], np.diff(corpus.offsets)[codes >= 0], len(names))
    commonest = np.argsort(-sizes, kind="stable")[:_SECTIONS]
    section_of = np.full(len(names) + 1, len(commonest))
    section_of[commonest] = np.arange(len(commonest))
    best, when = np.zeros((2, len(commonest), len(model)))
    usual = np.zeros((len(model.periods), len(commonest)))
    for period, totals in enumerate(corpus.counts):
        offsets = corpus.period_offsets(period)
        sections = np.repeat(section_of[codes[corpus.bounds[period] : corpus.bounds[period + 1]]], np.diff(offsets))
        keys = sections * len(model) + corpus.tokens[offsets[0] : offsets[-1]]
        counts = np.bincount(keys, minlength=best.size + len(model))[: best.size].reshape(best.shape)
        shares = counts / np.maximum(totals, 1) * (totals >= _FEWEST_USES)
        usual[period] = counts.sum(axis=1) / max(totals.sum(), 1)
        when[shares > best] = period
        best = np.maximum(best, shares)
    rows = [
        (
            model.words[word],
            names[commonest[section]],
            model.periods[at := int(when[section, word])],
            usual[at, section],
        )
        for section, shares in enumerate(best)
        for word in np.argsort(-shares, kind="stable")[:_MOST_A_SECTION]
        if shares[word] >= _LEAST_SHARE
    ]
    table = pd.DataFrame(rows, columns=[*TRIPLET_COLUMNS, "usual"])
    if table["label"].nunique() < 2:
        raise Dw2vError(f"Fewer than two values of {column} have words of their own. Choose another column.")
    return table


def why_meaningless(built: pd.DataFrame, column: str) -> str | None:
    """A section that holds 35% of a period's text has 35% of nearly any word, so its label says nothing of the word."""
    if (built["usual"] >= _LEAST_SHARE).mean() <= 0.5:
        return None
    return (
        f"Clustering words by {column} has no meaningful score. The test gives a word to the section that has "
        f"{_LEAST_SHARE:.0%} of its occurrences in a period, and here one {column} often has that much of all the "
        "text, so almost any word qualifies. It needs many sections on different subjects side by side, as in a "
        "newspaper."
    )
