"""A few words as an encoding gave them. A wrong one seldom fails, so only a reader can tell."""

import re
from collections import Counter
from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

SHOWN = 8
_ROWS, _CHARACTERS = 1000, 200_000  # searched in each chunk
_WORD = re.compile(r"(?:[A-Za-z]{1,20}+)?[^\x00-\x7f\s](?:[A-Za-z]|[^\x00-\x7f\s]){0,20}")


def words_beyond_ascii(texts: pa.Array) -> list[str]:
    """The commonest first."""
    rows = texts.filter(pc.invert(pc.string_is_ascii(texts)))[:_ROWS]
    near = pc.extract_regex(rows, r"(?s)(?P<word>[A-Za-z]*[^\x00-\x7f].*)").field("word")
    sample = " ".join(pc.utf8_slice_codeunits(near, 0, _CHARACTERS // max(len(rows), 1)).to_pylist())
    return [word for word, _ in Counter(_WORD.findall(sample)).most_common()]


def choose_varied(words: Iterable[str]) -> list[str]:
    """Each shows a character that those before it do not. Letters come first, since quotation marks are often right."""
    chosen: list[str] = []
    shown = set(map(chr, range(128)))
    for word in sorted(words, key=lambda word: not word.isalpha()):
        if len(chosen) < SHOWN and not shown.issuperset(word):
            chosen.append(word)
            shown.update(word)
    return chosen
