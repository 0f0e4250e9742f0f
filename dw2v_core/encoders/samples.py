"""The vectors of a query's occurrences: of a sample, of all of them, and a diverse sample to read."""

from dataclasses import dataclass, field

import numpy as np

from dw2v_core.compute.arrays import blocks, unit
from dw2v_core.compute.work import Progress
from dw2v_core.encoders.contexts import encode
from dw2v_core.encoders.names import CORPUS
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.sampling import even_sample
from dw2v_core.uses.search import Uses

MOST_ENCODED = 2000  # occurrences in a sample; a language model reads so many in seconds
MOST_CLASSIFIED = 50_000  # occurrences of one query that a language model reads, which takes minutes
_MOST_FOR_SPREAD = 2000


@dataclass(frozen=True)
class Encoded:
    """A sample of some uses, with their vectors."""

    rows: np.ndarray  # their places among all those uses
    uses: Uses
    vectors: np.ndarray


def sample_rows(uses: Uses) -> np.ndarray:
    """All of few uses, or an even sample of each period's. It is the same sample every time."""
    return even_sample(uses.periods, MOST_ENCODED)


def encoded_sample(model: OpenModel, uses: Uses, encoder: str, progress: Progress | None = None) -> Encoded:
    rows = sample_rows(uses)
    return Encoded(rows, uses[rows], encode(model, uses[rows], encoder=encoder, progress=progress))


@dataclass
class UseVectors:
    """A query's uses under one encoder. A language model reads each once, so that a new label is quick."""

    model: OpenModel
    uses: Uses
    encoder: str
    _sample: Encoded | None = None
    _every: np.ndarray | None = None
    _further: dict[int, np.ndarray] = field(default_factory=dict)  # of labelled uses outside the sample

    def sample(self, progress: Progress | None = None) -> Encoded:
        self._sample = self._sample or encoded_sample(self.model, self.uses, self.encoder, progress)
        return self._sample

    def every(self, progress: Progress | None = None) -> np.ndarray:
        if self._every is None:
            self._every = _encode_all(self.model, self.uses, self.sample(progress), self.encoder, progress)
        return self._every

    def of(self, rows: np.ndarray) -> np.ndarray:
        if self._every is not None:
            return self._every[rows]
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


def can_read_all(uses: Uses, encoder: str) -> bool:
    return encoder == CORPUS or len(uses) <= MOST_CLASSIFIED


def _encode_all(model: OpenModel, uses: Uses, sample: Encoded, encoder: str, progress: Progress | None) -> np.ndarray:
    """Each block is cached on disk by itself, so that a run that was stopped goes on from there."""
    vectors = np.empty((len(uses), sample.vectors.shape[1]), np.float32)
    vectors[sample.rows] = sample.vectors
    rest, finished = np.setdiff1d(np.arange(len(uses)), sample.rows), len(sample.rows)

    def report(step: str, done: int, total: int) -> None:
        if progress:
            progress(f"Reading all {len(uses):,} occurrences with the encoder", finished + done, len(uses))

    for block in blocks(len(rest), MOST_ENCODED) if len(rest) else ():
        vectors[rest[block]] = encode(model, uses[rest[block]], encoder=encoder, progress=report)
        finished += len(rest[block])
    report("", 0, 0)
    return vectors


def fair_spread(model: OpenModel, uses: Uses, count: int) -> Uses:
    """Uses that stand for equal shares of all of them, so that a kind of use is shown as often as it occurs.

    The uses are halved again and again along their first principal component, and each part gives its most typical.
    """
    if len(uses) <= count:
        return uses
    uses = uses[even_sample(np.zeros(len(uses), int), max(_MOST_FOR_SPREAD, count))]
    contexts = encode(model, uses)

    def chosen(rows: np.ndarray, wanted: int) -> list[int]:
        if wanted >= len(rows):
            return rows.tolist()
        own = contexts[rows]
        if wanted == 1:
            return [int(rows[(own @ own.mean(axis=0)).argmax()])]
        centred = own - own.mean(axis=0)
        direction = centred[np.vecdot(centred, centred).argmax()]
        for _ in range(10):  # power iteration
            direction = unit(centred @ direction @ centred)
        rows, half = rows[np.argsort(centred @ direction, kind="stable")], wanted // 2
        cut = round(len(rows) * half / wanted)
        return chosen(rows[:cut], half) + chosen(rows[cut:], wanted - half)

    return uses[np.sort(chosen(np.arange(len(uses)), count))]
