"""The test: are a word's contexts tied to time more than they would be if its documents were dealt out at random?

Whole documents are permuted, since uses within one document are not independent. Nothing is retrained.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from dw2v_core.arrays import offsets_of, unit
from dw2v_core.corpus.store import Corpus
from dw2v_core.work import Workers

FEWEST_DOCUMENTS = 10  # on each side of a change point
PERMUTATIONS = 40

# Beyond this a period's uses are sampled. It bounds the work, and keeps a few loud years from setting the change point.
ENOUGH_USES = 100
_USES_A_BLOCK = 150_000
_DIMENSIONS = 64


@dataclass(frozen=True)
class _Space:
    static: np.ndarray  # unit vectors
    period_means: np.ndarray


def permutation_test(corpus: Corpus, pooled: np.ndarray, periods: np.ndarray, workers: Workers) -> pd.DataFrame:
    """For each word with enough documents: id, split (the place in `periods` where the new use starts), p and q."""
    from scipy.stats import false_discovery_control  # slow to import

    static = unit(np.array(pooled[:, :_DIMENSIONS]))
    shares = corpus.counts / np.maximum(corpus.counts.sum(axis=1, keepdims=True), 1)
    space = _Space(static, (shares @ static).astype(np.float32))
    counts = corpus.counts[periods].sum(axis=0)
    words = np.flatnonzero(counts >= 2 * FEWEST_DOCUMENTS)
    load = (
        np.cumsum(np.minimum(corpus.counts[periods][:, words], _kept_uses(corpus, periods)).sum(axis=0) + 100)
        // _USES_A_BLOCK
    )
    blocks = np.split(words, np.flatnonzero(np.diff(load)) + 1) if len(words) else []
    rows = [
        row for block in workers.each("Testing words", _test_block, blocks, corpus, periods, space) for row in block
    ]
    table = pd.DataFrame(rows, columns=["id", "split", "statistics"])
    if table.empty:
        return table.assign(p=[], q=[]).drop(columns="statistics")
    p = _p_values(np.log(np.maximum(np.stack(table.pop("statistics").to_list()), 1e-12)))
    return table.assign(p=p, q=false_discovery_control(p))


def _kept_uses(corpus: Corpus, periods: np.ndarray) -> float:
    """More for long documents, which repeat their words, and where there are few periods."""
    length = np.array(corpus.info["tokens"])[periods].sum() / np.array(corpus.info["documents"])[periods].sum()
    return ENOUGH_USES * max(1.0, length / 300, 10 / len(periods))


def _test_block(
    words: np.ndarray, corpus: Corpus, periods: np.ndarray, space: _Space
) -> list[tuple[int, int, np.ndarray]]:
    wanted = np.zeros(len(space.static), bool)
    wanted[words] = True
    kept = _kept_uses(corpus, periods)
    found = []
    for period in periods:
        start, stop = corpus.period_offsets(period)[[0, -1]]
        places = start + np.flatnonzero(wanted[corpus.tokens[start:stop]])
        rates = kept / np.maximum(corpus.counts[period], 1)
        # The golden ratio spreads the sampled documents evenly, and keeps or drops each one whole.
        found.append(places[corpus.document_of(places) * 0.6180339887498949 % 1 < rates[corpus.tokens[places]]])
    positions = np.concatenate(found)
    positions = positions[np.argsort(corpus.tokens[positions], kind="stable")]
    ids, period_of, contexts = _document_contexts(corpus, positions, space)
    slots = np.searchsorted(periods, period_of)
    rows = []
    for word, start, stop in zip(words, np.searchsorted(ids, words), np.searchsorted(ids, words, "right"), strict=True):
        sizes = np.bincount(slots[start:stop], minlength=len(periods))
        if tested := _test_word(contexts[start:stop], sizes, np.random.default_rng(word)):
            rows.append((int(word), *tested))
    return rows


def _document_contexts(
    corpus: Corpus, positions: np.ndarray, space: _Space
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """One row for each word in each document: the word, the period, and its unit context less the period's mean."""
    words, documents = corpus.tokens[positions], corpus.document_of(positions)
    firsts = np.flatnonzero((np.diff(words, prepend=-1) != 0) | (np.diff(documents, prepend=-1) != 0))
    ids, inside = corpus.windows(positions)
    edges = offsets_of(inside.sum(axis=1))[np.append(firsts, len(positions))]
    bags = csr_array((np.ones(edges[-1], np.float32), ids[inside], edges), shape=(len(firsts), len(space.static)))
    periods, sizes = corpus.period_of(documents[firsts]), np.diff(edges).astype(np.float32)
    contexts = unit(bags @ space.static - sizes[:, None] * space.period_means[periods])
    return words[firsts][sizes > 0], periods[sizes > 0], contexts[sizes > 0]


def _test_word(contexts: np.ndarray, sizes: np.ndarray, random: np.random.Generator) -> tuple[int, np.ndarray] | None:
    """The best split, and the best split's statistic for the real order followed by each permutation."""
    count, before = len(contexts), np.cumsum(sizes)[:-1]
    # A split lies just before a period that uses the word.
    splits = np.flatnonzero((before >= FEWEST_DOCUMENTS) & (count - before >= FEWEST_DOCUMENTS) & (sizes[1:] > 0))
    if not len(splits):
        return None
    before = before[splits]
    orders = np.tile(np.arange(count, dtype=np.int32), (PERMUTATIONS + 1, 1))
    random.permuted(orders[1:], axis=1, out=orders[1:])
    edges = np.append(0, np.arange(len(orders))[:, None] * count + np.append(before, count)).astype(np.int32)
    runs = csr_array((np.ones(orders.size, np.float32), orders.ravel(), edges), shape=(len(edges) - 1, count))
    sums = (runs @ (contexts - contexts.mean(axis=0))).reshape(len(orders), len(before) + 1, -1)
    # With centred contexts, n₁n₂/n · ‖mean before − mean after‖² is ‖sum before‖² · n/(n₁n₂).
    sums = np.tri(len(before), len(before) + 1, dtype=np.float32) @ sums
    statistics = np.vecdot(sums, sums) * (count / (before * (count - before)))
    return int(splits[statistics[0].argmax()]) + 1, statistics.max(axis=1)


def _p_values(logs: np.ndarray) -> np.ndarray:
    """Forty permutations alone cannot give a small p, so each is standardised and all words' are pooled."""
    real, null = logs[:, 0], logs[:, 1:]
    centred = null - null.mean(axis=1, keepdims=True)
    squares, n = (centred**2).sum(axis=1, keepdims=True), PERMUTATIONS
    scores = (real - null.mean(axis=1)) / np.sqrt(np.maximum(squares[:, 0] / (n - 1), 1e-8))
    others_variance = (squares - centred**2 * n / (n - 1)) / (n - 2)
    left_out = np.sort((centred * n / (n - 1) / np.sqrt(np.maximum(others_variance, 1e-8))).ravel())
    return (1 + len(left_out) - np.searchsorted(left_out, scores)) / (1 + len(left_out))
