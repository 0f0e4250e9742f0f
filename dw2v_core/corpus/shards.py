"""Reading a shard of documents, and its tokens."""

from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from dw2v_core.arrays import read_array
from dw2v_core.corpus.tokens import Encoded


def shard_files(documents: Path) -> list[Path]:
    return sorted(documents.glob("*.parquet"))


def read_table(path: Path, columns: list[str] | None = None) -> pa.Table:
    with pq.ParquetFile(path) as file:
        return file.read(columns, use_threads=False)


def read_texts(shard: Path) -> pa.Array:
    return read_table(shard, ["text"])["text"].combine_chunks()


def read_tokens(folder: Path) -> Encoded:
    types = read_table(folder / "types.parquet")["word"].combine_chunks()
    return Encoded(types, read_array(folder / "ids.npy"), read_array(folder / "offsets.npy"))


def read_dates(folder: Path) -> pd.DataFrame:
    """The shard's distinct dates with their sizes. `date_rows.npy` gives each document's row here."""
    return read_table(folder / "dates.parquet").to_pandas()
