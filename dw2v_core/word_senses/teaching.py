"""A user's labels → every use in one of their senses, the lines to label next, and the random check.

taught = teach_senses(track, labels, encoder).taught
taught.offered(10), taught.to_check(100)     # rows of `track.uses`; `track.ids[rows]` are their use_ids
taught.division, taught.check, taught.curve, taught.status()
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from dw2v_core.compute.arrays import unit
from dw2v_core.errors import listed
from dw2v_core.uses.sampling import even_sample
from dw2v_core.uses.search import Uses
from dw2v_core.word_senses.checking import FEWEST, Check, check_order, random_part
from dw2v_core.word_senses.clustering import UNREAD, Division
from dw2v_core.word_senses.curve import Curve, fit_curve
from dw2v_core.word_senses.labels import OTHER, Labels, Pairs

SEEDS = 8  # examples that a query or a sense found gives

_NEAREST = 11  # the use itself, if it is in the sample, and ten more
_C = 3  # the inverse of the penalty
_UNLIKE = 0.3  # the share of the uses that stand in for "other" while only one sense has examples


def numbers_of(pairs: Pairs, labels: Labels, ids: np.ndarray) -> np.ndarray:
    """For each of these use_ids, the number of its sense in `pairs`, or 0."""
    numbers = pd.Series({use: labels.names.index(name) + 1 for use, name in pairs}, dtype=int)
    return numbers.reindex(ids, fill_value=0).to_numpy()


def features(vectors: np.ndarray, pool: np.ndarray, smooth: bool) -> np.ndarray:
    """Centred on `pool`, a sample of the word's uses. Smoothed over its nearest there, few examples go further."""
    centre = pool.mean(axis=0)
    vectors, pool = unit(vectors - centre), unit(pool - centre)
    if not smooth or len(pool) < 10 * _NEAREST:
        return vectors
    nearest = np.argpartition(-(vectors @ pool.T), _NEAREST, axis=1)[:, :_NEAREST]
    return unit(vectors + 2 * pool[nearest].mean(axis=1))


def classifier(
    examples: np.ndarray, senses: np.ndarray, parts: list[str], pool: np.ndarray, count: int
) -> Callable[[np.ndarray], np.ndarray]:
    """Logistic regression: `features` → the probability of each of `count` senses, of which "other" is the last.

    Each part of a joined sense is a class, and the sense has the probability of its likeliest part.
    """
    from sklearn.linear_model import LogisticRegression  # slow to import

    # Classes are numbered as they first occur, so that neither a new name nor a join alters the fit.
    pairs = list(zip(senses.tolist(), parts, strict=True))
    distinct = list(dict.fromkeys(pairs))
    classes, sense_of = np.array([distinct.index(pair) for pair in pairs], int), [sense for sense, _ in distinct]
    if len(sense_of) == 1 and sense_of[0] != count:
        unlike = np.argsort(pool @ examples.mean(axis=0), kind="stable")[: max(int(_UNLIKE * len(pool)), 1)]
        examples, classes = np.vstack([examples, pool[unlike]]), np.append(classes, np.ones(len(unlike), int))
        sense_of.append(count)
    if len(sense_of) < 2:
        return lambda vectors: np.eye(count)[np.full(len(vectors), -1)]
    fitted = LogisticRegression(C=_C, class_weight="balanced", max_iter=500).fit(examples, classes)
    membership = np.eye(count)[np.array(sense_of) - 1]
    return lambda vectors: (fitted.predict_proba(vectors)[:, :, None] * membership).max(axis=1)


@dataclass(frozen=True)
class Labelled:
    """Some uses under a user's labels, and which to label next. None of this waits for an encoder or a classifier.

    Rows are places in `uses`, and a sense's number is its place in the names.
    """

    labels: Labels
    uses: Uses
    ids: np.ndarray
    rows: np.ndarray  # those that the encoder reads: all, or past the limit a sample and those labelled

    @cached_property
    def examples(self) -> np.ndarray:
        """For each use, the sense that it is an example of, or 0."""
        return numbers_of(self.labels.examples, self.labels, self.ids)

    @cached_property
    def checks(self) -> np.ndarray:
        return numbers_of(self.labels.checks, self.labels, self.ids)

    @cached_property
    def given(self) -> np.ndarray:
        return self.examples + self.checks

    def offered(self, count: int) -> np.ndarray:
        """Rows to label next, at random from the sample: the most doubtful lines taught no faster in the benchmark.

        They come from the far end of the check's order, so that the check stays blind.
        """
        order = self._undisputed[::-1]
        return order[(self.given[order] == 0) & np.isin(order, self.rows)][:count]

    @cached_property
    def _order(self) -> np.ndarray:
        order = check_order(self.ids)
        return order[self.examples[order] == 0]

    @cached_property
    def _undisputed(self) -> np.ndarray:
        """Lines on which coders differ wait to be settled, and are not offered again."""
        return self._order[~np.isin(self.ids[self._order], self.labels.unsettled)]

    def to_check(self, count: int) -> np.ndarray:
        """The next rows of the random check, to be labelled in this order without sight of the classifier's answer.

        The order follows from the use_ids alone, so nothing of the draw needs saving, and added text joins it.
        """
        return self._undisputed[self.checks[self._undisputed] == 0][:count]


@dataclass(frozen=True)
class Taught(Labelled):
    """With the classifier's answers."""

    chances: np.ndarray  # (rows, senses)
    unmatched: tuple[str, ...]  # the labels' use_ids that are no use of the word in this model
    cross_fit: Callable[[Check], np.ndarray]  # log odds like `chances`, from classifiers that the check taught too

    @cached_property
    def predicted(self) -> np.ndarray:
        found = np.full(len(self.uses), UNREAD)
        found[self.rows] = self.chances.argmax(axis=1) + 1
        return found

    @cached_property
    def division(self) -> Division:
        """The user's label where there is one, and else the classifier's. A labelled use stands only for itself."""
        senses, periods, free = np.where(self.given, self.given, self.predicted), self.uses.periods, self.given == 0
        read, fits = senses != UNREAD, np.zeros(len(senses))
        fits[self.rows] = self.chances[np.arange(len(self.rows)), senses[self.rows] - 1]
        stands_for = np.bincount(periods, free) / np.bincount(periods, free & read).clip(1)
        return Division(senses, fits, len(self.labels.names), np.where(free, stands_for[periods] * read, 1))

    @cached_property
    def check(self) -> Check | None:
        """None until enough lines of the random check are labelled."""
        rows = self._order[random_part(self.checks[self._order] > 0)]
        if len(rows) < FEWEST:
            return None
        return Check(self.labels.names, self.checks[rows], self.predicted[rows], rows)

    @cached_property
    def curve(self) -> Curve | None:
        """None until there is a check."""
        if self.check is None:
            return None
        scores = np.full((len(self.uses), len(self.labels.names)), np.nan)
        scores[self.rows] = self.cross_fit(self.check)
        # A sense that no use is labelled or classified as is not shown, so it must take no share from the others.
        scores[:, ~np.isin(np.arange(scores.shape[1]) + 1, self.division.labels)] = np.nan
        return fit_curve(self.uses.periods, self.given, self.check.rows, scores, len(self.uses.counts()))

    @cached_property
    def votes(self) -> dict[str, dict[str, str]]:
        """The coders' labels of this word's occurrences in this model."""
        unmatched = set(self.unmatched)
        return {use: votes for use, votes in self.labels.votes.items() if use not in unmatched}

    def status(self) -> str:
        """How far the senses can be trusted, in a sentence or two."""
        if self.check is None:
            return "These senses are unchecked: how often they are wrong is not known."
        return self.check.sentence()

    def warnings(self) -> list[str]:
        found, names = [], {name for _, name in self.labels.examples}
        if self.unmatched:
            found.append(
                f"{len(self.unmatched):,} of the labels match no occurrence of this word in this model, and teach "
                f"nothing here: {listed(list(self.unmatched), 10)}."
            )
        if unsettled := self.labels.unsettled:
            found.append(
                "Lines on which coders disagree are not used to teach or check the classifier until they are settled: "
                f"{len(unsettled):,}."
            )
        if len(names) == 1 and OTHER not in names:
            found.append(
                f"Only one sense has examples, so the occurrences least like them stand in for “{OTHER}”. Label a few."
            )
        if left := np.count_nonzero(self.checks) - (len(self.check.true) if self.check else 0):
            found.append(
                f"Checked lines that do not count yet: {left:,}. A check needs at least {FEWEST} lines, and a line "
                "counts only if nine in ten of the lines drawn before it are labelled. Label the next lines of the "
                "check."
            )
        return found


def seeds_near(uses: Uses, others: Uses, count: int = SEEDS) -> np.ndarray:
    """Rows, spread over time, inside one of `others` (a phrase, say), or else within five tokens of one."""
    for reach in (0, 5):
        places = np.searchsorted(others.starts, uses.starts + reach, "right") - 1
        near = (
            (places >= 0) & (others.documents[places] == uses.documents) & (others.stops[places] + reach >= uses.stops)
        )
        if len(rows := np.flatnonzero(near)):
            break
    return rows[even_sample(np.zeros(len(rows), int), count)]


def seeds_found(division: Division, number: int, count: int = SEEDS) -> np.ndarray:
    """Rows that stand for one of the senses found: the best fitting in each stretch of its uses."""
    parts = filter(len, np.array_split(np.flatnonzero(division.labels == number), count))
    return np.array([part[division.fits[part].argmax()] for part in parts], int)
