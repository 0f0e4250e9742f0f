"""Random text with the function words of one language."""

import numpy as np
import pandas as pd

ENGLISH = ["the", "of", "and", "to", "in", "that", "is", "for", "it", "with"]
FINNISH = ["ja", "ei", "nyt", "on", "että", "se", "hän", "mutta", "kun", "niin"]
GERMAN = ["der", "die", "und", "in", "den", "von", "zu", "das", "mit", "sich"]
GREEK = ["και", "του", "της", "να", "το", "είναι", "από", "για", "στην", "δεν"]
NOUNS = [a + b + c for a in ("ka", "lo", "mi", "su", "te") for b in ("rap", "lek", "vot") for c in ("ta", "ko", "ri")]


def table(small_words=ENGLISH, nouns=NOUNS, years=(2000, 2001) * 50, length=60):
    """Two words in five are small ones, the first of them the commonest."""
    words = [*small_words, *small_words[:1], *nouns]
    weights = np.repeat([0.4 / (len(small_words) + 1), 0.6 / len(nouns)], [len(small_words) + 1, len(nouns)])
    drawn = np.random.default_rng(0).choice(words, (len(years), length), p=weights)
    return pd.DataFrame({"date": years, "text": [" ".join(row) for row in drawn]})
