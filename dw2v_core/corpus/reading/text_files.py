"""Text files as rows: each is one document, dated by its name or folder."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import IO

import pyarrow as pa

from dw2v_core.corpus.reading import cells, streams

FILE = "\0file"  # the column that carries each row's file name; no real heading can clash with it
_COLUMNS = ["text", "date", "name", "folder", FILE]


def text_chunks(
    files: Iterable[tuple[str, IO[bytes]]], dates: Mapping[str, str | None], encoding: str
) -> Iterator[pa.Table]:
    rows, size = [], 0
    for name, file in files:
        with streams.explained(name, encoding):
            advice = "Split it into several files."
            data = streams.read_whole(streams.unpacked(file, name), name, streams.MAX_DOCUMENT_BYTES, advice)
            text = streams.decoded(data, encoding).strip()
        path = streams.without_compression(name)
        words = " ".join(word for word in re.split(r"[-_.\s]+", path.stem) if not word.isdigit())
        rows.append((text, dates[name], words, path.parent.name, name))
        if (size := size + len(data)) >= streams.BLOCK_BYTES:
            yield _table(rows)
            rows, size = [], 0
    if rows:
        yield _table(rows)


def _table(rows: Iterable[tuple[str | None, ...]]) -> pa.Table:
    return pa.table([cells.from_values(column) for column in zip(*rows, strict=True)], names=_COLUMNS)
