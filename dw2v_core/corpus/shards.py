"""A shard of documents → its tokens on disk, numbered by the shard's own list of words."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from dw2v_core.arrays import read_array, write_array
from dw2v_core.corpus.tokens import Encoded, Tokenizer

DATE_COLUMNS = ("date", "date_swapped", "label")


def shard_files(documents: Path) -> list[Path]:
    return sorted(documents.glob("*.parquet"))


def read_table(path: Path, columns: list[str] | None = None) -> pa.Table:
    with pq.ParquetFile(path) as file:
        return file.read(columns, use_threads=False)


def read_texts(shard: Path) -> pa.Array:
    return read_table(shard, ["text"])["text"].combine_chunks()


def tokenize_shard(shard: Path, tokenizer: Tokenizer, folder: Path) -> None:
    encoded = tokenizer.encode(read_texts(shard))
    target = folder / shard.stem
    target.mkdir(exist_ok=True)
    pq.write_table(pa.table({"word": encoded.types}), target / "types.parquet", use_dictionary=False)
    write_array(target / "ids.npy", encoded.ids)
    write_array(target / "offsets.npy", encoded.offsets)

    dates = read_table(shard, [name for name in DATE_COLUMNS if name in pq.read_schema(shard).names]).to_pandas()
    groups = dates.assign(words=np.diff(encoded.offsets)).groupby(list(dates.columns))
    write_array(target / "date_rows.npy", groups.ngroup().to_numpy(np.int32))
    groups["words"].agg(documents="size", words="sum").reset_index().to_parquet(target / "dates.parquet")


def read_tokens(folder: Path) -> Encoded:
    types = read_table(folder / "types.parquet")["word"].combine_chunks()
    return Encoded(types, read_array(folder / "ids.npy"), read_array(folder / "offsets.npy"))


def read_dates(folder: Path) -> pd.DataFrame:
    """The shard's distinct dates with their sizes. `date_rows.npy` gives each document's row here."""
    return read_table(folder / "dates.parquet").to_pandas()
