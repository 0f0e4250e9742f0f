"""The original sentences behind a word."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from dw2v_core.corpus.periods import show_date
from dw2v_core.corpus.store import METADATA, Corpus
from dw2v_core.corpus.tokens import Tokenizer, fold

_SENTENCE_END = re.compile(r"""[.!?。؟।](?<![A-Z]\.)(?<![MD]r\.)(?<!Mrs\.)["”’)]*\s+(?![a-z])|\n\s*\n""")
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
    passages = []
    for position, number, document in zip(positions, numbers, corpus.documents(numbers), strict=True):
        word = corpus.tokens[position]
        earlier = np.count_nonzero(corpus.tokens[corpus.offsets[number] : position] == word)
        text = document["text"]
        spans = list(find_word(text, corpus.words[word], corpus.tokenizer))
        start, stop = spans[min(earlier, len(spans) - 1)] if spans else (0, 0)
        before, after = _around(text, start, stop)
        passages.append(Passage(before, text[start:stop], after, show_date(document["date"]), source_of(document), int(number)))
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
    wanted = [types.index(part) for part in parts]
    for place in np.flatnonzero(encoded.ids == wanted[0]):
        if encoded.ids[place : place + len(parts)].tolist() == wanted:
            first, last = np.searchsorted(encoded.offsets, [place, place + len(parts) - 1], side="right") - 1
            yield _narrow(chunks[first], parts[0])[0], _narrow(chunks[last], parts[-1])[1]


def _narrow(chunk: re.Match[str], word: str) -> tuple[int, int]:
    folded = fold(chunk[0])
    found = re.search(rf"(?<![^\W_]){re.escape(word)}(?![^\W_])", folded) if len(folded) == len(chunk[0]) else None
    return (chunk.start() + found.start(), chunk.start() + found.end()) if found else chunk.span()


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
