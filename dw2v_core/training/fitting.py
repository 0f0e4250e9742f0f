"""A corpus → a model: count, pool and solve, each cached apart so that a new τ repeats only the last."""

import dataclasses
import shutil
from pathlib import Path

import numpy as np

from dw2v_core import cache, storage
from dw2v_core.arrays import new_array, read_array, write_array
from dw2v_core.corpus import store
from dw2v_core.corpus.building import share_documents
from dw2v_core.corpus.periods import positions
from dw2v_core.corpus.store import Corpus
from dw2v_core.model import folder as model_folder
from dw2v_core.model.model import Model, load
from dw2v_core.settings import Settings
from dw2v_core.training import limits, methods, pooling, solver
from dw2v_core.training.counting import Matrices, count_periods
from dw2v_core.work import Workers


def fit(
    corpus: Corpus,
    settings: Settings,
    workers: Workers,
    threads: Workers,
    *,
    thinning: float = 1.0,
    root: Path | None = None,
) -> Model:
    """`root` is a folder to work in instead of the cache."""
    count_key = cache.key_of(corpus.info["key"], settings.of_stage("count"), thinning)
    pool_key = cache.key_of(count_key, settings.of_stage("pool"))
    key = cache.key_of(pool_key, settings.of_stage("solve"))
    periods, words = corpus.counts.shape
    gaps = np.diff(positions(corpus.periods))

    def count(folder: Path) -> None:
        with corpus.files.reading():
            count_periods(Matrices(folder, periods, words, thinning), corpus, settings, workers)

    def solve(folder: Path) -> None:
        # On a cluster the matrices are in the workers' memory, not this machine's.
        limits.check_limits(corpus, settings, threads.size if workers is threads else 0)
        matrices = Matrices(cache.cached("matrices", count_key, count, root), periods, words)
        pooled = cache.cached("pooled", pool_key, lambda into: pooling.pool(into, matrices, settings, workers), root)
        eigenvalues = read_array(pooled / "eigenvalues.npy")
        penalties = _penalties(settings, float(eigenvalues[eigenvalues > 0].mean()))
        scratch = folder / "scratch"
        scratch.mkdir()
        problem = methods.Problem(matrices, pooled / "pooled.npy", penalties, settings, gaps, scratch, workers, threads)
        shape = (periods, words, len(eigenvalues))
        objective = methods.METHODS[str(settings.method)](new_array(scratch / "U.npy", shape), problem)
        (scratch / "U.npy").rename(folder / "vectors.npy")
        shutil.rmtree(scratch)
        storage.share(problem.pooled, folder / "pooled.npy")
        write_array(folder / "marginals.npy", np.array([matrices.marginals(t) for t in range(periods)], np.float32))
        with corpus.files.reading() as source:
            for name in store.FILES:
                storage.share(source / name, folder / name)
            share_documents(source, folder)
        details = {"penalties": dataclasses.asdict(penalties), "objective": objective}
        model_folder.finish(folder, key=key, periods=corpus.periods, settings=settings, details=details)

    with cache.run():
        return load(cache.cached("model", key, solve, root))


def _penalties(settings: Settings, scale: float) -> solver.Penalties:
    """τ carries over between corpora as a multiple of the mean leading eigenvalue of the pooled matrix."""
    if settings.method in ("static", "aligned", "transformed"):
        return solver.Penalties(0.0, 0.0, 0.0)
    tau = settings.tau if settings.tau is not None else (settings.smoothing or 0) * scale
    gamma = settings.gamma if settings.gamma is not None else tau
    return solver.Penalties(settings.ridge, tau, gamma if settings.method == "dw2v" else 0.0)
