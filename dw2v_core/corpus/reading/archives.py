"""The files inside a zip or tar archive, read in place: nothing is extracted to disk."""

import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, TypeVar

from dw2v_core.corpus.reading import streams
from dw2v_core.corpus.reading.formats import is_clutter
from dw2v_core.errors import Dw2vError

MAX_UNPACKED_BYTES = 100 << 30
MAX_MEMBERS = 2_000_000

Member = TypeVar("Member")


class Archive:
    def __init__(self, path: Path, name: str) -> None:
        self._name = name
        self._zip = zipfile.ZipFile(path) if streams.extension(name) == ".zip" else None
        self._tar = None if self._zip else tarfile.open(path)  # noqa: SIM115 (see close)
        try:
            if self._zip:
                infos = sorted(self._zip.infolist(), key=lambda info: info.filename)
                self._zipped = self._listed((i.filename, i.file_size, i) for i in infos if not i.is_dir())
            elif self._tar:  # in stored order, since a compressed tar can only be read forwards
                self._tarred = self._listed((i.name, i.size, i) for i in self._tar if i.isfile())
        except BaseException:
            self.close()
            raise

    @property
    def names(self) -> list[str]:
        return list(self._zipped if self._zip else self._tarred)

    def files(self, names: Iterable[str]) -> Iterator[tuple[str, IO[bytes]]]:
        for name in names:
            with streams.explained(self._name):
                file = self._open(name)
            with file:
                yield name, file

    def close(self) -> None:
        if handle := self._zip or self._tar:
            handle.close()

    def _open(self, name: str) -> IO[bytes]:
        try:
            if self._zip:
                return self._zip.open(self._zipped[name])
        except RuntimeError:
            raise Dw2vError(
                f"{self._name} has a password or an unusual compression. Unpack it and give the folder."
            ) from None
        file = self._tar.extractfile(self._tarred[name]) if self._tar else None
        assert file is not None
        return file

    def _listed(self, members: Iterable[tuple[str, int, Member]]) -> dict[str, Member]:
        listed, total = {}, 0
        for count, (name, size, member) in enumerate(members, 1):
            if (total := total + size) > MAX_UNPACKED_BYTES:
                raise streams.too_large(f"Unpacked, {self._name}", MAX_UNPACKED_BYTES, "Split it into several.")
            if count > MAX_MEMBERS:
                raise Dw2vError(f"{self._name} holds more than {MAX_MEMBERS:,} files. Split it into several.")
            name = name.replace("\\", "/").removeprefix("./")
            if not is_clutter(name):
                listed[name] = member
        return listed
