"""Every word of the stored text, where a model's tokens have only those of its vocabulary."""

import contextlib
import weakref
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dw2v_core.compute import work
from dw2v_core.compute.arrays import offsets_of, runs_taken
from dw2v_core.compute.work import Progress
from dw2v_core.corpus import phrases
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.tokenizer import Encoded, Tokenizer
from dw2v_core.disk import cache
from dw2v_core.disk.npy import read_array, write_array
from dw2v_core.errors import Dw2vError
from dw2v_core.reading import shards

_PAUSE = r"""[,;:!?()\[\]"“”«»|—…{}]|\.['’]*$"""
_ABBREVIATION = r"(\pL\.){2}$"


@dataclass(frozen=True)
class Wording:
    """Some texts, as chunks between spaces and as words."""

    words: Encoded
    pauses: np.ndarray  # whether punctuation comes before each word; no phrase spans that
    chunks: pa.ListArray
    first_words: np.ndarray  # of each chunk


def wording_of(texts: pa.Array, tokenizer: Tokenizer) -> Wording:
    chunks = tokenizer.chunks(texts)
    # Text repeats itself, so only distinct chunks are examined.
    distinct = chunks.flatten().dictionary_encode()
    spelled = distinct.dictionary
    if tokenizer.pretokenized:
        clauses = pa.ListArray.from_arrays(np.arange(len(spelled) + 1), spelled)
    else:
        shortened = pc.if_else(pc.match_substring_regex(spelled, _ABBREVIATION), pc.utf8_rtrim(spelled, "."), spelled)
        clauses = pc.split_pattern_regex(shortened, _PAUSE.format(tokenizer.further_punctuation))
    inner, first_clauses = tokenizer.encode(clauses.flatten()), clauses.offsets.to_numpy()
    starts = inner.offsets[first_clauses]
    lengths = np.diff(starts)
    # A pause inside a chunk comes before one of its words. One at its end comes before the next chunk's.
    chunk_of = np.repeat(np.arange(len(spelled)), np.diff(first_clauses))
    later = np.arange(len(chunk_of)) > first_clauses[chunk_of]
    at_end = inner.offsets[:-1] == starts[chunk_of + 1]
    inside, after = np.zeros(len(inner.ids), bool), (lengths == 0) & (pc.binary_length(spelled).to_numpy() > 0)
    inside[inner.offsets[:-1][later & ~at_end]] = True
    after[chunk_of[later & at_end]] = True

    marked, first_words = runs_taken(inner.ids << 1 | inside, starts, distinct.indices)
    words = Encoded(inner.types, marked >> 1, first_words[chunks.offsets.to_numpy()])
    pauses = np.append((marked & 1).astype(bool), True)
    pauses[first_words[1:][np.flatnonzero(after.take(distinct.indices.to_numpy()))]] = pauses[words.offsets] = True
    return Wording(words, pauses[:-1], chunks, first_words)


def token_starts(corpus: Corpus, texts: pa.Array, words: Encoded) -> np.ndarray:
    """Which of the texts' words begin one of the model's tokens."""
    if not corpus.joined_phrases:
        return _in_vocabulary(corpus, words)
    words, begins = phrases.join_phrases(texts, corpus.tokenizer, corpus.joined_phrases)
    begins[begins] = _in_vocabulary(corpus, words)
    return begins


def _in_vocabulary(corpus: Corpus, words: Encoded) -> np.ndarray:
    return pc.is_in(words.types, corpus.spellings[: len(corpus.words)]).to_numpy(zero_copy_only=False).take(words.ids)


class Index:
    """The whole corpus's wording, in the order in which it was read. It is made once, and kept in the cache."""

    def __init__(self, corpus: Corpus, folder: Path) -> None:
        self._lease = cache.Lease(folder)
        self.types = shards.read_table(folder / "types.parquet")["word"].combine_chunks()
        self.ids, self.pauses, self.tokens_before = (
            np.memmap(folder / name, kind, "r").view(np.ndarray) for name, kind in _columns(corpus).items()
        )
        self._edges = read_array(folder / "edges.npy")
        self.starts, self.stops = self._edges[corpus.rows], self._edges[corpus.rows + 1]  # of each document
        self._documents = np.full(len(self._edges) - 1, -1)
        self._documents[corpus.rows] = np.arange(len(corpus.rows))

    def document_of(self, places: np.ndarray) -> np.ndarray:
        """−1 for text that the model left out."""
        return self._documents[np.searchsorted(self._edges, places, side="right") - 1]


def _columns(corpus: Corpus) -> dict[str, type]:
    return {
        "ids": np.int32,
        "pauses": np.bool_,
        "tokens-before": np.int32 if len(corpus.tokens) < 1 << 29 else np.int64,
    }


_OPEN: weakref.WeakKeyDictionary[Corpus, Index] = weakref.WeakKeyDictionary()


def index_of(corpus: Corpus, progress: Progress | None = None) -> Index:
    if not corpus.is_searchable:
        raise Dw2vError(
            "This model was split by your own tokenizer, so only the words of its vocabulary can be found in its text. "
            "Choose among those, or train again with the words that you need."
        )
    if corpus not in _OPEN:
        key = cache.result_key(corpus.facts.key)
        with work.alone(key, progress) as report, cache.run():
            _OPEN[corpus] = Index(corpus, cache.cached("wording", key, lambda into: _build(into, corpus, report)))
    return _OPEN[corpus]


def _build(folder: Path, corpus: Corpus, progress: Progress | None) -> None:
    parts = sorted({part for phrase in corpus.joined_phrases for part in phrase.split(" ")})
    types = pc.unique(pa.concat_arrays([corpus.spellings, pa.array([*parts, ""], corpus.spellings.type)]))
    pq.write_table(pa.table({"word": types}), folder / "types.parquet", use_dictionary=False)

    def read(shard: Path) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        texts = shards.read_texts(shard)
        wording = wording_of(texts, corpus.tokenizer)
        words = wording.words
        # Hashing the shard's few words is quicker than hashing the corpus's many. The last place takes the rest.
        numbers = np.full(len(words.types) + 1, len(types) - 1, np.int32)
        numbers[pc.index_in(types, words.types).fill_null(-1).to_numpy()] = np.arange(len(types))
        ids = numbers.take(words.ids)
        begins = token_starts(corpus, texts, words) if corpus.joined_phrases else ids < len(corpus.words)
        before: np.ndarray = np.zeros(len(ids) + 1, _columns(corpus)["tokens-before"])
        np.cumsum(begins, out=before[1:], dtype=before.dtype)
        return ids, wording.pauses, before, np.diff(words.offsets)

    lengths, total = [], 0
    with corpus.files.reading() as source, work.threads(progress) as workers, contextlib.ExitStack() as stack:
        files = {stack.enter_context((folder / name).open("wb")): kind for name, kind in _columns(corpus).items()}

        def append(*columns: object) -> None:
            for (file, kind), values in zip(files.items(), columns, strict=True):
                file.write(np.asarray(values, kind).data)

        for ids, pauses, before, sizes in workers.each(
            "Indexing the text", read, shards.shard_files(source / "documents")
        ):
            append(ids, pauses, before[:-1] + total)
            total += int(before[-1])
            lengths.append(sizes)
        append([len(types) - 1], [True], [total])  # so that the last word has a next one
    write_array(folder / "edges.npy", offsets_of(np.concatenate(lengths)))
