"""The paper's Tables 1 to 3, with its answers beside those of the headlines."""

import pandas as pd
import streamlit as st

from dw2v_core.analyses import paper
from dw2v_core.corpus.periods import span_label
from dw2v_core.model.opened import OpenModel
from state import models
from widgets.messages import plain
from widgets.paper_figures import link_to_page

_YEARS_ACROSS = 8
_KEY = (
    "✓ is right and ✗ is wrong, and a dash is a year with no answer to compare. A first name counts as right. The "
    "paper's answers are quoted from Yao et al. and marked by the same rule as ours."
)


def _mark(word: str, is_right: bool) -> str:
    if not word:
        return "–"
    return f":green[✓] **{plain(word)}**" if is_right else f":red[✗] {plain(word)}"


def _cells(marked: pd.DataFrame, holder: str) -> pd.DataFrame:
    """One role's years, as they are shown."""
    columns = {
        holder: list(marked["holder"]),
        "The paper": list(map(_mark, marked["paper"], marked["paper_right"])),
        "Ours": list(map(_mark, marked["ours"], marked["ours_right"])),
    }
    return pd.DataFrame(columns, index=marked["year"].astype(str))


def _merge_years(cells: pd.DataFrame) -> pd.DataFrame:
    """Successive years that agree share a row, as in the paper."""
    runs = cells.reset_index().groupby((cells != cells.shift()).any(axis=1).cumsum().to_numpy())
    spans = list(map(span_label, runs["year"].first(), runs["year"].last()))
    return runs.first().assign(year=spans).rename(columns={"year": "Years"})


def _wrap_years(cells: pd.DataFrame) -> pd.DataFrame:
    """Years run across, in bands one under the other, as in the paper."""
    rows = cells.rename(index=lambda year: f":gray-background[**{year}**]").reset_index(names="Year").T
    bands = [rows.iloc[:, at : at + _YEARS_ACROSS] for at in range(0, len(cells), _YEARS_ACROSS)]
    return pd.concat([band.T.reset_index(drop=True).T for band in bands]).fillna("").rename(columns=str).reset_index()


def _tally(marked: pd.DataFrame) -> str:
    counts = [
        f"{row['role'].title()}: we have {row['ours']} of {row['years']} right, and the paper has {row['paper']}."
        for row in paper.count_right(marked).reset_index().to_dict("records")
    ]
    return f"{' '.join(counts)} Only years with an answer from both are counted, and the query's own year is left out."


def show(model: OpenModel) -> None:
    st.subheader("Table 1. Equivalent technologies", anchor="table-1")
    st.markdown(
        "Since all years share one space, we can take a word's vector from one year and ask which word is nearest to "
        "it in another. Read a column downwards: the *iphone* of 2012 was once the *mac*, the *cellphone* and the "
        "*ipod*. The paper finds *desktop* and *pc*, then *ipod*. Its *twitter* goes back through *blog* and *chat* to "
        "the broadcast news of the early 1990s, while ours begins with (e-)*mail*. Its *mp3* runs from *stereo* "
        "through *napster* to *itunes*, and ours goes on to streaming. *mp3* is rare in headlines, so some answers are "
        "noise. Our default also reranks the nearest words, where the paper goes by cosine alone."
    )
    st.table(models.answer(paper.TABLE_1, model).tables["by-query"].map(plain), hide_index=True)
    link_to_page(paper.TABLE_1, "Table 1")

    st.subheader("Table 2. Who governed?", anchor="table-2")
    st.markdown(
        "The same search has right answers when the word stands for an office. The queries are *obama* in 2016, for "
        "the US president, and *blasio* in 2015, for the mayor of New York. As in the paper, the word *mayor* is "
        "skipped. The right answer is whoever held the office for most of the year. Our mistakes fall at handovers, "
        "when headlines are full of both the one who leaves and the one who comes. Our default was tuned partly on "
        "these two queries, so its results here are optimistic."
    )
    marked = paper.mark_answers(models.answer(paper.TABLE_2, model).tables["answers"])
    offices = [_cells(rows, str(role).title()) for role, rows in marked.groupby("role", sort=False)]
    both = pd.concat([each.rename(columns=_headings(each.columns[0])) for each in offices], axis=1)
    st.table(_merge_years(both), hide_index=True)
    st.markdown(_tally(marked))
    st.caption(
        f"{_KEY} The paper itself accepts *blasio* in 2013, the year of his election. We could not tell its mayor of "
        "2007 from its merged cells."
    )
    link_to_page(paper.TABLE_2, "Table 2")

    st.subheader("Table 3. Who was the No. 1 in men's tennis?", anchor="table-3")
    st.markdown(
        "The query is *nadal* in 2010, and the right answer is the ATP's year-end No. 1. This is harder, because no "
        "title such as “President” stands beside the name. Every answer is a tennis player, but often a famous one "
        "who was not first. We do a little worse than the paper, probably because a headline has only a few words of "
        "context, and names the stars whatever their rank."
    )
    marked = paper.mark_answers(models.answer(paper.TABLE_3, model).tables["answers"])
    st.table(_wrap_years(_cells(marked, "No. 1")), hide_index=True, hide_header=True)
    st.markdown(_tally(marked))
    st.caption(_KEY)
    link_to_page(paper.TABLE_3, "Table 3")


def _headings(office: str) -> dict[str, str]:
    return {"The paper": f"The paper's {office.lower()}", "Ours": f"Our {office.lower()}"}
