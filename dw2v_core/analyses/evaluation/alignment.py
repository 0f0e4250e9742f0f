"""Is the right word among a query's ten nearest in another period (the paper's Tables 6 to 8)?"""

import numpy as np
import pandas as pd

from dw2v_core.analyses.evaluation import gold
from dw2v_core.compute.work import Progress, threads
from dw2v_core.corpus.periods import positions
from dw2v_core.corpus.tokenizer import fold
from dw2v_core.disk.cache import scratch_space
from dw2v_core.model.equivalents import RERANKED, equivalents_of
from dw2v_core.model.opened import OpenModel
from dw2v_core.training.fitting import fit

CUT = 10
_DEPTHS = (1, 3, 5, 10)
RATES = (1.0, 0.1, 0.01, 0.001)
UNLIKE_ALIGNMENT = (
    "The score at 100% can differ from the alignment test's on the same pairs. Here, as in the paper, answers are "
    "ranked by cosine alone and need not occur in their period. The alignment test requires a few occurrences, and "
    "reranks the default method's answers."
)


def ranked_pairs(model: OpenModel, pairs: pd.DataFrame, min_count: int, rerank: bool = True) -> pd.DataFrame:
    """Each pair with in_range, known, changed, gap and the answer's rank (infinite if far down)."""
    queries, answers = (gold.word_ids(model, pairs[name]) for name in ("query", "answer"))
    sources, targets, in_range = gold.pair_periods(model, pairs)
    known = (queries >= 0) & (answers >= 0)
    ranks = np.full(len(pairs), np.inf)
    asked = pd.DataFrame({"query": queries, "source": sources, "target": targets})[in_range & known]
    for (query, source, target), rows in asked.groupby(list(asked)).groups.items():
        vector = model.carry(query, source, target)
        found = (
            equivalents_of(model, vector, query, source, target, RERANKED, min_count)
            if rerank
            else model.nearest(vector, target, RERANKED, min_count)
        )[0]
        places = pd.Index(found).get_indexer(answers[rows])
        ranks[rows] = np.where(places >= 0, places + 1, np.inf)
    times = positions(model.spans)
    gaps = np.abs(times[sources] - times[targets])
    changed = pairs["query"].map(fold) != pairs["answer"].map(fold)
    return pairs.assign(in_range=in_range, known=known, changed=changed, gap=gaps, rank=ranks)


def reciprocal(ranks: pd.Series) -> pd.Series:
    return (1 / ranks).where(ranks <= CUT, 0.0)


def scores(ranked: pd.DataFrame) -> pd.DataFrame:
    """Unknown words score 0. Pairs outside the model's periods are counted apart and not scored."""
    rows = []
    for name, group in {
        "all": ranked,
        "unchanged": ranked[~ranked["changed"]],
        "changed": ranked[ranked["changed"]],
    }.items():
        inside = group[group["in_range"]]
        row = {"pairs": name, "MRR": reciprocal(inside["rank"]).mean()}
        row |= {f"MP@{depth}": (inside["rank"] <= depth).mean() for depth in _DEPTHS}
        row |= {
            "scored": len(inside),
            "unknown": int((~inside["known"]).sum()),
            "out_of_range": len(group) - len(inside),
        }
        rows.append(row | {"coverage": inside["known"].mean()})
    return pd.DataFrame(rows)


def by_gap(ranked: pd.DataFrame) -> pd.DataFrame:
    inside = ranked[ranked["in_range"]]
    groups = reciprocal(inside["rank"]).groupby(inside["gap"].round(2))
    return groups.agg(MRR="mean", scored="size").reset_index()


def robustness(model: OpenModel, pairs: pd.DataFrame, progress: Progress | None) -> pd.DataFrame:
    """As in the paper there is no minimum count, which would bar nearly every answer in a thinned period.

    Nor are answers reranked, which rests on counts that the thinning leaves whole.
    """
    corpus = model.text("The robustness test")
    rows = []
    for rate in RATES:
        with scratch_space() as root, threads(progress) as workers:
            thinned = model if rate == 1 else fit(corpus, model.settings, workers, workers, thinning=rate, root=root)
            ranked = ranked_pairs(thinned, pairs, 0, rerank=False)
            del thinned  # Windows deletes nothing that is mapped
        rows.append({"rate": rate, **scores(ranked).iloc[0].drop("pairs")})
    return pd.DataFrame(rows)
