"""Word–year–section triplets from a metadata column, by the rule of the paper's section 6.1."""

import numpy as np
import pandas as pd

from dw2v_core.errors import Dw2vError
from dw2v_core.evaluation.gold import TRIPLET_COLUMNS
from dw2v_core.model.model import Model

_SECTIONS = 11
_LEAST_SHARE = 0.35
_MOST_A_SECTION = 200
_FEWEST_USES = 10  # the paper gives no floor, but a word seen once is 100% in one section


def triplets(model: Model, column: str) -> pd.DataFrame:
    """For each word and each of the commonest sections, the period with its greatest share there, if 35% or more."""
    corpus = model.text("Building triplets")
    codes, names = corpus.metadata(column)
    sizes = np.bincount(codes[codes >= 0], np.diff(corpus.offsets)[codes >= 0], len(names))
    commonest = np.argsort(-sizes, kind="stable")[:_SECTIONS]
    section_of = np.full(len(names) + 1, len(commonest))
    section_of[commonest] = np.arange(len(commonest))
    best, when = np.zeros((2, len(commonest), len(model)))
    for period, totals in enumerate(corpus.counts):
        offsets = corpus.period_offsets(period)
        sections = np.repeat(section_of[codes[corpus.bounds[period] : corpus.bounds[period + 1]]], np.diff(offsets))
        keys = sections * len(model) + corpus.tokens[offsets[0] : offsets[-1]]
        counts = np.bincount(keys, minlength=best.size + len(model))[: best.size].reshape(best.shape)
        shares = counts / np.maximum(totals, 1) * (totals >= _FEWEST_USES)
        when[shares > best] = period
        best = np.maximum(best, shares)
    rows = [
        (model.words[word], names[commonest[section]], model.periods[int(when[section, word])])
        for section, shares in enumerate(best)
        for word in np.argsort(-shares, kind="stable")[:_MOST_A_SECTION]
        if shares[word] >= _LEAST_SHARE
    ]
    table = pd.DataFrame(rows, columns=TRIPLET_COLUMNS)
    if table["label"].nunique() < 2:
        raise Dw2vError(f"Fewer than two values of {column} have words of their own. Choose another column.")
    return table
