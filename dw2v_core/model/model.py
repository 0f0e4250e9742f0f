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
    """A set of diachronic word embeddings: one vector for each word in each period, all in the same space.

    You get a model from `train`, `load` or `import_vectors`, and pass it to the analyses. `len(model)` is the size of
    the vocabulary, and `"energy" in model` says whether the vocabulary has a word.

    Attributes
    ----------
    periods
        The labels of the periods, from the oldest to the newest.
    words
        The vocabulary, as a list in the order of the arrays below.
    vectors
        The word vectors, as a memory-mapped float32 array of shape (periods, words, dimensions). They are not
        normalised to unit length.
    counts
        The number of occurrences of each word in each period, as an array of shape (periods, words). It is None for
        imported vectors that have no counts.
    settings
        The `Settings` with which the model was trained.
    notes
        A list of sentences about what dw2v left out, assumed or noticed when it made the model.
    folder
        The folder from which the model was opened.

    Examples
    --------
    >>> model = dw2v.train("sotu")
    >>> vector = model.vectors[-1, model.words.index("energy")]  # in the last period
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
        """Save the model to a folder, from which `load` and the app can open it.

        Parameters
        ----------
        folder
            A folder that is new, is empty or holds a model.
        overwrite
            Replace the model in that folder even if something would be lost. By default, a model is replaced only by
            one that has all of its documents and joined metadata columns. A model without text is replaced only by one
            with the same vectors.

        Examples
        --------
        >>> model = dw2v.train("sotu")
        >>> model.save("sotu-model")
        """
        self._opened.save(storage.user_path(folder), overwrite)

    @checked
    def most_similar(
        self, word: str | int, period: object, in_period: object = None, topn: int = 10, *, min_count: int = MIN_USES
    ) -> pd.DataFrame:
        """List the nearest neighbours of a word, in its own period or in another.

        Parameters
        ----------
        word
            A single word of the vocabulary. For a query, use `trajectory` or `equivalents`.
        period
            The period from which to take the word's vector, given as its label or as any year or date inside it.
        in_period
            The period in which to look for neighbours. The default is `period`. In another period, the word itself can
            be an answer, and the default training method ranks the answers by more than their cosine similarity.
        topn
            The number of neighbours to list.
        min_count
            The number of times that a word must occur in the searched period to be an answer.

        Returns
        -------
        pandas.DataFrame
            The table has one row for each neighbour, with the best first. Its columns are `word`, `similarity` (the
            cosine similarity) and `count` (the neighbour's occurrences in the searched period).

        Examples
        --------
        >>> model = dw2v.train("sotu")
        >>> table = model.most_similar("energy", 2005, topn=5)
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
        The model's folder, or its name in the app. `"headlines"` opens the built-in model of New York Times headlines.

    Returns
    -------
    Model
        Its vectors are memory-mapped, so they are read from the disk only as they are needed.

    Examples
    --------
    >>> dw2v.train("sotu").save("sotu-model")
    >>> model = dw2v.load("sotu-model")
    """
    return Model(folder)


def opened(model: Model | str | os.PathLike[str]) -> OpenModel:
    return model._opened if isinstance(model, Model) else open_model(model)
