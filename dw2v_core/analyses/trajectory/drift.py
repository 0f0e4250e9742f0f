"""How far a word moved, beside how far words like it move."""

from dataclasses import dataclass

import numpy as np

from dw2v_core.arrays import cosine, top
from dw2v_core.model.opened import OpenModel

_PEERS = 200


@dataclass(frozen=True)
class Drift:
    word: str
    first: str
    last: str
    cosine: float
    usual: float  # the median among words of like frequency
    share_moving_less: float

    @property
    def is_unusual(self) -> bool:
        return self.share_moving_less >= 0.6 and self.cosine < self.usual - 0.05

    def sentence(self) -> str:
        verdict = (
            f"it moved more than {min(self.share_moving_less, 0.99):.0%} of them"
            if self.is_unusual
            else "it moved no more than is usual"
        )
        return (
            f"“{self.word}”, {self.first} to {self.last}: cosine {self.cosine:.2f}, against {self.usual:.2f} "
            f"for words of like frequency; {verdict}."
        )


def drift(model: OpenModel, word: int, first: int, last: int) -> Drift:
    """Peers have counts like the word's in both periods, since the thinner end sets the noise."""
    sizes = np.log1p((model.norms if model.counts is None else model.counts)[[first, last]].astype(float))
    closeness = -np.abs(sizes - sizes[:, [word]]).sum(axis=0)
    if model.counts is None:
        closeness = -np.abs(np.arange(len(model)) - word).astype(float)  # word lists come commonest first
    closeness[~(model.present(first, min_count=1) & model.present(last, min_count=1))] = -np.inf
    closeness[word] = -np.inf
    ids = np.append(top(closeness, _PEERS), word)
    cosines = cosine(model.carry(ids, first, last), model.vectors[last, ids])
    own, peers = cosines[-1], cosines[:-1] if len(ids) > 1 else cosines
    share = float(np.mean(peers > own + 1e-5))
    return Drift(
        model.words[word], model.periods[first], model.periods[last], float(own), float(np.median(peers)), share
    )
