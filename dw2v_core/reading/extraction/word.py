"""Word documents: the body with its tables and text boxes, then the notes. Tracked changes count as accepted."""

import io
from collections.abc import Iterator
from typing import IO

from lxml import etree

from dw2v_core.reading import archives, report, streams
from dw2v_core.reading.extraction import Document, Unreadable, read_bytes
from dw2v_core.reading.extraction.markup import LINE, PARAGRAPH, lay_out, parse_xml

MAX_PART_BYTES = 128 << 20  # a small file can unpack to this, and its tree takes many times as much memory
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # the container of an encrypted document, and of an old .doc
_NOTES = ("word/footnotes.xml", "word/endnotes.xml")
# Fallback repeats a text box for older programs, and rt is a reading aid above a word.
_UNSEEN = ("del", "moveFrom", "Fallback", "rt", "pPr")
_CHARACTERS = {"tab": " ", "ptab": " ", "sym": " ", "br": LINE, "cr": LINE, "noBreakHyphen": "-"}


def read(file: IO[bytes], name: str, encoding: str) -> list[Document]:
    data = read_bytes(file, name)
    if data.startswith(_COMPOUND_FILE):
        raise Unreadable(report.LOCKED)
    try:
        with archives.zip_members(io.BytesIO(data), name) as parts:
            links = _parse(parts, "_rels/.rels", name)
            targets = {each.get("Type", "").rpartition("/")[2]: each.get("Target", "") for each in links}
            names = [targets["officeDocument"].lstrip("/"), *(each for each in _NOTES if each in parts)]
            text = PARAGRAPH.join(text for part in names for text in _paragraphs(_parse(parts, part, name)))
    except streams.LimitError:
        raise
    except (KeyError, NotImplementedError, ValueError, *streams.DAMAGE):
        raise Unreadable(report.DAMAGED) from None
    return [Document(lay_out(text.replace("\u00ad", "")))]


def _parse(parts: streams.Files, part: str, name: str) -> etree._Element:
    with parts[part]() as file:
        data = file.read(MAX_PART_BYTES + 1)
    if len(data) > MAX_PART_BYTES:
        raise streams.too_large(f"Unpacked, the text of {name}", MAX_PART_BYTES, "Split it into several files.")
    return parse_xml(data)


def _paragraphs(root: etree._Element) -> Iterator[str]:
    """A text box follows the paragraph that holds it, since its anchor may lie inside a word."""
    if root.find(".//altChunk") is not None:  # HTML or RTF, which Word converts when it opens the file
        raise Unreadable(report.EMBEDDED)
    etree.strip_elements(root, *_UNSEEN)
    return map(_text, root.iter("p"))


def _text(element: etree._Element) -> str:
    if element.tag == "t":
        return element.text or ""
    if element.tag == "r" and _is_hidden(element):
        return ""
    text = _CHARACTERS.get(element.tag) or "".join(_text(child) for child in element if child.tag != "p")
    if text[:1].isdigit() and "superscript" in element.xpath("rPr/vertAlign/@*"):
        return " " + text  # a note's number is no part of the word before it
    return text


def _is_hidden(run: etree._Element) -> bool:
    vanish = run.find("rPr/vanish")
    return vanish is not None and {"0", "false", "off"}.isdisjoint(vanish.values())
