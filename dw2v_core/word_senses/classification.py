"""Uses and a user's labels → the chance of each sense for each use."""

from dataclasses import dataclass, field
from functools import partial

import numpy as np

from dw2v_core.compute.arrays import blocks
from dw2v_core.compute.work import Progress
from dw2v_core.encoders.contexts import encode
from dw2v_core.encoders.names import CORPUS
from dw2v_core.errors import Dw2vError, listed
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.sampling import Encoded, encoded_sample
from dw2v_core.uses.search import Uses
from dw2v_core.word_senses.labels import Labels
from dw2v_core.word_senses.teaching import Taught, classifier, features, numbers_of


@dataclass
class UseVectors:
    """A query's uses under one encoder. A language model reads each once, so that a new label is quick."""

    model: OpenModel
    uses: Uses
    ids: np.ndarray
    encoder: str
    _sample: Encoded | None = None
    _further: dict[int, np.ndarray] = field(default_factory=dict)  # of labelled uses outside the sample

    def sample(self, progress: Progress | None = None) -> Encoded:
        self._sample = self._sample or encoded_sample(self.model, self.uses, self.encoder, progress)
        return self._sample

    def of(self, rows: np.ndarray) -> np.ndarray:
        sample = self.sample()
        places = np.searchsorted(sample.rows, rows).clip(max=len(sample.rows) - 1)
        found, lacking = sample.vectors[places], sample.rows[places] != rows
        if lacking.any() and self.encoder == CORPUS:
            found[lacking] = encode(self.model, self.uses[rows[lacking]])
        elif lacking.any():
            if new := [row for row in rows[lacking] if row not in self._further]:
                vectors = encode(self.model, self.uses[np.array(new)], encoder=self.encoder)
                self._further.update(zip(new, vectors, strict=True))
            found[lacking] = [self._further[row] for row in rows[lacking]]
        return found


def classify(word: str, labels: Labels, whole: UseVectors, asked: UseVectors, progress: Progress | None) -> Taught:
    """Learn from the examples among all the word's uses (`whole`), and classify those that are `asked` for."""
    pairs, senses = labels.examples + labels.checks, numbers_of(labels.examples, labels, whole.ids)
    if labels.examples and not senses.any():
        raise Dw2vError(
            f"No example is a use of “{word}” in this model: {listed([use for use, _ in pairs], 5)}. "
            "Take each use_id from the passages of this word."
        )
    pool, rows = whole.sample(progress).vectors, np.arange(len(asked.uses))
    # The corpus's contexts classify every use, and those may be too many to smooth.
    prepared = partial(features, pool=pool, smooth=asked.encoder != CORPUS)
    if asked.encoder != CORPUS:
        rows = np.union1d(asked.sample(progress).rows, np.flatnonzero(numbers_of(pairs, labels, asked.ids)))
    examples = prepared(whole.of(np.flatnonzero(senses)))
    chances_of = classifier(examples, senses[senses > 0], features(pool, pool, False), len(labels.names))
    chances = [chances_of(prepared(asked.of(rows[block]))) for block in blocks(len(rows), 50_000)]
    unmatched = tuple(sorted({use for use, _ in pairs}.difference(whole.ids)))
    return Taught(labels, asked.uses, asked.ids, rows, np.vstack(chances), unmatched)
