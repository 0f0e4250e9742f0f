"""The text of Word, PDF, HTML, TEI and caption files: a module for each, with a function `read`."""

import importlib
from typing import IO, NamedTuple

from dw2v_core.reading import streams

# Each suffix's module. Of two files with the same name, the one that comes first here is read: its text is cleaner.
READERS = {
    ".tei": "tei",
    ".xml": "tei",
    ".docx": "word",
    ".xhtml": "web_page",
    ".html": "web_page",
    ".htm": "web_page",
    ".vtt": "captions",
    ".srt": "captions",
    ".pdf": "pdf",
}


class Document(NamedTuple):
    text: str
    date: str | None = None  # as its content states it; a file's properties only tell when it was saved
    unread: str = ""  # how much of it is a scan, such as "3 of 8 pages"


class Unreadable(Exception):
    """The file is left out, and the rest are read. The argument is one of the reasons in `report`."""


def extract(file: IO[bytes], name: str, encoding: str) -> list[Document]:
    """A reader is imported on first use, because its library would slow every start."""
    if reader := READERS.get(streams.extension(name)):
        return importlib.import_module(f"{__name__}.{reader}").read(file, name, encoding)
    return [Document(read_text(file, name, encoding))]


def read_bytes(file: IO[bytes], name: str) -> bytes:
    return streams.read_whole(streams.pieces(file), name, "Split it into several files.")


def read_text(file: IO[bytes], name: str, encoding: str) -> str:
    return streams.read_whole(streams.blocks(file, name, encoding), name, "Split it into several files.").decode()
