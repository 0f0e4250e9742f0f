"""Rows from CSV and TSV."""

import csv
import io
import itertools
import re
from collections.abc import Iterator
from typing import IO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv as pv

from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError
from dw2v_core.reading import streams
from dw2v_core.reading.cells import from_rows, unique_names
from dw2v_core.reading.columns import HEADER_ROWS, find_header
from dw2v_core.reading.report import EXTRA_CELLS, Report

SEPARATORS = ",\t;|"
_TOP_LINES = 4 * HEADER_ROWS
# Short names with no space after their separator, which a line of prose would have.
_HEADINGS = re.compile(r'^(?:""|"?[^\W\d][^,\t;|\n]{0,60})?([,\t;|])(?:[^\s,;|][^,\t;|\n]{0,80}(?:\1+|$))+$', re.M)
# R parts cells with spaces by default. Bare headings could be a title, so quotes or numbered rows must follow.
_SPACED = re.compile(r'"[^"\n]*"(?: "[^"\n]+")+\n|(?P<bare>[\w.]+(?: [\w.]+)+)\n(?:(?P<counted>1 .*\n2 )|.*")')

# The default limit is shorter than some speeches, and there is no setting for a single reader.
csv.field_size_limit(max(csv.field_size_limit(), streams.MAX_WHOLE_FILE_BYTES))


def is_delimited(head: str, settings: Settings) -> bool:
    """Whether a file opens with headings: usual ones, those asked for, or several with rows as wide below."""
    spaced = _SPACED.match(head)
    if not (found := spaced or _HEADINGS.search("\n".join(line[:4000] for line in head.split("\n", 5)[:5]))):
        return False
    reader = csv.reader(io.StringIO(head.replace('\\"', "")), delimiter=" " if spaced else found[1])
    rows = list(itertools.islice(filter(None, reader), 6))
    position, (known, width) = find_header(rows[:1] if spaced else rows, settings)
    if spaced:
        even = all(len(row) - width in (0, 1) for row in rows[:5])
        return not spaced["bare"] or (even and len(rows) > 4) or (known > 1 and (even or bool(spaced["counted"])))
    regular = len(rows) > 2 and all(len(row) >= width for row in rows[1:-1])
    return known > 1 or (position == 0 and found.start() == 0 and width + known + bool(settings.text) > 3 and regular)


def delimited_chunks(file: IO[bytes], name: str, settings: Settings, report: Report) -> Iterator[pa.Table]:
    blocks, pending = streams.blocks(file, name, settings.encoding), b""
    while pending.count(b"\n") < _TOP_LINES and (block := next(blocks, b"")):
        pending += block
    if not pending:
        return
    top = list(itertools.islice(io.BytesIO(pending), _TOP_LINES))
    separator, names, line = find_layout([each.decode() for each in top], settings)
    pending = pending[sum(map(len, top[:line])) :]
    while (end := _last_row_end(pending)) and (table := _regular(pending[:end], separator, names)) is not None:
        yield table
        line, pending = line + pending.count(b"\n", 0, end), pending[end:] + next(blocks, b"")
    lines = (each.decode() for block in itertools.chain([pending], blocks) for each in io.BytesIO(block))
    yield from from_rows(_fitted(_rows(lines, separator, len(names), name, line), len(names), name, report), names)


def _fitted(rows: Iterator[list[str]], width: int, name: str, report: Report) -> Iterator[list[str]]:
    for row in filter(None, rows):
        if "".join(row[width:]).strip():
            report.skip(EXTRA_CELLS, 1, [f"{', '.join(row)[:40]!r} in {name}"])
        else:
            yield (row + [""] * width)[:width]


def _last_row_end(block: bytes) -> int:
    """The last line end outside quotes; 0 if there is none."""
    end, quotes = len(block), block.count(b'"')
    while quotes % 2:
        start = block.rfind(b"\n", 0, block.rfind(b'"', 0, end)) + 1
        end, quotes = start, quotes - block.count(b'"', start, end)
    return end


def _regular(data: bytes, separator: str, names: list[str]) -> pa.Table | None:
    """Arrow reads five times as fast as `csv`, but accepts a stray quote and swallows the rows after it."""
    gap = re.escape(separator)
    cell = f'(?:"(?:[^"]|"")*"|[^" {gap}\n][^"{gap}\n]*| [^"{gap}\n]*|)'
    if not pc.match_substring_regex(pa.scalar(data), rf"\A{cell}(?:[{gap}\n]{cell})*\z").as_py():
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


def find_layout(top: list[str], settings: Settings) -> tuple[str, list[str], int]:
    """The separator under which some row looks most like a header, that row, and the line it ends on."""
    layouts = []
    for separator in SEPARATORS + " " * bool(_SPACED.match("".join(top[:3]))):
        reader = csv.reader(top, delimiter=separator, skipinitialspace=True)
        rows = [(row, reader.line_num) for row in itertools.islice(reader, HEADER_ROWS)]
        position, (known, width) = find_header([row for row, _ in rows], settings)
        header, line = rows[position]
        if _has_row_names(header, rows[position + 1 :], top[line - 1 :], separator):
            header = ["", *header]
        fitting = sum(len(row) >= len(header) and not any(row[len(header) :]) for row, _ in rows)
        layouts.append(((known, width > 1, fitting, width), (separator, unique_names(header), line)))
    return max(layouts, key=lambda layout: layout[0])[1]


def _has_row_names(header: list[str], below: list[tuple[list[str], int]], lines: list[str], separator: str) -> bool:
    """R's `write.table` starts each row with a name, quoted or counting up, and gives that column no heading."""
    rows = [row for row, _ in below if row]
    names = [row[0] for row in rows]
    if any(len(row) <= len(header) for row in rows) or not any(row[-1] for row in rows) or len({*names}) < len(names):
        return False
    # An unquoted comma in each text would make the rows as wide.
    counted = separator in "\t " and names[0] == "1" and all(map(str.isdecimal, names))
    return counted or all(line.startswith('"') for line in lines[:2])


def _rows(lines: Iterator[str], separator: str, width: int, name: str, line: int) -> Iterator[list[str]]:
    """Strict CSV, except that a line with stray quotes is accepted if it makes a whole row by itself."""
    while True:
        ahead, lines = itertools.tee(lines)
        reader, start = csv.reader(ahead, delimiter=separator, strict=True, skipinitialspace=True), line
        try:
            for row in reader:
                taken = list(itertools.islice(lines, start + reader.line_num - line))
                # In unquoted TSV, a quote may seem to close many rows later.
                if separator == "\t" and len(taken) > 1 and all(text.count("\t") >= width - 1 for text in taken):
                    yield from (text.rstrip("\n").split("\t") for text in taken)
                else:
                    yield row
                line += len(taken)
            return
        except csv.Error:
            line += 1
            yield _lone_row(next(lines).rstrip("\n"), separator, width, f"line {line} of {name}")


def _lone_row(text: str, separator: str, width: int, place: str) -> list[str]:
    rows = [text.split(separator)] if separator == "\t" or text.count('"') % 2 == 0 else []
    for escape in ("\\", None):
        rows += csv.reader([text + "\n"], delimiter=separator, escapechar=escape, skipinitialspace=True)
    if text.startswith('"') and '\\"' in text:  # R escapes the quotes inside a quoted cell
        rows.insert(0, rows[-2])
    for row in rows:
        if len(row) >= width and not any(row[width:]) and not row[-1].endswith("\n"):
            return row
    raise Dw2vError(
        f"A quotation mark on {place} is not closed properly: {text[:60]!r}. "
        'Put quotes around the whole cell, and double those inside it ("").'
    )
