"""Every period's distinctive keywords, and which enter and leave."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd

from dw2v_core.analyses.keywords.analysis import BestKeywords
from dw2v_core.analyses.keywords.candidates import stemmer
from dw2v_core.analyses.keywords.extraction import of_period
from dw2v_core.analyses.keywords.figure import timeline_figure
from dw2v_core.analyses.keywords.periods import no_keywords
from dw2v_core.analyses.keywords.selection import METHODS_TEXT, Choices
from dw2v_core.analyses.request import Needs, Span
from dw2v_core.analyses.result import Result, Tables
from dw2v_core.compute import work
from dw2v_core.compute.work import Progress
from dw2v_core.errors import Dw2vError
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.text_index import index_of


@dataclass(frozen=True, kw_only=True)
class KeywordTimeline(Span):
    """The request behind `dw2v.keyword_timeline` and `dw2v.plot.keyword_timeline`."""

    needs = Needs("Finding a period's keywords", Capability.TEXT)

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        model = scope.model
        table = timeline(model, progress)
        table = table[table["period"].isin([model.periods[each] for each in scope.periods])]
        if table.empty:
            raise Dw2vError(
                "No word is much commoner in one of these periods than in the others. Try a document's keywords."
            )
        return Result(
            Tables(keywords=table, turnover=partial(comings_and_goings, table)),
            draw=partial(timeline_figure, table),
            find=partial(BestKeywords.of_table, table, ["period"], "keyword"),
        )

    def methods(self) -> tuple[str, list[str]]:
        return METHODS_TEXT


def timeline(model: OpenModel, progress: Progress | None) -> pd.DataFrame:
    """period, rank, keyword, word, enters (absent from the period before), leaves (absent from the next)."""
    corpus = model.text("Finding a period's keywords")
    language = corpus.facts.language

    def build(folder: Path) -> None:
        if corpus.is_searchable:
            index_of(corpus, progress)  # once, before the threads need it
        with work.threads(progress) as workers:
            lists = workers.run("Finding keywords", _listed, range(len(model.periods)), model)
        marked(lists, model.periods, language).to_parquet(folder / "keywords.parquet")

    return pd.read_parquet(model.kept("keywords", build, sorted(no_keywords(language))) / "keywords.parquet")


def marked(lists: list[list[tuple[str, str]]], periods: list[str], language: str) -> pd.DataFrame:
    """Flag the keywords that enter and leave. Stems are compared, since spellings and phrases differ by period."""
    stem = stemmer(language)
    stems = [{part for keyword, word in each for part in stem([word, *keyword.split()])} for each in lists]
    rows = [
        (
            periods[t],
            rank,
            keyword,
            word,
            *(stem([word])[0] not in stems[other] for other in (max(t - 1, 0), min(t + 1, len(lists) - 1))),
        )
        for t, each in enumerate(lists)
        for rank, (keyword, word) in enumerate(each, 1)
    ]
    return pd.DataFrame(rows, columns=["period", "rank", "keyword", "word", "enters", "leaves"])


def _listed(period: int, model: OpenModel) -> list[tuple[str, str]]:
    try:
        table = of_period(model, period, Choices()).keywords()
    except Dw2vError:  # nothing is distinctive there
        return []
    return list(zip(table["keyword"], table["word"], strict=True))


def comings_and_goings(table: pd.DataFrame) -> pd.DataFrame:
    periods = pd.Index(table["period"].unique(), name="period")
    names = {"enters": "new in this period", "leaves": "gone by the next"}
    lists = {name: table[table[flag]].groupby("period")["keyword"].agg(", ".join) for flag, name in names.items()}
    return pd.DataFrame(lists, periods).fillna("").reset_index()
