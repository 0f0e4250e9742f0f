"""Which file is what, by its name and its first bytes."""

import io
import re
from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path, PurePosixPath
from typing import IO

import pyarrow as pa
import pyarrow.parquet as pq

from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError, listed, named
from dw2v_core.reading import cells, companions, streams
from dw2v_core.reading.delimited import delimited_chunks, is_delimited
from dw2v_core.reading.exports import refuse_export
from dw2v_core.reading.extraction import READERS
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
_RECIPES = "For Nexis, CoNLL-U and the like, see the recipes in docs/corpora.md."
SUPPORTED = (
    "dw2v reads CSV, TSV, JSON, JSON Lines, Parquet, Excel, .txt, Word (.docx), PDF, HTML, TEI, VTT and SRT files, "
    f"also in zip or tar. {_RECIPES}"
)
_CATALOGUE_ROW_BYTES = 1000  # on average; longer rows hold the texts themselves
_TO_CONVERT = (".doc", ".rtf", ".odt", ".pages", ".wpd")
# The kinds of file that are not read, each with what to say.
_LEFT_OUT = {
    "other": "Left out files of other kinds: {}.",
    "about": "Left out {}, as being about the corpus.",
    "convert": "Cannot read the format of {}. Save each as .docx, as `soffice --convert-to docx` does for many.",
    "xml": "Cannot read {}: of XML, only TEI is read. Make a table of its texts and dates.",
}

_ABOUT = re.compile(r"read_?me(?![a-z]).*|licen[cs]e|copying|citation", re.IGNORECASE)
_CODEBOOK = re.compile(r"code[-_ ]?book|data[-_ ]dictionary", re.IGNORECASE)
_TEI_START = re.compile(r"<(?:\w+:)?(?:TEI|teiCorpus)[\s>.]")
_JSON_START = re.compile(r'\s*\[?\s*\{\s*"')
_DATED_ROW = r'(?:"?\d+"?[ \t,])?"?[12]\d{3}(?:-\d\d-\d\d"?\t|(?:-\d\d-\d\d)?"?[ \t,]")'
_NO_PROSE = {
    "a word to a line, with its grammar": r"\n1(?:\t[^\t\n]+){9}\n2\t",
    "dated rows, but no first row to name their columns": rf"\A(?:\n{_DATED_ROW}.*){{3}}",
    "XML (end the name of a TEI file in .xml)": r"<teiHeader",
}


def is_hidden(name: str) -> bool:
    """Also what macOS and Office leave behind."""
    return any(part.startswith((".", "~$", "__MACOSX")) and part != ".." for part in name.split("/"))


def is_xml(name: str) -> bool:
    return READERS.get(streams.extension(name)) == "tei"


def follows_encoding(name: str) -> bool:
    """Whether `encoding` decides how the file is read. Most formats state their own."""
    return READERS.get(streams.extension(name), "captions") == "captions"


def sort_files(files: streams.Files, given: set[str], settings: Settings) -> tuple[list[str], list[str], list[str]]:
    """The tables and archives to read, the text files, and notes on the rest. Those `given` by name are all read."""
    names = [name for name in files if name in given or not is_hidden(name)]
    saved = companions.saved_page_parts(names) - given
    names = [name for name in names if name not in saved]
    any_known = sum(streams.extension(name) in READERS for name in names) > 1
    any_known |= any(streams.extension(name) in (*TABLES, *TEXT) and not _ABOUT.match(name) for name in names)
    kinds: dict[str, list[str]] = defaultdict(list)
    for name in names:
        # A copy such as a.csv.bak must not double a.csv.
        is_spare = any_known and name not in given and streams.extension(name) not in ("", ".dat", *TEXT)
        kinds[_kind(files, name, name in given, is_spare, settings)].append(name)
    tables, archives, texts = kinds["table"], kinds["archive"], kinds["text"]
    if unknown := [name for name in kinds["other"] if name in given]:
        raise Dw2vError(f"Cannot tell what {unknown[0]} is. Rename or convert it. {SUPPORTED}")
    notes = []
    for kind, sentence in _LEFT_OUT.items():
        if refused := [name for name in kinds[kind] if name in given]:
            raise Dw2vError(sentence.format(listed(refused, 3)))
        notes += [sentence.format(listed(kinds[kind], 3))] if kinds[kind] else []
    if saved:
        notes.append(f"Left out what a browser saved beside the pages: {listed(sorted(saved), 3)}.")
    dated = sum(map(bool, file_dates(texts).values()))
    can_be_dated = settings.metadata or re.search(r"\d{4}", "".join(texts))
    if len(files) == 1 and given and (settings.text or not can_be_dated):  # it can only be of use as a table
        tables, texts = tables + texts, []
    join = f"To take the text files' dates or groups from a table, give it to {named('metadata')}."
    are_catalogues = bool(texts and (settings.metadata or dated > len(tables) or _paired(tables, texts)))
    if documents := kinds["document"]:
        are_catalogues = are_catalogues or _describe(files, tables, documents, settings)
        has_rows = tables and (settings.text or not are_catalogues or not given.isdisjoint(tables))
        documents = _choose_documents(documents, texts, archives + (tables if has_rows else []), given, notes)
        dated += len(documents)
        chosen = {*texts, *documents}
        texts = [name for name in names if name in chosen]  # a tar is read in its own order
    if tables and texts:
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


def _choose_documents(
    documents: list[str], texts: list[str], corpora: list[str], given: set[str], notes: list[str]
) -> list[str]:
    """The formatted documents to read. Beside `corpora`, tables or archives of text, they are its papers or scans."""
    if corpora and (beside := [name for name in documents if name not in given]):
        notes.append(
            f"Read {listed(corpora, 3)} and left out {listed(beside, 3)}. "
            "To read those documents, name them, or put them in a folder of their own."
        )
        documents = [name for name in documents if name in given]
    if twins := set(companions.twins(documents, texts)) - given:
        notes.append(f"Left out {listed(sorted(twins), 3)}, since a file of the same name is read in another format.")
        documents = [name for name in documents if name not in twins]
    if texts and (added := [name for name in documents if name not in given]):
        notes.append(f"Read {listed(added, 3)} as well as the text files. Move away any that are not in the corpus.")
    return documents


def _describe(files: streams.Files, tables: list[str], documents: list[str], settings: Settings) -> bool:
    """Whether the tables can be catalogues of the documents, with a short row or so for each, and not a corpus."""
    # yt-dlp describes each video beside its captions, and an archive may hold a copy of the metadata table.
    known = (".info.json", Path(settings.metadata).name) if settings.metadata else ".info.json"
    tables = [name for name in tables if not name.endswith(known)]
    if len(tables) >= len(documents):
        return False
    rows = size = 0
    for name in tables:
        with suppress(Dw2vError), closing(table_chunks(files, name, settings, Report(name))) as chunks:
            for chunk in chunks:
                rows, size = rows + len(chunk), size + chunk.nbytes
                if rows > 2 * len(documents):
                    return False
    return size <= _CATALOGUE_ROW_BYTES * rows


def _kind(files: streams.Files, name: str, is_given: bool, is_spare: bool, settings: Settings) -> str:
    extension = streams.extension(name)
    if extension in (*TABLES, *ARCHIVES):
        return "table" if extension in TABLES else "archive"
    if not is_given and _ABOUT.fullmatch(streams.without_compression(name).stem):
        return "about"
    if extension in _TO_CONVERT:
        return "convert"
    if extension in READERS:
        return _document_kind(files, name, is_given)
    if is_spare:
        return "other"
    with streams.opened(files, name) as file:
        head = streams.head(file)
    if extension in TEXT:  # before it can be taken for a table
        refuse_export(name, head)
    for content, pattern in _NO_PROSE.items():
        if extension in TEXT and re.search(pattern, "\n" + head):
            raise Dw2vError(f"{name} is not one plain text: it holds {content}. Make a table of it. {_RECIPES}")
    if _JSON_START.match(head) or head.startswith("PAR1") or is_delimited(head, settings):
        return "table"
    return "text" if extension in TEXT else "other"


def _document_kind(files: streams.Files, name: str, is_given: bool) -> str:
    if not is_given and _CODEBOOK.search(PurePosixPath(name).name):
        return "about"
    if is_xml(name):
        with streams.opened(files, name) as file:
            return "document" if _TEI_START.search(streams.head(file)) else "xml"
    return "document"


def _paired(tables: list[str], texts: list[str]) -> bool:
    """Whether each table is named after a text file, as a-meta.tsv is after a.txt."""
    stems = {PurePosixPath(name).stem for name in texts}
    own = (PurePosixPath(name).stem for name in tables)
    return all(stem in stems or re.sub(r"(?i)[-_. ]meta.*", "", stem) in stems for stem in own)


def table_chunks(files: streams.Files, name: str, settings: Settings, report: Report) -> Generator[pa.Table]:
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
