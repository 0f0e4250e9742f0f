"""Answers to the views of keywords."""

import itertools
from functools import partial

import numpy as np
import pandas as pd

from dw2v_core.corpus.passages import source_of
from dw2v_core.corpus.periods import show_date
from dw2v_core.corpus.word_lists import read_text
from dw2v_core.errors import Dw2vError
from dw2v_core.figures.keywords import keywords_figure, timeline_figure
from dw2v_core.keywords import extraction, timeline
from dw2v_core.keywords.layout import laid_out
from dw2v_core.model.model import Model
from dw2v_core.views import requests
from dw2v_core.views.answers import Answer, answer_to
from dw2v_core.work import Progress


@answer_to.register
def _keywords(view: requests.Keywords, model: Model, progress: Progress | None) -> Answer:
    period = len(model.periods) - 1 if view.period is None else model.period_index(view.period)
    text, title = _text_of(view, model, period)
    found = extraction.of_period(model, period, view) if text is None else extraction.of_text(model, text, period, view)
    words, edges = laid_out(found)
    tables = {"words": words, "keywords": found.keywords()}
    if text is not None:
        cuts = [0, *np.ravel(found.spans), len(text)]
        pieces = [text[start:stop] for start, stop in itertools.pairwise(cuts)]
        tables["text"] = pd.DataFrame({"text": pieces, "keyword": np.arange(len(pieces)) % 2 == 1})
    return Answer(tables, partial(keywords_figure, words, edges, title, model.periods[period]))


def _text_of(view: requests.Keywords, model: Model, period: int) -> tuple[str | None, str]:
    if view.text or view.pasted:
        return read_text(view.text) if view.text else view.pasted, "Keywords of the text"
    if view.document is None:
        return None, f"Distinctive keywords of {model.periods[period]}"
    corpus = model.text("Finding a document's keywords")
    count = corpus.bounds[period + 1] - corpus.bounds[period]
    if view.document > count:
        raise Dw2vError(f"{model.periods[period]} has {count:,} documents. Choose a number from 1 to that.")
    document = corpus.documents(np.array([corpus.bounds[period] + view.document - 1]))[0]
    return document["text"], f"Keywords of {show_date(document['date'])}, {source_of(document)}"


@answer_to.register
def _timeline(view: requests.KeywordTimeline, model: Model, progress: Progress | None) -> Answer:
    table = timeline.timeline(model, progress)
    table = table[table["period"].isin([model.periods[each] for each in model.period_range(view.start, view.end)])]
    if table.empty:
        raise Dw2vError(
            "No word is much commoner in one of these periods than in the others. Try a document's keywords."
        )
    return Answer({"keywords": table, "turnover": timeline.comings_and_goings(table)}, partial(timeline_figure, table))
