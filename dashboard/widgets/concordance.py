"""The parts of the Passages page: lines aligned on the match, and collocates."""

from html import escape
from typing import Any

import pandas as pd
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dw2v_core.analyses.collocates import Collocates, by_rank
from dw2v_core.analyses.passages import Passages
from dw2v_core.uses.concordance import MOST_LINES, lines, quotations, use_ids
from dw2v_core.uses.search import Uses
from state import address, models
from widgets import controls, exports, results, senses
from widgets.chart import Pick
from widgets.messages import working
from widgets.questions import questions

_A_PAGE = 50
_WIDE = 1500  # characters a side


def listing(request: Passages, pager: DeltaGenerator, label: str | None = None) -> None:
    model = models.current()
    with working() as progress:
        uses = model.recent(request, lambda: request.chosen(request.scope(model), progress))
    if not len(uses):
        st.info("No occurrence passes these filters. Choose other periods, or clear “Near”.")
        return
    place = pager.empty()
    page = controls.pages(len(uses), _A_PAGE, pager)
    shown = uses[page]
    place.markdown(f"**{page.start + 1:,}–{page.start + len(shown):,} of {len(uses):,}**", width="content")
    track = request.tracks(request.scope(model))[0]
    classify = senses.classifier(track)
    st.html(_aligned(shown, classify(use_ids(shown)) if classify else [track.sense or ""] * len(shown)))

    def whole() -> pd.DataFrame:
        """Not in a column `sense`, or loading the sheet would make labels of the guesses."""
        table = request.run(model, for_figure=False).main_table
        if track.sense is not None:
            return table.rename(columns={"sense": "classified_as"})
        return table.assign(classified_as=classify(table["use_id"])) if classify else table

    st.caption(
        "Click a line for its wider context and source" + ("." if label else ", or a bar for that period's lines.")
    )
    if len(uses) > MOST_LINES:
        st.info(
            f"These {len(uses):,} lines are too many to save: the limit is {MOST_LINES:,}. "
            "Choose fewer periods, or a random sample."
        )
    else:
        exports.table_menu(whole, "concordance", label=f"Export all {len(uses):,}", to_study=False)
    exports.choose_passages(lines(shown), label or track.name, "concordance")


def _aligned(uses: Uses, names: list[str]) -> str:
    wide = lines(uses, wide=_WIDE)
    return "".join(map(_line, wide.to_dict("records"), quotations(wide)["source"], names))


def _line(row: dict[Any, str], source: str, sense: str) -> str:
    left, match, right, date = (escape(row[name]) for name in ("left", "match", "right", "date"))
    tag = f'<small class="sense" title="{escape(sense)}">{escape(sense)}</small>' * bool(sense)
    return (
        f'<details class="line"><summary title="{escape(source)}"><small>{date}</small><span class="sides" dir="auto">'
        f'<span class="left"><span>{escape(row["left"][-150:])}</span></span><mark>{match}</mark>'
        f'<span class="right">{escape(row["right"][:150])}</span></span>{tag}</summary>'
        f'<p class="passage" dir="auto">{left}<mark>{match}</mark>{right}<small>{date} · {escape(source)}</small></p>'
        "</details>"
    )


def collocates(request: Collocates) -> None:
    def open_lines(pick: Pick | None) -> None:
        if pick:
            address.write(tab=None, near=pick.word, period=pick.period, sample=None)

    results.figure(request, open_lines)
    questions(request)
    found = models.answer(request).data
    shown = by_rank(found)

    def open_cell(row: int, column: str) -> None:
        period = shown["period"][row]
        ranked = {str(rank): word for rank, word in enumerate(found["word"][found["period"] == period], 1)}
        if column in ranked:
            open_lines(Pick(ranked[column], period))

    st.subheader("Collocates by period", anchor=False)
    st.caption(
        "Collocates are the words that occur near your word, and the strongest come first. The brackets give the "
        "number of occurrences with that collocate close by. Click a collocate, here or in the figure, to read those "
        "lines."
    )
    results.clickable_table(shown, "collocates", open_cell, saved=found)
