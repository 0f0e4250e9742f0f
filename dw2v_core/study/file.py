"""A study's file: readable JSON, with a section for each kind of thing that the user keeps, such as `senses`."""

import contextlib
import json
from collections.abc import Callable, Iterator
from dataclasses import fields
from pathlib import Path
from typing import Any

from dw2v_core.config.checks import has_type
from dw2v_core.disk import storage
from dw2v_core.disk.files import whole_files
from dw2v_core.errors import Dw2vError

FORMAT, FORMAT_VERSION = "dw2v-study", 1


def default_path() -> Path:
    """Beside the models and the cache, so that it outlasts both."""
    return storage.home() / "study.dw2v.json"


def damaged(path: Path, reason: str) -> Dw2vError:
    return Dw2vError(
        f"{path} is damaged or is not a dw2v study ({reason}), so it was left as it is. "
        "Mend it, or move it away to start a new one."
    )


def section(path: Path, study: dict[str, Any], name: str, kind: Any) -> Any:
    """A section that is of the type `kind`, added empty if the study lacks it."""
    if not has_type(study.setdefault(name, {}), kind):
        raise damaged(path, f"its {name} are not as dw2v writes them")
    return study[name]


def records(path: Path, study: dict[str, Any], name: str, make: Callable[[int, dict[str, Any]], Any]) -> list[Any]:
    """A section that lists dataclasses, each made from its place and its fields."""
    with contextlib.suppress(TypeError):
        found = [make(*each) for each in enumerate(study.get(name, []))]
        if all(has_type(getattr(each, field.name), field.type) for each in found for field in fields(each)):
            return found
    raise damaged(path, f"its {name} are not as dw2v writes them")


def _without_lone_surrogates(content: Any) -> Any:
    """JSON can hold half an emoji, which no page, table or report can. It becomes the replacement character."""
    text = json.dumps(content, ensure_ascii=False)
    return json.loads(text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def read(path: Path) -> dict[str, Any]:
    """Its sections by name. A file that does not exist is an empty study. Reading needs no lock."""
    with storage.explained_disk_errors():
        try:
            content = _without_lone_surrogates(storage.read_json(path))
        except FileNotFoundError:
            return {}
        except (ValueError, RecursionError) as error:
            raise damaged(path, str(error)) from None
    if not isinstance(content, dict) or content.pop("format", None) != FORMAT:
        raise damaged(path, "it does not name its format")
    version = content.pop("format_version", None)
    if type(version) is not int or version < 1:
        raise damaged(path, "it has no format version")
    if version > FORMAT_VERSION:
        raise Dw2vError(f"{path} was saved by a newer dw2v, so it was left as it is. Upgrade dw2v to open it.")
    return content


@contextlib.contextmanager
def updating(path: Path) -> Iterator[dict[str, Any]]:
    """Yield the sections as they now are, to be changed in place. They are saved whole if the block finishes.

    Other writers wait meanwhile, so keep the block short.
    """
    with storage.explained_disk_errors(), storage.lock(path.resolve()):
        sections = read(path)
        yield sections
        with whole_files([path]) as (scratch,):
            scratch.write_bytes(encoded(sections))


def encoded(sections: dict[str, Any]) -> bytes:
    text = json.dumps({"format": FORMAT, "format_version": FORMAT_VERSION} | sections, indent=1, ensure_ascii=False)
    return f"{text}\n".encode(errors="backslashreplace")  # JSON reads such an escape back
