"""Texts that differ little from each other, stored so that what they have in common is on the disk once."""

import hashlib
import re
import zlib
from collections.abc import Iterator
from pathlib import Path

from dw2v_core.disk.files import whole_files

_ITEMS = 128  # between commas in a piece, on average


def write_in_pieces(path: Path, text: str) -> None:
    """`path` lists the pieces, which the files of its folder share. No file changes once it is there."""
    pieces = [(hashlib.sha256(piece.encode()).hexdigest()[:16], piece) for piece in _cut(text)]
    files = {_file(path, name): piece for name, piece in pieces} | {path: "\n".join(name for name, _ in pieces)}
    for file, content in files.items():  # the list comes last, so that it never names a missing piece
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            with whole_files([file]) as (scratch,):
                scratch.write_bytes(content.encode())


def read_pieces(path: Path) -> str:
    return "".join(_file(path, name).read_bytes().decode() for name in path.read_text(encoding="utf-8").split())


def _file(path: Path, name: str) -> Path:
    return path.parent / "pieces" / name


def _cut(text: str) -> Iterator[str]:
    """Content-defined chunking: a cut depends only on the text just before it, so an insertion moves no other."""
    start = 0
    for end in (comma.end() for comma in re.finditer(",", text)):
        if zlib.crc32(text[max(end - 100, 0) : end].encode()) % _ITEMS == 0:
            yield text[start:end]
            start = end
    yield text[start:]
