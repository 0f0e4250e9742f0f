"""Signs that a corpus is not the text that its owner takes it for."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd

from dw2v_core.compute.arrays import blocks
from dw2v_core.corpus.language import better_language, coverage, stop_words_among
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.word_lists import languages
from dw2v_core.errors import named
from dw2v_core.reading import shards

_COMMON = 2_000  # words, which tell the language and hold any tags
# Parts of speech, alone or joined to their word: Penn, CLAWS, Universal Dependencies and STTS.
_TAG = (
    r"(?:^|[_/|])(?:nnp?s?|vb[dgnpz]?|jj[rs]?|rb|dt|prp|n[np][a-z]?\d|v[vbhd][dgnz0]|(?:aj|at|av|dt)[01]|ppis?\d"
    r"|noun|propn|verb|adj|adp|adv|aux|det|pron|punct|[cs]conj|adj[ad]|appr|v[vam](?:fin|inf|pp))$"
)
_NGRAM = 6  # words of the vocabulary; so many in a row seldom recur by chance
_SAMPLES = 5_000
_FILTER_BITS = 18
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def doubts(corpus: Corpus) -> list[str]:
    """With their options still marked, for `errors.worded`."""
    with ThreadPoolExecutor(1) as beside:
        repetition = beside.submit(_repetition, corpus)
        common = _common_words(corpus)
        language = _tagged(common) or _other_language(corpus, common) or foreign_text(corpus)
    return [*language, *_few_documents(corpus), *repetition.result()]


def foreign_text(corpus: Corpus) -> list[str]:
    if not (count := int(corpus.foreign.sum())):
        return []
    return [
        f"Documents in another language than {languages()[corpus.facts.language].title()}: {count:,}. They can be "
        "searched, but the test of change leaves them out, with the words that occur mostly in them."
    ]


def _common_words(corpus: Corpus) -> pd.DataFrame:
    """By word, commonest first: its share of the text, and whether it was left out as a stop word."""
    with corpus.files.reading() as folder:
        left_out = shards.read_table(folder / "left_out.parquet").slice(0, _COMMON).to_pandas()
    kept = pd.DataFrame({"word": corpus.words[:_COMMON], "count": corpus.counts[:, :_COMMON].sum(axis=0)})
    table = pd.concat([kept, left_out]).nlargest(_COMMON, "count")
    table = table.astype({"word": object}).set_index("word")  # Arrow's strings are slow to look up in a set
    return pd.DataFrame({"share": table["count"] / sum(corpus.facts.words), "stop": table["left_out"] == "stop"})


def _tagged(common: pd.DataFrame) -> list[str]:
    tags = common["share"][common.index.str.contains(_TAG)]
    if len(tags) < 3 or tags.sum() < 0.08:
        return []
    return [
        f"This looks like tagged text: parts of speech, as in {', '.join(tags.index[:3])}, are in {tags.sum():.0%} "
        "of its words. Unless you want vectors for those, keep only the words or the lemmas, and train on that."
    ]


def _other_language(corpus: Corpus, common: pd.DataFrame) -> list[str]:
    own, stopped = corpus.facts.language, common["share"][common["stop"]].sum()
    if own == "none" or stopped > 0.3:
        return []
    shares, names, unlisted = coverage(common["share"]), languages(), common["share"][~common["stop"]]
    if len(stop_words_among(unlisted, own)) and shares[own] >= max(shares.values()) / 2:
        return []  # the right language, with a list of the user's own
    if likely := better_language(shares, own, unlisted):
        missed = stop_words_among(unlisted, likely)
        return [
            f"The text looks like {names[likely].title()}, not {names[own].title()}, so words such as "
            f"{', '.join(missed.index[:3])} get vectors and crowd out others. Train with {named('language', likely)}."
        ]
    if shares[own] < 0.04 and len(common) == _COMMON and stopped < 0.1:
        return [
            f"The text has hardly any {names[own].title()} stop words. If it is in another language, set "
            f"{named('language')} or give a list in {named('stop_words')}. "
            f"If they were removed already, {named('language', 'none')} says so."
        ]
    return []


def _few_documents(corpus: Corpus) -> list[str]:
    documents = sum(corpus.facts.documents)
    length = sum(corpus.facts.words) / documents
    if documents >= 5 and length < (50_000 if documents <= 2 * len(corpus.periods) else 200_000):
        return []
    return [
        f"There are only {documents:,} documents, of about {length:,.0f} words each. If a file holds many articles, "
        "they all got that file's date. Give each article its own row or file, with its own date."
    ]


def _repetition(corpus: Corpus) -> list[str]:
    if (share := _repeated_share(corpus)) < 0.25:
        return []
    return [
        f"About {share:.0%} of the text repeats other passages word for word, which can pass for a change of meaning. "
        f"{named('deduplicate', True)} drops whole copies within a period; remove standing headers and footers first."
    ]


def _repeated_share(corpus: Corpus) -> float:
    """The share of n-grams that are copies, from how often a sample of them occurs in the whole text."""
    tokens = corpus.tokens
    starts = np.random.default_rng(0).integers(len(tokens), size=_SAMPLES)
    starts = starts[starts + _NGRAM <= corpus.offsets[corpus.document_of(starts) + 1]]
    if len(starts) < _SAMPLES / 20:
        return 0
    probes, sampled = np.unique(_hashed([tokens[starts + step] for step in range(_NGRAM)]), return_counts=True)
    counts = np.zeros(len(probes), np.int64)
    bloom = np.zeros(1 << _FILTER_BITS, bool)  # a Bloom filter, which rules out most n-grams cheaply
    bloom[probes >> (64 - _FILTER_BITS)] = True
    for block in blocks(len(tokens) - _NGRAM + 1, 250_000):
        runs = _hashed([tokens[step : len(tokens) - _NGRAM + 1 + step][block] for step in range(_NGRAM)])
        runs = np.sort(runs[bloom[runs >> (64 - _FILTER_BITS)]])
        counts += np.searchsorted(runs, probes, side="right") - np.searchsorted(runs, probes)
    return float(np.average(1 - 1 / counts, weights=sampled))


def _hashed(columns: list[np.ndarray]) -> np.ndarray:
    hashes = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        hashes += column.astype(np.uint64)
        hashes *= _MIXER
    return hashes
