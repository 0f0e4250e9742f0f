"""Which language a text is in, by the stop list that covers most of it."""

from collections import Counter
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq

from dw2v_core.corpus.segmentation import has_unspaced
from dw2v_core.corpus.tokenizer import EDITION, Tokenizer, in_one_spelling
from dw2v_core.corpus.word_lists import languages, stop_list

_ROW_GROUPS = 24  # sampled evenly over the corpus
_DOCUMENTS = 200  # from each row group
_CHARACTERS = 12_000  # from each row group, shared among its documents


def language_of(sample: list[str]) -> str:
    """English, unless another language's list fits plainly better."""
    shares = _shares_of_words(sample)
    english = shares.index.isin(stop_list("en"))
    if shares[english].sum() > 0.25:
        return "en"
    return better_language(coverage(shares), "en", shares[~english]) or "en"


def better_language(covered: dict[str, float], current: str, unlisted: pd.Series) -> str | None:
    """The language whose list fits plainly better, given the shares of the words that the list in use lacks."""
    likely = max(covered, key=lambda code: covered[code])
    missed = stop_words_among(unlisted, likely).sum()
    return likely if missed > 0.08 and covered[likely] > 1.5 * covered[current] else None


def stop_words_among(shares: pd.Series, language: str) -> pd.Series:
    return shares[_are_stop_words(shares.index.tolist(), language)]


def _are_stop_words(words: list[str], language: str) -> np.ndarray:
    """A single letter may be a word in any language, so it is no evidence, unless it is Chinese or Japanese."""
    listed = stop_list(language)
    spelled = [word if word.isascii() else in_one_spelling(word, language) for word in words]
    return np.array([word in listed and (len(word) > 1 or has_unspaced(word)) for word in spelled], bool)


def coverage(shares: pd.Series) -> dict[str, float]:
    """The share of the text in each language's list, from each word's share. One or two words may be names."""
    words, values = shares.index.tolist(), shares.to_numpy()
    found = {code: values[_are_stop_words(words, code)] for code in languages()}
    return {code: each.sum() * (len(each) >= 5) for code, each in found.items()}


def sample_of(files: list[Path]) -> list[str]:
    """Excerpts from all over the corpus."""
    files = [files[each] for each in _spread(len(files), _ROW_GROUPS)]
    sample = []
    for path in files:
        with pq.ParquetFile(path) as file:
            for group in _spread(file.num_row_groups, _ROW_GROUPS // len(files)):
                column = file.read_row_group(group, ["text"], use_threads=False)["text"]
                texts = column.take(_spread(len(column), _DOCUMENTS)).to_pylist()
                length = max(_CHARACTERS // len(texts), 300)
                for text in texts:  # from the middle, since a title page or a licence may be in another language
                    start = max(len(text) - length, 0) // 2
                    excerpt = text[start : start + length] if start else text
                    is_cut = start and not has_unspaced(excerpt)  # its first and last word may be halves
                    sample.append(" ".join(excerpt.split()[1:-1]) if is_cut else excerpt)
    return sample


def _shares_of_words(sample: list[str]) -> pd.Series:
    split = Tokenizer(edition=EDITION, segments=True).split
    counts: Counter[str] = Counter()
    for chunk, count in Counter(" ".join(sample).split()).items():
        for word in split(chunk):
            counts[word] += count
    return pd.Series(list(counts.values()), pd.Index(list(counts), object), float) / max(counts.total(), 1)


def _spread(count: int, most: int) -> list[int]:
    return np.linspace(0, count - 1, min(count, most)).astype(int).tolist()
