"""Uses → senses: spectral clusters of their vectors, which ignore dates. docs/method.md has the reasons."""

import hashlib
import re
from dataclasses import dataclass

import numpy as np

from dw2v_core.compute.arrays import blocks, summed, unit
from dw2v_core.compute.work import Progress, threads
from dw2v_core.encoders.contexts import contexts, encode
from dw2v_core.encoders.names import CORPUS, ENGLISH
from dw2v_core.encoders.samples import UseVectors, can_read_all, sample_rows
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.sampling import even_sample
from dw2v_core.uses.search import Uses

MOST_SENSES = 8
UNREAD = -1
CLUSTERED = 600  # uses

_NEIGHBOURS = 0.05  # as a share of the uses, so that more uses do not make more senses
_FEWEST_USES = 15
_FEW_AND_MANY = (40, 200)  # uses, between which a rule tightens
_FORMULA = 0.6  # taken from the cosine of two uses in the same three tokens, so that a recurring title is no sense
_TOKEN = re.compile(r"\w+(?:['’]\w+)*|\S")


@dataclass(frozen=True)
class Rule:
    """What decides the number of senses, where none is asked for."""

    apart: float  # a word is divided if the second eigenvalue of the graph's Laplacian is below this
    further: float  # and each eigenvalue below this is then a cluster
    alike: float | None = None  # topics part a graph too, so centres with this cosine are joined, in any projection
    by_corpus: bool = False  # or else in the corpus's contexts, allowing for the noise in a small cluster's centre
    tightening: float = 1  # scales `apart` for many uses, whose graph is sparser and parts more readily


# Of an encoder's rules, the one that finds the most senses holds. None stands for any other encoder.
_RULES = {
    CORPUS: [Rule(0.4, 0.4, 0.25, by_corpus=True)],
    ENGLISH: [Rule(0.14, 0.19, 0.945), Rule(0.3, 0.3, 0.25, by_corpus=True)],
    None: [Rule(0.13, 0.19, tightening=0.6)],
}
# Stored studies and queries hold the stamps of senses that were found by these.
_FORMER_RULES = {CORPUS: [Rule(0.14, 0.19, 0.4)], ENGLISH: [Rule(0.14, 0.19, 0.945)], None: [Rule(0.13, 0.19)]}


@dataclass(frozen=True)
class Division:
    labels: np.ndarray  # each use's sense, from 1 for the commonest; 0 if it has no context; UNREAD outside the sample
    fits: np.ndarray  # its cosine with that sense
    count: int
    weights: np.ndarray  # how many uses of its period it stands for
    stamp: str = ""  # of clusters: it differs if they are numbered otherwise, as after training on other text

    @property
    def read(self) -> np.ndarray:
        return self.labels != UNREAD


def divide(
    source: UseVectors, wanted: int | None = None, progress: Progress | None = None, former: bool = False
) -> Division:
    """A sample finds and numbers the senses, and every occurrence that the encoder can read then goes to the nearest.

    There are fewer senses than `wanted` if the occurrences bear no more. `former` is for a stored stamp.
    """
    model, uses, encoder, sample = source.model, source.uses, source.encoder, source.sample(progress)
    rows = _rows_to_cluster(sample.uses, np.asarray(sample.vectors.any(axis=1)))
    centres = _centres(source, sample.uses[rows], sample.vectors[rows], wanted, progress, former)
    if encoder == CORPUS:  # quick enough for every use
        cosines = np.vstack([encode(model, uses[block]) @ centres.T for block in blocks(len(uses), 50_000)])
        return assigned(uses, np.arange(len(uses)), cosines)
    cosines = sample.vectors @ centres.T
    found = assigned(uses, sample.rows, cosines)
    if found.read.all() or not can_read_all(uses, encoder):
        return found
    numbers = np.zeros(len(centres), int)
    np.maximum.at(numbers, cosines.argmax(axis=1), found.labels[sample.rows])
    cosines = source.every(progress) @ centres[numbers > 0].T
    labels = numbers[numbers > 0][cosines.argmax(axis=1)] * cosines.any(axis=1)
    return Division(labels, cosines.max(axis=1), found.count, np.ones(len(uses)), found.stamp)


def count_senses(source: UseVectors, wanted: int | None = None, progress: Progress | None = None) -> int:
    """How many senses `divide` finds with a language model, which here reads only the occurrences to cluster."""
    uses = source.uses[sample_rows(source.uses)]
    uses = uses[_rows_to_cluster(uses, np.ones(len(uses), bool))]
    vectors = encode(source.model, uses, encoder=source.encoder, progress=progress)
    return len(np.unique((vectors @ _centres(source, uses, vectors, wanted, progress).T).argmax(axis=1)))


def _rows_to_cluster(sample: Uses, has_context: np.ndarray) -> np.ndarray:
    rows = np.flatnonzero(np.isin(sample.documents, sample.distinct().documents) & has_context)
    return rows[even_sample(sample.periods[rows], CLUSTERED)]


def _centres(
    source: UseVectors,
    uses: Uses,
    vectors: np.ndarray,
    wanted: int | None,
    progress: Progress | None,
    former: bool = False,
) -> np.ndarray:
    rules = _FORMER_RULES if former else _RULES
    clusters = _clusters(source, uses, vectors, wanted, rules.get(source.encoder, rules[None]), progress)
    return unit(summed(clusters, vectors, clusters.max(initial=0) + 1))


def assigned(uses: Uses, rows: np.ndarray, cosines: np.ndarray) -> Division:
    """Each of these rows goes to the nearest centre. `cosines` is (rows, centres)."""
    periods, clear = uses.periods, cosines.any(axis=1)
    labels, fits, weights = np.full(len(uses), UNREAD), np.zeros(len(uses), np.float32), np.zeros(len(uses))
    weights[rows] = np.bincount(periods)[periods[rows]] / np.bincount(periods[rows])[periods[rows]]
    best = cosines.argmax(axis=1)
    sizes = np.bincount(best, weights[rows] * clear, cosines.shape[1])
    numbers = np.argsort(np.argsort(-sizes, kind="stable")) + 1
    labels[rows], fits[rows] = numbers[best] * clear, cosines.max(axis=1)
    stamp = hashlib.sha256(labels.astype(np.int8).tobytes()).hexdigest()[:6]
    return Division(labels, fits, int(np.count_nonzero(sizes)), weights, stamp)


def _neighbour_graph(cosines: np.ndarray) -> np.ndarray:
    """Symmetric weights that join each use to its nearest others. Those equally near share the places."""
    fewest = min(int(len(cosines) ** 0.5) + 1, 10)  # with more, few uses would never come apart
    count = min(max(round(_NEIGHBOURS * len(cosines)), fewest), max(len(cosines) // 3, 1))
    cosines = cosines.astype(float)
    np.fill_diagonal(cosines, -np.inf)
    near = cosines >= np.partition(cosines, -count, axis=1)[:, [-count]] - 1e-6
    graph = near / near.sum(axis=1, keepdims=True)
    return (graph + graph.T) / 2


def same_formula(model: OpenModel, uses: Uses) -> np.ndarray:
    """(uses, uses): whether they lie in the same trigram. Marks and a text's ends count, and all numbers are alike."""
    trigrams: list[list[str]] = []
    for text, (start, end) in zip(*contexts(model, uses), strict=True):
        sides = map(uses.corpus.tokenizer.spaced, (text[:start], text[end:]))
        left, right = (_TOKEN.findall(re.sub(r"\d+", "0", side.lower())) for side in sides)
        own = f"#{len(trigrams)}"  # beyond the text's end, which matches nothing
        trigrams.append([own, "", *left][-2:] + [*right, "", own][:2])
    tokens = np.unique(trigrams, return_inverse=True)[1].reshape(-1, 4)
    same = tokens[:, None] == tokens
    return (same[..., :-1] & same[..., 1:]).any(axis=2)


def _clusters(
    source: UseVectors,
    uses: Uses,
    vectors: np.ndarray,
    wanted: int | None,
    rules: list[Rule],
    progress: Progress | None,
) -> np.ndarray:
    """Ng, Jordan and Weiss's spectral clustering."""
    from sklearn.cluster import KMeans  # slow to import, and every analysis imports this file

    if len(uses) < (2 if wanted else _FEWEST_USES):
        return np.zeros(len(uses), int)
    with threads():  # on small matrices, BLAS's own threads stall when another process takes a core
        centred = unit(vectors - vectors.mean(axis=0))
        graph = _neighbour_graph(centred @ centred.T - _FORMULA * same_formula(source.model, uses))
        scale = graph.sum(axis=1) ** -0.5
        values, axes = np.linalg.eigh(np.eye(len(graph)) - graph * np.outer(scale, scale))

    def cut(count: int) -> np.ndarray:
        count = min(count, MOST_SENSES, len(np.unique(vectors, axis=0)))
        with threads():
            return KMeans(count, n_init=5, random_state=0).fit_predict(unit(axes[:, :count]))

    def by(rule: Rule) -> np.ndarray:
        apart = rule.apart * np.interp(len(uses), _FEW_AND_MANY, (1, rule.tightening))
        clusters = cut(int((values < rule.further).sum()) if values[1] < apart else 1)
        if not (clusters.any() and rule.alike):
            return clusters
        encoder = CORPUS if rule.by_corpus else source.encoder
        compared = encode(source.model, uses, encoder=encoder, projected=True, progress=progress)
        return _merged(clusters, compared, rule.alike, unbiased=rule.by_corpus)

    return cut(wanted) if wanted else max(map(by, rules), key=np.max)


def _merged(clusters: np.ndarray, vectors: np.ndarray, alike: float, unbiased: bool = False) -> np.ndarray:
    """The two nearest clusters are joined, until no two centres have this cosine."""
    while True:
        sums = summed(clusters, vectors, clusters.max() + 1)
        centres = unit(sums)
        if unbiased:  # each use's product with itself lengthens a small cluster's sum, and so sets it apart
            squares = np.vecdot(sums, sums) - np.bincount(clusters, np.vecdot(vectors, vectors))
            centres = sums / np.sqrt(squares.clip(1e-6))[:, None]
        cosines = np.triu(centres @ centres.T, 1)
        if cosines.max() < alike:
            return clusters
        kept, joined = np.unravel_index(cosines.argmax(), cosines.shape)
        clusters = np.unique(np.where(clusters == joined, kept, clusters), return_inverse=True)[1]
