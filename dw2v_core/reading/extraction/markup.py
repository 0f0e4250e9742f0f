"""What the readers of XML and HTML share."""

import re

from lxml import etree

from dw2v_core.reading import report
from dw2v_core.reading.extraction import Unreadable

# These mark the layout while the source's own line ends are still mere spaces.
LINE, PARAGRAPH = "\u2028", "\u2029"


class _NoFiles(etree.Resolver):
    """Tolerating repeated ids makes libxml2 ask for the external DTD, whatever `load_dtd` says."""

    def resolve(self, url: str, public_id: str, context: object) -> object:
        return self.resolve_string("", context)


def parse_xml(data: bytes) -> etree._Element:
    """The root, with no namespaces in the tags. No other file is opened, and libxml2 bounds the entities' expansion."""
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True, collect_ids=False
    )
    parser.resolvers.add(_NoFiles())
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        raise Unreadable(report.BAD_XML) from None
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    return root


def lay_out(text: str) -> str:
    """Collapses white space as a browser does, and turns the marks into line ends."""
    paragraphs = (
        "\n".join(filter(None, (" ".join(line.split()) for line in paragraph.split(LINE))))
        for paragraph in re.split(rf"{PARAGRAPH}|{LINE}\s*{LINE}", text)
    )
    return "\n\n".join(filter(None, paragraphs))
