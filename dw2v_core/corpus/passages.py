"""The original sentences behind a word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import regex

from dw2v_core.corpus.periods import show_date
from dw2v_core.corpus.store import METADATA, Corpus
from dw2v_core.corpus.tokenizer import Tokenizer, fold

_SENTENCE_END = re.compile(r"""[.!?。؟।](?<![A-Z]\.)(?<![MD]r\.)(?<!Mrs\.)["”’)]*\s+(?![a-z])|\n\s*\n""")
_LETTER = regex.compile(r"\X")
_REACH = 260  # characters shown on each side of the word, at most


@dataclass(frozen=True)
class Passage:
    before: str
    word: str
    after: str
    date: str
    source: str
    document: int

    @property
    def text(self) -> str:
        return self.before + self.word + self.after


def find_passages(corpus: Corpus, positions: np.ndarray) -> list[Passage]:
    """The sentences around these places in `corpus.tokens`, which all hold the same word."""
    numbers = corpus.document_of(positions)
    word = corpus.words[corpus.tokens[positions[0]]] if len(positions) else ""
    # The text spells the word wherever it, or a phrase that holds it, stands.
    holders = [index for phrase, index in corpus.phrases.items() if f" {word} " in f" {phrase} "]
    holders += corpus.tokens[positions[:1]].tolist()
    passages = []
    for position, number, document in zip(positions, numbers, corpus.documents(numbers), strict=True):
        earlier = np.isin(corpus.tokens[corpus.offsets[number] : position], holders).sum()
        text = document["text"]
        spans = list(find_word(text, word, corpus.tokenizer))
        start, stop = spans[min(earlier, len(spans) - 1)] if spans else (0, 0)
        before, after = _around(text, start, stop)
        passages.append(
            Passage(before, text[start:stop], after, show_date(document["date"]), source_of(document), int(number))
        )
    return passages


def source_of(document: dict[str, Any]) -> str:
    details = [
        f"{name.removeprefix(METADATA)}: {value if len(value) <= 60 else value[:59] + '…'}"
        for name, value in document.items()
        if name.startswith(METADATA) and value
    ]
    return " · ".join([document["source"], *details])


def find_word(text: str, word: str, tokenizer: Tokenizer) -> Iterator[tuple[int, int]]:
    """Where `text` spells a vocabulary word, whatever its case, accents' encoding or punctuation."""
    parts = word.split(" ")
    chunks = list(re.finditer(r"\S+", text))
    encoded = tokenizer.encode([chunk[0] for chunk in chunks])
    types = encoded.types.to_pylist()
    if not all(part in types for part in parts):
        # A user's own tokeniser may cut where there is no space.
        yield from (match.span() for match in re.finditer(re.escape(word), text, re.IGNORECASE))
        return

    def span(place: int) -> tuple[int, int]:
        chunk = np.searchsorted(encoded.offsets, place, side="right") - 1
        start, stop = encoded.offsets[chunk : chunk + 2]
        return _narrow(chunks[chunk], [types[each] for each in encoded.ids[start:stop]], place - start)

    wanted = [types.index(part) for part in parts]
    for place in np.flatnonzero(encoded.ids == wanted[0]).tolist():
        if encoded.ids[place : place + len(parts)].tolist() == wanted:
            yield span(place)[0], span(place + len(parts) - 1)[1]


def _narrow(chunk: re.Match[str], words: list[str], index: int) -> tuple[int, int]:
    """Where the chunk spells `words[index]`, given all its words; the whole chunk if that is unclear."""
    # Folding can change a letter's length, so each folded character keeps the span that it came from.
    letters = [(each, letter) for letter in _LETTER.finditer(chunk[0]) for each in fold(letter[0])]
    folded = "".join(each for each, _ in letters)
    start = stop = 0
    for word in words[: index + 1]:
        dotted = r"\.".join(map(re.escape, word)) + r"\.?"
        pattern = re.compile(rf"(?<![^\W_])(?:{re.escape(word)}|{dotted})(?![^\W_])")
        if not (found := pattern.search(folded, stop)):
            return chunk.span()
        start, stop = found.span()
    return chunk.start() + letters[start][1].start(), chunk.start() + letters[stop - 1][1].end()


def _around(text: str, start: int, stop: int) -> tuple[str, str]:
    left, right = max(0, start - _REACH), stop + _REACH
    if ends := [end.end() for end in _SENTENCE_END.finditer(text, left, start + 1) if end.end() <= start]:
        before = text[ends[-1] : start]
    else:
        before = "… " + text[left:start].split(" ", 1)[-1] if left else text[:start]
    if end := _SENTENCE_END.search(text, stop, right):
        after = text[stop : end.end()]
    else:
        after = text[stop:right].rsplit(" ", 1)[0] + " …" if right < len(text) else text[stop:]
    return re.sub(r"\s+", " ", before).lstrip(), re.sub(r"\s+", " ", after).rstrip()
