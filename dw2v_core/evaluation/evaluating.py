"""`evaluate`: one entry to the paper's three tests."""

import pandas as pd

from dw2v_core.analysis.neighbors import is_used
from dw2v_core.errors import Dw2vError, warn
from dw2v_core.evaluation import alignment, clustering, robustness, sections
from dw2v_core.evaluation.gold import Gold, pair_periods, read_gold, word_ids
from dw2v_core.model.model import Model
from dw2v_core.public import public
from dw2v_core.resources import ASSETS
from dw2v_core.settings import MIN_USES
from dw2v_core.work import Progress

BUILT_IN_ROLES = ASSETS / "sotu_roles.csv"


@public
def evaluate(
    model: Model,
    gold: Gold | None = None,
    *,
    test: str | None = None,
    column: str | None = None,
    min_count: int = MIN_USES,
    progress: Progress | None = None,
) -> pd.DataFrame:
    """Score a model on a test set: a file or DataFrame of pairs, or of word–label–year triplets.

    `test` is "alignment" (the default for pairs), "gap" (alignment by the years between the two), "robustness",
    or "clustering" (the default for triplets). `column` builds triplets from a metadata column instead.
    With neither, the test set is the small model-labelled one made for the built-in corpus.
    """
    if gold is not None and column:
        raise Dw2vError("Give a test set or a column to build one from, not both.")
    data = sections.triplets(model, column) if column else read_gold(BUILT_IN_ROLES if gold is None else gold)
    possible = ("clustering",) if "label" in data else ("alignment", "gap", "robustness")
    test = test or possible[0]
    if test not in possible:
        other = "pairs such as bush-1990,clinton-1992" if "label" in data else "triplets, or a metadata column"
        raise Dw2vError(f"This test set suits only: {', '.join(possible)}. For “{test}”, give {other}.")
    if test == "clustering":
        return clustering.scores(model, data)
    if gold is None:
        _warn_if_ill_suited(model, data)
    _warn_of_unused_queries(model, data)
    if test == "robustness":
        return robustness.scores(model, data, progress)
    ranked = alignment.ranked_pairs(model, data, min_count)
    return alignment.by_gap(ranked) if test == "gap" else alignment.scores(ranked)


def _warn_if_ill_suited(model: Model, pairs: pd.DataFrame) -> None:
    _, _, inside = pair_periods(model, pairs)
    if inside.mean() < 0.5:
        warn(
            f"The default test set is for the State of the Union corpus, and only {inside.sum()} of its {len(pairs)} "
            "pairs lie within this model's periods. Give a test set for your corpus."
        )


def _warn_of_unused_queries(model: Model, pairs: pd.DataFrame) -> None:
    queries, (sources, _, inside) = word_ids(model, pairs["query"]), pair_periods(model, pairs)
    if unused := (inside & (queries >= 0) & ~is_used(model, sources, queries)).sum():
        warn(
            f"In {unused:,} of {inside.sum():,} scored pairs the query has no uses in its period. They are scored "
            "as in the paper, from a vector that only echoes other periods."
        )
