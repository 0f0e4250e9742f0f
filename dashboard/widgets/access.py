"""What visitors may do."""

import os
from collections.abc import Callable
from typing import Any

import streamlit as st

from dw2v_core.config.installation import LOOPBACK, READ_ONLY_VARIABLE
from dw2v_core.errors import Dw2vError
from dw2v_core.study import file
from widgets import address


def read_only() -> bool:
    """An app that others can reach takes no uploads or paths, and trains and deletes nothing."""
    return bool(os.environ.get(READ_ONLY_VARIABLE)) or st.get_option("server.address") not in LOOPBACK


def saving(change: Callable[..., object], *arguments: Any) -> None:
    """A callback: `change(study, *arguments)`. It acts on the file as that then is, so two tabs lose nothing."""
    address.write()
    try:
        if not read_only():
            change(file.default_path(), *arguments)
    except Dw2vError as error:
        st.session_state["unsaved"] = f"Nothing was changed. {error.marked}"
