"""The test: are a word's contexts tied to time more than they would be if its documents were dealt out at random?

Whole documents are permuted, since uses within one document are not independent. Nothing is retrained.
"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from dw2v_core.analyses.changes import splits
from dw2v_core.analyses.changes.splits import FEWEST_DOCUMENTS, RARE, sides
from dw2v_core.analyses.changes.text import Text, boilerplate, contexts_of, is_sampled
from dw2v_core.arrays import offsets_of
from dw2v_core.uses.finding import Uses
from dw2v_core.work import Workers

FALSE_DISCOVERIES = 0.05

_FEWEST_USES = 20
_USES_A_BLOCK = 200_000
_THIN = 4  # documents; a side of this size halves z, whose tail is long there
_PERMUTED_USES = 3_000_000  # a large vocabulary fills the pooled null with few permutations
_POOLED_WORDS = 500
_TAIL = 30
_CLEAR = 3  # z
_SURGE = 5  # times as common
_MANY_USES = 80
_MOST_RISE = 3


def permutation_test(text: Text, workers: Workers) -> pd.DataFrame:
    """For each word with enough documents: id, p, q, and the columns of `_tested`."""
    words = np.flatnonzero(text.counts.sum(axis=0) >= _FEWEST_USES)
    if not len(words):
        return pd.DataFrame()
    load = np.cumsum(np.minimum(text.counts[:, words], text.kept).sum(axis=0) + 2 * len(text.periods))
    blocks = np.split(words, np.flatnonzero(np.diff(load // _USES_A_BLOCK)) + 1)
    permutations = int(np.clip(_PERMUTED_USES // load[-1], 2, 40))
    tables, nulls = zip(*workers.each("Testing words", _test_words, blocks, text, permutations), strict=True)
    table = pd.concat(tables, ignore_index=True)
    table["p"] = _p_values(table, np.concatenate(nulls, axis=1))
    return judged(table)


def judged(table: pd.DataFrame) -> pd.DataFrame:
    """Adds q. Rare words that surge are a family of their own: they are few, and counts alone pick them."""
    from scipy.stats import false_discovery_control  # slow to import

    q = table.dropna(subset="p").groupby("surges")["p"].transform(false_discovery_control).reindex(table.index)
    # The margin in `shift` is for choosing among splits, and a surge has only one.
    sure = table["surges"] & (q <= FALSE_DISCOVERIES)
    return table.assign(q=q, shift=table["shift"].mask(sure, table["estimate"]))


def query_test(uses: Uses, text: Text, tested: np.ndarray) -> pd.DataFrame:
    """The row of any uses, if they can be tested. Some of the `tested` words lend their permutations."""
    uses = uses[np.isin(uses.periods, text.periods) & text.included[uses.documents]]
    counts = uses.counts()
    uses = uses[is_sampled(uses.documents, (text.kept / np.maximum(counts, 1))[uses.periods])]
    if not len(uses):
        return pd.DataFrame()
    sample = _sample(np.zeros(len(uses), int), uses.documents, *uses.windows(), counts[None, text.periods], text)
    table, _ = _tested(sample, 0)
    if table.empty:
        return table
    _, null = _test_words(np.sort(tested)[:: len(tested) // _POOLED_WORDS + 1], text, 10)
    return table.assign(p=_p_values(table, null))


def boilerplate_shares(words: np.ndarray, text: Text) -> np.ndarray:
    """The test's `repeated` for a few words, without testing all. NaN for one with too few documents."""
    return _test_words(np.sort(words), text, 0)[0].set_index("id")["repeated"].reindex(words).to_numpy()


def _test_words(words: np.ndarray, text: Text, permutations: int) -> tuple[pd.DataFrame, np.ndarray]:
    corpus, numbers, found = text.corpus, np.full(len(text.says), -1, np.int32), []
    numbers[words] = np.arange(len(words))
    for period, counts in zip(text.periods, text.counts, strict=True):
        offsets = corpus.period_offsets(period)
        tokens = corpus.tokens[offsets[0] : offsets[-1]]
        places = offsets[0] + np.flatnonzero((tokens >= words[0]) & (tokens <= words[-1]))
        places = places[numbers[corpus.tokens[places]] >= 0]
        documents = corpus.bounds[period] + np.searchsorted(offsets, places, "right") - 1
        own = corpus.tokens[places]
        kept = is_sampled(documents, text.kept / np.maximum(counts[own], 1))
        found.append(np.c_[places, documents][kept & text.included[documents]])
    places, documents = np.concatenate(found).T
    own, (ids, inside) = corpus.tokens[places], corpus.windows(places, documents=documents)
    order = np.argsort(own, kind="stable")
    inside &= ids != own[:, None]
    sample = _sample(numbers[own[order]], documents[order], ids[order], inside[order], text.counts.T[words], text)
    table, null = _tested(sample, permutations)
    return table.assign(id=words[table.index]), null


@dataclass(frozen=True)
class _Sample:
    """Some words' sampled uses. The tallies are (words, periods)."""

    counts: np.ndarray  # of all uses
    sampled: np.ndarray
    copies: np.ndarray  # those that are boilerplate
    documents: np.ndarray
    sizes: np.ndarray  # rows of `contexts`
    contexts: np.ndarray  # in order of word and period
    text_sizes: np.ndarray  # of each period
    jump: np.ndarray  # each word's surest change of frequency
    soared: np.ndarray  # whether that is a large rise


def _sample(
    words: np.ndarray, documents: np.ndarray, ids: np.ndarray, inside: np.ndarray, counts: np.ndarray, text: Text
) -> _Sample:
    """From sampled uses in order of word and document."""
    text_sizes = text.counts.sum(axis=1).clip(1)
    cells = words * len(text.periods) + np.searchsorted(text.periods, text.corpus.period_of(documents))
    repeated, copied = boilerplate(cells, documents, ids, inside, text)
    firsts = (np.diff(cells, prepend=-1) | np.diff(documents, prepend=-1)) != 0
    jump = splits.surest_jump(counts, text_sizes)
    soared = splits.growth(counts, text_sizes)[np.arange(len(counts)), jump] >= _SURGE
    # A document's context is surer the more uses it has, so a word that soared would seem to have changed.
    fresh = ~copied & inside.any(axis=1) & (firsts | ~soared[words])
    kept, contexts = contexts_of(cells[fresh], documents[fresh], ids[fresh], inside[fresh], text)
    sampled, copies, spread, sizes = (
        np.bincount(each, minlength=counts.size).reshape(counts.shape)
        for each in (cells, cells[repeated], cells[firsts], kept)
    )
    return _Sample(counts, sampled, copies, spread, sizes, contexts, text_sizes, jump, soared)


def _candidates(sample: _Sample) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """From counts alone: the splits to test, each word's split if it has none, and which words arrive and surge."""
    rows, places, jump = np.arange(len(sample.counts)), np.arange(len(sample.text_sizes) - 1), sample.jump
    onset, explodes = splits.explosions(sample.counts, sample.text_sizes)
    arrives = explodes & (sides(sample.sampled)[0][rows, onset] < FEWEST_DOCUMENTS)
    allowed = splits.allowed(sample.sizes)
    rare = allowed & (sides(sample.sizes)[0] <= RARE) & (sides(sample.counts)[1] >= _MANY_USES)
    surges = sample.soared & ~arrives & rare[rows, jump]
    # A word that explodes is dated by its start, never by a later and lesser split.
    allowed &= ~(explodes[:, None] & (places > onset[:, None] + 1)) & ~arrives[:, None]
    allowed[surges] = places == jump[surges, None]
    formula_starts = np.where(splits.allowed(sample.documents), np.abs(np.subtract(*_copied(sample))), -1)
    return allowed, np.where(explodes, onset, formula_starts.argmax(axis=1)), arrives, surges


def _copied(sample: _Sample) -> list[np.ndarray]:
    """The share of boilerplate on each side of each split."""
    return [part / whole.clip(1) for part, whole in zip(sides(sample.copies), sides(sample.sampled), strict=True)]


def _tested(sample: _Sample, permutations: int) -> tuple[pd.DataFrame, np.ndarray]:
    """A row for each word that can be tested, and z under permutation for the test of any split and of a surge.

    split: the place in the periods where the new use starts, between earliest and latest. shift: how far the contexts
    surely moved. rise: the log of how much commoner the word became. repeated: a side's share of boilerplate.
    lasted: periods of use on the shorter side.
    """
    contexts, sizes, rows = sample.contexts, sample.sizes, np.arange(len(sample.sizes))
    allowed, otherwise, arrives, surges = _candidates(sample)
    random, words = np.random.default_rng(0), np.repeat(rows, sizes.sum(axis=1))
    orders = [_shuffled_within(words, random) for _ in range(permutations + 1)]
    variance = _pair_variance(contexts, orders.pop(), words, len(rows))[:, None]
    early, late = sides(sizes)
    first, caution, measured = allowed.argmax(axis=1), 1 + _THIN / np.minimum(early, late).clip(1), allowed.any(axis=1)

    def tests(z: np.ndarray) -> np.ndarray:
        return np.array([np.where(allowed, z / caution, 0).max(axis=1), z[rows, first]])

    like_a_surge = ((early <= RARE) & (late >= _SURGE * early))[rows, first]
    shuffles = (tests(splits.statistics(_sums(contexts, order, sizes), sizes, variance)[0]) for order in orders)
    null = [np.where([measured & ~surges, measured & like_a_surge], each, np.nan) for each in shuffles]

    sums = _sums(contexts, np.arange(len(words)), sizes)
    z, estimate, shift = splits.statistics(sums, sizes, variance)
    real, repeated = tests(z)[surges * 1, rows], np.maximum(*_copied(sample))
    fresh = sample.counts * (1 - sample.copies / sample.sampled.clip(1))
    rise = np.log(splits.growth(fresh, sample.text_sizes).clip(1)).clip(max=_MOST_RISE)
    best = np.where(allowed, (shift.clip(0) + 1e-4 * z.clip(0)) * (1 + rise), -1).argmax(axis=1)
    measured &= (real > _CLEAR) | (repeated[rows, otherwise] < 0.5)  # or else only its boilerplate changed
    split = np.where(measured, best, otherwise)
    earliest, latest = splits.turning_range(sums, sizes, split + 1, measured)
    before, after = sides(sample.counts)
    by_split = {"count_before": before, "count_after": after, "estimate": estimate, "rise": rise, "repeated": repeated}
    by_split |= {"shift": shift * measured[:, None], "lasted": np.minimum(*sides(sample.sampled > 0))}
    table = pd.DataFrame({name: values[rows, split] for name, values in by_split.items()})
    table = table.assign(split=split + 1, earliest=earliest, latest=latest, z=real, arrives=arrives, surges=surges)
    return table[splits.allowed(sample.documents).any(axis=1) | arrives], np.hstack([np.empty((2, 0)), *null])


def _shuffled_within(words: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """Sorting numbers that carry their own place is several times quicker than an argsort."""
    return np.sort(words << 44 | random.integers(1 << 20, size=len(words)) << 24 | np.arange(len(words))) & 0xFFFFFF


def _pair_variance(contexts: np.ndarray, order: np.ndarray, words: np.ndarray, count: int) -> np.ndarray:
    """How much the likeness of two of a word's contexts varies, which sets its noise. Rare words borrow a prior."""
    rows = np.flatnonzero(order != np.arange(len(order)))[:: 2 if len(order) > _USES_A_BLOCK / 4 else 1]
    likeness, words = np.vecdot(contexts[rows], contexts[order[rows]]), words[rows]
    pairs, sums, squares = (np.bincount(words, likeness**power, count) for power in range(3))
    return (squares - sums**2 / pairs.clip(1) + 30 * 1.8 / contexts.shape[1]) / (pairs + 30)


def _sums(contexts: np.ndarray, order: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """(words, periods, dimensions), with the contexts dealt out in this order."""
    deal = csr_array((np.ones(len(order), np.float32), order, offsets_of(sizes.ravel())), (sizes.size, len(order)))
    return (deal @ contexts).reshape(*sizes.shape, -1)


def _p_values(table: pd.DataFrame, nulls: np.ndarray) -> np.ndarray:
    any_split, surge = (_beyond(table["z"].to_numpy(), null[~np.isnan(null)]) for null in nulls)
    return np.select([table["arrives"], table["surges"]], [np.nan, surge], any_split)


def _beyond(real: np.ndarray, null: np.ndarray) -> np.ndarray:
    """Against all words' permutations. Past the largest few, a power law fitted to them errs on the safe side."""
    null = np.sort(null)
    p = (1 + len(null) - np.searchsorted(null, real)) / (1 + len(null))
    if len(null) < 10 * _TAIL or (edge := null[-_TAIL - 1]) <= 0:
        return p
    power = 1 / max(np.log(null[-_TAIL:] / edge).mean(), 0.1)
    return np.where(real > null[-1], np.minimum(p, _TAIL / len(null) * (real.clip(edge) / edge) ** -power), p)
