"""A whole period's candidates: its most distinctive stems, taken from the stored tokens with no tagging."""

import dataclasses
import functools
import re

import numpy as np
import pandas as pd
import stop_words
from scipy.special import kl_div

from dw2v_core.analyses.keywords.candidates import Candidates, stemmer
from dw2v_core.compute.arrays import top
from dw2v_core.compute.work import Progress
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.word_lists import stop_list
from dw2v_core.uses.search import Uses
from dw2v_core.uses.text_index import Index, index_of

MOST_STEMS = 2000
_LEAST_RATIO = 2.0  # a stem's rate in the period against its rate in all the others
_MOST_RATIO = 5.0  # a cap on that ratio as a weight, or names that occur in one document would lead
_FEWEST_USES = 3
_LONGEST_JOINT = 2  # words, as in "state of the union"
_MOST_TOKENS = 2_000_000
_BRITISH_TO_AMERICAN = {
    r"(?<=\w{3})our": "or",
    r"(?<=\w{4})is(?=e[sd]?$|ing|ation)": "iz",
    r"(?<=gram)me(?=s?$)": "",
    r"(?<=log)ue(?=s?$)": "",
    r"(?<=t)re(?=s?$)": "er",
    r"(?<=\w{3}en)c(?=es?$)": "s",
}


def _in_one_spelling(words: list[str]) -> list[str]:
    """British words as American, where the corpus has both. Otherwise a change of house style looks like a topic."""
    known = set(words)
    for pattern, replacement in _BRITISH_TO_AMERICAN.items():
        respell = re.compile(pattern).sub
        words = [other if (other := respell(replacement, word)) in known else word for word in words]
    return words


def no_keywords(language: str) -> frozenset[str]:
    """With no tagger, the library's longest English list stands in to remove common verbs and adverbs."""
    return stop_list(language) | frozenset(stop_words.get_stop_words("en") if language == "en" else ())


@functools.lru_cache(maxsize=4)
def _stems(corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """Each word's stem as a number, and whether it may be a keyword."""
    language = corpus.facts.language
    stop = no_keywords(language)
    words = _in_one_spelling(corpus.words) if language == "en" else corpus.words
    numbers, _ = pd.factorize(np.array(stemmer(language)(words), object))
    return numbers, np.array([word not in stop and not word[0].isdigit() for word in corpus.words])


def period_candidates(corpus: Corpus, period: int, progress: Progress | None = None) -> Candidates:
    """The period's text reduced to its distinctive stems."""
    stems, allowed = _stems(corpus)
    here = np.bincount(stems, corpus.counts[period] * allowed)
    elsewhere = np.bincount(stems, corpus.counts.sum(axis=0) * allowed) - here
    expected = (elsewhere + 0.5) * here.sum() / max(elsewhere.sum(), 1)
    keyness = kl_div(here, expected)  # the Poisson log-likelihood ratio
    distinctive = np.zeros(len(here), bool)
    distinctive[
        top(np.where((here >= _LEAST_RATIO * expected) & (here >= _FEWEST_USES), keyness, -np.inf), MOST_STEMS)
    ] = True

    start, stop = corpus.period_offsets(period)[[0, -1]]
    places = start + np.flatnonzero((distinctive[stems] & allowed)[corpus.tokens[start:stop]])
    documents = corpus.document_of(places)
    sampled = documents % (len(places) // _MOST_TOKENS + 1) == 0
    places, documents = places[sampled], documents[sampled]
    words = corpus.tokens[places]
    # Adding the document's number keeps one document's last word apart from the next one's first.
    found = Candidates.of(stems[words], np.array(corpus.words, object)[words], places + documents)
    ratios = (here / expected)[np.array(found.stems, int)]
    found = dataclasses.replace(found, documents=documents, emphasis=np.log(np.minimum(ratios, _MOST_RATIO)))
    if not corpus.is_searchable:  # its phrases could not be found in the text
        return dataclasses.replace(found, follows=np.zeros(len(places), bool))
    return _as_written(found, Uses.of_tokens(corpus, places, words, corpus.words), index_of(corpus, progress))


def _as_written(found: Candidates, tokens: Uses, index: Index) -> Candidates:
    """Tokens side by side make a phrase only with the words that stand between them, and not across punctuation."""
    later = np.flatnonzero(found.follows)
    starts = tokens[later - 1].places_in(index) + tokens[later - 1].lengths
    gaps = tokens[later].places_in(index) - starts
    unbroken, between = gaps <= _LONGEST_JOINT, np.full(len(later), "", object)
    for step in range(_LONGEST_JOINT + 1):
        rows = np.flatnonzero(gaps >= step)
        unbroken[rows] &= ~index.pauses[starts[rows] + step]
        rows = np.flatnonzero(unbroken & (gaps > step))
        between[rows] += index.types.take(index.ids[starts[rows] + step]).to_numpy(zero_copy_only=False) + " "
    follows, joints = np.zeros(len(tokens), bool), np.full(len(tokens), "", object)
    follows[later], joints[later] = unbroken, between
    return dataclasses.replace(found, follows=follows, joints=joints)
