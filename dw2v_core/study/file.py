"""A study's file: readable JSON, with a section for each kind of thing that the user keeps, such as `senses`."""

import contextlib
import functools
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from dw2v_core.disk import storage
from dw2v_core.disk.files import whole_files
from dw2v_core.errors import Dw2vError
from dw2v_core.study.records import Contents

FORMAT, FORMAT_VERSION = "dw2v-study", 2  # version 2 only adds to version 1, so both are read alike
_HEAD = {"format": FORMAT, "format_version": FORMAT_VERSION}


def default_path() -> Path:
    """Beside the models and the cache, so that it outlasts both."""
    return storage.home() / "study.dw2v.json"


def _damaged(path: Path, reason: str) -> Dw2vError:
    return Dw2vError(
        f"{path} is damaged or is not a dw2v study ({reason}), so it was left as it is. "
        "Mend it, or move it away to start a new one."
    )


def _without_lone_surrogates(content: Any) -> Any:
    """JSON can hold half an emoji, which no page, table or report can. It becomes the replacement character."""
    try:
        msgspec.json.encode(content)
    except UnicodeEncodeError:
        text = json.dumps(content, ensure_ascii=False)
        return json.loads(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
    return content


@functools.lru_cache(maxsize=1)  # one run of a page reads the study many times
def _parse(data: bytes) -> Any:
    """The result is shared, so it must not be changed."""
    return _without_lone_surrogates(json.loads(data))


def read(path: Path) -> Contents:
    """A file that does not exist is an empty study. Reading needs no lock."""
    with storage.explained_disk_errors():
        try:
            content = _parse(path.read_bytes())
        except FileNotFoundError:
            return Contents()
        except (ValueError, RecursionError) as error:
            raise _damaged(path, str(error)) from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise _damaged(path, "it does not name its format")
    version = content.get("format_version")
    if type(version) is not int or version < 1:
        raise _damaged(path, "it has no format version")
    if version > FORMAT_VERSION:
        raise Dw2vError(f"{path} was saved by a newer dw2v, so it was left as it is. Upgrade dw2v to open it.")
    try:
        return msgspec.convert({name: value for name, value in content.items() if name not in _HEAD}, Contents)
    except msgspec.ValidationError as error:
        raise _damaged(path, str(error)) from None


@contextlib.contextmanager
def updating(path: Path) -> Iterator[Contents]:
    """Yield the contents as they now are, to be changed in place. They are saved whole if the block finishes.

    Other writers wait meanwhile, so keep the block short.
    """
    with storage.explained_disk_errors(), storage.lock(path.resolve()):
        contents = read(path)
        yield contents
        with whole_files([path]) as (scratch,):
            scratch.write_bytes(encode(contents))


def encode(contents: Contents) -> bytes:
    content = _without_lone_surrogates(_HEAD | msgspec.to_builtins(contents))
    return msgspec.json.format(msgspec.json.encode(content), indent=1) + b"\n"
