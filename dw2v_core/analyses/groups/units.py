"""What groups are made of, such as a party of its presidents. That is what their test must permute."""

import numpy as np
import pandas as pd

from dw2v_core.analyses.groups.distance import strata_of
from dw2v_core.corpus.store import Corpus

DOCUMENT = "document"

_LEAST_CORRELATION = 0.5  # about half of the speakers may have changed sides
_LEAST_SHARED = 0.1  # of the documents must share their value with another, or the column is just a title or an id


def unit_column(corpus: Corpus, sides: np.ndarray, by: str) -> str | None:
    """The coarsest column whose values each keep to one side, or None if only documents do.

    Too coarse a unit costs power, but too fine a one gives false findings. `sides` is 1, 0 or −1 for each document.
    """
    documents = np.flatnonzero(sides >= 0)
    documents = documents[~pd.Index(corpus.fingerprints[documents]).duplicated()]
    sides = sides[documents]
    strata = strata_of(corpus.period_of(documents), sides, len(corpus.periods))
    # Centred within strata of time, or a year or a session would predict the side just by its date.
    centred_sides = sides - (np.bincount(strata, sides) / np.bincount(strata))[strata]
    if not centred_sides.any():  # the groups share no time
        centred_sides = sides - sides.mean()
    unit_counts = {}
    for column in (name for name in corpus.columns if name != by):
        codes = corpus.metadata(column)[0][documents]
        own, sizes = codes[codes >= 0], np.bincount(codes[codes >= 0])
        renames_the_groups = np.count_nonzero(sizes) + (codes < 0).any() <= 2
        if renames_the_groups or sizes[sizes > 1].sum() < _LEAST_SHARED * len(documents):
            continue
        if _intraclass_correlation(own, centred_sides[codes >= 0]) >= _LEAST_CORRELATION:
            unit_counts[column] = np.count_nonzero(sizes) + np.count_nonzero(codes < 0)
    return min(unit_counts, key=unit_counts.__getitem__, default=None)


def _intraclass_correlation(codes: np.ndarray, centred_sides: np.ndarray) -> float:
    """1 if documents with the same value are always on the same side, and 0 by chance."""
    sizes, squares = np.maximum(np.bincount(codes), 1), np.bincount(codes, centred_sides**2)
    found, most = (
        ((np.bincount(codes, each) ** 2 - squares) / sizes).sum() for each in (centred_sides, np.abs(centred_sides))
    )
    return float(found / max(most, 1e-9))


def units_of(corpus: Corpus, sides: np.ndarray, column: str | None) -> np.ndarray:
    """Each document's unit. One with no value is a unit by itself, and a speaker who changed sides is one on each."""
    if column is None:
        return np.arange(len(sides))
    codes = corpus.metadata(column)[0].astype(np.int64)
    return np.where(codes >= 0, 2 * codes + sides, -1 - np.arange(len(codes)))
