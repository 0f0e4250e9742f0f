"""Rows from CSV and TSV. Arrow reads the regular blocks; the csv module takes over at an irregular one."""

import csv
import io
import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as pv

from dw2v_core.corpus.reading import streams
from dw2v_core.corpus.reading.cells import unique_names
from dw2v_core.corpus.reading.columns import HEADER_ROWS, find_header
from dw2v_core.corpus.reading.report import EXTRA_CELLS, Report
from dw2v_core.errors import Dw2vError
from dw2v_core.settings import Settings

SEPARATORS = ",\t;|"
_SAMPLE_CHARACTERS = 1 << 18


def delimited_chunks(file: IO[bytes], name: str, settings: Settings, report: Report) -> Iterator[pa.Table]:
    # The default limit is shorter than some speeches, and there is no setting for a single reader.
    csv.field_size_limit(max(csv.field_size_limit(), streams.MAX_DOCUMENT_BYTES))
    blocks = streams.blocks(file, name, settings.encoding)
    first = next(blocks, "")
    if not first.strip():
        return
    separator, names, line = _layout(first[:_SAMPLE_CHARACTERS], settings)
    pending = "".join(first.split("\n", line)[line:]) or next(blocks, "")
    while pending:
        end = _last_row_end(pending)
        table = _regular(pending[:end], separator, names) if end else None
        if table is None:
            lines = (text for block in itertools.chain([pending], blocks) for text in io.StringIO(block))
            yield from _tables(_rows(lines, separator, len(names), name, line), names, name, report)
            return
        yield table
        line += pending.count("\n", 0, end)
        pending = pending[end:] + next(blocks, "")


def _layout(sample: str, settings: Settings) -> tuple[str, list[str], int]:
    """The separator under which some row looks most like a header, that row, and the line it ends on."""
    layouts = []
    for separator in SEPARATORS:
        reader = csv.reader(io.StringIO(sample), delimiter=separator, skipinitialspace=True)
        rows = [(row, reader.line_num) for row in itertools.islice(reader, HEADER_ROWS)]
        position, (known, width) = find_header([row for row, _ in rows], settings)
        header, line = rows[position]
        fitting = sum(len(row) == len(header) for row, _ in rows)
        layouts.append(((known, width > 1, fitting, width), (separator, unique_names(header), line)))
    return max(layouts, key=lambda layout: layout[0])[1]


def _last_row_end(block: str) -> int:
    """The last line end outside quotes; 0 if there is none."""
    end, quotes = len(block), block.count('"')
    while quotes % 2:
        start = block.rfind("\n", 0, block.rfind('"', 0, end)) + 1
        end, quotes = start, quotes - block.count('"', start, end)
    return end


def _regular(block: str, separator: str, names: list[str]) -> pa.Table | None:
    # Arrow accepts a stray quote and swallows the rows after it, so the quoting is checked first.
    gap = re.escape(separator)
    cell = f'(?:"(?:[^"]|"")*"|[^" {gap}\n][^"{gap}\n]*| [^"{gap}\n]*|)'
    data = block.encode()
    if '"' in block:
        pattern = rf"\A{cell}(?:[{gap}\n]{cell})*\z"
        if not pc.match_substring_regex(pa.scalar(data), pattern).as_py():
            return None
    try:
        return pv.read_csv(
            pa.BufferReader(data),
            pv.ReadOptions(use_threads=False, block_size=len(data) + 1, column_names=names),
            pv.ParseOptions(delimiter=separator, newlines_in_values=True),
            pv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
    except pa.ArrowInvalid:
        return None


def _rows(lines: Iterator[str], separator: str, width: int, name: str, line: int) -> Iterator[list[str]]:
    """Strict CSV, except that a line with stray quotes is accepted if it makes a whole row by itself."""
    taken: list[str] = []
    returned: deque[str] = deque()

    def feed() -> Iterator[str]:
        while text := returned.popleft() if returned else next(lines, ""):
            taken.append(text)
            yield text

    while True:
        try:
            for row in csv.reader(feed(), delimiter=separator, strict=True, skipinitialspace=True):
                # In unquoted TSV, a quote may seem to close many rows later.
                if separator == "\t" and len(taken) > 1 and all(t.count("\t") == width - 1 for t in taken):
                    raise csv.Error
                line += len(taken)
                taken.clear()
                yield row
            return
        except csv.Error:
            line += 1
            yield _lone_row(taken[0].rstrip("\n"), separator, width, f"line {line} of {name}")
            returned.extendleft(reversed(taken[1:]))
            taken.clear()


def _lone_row(text: str, separator: str, width: int, place: str) -> list[str]:
    if (separator == "\t" or text.count('"') % 2 == 0) and len(row := text.split(separator)) == width:
        return row
    for escape in ("\\", None):
        row = next(csv.reader([text + "\n"], delimiter=separator, escapechar=escape, skipinitialspace=True))
        if len(row) == width and not row[-1].endswith("\n"):
            return row
    raise Dw2vError(
        f"A quotation mark on {place} is not closed properly: {text[:60]!r}. "
        'Put quotes around the whole cell, and double those inside it ("").'
    )


def _tables(rows: Iterable[list[str]], names: list[str], name: str, report: Report) -> Iterator[pa.Table]:
    width, size = len(names), 0
    batch: list[list[str]] = []
    for row in rows:
        if any(cell.strip() for cell in row[width:]):
            report.skip(EXTRA_CELLS, 1, [f"{', '.join(row)[:40]!r} in {name}"])
        elif row:
            batch.append(row[:width] + [""] * (width - len(row)))
            size += sum(map(len, row)) + 20 * width
        if size > streams.BLOCK_BYTES:
            yield _table(batch, names)
            batch, size = [], 0
    if batch:
        yield _table(batch, names)


def _table(rows: list[list[str]], names: list[str]) -> pa.Table:
    return pa.table([pa.array(column, pa.string()) for column in zip(*rows, strict=True)], names=names)
