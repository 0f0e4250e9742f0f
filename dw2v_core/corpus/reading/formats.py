"""Which reader a file's name calls for."""

import io
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from dw2v_core.corpus.reading import cells, streams
from dw2v_core.corpus.reading.delimited import delimited_chunks
from dw2v_core.corpus.reading.file_dates import date_in_path, file_dates
from dw2v_core.corpus.reading.json_rows import json_chunks
from dw2v_core.corpus.reading.report import Report
from dw2v_core.corpus.reading.spreadsheets import spreadsheet_chunks
from dw2v_core.settings import Settings

TEXT = (".txt", ".text", ".md")
JSON = (".json", ".jsonl", ".ndjson")
PARQUET = (".parquet", ".pq")
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (".csv", ".tsv", ".tab", *JSON, *PARQUET, *SPREADSHEETS)
ARCHIVES = (".zip", ".tar", ".tgz", ".tbz2", ".txz")
SUPPORTED = "dw2v reads CSV, TSV, JSON, JSON Lines, Parquet, Excel and .txt files, also in zip or tar archives."

_NOT_CORPUS = re.compile(r"(read_?me|licen[cs]e|copying|citation)(?![a-z])", re.IGNORECASE)


def is_clutter(name: str) -> bool:
    """Hidden files, macOS and Office leftovers, and READMEs."""
    path = PurePosixPath(name)
    hidden = any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in path.parts)
    about = _NOT_CORPUS.match(path.name) and streams.extension(name) not in TABLES
    return hidden or bool(about and (path.name.lower().startswith("read") or not date_in_path(name)))


def sort_files(names: list[str]) -> tuple[list[str], list[str], list[str]]:
    """The tables and the text files to read from a folder or archive, and notes on the rest."""
    texts = [name for name in names if streams.extension(name) in TEXT]
    tables = [name for name in names if streams.extension(name) in (*TABLES, *ARCHIVES)]
    notes = []
    if others := sorted(set(names) - {*texts, *tables}):
        notes.append(f"Left out files of other kinds: {some(others)}.")
    # A table beside many dated text files is their catalogue, not more text.
    catalogues = [name for name in tables if streams.extension(name) in TABLES]
    dated = sum(map(bool, file_dates(texts).values()))
    if catalogues and texts and not dated:
        notes.append(f"Left out text files with no date in their names: {some(texts)}.")
        texts = []
    elif catalogues and dated > len(catalogues):
        notes.append(f"Read the text files and left out {some(catalogues)}. To read a table, name it directly.")
        tables = [name for name in tables if streams.extension(name) in ARCHIVES]
    return tables, texts, notes


def some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3:,} more" if len(names) > 3 else "")


def table_chunks(file: IO[bytes], name: str, settings: Settings, report: Report) -> Iterator[pa.Table]:
    extension = streams.extension(name)
    with streams.explained(name, settings.encoding):
        stream = streams.unpacked(file, name)
        if extension in JSON:
            yield from json_chunks(stream, name, settings.encoding, report)
        elif extension in SPREADSHEETS:
            yield from spreadsheet_chunks(stream, name, settings, report)
        elif extension in PARQUET:
            if stream is not file:  # Parquet is read from its end
                stream = io.BytesIO(streams.read_whole(stream, name, streams.MAX_WHOLE_FILE_BYTES, "Unpack it."))
            yield from _parquet_chunks(stream, name, settings.encoding)
        else:
            yield from delimited_chunks(stream, name, settings, report)


def _parquet_chunks(file: IO[bytes], name: str, encoding: str) -> Iterator[pa.Table]:
    parquet = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    for index in range(parquet.num_row_groups):
        group = parquet.metadata.row_group(index)
        rows = min(group.num_rows * streams.BLOCK_BYTES // max(group.total_byte_size, 1) + 1, 1 << 15)
        for batch in parquet.iter_batches(rows, row_groups=[index], use_threads=False):
            yield cells.from_arrow(pa.table(batch), name, encoding)
