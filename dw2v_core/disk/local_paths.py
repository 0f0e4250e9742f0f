"""Where a file lies tells of its owner and their machine, so whatever may be passed on goes without its path."""

import contextlib
import hashlib
import logging
import os
import re
from pathlib import Path

from dw2v_core.disk import storage

_ALIAS = re.compile(r"\w[\w.-]*~[0-9a-f]{8}")
# The start of an absolute path. Its end cannot be found, since a name may hold spaces.
_ABSOLUTE = re.compile(r"""(?<![^\s'"“(=\[{])(/[^\s/]+/|[A-Za-z]:[\\/]|\\\\\w)""")
_aliased: dict[str, Path] = {}


def _note(name: str) -> Path:
    return storage.home() / "aliases" / name


def alias(folder: Path) -> str:
    """A name such as `speeches~3fa9c1d2`, which stands for this folder on this machine alone."""
    place = os.fsencode(folder.absolute())
    title = "-".join(re.findall(r"\w+", folder.name))[:40] or "folder"
    name = f"{title}~{hashlib.sha256(place).hexdigest()[:8]}"
    _aliased[name] = folder.absolute()
    with contextlib.suppress(OSError):  # another process then says that it does not know the name
        if not _note(name).exists():
            _note(name).parent.mkdir(parents=True, exist_ok=True)
            _note(name).write_bytes(place)
    return name


def is_alias(name: str) -> bool:
    return bool(_ALIAS.fullmatch(name))


def behind(name: str) -> Path | None:
    """The folder that has this alias, if this machine gave it."""
    if name in _aliased or not is_alias(name):
        return _aliased.get(name)
    try:
        return Path(os.fsdecode(_note(name).read_bytes()))
    except OSError:
        return None


def for_others(message: str) -> str:
    """An error or warning for a visitor or a report's reader. One that holds a path goes to the owner's log instead."""
    if not _ABSOLUTE.search(message):
        return message
    logging.getLogger("dw2v").warning(message)
    return "A file that this needs is missing, damaged or out of reach. Tell whoever shared it with you."
