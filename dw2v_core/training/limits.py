"""Refusing at once a run that this machine could not finish."""

import shutil

import psutil

from dw2v_core import cache
from dw2v_core.corpus.store import Corpus
from dw2v_core.errors import Dw2vError
from dw2v_core.settings import Settings

MOST_VECTOR_BYTES = 64e9


def estimated_memory(corpus: Corpus, settings: Settings, threads: int) -> float:
    """Bytes: each thread holds one period's matrix in three copies, beside the pooled solver's blocks."""
    words = corpus.counts.shape[1]
    # Pairs repeat, so far fewer are distinct than occur; a third is an upper figure for large periods.
    entries = min(max(corpus.info["tokens"]) * 2 * settings.window / 3, float(words) ** 2)
    return 5e8 + threads * entries * 24 + words * (settings.dimensions or 0) * 40


def check_limits(corpus: Corpus, settings: Settings, threads: int) -> None:
    smaller = "Choose fewer periods, a lower --max-words or fewer --dimensions."
    vectors = 4.0 * corpus.counts.size * min(settings.dimensions or 0, corpus.counts.shape[1])
    if vectors > MOST_VECTOR_BYTES:
        raise Dw2vError(
            f"The vectors would take {vectors / 1e9:,.0f} GB; the limit is {MOST_VECTOR_BYTES / 1e9:.0f}. {smaller}"
        )
    cache.cache_folder().mkdir(parents=True, exist_ok=True)
    if (needed := 2 * vectors) > (free := shutil.disk_usage(cache.cache_folder()).free):
        raise Dw2vError(
            f"The disk is too full: training needs {needed / 1e9:,.2f} GB and {free / 1e9:,.2f} GB is free. "
            f"Free some space (see `dw2v cache`), or set DW2V_HOME to another disk. {smaller}"
        )
    if (needed := estimated_memory(corpus, settings, threads)) > (memory := psutil.virtual_memory().total):
        raise Dw2vError(
            f"Training would need about {needed / 1e9:,.0f} GB of memory, and this machine has {memory / 1e9:,.0f}. "
            "Choose shorter periods, a smaller --window or a lower --max-words."
        )
