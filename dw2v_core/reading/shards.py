"""Documents on disk: numbered Parquet files whose small row groups make one passage cheap to fetch."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dw2v_core.reading.cleaning import cleaned

SHARD_BYTES = 16 << 20
ROW_GROUP_BYTES = 256 << 10


def shard_files(documents: Path) -> list[Path]:
    return sorted(documents.glob("*.parquet"))


def read_table(path: Path, columns: list[str] | None = None) -> pa.Table:
    with pq.ParquetFile(path) as file:
        return file.read(columns, use_threads=False)


def read_texts(shard: Path) -> pa.Array:
    return read_table(shard, ["text"])["text"].combine_chunks()


def _open_writer(path: Path, schema: pa.Schema) -> pq.ParquetWriter:
    repetitive = [name for name in schema.names if name != "text"]
    return pq.ParquetWriter(path, schema, compression="lz4", use_dictionary=repetitive, write_statistics=False)


def copy_with_columns(source: Path, target: Path, columns: pd.DataFrame) -> None:
    """The same shards and row groups, with these columns added or replaced. They have a row for each document."""
    added, start = {name: pa.array(cells, pa.string()) for name, cells in columns.items()}, 0
    target.mkdir()
    for shard in shard_files(source):
        with pq.ParquetFile(shard) as file:
            kept = [field for field in file.schema_arrow if field.name not in added]
            schema = pa.schema([*kept, *((name, pa.string()) for name in added)])
            with _open_writer(target / shard.name, schema) as writer:
                for group in map(file.read_row_group, range(file.num_row_groups)):
                    cells = [each.slice(start, len(group)) for each in added.values()]
                    writer.write_table(pa.table([*(group[field.name] for field in kept), *cells], schema=schema))
                    start += len(group)


class ShardWriter:
    """Starts a new shard when one is full or the columns change. Text is cleaned, unless it is to stay `as_it_is`."""

    def __init__(self, folder: Path, *, as_it_is: bool) -> None:
        self._as_it_is = as_it_is
        self._folder = folder
        self._paths: list[Path] = []
        self._writer: pq.ParquetWriter | None = None
        self._size = 0

    def write(self, documents: pa.Table) -> None:
        if not self._as_it_is:
            texts = pa.chunked_array(map(cleaned, documents["text"].chunks), documents["text"].type)
            documents = documents.set_column(documents.column_names.index("text"), "text", texts)
        ends = np.cumsum(pc.binary_length(documents["text"]).to_numpy(), dtype=np.int64)
        start = written = 0
        while start < len(documents):
            stop = min(int(np.searchsorted(ends, written + ROW_GROUP_BYTES)) + 1, len(documents))
            self._writer_for(documents.schema).write_table(documents.slice(start, stop - start))
            self._size += int(ends[stop - 1]) - written
            start, written = stop, int(ends[stop - 1])

    def close(self) -> None:
        if self._writer:
            self._writer.close()
        self._writer, self._size = None, 0

    def discard(self) -> None:
        self.close()
        while self._paths:
            self._paths.pop().unlink()

    def _writer_for(self, schema: pa.Schema) -> pq.ParquetWriter:
        if self._writer is None or self._size >= SHARD_BYTES or self._writer.schema != schema:
            self.close()
            path = self._folder / f"{len(self._paths):05d}.parquet"
            self._writer = _open_writer(path, schema)
            self._paths.append(path)
        return self._writer
