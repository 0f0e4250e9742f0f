"""Where dw2v keeps things, and how a folder comes to exist whole or not at all, and stays the one that was opened."""

import contextlib
import dataclasses
import errno
import hashlib
import json
import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import platformdirs
import xxhash
from filelock import FileLock

from dw2v_core.errors import DISK_FULL, OUT_OF_MEMORY, Dw2vError

MANIFEST = "manifest.json"
MODEL_FORMAT = "dw2v-model"
_SCRATCH = re.compile(r"\.(?P<writer>dw2v-[0-9a-f]{16})\.(partial|lock)")

Record = TypeVar("Record")


def home() -> Path:
    return user_path(os.environ.get("DW2V_HOME") or platformdirs.user_data_dir("dw2v"))


def user_path(given: str | os.PathLike[str]) -> Path:
    """A path as the user wrote it, made absolute. Links keep their names."""
    try:
        path = Path(given).expanduser()
    except RuntimeError:
        raise Dw2vError(f"There is no home folder {Path(given).parts[0]}. Write the path in full.") from None
    if "\0" in str(path):
        raise Dw2vError(f"{str(given)!r} is not a possible path. Check it.")
    with explained_disk_errors():
        with contextlib.suppress(FileNotFoundError, NotADirectoryError):
            path.stat()  # fails on a loop of links, or a name that is too long
        return path.resolve() if ".." in path.parts else path.absolute()


def is_model(folder: Path) -> bool:
    """Whether dw2v wrote this folder, whole or not. Other tools write files called manifest.json too."""
    try:
        with (folder / MANIFEST).open("rb") as file:
            return f'"{MODEL_FORMAT}"'.encode() in file.read(100_000)
    except (OSError, ValueError):
        return False


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def read_record(path: Path, kind: type[Record]) -> Record:
    try:
        return msgspec.convert(read_json(path), kind)
    except msgspec.ValidationError as error:
        raise ValueError(f"{path.name} is unreadable: {error}") from error


def write_json(path: Path, content: Any) -> None:
    path.write_text(json.dumps(content, indent=1, ensure_ascii=False, default=_fields), encoding="utf-8")


def _fields(record: Any) -> dict[str, Any]:
    return msgspec.structs.asdict(record) if isinstance(record, msgspec.Struct) else dataclasses.asdict(record)


def file_sizes(folder: Path) -> dict[str, int]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}


def damaged_files(folder: Path, sizes: dict[str, int]) -> list[str]:
    return [
        name for name, size in sizes.items() if not (folder / name).is_file() or (folder / name).stat().st_size != size
    ]


def checksums(folder: Path, names: Iterable[str]) -> dict[str, str]:
    """XXH3 of each file. It finds damage as fast as memory is read, and is no defence against forgery."""

    def checksum(name: str) -> str:
        with (folder / name).open("rb") as file:
            return hashlib.file_digest(file, xxhash.xxh3_64).hexdigest()  # type: ignore[arg-type]

    names = list(names)
    with ThreadPoolExecutor(2) as pool:
        return dict(zip(names, pool.map(checksum, names), strict=True))


def share(source: Path, target: Path) -> None:
    """Give a file that never changes a second name, without a second copy where the disk allows."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        target.hardlink_to(source)
    except OSError:
        shutil.copyfile(source, target)


class Opened:
    """A folder as it was when it was opened, known by the content of one file that describes it all."""

    def __init__(self, folder: Path, description: str) -> None:
        self.places = [folder]  # and the copies saved since
        self._name = description
        self._content = (folder / description).read_bytes()

    def folder(self) -> Path:
        for place in self.places:
            if self._is_at(place):
                return place
        raise self._gone(self.places[0])

    @contextlib.contextmanager
    def reading(self) -> Iterator[Path]:
        """The block fails if the folder was replaced meanwhile, so that no result mixes two models."""
        folder = self.folder()
        try:
            yield folder
        except Exception:
            if self._is_at(folder):
                raise
            raise self._gone(folder) from None
        if not self._is_at(folder):
            raise self._gone(folder)

    def _is_at(self, place: Path) -> bool:
        try:
            return (place / self._name).read_bytes() == self._content
        except OSError:
            return False

    def _gone(self, place: Path) -> Dw2vError:
        if (place / self._name).exists():
            return Dw2vError(f"The folder {place} was replaced by another model since it was opened. Load it again.")
        return Dw2vError(
            f"The folder {place} was moved, deleted or cleared from the cache since this model was opened. "
            "Load a saved copy, or train it again."
        )


@contextlib.contextmanager
def lock(folder: Path, *, wait: bool = True) -> Iterator[None]:
    """Held by whoever writes `folder`. The system frees it if that process dies."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    path = folder.with_name(f".{folder.name}.lock")
    with FileLock(path, blocking=wait):
        try:
            yield
        finally:
            # Leave no lock file beside the user's folder. This is safe, as filelock reopens the path at each try.
            with contextlib.suppress(OSError):
                path.unlink()


@contextlib.contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A hidden folder for unfinished work, removed after the block or, after a kill, by the next writer here."""
    remove_abandoned(folder)
    writer = f"dw2v-{secrets.token_hex(8)}"
    scratch = folder / f".{writer}.partial"
    with lock(folder / writer):
        scratch.mkdir()
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def remove_abandoned(folder: Path) -> None:
    """What killed writers left in a folder. A living writer holds its lock, so its work stays."""
    for writer in {match["writer"] for path in folder.glob(".dw2v-*") if (match := _SCRATCH.fullmatch(path.name))}:
        with contextlib.suppress(OSError), lock(folder / writer, wait=False):
            shutil.rmtree(folder / f".{writer}.partial")


@contextlib.contextmanager
def replacing(folder: Path) -> Iterator[Path]:
    """Yield a scratch folder that becomes `folder` if the block finishes. Call it under `lock(folder)`.

    Windows renames nothing that is mapped, so the block must not keep the arrays that it wrote.
    """
    old = set_aside(folder)
    with scratch_in(folder.parent) as scratch:
        yield scratch
        if folder.exists():
            shutil.rmtree(old, ignore_errors=True)
        if _is_working_folder(folder):  # renamed, it would leave the user's shell in a deleted folder
            old.mkdir()
            _move([(path, old / path.name) for path in _entries(folder)[::-1]], folder)
            _move([(path, folder / path.name) for path in _entries(scratch)], folder)
        else:
            _move([(folder, old)] * folder.exists() + [(scratch, folder)], folder)
        with contextlib.suppress(OSError):  # deleted with the scratch folder, so that no half of it is ever recovered
            scratch.mkdir(exist_ok=True)
            old.rename(scratch / "old")


def recover(folder: Path) -> None:
    """Undo or finish the replacement of a model that was killed among its renames. Call it under `lock(folder)`."""
    if not is_model(old := set_aside(folder)):
        return
    if not folder.exists():
        old.rename(folder)
    elif folder.is_dir() and not any(folder.iterdir()):
        _move([(path, folder / path.name) for path in _entries(old)], folder)
    if is_model(folder):
        shutil.rmtree(old, ignore_errors=True)


def _is_working_folder(folder: Path) -> bool:
    return folder.exists() and folder.samefile(os.curdir)


def _entries(folder: Path) -> list[Path]:
    """The manifest last, since it makes a folder a model."""
    return sorted(folder.iterdir(), key=lambda path: path.name == MANIFEST)


def _move(moves: list[tuple[Path, Path]], folder: Path) -> None:
    """All of them, or none."""
    for done, (source, target) in enumerate(moves):
        try:
            source.rename(target)
        except PermissionError as error:
            for source, target in reversed(moves[:done]):
                target.rename(source)
            raise Dw2vError(
                f"{folder} is open in a program, or is not yours to change, so it was left alone. "
                "Close the app or notebook that uses it, or choose another folder."
            ) from error


def set_aside(folder: Path) -> Path:
    """Where the old content of `folder` waits between the two renames of a replacement."""
    return folder.with_name(f".{folder.name}.old")


@contextlib.contextmanager
def explained_disk_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if error.errno == errno.ENOMEM:
            raise Dw2vError(OUT_OF_MEMORY) from error
        if error.errno in DISK_FULL:
            raise Dw2vError(
                "The disk is full. Earlier models are untouched. Free some space (see `dw2v cache`), "
                "or set DW2V_HOME to a folder on another disk, and run again: finished steps are kept."
            ) from error
        raise Dw2vError(
            f"Cannot use {error.filename or 'a file'}: {error.strerror or error}. Check the path and its permissions."
        ) from error
