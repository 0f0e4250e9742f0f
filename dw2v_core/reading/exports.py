"""Downloads from news databases, which hold many articles and are named by the day of the download."""

import re
from collections import Counter

from dw2v_core.errors import Dw2vError

_SEARCHED = 500_000  # characters, enough for two long articles
# Lines that a database writes once for each article.
_MARK = re.compile(
    r"\n[ \f]*+(?:"
    r"(\d+ of \d+ DOCUMENTS|Do[ck]ument \d+ (?:of|von) \d+)"
    r"|(End of Document)"  # Nexis Uni and Westlaw
    r"|(Do[ck]umento? [A-Z]\w{24})"  # Factiva
    r"|((?:ProQuest.{1,14}ID|ID.{1,20}ProQuest) ?:\s+\d+)"
    r"|(_{60}\n[^_]{1,1000}\nPublication info:.*)"  # ProQuest, without its details
    r"|(Gale Document Number:.*)"
    r"|(ER(?:  - ?)?\s+(?:PT|TY) .+)"  # Web of Science and RIS
    r") *(?=\n)"
)
_DATE_FIELD = re.compile(r"\n *(?i:(?:publication |load-)?date|published|datum):.{0,40}?\b([12]\d{3})\b")


def refuse_export(name: str, text: str, date: str | None = None) -> None:
    """`date` is the one in the file's name."""
    lines = f"\n{text[:_SEARCHED]}\n"
    is_export = max(Counter(mark.lastindex for mark in _MARK.finditer(lines)).values(), default=0) > 1
    if not is_export and date and date.count("-") == 2:  # another database's: named by a day, but of other years
        years = _DATE_FIELD.findall(lines)
        is_export = len(years) > 2 and len(set(years)) > 1 and not any(year in date for year in years)
    if is_export:
        raise Dw2vError(
            f"{name} is not one document: it holds many articles, each with its own date. Make a table with a row "
            "for each article. For Nexis, ProQuest and the like, see the recipes in docs/corpora.md."
        )
