"""A corpus → a model: count, pool and solve, each cached apart so that a new τ repeats only the last."""

import shutil
from pathlib import Path

import numpy as np
import psutil

from dw2v_core.compute.work import Workers
from dw2v_core.config.settings import Settings
from dw2v_core.corpus import store
from dw2v_core.corpus.periods import positions
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.token_ids import share_documents
from dw2v_core.disk import cache, storage
from dw2v_core.disk.npy import new_array, read_array, write_array
from dw2v_core.errors import Dw2vError, named
from dw2v_core.model import folder as model_folder
from dw2v_core.model.manifest import Penalties
from dw2v_core.model.opened import OpenModel, open_model
from dw2v_core.training import adaptive, methods, pooling
from dw2v_core.training.pair_counts import Matrices, count_periods

MOST_VECTOR_BYTES = 64e9


def fit(
    corpus: Corpus,
    settings: Settings,
    workers: Workers,
    threads: Workers,
    *,
    thinning: float = 1.0,
    root: Path | None = None,
) -> OpenModel:
    """`root` is a folder to work in instead of the cache."""
    _, pool_key, key = _keys(corpus, settings, thinning)
    periods, words = corpus.counts.shape
    gaps = np.diff(positions(corpus.periods))

    def solve(folder: Path) -> None:
        # On a cluster the matrices are in the workers' memory, not this machine's.
        check_limits(corpus, settings, threads.size if workers is threads else 0)
        matrices = counted(corpus, settings, workers, thinning=thinning, root=root)
        pooled = cache.cached("pooled", pool_key, lambda into: pooling.pool(into, matrices, settings, workers), root)
        eigenvalues = read_array(pooled / "eigenvalues.npy")
        penalties = _penalties(settings, float(eigenvalues[eigenvalues > 0].mean()))
        scratch = folder / "scratch"
        scratch.mkdir()
        problem = methods.Problem(matrices, pooled / "pooled.npy", penalties, settings, gaps, scratch, workers, threads)
        shape = (periods, words, len(eigenvalues))
        values = methods.SOLVERS[settings.traits.solver](new_array(scratch / "U.npy", shape), problem)
        (scratch / "U.npy").rename(folder / "vectors.npy")
        shutil.rmtree(scratch)
        storage.share(problem.pooled, folder / "pooled.npy")
        write_array(folder / "marginals.npy", np.array([matrices.marginals(t) for t in range(periods)], np.float32))
        with corpus.files.reading() as source:
            for name in store.FILES:
                storage.share(source / name, folder / name)
            share_documents(source, folder)
        objective = [value + matrices.squared_norm() / 2 for value in values]
        model_folder.finish(
            folder,
            key=key,
            periods=corpus.periods,
            settings=settings,
            penalties=penalties,
            objective=objective,
            adaptive_edition=adaptive.EDITION,
        )

    with cache.run():
        return open_model(cache.cached("model", key, solve, root))


def counted(
    corpus: Corpus, settings: Settings, workers: Workers, *, thinning: float = 1.0, root: Path | None = None
) -> Matrices:
    """The first step of `fit`."""
    periods, words = corpus.counts.shape

    def count(folder: Path) -> None:
        with corpus.files.reading():
            count_periods(Matrices(folder, periods, words, thinning), corpus, settings, workers)

    return Matrices(cache.cached("matrices", _keys(corpus, settings, thinning)[0], count, root), periods, words)


def reuse_pooled(vectors: np.ndarray, corpus: Corpus, settings: Settings, root: Path) -> None:
    """Spare a `fit` in `root` its pooling, given the pooled embedding of the same documents under other dates."""

    def write(folder: Path) -> None:
        write_array(folder / "pooled.npy", vectors)
        write_array(folder / "eigenvalues.npy", np.square(vectors).sum(axis=0, dtype=np.float64))

    cache.cached("pooled", _keys(corpus, settings, 1.0)[1], write, root)


def is_cached(corpus: Corpus, settings: Settings) -> bool:
    """Whether `fit` has nothing left to do."""
    return cache.has("model", _keys(corpus, settings, 1.0)[-1])


def _keys(corpus: Corpus, settings: Settings, thinning: float) -> tuple[str, str, str]:
    """The cache keys of counting, pooling and solving."""
    count_key = cache.key_of(corpus.facts.key, settings.of_stage("count"), thinning)
    pool_key = cache.key_of(count_key, settings.of_stage("pool"))
    return count_key, pool_key, cache.key_of(pool_key, settings.of_stage("solve"))


def _penalties(settings: Settings, scale: float) -> Penalties:
    """τ carries over between corpora as a multiple of the mean leading eigenvalue of the pooled matrix."""
    if settings.traits.smoothing is None:
        return Penalties(0.0, 0.0, 0.0)
    tau = settings.tau if settings.tau is not None else (settings.smoothing or 0) * scale
    gamma = settings.gamma if settings.gamma is not None else tau
    return Penalties(settings.ridge, tau, gamma if settings.traits.learns_contexts else 0.0)


def estimated_memory(corpus: Corpus, settings: Settings, threads: int) -> float:
    """Bytes: each thread holds one period's matrix in three copies, beside the pooled solver's blocks."""
    words = corpus.counts.shape[1]
    # Pairs repeat, so far fewer are distinct than occur; a third is an upper figure for large periods.
    entries = min(max(corpus.facts.tokens) * 2 * settings.window / 3, float(words) ** 2)
    return 5e8 + threads * entries * 24 + words * (settings.dimensions or 0) * 40


def check_limits(corpus: Corpus, settings: Settings, threads: int) -> None:
    smaller = f"Choose fewer periods, a lower {named('max_words')} or fewer {named('dimensions')}."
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
            f"Choose shorter periods, a smaller {named('window')} or a lower {named('max_words')}."
        )
