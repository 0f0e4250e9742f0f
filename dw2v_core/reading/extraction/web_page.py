"""HTML: the text that a browser shows."""

import io
import re
from typing import IO

from lxml import etree
from w3lib.encoding import html_body_declared_encoding, read_bom

from dw2v_core.reading import report
from dw2v_core.reading.extraction import Document, Unreadable, read_bytes, read_text
from dw2v_core.reading.extraction.markup import LINE, PARAGRAPH, lay_out

_UNSEEN = frozenset(
    {"title", "script", "style", "template", "svg", "select", "datalist", "nav", "rt", "rp"}
    | {"noscript", "noframes", "iframe", "audio", "video", "canvas"}  # their text is for browsers that lack them
)
# A script reveals a hidden page. The others have no end tag, but libxml2 puts all that follows inside them.
_NEVER_HIDING = ("html", "body", "embed", "source", "track", "wbr")
_BLOCKS = (
    "address article aside blockquote body button caption center dd details dialog div dl dt fieldset figcaption "
    "figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main menu ol p pre section summary table textarea tr ul"
)
_AROUND = dict.fromkeys(_BLOCKS.split(), PARAGRAPH) | {"td": " ", "th": " ", "img": " ", "input": " "}
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_END_OF_PAGE = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)  # browsers read on after it, but libxml2 may not
_EMPTY_IN_XHTML = re.compile(r"<(?:script|style|title|textarea|iframe)\b[^<>]*/>")  # in HTML it would never close


class _Text:
    """Receives the parser's events. With no tree, old pages that never close their tags meet no limit of depth."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._unseen_depth = self._pre_depth = 0
        self._is_raised = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        is_hidden = "hidden" in attributes and attributes["hidden"] != "until-found"  # which only folds a section
        is_hidden |= bool(_HIDING_STYLE.search(attributes.get("style", "")))
        if self._unseen_depth or tag in _UNSEEN or (is_hidden and tag not in _NEVER_HIDING):
            self._unseen_depth += 1
        else:
            self._pre_depth += tag == "pre"
            self._is_raised |= tag == "sup"
            self._pieces.append(LINE if tag == "br" else _AROUND.get(tag, ""))

    def end(self, tag: str) -> None:
        if self._unseen_depth:
            self._unseen_depth -= 1
        else:
            self._pre_depth -= tag == "pre"
            self._pieces.append(_AROUND.get(tag, ""))

    def data(self, text: str) -> None:
        if self._is_raised and text[:1].isdigit():  # a note's number is no part of the word before it
            text = " " + text
        self._is_raised = False
        if not self._unseen_depth:
            self._pieces.append(text.replace("\n", LINE) if self._pre_depth else text)

    def close(self) -> str:
        return lay_out("".join(self._pieces).replace("\u00ad", ""))


def read(file: IO[bytes], name: str, encoding: str) -> list[Document]:
    source = _decode(read_bytes(file, name), name, encoding)
    source = _EMPTY_IN_XHTML.sub("", _END_OF_PAGE.sub("", source))
    source = re.sub("(?i)</br>", "<br>", source)  # as browsers read it
    parser = etree.HTMLParser(target=_Text(), encoding="utf-8", huge_tree=True)
    return [Document(etree.fromstring(source.encode(), parser) if source.strip() else "")]


def _decode(data: bytes, name: str, encoding: str) -> str:
    """`encoding` is for a page that declares none."""
    declared = html_body_declared_encoding(data)
    if declared and declared.startswith("utf-16"):  # HTML's rule, since the declaration itself was legible as ASCII
        declared = "utf-8"
    if declared := read_bom(data)[0] or declared:
        try:
            return data.decode(declared).removeprefix("\ufeff")
        except UnicodeError:
            raise Unreadable(report.MISDECLARED) from None
    return read_text(io.BufferedReader(io.BytesIO(data)), name, encoding)
