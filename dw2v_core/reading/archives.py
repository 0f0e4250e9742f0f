"""The files inside a zip or tar archive, read in place: nothing is extracted to disk."""

import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from dw2v_core.errors import Dw2vError
from dw2v_core.reading import streams

MAX_UNPACKED_BYTES = 100 << 30
MAX_MEMBERS = 2_000_000
_UNIX = 3  # the code by which a zip names the system that made it


@contextmanager
def members(path: Path, name: str) -> Iterator[streams.Files]:
    with streams.explained(name):
        if streams.extension(name) == ".zip":
            with zip_members(path, name) as files:
                yield files
        else:
            with tarfile.open(path) as tar:  # in stored order, since a compressed tar can only be read forwards
                yield _listed(((i.name, i.size, partial(tar.extractfile, i)) for i in tar if i.isfile()), name)


@contextmanager
def zip_members(path: Path | IO[bytes], name: str) -> Iterator[streams.Files]:
    with _open_zip(path, name) as zipped:
        infos = sorted((info for info in zipped.infolist() if not info.is_dir()), key=lambda i: i.filename)
        yield _listed(((i.filename, i.file_size, partial(_unzip, zipped, i, name)) for i in infos), name)


def _open_zip(path: Path | IO[bytes], name: str) -> zipfile.ZipFile:
    """The format's own encoding of names is that of DOS. macOS and Linux write UTF-8, often without its flag."""
    try:
        with zipfile.ZipFile(path) as zipped:
            is_from_unix = any(info.create_system == _UNIX for info in zipped.infolist())
        return zipfile.ZipFile(path, metadata_encoding="utf-8" if is_from_unix else None)
    except UnicodeError:
        raise Dw2vError(f"The names of the files in {name} are not UTF-8. Unpack it and give the folder.") from None


def _unzip(zipped: zipfile.ZipFile, info: zipfile.ZipInfo, name: str) -> IO[bytes]:
    try:
        return zipped.open(info)
    except RuntimeError:
        raise Dw2vError(f"{name} has a password or an unusual compression. Unpack it and give the folder.") from None


def _listed(found: Iterable[tuple[str, int, Any]], archive: str) -> streams.Files:
    listed, total = {}, 0
    for count, (name, size, opener) in enumerate(found, 1):
        if (total := total + size) > MAX_UNPACKED_BYTES:
            raise streams.too_large(f"Unpacked, {archive}", MAX_UNPACKED_BYTES, "Split it into several.")
        if count > MAX_MEMBERS:
            raise streams.LimitError(f"{archive} holds more than {MAX_MEMBERS:,} files. Split it into several.")
        listed[name.replace("\\", "/").removeprefix("./")] = opener
    return listed
