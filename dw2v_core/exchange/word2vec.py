"""The word2vec formats, text and binary."""

import gzip
import itertools
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BufferedIOBase
from pathlib import Path
from typing import BinaryIO

import numpy as np

from dw2v_core.exchange.sources import reading

EXTENSION = re.compile(r"\.(txt|vec|bin|w2v|word2vec)(\.gz)?$", re.IGNORECASE)

_KIND = "word2vec vectors"
_LONGEST_LINE = 1 << 20
_LONGEST_WORD = 10_000


@dataclass(frozen=True)
class _Layout:
    count: int | None  # None for text without a header, as GloVe writes it
    dimensions: int
    binary: bool


@dataclass(frozen=True)
class Word2vecFile:
    path: Path

    def dimensions(self) -> int:
        return self._layout.dimensions

    def words(self) -> Iterator[str]:
        with reading(self.path, _KIND):
            yield from (word for word, _ in self._records())

    def fill(self, target: np.ndarray, rows: Mapping[str, int]) -> None:
        waiting = dict(rows)
        with reading(self.path, _KIND), np.errstate(over="ignore"):
            for word, data in self._records():
                if (row := waiting.pop(word, None)) is None:
                    continue
                vector = np.frombuffer(data, "<f4") if self._layout.binary else np.array(data.split(), np.float32)
                if len(vector) != target.shape[1]:
                    raise ValueError(f"“{word}” has {len(vector)} numbers, not {target.shape[1]}")
                target[row] = vector

    def _open(self) -> BufferedIOBase:
        with self.path.open("rb") as file:
            compressed = file.read(2) == b"\x1f\x8b"
        return gzip.open(self.path) if compressed else self.path.open("rb")

    @cached_property
    def _layout(self) -> _Layout:
        """The content decides between text and binary, since either goes by any extension."""
        with reading(self.path, _KIND), self._open() as file:
            first = file.readline(_LONGEST_LINE).removeprefix(b"\xef\xbb\xbf").split()
            if len(first) == 2 and all(part.isdigit() for part in first):
                count, dimensions = map(int, first)
                return _Layout(count, dimensions, _is_binary(file.read(1 << 16)))
            if len(first) < 3 or not _are_numbers(first[1:]):
                raise ValueError("its first line is neither “WORDS DIMENSIONS” nor a word and its numbers")
            return _Layout(None, len(first) - 1, False)

    def _records(self) -> Iterator[tuple[str, bytes]]:
        layout = self._layout
        with self._open() as file:
            if layout.count is not None:
                file.readline()
            records = _binary_records(file, 4 * layout.dimensions) if layout.binary else _text_records(file)
            found = 0
            for word, data in itertools.islice(records, layout.count):
                found += 1
                yield word.decode("utf-8-sig"), data
            if layout.count is not None and found < layout.count:
                raise ValueError(f"it ends after {found:,} of its {layout.count:,} words")


def _is_binary(start: bytes) -> bool:
    """Text with a bad first line must not pass for raw floats, since any bytes make a float."""
    numbers = start.split(b"\n")[0].split()[1:]
    if len(numbers) >= 2 and _are_numbers(numbers):
        return False
    return bool(re.search("[\x00-\x08\ufffd]", start.decode(errors="replace")[:-1]))


def _are_numbers(parts: list[bytes]) -> bool:
    try:
        return bool([float(part) for part in parts])
    except ValueError:
        return False


def _text_records(file: BufferedIOBase) -> Iterator[tuple[bytes, bytes]]:
    while line := file.readline(_LONGEST_LINE):
        if parts := line.split(None, 1):
            yield parts[0], b"".join(parts[1:])


def _binary_records(file: BufferedIOBase, size: int) -> Iterator[tuple[bytes, bytes]]:
    rest = b""
    while block := file.read(1 << 20):
        data, start = rest + block, 0
        while 0 <= (space := data.find(b" ", start)) < len(data) - size:
            # The original tool ends each vector with a newline; gensim does not.
            yield data[start:space].lstrip(b"\n"), data[space + 1 : space + 1 + size]
            start = space + 1 + size
        if len(rest := data[start:]) > size + _LONGEST_WORD:
            raise ValueError("its words and vectors do not match its header")


def write_word2vec(file: BinaryIO, words: Sequence[str], vectors: np.ndarray, binary: bool) -> None:
    file.write(f"{len(words)} {vectors.shape[1]}\n".encode())
    numbers = " ".join(["%.9g"] * vectors.shape[1])  # nine digits restore a float32 exactly
    for word, vector in zip(words, vectors, strict=True):
        data = vector.astype("<f4").tobytes() if binary else (numbers % tuple(vector.tolist())).encode()
        file.write(word.encode() + b" " + data + b"\n")
