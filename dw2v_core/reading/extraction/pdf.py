"""The text layer of a PDF. Words that a line's end breaks are left for the cleaning to join."""

import re
import threading
from contextlib import closing
from typing import IO

import pypdfium2 as pdfium

from dw2v_core.reading import report
from dw2v_core.reading.extraction import Document, Unreadable, read_bytes

_PDFIUM = threading.Lock()  # no two threads may call it at once, even for different files
_LOCKED = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
_LINE_END_HYPHEN = re.compile("[\x02\ufffe]\n?")  # PDFium's marks for one
_NUMBER = r"[-–— ]*\d{1,4}[-–— ]*"
_PAGE_NUMBER = re.compile(rf"\A{_NUMBER}\n|\n{_NUMBER}\Z")  # it would stand between the halves of a broken word
# TeX's bitmap fonts do not say what their characters are, so these come as their places in its T1 encoding.
_TEX_LIGATURES = str.maketrans({"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"})
_NO_CHARACTER = re.compile("[\x00-\x08\x0e-\x1a\ue000-\uf8ff\ufffd]")


def read(file: IO[bytes], name: str, encoding: str) -> list[Document]:
    data = read_bytes(file, name)
    try:
        with _PDFIUM, closing(pdfium.PdfDocument(data)) as pdf:
            pages = [_page_text(pdf, number) for number in range(len(pdf))]
    except pdfium.PdfiumError as error:
        raise Unreadable(report.LOCKED if error.err_code in _LOCKED else report.DAMAGED) from None
    text = "\n".join(pages).translate(_TEX_LIGATURES)
    # A font without a table of its characters gives codes that are no more text than a scan is.
    if sum(map(str.isalpha, text)) <= 4 * len(_NO_CHARACTER.findall(text)):
        raise Unreadable(report.SCANNED)
    return [Document(_NO_CHARACTER.sub(" ", text))]


def _page_text(pdf: pdfium.PdfDocument, number: int) -> str:
    with closing(pdf[number]) as page, closing(page.get_textpage()) as layer:
        text = layer.get_text_range().replace("\r\n", "\n")
    return _PAGE_NUMBER.sub("", _LINE_END_HYPHEN.sub("-\n", text).strip(" \n"))
