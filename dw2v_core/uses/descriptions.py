"""The words that describe a set of uses, such as a sense or one group's uses."""

import numpy as np
import pandas as pd

from dw2v_core.compute.arrays import top, unit
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.search import Uses
from dw2v_core.uses.vectors import NEARNESS, context_counts, pooled_vector

_EXCLUSIVITY_POWER = 3
_LABEL_WORDS = 3
_MOST_LABELLED = 5000  # uses


def distinctive_words(model: OpenModel, sets: list[Uses], ignored: list[int], count: int) -> list[pd.DataFrame]:
    """For each set, its context words by local mutual information, weighted by exclusivity to the set: word, count."""
    near = np.array([context_counts(model, uses, NEARNESS, ignored) for uses in sets])
    usual = np.asarray(model.counts).sum(axis=0) / np.asarray(model.counts).sum()
    rates = near / np.maximum(near.sum(axis=1, keepdims=True), 1e-9)
    exclusivity = rates / np.maximum(rates.sum(axis=0), 1e-12)
    scores = near * np.log((near + 1) / (np.outer(near.sum(axis=1), usual) + 1)) * exclusivity**_EXCLUSIVITY_POWER
    tables = []
    for uses, own, score in zip(sets, exclusivity, scores, strict=True):
        ids = top(np.where((score > 0) & (own >= 1 / len(sets)), score, -np.inf), count)
        counts = context_counts(model, uses, np.ones_like(NEARNESS), ignored)[ids]
        tables.append(pd.DataFrame({"word": model.names(ids), "count": counts.astype(int)}))
    return tables


def label_of(model: OpenModel, uses: Uses, candidates: list[str]) -> tuple[str, float]:
    """The candidates that between them stand beside the most uses, and the share of uses that they do.

    A label that leaves out most of the uses says so.
    """
    ids, inside = uses[:: len(uses) // _MOST_LABELLED + 1].windows(len(NEARNESS) // 2)
    beside = {
        word: ((ids == own) & inside).any(axis=1)
        for word, own in zip(candidates, model.exact_ids(candidates), strict=True)
    }
    chosen: list[str] = []
    covered = np.zeros(len(ids), bool)
    while beside and len(chosen) < _LABEL_WORDS:
        chosen.append(best := max(beside, key=lambda word: (beside[word] & ~covered).sum()))
        covered |= beside[best]
        # Words with the same beginning, such as phone and phones, would say one thing twice.
        for twin in [word for word in beside if word[:4] == best[:4]]:
            covered |= beside.pop(twin)
    return ", ".join(chosen) + " and others" * bool(covered.mean() < 0.5) if chosen else "various", covered.mean()


def nearest_words(scope: Scope, uses: Uses, ignored: list[int], count: int) -> list[str]:
    """The words of the scope that are used most like this set of occurrences."""
    model = scope.model
    cosines = unit(np.asarray(model.pooled)) @ unit(pooled_vector(model, uses, ignored))
    # Among near equals, the commoner word is the better known.
    scores = cosines + 0.02 * np.log(np.asarray(model.counts).sum(axis=0).clip(1))
    scores[ignored] = scores[scope.total_counts == 0] = -np.inf
    return model.names(top(scores, count))
