"""Which file is what, by its name and its first bytes."""

import io
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError, listed, named
from dw2v_core.reading import cells, streams
from dw2v_core.reading.delimited import delimited_chunks, is_delimited
from dw2v_core.reading.file_dates import file_dates
from dw2v_core.reading.json_rows import json_chunks
from dw2v_core.reading.report import Report
from dw2v_core.reading.spreadsheets import spreadsheet_chunks

TEXT = (".txt", ".text", ".md")
JSON = (".json", ".jsonl", ".ndjson")
PARQUET = (".parquet", ".pq")
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
TABLES = (".csv", ".tsv", ".tab", *JSON, *PARQUET, *SPREADSHEETS)
ARCHIVES = (".zip", ".tar", ".tgz", ".tbz2", ".txz")
_RECIPES = "For Nexis, CoNLL-U, TEI and the like, see the recipes in docs/corpora.md."
SUPPORTED = f"dw2v reads CSV, TSV, JSON, JSON Lines, Parquet, Excel and .txt files, also in zip or tar. {_RECIPES}"

_ABOUT = re.compile(r"read_?me(?![a-z]).*|licen[cs]e|copying|citation", re.IGNORECASE)
_JSON_START = re.compile(r'\s*\[?\s*\{\s*"')
_ARTICLE_MARK = r"\n *(?:\d+ of \d+ DOCUMENTS|End of Document|Document [A-Z]\w{24}|ER(?:  - ?)?\s+(?:PT|TY) [^\n]+)\n"
_DATED_ROW = r'(?:"?\d+"?[ \t,])?"?[12]\d{3}(?:-\d\d-\d\d"?\t|(?:-\d\d-\d\d)?"?[ \t,]")'
_NO_PROSE = {
    "many articles, each with its own date": rf"(?s){_ARTICLE_MARK}.*{_ARTICLE_MARK}",
    "a word to a line, with its grammar": r"\n1(?:\t[^\t\n]+){9}\n2\t",
    "dated rows, but no first row to name their columns": rf"\A(?:\n{_DATED_ROW}.*){{3}}",
    "XML": r"<teiHeader",
}


def is_hidden(name: str) -> bool:
    """Also what macOS and Office leave behind."""
    return any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in name.split("/"))


def sort_files(files: streams.Files, given: set[str], settings: Settings) -> tuple[list[str], list[str], list[str]]:
    """The tables and archives to read, the text files, and notes on the rest. Those `given` by name are all read."""
    names = [name for name in files if name in given or not is_hidden(name)]
    any_known = any(streams.extension(name) in (*TABLES, *TEXT) and not _ABOUT.match(name) for name in names)
    kinds: dict[str, list[str]] = {"table": [], "archive": [], "text": [], "about": [], "other": []}
    for name in names:
        # A copy such as a.csv.bak must not double a.csv.
        is_spare = any_known and name not in given and streams.extension(name) not in ("", ".dat", *TEXT)
        kinds[_kind(files, name, name in given, is_spare, settings)].append(name)
    tables, archives, texts, about, others = kinds.values()
    if unknown := [name for name in others if name in given]:
        raise Dw2vError(f"Cannot tell what {unknown[0]} is. Rename or convert it. {SUPPORTED}")
    notes = [f"Left out files of other kinds: {listed(others, 3)}."] if others else []
    notes += [f"Left out {listed(about, 3)}, as being about the corpus."] if about else []
    dated = sum(map(bool, file_dates(texts).values()))
    can_be_dated = settings.metadata or re.search(r"\d{4}", "".join(texts))
    if len(files) == 1 and given and (settings.text or not can_be_dated):  # it can only be of use as a table
        tables, texts = tables + texts, []
    join = f"To take the text files' dates or groups from a table, give it to {named('metadata')}."
    if tables and texts:
        are_catalogues = settings.metadata or dated > len(tables) or _paired(tables, texts)
        if are_catalogues and given.isdisjoint(tables) and not settings.text:
            notes.append(
                f"Read the text files and left out {listed(tables, 3)}. To read a table, name it directly. {join}"
            )
            tables = []
        elif not dated and given.isdisjoint(texts):
            notes.append(f"Left out text files with no date in their names: {listed(texts, 3)}. {join}")
            texts = []
        else:
            notes.append(
                f"Read both the rows of {listed(tables, 3)} and the whole of {listed(texts, 3)} as documents. {join}"
            )
    for option in ("text",) if settings.metadata else ("text", "date"):
        if texts and getattr(settings, option) not in (None, "", (), "date", ("text",)):
            problem = f"{named(option)} names a column, but there are none in plain text such as {listed(texts, 3)}."
            if not tables and not archives:
                raise Dw2vError(f"{problem} Leave it out, or name a table with .csv at the end. {join}")
            notes.append(problem)
    return tables + archives, texts, notes


def _kind(files: streams.Files, name: str, is_given: bool, is_spare: bool, settings: Settings) -> str:
    extension = streams.extension(name)
    if extension in (*TABLES, *ARCHIVES):
        return "table" if extension in TABLES else "archive"
    if not is_given and _ABOUT.fullmatch(streams.without_compression(name).stem):
        return "about"
    if is_spare:
        return "other"
    with streams.opened(files, name) as file:
        head = streams.head(file)
    for content, pattern in _NO_PROSE.items():
        if extension in TEXT and re.search(pattern, "\n" + head):
            raise Dw2vError(f"{name} is not one plain text: it holds {content}. Make a table of it. {_RECIPES}")
    if _JSON_START.match(head) or head.startswith("PAR1") or is_delimited(head, settings):
        return "table"
    return "text" if extension in TEXT else "other"


def _paired(tables: list[str], texts: list[str]) -> bool:
    """Whether each table is named after a text file, as a-meta.tsv is after a.txt."""
    stems = {PurePosixPath(name).stem for name in texts}
    own = (PurePosixPath(name).stem for name in tables)
    return all(stem in stems or re.sub(r"(?i)[-_. ]meta.*", "", stem) in stems for stem in own)


def table_chunks(files: streams.Files, name: str, settings: Settings, report: Report) -> Iterator[pa.Table]:
    with streams.opened(files, name, settings.encoding) as file:
        extension, head = streams.extension(name), streams.head(file)
        if head.startswith("PK\3\4") or (extension in SPREADSHEETS and not is_delimited(head, settings)):
            yield from spreadsheet_chunks(file, name, settings, report)
        elif extension in PARQUET or head.startswith("PAR1\x15"):
            yield from _parquet_chunks(file, name, settings)
        elif _JSON_START.match(head) or (extension in JSON and not is_delimited(head, settings)):
            yield from json_chunks(file, name, settings.encoding, report)
        else:
            yield from delimited_chunks(file, name, settings, report)


def _parquet_chunks(file: IO[bytes], name: str, settings: Settings) -> Iterator[pa.Table]:
    if not name.lower().endswith(PARQUET):  # it may be packed, and Parquet is read from its end
        file = io.BytesIO(streams.read_whole(streams.pieces(file), name, "Unpack it, and end its name in .parquet."))
    parquet = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    for index, group in enumerate(map(parquet.metadata.row_group, range(parquet.num_row_groups))):
        rows = min(group.num_rows * streams.BLOCK_BYTES // max(group.total_byte_size, 1) + 1, 1 << 15)
        for batch in parquet.iter_batches(rows, row_groups=[index], use_threads=False):
            yield cells.from_arrow(pa.table(batch), name, settings.encoding)
