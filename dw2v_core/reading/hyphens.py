"""Words that a typesetter broke in two, joined again. The texts' own unbroken words tell which those are."""

from collections import Counter

import pyarrow as pa
import pyarrow.compute as pc
import regex

_HYPHEN = "[-\u00ad\u2010¬⸗]"
_MAY_BREAK = rf"[^\s\d-]{_HYPHEN}[\s\xa0]"  # a quick test, for Arrow

_PAGE_NUMBER = r"(?=[^\n\f]{0,30}\d)(?:[^\p{L}\n\f]|(?i:page|pg?|of)){1,40}+(?=[\n\f])"
_RUNNING_HEAD = r"(?:(?!\p{Ll})[^\n\f]{1,80}+|[ivxl]++)(?=[\n\f])\s*+"  # or foot: a short line
_LINE_END = r"[ \t]*+\r?(?=[\n\f])"
_GAPS = (
    rf"{_LINE_END}\s*+(?:{_PAGE_NUMBER}\s*+){{0,2}}(?=\p{{Ll}})",
    rf"{_LINE_END}(?=[^\f]{{0,200}}\f)\s*+(?:{_RUNNING_HEAD}){{1,4}}?(?=\p{{Ll}})",
    rf"{_LINE_END}\s*+(?:{_PAGE_NUMBER}\s*+){{0,2}}",
    "[ \u00a0]{1,2}",  # a line end that was flattened
)
_BREAK = regex.compile(rf"({_HYPHEN}(?<=[\p{{L}}\p{{M}}].)(?:{'|'.join(_GAPS)}))(?=\p{{L}})")
_NEXT_LINE = regex.compile(r".[ \t]*\r?\n[ \t]*")
_NEXT_PAGE = regex.compile(r".\s*\f\s*")
_HEAD, _TAIL = regex.compile(r"(?r)[\p{L}\p{M}]+"), regex.compile(r"[\p{L}\p{M}]+")
# As in "pre- and post-war".
_CONJUNCTIONS = frozenset(["and", "or", "und", "oder", "bzw", "sowie", "en", "og", "och", "eller", "ja"])
_COMPOUND_HEADS = frozenset(["well", "self", "half", "non"])  # which a short text cannot show to be words
_LONGEST_SEARCH = 600  # characters


def join_broken_words(texts: pa.Array) -> pa.Array:
    chosen = pc.match_substring_regex(texts, _MAY_BREAK)
    split = [_BREAK.split(text) for text in texts.filter(chosen).to_pylist()]
    breaks = [
        (pieces, place, head[0], tail[0])
        for pieces in split
        for place in range(1, len(pieces), 2)
        if (head := _HEAD.match(pieces[place - 1])) and (tail := _TAIL.match(pieces[place + 1]))
    ]
    if not breaks:
        return texts
    wanted = {word for pieces, place, head, tail in breaks for word in _evidence(head, pieces[place], tail)}
    seen = _count_words(texts, wanted)
    seen.subtract(tail.lower() for *_, tail in breaks)
    for pieces, place, head, tail in breaks:
        in_chain = pieces[place - 1].endswith(f"-{head}") or pieces[place + 1].startswith(f"{tail}-")  # day-to-day
        pieces[place] = _mend(head, pieces[place], tail, seen, in_chain)
    return pc.replace_with_mask(texts, chosen, pa.array(map("".join, split), texts.type))


def strip_hyphens(texts: pa.Array) -> pa.Array:
    """The same for two copies of a text, whichever of its words were joined. That depends on the texts beside it."""
    chosen = pc.match_substring_regex(texts, _MAY_BREAK)
    closed = [_BREAK.sub("", text) for text in texts.filter(chosen).to_pylist()]
    return pc.replace_substring(pc.replace_with_mask(texts, chosen, pa.array(closed, texts.type)), "-", "")


def _evidence(head: str, gap: str, tail: str) -> list[str]:
    """The words whose counts `_mend` asks for."""
    first, second = head.lower(), tail.lower()
    parts = [first, second] if "\n" in gap or "\f" in gap else [first] * (tail in _CONJUNCTIONS)
    return [first + second, f"{first}-{second}", *parts]


def _count_words(texts: pa.Array, wanted: set[str]) -> Counter[str]:
    sought = "|".join(sorted(wanted)).replace("i", "[iİ]")  # Arrow lowers İ to i, but its search does not
    if len(sought) <= _LONGEST_SEARCH:  # to rule a text out is then much quicker than to split it
        texts = texts.filter(pc.match_substring_regex(texts, sought, ignore_case=True))
    chunks = pc.value_counts(pc.ascii_split_whitespace(texts).flatten())
    words = pc.utf8_lower(pc.utf8_trim(chunks.field("values"), """.,;:!?()[]"'“”‘’«»"""))
    kept = pc.is_in(words, pa.array(list(wanted), words.type))
    seen: Counter[str] = Counter()
    for word, count in zip(
        words.filter(kept).to_pylist(), chunks.field("counts").filter(kept).to_pylist(), strict=True
    ):
        seen[word] += count
    return seen


def _mend(head: str, gap: str, tail: str, seen: Counter[str], in_chain: bool) -> str:
    """What belongs between the two parts: nothing, a hyphen, or the gap as it is."""
    first, second = head.lower(), tail.lower()
    whole, hyphenated = seen[first + second], seen[f"{first}-{second}"]
    new_capital = tail[0].isupper() and not head.isupper()
    if _NEXT_LINE.fullmatch(gap) or (_NEXT_PAGE.fullmatch(gap) and not new_capital):
        if whole > 0 or hyphenated > 0:
            return "-" if hyphenated > whole else ""
        if in_chain and seen[first] > 0 and seen[second] > 0:
            return "-"
        if tail in _CONJUNCTIONS:
            return "- "
        # A short tail may be a syllable that happens to be a word, unless it is a common one.
        two_words = len(head) > 3 and seen[first] > 0 and seen[second] > (0 if len(tail) > 3 else seen[first])
        return "-" if two_words or new_capital or first in _COMPOUND_HEADS else ""
    # Before a space or a blank line, a hyphen is as often a dash, so only a word found unbroken is joined.
    if tail in _CONJUNCTIONS and seen[first] > 0:
        return gap
    if whole > 0 and whole >= hyphenated and not new_capital:
        return ""
    return "-" if hyphenated > 0 and gap[1:].strip(" \u00a0") else gap
