"""Vectors for any sets of uses, in the model's own space and with no retraining.

With W held at the pooled embedding, equation 6 is solved word by word: count the contexts, take the PPMI row,
multiply by W, smooth, and apply the drift maps. For a word of the vocabulary that gives its trained vectors back.
"""

import numpy as np
from scipy.sparse import csr_array, get_index_dtype
from scipy.special import pdtr

from dw2v_core.compute import work
from dw2v_core.compute.arrays import offsets_of, scrambled
from dw2v_core.compute.work import Progress
from dw2v_core.corpus.periods import positions
from dw2v_core.errors import Dw2vError, named
from dw2v_core.model import older_models
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.opened import OpenModel
from dw2v_core.training import adaptive
from dw2v_core.training.cooccurrence import weighted_logs
from dw2v_core.uses.sampling import even_sample
from dw2v_core.uses.search import Uses

REPLICATES = 100
SHUFFLES = 39
INTERVALS = (
    f"±1.96 standard deviations over {REPLICATES} resamplings of the documents or {SHUFFLES} permutations of their "
    "dates, whichever is wider, with exact repeats as one unit"
)
NEARNESS = 1 / np.abs(np.delete(np.arange(-10, 11), 10))  # the weight of each place around a use, from left to right
MOST_A_PERIOD = 500_000  # uses; more are sampled
_MOST_SHUFFLED = 500_000  # uses in all
_MOST_COUNTED = 200_000


def solved(model: OpenModel, sets: list[Uses], replicates: int = 0, progress: Progress | None = None) -> np.ndarray:
    """(1 + replicates, periods, sets, dimensions). The first takes each document once, and the rest resample them."""
    model.text("Following a set of occurrences")
    if not model.can(Capability.QUERY_VECTORS):
        raise Dw2vError(
            f"Only single words of the vocabulary have vectors under the {model.settings.method} method, and without "
            f"intervals. Passages and counts still work. For more, train again with {named('method', 'adaptive')}."
        )
    periods, copies = range(len(model.periods)), replicates + 1
    with work.threads(progress) as workers:
        parts = workers.run("Resampling documents" if replicates else "", _products, periods, model, sets, copies)
        return _smoothed(model, *map(np.stack, zip(*parts, strict=True)))


def solved_by_form(model: OpenModel, uses: Uses) -> tuple[np.ndarray, np.ndarray]:
    """The vectors and counts of many words at once, by period and form."""
    size = len(uses.spellings)

    def in_period(period: int) -> tuple[np.ndarray, np.ndarray]:
        here = uses.between(period, period)
        forms = csr_array((np.ones(len(here), np.float32), (here.forms, np.arange(len(here)))), (size, len(here)))
        counts = np.bincount(here.forms, minlength=size)
        return _sparse_product(model, period, forms @ _by_use(model, here), counts), counts

    with work.threads() as workers:
        products, counts = map(np.stack, zip(*workers.run("", in_period, range(len(model.periods))), strict=True))
        return _smoothed(model, products[:, None], counts)[0], counts


def pooled_vector(model: OpenModel, uses: Uses, ignored: list[int]) -> np.ndarray:
    """One vector for the uses of all periods, under any method of training."""
    W, totals = np.asarray(model.pooled), np.asarray(model.counts).sum(axis=0)
    pairs = context_counts(model, uses, _taper(model), ignored)
    contexts = np.flatnonzero(pairs)
    product = _ppmi(model, totals, contexts, pairs[contexts, None], np.array([len(uses)]))[0] @ W[contexts]
    return product / np.maximum(np.einsum("wd,wd->d", W, W), 1e-9)


def context_counts(model: OpenModel, uses: Uses, weights: np.ndarray, ignored: list[int]) -> np.ndarray:
    """How often each word stands around the uses, with a weight for each place. Many uses are sampled."""
    step = len(uses) // _MOST_COUNTED + 1
    counts = step * bags(*uses[::step].windows(len(weights) // 2), weights, len(model)).sum(axis=0)
    counts[ignored] = 0
    return counts


def undated(model: OpenModel, uses: Uses, first: int, last: int, progress: Progress | None = None) -> np.ndarray:
    """(SHUFFLES, periods, dimensions): the vectors that these uses would give if their dates meant nothing.

    The documents from `first` to `last` are put in random order, and each period takes as many uses as it really has,
    so that it is as noisy. A document's uses stay side by side, and so do its exact repeats.
    """
    whole, random = uses.counts(), np.random.default_rng(0)
    uses = uses[even_sample(uses.periods, _MOST_SHUFFLED)]  # a sample only errs towards more noise
    kept = uses.counts()
    edges = offsets_of(kept)
    moved = slice(edges[first], edges[last + 1])
    texts, units = np.unique(uses.corpus.fingerprints[uses.documents[moved]], return_inverse=True)
    orders = np.tile(np.arange(len(uses), dtype=np.int32), (SHUFFLES, 1))
    for order in orders:
        order[moved] = order[moved][np.argsort(random.permutation(len(texts))[units], kind="stable")]
    by_use = _by_use(model, uses)

    def in_period(period: int) -> np.ndarray:
        taken = orders[:, edges[period] : edges[period + 1]]
        rows = np.arange(SHUFFLES + 1, dtype=np.int32) * taken.shape[1]
        scales = np.full(taken.size, whole[period] / max(kept[period], 1), np.float32)
        permuted = csr_array((scales, taken.ravel(), rows), shape=(SHUFFLES, len(uses)))
        return _sparse_product(model, period, permuted @ by_use, np.full(SHUFFLES, whole[period]))

    with work.threads(progress) as workers:
        products = workers.run("Shuffling dates", in_period, range(len(whole)))
        return _smoothed(model, np.stack(products)[:, :, None], np.repeat(whole, SHUFFLES))[:, :, 0]


def margin(resampled: np.ndarray, shuffled: np.ndarray) -> np.ndarray:
    """Half a 95% interval, from a measure's copies under `solved` and under `undated`.

    Resampling a few documents cannot show the contexts that they lack, so the wider of the two spreads is taken.
    Both add noise, which biases every cosine down, so only their spread is used.
    """
    return 1.96 * np.maximum(resampled.std(axis=0, ddof=1), shuffled.std(axis=0, ddof=1))


def _smoothed(model: OpenModel, products: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Products, as (periods, copies, sets, dimensions), become vectors, with the copies first."""
    B = products.reshape(len(products), -1, products.shape[-1])
    penalties, W = model.manifest.penalties, np.asarray(model.pooled)
    tau = np.full((len(B) - 1, B.shape[1], 1), penalties.tau, np.float32)
    diagonal = np.maximum(np.einsum("wd,wd->d", W, W) + penalties.ridge, 1e-9)
    if model.drift_maps is None:
        U = adaptive.smooth(B, diagonal, tau)
    else:
        counts = counts.reshape(len(B), -1)
        sizes, gaps = np.maximum(model.text("").facts.tokens, 1e-9), np.diff(positions(model.spans))
        if older_models.is_first_adaptive(model.manifest):
            weights = older_models.first_step_weights(
                adaptive.steadiness(counts, sizes, older_models.FIRST_JUMP_PRIOR), gaps
            )
        else:
            weights = adaptive.step_weights(B, counts, sizes, gaps)
        U = adaptive.smooth(B, diagonal, tau * weights[:, :, None])
        adaptive.remove_drift(U, model.drift_maps)
    return U.reshape(products.shape).swapaxes(0, 1)


def _products(period: int, model: OpenModel, sets: list[Uses], copies: int) -> tuple[np.ndarray, np.ndarray]:
    """The sets' rows of Y(t)·W, and their counts, in each copy."""
    products, counts = np.zeros((copies, len(sets), model.vectors.shape[2]), np.float32), np.zeros((copies, len(sets)))
    for column, whole in enumerate(uses.between(period, period) for uses in sets):
        documents, places, sizes = np.unique(whole.documents, return_inverse=True, return_counts=True)
        weights = np.ones((len(documents), copies), np.float32)
        if copies > 1:
            weights[:, 1:] = _poisson_weights(whole.corpus.fingerprints[documents], copies - 1)
        counts[:, column] = sizes @ weights
        step = len(whole) // MOST_A_PERIOD + 1
        by_use = _by_use(model, whole[::step]) * np.float32(step)
        contexts = _contexts(model, period, by_use)
        pairs = by_use[:, contexts].T @ weights[places[::step]]
        products[:, column] = _product(model, period, contexts, pairs, counts[:, column])
    return products, counts


def _poisson_weights(fingerprints: np.ndarray, count: int) -> np.ndarray:
    """The bootstrap for a few documents among many. A text has the same weights in every set, period and repeat."""
    draws = scrambled((fingerprints[:, None] + np.arange(count, dtype=np.uint64)).ravel()) / 2.0**64
    return np.searchsorted(pdtr(np.arange(12), 1), draws).reshape(-1, count)


def _taper(model: OpenModel) -> np.ndarray:
    """The weight that training gives to each place around a use."""
    window = model.settings.window
    distances = np.abs(np.delete(np.arange(-window, window + 1), window))
    return (window + 1 - distances) / window if model.settings.pmi == "tapered" else np.ones(2 * window)


def _by_use(model: OpenModel, uses: Uses) -> csr_array:
    """(uses, words): the contexts, as training counts them."""
    return bags(*uses.windows(model.settings.window), _taper(model), len(model))


def _contexts(model: OpenModel, period: int, met: csr_array) -> np.ndarray:
    """The words met, less any with no marginal in the period, such as one that stands only beside stop words."""
    counts = np.bincount(met.indices, minlength=len(model))
    return np.flatnonzero((counts > 0) & (np.asarray(model.marginals)[period] > 0))


def _context_vectors(model: OpenModel) -> np.ndarray:
    """What training multiplied Y(t) by."""
    W = np.asarray(model.pooled)
    if model.drift_maps is None or older_models.is_first_adaptive(model.manifest):
        return W
    return model.recent((_context_vectors,), lambda: W * adaptive.damping(W)[:, None])


def _product(model: OpenModel, period: int, contexts: np.ndarray, pairs: np.ndarray, counts: np.ndarray) -> np.ndarray:
    """Rows of Y(t)·W."""
    totals = np.asarray(model.marginals)[period]
    return _ppmi(model, totals, contexts, pairs, counts) @ _context_vectors(model)[contexts]


def _ppmi(
    model: OpenModel, totals: np.ndarray, contexts: np.ndarray, pairs: np.ndarray, counts: np.ndarray
) -> np.ndarray:
    """Rows of Y, from counts of pairs as (contexts, copies) and every word's marginal count."""
    paper = model.settings.pmi == "paper"
    own = counts if paper else pairs.sum(axis=0)
    ratios = pairs * (totals.sum() / totals[contexts]).astype(np.float32)[:, None]
    ratios /= np.maximum(own, 1e-9).astype(np.float32)
    return weighted_logs(ratios, None if paper else pairs).T


def _sparse_product(model: OpenModel, period: int, pairs: csr_array, counts: np.ndarray) -> np.ndarray:
    """`_product` for rows that share few contexts, from counts of pairs as (rows, words), which it overwrites."""
    totals, paper = np.asarray(model.marginals)[period], model.settings.pmi == "paper"
    rarity = (totals.sum() / np.where(totals > 0, totals, np.inf)).astype(np.float32)
    own = counts if paper else pairs @ (totals > 0).astype(np.float32)  # as in `_contexts`
    ratios = pairs.data * rarity.take(pairs.indices)
    ratios /= np.repeat(np.maximum(own, 1e-9).astype(np.float32), np.diff(pairs.indptr))
    pairs.data = weighted_logs(ratios, None if paper else pairs.data)
    pairs.eliminate_zeros()
    return pairs @ _context_vectors(model)


def bags(ids: np.ndarray, inside: np.ndarray, weights: np.ndarray, size: int) -> csr_array:
    """(uses, words) from `Uses.windows`, with a weight for each place."""
    values = np.broadcast_to(weights.astype(np.float32), ids.shape)[inside]
    # With 64-bit offsets scipy would copy the ids to 64 bits too, here and in every product.
    offsets = offsets_of(inside.sum(axis=1)).astype(get_index_dtype(maxval=ids.size))
    return csr_array((values, ids[inside], offsets), shape=(len(ids), size))
