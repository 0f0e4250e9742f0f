"""The public face of a trained model."""

import os
import re

import pandas as pd

from dw2v_core.config.checks import checked
from dw2v_core.config.settings import MIN_USES
from dw2v_core.disk import storage
from dw2v_core.errors import Dw2vError, UnknownWordError, warn, worded
from dw2v_core.model.equivalents import equivalents_of
from dw2v_core.model.opened import OpenModel, open_model
from dw2v_core.model.summary import notes_of


class Model:
    """A model holds word vectors for every period, in one space.

    `train`, `load` and `import_vectors` each give one.

    Attributes
    ----------
    periods
        The periods' labels, oldest first.
    words
        The vocabulary.
    vectors
        A float32 array of shape (periods, words, dimensions).
    counts
        An array of shape (periods, words), or None for imported vectors that have no counts.
    settings
        How the model was trained.
    folder
        Where the model was opened.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> table = model.most_similar("energy", 2005)
    """

    def __init__(self, folder: str | os.PathLike[str] | OpenModel) -> None:
        self._opened = model = folder if isinstance(folder, OpenModel) else open_model(folder)
        self.periods, self.words, self.vectors, self.counts = model.periods, model.words, model.vectors, model.counts
        self.settings, self.folder = model.settings, model.folder

    @property
    def notes(self) -> list[str]:
        """What was left out, assumed or noticed when the model was made."""
        return [worded(note) for note in notes_of(self._opened)]

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self._opened

    def __repr__(self) -> str:
        return (
            f"<dw2v model: {len(self):,} words, {len(self.periods)} periods, {self.periods[0]} to {self.periods[-1]}>"
        )

    @checked
    def save(self, folder: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the model to a folder that is new, empty or holds a model.

        That model is replaced only if this one has all of its documents and joined columns (or, if it has no text, the
        same vectors), or with `overwrite`.
        """
        self._opened.save(storage.user_path(folder), overwrite)

    @checked
    def most_similar(
        self, word: str | int, period: object, in_period: object = None, topn: int = 10, *, min_count: int = MIN_USES
    ) -> pd.DataFrame:
        """The words of `in_period` (default: `period`) closest to `word` as it was used in `period`.

        Columns: word, similarity (cosine), count (in the period searched). A word used fewer than `min_count`
        times there is no answer. The word itself is a candidate only in another period. There the default method
        orders the answers by more than their cosine.
        """
        if topn < 1:
            raise Dw2vError(f"topn must be 1 or more, not {topn}.")
        model = self._opened
        if model.find_word(typed := str(word)) is None and re.search(r"[*|]|.\[.+=|.#\d", typed):
            advice = "dw2v.trajectory gives a query's neighbours in each period, and dw2v.equivalents in other periods."
            raise UnknownWordError(f"“{typed}” is a query, and most_similar takes one word. {advice}", [], typed)
        query, source = model.word_id(typed), model.period_index(period)
        target = source if in_period is None else model.period_index(in_period)
        if not model.present(source, query):
            seen = "is absent" if self.counts is None else f"has only {self.counts[source, query]} occurrences"
            warn(f"“{self.words[query]}” {seen} in {self.periods[source]}, so answers for it there are unreliable.")
        vector = model.carry(query, source, target)
        itself = [query] * (target == source)
        ids, cosines, _ = equivalents_of(model, vector, query, source, target, topn, min_count, itself)
        return pd.DataFrame({"word": model.names(ids), "similarity": cosines, "count": model.uses(target, ids)})


@checked
def load(folder: str | os.PathLike[str]) -> Model:
    """Open a saved model.

    Parameters
    ----------
    folder
        The model's folder, or its name among your models.

    Returns
    -------
    Model
        The model's arrays stay on disk.

    Examples
    --------
    >>> dw2v.train("sotu").save("sotu-model")
    >>> model = dw2v.load("sotu-model")
    """
    return Model(folder)


def opened(model: Model | str | os.PathLike[str]) -> OpenModel:
    return model._opened if isinstance(model, Model) else open_model(model)
