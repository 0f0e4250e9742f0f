"""How far apart an encoder finds the uses before and after a change point."""

import numpy as np
import pandas as pd

from dw2v_core.compute.arrays import unit
from dw2v_core.compute.work import Progress
from dw2v_core.encoders.contexts import encode
from dw2v_core.encoders.language_models import CONTEXT_WORDS
from dw2v_core.uses.sampling import even_sample
from dw2v_core.uses.track import Track

_A_SIDE = 150  # uses
METHOD = (
    f"Meaning is the distance between the mean directions of up to {_A_SIDE} encoded occurrences on each side of the "
    "change point."
)
PROJECTED = (
    "For that distance, the occurrences' vectors passed through dw2v's projection, trained on SemCor and WordNet."
)


def distance(before: np.ndarray, after: np.ndarray) -> float:
    """Between the mean directions. It ranks as their cosine does, whose values some encoders crowd near 1."""
    return float(np.linalg.norm(unit(before.sum(axis=0)) - unit(after.sum(axis=0))))


def measure(track: Track, periods: np.ndarray, period: str | None, encoder: str, progress: Progress | None) -> float:
    """Across the change point `period`. Without one, the uses are halved. NaN if they all lie in one period."""
    uses = track.scope.with_periods(periods).restrict(track.uses).distinct()
    # Uses that share their context count once.
    uses = uses[(np.diff(uses.documents, prepend=-1) > 0) | (np.diff(uses.starts, prepend=0) > CONTEXT_WORDS)]
    if len(np.unique(uses.periods)) < 2:
        return np.nan
    if pd.isna(period):
        later = uses.periods > periods[np.abs(np.cumsum(uses.counts()[periods]) - len(uses) / 2).argmin()]
    else:
        later = uses.periods >= track.model.period_index(period)
    rows = even_sample(later.astype(int), 2 * _A_SIDE)
    vectors = encode(track.model, uses[rows], encoder=encoder, projected=True, progress=progress)
    before, after = (vectors[(later[rows] == side) & vectors.any(axis=1)] for side in (False, True))
    return distance(before, after) if len(before) and len(after) else np.nan
