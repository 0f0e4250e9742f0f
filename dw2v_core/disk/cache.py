"""Finished steps, kept under a key of everything that went into them, up to a limit on their size."""

import ast
import contextlib
import contextvars
import functools
import hashlib
import importlib.util
import json
import math
import os
import re
import secrets
import shutil
import weakref
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from dw2v_core.compute import work
from dw2v_core.disk import storage
from dw2v_core.errors import Dw2vError

_DEFAULT_GB = 5
_RECORD = "sizes.json"  # an entry's files; its time is that of the entry's last use
# Entries, and their locks, leases and unfinished forms. Other names, but for scratch folders, are the user's.
_OURS = re.compile(r"\.?(?P<entry>[a-z]+-[0-9a-f]{20})(\.lock|\.partial|\.old|\.[0-9a-f]{8}\.lease)?")
_CORE = Path(__file__).parents[1]
_TRAINING_PACKAGES = ("config", "compute", "disk", "reading", "corpus", "model", "training", "exchange")
_run_leases: contextvars.ContextVar[list["Lease"] | None] = contextvars.ContextVar("run_leases", default=None)


def cache_folder() -> Path:
    return storage.home() / "cache"


def limit() -> float:
    """In bytes."""
    given = os.environ.get("DW2V_CACHE_GB") or _DEFAULT_GB
    with contextlib.suppress(ValueError):
        if 0 <= float(given) < math.inf:
            return float(given) * 1e9
    raise Dw2vError(f"DW2V_CACHE_GB must be a number of gigabytes, such as 20, not {given}. Mend it, or unset it.")


def _code(file: Path) -> str:
    """A module's syntax tree, which has no comments or layout, without its docstrings and help texts."""
    tree = ast.parse(file.read_bytes())
    waiting: list[ast.AST] = [tree]
    for node in waiting:
        match node:
            case ast.Module() | ast.ClassDef() | ast.FunctionDef():
                node.body = [each for each in node.body if not _is_docstring(each)]
                waiting += node.body
            case ast.stmt(value=ast.Call(func=ast.Name(id="option")) as call):  # type: ignore[misc]
                call.args, call.keywords = call.args[:1], [each for each in call.keywords if each.arg != "usage"]
    return ast.dump(tree)


def _is_docstring(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


@functools.cache
def _code_version() -> str:
    """A hash of the training code, since a version number kept by hand gets forgotten.

    Parsing is slow, so the answer is kept beside the bytecode, and like that it holds until the source changes.
    """
    kept = Path(importlib.util.cache_from_source(str(_CORE / "training_code.py"))).with_suffix(".json")
    with contextlib.suppress(OSError, ValueError, KeyError):
        return storage.read_json(kept)[_source_version()]
    version = _hash([_code(file) for name in _TRAINING_PACKAGES for file in sorted((_CORE / name).rglob("*.py"))])
    with contextlib.suppress(OSError):
        storage.write_json(kept, {_source_version(): version})
    return version


@functools.cache
def _source_version() -> str:
    return hashlib.sha256(b"".join(map(Path.read_bytes, sorted(_CORE.rglob("*.py"))))).hexdigest()


def _hash(inputs: list[Any]) -> str:
    return hashlib.sha256(json.dumps(inputs, sort_keys=True).encode()).hexdigest()[:20]


def key_of(*inputs: Any) -> str:
    """The key of a training step. Only a change to the training code renews it."""
    return _hash([_code_version(), *inputs])


def result_key(*inputs: Any) -> str:
    """The key of an analysis's result. Any edit renews it, because parsing the source would slow every query."""
    return _hash([_source_version(), *inputs])


class Lease:
    """While this object lives, no process evicts the entry that holds `path`. Elsewhere it does nothing."""

    def __init__(self, path: Path) -> None:
        if not path.is_relative_to(folder := cache_folder()) or path == folder:
            return
        entry = folder / path.relative_to(folder).parts[0]
        if entry.name.startswith("."):  # unfinished work, which its writer's lock protects
            return
        with contextlib.suppress(OSError):  # in a cache that cannot be written, nothing is evicted either
            held = FileLock(folder / f".{entry.name}.{secrets.token_hex(4)}.lease", thread_local=False)
            with storage.lock(folder / "eviction"):
                held.acquire()
            weakref.finalize(self, _release, held)


def _release(held: FileLock) -> None:
    with contextlib.suppress(OSError):
        held.release()
        Path(held.lock_file).unlink()


def hold(path: Path) -> Lease:
    """A lease that lasts at least to the end of the present `run`."""
    lease = Lease(path)
    if (leases := _run_leases.get()) is not None:
        leases.append(lease)
    return lease


@contextlib.contextmanager
def run() -> Iterator[None]:
    """Keep every entry that the block uses. The cache is trimmed only after a success, so a failed run can resume."""
    if _run_leases.get() is not None:
        yield
        return
    most = limit()
    leases: list[Lease] = []
    token = _run_leases.set(leases)
    try:
        with storage.explained_disk_errors():
            yield
    finally:
        _run_leases.reset(token)
        leases.clear()
    _trim(most)


def _is_whole(folder: Path) -> bool:
    try:
        record = storage.read_json(folder / _RECORD)
        return storage.checksums(folder, record["checksums"]) == record["checksums"]
    except (OSError, ValueError, KeyError, TypeError):
        return False


def has(step: str, key: str) -> bool:
    return _is_whole(cache_folder() / f"{step}-{key}")


def cached(step: str, key: str, build: Callable[[Path], object], root: Path | None = None) -> Path:
    """The folder that `build` fills, built now unless a whole one exists. A second run waits for the first."""
    folder = (root or cache_folder()) / f"{step}-{key}"
    lease = hold(folder)
    if not _is_whole(folder):
        with run(), work.alone(folder, None), storage.lock(folder):
            if not _is_whole(folder):
                with storage.replacing(folder) as scratch:
                    build(scratch)
                    sizes = storage.file_sizes(scratch)
                    record = {"bytes": sum(sizes.values()), "checksums": storage.checksums(scratch, sizes)}
                    storage.write_json(scratch / _RECORD, record)
    with contextlib.suppress(OSError):
        os.utime(folder / _RECORD)
    del lease
    return folder


@contextlib.contextmanager
def scratch_space() -> Iterator[Path]:
    """A `root` for steps that serve once and are not kept."""
    with storage.explained_disk_errors(), storage.scratch_in(cache_folder()) as root:
        yield root


def _ours() -> dict[str, list[Path]]:
    """Each entry's name, with all the paths that belong to it."""
    found: dict[str, list[Path]] = {}
    for path in sorted(cache_folder().glob("*")):
        if (match := _OURS.fullmatch(path.name)) and not path.is_symlink():
            found.setdefault(match["entry"], []).append(path)
    return found


def _stored(paths: list[Path]) -> dict[int, int]:
    """Bytes by inode, since entries share files."""
    sizes = {}
    for file in (file for path in paths for file in path.rglob("*") if file.is_file()):
        with contextlib.suppress(FileNotFoundError):  # a run may be tidying up
            status = file.stat()
            sizes[status.st_ino] = status.st_size
    return sizes


def usage() -> dict[str, int]:
    """Bytes by step. A file that several steps share counts once."""
    sizes: Counter[str] = Counter()
    seen: set[int] = set()
    for entry, paths in _ours().items():
        stored = _stored(paths)
        sizes[entry.split("-")[0]] += sum(stored[inode] for inode in stored.keys() - seen)
        seen |= stored.keys()
    return dict(sorted((+sizes).items()))


def _is_locked(paths: list[Path], *suffixes: str) -> bool:
    try:
        for path in paths:
            if path.suffix in suffixes:
                with FileLock(path, blocking=False):
                    pass
    except Timeout:
        return True
    return False


def _last_use_and_size(entry: str) -> tuple[float, float]:
    """An unfinished entry is the first to go."""
    try:
        record = cache_folder() / entry / _RECORD
        return record.stat().st_mtime, storage.read_json(record)["bytes"]
    except (OSError, ValueError, KeyError, TypeError):
        return 0, math.inf


def _trim(most: float) -> None:
    """Evict the least recently used entries until the rest fit, but none that is in use."""
    storage.remove_abandoned(cache_folder())
    with contextlib.suppress(OSError), storage.lock(cache_folder() / "eviction"):
        entries = _ours()
        records = {entry: _last_use_and_size(entry) for entry in entries}
        if sum(size for _, size in records.values()) <= most:
            return
        stored = {entry: _stored(paths) for entry, paths in entries.items()}
        names = Counter(inode for each in stored.values() for inode in each)
        total = sum({inode: size for each in stored.values() for inode, size in each.items()}.values())
        for entry in sorted(entries, key=records.__getitem__):
            if (total > most or not stored[entry]) and not _is_locked(entries[entry], ".lock", ".lease"):
                _remove(entries[entry])
                names.subtract(stored[entry].keys())
                total -= sum(size for inode, size in stored[entry].items() if not names[inode])


def _remove(paths: list[Path]) -> None:
    for path in paths:
        with contextlib.suppress(OSError):  # Windows keeps what is open
            if not path.is_dir():
                path.unlink()
            elif added := _added_files(path):
                for name in storage.file_sizes(path).keys() - added - {_RECORD}:
                    (path / name).unlink()
            else:
                shutil.rmtree(path)


def _added_files(entry: Path) -> set[str]:
    """What someone else put into a finished entry."""
    try:
        own = storage.read_json(entry / _RECORD)["checksums"]
    except (OSError, ValueError, KeyError):
        return set()
    return storage.file_sizes(entry).keys() - own - {_RECORD}


def clear() -> None:
    """Remove all that dw2v wrote in the cache, and nothing else. An upload in use stays: it cannot be made again."""
    entries = _ours()
    if any(_is_locked(paths, ".lock") for paths in entries.values()):
        raise Dw2vError("The cache is in use by a training run. Clear it when that has finished.")
    storage.remove_abandoned(cache_folder())
    for entry, paths in entries.items():
        if not (entry.startswith("uploads-") and _is_locked(paths, ".lease")):
            _remove(paths)
