"""How differently two groups use a word: within time, less what chance would give, and tested by permuting units."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dw2v_core.compute.arrays import offsets_of, summed, unit
from dw2v_core.encoders.contexts import encode
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.sampling import even_sample
from dw2v_core.uses.search import Uses

PERMUTATIONS = 999
FEWEST_DOCUMENTS = 5  # on each side

_DIMENSIONS = 48
_LEAST_OVERLAP = 0.25
_FEWEST_ARRANGEMENTS = 40  # with fewer, no p could come out under 0.05
_MOST_STRATA_OF_ONE_PERIOD = 15


def _overlap(strata: np.ndarray, sides: np.ndarray) -> float:
    """The evidence that lies within strata, as a share of all."""
    ones, sizes = np.bincount(strata, sides), np.maximum(np.bincount(strata), 1)
    return float((ones * (sizes - ones) / sizes).sum() / max(len(strata) * np.var(sides), 1e-9))


def strata_of(periods: np.ndarray, sides: np.ndarray, period_count: int) -> np.ndarray:
    """Single periods; or a few together, if periods are many and the groups seldom share one."""
    widths = range(1, max(period_count // _MOST_STRATA_OF_ONE_PERIOD, 1) + 1)
    overlaps = np.array([_overlap(periods // width, sides) for width in widths])
    return np.unique(periods // widths[int(np.argmax(overlaps >= 0.7 * overlaps.max()))], return_inverse=True)[1]


@dataclass(frozen=True)
class Pair:
    """Two groups, as arrays over all documents. No number depends on which of them is the first."""

    sides: np.ndarray  # 1 or 0; −1 for a document of neither
    units: np.ndarray  # the thing that is permuted, such as its country

    def distinct(self, uses: Uses) -> Uses:
        """The two groups' uses, with an exact repeat of a document counted once."""
        return uses[self.sides[uses.documents] >= 0].distinct()

    def sample(self, model: OpenModel, uses: Uses, most: int) -> "Sample":
        """The mean direction of each document's uses, for at most `most` documents a side on average."""
        uses = self.distinct(uses)
        documents = np.unique(uses.documents)
        documents = documents[even_sample(self.sides[documents], 2 * most)]
        uses = uses[np.isin(uses.documents, documents)]
        rows = np.searchsorted(documents, uses.documents)
        contexts = unit(summed(rows, encode(model, uses, _DIMENSIONS), len(documents)))
        documents, contexts = documents[contexts.any(axis=1)], contexts[contexts.any(axis=1)]
        return Sample(
            contexts, uses.corpus.period_of(documents), self.sides[documents], self.units[documents], len(model.periods)
        )


@dataclass(frozen=True)
class Sample:
    """A row a document."""

    contexts: np.ndarray
    periods: np.ndarray
    sides: np.ndarray
    units: np.ndarray
    period_count: int

    def within(self, rows: np.ndarray) -> "Sample":
        return Sample(self.contexts[rows], self.periods[rows], self.sides[rows], self.units[rows], self.period_count)

    def by_document(self) -> "Sample":
        return Sample(self.contexts, self.periods, self.sides, np.arange(len(self.sides)), self.period_count)

    @cached_property
    def strata(self) -> np.ndarray:
        return strata_of(self.periods, self.sides, self.period_count)

    @cached_property
    def _design(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each document's unit, and each unit's side and block. Sides are permuted within blocks."""
        _, first, unit_of, sizes = np.unique(self.units, return_index=True, return_inverse=True, return_counts=True)
        by_unit, starts = self.strata[np.argsort(unit_of)], offsets_of(sizes)[:-1]
        spans = np.maximum.reduceat(by_unit, starts) - np.minimum.reduceat(by_unit, starts)
        # Short-lived units, such as presidents, are blocked by time. Lasting ones, such as countries, are one block.
        is_local = np.median(spans) <= self.strata.max() / 4
        blocks = np.round(np.bincount(unit_of, self.strata) / sizes).astype(int) * is_local
        return unit_of, self.sides[first], blocks

    def obstacle(self) -> str:
        """Why the groups cannot be compared at all, or ""."""
        if np.bincount(self.sides, minlength=2).min() < FEWEST_DOCUMENTS:
            return f"one of them uses it in fewer than {FEWEST_DOCUMENTS} documents"
        one, other = (self.periods[self.sides == side] for side in (0, 1))
        # Strata of several periods could join a group to one that only follows it.
        if max(one.min(), other.min()) > min(one.max(), other.max()) or not self.overlaps():
            return "they hardly overlap in time, so any difference could be one of period"
        return ""

    def overlaps(self) -> bool:
        return _overlap(self.strata, self.sides) >= _LEAST_OVERLAP

    def contemporaries(self) -> int:
        """The smaller side's documents in strata that hold both. From one, an interval would have no width."""
        shares = np.bincount(self.strata, self.sides) / np.bincount(self.strata)
        return int(np.bincount(self.sides[((shares > 0) & (shares < 1))[self.strata]], minlength=2).min())

    def has_enough_units(self) -> bool:
        _, sides, blocks = self._design
        counts = zip(
            np.bincount(blocks).clip(max=50), np.bincount(blocks, sides).astype(int), np.bincount(blocks), strict=True
        )
        arrangements = math.prod(math.comb(size, min(ones, whole - ones, size // 2)) for size, ones, whole in counts)
        return arrangements >= _FEWEST_ARRANGEMENTS and np.bincount(sides, minlength=2).min() >= 2

    def test(self, permutations: int) -> tuple[float, float]:
        """The squared distance between the groups' mean contexts less its mean under permutation, and p."""
        unit_of, sides, blocks = self._design
        order = np.argsort(blocks, kind="stable")
        draws = np.random.default_rng(0).random((permutations, len(sides))) + blocks[order]
        permuted = np.vstack([sides[order], sides[order][np.argsort(draws, axis=1)]]).astype(np.float32)
        # With each stratum's mean taken out, one side's sum is Σ n₁n₂/n · (difference of the means) over the strata.
        sums = permuted @ summed(unit_of, self._residuals, len(sides))[order]
        counts = summed(unit_of, np.eye(self.strata.max() + 1, dtype=np.float32)[self.strata], len(sides))[order]
        ones, sizes = (permuted @ counts).astype(float), counts.sum(axis=0)
        weights = np.maximum((ones * (sizes - ones) / sizes).sum(axis=1), 1e-9)
        statistics = np.vecdot(sums, sums) / weights
        p = np.mean(statistics >= statistics[0] * (1 - 1e-5))
        return float((statistics[0] - statistics[1:].mean()) / weights[0]), float(p)

    @cached_property
    def _residuals(self) -> np.ndarray:
        means = summed(self.strata, self.contexts, self.strata.max() + 1) / np.bincount(self.strata)[:, None]
        return (self.contexts - means[self.strata]).astype(np.float32)

    def margin(self) -> float:
        """Half the width of the distance's 95% interval, from each unit's influence on it."""
        unit_of, sides, _ = self._design
        centred_sides = self.sides - (np.bincount(self.strata, self.sides) / np.bincount(self.strata))[self.strata]
        weight = max(centred_sides @ centred_sides, 1e-9)
        difference = centred_sides @ self._residuals / weight
        influences = summed(
            unit_of,
            centred_sides[:, None] * (self._residuals - np.outer(centred_sides, difference)) / weight,
            len(sides),
        )
        covariance = influences.T @ influences * len(sides) / max(len(sides) - 2, 1)
        noise = np.sum(covariance**2)
        return 1.96 * math.sqrt(4 * max(difference @ covariance @ difference - noise, 0) + 2 * noise)
