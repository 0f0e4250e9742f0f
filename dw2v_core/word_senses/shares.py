"""The share of a set of uses that is of one kind: its interval in each period, and its rises and falls.

Uses in one document are not independent, and exact repeats of a document add no evidence.
"""

import numpy as np
import pandas as pd

from dw2v_core.uses.search import Uses

PERMUTATIONS = 199
LEVEL = 0.025
LARGE = 0.2  # the least difference of shares that is worth a sentence

_STRETCHES = 5
_MOST_DOCUMENTS = 1000  # of a stretch; these are plenty to see a large difference


def intervals(uses: Uses, chosen: np.ndarray) -> pd.DataFrame:
    """For each period with uses: share, and lower and upper, Wilson's 95% interval on the effective number of uses."""
    each = pd.DataFrame({"period": uses.periods, "text": uses.corpus.fingerprints[uses.documents], "hits": chosen})
    texts = (
        each.assign(document=uses.documents)
        .groupby(["period", "text"])
        .agg(hits=("hits", "sum"), uses=("hits", "size"), copies=("document", "nunique"))
    )
    hits, sizes, overall = texts["hits"] / texts["copies"], texts["uses"] / texts["copies"], chosen.mean()
    # The intraclass correlation of uses within a document, with a prior of one pair that agrees.
    products = (hits - overall * sizes) ** 2 - hits * (1 - overall) ** 2 - (sizes - hits) * overall**2
    correlation = (products.sum() / max(overall * (1 - overall), 1e-9) + 2) / ((sizes * (sizes - 1)).sum() + 2)
    variances = texts["copies"] ** 2 * sizes * (1 + np.clip(correlation, 0, 1) * (sizes - 1))
    totals = texts.assign(variance=variances).groupby("period").sum()
    share, z2_over_n = totals["hits"] / totals["uses"], 1.96**2 * totals["variance"] / totals["uses"] ** 2.0
    middle, reach = share + z2_over_n / 2, np.sqrt(z2_over_n * share * (1 - share) + z2_over_n**2 / 4)
    lower, upper = (
        np.clip((middle - reach) / (1 + z2_over_n), 0, share),
        np.clip((middle + reach) / (1 + z2_over_n), share, 1),
    )
    return pd.DataFrame({"share": share, "lower": lower, "upper": upper, "count": totals["hits"]})


def shifts(uses: Uses, labels: np.ndarray, weights: np.ndarray | float = 1) -> pd.DataFrame:
    """Each label's share in every two fifths of the periods of use, which run from `first` to `last`.

    `p` is corrected over labels and fifths (Westfall and Young's max-T), and each distinct document counts once.
    A shift `stands` if it is beyond chance, and large both among the uses and among those documents.
    `weights` say how many uses each stands for, if these are a sample.
    """
    periods, steps = np.unique(uses.periods, return_inverse=True)
    fifths = np.arange(len(periods)) * min(_STRETCHES, len(periods)) // len(periods)
    table = pd.get_dummies(labels, dtype=float)
    shares = table.mul(weights, axis=0).groupby(fifths[steps]).sum().to_numpy()
    shares = shares / shares.sum(axis=1, keepdims=True)
    early, late = np.triu_indices(len(shares), 1)

    kept, random = np.isin(uses.documents, uses.distinct().documents), np.random.default_rng(0)
    documents = table[kept].groupby([fifths[steps][kept], uses.documents[kept]]).mean()
    documents = documents.sample(frac=1, random_state=random).groupby(level=0).head(_MOST_DOCUMENTS)
    document_shares, dates = documents.to_numpy(), np.eye(len(shares))[documents.index.get_level_values(0)]
    sizes = dates.sum(axis=0)[:, None]
    orders = [np.arange(len(document_shares)), *(random.permutation(len(document_shares)) for _ in range(PERMUTATIONS))]
    means = np.array([dates.T @ document_shares[order] for order in orders]) / sizes.clip(1)
    gaps = (means[:, late] - means[:, early]) * (sizes[early] * sizes[late] > 0)
    errors = np.sqrt((1 / sizes[early].clip(1) + 1 / sizes[late].clip(1)) * (document_shares.var(axis=0) + 1e-9))
    scores = np.abs(gaps / errors).reshape(len(orders), -1)
    p = (scores.max(axis=1, initial=0)[:, None] >= scores[0] - 1e-9).mean(axis=0)

    stretches = np.array([periods[fifths == fifth][[0, -1]] for fifth in range(len(shares))])
    found = pd.DataFrame({"label": np.tile(table.columns, len(early))})
    for side, fifth in (("before", early), ("after", late)):
        found[[f"first_{side}", f"last_{side}"]] = stretches[fifth].repeat(table.shape[1], axis=0)
        found[f"share_{side}"] = shares[fifth].ravel()
    difference = found["share_after"] - found["share_before"]
    large = (difference.abs() >= LARGE) & (gaps[0].ravel() * np.sign(difference) >= LARGE)
    return found.assign(difference=difference, p=p, stands=large & (p <= LEVEL))
