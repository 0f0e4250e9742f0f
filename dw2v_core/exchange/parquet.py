"""All periods in one Parquet table: period, word, count, vector."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dw2v_core.exchange.sources import Source, fill_from, reading
from dw2v_core.model.opened import OpenModel

_KIND = "a table written by dw2v export"


def _schema(dimensions: int) -> pa.Schema:
    vector = pa.list_(pa.float32(), dimensions)
    return pa.schema({"period": pa.string(), "word": pa.string(), "count": pa.int64(), "vector": vector})


def write_parquet(path: Path, model: OpenModel, rows: dict[int, np.ndarray]) -> None:
    """`rows` has the ids of the words to write in each period."""
    size = model.vectors.shape[2]
    with pq.ParquetWriter(path, _schema(size), use_dictionary=["period"]) as writer:
        for period, ids in rows.items():
            counts = pa.nulls(len(ids), pa.int64()) if model.counts is None else model.counts[period, ids]
            vectors = pa.FixedSizeListArray.from_arrays(np.ravel(model.vectors[period, ids]), size)
            columns = [[model.periods[period]] * len(ids), model.names(ids), counts, vectors]
            writer.write_table(pa.table(columns, schema=writer.schema))


@dataclass(frozen=True)
class ParquetPeriod:
    path: Path
    label: str
    size: int

    def dimensions(self) -> int:
        return self.size

    def words(self) -> Iterator[str]:
        return iter(self._column("word").to_pylist())

    def fill(self, target: np.ndarray, rows: Mapping[str, int]) -> None:
        with reading(self.path, _KIND):
            words = list(self.words())
            matrix = pc.list_flatten(self._column("vector")).to_numpy().reshape(len(words), self.size)
        fill_from(matrix, words, target, rows)

    def counts(self) -> dict[str, int]:
        return dict(zip(self.words(), self._column("count").to_pylist(), strict=True))

    def _column(self, name: str) -> pa.ChunkedArray:
        with reading(self.path, _KIND):
            return pq.read_table(self.path, columns=[name], filters=[("period", "=", self.label)])[name]


def parquet_source(path: Path) -> Source:
    with reading(path, _KIND), pq.ParquetFile(path) as file:
        types = {field.name: field.type for field in file.schema_arrow}
        size = getattr(types.get("vector"), "list_size", 0)
        if not size or any(types.get(name) != _schema(size).field(name).type for name in ("period", "word", "count")):
            raise ValueError("it lacks the columns period, word, count and vector, or their types differ")
        table = file.read(["period", "word", "count"])
        if table["period"].null_count or table["word"].null_count:
            raise ValueError("some periods or words are missing")
    labels = table["period"].unique().to_pylist()
    periods = [ParquetPeriod(path, label, size) for label in labels]
    counts = None if table["count"].null_count else lambda period: periods[period].counts()
    return Source("a Parquet table of vectors", labels, [*periods], [path], counts=counts)
