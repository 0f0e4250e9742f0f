"""Vectors for any sets of uses, in the model's own space and with no retraining.

With W held at the pooled embedding, equation 6 is solved word by word: count the contexts, take the PPMI row,
multiply by W, smooth, and apply the drift maps. For a word of the vocabulary that gives its trained vectors back.
"""

import numpy as np
from scipy.sparse import csr_array

from dw2v_core import work
from dw2v_core.corpus.periods import positions
from dw2v_core.errors import Dw2vError, named
from dw2v_core.model.opened import OpenModel
from dw2v_core.training import adaptive
from dw2v_core.training.cooccurrence import weighted_logs
from dw2v_core.uses.finding import Uses
from dw2v_core.work import Progress

REPLICATES = 100
MOST_A_PERIOD = 500_000  # uses; more are sampled


def can_solve(model: OpenModel) -> bool:
    return model.corpus is not None and model.settings.traits.fixed_contexts


def solved(model: OpenModel, sets: list[Uses], replicates: int = 0, progress: Progress | None = None) -> np.ndarray:
    """(1 + replicates, periods, sets, dimensions). The first takes each document once, and the rest resample them."""
    corpus = model.text("Following a set of uses")
    if not can_solve(model):
        raise Dw2vError(
            f"Only single words of the vocabulary have vectors under the {model.settings.method} method, and without "
            f"intervals. Passages and counts still work. For more, train again with {named('method', 'adaptive')}."
        )
    periods, copies = range(len(model.periods)), replicates + 1
    with work.threads(progress) as workers:
        parts = workers.run("Resampling documents" * bool(replicates), _products, periods, model, sets, copies)
    B = np.stack([products for products, _ in parts]).reshape(len(periods), copies * len(sets), -1)
    penalties, W = model.manifest["penalties"], np.asarray(model.pooled)
    tau = np.full((len(periods) - 1, B.shape[1], 1), penalties["tau"], np.float32)
    diagonal = np.maximum(np.einsum("wd,wd->d", W, W) + penalties["ridge"], 1e-9)
    if model.drift_maps is None:
        U = adaptive.smooth(B, diagonal, tau)
    else:
        counts = np.stack([counts for _, counts in parts]).reshape(len(periods), -1)
        sizes, gaps = np.maximum(corpus.info["tokens"], 1e-9), np.diff(positions(model.spans))
        U = adaptive.smooth(B, diagonal, tau * adaptive.step_weights(counts, sizes, gaps)[:, :, None])
        adaptive.remove_drift(U, model.drift_maps)
    return U.reshape(len(periods), copies, len(sets), -1).swapaxes(0, 1)


def _products(period: int, model: OpenModel, sets: list[Uses], copies: int) -> tuple[np.ndarray, np.ndarray]:
    """The sets' rows of Y(t)·W, and their counts, in each copy."""
    W, window, pmi = np.asarray(model.pooled), model.settings.window, model.settings.pmi
    here = [uses.between(period, period) for uses in sets]
    documents = np.unique(np.concatenate([uses.documents for uses in here]))
    # Poisson weights are the bootstrap for a few documents among many; all the sets share them.
    weights = np.random.default_rng(period).poisson(1, (len(documents), copies)).astype(np.float32)
    weights[:, 0] = 1
    totals = np.asarray(model.marginals)[period]
    distances = np.abs(np.delete(np.arange(-window, window + 1), window))
    taper = ((window + 1 - distances) / window if pmi == "tapered" else np.ones(2 * window)).astype(np.float32)
    products, counts = np.zeros((copies, len(sets), W.shape[1]), np.float32), np.zeros((copies, len(sets)))
    for column, whole in enumerate(here):
        counts[:, column] = np.bincount(np.searchsorted(documents, whole.documents), minlength=len(documents)) @ weights
        uses = whole[:: (step := len(whole) // MOST_A_PERIOD + 1)]
        ids, inside = uses.windows(window)
        met = np.zeros(len(W), bool)
        met[ids[inside]] = True
        contexts = np.flatnonzero(met & (totals > 0))  # a word that stands only beside stop words has no marginal
        number = np.full(len(W), len(contexts), np.int32)
        number[contexts] = np.arange(len(contexts))
        shape, rows = (len(uses), len(contexts) + 1), np.arange(0, ids.size + 1, 2 * window)
        by_use = csr_array(((inside * taper * np.float32(step)).ravel(), number[ids].ravel(), rows), shape=shape)
        pairs = (by_use.T @ weights[np.searchsorted(documents, uses.documents)])[:-1]
        own = counts[:, column] if pmi == "paper" else pairs.sum(axis=0)
        ratios = (pairs / np.maximum(own, 1e-9) * (totals.sum() / totals[contexts])[:, None]).astype(np.float32)
        products[:, column] = weighted_logs(ratios, None if pmi == "paper" else pairs).T @ W[contexts]
    return products, counts
