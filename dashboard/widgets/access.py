"""What visitors may do and read."""

import os
from collections.abc import Callable
from typing import Any

import streamlit as st

from dw2v_core.config.installation import LOOPBACK, READ_ONLY_VARIABLE
from dw2v_core.disk import local_paths
from dw2v_core.errors import Dw2vError
from dw2v_core.model import library
from dw2v_core.report.shared import Reader
from dw2v_core.study import file


def read_only() -> bool:
    """An app that others can reach takes no uploads or paths, and trains and deletes nothing."""
    return bool(os.environ.get(READ_ONLY_VARIABLE)) or st.get_option("server.address") not in LOOPBACK


def study() -> Reader:
    """The one way in which a page reads the study."""
    if not read_only():
        return Reader(file.default_path(), None)
    keys = map(library.keys_in, st.session_state["folders"].values())
    return Reader(file.default_path(), frozenset().union(*keys))


def told(message: str) -> str:
    """An error or warning as this reader may see it."""
    return local_paths.for_others(message) if read_only() else message


def hide_tracebacks() -> None:
    """They are full of paths. The owner still finds them in the terminal."""
    if read_only():
        st.set_option("client.showErrorDetails", "none")


def saving(change: Callable[..., object], *arguments: Any) -> None:
    """A callback: `change(study, *arguments)`. It acts on the file as that then is, so two tabs lose nothing."""
    try:
        if not read_only():
            change(file.default_path(), *arguments)
    except Dw2vError as error:
        st.session_state["unsaved"] = f"Nothing was changed. {error.marked}"
