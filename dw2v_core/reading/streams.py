"""A file's bytes, unpacked and as text, and what to say when that fails."""

import bz2
import codecs
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from typing import IO, Any, TypeVar

import pyarrow as pa
import pyzstd

from dw2v_core.errors import Dw2vError, listed, named

try:  # twice as fast as gzip, where it has a wheel
    from isal import igzip, isal_zlib
except ImportError:
    igzip, isal_zlib = gzip, zlib  # type: ignore[misc]

BLOCK_BYTES = 4 << 20
MAX_WHOLE_FILE_BYTES = 1 << 30  # what cannot be streamed: a line, a text file, a .json file or a workbook

Item = TypeVar("Item")
Files = Mapping[str, Callable[[], Any]]  # how to open each, by name, whether on disk or in an archive

_UNPACKERS: dict[str, Callable[[Any], Any]] = {
    ".gz": igzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda file: pyzstd.open(file, level_or_option={pyzstd.DParameter.windowLogMax: 31}),  # as `zstd --long`
}
_DAMAGED_STREAM: Any = (OSError, EOFError, zlib.error, isal_zlib.error, lzma.LZMAError, pyzstd.ZstdError)
DAMAGE = (*_DAMAGED_STREAM, zipfile.BadZipFile, tarfile.TarError, pa.ArrowInvalid)


class LimitError(Dw2vError):
    """An input is too large, which is not the same as damaged."""


def without_compression(name: str) -> PurePosixPath:
    path = PurePosixPath(name)
    return path.with_suffix("") if path.suffix.lower() in _UNPACKERS else path


def extension(name: str) -> str:
    return without_compression(name).suffix.lower()


def unpacked(file: IO[bytes], name: str) -> IO[bytes]:
    unpack = _UNPACKERS.get(PurePosixPath(name).suffix.lower())
    return unpack(file) if unpack else file


@contextmanager
def opened(files: Files, name: str, encoding: str = "utf-8") -> Iterator[io.BufferedReader]:
    with explained(name, encoding), files[name]() as file:
        yield io.BufferedReader(unpacked(file, name), 1 << 16)  # type: ignore[arg-type]


def head(file: io.BufferedReader) -> str:
    """Enough of the start to tell the layout by, in any usual encoding. It stays to be read."""
    return file.peek().replace(b"\0", b"").decode("utf-8-sig", "ignore").replace("\r\n", "\n").replace("\r", "\n")


def blocks(file: IO[bytes], name: str, encoding: str) -> Iterator[bytes]:
    """The text as UTF-8, in pieces that end with a line. Every line ends in LF alone."""
    try:
        "a".encode(encoding)
    except LookupError:
        raise Dw2vError(f"{named('encoding', encoding)} is unknown. Try utf-8, cp1252, latin-1 or utf-16.") from None
    reader: IO[Any] = file if codecs.lookup(encoding).name == "utf-8" else io.TextIOWrapper(file, encoding)
    if is_other := not codecs.lookup(encoding).name.startswith("utf-8"):
        _refuse_utf8(file.peek(), name, encoding)  # type: ignore[attr-defined]  # before it fails to decode
    while block := reader.read(BLOCK_BYTES):
        if len(rest := reader.readline(MAX_WHOLE_FILE_BYTES)) == MAX_WHOLE_FILE_BYTES:
            raise too_large(f"A line of {name}", MAX_WHOLE_FILE_BYTES, "Put one shorter document on each line.")
        if is_other:
            _refuse_utf8(block.encode(encoding, "replace"), name, encoding)
        block = block + rest if reader is file else (block + rest).encode()
        # UTF-16 without a BOM decodes as UTF-8, with a NUL beside every letter.
        if block.count(0, 0, 1000) > min(len(block), 1000) // 8 or not _is_utf8(block):
            raise UnicodeError
        block = block.removeprefix(codecs.BOM_UTF8)
        yield block.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in block else block


def _is_utf8(data: bytes) -> bool:
    with suppress(pa.ArrowInvalid):  # Arrow checks several times as fast as `decode`, and with no copy
        ends = pa.array([0, len(data)], pa.int64()).buffers()[1]
        pa.LargeStringArray.from_buffers(1, ends, pa.py_buffer(data)).validate(full=True)
        return True
    return False


def _refuse_utf8(data: bytes, name: str, encoding: str) -> None:
    """Beyond ASCII, other encodings hardly ever give valid UTF-8."""
    with suppress(UnicodeError):
        if not codecs.getincrementaldecoder("utf-8")().decode(data).isascii() and b"\0" not in data:
            raise Dw2vError(
                f"{name} is UTF-8 text, which reading it as {encoding} would garble. "
                f"Save the files that are in another encoding as UTF-8, and read all with {named('encoding', 'utf-8')}."
            )


def require_one_encoding(files: Files, names: Iterable[str]) -> None:
    """No `encoding` reads UTF-8 files together with others, so the message names those to convert."""
    utf8, others = [], []
    for name in names:
        with opened(files, name) as file:
            try:
                if sum(not block.isascii() for block in blocks(file, name, "utf-8")):
                    utf8.append(name)
            except UnicodeError:
                others.append(name)
    if utf8 and others:
        raise Dw2vError(
            f"The files are in more than one encoding. UTF-8: {listed(utf8, 3)}. "
            f"Not UTF-8: {listed(others, 20)}. Save those as UTF-8 too, and name no encoding."
        ) from None


def read_whole(pieces: Iterable[bytes], name: str, advice: str) -> bytes:
    whole = io.BytesIO()
    for piece in pieces:
        if whole.tell() + len(piece) > MAX_WHOLE_FILE_BYTES:
            raise too_large(name, MAX_WHOLE_FILE_BYTES, advice)
        whole.write(piece)
    return whole.getvalue()


def pieces(file: IO[bytes]) -> Iterator[bytes]:
    return iter(lambda: file.read(BLOCK_BYTES), b"")


def too_large(what: str, limit: int, advice: str) -> Dw2vError:
    size = f"{limit >> 30} GB" if limit >> 30 else f"{limit >> 20} MB"
    return LimitError(f"{what} is larger than the limit of {size}. {advice}")


@contextmanager
def explained(name: str, encoding: str = "utf-8", advice: str = "") -> Iterator[None]:
    """Turns a failure to open, unpack or decode a file into a message. `advice` is for a caller with no `encoding`."""
    try:
        yield
    except UnicodeError:
        advice = advice or (
            "Save it as UTF-8 or, if all your files share an encoding, name it, "
            f"such as {named('encoding', 'cp1252')} (Windows) or {named('encoding', 'utf-16')}."
        )
        raise Dw2vError(f"{name} is not {encoding} text. {advice}") from None
    except (FileNotFoundError, PermissionError) as error:
        raise Dw2vError(f"Cannot open {name}: {error.strerror}. Check that you can open it.") from None
    except DAMAGE as error:
        raise Dw2vError(
            f"Cannot read {name} ({error}). It may be damaged, or not what its name says. Download or save it again."
        ) from None


def batches(
    items: Iterable[Item], size_of: Callable[[Item], int], most_bytes: int, most_items: int
) -> Iterator[list[Item]]:
    """An item that is larger than `most_bytes` is a batch of its own."""
    batch: list[Item] = []
    total = 0
    for item in items:
        size = size_of(item)
        if batch and (total + size > most_bytes or len(batch) == most_items):
            yield batch
            batch, total = [], 0
        batch.append(item)
        total += size
    if batch:
        yield batch
