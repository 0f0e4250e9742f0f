"""Documents that are plainly in another language than their corpus."""

import numpy as np
import scipy  # loads scipy.sparse on first use

from dw2v_core.compute.arrays import blocks
from dw2v_core.corpus.word_lists import languages, stop_list

_FEWEST = 3  # different stop words of the other language
_LEAST_SHARE = 0.2  # of a document's tokens
_BLOCK = 1_000_000  # tokens


def foreign_documents(tokens: np.ndarray, offsets: np.ndarray, words: list[str], language: str) -> np.ndarray:
    """Whether each document is. Another language's stop words were not removed, so the tokens show them."""
    found = np.zeros(len(offsets) - 1, bool)
    if language == "none":
        return found
    own, places = stop_list(language), {word: place for place, word in enumerate(words) if len(word) > 1}
    lists = [own, *(stop_list(code) - own for code in languages() if code != language)]
    listed = np.zeros((len(words), len(lists)), np.int32)
    for column, stops in enumerate(lists):
        listed[[places[word] for word in stops if word in places], column] = 1
    is_listed, totals, suspects = listed.sum(axis=1) > 0, np.zeros(len(words)), []
    for block in blocks(len(found), len(found) // (len(tokens) // _BLOCK + 1) + 1):
        edges = offsets[block.start : block.stop + 1]
        ids = tokens[edges[0] : edges[-1]]
        hits = np.flatnonzero(is_listed[ids])
        starts = np.searchsorted(hits, edges - edges[0])
        counts = scipy.sparse.csr_array((np.ones(len(hits), np.int32), ids[hits], starts), (len(edges) - 1, len(words)))
        totals += counts.sum(axis=0)
        rows = np.flatnonzero(np.diff(starts) >= np.maximum(_FEWEST, _LEAST_SHARE * np.diff(edges)))
        stops = counts[rows] @ listed
        rows = rows[(stops.argmax(axis=1) > 0) & (stops.max(axis=1) >= _LEAST_SHARE * np.diff(edges)[rows])]
        found[block.start + rows] = True
        suspects.append(counts[rows])
    # “Man”, “die” and “war” are German stop words, but no evidence where most of their uses are in English documents.
    counts = scipy.sparse.vstack(suspects, "csr")
    telling = counts.sum(axis=0) > totals / 2
    found[found] = ((counts > 0) @ (listed[:, 1:] * telling[:, None])).max(axis=1) >= _FEWEST
    # If most are, it is the corpus's language that was set wrongly.
    return found & (found.mean() < 0.5)
