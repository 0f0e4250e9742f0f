"""Uploads and what was entered in a form. They stay in the app, and the address holds only a token for them, so that
it never names a file to read."""

import os
import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import streamlit as st

from dw2v_core.corpus.preview import keep_uploads
from dw2v_core.disk import cache
from state import address


class Upload:
    """Uploaded files on disk. While a form keeps this object, the cache neither evicts nor clears them."""

    def __init__(self, files: Sequence[Any]) -> None:
        names = [file.name for file in files]
        shared = os.path.commonprefix(names)  # noqa: RUF071 (by letters, as meant)
        folder, slash, _ = shared.partition("/")
        # Loose files are named after what their names share, such as “letter” for letter-1901.txt and its like.
        self.name: str = folder if slash or len(files) == 1 else shared.rstrip("0123456789-_. ") or "corpus"
        self.count = len(files)
        self.files = {(file.name, file.size) for file in files}
        with cache.run():
            self.paths = keep_uploads([(file.name.removeprefix(f"{folder}/"), file.getvalue()) for file in files])
            self._lease = cache.Lease(Path(self.paths[0]))


@st.cache_resource(max_entries=100, show_spinner=False)
def _entries_of(token: str) -> dict[str, Any]:
    return {}


def entries() -> dict[str, Any]:
    return _entries_of(token) if (token := address.get("draft")) else {}


def _store(values: dict[str, Any]) -> dict[str, str]:
    """Store the values, and return the parameter that finds them."""
    token = address.get("draft") or st.session_state.setdefault("new-draft", secrets.token_hex(8))
    _entries_of(token).update(values)
    return {"draft": token}


def write(values: dict[str, Any]) -> None:
    """A callback."""
    address.write(**_store(values))


def kept(widget: Callable[..., Any], *arguments: Any, key: str, blank: Any = None, **details: Any) -> Any:
    """Draw a widget that shows its entry, or else `blank`."""
    shown = entries().get(key, blank)
    return address.bound(widget, *arguments, key=key, shows=shown, writes=lambda new: _store({key: new}), **details)


def note_given(key: str, is_given: bool) -> None:
    """A callback: have the address say whether a view rests on this upload or pasted text, which it cannot hold."""
    address.write(given=_given(key, is_given))


def _given(key: str, is_given: bool) -> list[str]:
    others = [each for each in address.get_all("given") if each != key]
    return [*others, key] if is_given else others


def report_lost(key: str, what: str) -> bool:
    """For something that the app does not have: whether the address names it. If so, the reader is told."""
    if is_lost := key in address.get_all("given"):
        st.warning(
            f"This address was made with {what}, which the app no longer has. Provide it again, or go on without it."
        )
        st.button("Go on without it", key=f"without-{key}", on_click=note_given, args=(key, False))
    return is_lost


def upload(label: str, key: str, **details: Any) -> Upload | None:
    """An uploader whose files outlast a reload and a visit to another page, both of which empty its box."""
    box = f"{key}-{details.get('accept_multiple_files', '')}"

    def forget(is_replaced: bool) -> None:
        address.write(**_store({key: None}), given=_given(key, is_replaced))

    files: Any = st.file_uploader(label, key=box, on_change=lambda: forget(bool(st.session_state[box])), **details)
    found = entries().get(key)
    if files and not found:
        found = entries()[key] = Upload(files if isinstance(files, list) else [files])
    elif found and not files:
        with st.container(horizontal=True, vertical_alignment="center"):
            count = f" ({found.count:,} files)" if found.count > 1 else ""
            st.text(f"Still using your upload: {found.name}{count}")
            st.button("Remove", key=f"forget-{key}", on_click=forget, args=(False,))
    return found
