"""Uses → senses: a von Mises–Fisher mixture of their vectors, which ignores dates. docs/method.md has the reasons."""

from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from dw2v_core.compute.arrays import blocks, unit
from dw2v_core.compute.work import Progress
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.encoder import encode
from dw2v_core.uses.encoder_names import CORPUS
from dw2v_core.uses.sampling import even_sample
from dw2v_core.uses.search import Uses

MOST_SENSES = 8

_SAMPLE = 3000
_FIRST_CLUSTERS = 10
_USES_A_CLUSTER = 25
_CONCENTRATION = (10, 16)  # from an empty window to a full one; a constant would split words in short texts too finely
_LEAST_SHARE, _FEWEST_USES = 0.03, 10
_ALIKE = 0.25  # two clusters are one sense from this cosine


@dataclass(frozen=True)
class Division:
    labels: np.ndarray  # each use's sense, from 1 for the commonest; 0 if it has no context
    fits: np.ndarray  # its cosine with that sense
    count: int


def divide(
    model: OpenModel, uses: Uses, wanted: int | None = None, encoder: str = CORPUS, progress: Progress | None = None
) -> Division:
    """There are fewer senses than `wanted` if the uses do not bear more."""
    from sklearn.cluster import KMeans  # slow to import, and every analysis imports this file

    distinct = uses.distinct()
    chosen = distinct[even_sample(distinct.periods, _SAMPLE)]
    sample = encode(model, chosen, encoder=encoder, progress=progress)
    sample, concentration = sample[sample.any(axis=1)], _concentration(chosen)[sample.any(axis=1)]
    if not len(sample):
        return Division(np.zeros(len(uses), int), np.zeros(len(uses)), 0)
    clusters = min(max(len(sample) // _USES_A_CLUSTER, wanted or 1), _FIRST_CLUSTERS, len(np.unique(sample, axis=0)))
    start = np.eye(clusters, dtype=np.float32)[KMeans(clusters, random_state=0).fit_predict(sample)]
    members = _merged(sample, concentration, _refined(sample, concentration, start, 15), wanted)

    centres = unit(members.T @ sample)
    labels, fits = np.empty(len(uses), int), np.empty(len(uses), np.float32)
    for block in blocks(len(uses), 50_000):
        cosines = encode(model, uses[block], encoder=encoder, progress=progress) @ centres.T
        best = _posterior(cosines, _concentration(uses[block]), members).argmax(axis=1)
        labels[block], fits[block] = np.where(cosines.any(axis=1), best, -1), cosines[np.arange(len(best)), best]
    sizes = np.bincount(labels[labels >= 0], minlength=len(centres))
    numbers = np.append(np.argsort(np.argsort(-sizes, kind="stable")) + 1, 0)
    return Division(numbers[labels], fits, int(np.count_nonzero(sizes)))


def _concentration(uses: Uses) -> np.ndarray:
    return np.interp(uses.windows(10)[1].mean(axis=1, keepdims=True), (0, 1), _CONCENTRATION).astype(np.float32)


def _posterior(cosines: np.ndarray, concentration: np.ndarray, members: np.ndarray) -> np.ndarray:
    return softmax(concentration * cosines + np.log(members.mean(axis=0) + 1e-6), axis=1)


def _refined(vectors: np.ndarray, concentration: np.ndarray, members: np.ndarray, steps: int) -> np.ndarray:
    """Expectation–maximisation. `members` is (uses, clusters), and each row sums to 1."""
    for _ in range(steps):
        members = _posterior(vectors @ unit(members.T @ vectors).T, concentration, members)
    return members


def _merged(vectors: np.ndarray, concentration: np.ndarray, members: np.ndarray, wanted: int | None) -> np.ndarray:
    """Drop tiny clusters and merge like ones, until `wanted` are left, or until those left are distinct."""
    while members.shape[1] > (wanted or 1):
        sizes, sums = members.sum(axis=0), members.T @ vectors
        # Each use's product with itself is left out, or noise would make small clusters look distinct.
        gram = sums @ sums.T - members.T @ members
        lengths = np.sqrt(np.maximum(gram.diagonal(), 1e-6))
        cosines = gram / np.outer(lengths, lengths)
        np.fill_diagonal(cosines, -np.inf)
        gone, kept = np.unravel_index(cosines.argmax(), cosines.shape)
        if sizes.min() < max(_LEAST_SHARE * len(members), _FEWEST_USES):
            gone = sizes.argmin()
        elif wanted or len(sizes) > MOST_SENSES or cosines.max() >= _ALIKE:
            members[:, kept] += members[:, gone]
        else:
            break
        members = _refined(vectors, concentration, np.delete(members, gone, axis=1), 3)
    return members
