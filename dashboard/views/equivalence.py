import contextlib
from functools import partial

import streamlit as st

from dw2v_core.analyses.equivalence import Equivalence, dated
from dw2v_core.corpus.periods import span_label
from dw2v_core.errors import Dw2vError, collected_warnings
from dw2v_core.model.spelling import split_query
from state import address, models
from widgets import passages, results
from widgets.chart import Pick
from widgets.controls import asked, control, period_label, toolbar
from widgets.messages import plain, working
from widgets.questions import questions

model = models.current()
typed = models.words(dated=True)
# The years that were picked stand in the address as `year=mp3@2000`, so that the search box holds only words.
picked = dict(each.rpartition("@")[::2] for each in address.get_all("year"))


def with_year(query: str) -> str:
    """A year that was typed comes before one that was picked."""
    year = period_label(picked[query]) if query in picked else None
    return f"{query}, {year}" if year and split_query(query, model, model.periods)[1] is None else query


def write_year(queries: list[str], years: dict[str, str], index: int, year: str) -> dict[str, object]:
    word, typed_year = split_query(queries[index], model, model.periods)
    if typed_year is None:
        years = dict.fromkeys(queries, address.get("period")) | years | {word: year}  # `period` is for all words
        return {"period": None, "year": [f"{each}@{years[each]}" for each in queries if years[each]]}
    return {"word": ", ".join([*queries[:index], f"{word}@{year}", *queries[index + 1 :]])}


first, *others = map(with_year, typed)
request = asked(Equivalence, word=first, also=others)
scope, opening = request.scope(model), []
with toolbar() as more:
    for index, query in enumerate([first, *others]):
        with contextlib.suppress(Dw2vError):  # the answer says what is wrong, and gives the warnings
            with collected_warnings(), working() as progress:
                found = dated(scope, query, request.period, progress)
            name, year = found.track.name, model.periods[found.period]
            opening.append(Pick(name, year))
            address.bound(
                st.selectbox,
                plain(f"{name if len(name) <= 16 else name[:15] + '…'} in"),
                model.periods,
                key=f"year-{index}",
                shows=year,
                writes=partial(write_year, typed, picked, index),
                width=max(105, 65 + 8 * len(year)),
            )
    span = span_label(model.periods[scope.periods[0]], model.periods[scope.periods[-1]])
    label = "Years to search" if model.periods[0].isdecimal() else "Periods to search"
    control(Equivalence, "targets", label, placeholder=f"all of {span}", help=None)
    with more():
        control(Equivalence, "min_count", "Min. occurrences")
        control(Equivalence, "exclude", "Words to skip", placeholder="words, with commas", help=None)

passages.figure_with_passages(request, opening[0] if opening else None)
questions(request)
tables = models.answer(request).tables
results.table(tables["by-query"], "equivalents", saved=tables["answers"])
