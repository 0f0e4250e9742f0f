"""What visitors may do."""

import os

import streamlit as st

from dw2v_core.resources import LOOPBACK


def read_only() -> bool:
    """An app that others can reach takes no uploads or paths, and trains and deletes nothing."""
    return bool(os.environ.get("DW2V_READ_ONLY")) or st.get_option("server.address") not in LOOPBACK
