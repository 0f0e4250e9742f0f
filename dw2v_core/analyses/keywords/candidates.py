"""A text → the sequence of stems that may be keywords."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
import regex
import Stemmer

from dw2v_core.corpus import segmentation
from dw2v_core.corpus.tokenizer import EDITION, fold
from dw2v_core.corpus.word_lists import languages, stop_list

# Hyphenated words stay whole. Punctuation is kept for the tagger, and to part phrases.
_TOKEN = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:['’-][\p{L}\p{M}\p{N}]+)*|\S")
_NOUNS = frozenset({"bill", "fire", "interest", "mill", "system"})  # on scikit-learn's list, but good keywords
_CANDIDATE = regex.compile(r"\p{L}.|.\p{L}|\p{Han}|^(?:1[5-9]|20)\d\d$")


@dataclass(frozen=True)
class Candidates:
    """`ids` number the stems by first appearance; `follows` marks a token directly after the one before it."""

    stems: list[str]
    ids: np.ndarray
    spellings: np.ndarray
    follows: np.ndarray
    spans: list[tuple[int, int]]
    documents: np.ndarray | None = None  # of each token, where there are several
    joints: np.ndarray | None = None  # the words left out before each token that follows, as in "of "
    emphasis: np.ndarray | float = 1  # multiplies each stem's score

    @classmethod
    def of(
        cls, stems: np.ndarray, spellings: np.ndarray, places: np.ndarray, spans: Sequence[tuple[int, int]] = ()
    ) -> "Candidates":
        ids, distinct = pd.factorize(stems)
        return cls(list(distinct), ids, spellings, np.diff(places, prepend=-2) == 1, list(spans))

    def commonest_spellings(self) -> list[str]:
        pairs = pd.DataFrame({"id": self.ids, "spelling": self.spellings}).value_counts(sort=False)
        return [spelling for _, spelling in pairs.groupby("id").idxmax()] if len(pairs) else []


def stemmer(language: str) -> Callable[[list[str]], list[str]]:
    """The original Porter stemmer for English, Snowball's for other languages, and none where there is none."""
    name = "porter" if language == "en" else languages().get(language)
    return Stemmer.Stemmer(name).stemWords if name in Stemmer.algorithms() else list


@functools.cache
def _stop_words(language: str) -> frozenset[str]:
    """For English a longer list than training's: "first" and "made" are contexts, but not keywords."""
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # slow to import

    return stop_list(language) | (ENGLISH_STOP_WORDS - _NOUNS if language == "en" else frozenset())


def candidates(text: str, language: str = "en", *, tagged: bool = True, segment: bool = False) -> Candidates:
    """English keeps only nouns and adjectives, if `tagged`. Other languages have no tagger.

    Chinese, Japanese or Thai is segmented if it lacks spaces, or in any case with `segment`.
    """
    spaced = segmentation.spaced(text) if segment or not segmentation.is_segmented([text]) else text
    tokens, in_text = list(_TOKEN.finditer(spaced)), segmentation.places_before_spacing(text, spaced)
    written = [regex.sub(r"(?<=.)['’][sS]$", "", token[0]) for token in tokens]
    words = [fold(word, EDITION, language) for word in written]
    stop = _stop_words(language)
    kept = np.array([word not in stop and bool(_CANDIDATE.search(word)) for word in words], bool)
    if tagged and language == "en" and tokens:
        from textblob.en import parser  # slow to import

        kept &= [tag.startswith(("NN", "JJ")) for _, tag in parser.find_tags(written)]
    places = np.flatnonzero(kept)
    spellings = [words[place] for place in places]
    starts = [in_text[token.start()] for token in tokens]
    spans = [(starts[place], starts[place] + len(written[place])) for place in places]
    return Candidates.of(np.array(stemmer(language)(spellings), object), np.array(spellings, object), places, spans)
