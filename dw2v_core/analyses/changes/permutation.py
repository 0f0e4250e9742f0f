"""The test: are a word's contexts tied to time more than they would be if its documents were dealt out at random?

Whole documents are permuted, since uses within one document are not independent. Nothing is retrained.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from dw2v_core.arrays import offsets_of, unit
from dw2v_core.corpus.store import Corpus
from dw2v_core.uses.finding import Uses
from dw2v_core.work import Workers

FEWEST_DOCUMENTS = 10  # on each side of a change point
PERMUTATIONS = 40

# Beyond this a period's uses are sampled. It bounds the work, and keeps a few loud years from setting the change point.
ENOUGH_USES = 100
_USES_A_BLOCK = 150_000
_DIMENSIONS = 64
_POOLED_WORDS = 500


@dataclass(frozen=True)
class _Space:
    static: np.ndarray  # unit vectors
    period_means: np.ndarray


def permutation_test(corpus: Corpus, pooled: np.ndarray, periods: np.ndarray, workers: Workers) -> pd.DataFrame:
    """For each word with enough documents: id, split (the place in `periods` where the new use starts), p and q."""
    from scipy.stats import false_discovery_control  # slow to import

    space = _space(corpus, pooled)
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


def query_test(uses: Uses, pooled: np.ndarray, periods: np.ndarray, tested: np.ndarray) -> tuple[int, float] | None:
    """The split and p of any uses. Their permutations are pooled with those of some of the `tested` words."""
    corpus, space = uses.corpus, _space(uses.corpus, pooled)
    rates = np.zeros(len(corpus.periods))
    rates[periods] = _kept_uses(corpus, periods) / np.maximum(uses.counts()[periods], 1)
    uses = uses[_sampled(uses.documents, rates[uses.periods])]
    if not len(uses):
        return None
    firsts = np.flatnonzero(np.diff(uses.documents, prepend=-1))
    _, period_of, contexts = _contexts(firsts, uses.periods[firsts], *uses.windows(), space)
    sizes = np.bincount(np.searchsorted(periods, period_of), minlength=len(periods))
    if not (own := _test_word(contexts, sizes, np.random.default_rng(0))):
        return None
    others = _test_block(np.sort(tested)[:: len(tested) // _POOLED_WORDS + 1], corpus, periods, space)
    return own[0], float(_p_values(np.log(np.maximum([own[1], *(row[2] for row in others)], 1e-12)))[0])


def _space(corpus: Corpus, pooled: np.ndarray) -> _Space:
    static = unit(np.array(pooled[:, :_DIMENSIONS]))
    shares = corpus.counts / np.maximum(corpus.counts.sum(axis=1, keepdims=True), 1)
    return _Space(static, (shares @ static).astype(np.float32))


def _sampled(documents: np.ndarray, rates: np.ndarray) -> np.ndarray:
    """The golden ratio spreads the sampled documents evenly, and keeps or drops each one whole."""
    return documents * 0.6180339887498949 % 1 < rates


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
        found.append(places[_sampled(corpus.document_of(places), rates[corpus.tokens[places]])])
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
    kept, periods, contexts = _contexts(firsts, corpus.period_of(documents[firsts]), *corpus.windows(positions), space)
    return words[kept], periods, contexts


def _contexts(
    firsts: np.ndarray, periods: np.ndarray, ids: np.ndarray, inside: np.ndarray, space: _Space
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """For each run of windows that holds any word: its first window, its period and its context."""
    edges = offsets_of(inside.sum(axis=1))[np.append(firsts, len(ids))]
    bags = csr_array((np.ones(edges[-1], np.float32), ids[inside], edges), shape=(len(firsts), len(space.static)))
    sizes = np.diff(edges).astype(np.float32)
    contexts = unit(bags @ space.static - sizes[:, None] * space.period_means[periods])
    return firsts[sizes > 0], periods[sizes > 0], contexts[sizes > 0]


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
