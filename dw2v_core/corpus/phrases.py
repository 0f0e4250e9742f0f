"""Runs of words that act as one, such as "soviet union". A phrase never spans punctuation."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.compute.arrays import offsets_of
from dw2v_core.compute.work import Workers
from dw2v_core.corpus import vocabulary
from dw2v_core.corpus.tokenizer import Encoded, Tokenizer
from dw2v_core.reading.shards import read_texts

_PUNCTUATION = r"""[,;:!?()\[\]"“”«»|—{}]|\.\s"""
_LEAST_ASSOCIATION = 0.5  # normalised PMI: 0 is chance, 1 is never apart
_LARGE_SHARD = 200_000


def _clauses(texts: pa.Array, tokenizer: Tokenizer) -> tuple[Encoded, np.ndarray]:
    """The texts' clauses, encoded, and the number of each text's first clause."""
    if tokenizer.pretokenized:
        return tokenizer.encode(texts), np.arange(len(texts) + 1)
    clauses = pc.split_pattern_regex(texts, _PUNCTUATION.format(tokenizer.further_punctuation))
    return tokenizer.encode(clauses.flatten()), clauses.offsets.to_numpy()


def _pairs(clauses: Encoded) -> tuple[np.ndarray, np.ndarray]:
    """The positions that have a next word in their clause, and a number for each such pair."""
    has_next = np.ones(len(clauses.ids), bool)
    has_next[clauses.offsets[clauses.offsets > 0] - 1] = False
    places = np.flatnonzero(has_next)
    return places, clauses.ids[places].astype(np.int64) * len(clauses.types) + clauses.ids[places + 1]


def learn_phrases(shards: list[Path], tokenizer: Tokenizer, stop: frozenset[str], workers: Workers) -> list[str]:
    """Pairs of content words that stand together far more often than chance would have it."""
    counted = workers.each("Finding phrases", _count, shards, tokenizer, sorted(stop))
    counts = vocabulary.merge_counts(counted).to_pandas().set_index("word")["count"]
    total = max(counts[""], 2)
    frequent = counts[counts >= max(5, vocabulary.default_min_count(total))].to_dict()
    learned = []
    for pair, count in frequent.items():
        first, _, second = pair.partition(" ")
        if first != second and first in frequent and second in frequent:
            association = np.log(count * total / (frequent[first] * frequent[second])) / np.log(total / count)
            if association >= _LEAST_ASSOCIATION:
                learned.append(pair)
    return sorted(learned)


def _count(shard: Path, tokenizer: Tokenizer, stop: list[str]) -> pa.Table:
    """Counts of words and of pairs, with the number of all words under the empty string."""
    clauses, _ = _clauses(read_texts(shard), tokenizer)
    types = clauses.types
    is_stop = pc.is_in(types, pa.array(stop, types.type)).to_numpy(zero_copy_only=False)
    content = (vocabulary.is_wordlike(types) & ~is_stop)[clauses.ids]
    places, keys = _pairs(clauses)
    keys, counts = np.unique(keys[content[places] & content[places + 1]], return_counts=True)
    # Pairs seen once in a large shard are most of the memory and none of the phrases.
    kept = counts > (len(clauses.ids) > _LARGE_SHARD)
    first, second = np.divmod(keys[kept], max(len(types), 1))
    pairs = pc.binary_join_element_wise(types.take(first), types.take(second), pa.scalar(" ", types.type))
    names = pa.concat_arrays([types, pairs, pa.array([""], types.type)])
    sizes = np.concatenate([np.bincount(clauses.ids, minlength=len(types)), counts[kept], [len(clauses.ids)]])
    return pa.table({"word": names, "count": sizes})


def join_phrases(texts: pa.Array, tokenizer: Tokenizer, phrases: Sequence[str]) -> tuple[Encoded, np.ndarray]:
    """From the left, the longest first. Also gives which of the single words begin a word or phrase."""
    clauses, first_clause = _clauses(texts, tokenizer)
    number = {word: index for index, word in enumerate(clauses.types.to_pylist())}
    size = len(number)
    spelled = {phrase: tuple(number.get(word, -1) for word in phrase.split(" ")) for phrase in phrases}
    joined = {ids: number.setdefault(phrase, len(number)) for phrase, ids in spelled.items() if min(ids) >= 0}
    lengths = sorted({len(ids) for ids in joined if len(ids) > 1}, reverse=True)

    places, keys = _pairs(clauses)
    starts = places[np.isin(keys, [ids[0] * size + ids[1] for ids in joined if len(ids) > 1])]
    ends = clauses.offsets[np.searchsorted(clauses.offsets, starts, side="right")]
    ids, kept, free = clauses.ids.copy(), np.ones(len(clauses.ids), bool), 0
    for start, end in zip(starts.tolist(), ends.tolist(), strict=True):
        for length in lengths if start >= free else ():
            if start + length <= end and (run := tuple(ids[start : start + length].tolist())) in joined:
                ids[start], free = joined[run], start + length
                kept[start + 1 : free] = False
                break
    types = pa.array(list(number), pa.large_string())
    return Encoded(types, ids[kept], offsets_of(kept)[clauses.offsets[first_clause]]), kept
