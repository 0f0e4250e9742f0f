"""What was entered in the training form. It stays in the app, so an address never names a file to read."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import streamlit as st

from dw2v_core.corpus.preview import keep_uploads
from dw2v_core.disk import cache
from widgets import address


class Upload:
    """Uploaded files on disk. While a form keeps this object, the cache neither evicts nor clears them."""

    def __init__(self, files: Sequence[Any]) -> None:
        self.name: str = files[0].name
        with cache.run():
            self.paths = keep_uploads([(file.name, file.getvalue()) for file in files])
            self._lease = cache.Lease(Path(self.paths[0]))


@st.cache_resource(max_entries=100, show_spinner=False)
def _stored(token: str) -> dict[str, Any]:
    return {}


def entries() -> dict[str, Any]:
    if "draft-token" not in st.session_state:
        asked = st.query_params.get("draft", "")
        st.session_state["draft-token"] = asked if _stored(asked) else secrets.token_hex(8)
    return _stored(st.session_state["draft-token"])


def note_in_address() -> None:
    """So that a reload finds it."""
    address.amend(draft=st.session_state["draft-token"])


def kept(widget: Callable[..., Any], *arguments: Any, key: str, **details: Any) -> Any:
    """Draw a widget that comes back with its last value."""
    if key not in st.session_state and key in entries():
        st.session_state[key] = entries()[key]
    entries()[key] = widget(*arguments, key=key, **details)
    return entries()[key]
