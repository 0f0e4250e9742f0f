"""Each shard's tokens on disk, numbered by the shard's own words."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dw2v_core.compute.work import Workers
from dw2v_core.config.settings import Settings
from dw2v_core.corpus import phrases, segmentation
from dw2v_core.corpus.tokenizer import Encoded, Tokenizer
from dw2v_core.corpus.word_lists import stop_list
from dw2v_core.disk.npy import read_array, write_array
from dw2v_core.errors import Dw2vError
from dw2v_core.reading import shards

_DATE_COLUMNS = ("date", "date_swapped", "label")


def tokenize(folder: Path, documents: Path, tokenizer: Tokenizer, settings: Settings, workers: Workers) -> None:
    files = shards.shard_files(documents)
    joined = [" ".join(tokenizer.words(phrase)) for phrase in settings.phrase_list]
    if settings.phrases:
        joined += phrases.learn_phrases(
            files, tokenizer, stop_list(settings.language, settings.stop_words, tokenizer.edition), workers
        )
    sizes = workers.run("Splitting into words", _tokenize_shard, files, tokenizer, joined, folder)
    unspaced, total = np.sum(sizes, axis=0)
    if unspaced > total / 5 and tokenizer.edition < 4 and not tokenizer.pretokenized:
        raise Dw2vError(
            "This text has no spaces between its words, and the model keeps the rules of an earlier dw2v, which did "
            "not segment such text. Train a new model from all the files."
        )


def _tokenize_shard(shard: Path, tokenizer: Tokenizer, joined: list[str], folder: Path) -> tuple[int, int]:
    """Returns the number of tokens that look like unsegmented clauses, and the number of all tokens."""
    texts = shards.read_texts(shard)
    encoded = phrases.join_phrases(texts, tokenizer, joined)[0] if joined else tokenizer.encode(texts)
    target = folder / shard.stem
    target.mkdir(exist_ok=True)
    pq.write_table(pa.table({"word": encoded.types}), target / "types.parquet", use_dictionary=False)
    write_array(target / "ids.npy", encoded.ids)
    write_array(target / "offsets.npy", encoded.offsets)
    _write_dates(shard, encoded, target)
    unspaced = pc.match_substring_regex(encoded.types, segmentation.LONGER_THAN_A_WORD).to_numpy(zero_copy_only=False)
    return int(unspaced[encoded.ids].sum()) if unspaced.any() else 0, len(encoded.ids)


def _write_dates(shard: Path, encoded: Encoded, target: Path) -> None:
    names = [name for name in pq.read_schema(shard).names if name in _DATE_COLUMNS]
    dates = shards.read_table(shard, names)
    rows = np.zeros(len(dates), np.int64)
    for column in dates.columns:  # numbers the distinct rows, in sorted order
        ranks = pc.rank(column, tiebreaker="dense").to_numpy().astype(np.int64)
        _, firsts, rows = np.unique(rows * (len(dates) + 1) + ranks, return_index=True, return_inverse=True)
    write_array(target / "date_rows.npy", rows.astype(np.int32))
    sizes = {"documents": np.bincount(rows), "words": np.bincount(rows, np.diff(encoded.offsets)).astype(np.int64)}
    distinct = dates.take(firsts)
    pq.write_table(pa.table({name: distinct[name] for name in names} | sizes), target / "dates.parquet")


def read_tokens(folder: Path) -> Encoded:
    types = shards.read_table(folder / "types.parquet")["word"].combine_chunks()
    return Encoded(types, read_array(folder / "ids.npy"), read_array(folder / "offsets.npy"))


def read_dates(folder: Path) -> pd.DataFrame:
    """The shard's distinct dates with their sizes. `date_rows.npy` gives each document's row here."""
    return shards.read_table(folder / "dates.parquet").to_pandas()
