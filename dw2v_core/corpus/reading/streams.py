"""A file's bytes, unpacked and as text, and what to say when that fails."""

import bz2
import codecs
import gzip
import io
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO, Any, AnyStr

import pyarrow as pa

from dw2v_core.errors import Dw2vError, named

try:  # twice as fast as gzip, where it has a wheel
    from isal import igzip, isal_zlib
except ImportError:
    igzip, isal_zlib = gzip, zlib  # type: ignore[misc]

BLOCK_BYTES = 4 << 20
MAX_DOCUMENT_BYTES = 1 << 30  # one line, or one text file
MAX_WHOLE_FILE_BYTES = 1 << 30  # formats that cannot be streamed: .json and spreadsheets

_UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": igzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda file: pa.CompressedInputStream(file, "zstd"),
}
_DAMAGE: tuple[type[Exception], ...] = (
    OSError,
    EOFError,
    zlib.error,
    isal_zlib.error,  # type: ignore[assignment]  # its stub calls the class an instance
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
    pa.ArrowInvalid,
)


def without_compression(name: str) -> PurePosixPath:
    path = PurePosixPath(name)
    return path.with_suffix("") if path.suffix.lower() in _UNPACKERS else path


def extension(name: str) -> str:
    return without_compression(name).suffix.lower()


def unpacked(file: IO[bytes], name: str) -> IO[bytes]:
    unpack = _UNPACKERS.get(PurePosixPath(name).suffix.lower())
    return unpack(file) if unpack else file


def codec(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except LookupError:
        raise Dw2vError(f"{named('encoding', encoding)} is unknown. Try utf-8, cp1252, latin-1 or utf-16.") from None
    return "utf-8-sig" if codecs.lookup(encoding).name == "utf-8" else encoding


def blocks(file: IO[bytes], name: str, encoding: str) -> Iterator[str]:
    """The text in pieces that end with a line. Every kind of line end becomes \\n."""
    with io.TextIOWrapper(file, codec(encoding)) as reader:
        while block := reader.read(BLOCK_BYTES):
            yield _checked(block + _rest_of_line(reader, name))


def utf8_blocks(file: IO[bytes], name: str, encoding: str) -> Iterator[bytes]:
    """Like `blocks`, as UTF-8 and with any line ends. It is faster, since it makes no Python string."""
    if codec(encoding) != "utf-8-sig":
        yield from map(str.encode, blocks(file, name, encoding))
        return
    reader = io.BufferedReader(file) if isinstance(file, pa.NativeFile) else file  # for readline
    while block := reader.read(BLOCK_BYTES):
        block += _rest_of_line(reader, name)
        _checked(block[:1000].decode("latin-1"))
        try:
            pa.array([block], pa.binary()).cast(pa.string())
        except pa.ArrowInvalid:
            raise UnicodeError from None
        yield block.removeprefix(codecs.BOM_UTF8)


def _rest_of_line(reader: IO[AnyStr], name: str) -> AnyStr:
    rest = reader.readline(MAX_DOCUMENT_BYTES)
    if len(rest) == MAX_DOCUMENT_BYTES:
        advice = "Save it as CSV or JSON Lines, with one shorter document to a line."
        raise too_large(f"A line of {name}", MAX_DOCUMENT_BYTES, advice)
    return rest


def read_whole(file: IO[bytes], name: str, limit: int, advice: str) -> bytes:
    pieces, size = [], 0
    while piece := file.read(BLOCK_BYTES):
        pieces.append(piece)
        if (size := size + len(piece)) > limit:
            raise too_large(name, limit, advice)
    return b"".join(pieces)


def decoded(data: bytes, encoding: str) -> str:
    return _checked(io.TextIOWrapper(io.BytesIO(data), codec(encoding)).read())


def too_large(what: str, limit: int, advice: str) -> Dw2vError:
    size = f"{limit >> 30} GB" if limit >> 30 else f"{limit >> 20} MB"
    return Dw2vError(f"{what} is larger than the limit of {size}. {advice}")


@contextmanager
def explained(name: str, encoding: str = "utf-8") -> Iterator[None]:
    """Turns a failure to open, unpack or decode a file into a message."""
    try:
        yield
    except UnicodeError:
        raise Dw2vError(
            f"{name} is not {encoding} text. Save it as UTF-8, or name its encoding, "
            f"such as {named('encoding', 'cp1252')} (Windows) or {named('encoding', 'utf-16')}."
        ) from None
    except _DAMAGE as error:
        if isinstance(error, FileNotFoundError | PermissionError):
            raise Dw2vError(f"Cannot open {name}: {error.strerror}. Check that you can open it.") from None
        raise Dw2vError(
            f"Cannot read {name} ({error}). It may be damaged, or not what its name says. Download or save it again."
        ) from None


def _checked(text: str) -> str:
    # UTF-16 without a BOM decodes as UTF-8, with a NUL beside every letter.
    if text.count("\0", 0, 1000) > min(len(text), 1000) // 8:
        raise UnicodeError
    return text
