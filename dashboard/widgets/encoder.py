"""Choosing the encoder, and the one press that downloads it."""

import streamlit as st

from dw2v_core.config import shell
from dw2v_core.encoders.hub import MEGABYTES
from dw2v_core.encoders.names import AUTO, CORPUS, download, is_here, name_of, obstacle, recommended
from dw2v_core.errors import collected_warnings
from state import address, models
from widgets import access
from widgets.messages import control_labels, explained, plain, progress_bar

_HELP = (
    "The encoder turns each occurrence of a word into a vector. A language model tells senses apart better than the "
    "corpus's own contexts do, but it was trained on present-day text."
)


def chosen() -> str:
    """The one that the address names, or else the one that `auto` stands for."""
    typed = address.get("encoder").strip()
    with collected_warnings():  # `offer` says why the recommended encoder cannot run
        return typed if typed not in ("", AUTO) else name_of(models.current(), AUTO)


def choice() -> None:
    control_labels()["encoder"] = "Encoder"
    best, open_to_names = recommended(models.current()), not access.read_only()
    address.bound(
        st.selectbox,
        "Encoder",
        list(dict.fromkeys([CORPUS, *[best] * is_here(best), chosen()])),
        format_func=lambda name: "The corpus's contexts" if name == CORPUS else name,
        accept_new_options=open_to_names,
        help=_HELP + " You can also type a folder, or a hub model that is on this machine." * open_to_names,
        width=270,
        key="encoder",
        shows=chosen(),
    )


def offer() -> None:
    """The recommended encoder, if this machine lacks it."""
    name = recommended(models.current())
    if access.read_only() or is_here(name):
        return
    if found := obstacle(name):
        st.caption(plain(f"A language model tells senses apart better, but it {found.problem} {found.advice}"))
        if found.command:
            st.code(found.command, shell.current(), wrap_lines=True)
        return
    with st.container(horizontal=True, vertical_alignment="center", key="encoder-offer"):
        pressed = st.button(
            f"Download the encoder ({MEGABYTES[name]:,} MB)",
            "download-encoder",
            icon=":material/download:",
            on_click=address.write,
            kwargs={"encoder": None},  # the default becomes this encoder once it is here
        )
        st.caption(
            plain(f"{name}, from huggingface.co, tells senses apart better. Your text stays on this computer."),
            width="stretch",
        )
    if pressed:
        with explained():
            with progress_bar(f"{MEGABYTES[name]:,} MB") as progress:
                download(name, lambda size: None, progress)
            st.rerun()
