"""Web text, exports and scans → the text that a reader sees, as it is stored. Clean text is untouched."""

import functools
import html.entities
import re
from collections.abc import Callable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

from dw2v_core.reading.hyphens import join_broken_words

_ENTITY = r"&(?:amp;)*(?:[A-Za-z][A-Za-z0-9]{1,31}|#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6});"
_UNSEEN = r"(?is)<!--.*?-->|<script\b.*?</script>|<style\b.*?</style>|<[!?](?:doctype|xml)[^<>]*>"
_TAG = regex.compile(
    r"""<(?P<closes>/)?(?P<name>[A-Za-z][\w-]*+(?::\w++)?)"""
    r"""(?P<rest>\s(?:=\s*+"[^"<]*+"|[^<>])*+|/)?>"""
)
_TAG_BECOMES = {
    name: replacement
    for replacement, names in {
        "": "a abbr b big cite code del em font i ins mark s small span strike strong sub u wbr",
        " ": "body head html img input link meta sup tbody td th thead",
        "\n": "br",
        "\n\n": "article blockquote dd div dl dt h1 h2 h3 h4 h5 h6 hr li ol p pre section table title tr ul",
    }.items()
    for name in names.split()
}
_DOMAIN = r"\.(?:com|org|net|gov|edu|io|ly|co|be|me)/"
_ADDRESS = (
    rf"(?i:\b(?:https?://|ftp://|www\.)|\b[a-z0-9][a-z0-9.-]*{_DOMAIN})"
    r"""[^\s\pZ<>"“”\[\]\p{Han}\p{Hiragana}\p{Katakana}，。]*[\w/=#]|(?:mailto:)?\w[\w.+-]*@[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,}"""
)
# An export that escaped its markup. Elsewhere, &lt;b&gt; is text about a tag.
_ESCAPED_MARKUP = r"(?is)^\s*&lt;[a-z].*&lt;/[a-z]|&lt;(?:a|img) [^&]*(?:href|src)=|\S&lt;br ?/?&gt;"
_CODE_POINT = r"_x00[01][0-9A-F]_|<U\+(?:000[01])?[0-9A-F]{4}>"  # as Excel and R write one
_ESCAPE = re.compile(r"""\\+(?:r\\+n|[nrt"'/]|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2})|""" + _CODE_POINT)
_ESCAPED = {"n": "\n", "r": "\n", "t": "\t"}
# Backslashes that belong to the text: a Windows path, or TeX, some of whose commands start like an escape.
_OWN_BACKSLASH = re.compile(
    r"\\(?![nrt]|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2})[A-Za-z]|\b[C-H]:\\|\\[a-z]+[{_^$]"
    r"|\\(?:nu|nabla|neq|newline|newpage|noindent|rho|tau|theta|times|to)\b"
)
_BOOK_START = re.compile(r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,400}\*+|\*END\*? ?THE SMALL PRINT.*")
_BOOK_END = re.compile(r"\*\*\* ?END OF TH(?:E|IS) PROJECT GUTENBERG|\nEnd of (?:[Tt]h(?:e|is) )?Project Gutenberg")
_HEADER_ROWS = 40  # at most, above a book's START line
_LATER_BYTE = "[\x80-¿€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]"  # of a UTF-8 character, as Windows-1252 shows it
_TRIGGERS = {
    "licence": rf"\*\*\* ?START OF TH(?:E|IS) PROJECT G|\*END\*? ?THE SMALL PRINT|{_BOOK_END.pattern}",
    "escapes": r"\\(?:n[^\x00-@]|r\\+n|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2})|[a-z]{2}[.,:]?\\t[A-Za-z]|" + _CODE_POINT,
    # UTF-8 that was once read as Windows-1252, Mac Roman or Windows-1251. ftfy decides; this spares it clean text.
    # A word in capitals may end in Ã or Ä before punctuation, and ftfy would spoil it.
    "mojibake": f"(?:^|[^A-ZÀ-Þ])[ÂÃÄÅÈ]{_LATER_BYTE}|Ã[¡-ª±-º¼‰œ]|[a-z]Ã |â[€\x80]|ðŸ|ï»¿|á[º»][¡-¿]"
    f"|(?:[Î-ð]{_LATER_BYTE}{{1,2}}){{2}}|‚Ä|[A-Za-z]√|(?:[РС][^ -~А-я]){{3}}",
    "colours": r"\x1b\[[0-9;]*m",  # of a terminal
    "entities": _ENTITY,
    "tags": "<[A-Za-z/!?]",
    "addresses": rf"://|(?i:www)\.|@[\w-]+\.|{_DOMAIN}",
    "gershayim": '[א-ת]"[א-ת]',
}


def cleaned(texts: pa.Array) -> pa.Array:
    return join_broken_words(_where(texts, "|".join(_TRIGGERS.values()), _clean_all))


def repaired(values: pa.Array) -> pa.Array:
    """Without mojibake: all the cleaning that metadata gets."""
    if pa.types.is_list(values.type):
        return pa.ListArray.from_arrays(values.offsets, repaired(values.values), mask=values.is_null())
    if not pc.string_is_ascii(values).false_count:
        return values
    return _where(values, _TRIGGERS["mojibake"], _each(functools.cache(_without_mojibake)))


class LicenceRows:
    """Finds Project Gutenberg's header and licence in books that come as a row for each paragraph or line."""

    def __init__(self) -> None:
        self._ended: int | None = None  # the date of a book whose licence runs on into the next chunk

    def among(self, texts: pa.Array, dates: np.ndarray) -> np.ndarray:
        found = np.zeros(len(texts), bool)
        mentions = pc.indices_nonzero(pc.match_substring_regex(texts, "G(?:utenberg|UTENBERG)")).to_pylist()
        written = dict(zip(mentions, texts.take(pa.array(mentions, pa.int64())).to_pylist(), strict=True))
        starts = [row for row in mentions if _BOOK_START.search(written[row])]
        ends = [row for row in mentions if _BOOK_END.search("\n" + written[row])]
        for row in starts:
            first = max([row - _HEADER_ROWS, *(each + 1 for each in starts + ends if each < row)])
            found[next((n for n in range(first, row) if n in written and dates[n] == dates[row]), row) : row] = True
        # A long row holds its licence itself. Otherwise that runs up to the next book, or the next date.
        licences = [(row + 1, dates[row]) for row in ends if row not in starts and len(written[row]) < 5000]
        licences, self._ended = [(0, self._ended)] * (self._ended is not None) + licences, None
        for first, date in licences:
            stop = next((row for row in starts if row >= first), len(texts))
            stop = first + int(np.append(dates[first:stop] != date, True).argmax())
            found[first:stop], self._ended = True, date if stop == len(texts) else None
        for row in starts + ends:
            found[row] |= not _without_licence("\n" + written[row])
        return found


def _where(texts: pa.Array, trigger: str, clean: Callable[[pa.Array], pa.Array | list[str]]) -> pa.Array:
    chosen = pc.match_substring_regex(texts, trigger)
    if not chosen.true_count:
        return texts
    return pc.replace_with_mask(texts, chosen, pa.array(clean(texts.filter(chosen)), texts.type))


def _clean_all(texts: pa.Array) -> pa.Array:
    texts = _where(texts, _TRIGGERS["escapes"], _each(_without_escapes))
    texts = _where(texts, _TRIGGERS["colours"], lambda some: pc.replace_substring_regex(some, _TRIGGERS["colours"], ""))
    texts = _where(texts, _TRIGGERS["licence"], _each(_without_licence))
    texts = _where(texts, _ESCAPED_MARKUP, _each(_with_markup))
    texts = _where(texts, _TRIGGERS["tags"], _without_tags)
    texts = _where(texts, _TRIGGERS["entities"], _each(_unescaped))
    texts = _where(texts, _TRIGGERS["mojibake"], _each(_without_mojibake))
    texts = _where(texts, _TRIGGERS["addresses"], lambda some: pc.replace_substring_regex(some, _ADDRESS, "[…]"))
    return _where(texts, _TRIGGERS["gershayim"], _each(with_gershayim))


def _each(clean: Callable[[str], str]) -> Callable[[pa.Array], list[str]]:
    return lambda texts: list(map(clean, texts.to_pylist()))


def _without_escapes(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        code = escape[0].replace("<U+", "u").lstrip("\\").strip("_>")
        return chr(int(code[1:], 16)) if code[0] in "ux" else _ESCAPED.get(code[0], code)

    if _OWN_BACKSLASH.search(text):
        return text
    # UTF-16 joins the two halves in which JSON writes an emoji.
    return _ESCAPE.sub(character, text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _without_licence(text: str) -> str:
    """What lies between Project Gutenberg's START and END lines, for each book in the text."""
    books = _BOOK_START.split(text)[1:] or [text]
    return "\n\n".join(_BOOK_END.split(book)[0].strip() for book in books)


def _without_mojibake(text: str) -> str:
    import ftfy  # slow to import, and seldom needed

    return ftfy.fix_encoding(text)


def _with_markup(text: str) -> str:
    """Beside real tags, escaped ones are text."""
    return text if _TAG.search(text) else re.sub("&(?:lt|gt|quot|amp);", lambda found: html.unescape(found[0]), text)


def _unescaped(text: str) -> str:
    return re.sub(_ENTITY, lambda entity: _character(entity[0]), text)


@functools.lru_cache(maxsize=4096)
def _character(entity: str) -> str:
    single = re.sub(r"^&(?:amp;)+(?=.)", "&", entity)
    # `unescape` alone would read the start of "&notes;" as ¬.
    known = single[1] == "#" or single[1:] in html.entities.html5
    return html.unescape(single).replace("\u00a0", " ") if known else single


def _without_tags(texts: pa.Array) -> list[str]:
    return list(map(_untagged, pc.replace_substring_regex(texts, _UNSEEN, " ").to_pylist()))


def _untagged(text: str) -> str:
    closed = set(re.findall(r"</([\w:-]+)", text))
    return _TAG.sub(
        lambda tag: _TAG_BECOMES.get(tag["name"].lower(), " ") if _is_tag(tag, closed) else tag[0], text
    ).strip()


def _is_tag(tag: regex.Match[str], closed: set[str]) -> bool:
    """Not <inaudible>, nor the middle of "T<Tc and H=0, but T>Tc"."""
    name, rest = tag["name"], (tag["rest"] or "").strip()
    known = name.lower() in _TAG_BECOMES
    if rest in ("", "/"):
        return bool(known or rest or tag["closes"] or name in closed)
    if re.search(r"""\w\s*=\s*\\?["']""", rest) or all("=" in each for each in rest.rstrip("/").split()):
        return True
    return len(name) > 1 and (name in closed or (known and "=" in rest))


def with_gershayim(text: str) -> str:
    """Hebrew abbreviations are typed with a quotation mark, which would part them."""
    return regex.sub('(?<=[א-ת])"(?=[א-ת](?![א-ת]{2}))', "״", text)
