"""The test: are a word's contexts tied to time more than if its documents' dates were permuted?

The statistic at a cut is the unbiased squared distance between the two sides' mean contexts (maximum mean discrepancy
with a linear kernel). Its first three moments under permutation have a closed form, so nothing is drawn at random.
Arrays are (periods, words) or (cuts, words).
"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.special import gammaincc

from dw2v_core.analyses.verdict.turns import FEWEST_DOCUMENTS, possible_cuts, sides
from dw2v_core.compute.arrays import blocks, scrambled, summed, unit
from dw2v_core.encoders.contexts import encode, word_space
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.sampling import document_sample, run_starts
from dw2v_core.uses.search import Uses

_DIMENSIONS = 48
_FOR_MOMENTS = 150  # documents
_IN_CACHE = 4096  # documents whose uses' vectors fit in the processor's cache


@dataclass(frozen=True)
class Sample:
    """Uses of some words in order of word and document, spread evenly over the periods."""

    uses: Uses
    words: np.ndarray  # each use's word, and its period, as places in the arrays
    slots: np.ndarray
    copies: np.ndarray  # whether another use, which is counted instead, has the same two words on each side
    documents: np.ndarray  # how many use the word, sampled or not
    counts: np.ndarray  # and how often

    @classmethod
    def of(cls, uses: Uses, words: np.ndarray, count: int, periods: np.ndarray) -> "Sample":
        """From `count` words' uses within the periods, in order of word and document, with no repeated document.

        Documents in another language are left out, and so is a word that occurs mostly in them.
        """
        if (foreign := uses.corpus.foreign[uses.documents]).any():
            kept = ~foreign & (np.bincount(words, foreign) <= np.bincount(words) / 2)[words]
            uses, words = uses[kept], words[kept]
        slots = np.searchsorted(periods, uses.periods)
        rows, documents, counts = document_sample(uses.documents, words, slots, (len(periods), count))
        uses, words = uses[rows], words[rows]
        return cls(uses, words, slots[rows], _copies(uses, words), documents, counts)

    @property
    def weights(self) -> np.ndarray:
        """For each sampled use, its word's count in that period divided by the number sampled there."""
        cells = self.slots * self.counts.shape[1] + self.words
        return self.counts.ravel()[cells] / np.bincount(cells)[cells]


def _copies(uses: Uses, words: np.ndarray) -> np.ndarray:
    """A formula is one piece of evidence however often it recurs. As for documents, a random copy stands for all."""
    ids, inside = uses.windows(2)
    keys = words.astype(np.int64)
    for column in np.where(inside, ids, -1).T:
        keys = keys * 1_000_003 + column
    rows = np.flatnonzero(pd.Index(keys).duplicated(keep=False))
    rows = rows[np.argsort(scrambled(uses.starts[rows]), kind="stable")]
    copies = np.zeros(len(uses), bool)
    copies[rows] = pd.Index(keys[rows]).duplicated()
    return copies


@dataclass(frozen=True)
class Contexts:
    """A row for each word in each document: the mean of its uses' vectors, since they are not independent."""

    vectors: np.ndarray
    words: np.ndarray
    slots: np.ndarray
    shape: tuple[int, ...]  # periods, words
    strata: np.ndarray | None = None  # each row's value, from 0 up, in the column that the test is adjusted for

    @classmethod
    def of(cls, model: OpenModel, sample: Sample, surged: np.ndarray, adjust: str = "") -> "Contexts":
        rows = np.flatnonzero(~sample.copies)
        firsts = run_starts(sample.words[rows], sample.uses.documents[rows])
        words, slots = sample.words[rows[firsts]], sample.slots[rows[firsts]]
        vectors = _mean_vectors(model, sample.uses[rows], np.append(firsts, len(rows)))
        # Before a surge, a few uses with another meaning show most clearly in lacking the word's mean context.
        own = np.flatnonzero(surged[words])
        means = unit(summed(words[own], vectors[own], len(surged)))[words[own]]
        vectors[own] += np.vecdot(vectors[own], means)[:, None] * means
        strata = sample.uses.corpus.metadata(adjust)[0][sample.uses.documents[rows[firsts]]] + 1 if adjust else None
        return cls(vectors, words, slots, sample.documents.shape, strata)

    def of_words(self, words: np.ndarray) -> "Contexts":
        """These words, in rising order."""
        own = self._taken(np.isin(self.words, words))
        return replace(own, words=np.searchsorted(words, own.words), shape=(self.shape[0], len(words)))

    def within(self, kept: np.ndarray) -> "Contexts":
        """In the periods `kept` for each word."""
        return self._taken(kept[self.slots, self.words])

    def _taken(self, rows: np.ndarray) -> "Contexts":
        strata = None if self.strata is None else self.strata[rows]
        return Contexts(self.vectors[rows], self.words[rows], self.slots[rows], self.shape, strata)

    def residuals(self) -> np.ndarray:
        """The vectors less their word's mean in their stratum, so that a shift between strata leaves no trace."""
        if self.strata is None:
            return self.vectors
        keys = self.strata.astype(np.int64) * self.shape[1] + self.words
        _, cells, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        return self.vectors - (summed(cells, self.vectors, len(sizes)) / sizes[:, None].astype(np.float32))[cells]

    def summed(self, values: np.ndarray) -> np.ndarray:
        """A value or vector for each row → its sums by period and word."""
        sums = summed(self.slots * self.shape[1] + self.words, values, self.shape[0] * self.shape[1])
        return sums.reshape(*self.shape, *values.shape[1:])

    def sizes(self) -> np.ndarray:
        return self.summed(np.ones(len(self.words)))

    def p_values(self, onsets: np.ndarray | int = 0) -> np.ndarray:
        """For each word, the Cauchy combination of its cuts' p, which pays for the search. NaN with no cut.

        An onset, which was found from counts alone, weighs as much as all other cuts together.
        """
        possible = possible_cuts(self.sizes())
        weights = possible * np.where(np.arange(1, self.shape[0])[:, None] == onsets, possible.sum(axis=0), 1)
        tangents = np.where(possible, weights / np.tan(np.pi * self.p_by_cut().clip(1e-300, 0.99)), 0)
        mean = tangents.sum(axis=0) / weights.sum(axis=0).clip(1)
        return np.where(possible.any(axis=0), np.arctan2(1, mean) / np.pi, np.nan)

    def p_by_cut(self) -> np.ndarray:
        """From the gamma (Pearson type III) distribution that has the permutations' mean, variance and skewness."""
        n1, n2 = (side.clip(2) for side in sides(self.sizes()))
        vectors = self.residuals()
        sums, (squares1, squares2) = self.summed(vectors), sides(self.summed(np.vecdot(vectors, vectors)))
        total, before, products = sums.sum(axis=0), np.zeros_like(sums[0]), []
        for period in sums[:-1]:
            before += period
            after = total - before
            products.append([np.vecdot(before, before), np.vecdot(after, after), np.vecdot(before, after)])
        within1, within2, across = np.array(products).swapaxes(0, 1)
        weight1, weight2, weight12 = 1 / (n1 * (n1 - 1)), 1 / (n2 * (n2 - 1)), 2 / (n1 * n2)
        discrepancy = (within1 - squares1) * weight1 + (within2 - squares2) * weight2 - across * weight12
        # With the Gram matrix K U-centred, this is the sum of K over the earlier side's pairs.
        statistic = discrepancy / (weight1 + weight2 + weight12)

        edges = np.searchsorted(self.words, np.arange(self.shape[1] + 1))
        squares, cubes, triangles = np.array(list(map(_gram_sums, np.split(vectors, edges[1:-1])))).T
        steps = np.arange(6)[:, None, None]
        # The chance that 2, 3, … 6 given documents all fall on the earlier side.
        _, p2, p3, p4, p5, p6 = np.cumprod((n1 - steps) / (n1 + n2 - steps).clip(1), axis=0)
        variance = (2 * squares * (p2 - 2 * p3 + p4)).clip(1e-12)
        third = 4 * cubes * (p2 - 6 * p3 + 13 * p4 - 12 * p5 + 4 * p6) + 8 * triangles * (p3 - 3 * p4 + 3 * p5 - p6)
        shape = 4 / (third / variance**1.5).clip(0.05) ** 2
        return gammaincc(shape, (shape + statistic * np.sqrt(shape / variance)).clip(0))

    def transitions(self, turns: np.ndarray) -> np.ndarray:
        """(2, words): when an isotonic fit of each period's place between the old use and the new passes a sixth,
        and five sixths. Each end moves inwards until it holds enough documents, so that stray uses set neither."""
        from scipy.optimize import isotonic_regression  # slow to import

        sums, sizes = self.summed(self.vectors), self.sizes()
        squares, found = self.summed(np.vecdot(self.vectors, self.vectors)), np.array([turns, turns])
        for word, turn in enumerate(turns):
            used = np.flatnonzero(sizes[:, word])
            own, cut = sizes[used, word], int(np.searchsorted(used, turn))
            if 0 < cut < len(used):
                weights = np.where(used >= turn, 1 / own[cut:].sum(), -1 / own[:cut].sum())
                # Each document's own pull on the direction is left out, or every change would look sudden.
                places = (sums[used, word] @ (weights @ sums[used, word]) - weights * squares[used, word]) / own
                fit = isotonic_regression(places, weights=own).x
                old, new = fit[(cut - 1) // 2], fit[(cut + len(used)) // 2]
                first, last = used[1:][np.searchsorted(fit[1:], old + (new - old) * np.array([1, 5]) / 6 - 1e-9)]
                held = np.concatenate([[0], np.cumsum(sizes[:, word])])  # the documents before each period
                first = np.searchsorted(held, held[first] + FEWEST_DOCUMENTS) - 1
                last = np.searchsorted(held, held[last + 1] - FEWEST_DOCUMENTS, side="right") - 1
                found[:, word] = min(first, turn), max(last, turn)
        return found


def _mean_vectors(model: OpenModel, uses: Uses, edges: np.ndarray) -> np.ndarray:
    """Of the uses between each edge and the next."""
    means = np.empty((len(edges) - 1, 2 * word_space(model, _DIMENSIONS).shape[1]), np.float32)
    for block in blocks(len(means), _IN_CACHE):
        own = edges[block.start : block.stop + 1]
        vectors, counts = encode(model, uses[own[0] : own[-1]], _DIMENSIONS), np.diff(own)
        shares = np.repeat(1 / counts, counts).astype(np.float32)
        means[block] = csr_array((shares, np.arange(len(vectors)), own - own[0])) @ vectors
    return means


def _gram_sums(vectors: np.ndarray) -> tuple[float, float, float]:
    """ΣK², ΣK³ and trace(K³) of the U-centred Gram matrix K. For many rows they are scaled up from some."""
    some = vectors[:: len(vectors) // _FOR_MOMENTS + 1]
    n, m = len(vectors), len(some)
    if m < 4:
        return 0, 0, 0
    gram = some @ some.T
    np.fill_diagonal(gram, 0)
    means = gram.sum(axis=1) / (m - 2)
    means -= means.sum() / (2 * m - 2)
    gram -= means
    gram -= means[:, None]
    np.fill_diagonal(gram, 0)
    pairs = n * (n - 1) / (m * (m - 1))
    squares, cubes, triangles = (float(np.vdot(each, gram)) for each in (gram, gram * gram, gram @ gram.T))
    return pairs * squares, pairs * cubes, pairs * (n - 2) / (m - 2) * triangles
