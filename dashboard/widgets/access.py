"""What visitors may do."""

import os

import streamlit as st

from dw2v_core.config.installation import LOOPBACK, READ_ONLY_VARIABLE


def read_only() -> bool:
    """An app that others can reach takes no uploads or paths, and trains and deletes nothing."""
    return bool(os.environ.get(READ_ONLY_VARIABLE)) or st.get_option("server.address") not in LOOPBACK
