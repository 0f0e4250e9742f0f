"""The one search box: a word or query, or several with commas between."""

import json

import streamlit as st

from dw2v_core.config.installation import ASSETS
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.opened import OpenModel
from state import address, models
from widgets import controls
from widgets.messages import plain

MOST_SUGGESTED = 20_000  # the commonest words, which a browser searches at once
_SCRIPT = (ASSETS / "search.js").read_text(encoding="utf-8")
_WORDS = "A word, or several with commas between to compare them."
_QUERIES = """ Each may be a query:
- `civil rights`: a phrase
- `immigra*`, `wom?n`: any letters in place of the star, and one in place of the question mark
- `violated * * rights`: any one word in place of a lone star
- `sota|sodan`, `civil (war|rights)`: any of these forms, counted together
- `"State"`: with exactly these capitals
- `security -council`: not with that word nearby; `security -"security council"`: not in that phrase
- `freedom[party=Republican]`, `freedom[year>=1950]`: only in some documents"""


@models.remembered
def suggestion_script(model: OpenModel) -> str:
    words = json.dumps(model.words[:MOST_SUGGESTED]).replace("<", r"\u003c")  # no word may end the script
    return f"{_SCRIPT} searchBox.words = {words};"


def box() -> None:
    model = models.current()
    label = "Words, with commas between" if address.page() in address.COMPARING else "Word"
    # Finding an example can take seconds on a large corpus, and a box that holds a word does not show it.
    placeholder = None if address.get("word") else f"such as {models.first_example(model)}"
    controls.text(
        "word",
        label,
        placeholder=placeholder,
        help=_WORDS + _QUERIES if model.can(Capability.TEXT) else _WORDS,
        icon=":material/search:",
        autocomplete="off",
    )


def note_further_words() -> None:
    if address.page() not in address.COMPARING and len(models.queries()) > 1:
        st.caption(plain(f"This page takes one word, so it shows the first: “{models.word()}”."))
