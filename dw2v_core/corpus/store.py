"""A corpus on disk: token ids in period order, and the documents behind them."""

from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from dw2v_core.compute.arrays import blocks, offsets_of, scrambled
from dw2v_core.corpus.facts import CorpusFacts
from dw2v_core.corpus.foreign import foreign_documents
from dw2v_core.corpus.tokenizer import Tokenizer
from dw2v_core.disk import cache, storage
from dw2v_core.disk.mapped_arrays import MappedArray, map_arrays
from dw2v_core.disk.npy import read_array
from dw2v_core.errors import Dw2vError, listed
from dw2v_core.reading import shards

FILES = ("corpus.json", "words.parquet", "left_out.parquet", "tokens.npy", "offsets.npy", "rows.npy", "counts.npy")
METADATA = "meta."


class Corpus:
    """Document i holds `tokens[offsets[i]:offsets[i + 1]]`; period t holds documents `bounds[t]` to `bounds[t + 1]`."""

    tokens = MappedArray[np.ndarray](read_array)
    offsets = MappedArray[np.ndarray](read_array)
    counts = MappedArray[np.ndarray](read_array)
    rows = MappedArray[np.ndarray](read_array)

    def __init__(self, folder: Path) -> None:
        self._lease = cache.Lease(folder)
        self.files = storage.Opened(folder, "corpus.json")
        self.facts = storage.read_record(folder / "corpus.json", CorpusFacts)
        self.periods = self.facts.periods
        self.tokenizer = Tokenizer(**self.facts.tokenizer)
        map_arrays(self)
        self.bounds = offsets_of(np.array(self.facts.documents))
        self._shard_starts = offsets_of(np.array(self.facts.shard_rows))
        self.columns = self.facts.source.columns
        # The user's own tokenizer is not stored. Without it the text cannot be split again, so only tokens are found.
        self.is_searchable = not self.facts.own_tokenizer
        self._coded: dict[str, tuple[np.ndarray, list[str]]] = {}
        self._footers: dict[int, tuple[pq.FileMetaData, np.ndarray]] = {}

    @property
    def folder(self) -> Path:
        return self.files.folder()

    @cached_property
    def words(self) -> list[str]:
        with self.files.reading() as folder:
            return shards.read_table(folder / "words.parquet")["word"].to_pylist()

    @cached_property
    def spellings(self) -> pa.Array:
        """Every word of the text: the vocabulary in its order, then those left out."""
        with self.files.reading() as folder:
            tables = [shards.read_table(folder / name, ["word"]) for name in ("words.parquet", "left_out.parquet")]
        return pa.concat_arrays([table["word"].combine_chunks().cast(pa.large_string()) for table in tables])

    @cached_property
    def joined_phrases(self) -> list[str]:
        """Those that training took for one word."""
        return self.spellings.filter(pc.match_substring(self.spellings, " ")).to_pylist()

    @cached_property
    def dates(self) -> np.ndarray:
        return self.whole_column("date", pa.int32()).to_numpy()[self.rows]

    @cached_property
    def swapped_dates(self) -> np.ndarray:
        """As `dates`, with day and month the other way round where the documents left their order open."""
        return self.whole_column("date_swapped", pa.int32()).to_numpy()[self.rows]

    @cached_property
    def fingerprints(self) -> np.ndarray:
        """A hash of each document's tokens, which exact repeats share."""

        def of_block(block: slice) -> np.ndarray:
            offsets = self.offsets[block.start : block.stop + 1]
            places = np.arange(offsets[0], offsets[-1]) - np.repeat(offsets[:-1], np.diff(offsets))
            sums = np.cumsum(scrambled(places << 32 | self.tokens[offsets[0] : offsets[-1]]))
            return np.diff(np.append(np.uint64(0), sums)[offsets - offsets[0]])

        size = len(self.rows) // (len(self.tokens) // 100_000 + 1) + 1  # whose arrays fit in the processor's cache
        with ThreadPoolExecutor(2) as pool:
            return np.concatenate(list(pool.map(of_block, blocks(len(self.rows), size))))

    @cached_property
    def repeats(self) -> int:
        """How many documents have the very tokens of an earlier one."""
        return int((np.diff(np.sort(self.fingerprints[np.diff(self.offsets) > 0])) == 0).sum())

    @cached_property
    def foreign(self) -> np.ndarray:
        """Whether each document is plainly in another language than the corpus."""
        return foreign_documents(self.tokens, self.offsets, self.words, self.facts.language)

    @cached_property
    def _shards(self) -> list[Path]:
        """Within the folder, which may be a saved copy by the time they are read."""
        with self.files.reading() as folder:
            return [path.relative_to(folder) for path in shards.shard_files(folder / "documents")]

    def period_offsets(self, period: int) -> np.ndarray:
        return self.offsets[self.bounds[period] : self.bounds[period + 1] + 1]

    def document_of(self, positions: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.offsets, positions, side="right") - 1

    def period_of(self, documents: np.ndarray) -> np.ndarray:
        return np.searchsorted(self.bounds, documents, side="right") - 1

    def left_out(self, word: str) -> dict[str, Any] | None:
        """The count of a word that has no vector, and the reason."""
        with self.files.reading() as folder:
            rows = pq.read_table(folder / "left_out.parquet", filters=[("word", "==", word)]).to_pylist()
        return rows[0] if rows else None

    def documents(self, numbers: np.ndarray, columns: list[str] | None = None) -> list[dict[str, Any]]:
        """These documents' text, date, source and metadata. Only the row groups that hold them are read."""
        rows = self.rows[numbers]
        shard_of = np.searchsorted(self._shard_starts, rows, side="right") - 1
        found: dict[int, dict[str, Any]] = {}
        for shard in np.unique(shard_of):
            footer, group_starts = self._footer(shard)
            wanted = np.flatnonzero(shard_of == shard)
            own = rows[wanted] - self._shard_starts[shard]
            group_of = np.searchsorted(group_starts, own, side="right") - 1
            with self.files.reading() as folder, pq.ParquetFile(folder / self._shards[shard], metadata=footer) as file:
                for group in np.unique(group_of):
                    here = group_of == group
                    table = file.read_row_group(group, columns, use_threads=False).take(own[here] - group_starts[group])
                    found.update(zip(wanted[here], table.to_pylist(), strict=True))
        return [found[index] for index in range(len(rows))]

    def column(self, typed: str) -> str:
        """A metadata column's name, in whatever case it was typed."""
        found = next(
            (name for name in [typed, *self.columns] if name in self.columns and name.lower() == typed.lower()), None
        )
        if found is None:
            raise Dw2vError(f"This corpus has no column “{typed}”. It has: {listed(self.columns, 40) or 'none'}.")
        return found

    def metadata(self, column: str, most: int | None = None) -> tuple[np.ndarray, list[str]]:
        """Each document's value in a column as a code (−1 if empty), and the values; none if more than `most`."""
        name = METADATA + self.column(column)
        if name not in self._coded:
            if most and len(self.whole_column(name, pa.string(), 1).unique()) > most + 1:
                return np.array([], np.int32), []
            cells = self.whole_column(name, pa.large_string()).take(self.rows).combine_chunks()
            coded = pc.if_else(pc.equal(cells, ""), None, cells).dictionary_encode()
            self._coded[name] = coded.indices.fill_null(-1).to_numpy(), coded.dictionary.to_pylist()
        codes, values = self._coded[name]
        return (codes[:0], []) if most and len(values) > most else (codes, values)

    def commonest(self, column: str, most: int) -> list[str]:
        """A column's values, those of the most documents first."""
        codes, values = self.metadata(column)
        order = np.argsort(-np.bincount(codes[codes >= 0]), kind="stable")[:most]
        return [values[each] for each in order if values[each]]

    def whole_column(self, name: str, kind: pa.DataType, shard_count: int | None = None) -> pa.ChunkedArray:
        """By row. Some shards may lack a metadata column."""
        parts: list[pa.Array] = []
        with self.files.reading() as folder:
            for shard, path in enumerate(self._shards[:shard_count]):
                with pq.ParquetFile(folder / path, metadata=self._footer(shard)[0]) as file:
                    has = name in file.schema_arrow.names
                    parts += (
                        file.read([name])[name].cast(kind).chunks if has else [pa.nulls(file.metadata.num_rows, kind)]
                    )
        return pa.chunked_array(parts, kind)

    def _footer(self, shard: int) -> tuple[pq.FileMetaData, np.ndarray]:
        if shard not in self._footers:
            with self.files.reading() as folder:
                footer = pq.read_metadata(folder / self._shards[shard])
            sizes = [footer.row_group(group).num_rows for group in range(footer.num_row_groups)]
            self._footers[shard] = footer, offsets_of(np.array(sizes))
        return self._footers[shard]
