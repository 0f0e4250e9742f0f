"""Text → graph of words → keywords (Tixier et al., 2016; Wang et al., 2014)."""

import itertools
import os
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pandas as pd

from dw2v_core.analyses.keywords import extraction
from dw2v_core.analyses.keywords.figure import keywords_figure, laid_out
from dw2v_core.analyses.keywords.selection import METHODS_TEXT, Choices
from dw2v_core.analyses.neighbors import RankedWords
from dw2v_core.analyses.request import Request, period_option
from dw2v_core.analyses.result import Result, Tables
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.corpus.periods import show_date
from dw2v_core.corpus.store import Corpus
from dw2v_core.corpus.word_lists import read_text
from dw2v_core.errors import Dw2vError
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.concordance import source_of
from dw2v_core.uses.scope import Scope

LISTED_DOCUMENTS = 300


class BestKeywords(RankedWords):
    kind = "keywords"


@dataclass(frozen=True, kw_only=True)
class Keywords(Request, Choices):
    """The request behind `dw2v.extract_keywords` and `dw2v.plot.extract_keywords`."""

    period: str | None = period_option(
        "the period (default: the last); with a text, the one whose vectors are used", positional=True
    )
    document: int | None = option(None, "a document's number within the period, from 1", bounds=(1, 10**12))
    text: str | None = option(None, "a text of your own: a UTF-8 file, or in Python a string or a Path", content=True)

    def __post_init__(self) -> None:
        if isinstance(self.text, os.PathLike):
            object.__setattr__(self, "text", read_text(os.fspath(self.text)))
        super().__post_init__()

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        model = scope.model
        text, title = self._text(model)
        found = self._extraction(model, text, progress)
        keywords, graph = found.keywords(), cache(partial(laid_out, found))
        tables = Tables(words=lambda: graph()[0], keywords=keywords)
        if text is not None:
            cuts = [0, *np.ravel(found.spans), len(text)]
            pieces = [text[start:stop] for start, stop in itertools.pairwise(cuts)]
            tables["text"] = pd.DataFrame({"text": pieces, "keyword": np.arange(len(pieces)) % 2 == 1})
        period = model.periods[self._period(model)]
        subject = period if text is None else "the text"
        return Result(
            tables,
            draw=lambda style: keywords_figure(*graph(), title, period, style),
            find=lambda: [BestKeywords(subject=subject, words=", ".join(keywords["keyword"]))],
            main="keywords",
        )

    def notes(self, scope: Scope) -> list[str]:
        if self.period is None and self.text is None:
            return [f"No period was named, so this is the last, {scope.model.periods[-1]}."]
        return []

    def methods(self) -> tuple[str, list[str]]:
        return METHODS_TEXT

    def _period(self, model: OpenModel) -> int:
        return len(model.periods) - 1 if self.period is None else model.period_index(self.period)

    def _extraction(self, model: OpenModel, text: str | None, progress: Progress | None) -> extraction.Extraction:
        if text is None:
            return extraction.of_period(model, self._period(model), self, progress)
        return extraction.of_text(model, text, self._period(model), self)

    def _text(self, model: OpenModel) -> tuple[str | None, str]:
        """The text, or None for a whole period, and the figure's title."""
        if self.text is not None:
            return self.text, "Keywords of the text"
        period = self._period(model)
        if self.document is None:
            return None, f"Distinctive keywords of {model.periods[period]}"
        corpus = model.text("Finding a document's keywords")
        document = corpus.documents(np.array([numbered_document(model, period, self.document)]))[0]
        return document["text"], f"Keywords of {show_date(document['date'])}, {source_of(document)}"


def numbered_document(model: OpenModel, period: int, number: int) -> int:
    """The place in the corpus of a period's document, which readers count from 1."""
    corpus = model.text("Choosing a document")
    if number > (count := document_count(corpus, period)):
        raise Dw2vError(f"{model.periods[period]} has {count:,} documents. Choose a number from 1 to that.")
    return int(corpus.bounds[period]) + number - 1


def document_count(corpus: Corpus, period: int) -> int:
    return int(corpus.bounds[period + 1] - corpus.bounds[period])


def document_names(corpus: Corpus, period: int, first: int = 1) -> dict[int, str]:
    """Some of the period's documents by their number, from `first` on, each described in a line."""
    numbers = np.arange(corpus.bounds[period] + first - 1, corpus.bounds[period + 1])[:LISTED_DOCUMENTS]
    return {
        number: f"{number}. {show_date(each['date'])} · {source_of(each)[:70]} · {' '.join(each['text'][:50].split())}…"
        for number, each in enumerate(corpus.documents(numbers), first)
    }
