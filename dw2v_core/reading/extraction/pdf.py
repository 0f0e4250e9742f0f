"""The text layer of a PDF. Words that a line's end breaks are left for the cleaning to join."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from typing import IO

import pypdfium2 as pdfium

from dw2v_core.reading import report
from dw2v_core.reading.extraction import Document, Unreadable, read_bytes

_PDFIUM = threading.Lock()  # no two threads may call it at once, even for different files
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
_LINE_END_HYPHEN = re.compile("[\x02\ufffe]\n?")  # PDFium's marks for one
_PAGE_NUMBER = re.compile(r"[-–— ]*\d{1,4}[-–— ]*")
_MARGIN_LINES = 2  # at most, at the top and at the foot of a page
# TeX's bitmap fonts do not say what their characters are, so these come as their places in its T1 encoding.
_TEX_LIGATURES = str.maketrans({"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"})
_NO_CHARACTER = re.compile("[\x00-\x08\x0e-\x1a\ue000-\uf8ff\ufffd]")


def read(file: IO[bytes], name: str, encoding: str) -> list[Document]:
    data = read_bytes(file, name)
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as pdf:
            pages = [_lines(pdf, number) for number in range(len(pdf))]
            scans = sum(_is_scan(pdf, number, lines) for number, lines in enumerate(pages))
    except pdfium.PdfiumError as error:
        raise Unreadable(report.LOCKED if error.err_code in _LOCKED else report.DAMAGED) from None
    text = "\n".join(_without_margins(pages)).translate(_TEX_LIGATURES)
    if not _is_text(text):
        raise Unreadable(report.SCANNED)
    usual = min(len(pages) / 5, 2 + len(pages) / 50)  # a cover, plates and blank pages
    unread = f"{scans:,} of {len(pages):,} pages" if scans > usual else ""
    return [Document(_NO_CHARACTER.sub(" ", text), unread=unread)]


def _is_text(text: str) -> bool:
    """A font without a table of its characters gives codes that are no more text than a scan is."""
    return sum(map(str.isalpha, text)) > 4 * len(_NO_CHARACTER.findall(text))


def _is_scan(pdf: pdfium.PdfDocument, number: int, lines: list[str]) -> bool:
    """A scan may bear a few lines of real text, such as the stamp of the library that it was downloaded from."""
    if not _is_text("".join(lines)):
        return True
    if len(lines) > 2 * _MARGIN_LINES:
        return False
    with closing(pdf[number]) as page:
        pictures = [each.get_bounds() for each in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE])]
        covered = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
        return bool(covered > page.get_width() * page.get_height() / 2)


def _lines(pdf: pdfium.PdfDocument, number: int) -> list[str]:
    with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
        text = layer.get_text_range().replace("\r\n", "\n")
    return [line for line in _LINE_END_HYPHEN.sub("-\n", text).split("\n") if line.strip(" ")]


def _without_margins(pages: list[list[str]]) -> Iterator[str]:
    """Page numbers and running heads would be counted on every page, and stand between the halves of a word."""
    running = _running_heads(pages)
    for lines in pages:
        first, stop = 0, len(lines)
        is_margin = [_PAGE_NUMBER.fullmatch(line) or _shape(line) in running for line in lines]
        while first < min(stop, _MARGIN_LINES) and is_margin[first]:
            first += 1
        while stop > max(first, len(lines) - _MARGIN_LINES) and is_margin[stop - 1]:
            stop -= 1
        yield from lines[first:stop]


def _running_heads(pages: list[list[str]]) -> set[str]:
    """Lines in the margins of at least three pages, and seldom elsewhere, as a chapter's title is in the contents."""
    distinct = {tuple(map(_shape, lines)) for lines in pages if len(lines) > 2 * _MARGIN_LINES}
    counts = Counter(line for lines in distinct for line in {*lines[:_MARGIN_LINES], *lines[-_MARGIN_LINES:]})
    inside = Counter(line for lines in distinct for line in lines[_MARGIN_LINES:-_MARGIN_LINES])
    return {line for line, count in counts.items() if count >= 3 + 2 * inside[line]}


def _shape(line: str) -> str:
    return re.sub(r"[\d\s]+", "", line)
