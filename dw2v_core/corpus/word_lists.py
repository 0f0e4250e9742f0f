"""A user's list of words, from a file or typed with commas."""

import os
import re
from pathlib import Path

from dw2v_core.errors import Dw2vError
from dw2v_core.storage import explained_disk_errors, user_path


def split_list(text: str) -> list[str]:
    return [entry.strip() for entry in re.split(r"[,;\t\r\n]", text) if entry.strip()]


def read_text(path: str | Path) -> str:
    try:
        with explained_disk_errors():
            return user_path(path).read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise Dw2vError(f"{path} is not UTF-8 text. Save it as UTF-8 and try again.") from error


def word_list(given: str | Path) -> list[str]:
    """What looks like a file's name must be one, so that a mistyped path is not taken for a word."""
    is_file = isinstance(given, Path) or re.search(r"\.(txt|csv|tsv)$", given) or os.path.isfile(given)  # noqa: PTH113
    return split_list(read_text(given) if is_file else str(given))
