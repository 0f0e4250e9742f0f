"""Uses → senses: clusters of their contexts, whose shares vary smoothly with time. docs/method.md has the reasons."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from dw2v_core.arrays import blocks, unit
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.contexts import context_vectors, space_around
from dw2v_core.uses.finding import Uses

MOST_SENSES = 8
PERMUTATIONS = 199

_SAMPLE = 3000
_FIRST_CLUSTERS = 10
_USES_A_CLUSTER = 25
# The log-likelihood of a use is its cosine with the sense times this: from no words around it to a full window.
_SHARPNESS = (10, 16)
_STEADY_USES = 2  # imagined in every period, so that time says less where uses are few
_LEAST_SHARE, _FEWEST_USES = 0.03, 10
_ALIKE = 0.15  # two clusters are one sense from this cosine,
_APART_IN_TIME = 0.5  # and from this much more if they never occur at the same time
_SHUFFLES = 3


@dataclass(frozen=True)
class Division:
    labels: np.ndarray  # each use's sense, from 1 for the commonest; 0 if it has no context
    fits: np.ndarray  # its cosine with that sense
    count: int
    p: float  # that contexts would follow the dates as closely by chance
    swing: float  # the largest change of a share between fifths of the span
    shuffled_swing: float

    @property
    def moved(self) -> bool:
        return self.count > 1 and self.p <= 0.025 and self.swing > self.shuffled_swing


@dataclass(frozen=True)
class _Mixture:
    """Memberships are (uses, clusters), and each row sums to 1."""

    contexts: np.ndarray
    periods: np.ndarray
    sharpness: np.ndarray  # (uses, 1)
    nearby: np.ndarray  # (periods, uses): how much each use says about each period

    def dated(self, periods: np.ndarray) -> "_Mixture":
        return _Mixture(self.contexts, periods, self.sharpness, _kernel(len(self.nearby))[:, periods])

    def refined(self, members: np.ndarray, steps: int) -> np.ndarray:
        """EM, in which no use has a say in its own sense or in its own period's shares."""
        for _ in range(steps):
            sums = members.T @ self.contexts
            dots = self.contexts @ sums.T
            cosines = (dots - members) / np.sqrt(
                np.maximum(np.vecdot(sums, sums) - 2 * members * dots + members**2, 1e-6)
            )
            scores = self.sharpness * cosines + np.log(np.maximum(self.priors(members)[self.periods] - members, 1e-6))
            members = np.exp(scores - scores.max(axis=1, keepdims=True))
            members /= members.sum(axis=1, keepdims=True)
        return members

    def priors(self, members: np.ndarray) -> np.ndarray:
        return self.nearby @ members + _STEADY_USES * members.mean(axis=0) + 1e-6

    def likeness(self, members: np.ndarray) -> np.ndarray:
        sums, profiles = members.T @ self.contexts, self.nearby @ members
        gram = sums @ sums.T - members.T @ members  # less each use's product with itself, which favours small clusters
        lengths = np.sqrt(np.maximum(gram.diagonal(), 1e-6))
        profiles /= profiles.sum(axis=0) + 1e-9
        apart = np.abs(profiles[:, :, None] - profiles[:, None]).sum(axis=0) / 2
        return np.where(
            np.eye(len(gram), dtype=bool), -np.inf, gram / np.outer(lengths, lengths) - _APART_IN_TIME * apart
        )

    def reduced(self, members: np.ndarray, wanted: int | None) -> np.ndarray:
        """Drop tiny clusters and merge like ones, until `wanted` are left, or until those left are distinct."""
        while members.shape[1] > (wanted or 1):
            sizes, likeness = members.sum(axis=0), self.likeness(members)
            gone, kept = np.unravel_index(likeness.argmax(), likeness.shape)
            if sizes.min() < max(_LEAST_SHARE * len(members), _FEWEST_USES):
                gone = sizes.argmin()
            elif wanted or len(sizes) > MOST_SENSES or likeness.max() >= _ALIKE:
                members[:, kept] += members[:, gone]
            else:
                break
            members = self.refined(np.delete(members, gone, axis=1) + np.float32(1e-6), 3)
        return members

    def swing(self, members: np.ndarray) -> float:
        steps = np.unique(self.periods, return_inverse=True)[1]
        fifths = np.eye(5, dtype=np.float32)[steps * 5 // (steps.max() + 1)]
        counts = (fifths.T @ np.eye(members.shape[1], dtype=np.float32)[members.argmax(axis=1)])[fifths.any(axis=0)]
        return float(np.ptp(counts / counts.sum(axis=1, keepdims=True), axis=0).max())


def divide(model: OpenModel, uses: Uses, ignored: list[int], wanted: int | None = None) -> Division:
    """`ignored` are the query's own words. There are fewer senses than `wanted` if the uses do not bear more."""
    random, periods = np.random.default_rng(0), uses.periods
    rows, space = _even_sample(uses.counts(), random), space_around(model, uses, ignored)
    contexts = context_vectors(space, uses[rows], ignored)
    rows, contexts = rows[contexts.any(axis=1)], contexts[contexts.any(axis=1)]
    if not len(rows):
        return Division(np.zeros(len(uses), int), np.zeros(len(uses)), 0, 1, 0, 0)
    mixture = _Mixture(contexts, periods[rows], _sharpness(uses[rows]), _kernel(len(model.periods))[:, periods[rows]])
    clusters = np.clip(len(rows) // _USES_A_CLUSTER, min(wanted or 1, len(rows)), _FIRST_CLUSTERS)
    timeless = _k_means(contexts, clusters, random)
    members = mixture.reduced(mixture.refined(timeless, 15), wanted)

    centres, priors = unit(members.T @ contexts), np.log(mixture.priors(members))
    labels, fits = np.empty(len(uses), int), np.empty(len(uses), np.float32)
    for block in blocks(len(uses), 50_000):
        cosines = context_vectors(space, uses[block], ignored) @ centres.T
        best = (_sharpness(uses[block]) * cosines + priors[periods[block]]).argmax(axis=1)
        labels[block], fits[block] = np.where(cosines.any(axis=1), best, -1), cosines[np.arange(len(best)), best]
    labels[rows] = members.argmax(axis=1)
    sizes = np.bincount(labels[labels >= 0], minlength=len(centres))
    numbers = np.append(np.argsort(np.argsort(-sizes, kind="stable")) + 1, 0)

    # The senses' own meanings are kept, so that only the dates differ.
    start = np.eye(len(centres), dtype=np.float32)[(contexts @ centres.T).argmax(axis=1)]
    shuffled = [mixture.dated(_shuffled(uses[rows], random)) for _ in range(_SHUFFLES)]
    chance = float(np.mean([each.swing(each.refined(start, 6)) for each in shuffled]))
    p = _p_value(timeless, uses[rows], len(model.periods), random)
    return Division(numbers[labels], fits, int(np.count_nonzero(sizes)), p, mixture.swing(members), chance)


def _sharpness(uses: Uses) -> np.ndarray:
    return np.interp(uses.windows(10)[1].mean(axis=1, keepdims=True), (0, 1), _SHARPNESS).astype(np.float32)


def _kernel(count: int) -> np.ndarray:
    steps = np.arange(count)
    return np.exp(-0.5 * (np.subtract.outer(steps, steps) / max(1, count / 25)) ** 2).astype(np.float32)


def _even_sample(counts: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """As many from each period as it can give, so that one loud year does not take every cluster."""
    caps = np.arange(1, _SAMPLE + 1)
    cap = caps[min(int(np.searchsorted(np.minimum.outer(caps, counts).sum(axis=1), _SAMPLE)), _SAMPLE - 1)]
    starts = np.cumsum(counts) - counts
    taken = [
        start + random.choice(count, min(count, cap), replace=False)
        for start, count in zip(starts, counts, strict=True)
    ]
    return np.sort(np.concatenate(taken))


def _k_means(contexts: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """By cosine, from a k-means++ start."""
    centres = contexts[[random.integers(len(contexts))]]
    for _ in range(count - 1):
        distances = np.maximum(1 - (contexts @ centres.T).max(axis=1), 1e-6).astype(float) ** 2
        centres = np.vstack([centres, contexts[random.choice(len(contexts), p=distances / distances.sum())]])
    for _ in range(12):
        members = np.eye(count, dtype=np.float32)[(contexts @ centres.T).argmax(axis=1)]
        centres = unit(members.T @ contexts)
    return members


def _shuffled(uses: Uses, random: np.random.Generator) -> np.ndarray:
    documents, places = np.unique(uses.documents, return_inverse=True)
    return random.permutation(uses.corpus.period_of(documents))[places]


def _p_value(members: np.ndarray, uses: Uses, count: int, random: np.random.Generator) -> float:
    """Clusters that were found without the dates, against the dates of whole documents dealt out at random."""
    documents, places, sizes = np.unique(uses.documents, return_inverse=True, return_counts=True)
    means = csr_array((1 / sizes[places], (places, np.arange(len(places))))) @ members
    means -= means.mean(axis=0)
    dates = np.tile(uses.corpus.period_of(documents), (PERMUTATIONS + 1, 1))
    random.permuted(dates[1:], axis=1, out=dates[1:])
    cells = dates + count * np.arange(len(dates))[:, None]
    dealt = csr_array(
        (np.ones(cells.size), cells.T.ravel(), np.arange(0, cells.size + 1, len(dates))),
        (len(documents), count * len(dates)),
    )
    kernel = _kernel(count)
    sums = kernel @ (dealt.T @ means).reshape(len(dates), count, -1)
    statistics = np.vecdot(sums, sums) @ (1 / (kernel**2 @ np.bincount(dates[0], minlength=count) + 1))
    return float(np.mean(statistics >= statistics[0] - 1e-9))
