"""Words in scripts that put no spaces between them: Chinese, Japanese, Thai, Lao, Khmer and Burmese."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex

# For character classes, in a form that both `regex` and Arrow read.
CJK = r"\p{Han}\p{Hiragana}\p{Katakana}ー"
_SOUTHEAST_ASIAN = r"\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNSPACED = CJK + _SOUTHEAST_ASIAN
PUNCTUATION = "，。、；：！？（）［］「」『』《》〈〉【】〔〕｡､។៕၊။"
LONGER_THAN_A_WORD = rf"[{CJK}]{{6}}|[{_SOUTHEAST_ASIAN}]{{20}}"

_RUN = regex.compile(rf"[{UNSPACED}][{UNSPACED}\p{{M}}]*")
_LETTER = regex.compile(rf"[{UNSPACED}\uff70\u3200-\u33ff]")  # with signs that fold to such letters, as ㈱ does
_WIDE = regex.compile(rf"[{CJK}{PUNCTUATION}]")
_LONGEST_WORD = 40  # characters


def has_unspaced(text: str) -> bool:
    return not text.isascii() and _LETTER.search(text, concurrent=False) is not None


def segments(text: str) -> list[str]:
    """Words and whatever stands between them, by ICU's dictionaries. Joined, they are the text."""
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(text, "und"))  # the script chooses the dictionary, whatever the locale


def spaced(text: str) -> str:
    """With a space on each side of every word in these scripts, and no other change."""
    if text.isascii():
        return text
    return _RUN.sub(lambda run: f" {' '.join(segments(run[0]))} ", text, concurrent=False)


def places_before_spacing(text: str, with_spaces: str) -> list[int]:
    """For each character of `spaced(text)` other than a space, where it stands in `text`."""
    own = (place for place, character in enumerate(text) if character != " ")
    return [-1 if character == " " else next(own) for character in with_spaces]


def is_segmented(texts: Iterable[str], fewest: int = 1) -> bool:
    """Whether someone has put spaces between the words already, judged on at least `fewest` runs of letters."""
    # A word in katakana is often as long as a clause in other letters.
    text = regex.sub(r"[\p{Katakana}ー]+", "ア", f" {' '.join(filter(has_unspaced, texts))} ")
    runs, is_long = list(_RUN.finditer(text)), regex.compile(LONGER_THAN_A_WORD).search
    in_clauses = sum(len(run[0]) for run in runs if is_long(run[0])) / max(sum(len(run[0]) for run in runs), 1)
    # Verse has short runs too, but punctuation ends them.
    beside_spaces = [text[place].isspace() for run in runs for place in (run.start() - 1, run.end())]
    return len(runs) >= fewest and in_clauses < 0.25 and bool(np.mean(beside_spaces) > 0.6)


def unwrapped(texts: pa.Array) -> pa.Array:
    """Chinese and Japanese lines break anywhere, even inside a word, and the break stands for no space."""
    for _ in range(2):  # matches cannot overlap, as they would on a line of one character
        texts = pc.replace_substring_regex(texts, rf"([{CJK}{PUNCTUATION}])\r?\n[ \t]*([{CJK}{PUNCTUATION}])", r"\1\2")
    return texts


def splittings(typed: str, known: pa.Array, most: int) -> list[tuple[str, ...]]:
    """The ways to spell a string with known words, fewest words first.

    The segmenter's choice depends on the context, so the text may hold one string in several of them.
    """
    inside = (place for run in _RUN.finditer(typed) for place in range(run.start(), run.end() + 1))
    edges = sorted({0, *inside, len(typed)})
    starts = {stop: edges[max(at - _LONGEST_WORD, 0) : at] for at, stop in enumerate(edges) if stop}
    pieces = pa.array([typed[start:stop] for stop in starts for start in starts[stop]], known.type)
    words = set(known.filter(pc.is_in(known, pieces)).to_pylist())
    ways: dict[int, list[tuple[str, ...]]] = {0: [()]}
    for stop in starts:
        longer = [(*way, word) for start in starts[stop] if (word := typed[start:stop]) in words for way in ways[start]]
        ways[stop] = sorted(longer, key=len)[:most]
    return ways[len(typed)]


def fitting(text: str, columns: int, *, from_end: bool = False) -> int:
    """How many characters fit in a width, in whole words. A Chinese character takes two columns."""
    if _width(text) <= columns:
        return len(text)
    length = 0
    for piece in segments(text)[:: -1 if from_end else 1]:
        if (columns := columns - _width(piece)) < 0:
            break
        length += len(piece)
    return length


def _width(text: str) -> int:
    return len(text) + len(_WIDE.findall(text, concurrent=False))
