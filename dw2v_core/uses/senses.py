"""Uses → senses: clusters of their contexts. A use's date has no say in its sense. docs/method.md has the reasons."""

from dataclasses import dataclass

import numpy as np

from dw2v_core.compute.arrays import blocks, unit
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.contexts import context_vectors, space_around
from dw2v_core.uses.search import Uses

MOST_SENSES = 8

_SAMPLE = 3000
_FIRST_CLUSTERS = 10
_USES_A_CLUSTER = 25
# The log-likelihood of a use is its cosine with the sense times this: from no words around it to a full window.
_SHARPNESS = (10, 16)
_LEAST_SHARE, _FEWEST_USES = 0.03, 10
_ALIKE = 0.25  # two clusters are one sense from this cosine


@dataclass(frozen=True)
class Division:
    labels: np.ndarray  # each use's sense, from 1 for the commonest; 0 if it has no context
    fits: np.ndarray  # its cosine with that sense
    count: int


@dataclass(frozen=True)
class _Mixture:
    """Memberships are (uses, clusters), and each row sums to 1."""

    contexts: np.ndarray
    sharpness: np.ndarray  # (uses, 1)

    def refined(self, members: np.ndarray, steps: int) -> np.ndarray:
        """EM, in which no use has a say in its own sense."""
        for _ in range(steps):
            sums = members.T @ self.contexts
            dots = self.contexts @ sums.T
            cosines = (dots - members) / np.sqrt(
                np.maximum(np.vecdot(sums, sums) - 2 * members * dots + members**2, 1e-6)
            )
            scores = self.sharpness * cosines + np.log(members.mean(axis=0) + 1e-6)
            members = np.exp(scores - scores.max(axis=1, keepdims=True))
            members /= members.sum(axis=1, keepdims=True)
        return members

    def likeness(self, members: np.ndarray) -> np.ndarray:
        sums = members.T @ self.contexts
        gram = sums @ sums.T - members.T @ members  # less each use's product with itself, which favours small clusters
        lengths = np.sqrt(np.maximum(gram.diagonal(), 1e-6))
        return np.where(np.eye(len(gram), dtype=bool), -np.inf, gram / np.outer(lengths, lengths))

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


def divide(model: OpenModel, uses: Uses, ignored: list[int], wanted: int | None = None) -> Division:
    """`ignored` are the query's own words. There are fewer senses than `wanted` if the uses do not bear more."""
    from sklearn.cluster import KMeans  # slow to import, and every analysis imports this file

    distinct = uses.distinct()
    sample, space = distinct[_even_sample(distinct.counts())], space_around(model, distinct, ignored)
    contexts = context_vectors(space, sample, ignored)
    rows = np.flatnonzero(contexts.any(axis=1))
    sample, contexts = sample[rows], contexts[rows]
    if not len(sample):
        return Division(np.zeros(len(uses), int), np.zeros(len(uses)), 0)
    clusters = min(max(len(sample) // _USES_A_CLUSTER, wanted or 1), _FIRST_CLUSTERS, len(np.unique(contexts, axis=0)))
    start = np.eye(clusters, dtype=np.float32)[KMeans(clusters, random_state=0).fit_predict(contexts)]
    mixture = _Mixture(contexts, _sharpness(sample))
    members = mixture.reduced(mixture.refined(start, 15), wanted)

    centres, priors = unit(members.T @ contexts), np.log(members.mean(axis=0) + 1e-6)
    labels, fits = np.empty(len(uses), int), np.empty(len(uses), np.float32)
    for block in blocks(len(uses), 50_000):
        cosines = context_vectors(space, uses[block], ignored) @ centres.T
        best = (_sharpness(uses[block]) * cosines + priors).argmax(axis=1)
        labels[block], fits[block] = np.where(cosines.any(axis=1), best, -1), cosines[np.arange(len(best)), best]
    sizes = np.bincount(labels[labels >= 0], minlength=len(centres))
    numbers = np.append(np.argsort(np.argsort(-sizes, kind="stable")) + 1, 0)
    return Division(numbers[labels], fits, int(np.count_nonzero(sizes)))


def _sharpness(uses: Uses) -> np.ndarray:
    return np.interp(uses.windows(10)[1].mean(axis=1, keepdims=True), (0, 1), _SHARPNESS).astype(np.float32)


def _even_sample(counts: np.ndarray) -> np.ndarray:
    """As many from each period as it can give, so that one loud year does not take every cluster."""
    caps = np.arange(1, _SAMPLE + 1)
    cap = caps[min(int(np.searchsorted(np.minimum.outer(caps, counts).sum(axis=1), _SAMPLE)), _SAMPLE - 1)]
    starts, random = np.cumsum(counts) - counts, np.random.default_rng(0)
    taken = [
        start + random.choice(count, min(count, cap), replace=False)
        for start, count in zip(starts, counts, strict=True)
    ]
    return np.sort(np.concatenate(taken))
