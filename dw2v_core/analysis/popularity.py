"""Vector norms and frequencies through time, and the size of each period."""

import numpy as np
import pandas as pd

from dw2v_core.analysis.neighbors import is_used
from dw2v_core.corpus.building import thin_periods
from dw2v_core.corpus.periods import Period, positions
from dw2v_core.corpus.store import Corpus
from dw2v_core.model.model import Model


def corpus_sizes(corpus: Corpus) -> pd.DataFrame:
    words = np.array(corpus.info["words"])
    return _timeline(corpus.periods).assign(words=words, documents=corpus.info["documents"], thin=thin_periods(words))


def period_sizes(model: Model) -> pd.DataFrame:
    """Words and documents by period; for imported vectors, the number of words that have one."""
    if model.corpus:
        return corpus_sizes(model.corpus)
    return _timeline(model.spans).assign(vocabulary=(model.norms > 0).sum(axis=1), thin=False)


def _timeline(periods: list[Period]) -> pd.DataFrame:
    return pd.DataFrame({"period": [period.label for period in periods], "time": positions(periods)})


def frequencies(model: Model, ids: int | np.ndarray | slice) -> np.ndarray:
    """Uses per million words, periods last; NaN where the model has no counts."""
    if model.counts is None:
        return model.norms[:, ids].T * np.nan
    totals = model.corpus.info["words"] if model.corpus else model.counts.sum(axis=1)
    return model.counts[:, ids].T / np.maximum(totals, 1) * 1e6


def peak_period(model: Model, word: int) -> int:
    if model.counts is None:
        return int(model.norms[:, word].argmax())
    return int((frequencies(model, word) * (1 + 1e6 * model.present(slice(None), word))).argmax())


def typical_norms(model: Model) -> np.ndarray:
    """Each period's median norm over one set of words, those present in the most periods."""
    presence = model.present(slice(None)).sum(axis=0)
    steady = np.flatnonzero(presence >= np.quantile(presence, 0.95))
    return np.maximum(np.median(model.norms[:, steady], axis=1), 1e-12)


def popularity(model: Model, words: list[int], periods: np.ndarray, min_count: int) -> pd.DataFrame:
    """A word has no norm in a period without uses."""
    sizes, typical = period_sizes(model), typical_norms(model)
    norms = np.where(is_used(model, slice(None), np.array(words)), model.norms[:, words], np.nan)
    tables = [
        pd.DataFrame(
            {
                "word": model.words[word],
                "period": sizes["period"],
                "time": sizes["time"],
                "norm": norm,
                "scaled_norm": norm / typical,
                "per_million": frequencies(model, word),
                "count": model.uses(np.arange(len(sizes)), word),
                "present": is_used(model, slice(None), word, min_count),
                "period_words": sizes.get("words", np.nan),
            }
        ).iloc[periods]
        for word, norm in zip(words, norms.T, strict=True)
    ]
    return pd.concat(tables, ignore_index=True)
