"""Text from users and corpora, shown as text; errors, shown without a traceback."""

import contextlib
import re
import time
from collections.abc import Iterator

import streamlit as st

from dw2v_core.compute.work import Progress
from dw2v_core.config.options import as_flag
from dw2v_core.drawing.text import inert, left_to_right
from dw2v_core.errors import Dw2vError, Mention, NoTextError, UnknownWordError, worded
from dw2v_core.uses.track import RareWordError
from state import address
from widgets import access, training_form

# Seconds between two reports on one step. Each report makes the browser redraw, which slows the work.
_BETWEEN_REPORTS = 0.3


def plain(text: str) -> str:
    """Streamlit reads Markdown nearly everywhere. The joiner breaks links and :icons:, which survive escaping."""
    text = re.sub(r"(:(?=\S)|www(?=\.)|@)", "\\1\u2060", left_to_right(" ".join(inert(text).split())))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)


def control_labels() -> dict[str, str]:
    """The labels of this page's controls so far, by option."""
    return st.session_state.setdefault("control-labels", {})


def labelled(message: str) -> str:
    """Plain text that calls each option by its control on this page, or else in the training form."""
    labels = training_form.LABELS | control_labels()

    def as_label(option: Mention) -> str:
        if option.name not in labels:
            return as_flag(option)
        bare = option.value is None or option.value is True
        return f"“{labels[option.name]}”" + ("" if bare else f" ({option.value})")

    return plain(access.told(worded(message, as_label)))


def warn(lines: list[str]) -> None:
    for line in lines:
        st.warning(labelled(line))


@contextlib.contextmanager
def explained() -> Iterator[None]:
    from state.models import offer_others_with, offer_text  # which imports this module
    from widgets.navigation import page_link  # and so does this

    try:
        yield
    except NoTextError as error:
        st.info(labelled(error.marked))
        offer_text("Open this page on the State of the Union", type="primary")
    except UnknownWordError as error:
        st.warning(labelled(error.marked_reason))
        if isinstance(error, RareWordError):
            with st.container(horizontal=True):
                page_link("See its counts", "popularity", word=error.typed)
                page_link("Read its passages", "passages", word=error.typed)
        offer_others_with(error.typed)
        if error.suggestions:
            with st.container(horizontal=True, vertical_alignment="center"):
                st.text("Did you mean")
                for word in dict.fromkeys(error.suggestions):
                    st.button(plain(word), on_click=_correct, args=(error.typed, word))
        offer_text("Look in the State of the Union")
    except Dw2vError as error:
        st.warning(labelled(error.marked))


def _correct(typed: str, word: str) -> None:
    """Replace whole entries only, and keep the period that follows one."""
    entry = re.compile(rf"((?:^|[,\n])\s*){re.escape(typed)}(?=\s*(?:$|[,@\n])|[\s:-]+\d{{3}})")
    changes = {}
    for name in control_labels():
        if any(map(entry.search, texts := address.get_all(name))):
            changes[name] = [entry.sub(lambda found: found[1] + word, text) for text in texts]
    address.write(**changes)


@contextlib.contextmanager
def progress_bar(purpose: str) -> Iterator[Progress]:
    """Appears only if there turns out to be work to do."""
    place, is_open, due = st.empty(), True, dict[str, float]()

    def update(step: str, done: int, total: int) -> None:
        if is_open and time.monotonic() >= due.get(step, 0):
            due[step] = time.monotonic() + _BETWEEN_REPORTS
            place.progress(done / max(total, 1), text=f"{purpose}: {step.lower()}…")

    try:
        yield update
    finally:
        is_open = False  # a cached result may make a table in a later run
        place.empty()


@contextlib.contextmanager
def working() -> Iterator[Progress]:
    """Shown in a place of its own. In the page it would shift what follows, and a button that shifts loses a click."""
    with st.session_state["status"], progress_bar("This is done once") as progress:
        yield progress
