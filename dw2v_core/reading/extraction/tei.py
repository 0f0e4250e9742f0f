"""TEI: the edited reading of each text, and the date of its source."""

import html.entities
import re
from collections.abc import Iterator
from typing import IO

from lxml import etree

from dw2v_core.reading.dates import last_day, parse_date
from dw2v_core.reading.extraction import Document, read_bytes
from dw2v_core.reading.extraction.markup import LINE, PARAGRAPH, lay_out, parse_xml

_JOIN = "\0"  # removes the white space around it; XML cannot hold this character
_NOT_TEXT = frozenset(
    {"del", "surplus", "fw", "figDesc", "desc", "gap", "metamark", "index", "interpGrp", "spanGrp", "linkGrp", "fs"}
    | {"am", "rt", "witDetail", "wit", "listWit", "listPerson", "listPlace", "binaryObject", "teiHeader", "speaker"}
    | {"formula"}
)
_BLOCKS = (
    "ab argument byline castItem closer dateline div div1 div2 div3 div4 docAuthor docImprint epigraph figure head "
    "item lg list opener p postscript row salute signed sp stage text titlePart trailer u"
)
_AROUND = (
    dict.fromkeys(_BLOCKS.split(), PARAGRAPH)
    | dict.fromkeys(["l", "addrLine", "line"], LINE)
    | dict.fromkeys(["cell", "label", "s", "space", "bibl", "roleDesc"], " ")
)
_BREAKS = ("lb", "pb", "cb")
_PREFERRED = ("corr", "expan", "reg", "lem")
_ENTITY_SET = re.compile(rb"<!ENTITY\s+%\s+(\S+)\s+(?:SYSTEM|PUBLIC)[^<>]*>\s*%\1;")  # such as ISOlat1
_LINE_ENDS = re.compile(rf"{LINE}[^\S{PARAGRAPH}]+")  # a page's end after a line's end starts no paragraph
_HYPHEN = "[-\u00ad\u2010¬⸗=]"

# Where a header dates the source, best first. Its own publicationStmt and revisionDesc date the edition.
_DATE_PLACES = (
    ".//correspAction[@type='sent']//date",
    "self::*[../text//u]//settingDesc//date",  # of speech; a novel's setting is not its date
    ".//creation//date | .//sourceDesc//origDate | .//sourceDesc//origin//date",
    ".//sourceDesc//date",
)
_ABOUT_SOMETHING_ELSE = (
    "ancestor::*[self::author or self::editor or self::person or self::listPlace or self::listOrg or self::title"
    " or self::provenance or self::acquisition or self::additional or self::physDesc or self::note"
    " or self::series or self::seriesStmt or self::listEvent]"
    " | ancestor-or-self::*[contains(@type, 'digital') or contains(@type, 'access') or contains(@type, 'download')]"
    "[self::date or not(.//bibl)]"
)
_DATE_ATTRIBUTES = ("when", "when-iso", "value", "from", "notBefore", "from-iso", "notBefore-iso", "to", "notAfter")


def read(file: IO[bytes], name: str, encoding: str) -> list[Document]:
    """One document, or one for each text of a teiCorpus. XML declares its own encoding."""
    root = parse_xml(_with_standard_entities(read_bytes(file, name)))
    documents = []
    for tei in root.iter("TEI", "TEI.2"):
        if texts := tei.findall("text") or tei.findall("sourceDoc"):
            documents.append(Document(lay_out(PARAGRAPH.join(map(_reading, texts))), _source_date(tei)))
    return documents or [Document("")]


def _with_standard_entities(data: bytes) -> bytes:
    """Older files leave &eacute; and its like to a DTD or a set of entities, which is not opened."""

    def numbered(entity: re.Match[bytes]) -> bytes:
        characters = html.entities.html5.get(entity[1].decode(), "")
        return b"".join(b"&#%d;" % ord(each) for each in characters) or entity[0]

    data = _ENTITY_SET.sub(b"", data)
    own = set(re.findall(rb"<!ENTITY\s+(\w+)", data))
    return re.sub(rb"&(\w+;)", lambda entity: entity[0] if entity[1][:-1] in own else numbered(entity), data)


def _reading(text: etree._Element) -> str:
    """Notes follow the text, so that they part no word or sentence. An editor's notes are left out."""
    notes = [note for note in text.iter("note") if _is_authors(note)]
    marked = PARAGRAPH.join(map(_content, [text, *notes]))
    first, *others = _LINE_ENDS.sub(LINE, marked).split(_JOIN)
    pieces = [first]
    for piece in others:
        before = pieces[-1].rstrip()
        pieces[-1] = before[:-1] if re.fullmatch(_HYPHEN, before[-1:]) else before
        pieces.append(piece.lstrip())
    return re.sub(r"\u00ad(?!\s)", "", "".join(pieces))


def _is_authors(note: etree._Element) -> bool:
    """A note that the source has on its page says where it stands, and names no editor."""
    if any(each.tag in _NOT_TEXT or each.tag == "app" for each in note.iterancestors()):
        return False
    if re.search("(?i)auth", said := note.get("type", "") + note.get("resp", "")):
        return True
    return "place" in note.attrib and "resp" not in note.attrib and not re.search("(?i)edit|comment", said)


def _content(element: etree._Element) -> str:
    if element.tag in ("choice", "app", "rdgGrp"):
        return _chosen(element)
    if element.tag == "subst":  # white space between its parts is only indentation
        return "".join(map(_text, element))
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)


def _chosen(element: etree._Element) -> str:
    options = [each for each in element if each.tag not in ("note", "wit", "witDetail")]
    preferred = [each for each in options if each.tag in _PREFERRED or each.find("lem") is not None]
    return "".join(map(_text, (preferred or options)[:1]))


def _text(element: etree._Element) -> str:
    tag = element.tag
    if tag in _NOT_TEXT or tag == "note":
        return ""
    if tag in _BREAKS:
        return _JOIN if element.get("break") == "no" or _is_in_token(element) else LINE
    if tag == "g" and "EOL" in element.get("ref", ""):  # the Text Creation Partnership's hyphen at a line's end
        return _JOIN
    if tag in ("w", "pc") and not _is_in_token(element):
        return _token(element)
    if tag in ("forename", "surname"):
        return " " + _content(element)
    around = _AROUND.get(tag, "")
    return around + _content(element) + around


def _is_in_token(element: etree._Element) -> bool:
    return next(element.iterancestors("w"), None) is not None


def _token(element: etree._Element) -> str:
    """Tokens need no white space between them to be separate words."""
    previous = element.getprevious()
    is_joined = (
        element.tag == "pc"
        or element.get("join") in ("left", "both")
        or element.get("part") in ("M", "F")
        or (previous is not None and previous.get("join") in ("right", "both"))
    )
    return ("" if is_joined else " ") + _content(element).strip()


def _source_date(tei: etree._Element) -> str | None:
    """Of several editions, the earliest. A text without a date takes that of the corpus around it."""
    for header in (each.find("teiHeader") for each in (tei, *tei.iterancestors())):
        for place in _DATE_PLACES if header is not None else ():
            found = [each for each in header.xpath(place) if not each.xpath(_ABOUT_SOMETHING_ELSE)]
            if dates := [date for each in found if (date := next(_dates(each), None))]:
                date = min(dates, key=last_day)
                return f"{date // 10000:04}-{date // 100 % 100:02}-{date % 100:02}".replace("-00", "")
    return None


def _dates(element: etree._Element) -> Iterator[int]:
    written = " ".join("".join(element.itertext()).split())
    years = re.findall(r"(?<!\d)[12]\d{3}(?!\d)", written)
    candidates = [element.get(name, "") for name in _DATE_ATTRIBUTES] + ([written, years[0]] if years else [])
    return filter(None, map(parse_date, candidates))
