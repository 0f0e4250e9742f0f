"""Which letters of each word of the text are capitals. Only a query in double quotes needs this, so it is made then."""

import unicodedata
import weakref
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.compute import work
from dw2v_core.compute.arrays import offsets_of, ranges
from dw2v_core.compute.work import Progress
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.tokenizer import Tokenizer
from dw2v_core.disk import cache
from dw2v_core.reading import shards
from dw2v_core.uses.text_index import wording_of

_OPEN: weakref.WeakKeyDictionary[Corpus, tuple[cache.Lease, np.ndarray]] = weakref.WeakKeyDictionary()


def capitals_in(word: str) -> int:
    """A bit for each of the first 32 letters and digits, set where that is a capital."""
    letters = [each for each in unicodedata.normalize("NFKC", word) if each.isalnum()]
    return sum(letter.isupper() << place for place, letter in enumerate(letters[:32]))


def capitals_of(corpus: Corpus, progress: Progress | None = None) -> np.ndarray:
    """`capitals_in` each word of the text index."""
    if corpus not in _OPEN:
        key = cache.result_key(corpus.facts.key, "capitals")
        with work.alone(key, progress) as report, cache.run():
            folder = cache.cached("wording", key, lambda into: _build(into, corpus, report))
            _OPEN[corpus] = cache.Lease(folder), np.memmap(folder / "capitals", np.uint32, "r").view(np.ndarray)
    return _OPEN[corpus][1]


def _build(folder: Path, corpus: Corpus, progress: Progress | None) -> None:
    def read(shard: Path) -> np.ndarray:
        return _of_texts(shards.read_texts(shard), corpus.tokenizer)

    with corpus.files.reading() as source, work.threads(progress) as workers, (folder / "capitals").open("wb") as file:
        for capitals in workers.each("Indexing the capitals", read, shards.shard_files(source / "documents")):
            file.write(capitals.data)


def _of_texts(texts: pa.Array, tokenizer: Tokenizer) -> np.ndarray:
    wording = wording_of(texts, tokenizer)
    chunks, capitals = wording.chunks.flatten(), np.zeros(len(wording.words.ids), np.uint32)
    chosen = np.flatnonzero(pc.not_equal(pc.utf8_lower(chunks), chunks).to_numpy(zero_copy_only=False))
    distinct, lengths = chunks.take(chosen).dictionary_encode(), np.diff(wording.first_words)[chosen]
    sizes = np.zeros(len(distinct.dictionary), int)
    sizes[distinct.indices.to_numpy()] = lengths
    bits, starts = np.zeros(sizes.sum(), np.int64), offsets_of(sizes)
    for chunk, first, size in zip(distinct.dictionary.to_pylist(), starts[:-1], sizes, strict=True):
        spans = [(0, len(chunk))] if size == 1 and chunk.isalnum() else tokenizer.spans(chunk)[:size]
        bits[first : first + len(spans)] = [capitals_in(chunk[start:stop]) for start, stop in spans]
    own = ranges(starts[distinct.indices.to_numpy()], lengths)
    capitals[ranges(wording.first_words[chosen], lengths)] = bits[own]
    return capitals
