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

from dw2v_core.errors import Dw2vError
from dw2v_core.exchange.sources import reading

EXTENSION = re.compile(r"\.(txt|vec|bin|w2v|word2vec)(\.gz)?$", re.IGNORECASE)

_KIND = "word2vec vectors"
_LONGEST_LINE = 1 << 20
_LONGEST_WORD = 10_000
_PICKLES = (b"\x80\x02", b"\x80\x03", b"\x80\x04", b"\x80\x05")
_REST_OF_WORD = re.compile(rb"([^\x00-\x20]{1,40}) ")
_FASTTEXT = (793712314).to_bytes(4, "little")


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
                if word in rows:  # even a second time: "new york" may follow "new"
                    vector = np.frombuffer(data, "<f4") if self._layout.binary else self._numbers(word, data)
                    if (row := waiting.pop(word, None)) is not None:
                        target[row] = vector

    def _numbers(self, word: str, data: bytes) -> np.ndarray:
        parts, size = data.split(), self._layout.dimensions
        if len(parts) > size and not _are_numbers(parts[:-size]):
            raise self._spaced([word.encode(), *parts[:-size]])
        if len(parts) != size:
            hint = "; perhaps the word holds a space" * (len(parts) > size)
            raise ValueError(f"“{word}” has {len(parts)} numbers, not {size}{hint}")
        return np.array(parts, np.float32)

    def _open(self) -> BufferedIOBase:
        with self.path.open("rb") as file:
            compressed = file.read(2) == b"\x1f\x8b"
        return gzip.open(self.path) if compressed else self.path.open("rb")

    @cached_property
    def _layout(self) -> _Layout:
        """The content decides between text and binary, since either goes by any extension."""
        with reading(self.path, _KIND), self._open() as file:
            line = file.readline(_LONGEST_LINE)
            self._refuse_models(line)
            first = line.removeprefix(b"\xef\xbb\xbf").split()
            if len(first) == 2 and all(part.isdigit() for part in first):
                count, dimensions = map(int, first)
                return _Layout(count, dimensions, _is_binary(file.read(1 << 16)))
            if len(first) > 3 and _are_numbers(first[-2:]) and not _are_numbers(first[1:2]):
                raise self._spaced(list(itertools.takewhile(lambda part: not _are_numbers([part]), first)))
            if len(first) < 3 or not _are_numbers(first[1:]):
                raise ValueError("its first line is neither “WORDS DIMENSIONS” nor a word and its numbers")
            return _Layout(None, len(first) - 1, False)

    def _refuse_models(self, start: bytes) -> None:
        if start.startswith(_FASTTEXT):
            raise Dw2vError(
                f"{self.path} is a whole fastText model. Name only the .vec files, which fastText also writes."
            )
        if start.startswith((*_PICKLES, b"\x93NUMPY")):
            raise Dw2vError(
                f"{self.path} is a pickle or one of its arrays, as gensim's save() writes. Opening a pickle can run "
                "code, so load it in gensim, and import what model.wv.save_word2vec_format('1990.txt') writes."
            )

    def _spaced(self, parts: list[bytes]) -> Dw2vError:
        word = b" ".join(parts).decode(errors="replace")[:60]
        return Dw2vError(
            f"A word in {self.path} holds a space (“{word}”), and in word2vec files a space ends the word. "
            "Replace the spaces in words with _ and save the vectors again."
        )

    def _records(self) -> Iterator[tuple[str, bytes]]:
        layout = self._layout
        with self._open() as file:
            if layout.count is not None:
                file.readline()
            records = _binary_records(file, 4 * layout.dimensions) if layout.binary else _text_records(file)
            found = 0
            spaced: list[bytes] = []
            for word, data in itertools.islice(records, layout.count):
                found += 1
                if spaced and not _is_text(word):
                    raise self._spaced(spaced)
                # After a space in a word, its rest is read as the start of the vector, whose end joins the next word.
                rest = _REST_OF_WORD.match(data) if layout.binary else None
                spaced = [word, rest[1]] if rest and _is_text(rest[1]) else []
                if spaced and _is_misread(data, len(spaced[1]) + 1):
                    raise self._spaced(spaced)
                yield word.decode("utf-8-sig"), data
            if layout.count is not None and found < layout.count:
                raise ValueError(f"it ends after {found:,} of its {layout.count:,} words")


def _is_binary(start: bytes) -> bool:
    """Text with a bad first line must not pass for raw floats, since any bytes make a float."""
    numbers = start.split(b"\n")[0].split()[1:]
    if len(numbers) >= 2 and _are_numbers(numbers):
        return False
    return bool(re.search("[\x00-\x08\ufffd]", start.decode(errors="replace")[:-1]))


def _is_misread(vector: bytes, shift: int) -> bool:
    """Shifted bytes give absurd numbers. After a shift by whole numbers, the space makes one about 1e-19."""
    return shift % 4 == 0 or not (np.abs(np.frombuffer(vector, "<f4")) < 1e10).all()


def _is_text(data: bytes) -> bool:
    return not re.search("[\x00-\x1f\udc80-\udcff]", data.decode(errors="surrogateescape"))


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
