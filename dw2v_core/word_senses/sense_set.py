"""A word's senses as one value, which every page counts from, whether clustering or the user labelled them."""

from dataclasses import dataclass

import numpy as np

from dw2v_core.compute.work import Progress
from dw2v_core.encoders import samples
from dw2v_core.encoders.names import CORPUS, Function, name_of
from dw2v_core.errors import Dw2vError
from dw2v_core.uses.query import OwnSense, Query, Sense
from dw2v_core.uses.track import Track
from dw2v_core.word_senses.classification import classify, vectors_of
from dw2v_core.word_senses.clustering import CLUSTERED, MOST_SENSES, Division, count_senses, divide
from dw2v_core.word_senses.labels import Labels
from dw2v_core.word_senses.teaching import Taught


@dataclass(frozen=True)
class SenseSet:
    """Get one from `find_senses` or `teach_senses`, which keep it with the model."""

    word: Query
    encoder: str
    division: Division  # the sense of each occurrence
    wanted: int | None = None  # how many clusters were asked for
    taught: Taught | None = None  # if the labels are the user's

    def members(self, numbers: tuple[int, ...]) -> np.ndarray:
        """Whether each occurrence is in one of these senses."""
        return np.isin(self.division.labels, numbers)

    def step(self, numbers: tuple[int, ...]) -> Sense | OwnSense:
        """What follows exactly these senses, or is refused."""
        if self.taught is None:
            return Sense(numbers, self.wanted, self.encoder, self.division.stamp)
        return OwnSense(self.taught.labels.names[numbers[0] - 1], self.taught.labels.stamp, self.encoder)

    def query(self, numbers: tuple[int, ...]) -> str:
        return f"{self.word}{self.step(numbers)}"

    def check_stamp(self, stamp: str | None) -> None:
        if stamp not in (None, self.division.stamp):
            raise Dw2vError(
                f"The senses of “{self.word.label}” are not those that were numbered here: the model or the encoder "
                "has changed, so a number may now mean something else. Look at its senses again, and choose anew."
            )


def find_senses(
    track: Track,
    count: int | None = None,
    encoder: str | Function = CORPUS,
    progress: Progress | None = None,
    stamp: str | None = None,
) -> SenseSet:
    """By clustering. A language model reads only a sample if the occurrences are too many.

    A `stamp` that only the former thresholds give brings back those senses, so that a stored one still opens.
    """
    if count is not None and not 1 <= count <= MOST_SENSES:
        raise Dw2vError(f"A word may be divided into at most {MOST_SENSES} senses, not {count}.")
    track.model.text("Telling senses apart")
    name = name_of(track.model, encoder)

    def found(former: bool) -> SenseSet:
        def cluster() -> SenseSet:
            division = divide(vectors_of(track, name), count, progress, former)
            return SenseSet(track.query, name, division, count)

        return track.model.recent((SenseSet, track.key, name, count, former), cluster)

    senses = found(former=False)
    if stamp not in (None, senses.division.stamp) and (stored := found(former=True)).division.stamp == stamp:
        return stored
    return senses


def count_only(
    track: Track, count: int | None, encoder: str | Function, progress: Progress | None = None
) -> int | None:
    """How many senses `find_senses` gives, or None where finding them is as quick as counting them."""
    name = name_of(track.model, encoder)
    if name == CORPUS or len(track.uses) <= CLUSTERED:
        return None
    key = count_senses, track.key, name, count
    return track.model.recent(key, lambda: count_senses(vectors_of(track, name), count, progress))


def teach_senses(
    track: Track, labels: Labels, encoder: str | Function = CORPUS, progress: Progress | None = None
) -> SenseSet:
    track.model.text("Telling senses apart")
    name = name_of(track.model, encoder)

    def teach() -> SenseSet:
        taught = classify(track, labels, name, progress)
        return SenseSet(track.query, name, taught.division, taught=taught)

    return track.model.recent((SenseSet, track.key, name, labels), teach)


def too_many_to_follow(track: Track) -> str:
    return (
        f"“{track.name}” has {len(track.uses):,} occurrences, and a language model classifies at most "
        f"{samples.MOST_CLASSIFIED:,}. To follow a sense, narrow the query with a filter before the #, "
        "or use the corpus's contexts as the encoder."
    )
