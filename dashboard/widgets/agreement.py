"""The step Coders: label another coder's lines blind, see the agreement, and settle the disagreements."""

from collections.abc import Callable
from functools import partial
from html import escape

import numpy as np
import streamlit as st

from dw2v_core.study.senses import Record
from dw2v_core.uses.concordance import lines
from dw2v_core.uses.track import Track
from dw2v_core.word_senses.agreement import NO_CODER, describe_agreement, list_disagreements
from dw2v_core.word_senses.checking import check_order
from dw2v_core.word_senses.labels import OTHER
from widgets import controls, exports, own_senses
from widgets.messages import plain

_A_PAGE = 3
_REACH = 170  # characters a side


def step(track: Track, record: Record) -> None:
    controls.text("coder", "Coder", placeholder="your name")
    word, coder = track.whole, own_senses.current_coder(record)
    if not coder:
        st.caption("Type your name to sign your labels. A second coder can then label the same lines here.")
    elif unsigned := own_senses.unsigned(record, coder):
        label = f"Sign the {len(unsigned):,} labels without a coder as mine"
        st.button(label, "sign", on_click=own_senses.saving, args=(track, own_senses.sign, coder), size="small")
    order = check_order(word.ids)
    waiting = order[np.isin(word.ids[order], own_senses.left_to_code(record))]
    if len(waiting):
        st.caption(f"Lines that only others have labelled: {len(waiting):,}. Their labels are hidden.")
        _line(word, record, waiting[0], "code", partial(own_senses.code_line, coder=coder))
    # Seeing the other's labels on earlier lines would sway the later ones.
    if not len(waiting) or st.toggle("Stop coding, and show the agreement", key=f"show-agreement-{coder}"):
        _settle(word, record)


def _settle(word: Track, record: Record) -> None:
    rows = {use: row for row, use in enumerate(word.ids)}
    votes = {use: coded.votes for use, coded in record.coded.items() if use in rows}
    if not (sentence := describe_agreement(votes)):
        return
    st.markdown(plain(sentence))
    table = list_disagreements(votes)
    unsettled = table[table["sense"] == ""].head(_A_PAGE)
    for use, labels in zip(unsettled["use_id"], unsettled["labels"], strict=True):
        _line(word, record, rows[use], "settle", partial(own_senses.code_line, coder=NO_CODER), labels)
    if len(table):
        quoted = lines(word.uses[np.array([rows[use] for use in table["use_id"]])])[["left", "match", "right"]]
        exports.table_menu(lambda: quoted.reset_index(drop=True).join(table), "disagreements", label="Disagreements")


def _line(word: Track, record: Record, row: int, action: str, change: Callable[..., None], note: str = "") -> None:
    use, (line,) = word.ids[row], lines(word.uses[np.array([row])], wide=_REACH).to_dict("records")
    st.html(
        f'<p class="passage" dir="auto" style="margin: 0">{escape(line["left"])}<mark>{escape(line["match"])}</mark>'
        f"{escape(line['right'])}<small>{escape(line['date'])} <b>{escape(note)}</b></small></p>"
    )
    with st.container(horizontal=True, gap="xxsmall"):
        for name in (*record.names, OTHER):
            arguments = word, change, use, name
            st.button(plain(name), f"{action}-{use}-{name}", on_click=own_senses.saving, args=arguments, size="small")
