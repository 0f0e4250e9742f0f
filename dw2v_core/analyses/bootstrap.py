"""A few words' vectors, solved again from resampled documents. The pooled embedding and all other words stay fixed."""

import numpy as np
from scipy.sparse import csr_array

from dw2v_core import work
from dw2v_core.corpus.periods import positions
from dw2v_core.corpus.store import Corpus
from dw2v_core.errors import Dw2vError
from dw2v_core.model.opened import OpenModel
from dw2v_core.settings import METHODS
from dw2v_core.training import adaptive
from dw2v_core.training.cooccurrence import weighted_logs
from dw2v_core.work import Progress

REPLICATES = 100


def resampled(model: OpenModel, words: list[int], progress: Progress | None = None) -> np.ndarray:
    """(1 + replicates, periods, words, dimensions). The first takes each document once, so it is the model's own."""
    corpus = model.text("The bootstrap")
    if not model.settings.traits.fixed_contexts or model.settings.pmi == "paper" or model.pooled is None:
        able = " or ".join(name for name, method in METHODS.items() if method.fixed_contexts)
        raise Dw2vError(f"Intervals need a model trained with the {able} method, and not the paper's PMI.")
    with work.threads(progress) as workers:
        parts = workers.run("Resampling documents", _products, range(len(model.periods)), model, corpus, words)
    periods, copies = len(parts), REPLICATES + 1
    B = np.stack([products for products, _ in parts]).reshape(periods, copies * len(words), -1)
    penalties = model.manifest["penalties"]
    tau = np.full((periods - 1, B.shape[1], 1), penalties["tau"], np.float32)
    diagonal = np.maximum(np.vecdot(model.pooled.T, model.pooled.T) + penalties["ridge"], 1e-9)
    if model.settings.traits.adapts:
        counts = np.stack([counts for _, counts in parts]).reshape(periods, -1)
        sizes, gaps = np.maximum(corpus.info["tokens"], 1e-9), np.diff(positions(model.spans))
        U = adaptive.smooth(B, diagonal, tau * adaptive.step_weights(counts, sizes, gaps)[:, :, None])
        adaptive.remove_drift(U, np.asarray(model.drift_maps))
    else:
        U = adaptive.smooth(B, diagonal, tau)
    return U.reshape(periods, copies, len(words), -1).swapaxes(0, 1)


def _products(period: int, model: OpenModel, corpus: Corpus, words: list[int]) -> tuple[np.ndarray, np.ndarray]:
    """The words' rows of Y(t)·W, and their counts, in each replicate."""
    W, window = np.asarray(model.pooled), model.settings.window
    uses = [corpus.occurrences(word, [period]) for word in words]
    documents = np.unique(corpus.document_of(np.concatenate(uses)))
    # Poisson weights are the bootstrap for a few documents among many; all the words share them.
    weights = np.random.default_rng(period).poisson(1, (len(documents), REPLICATES + 1)).astype(np.float32)
    weights[:, 0] = 1
    totals = np.asarray(model.marginals)[period]
    distances = np.abs(np.delete(np.arange(-window, window + 1), window))
    taper = (window + 1 - distances) / window if model.settings.pmi == "tapered" else np.ones(2 * window)
    products, counts = (
        np.zeros((REPLICATES + 1, len(words), W.shape[1]), np.float32),
        np.zeros((REPLICATES + 1, len(words))),
    )
    for column, places in enumerate(uses):
        rows = np.searchsorted(documents, corpus.document_of(places))
        ids, inside = corpus.windows(places, window)
        use, offset = np.nonzero(inside)
        contexts, own = np.unique(ids[inside], return_inverse=True)
        by_document = csr_array((taper[offset].astype(np.float32), (own, rows[use])), (len(contexts), len(documents)))
        pairs = by_document @ weights
        rarity = (totals.sum() / totals[contexts]).astype(np.float32)
        ratios = pairs / np.maximum(pairs.sum(axis=0), 1e-9) * rarity[:, None]
        products[:, column] = weighted_logs(ratios, pairs).T @ W[contexts]
        counts[:, column] = np.bincount(rows, minlength=len(documents)) @ weights
    return products, counts
