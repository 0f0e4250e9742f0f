"""A corpus with its documents moved or its tokens edited, for controls and planted tests."""

from pathlib import Path

import msgspec
import numpy as np

from dw2v_core.compute.arrays import blocks, offsets_of, ranges
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.token_ids import count_words, share_documents
from dw2v_core.disk import storage
from dw2v_core.disk.cache import key_of
from dw2v_core.disk.npy import new_array, read_array, write_array


def shuffled(corpus: Corpus, folder: Path, seed: int) -> Corpus:
    """The same documents dealt at random to the same periods, so that nothing really changes."""
    folder.mkdir(parents=True)
    order = np.random.default_rng(seed).permutation(corpus.bounds[-1])
    lengths = np.diff(corpus.offsets)[order]
    offsets = offsets_of(lengths)
    tokens = new_array(folder / "tokens.npy", corpus.tokens.shape, np.int32)
    for block in blocks(len(order), len(order) // (len(tokens) // 2_000_000 + 1) + 1):
        tokens[offsets[block.start] : offsets[block.stop]] = corpus.tokens[
            ranges(corpus.offsets[order[block]], lengths[block])
        ]
    write_array(folder / "rows.npy", corpus.rows[order])
    return completed(corpus, folder, offsets, f"shuffled {seed}")


def completed(original: Corpus, folder: Path, offsets: np.ndarray, edit: str) -> Corpus:
    """Make a corpus of a folder that holds new `tokens.npy` and `rows.npy`. `edit` names what was done."""
    tokens, edges = read_array(folder / "tokens.npy"), offsets[original.bounds]
    counts = count_words(tokens, edges, len(original.words))
    write_array(folder / "offsets.npy", offsets)
    write_array(folder / "counts.npy", counts)
    for name in ("words.parquet", "left_out.parquet"):
        storage.share(original.folder / name, folder / name)
    share_documents(original.folder, folder)
    facts = original.facts
    words = np.diff(edges) * (sum(facts.words) / sum(facts.tokens))
    edited = msgspec.structs.replace(
        facts,
        key=key_of(facts.key, edit),
        tokens=np.diff(edges).tolist(),
        words=words.round().astype(int).clip(1).tolist(),
    )
    storage.write_json(folder / "corpus.json", edited)
    return Corpus(folder)
