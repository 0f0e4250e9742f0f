"""What stood in one period where a word stands in another (the paper's Tables 1 to 3)."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pandas as pd

from dw2v_core.analyses.equivalence_figure import equivalence_figure
from dw2v_core.analyses.neighbors import MOST_FINDINGS, by_period
from dw2v_core.analyses.request import Words, period_option
from dw2v_core.analyses.result import Finding, Result, Tables
from dw2v_core.compute.arrays import number_or_none
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.corpus.periods import span_label
from dw2v_core.drawing.tables import records
from dw2v_core.errors import Dw2vError, UnknownWordError, named, warn
from dw2v_core.following.follow import follow
from dw2v_core.model.equivalents import RERANKED, equivalents_of
from dw2v_core.model.opened import OpenModel
from dw2v_core.model.spelling import split_query
from dw2v_core.uses.patterns import has_syntax
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import NoUsesError, Track, distinct_tracks

NO_ANSWER = "(none)"
_DATE = re.compile(r"\d{3}[\d\W]*s?")  # a year, decade, date or range
_CLOSE = 0.03  # in score


@dataclass(frozen=True, kw_only=True)
class Equivalent(Finding):
    kind = "equivalent"

    word: str | None
    similarity: float | None

    @property
    def sentence(self) -> str:
        if self.word is None:
            return f"There is no equivalent of {self.subject}."
        return f"The equivalent of {self.subject} is “{self.word}” (similarity {self.similarity:.2f})."


@dataclass(frozen=True, kw_only=True)
class Equivalence(Words):
    """The request behind `dw2v.equivalents` and `dw2v.plot.equivalents`."""

    dates_queries = True

    period: str | None = period_option("the period of each query that names none (default: where it is most frequent)")
    targets: tuple[str, ...] = option((), "search only this period; may be repeated", period=True)
    top: int = option(3, "answers for each period", bounds=(1, 50))
    exclude: tuple[str, ...] = option((), "a word to leave out of the answers; may be repeated")

    def _period_and_further_queries(self, scope: Scope) -> tuple[str | None, tuple[str, ...]]:
        """A period straight after the first word is the same as `period`."""
        if not self.also or not (self.also[0] in scope.model.periods or _DATE.fullmatch(self.also[0])):
            return self.period, self.also
        if self.period is not None:
            raise Dw2vError(
                f"The period is given twice, as {self.also[0]} and {named('period', self.period)}. Keep one."
            )
        return self.also[0], self.also[1:]

    def _queries(self, scope: Scope, progress: Progress | None) -> list["DatedQuery"]:
        return self._dated(scope, progress)[0]

    def _dated(self, scope: Scope, progress: Progress | None) -> tuple[list["DatedQuery"], list[str]]:
        """The queries, and why further ones were left out."""
        period, further = self._period_and_further_queries(scope)
        queries, reasons = [], []
        for typed in [self.word, *whole_queries(scope.model, further)]:
            try:
                queries.append(dated(scope, typed, period, progress))
            except NoUsesError as error:
                if not queries:
                    raise
                reasons.append(error.marked)
        return list({query.name: query for query in queries}.values()), reasons

    def _followed(self, scope: Scope, progress: Progress | None) -> tuple[list[Track], list[str]]:
        queries, reasons = self._dated(scope, progress)
        return distinct_tracks(query.track for query in queries), reasons

    def _searched(self, scope: Scope) -> np.ndarray:
        if not self.targets:
            return scope.periods
        for name, value in (("start", self.start), ("end", self.end)):
            if value is not None:
                warn(f"{named(name, value)} is not used, because {named('targets')} names the periods to search.")
        return np.unique([scope.model.period_index(name) for name in self.targets])

    def _excluded_ids(self, model: OpenModel) -> list[int]:
        """From the whole vocabulary, so that excluding a word which the scope lacks is no error."""
        ids = []
        for word in self.exclude:
            try:
                ids += follow(Scope(model), word).own_words if has_syntax(word) else [model.word_id(word)]
            except UnknownWordError as error:
                hint = f" Did you mean: {', '.join(error.suggestions)}?" if error.suggestions else ""
                warn(f"“{word}” in {named('exclude')} is not a word of this model, so it is never an answer.{hint}")
        return ids

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        model = scope.model
        queries = self._queries(scope, progress)
        period, _ = self._period_and_further_queries(scope)
        if period is not None and queries[0].period != model.period_index(period):
            warn(f"“{self.word}” names its own period, so {named('period', period)} does not apply to it.")
        table = equivalents(model, queries, self._searched(scope), self.top, self._excluded_ids(model), self.min_count)
        merged = cache(partial(runs, table, model.periods))
        tables = {
            "runs": lambda: merged().drop(columns=["first", "last"]),
            "answers": table,
            "by-period": partial(by_period, table, ["query", "period"], "word"),
            "by-query": partial(by_query, table, model.periods),
        }
        return Result(
            Tables(tables),
            draw=lambda style: equivalence_figure(table, merged(), style),
            find=partial(_best_answers, table),
            main="answers",
            latex="by-query",
        )

    def methods(self) -> tuple[str, list[str]]:
        return (
            "Equivalents are the words of each period nearest by cosine to the query's vector. Under the adaptive "
            f"method, the first {RERANKED} are reranked by a score that undoes some smoothing, penalises hubs and "
            "favours words that are frequent or have become so."
        ), []


@dataclass(frozen=True)
class DatedQuery:
    """A query as it was used in one period."""

    track: Track
    period: int
    name: str


def whole_queries(model: OpenModel, entries: Iterable[str]) -> list[str]:
    """A list that was split at commas or spaces, with "blasio" and "2015" put together again."""
    queries: list[str] = []
    for entry in entries:
        is_period = entry in model.periods or (entry not in model and _DATE.fullmatch(entry))
        if is_period and queries and split_query(queries[-1], model, model.periods)[1] is None:
            queries[-1] = f"{queries[-1].rstrip(',')}, {entry}"
        else:
            queries.append(entry)
    return queries


def dated(scope: Scope, typed: str, period: str | None = None, progress: Progress | None = None) -> DatedQuery:
    """A period typed with the word comes before `period`. With neither, the one where the word is commonest."""
    model = scope.model
    typed, own = split_query(typed, model, model.periods)
    if own and own not in model.periods and (run_on := re.fullmatch(r"(\d\S*)\s+([^\W\d].*\d{3}.*)", own)):
        raise Dw2vError(f"Give each query apart, or put commas between further ones: {typed}-{run_on[1]}, {run_on[2]}.")
    period = own or period
    try:
        track = follow(scope, typed, progress)
    except UnknownWordError:
        # Only now is it clear that this is no name such as covid-19.
        if not (short := re.fullmatch(r"(.+?)[\s,:'’-]+(\d\d?s?)", typed)):
            raise
        years = [label for label in model.periods if label.endswith(short[2])] or model.periods
        raise Dw2vError(f"In “{typed}”, write the period in full, as in {short[1]}-{years[-1]}.") from None
    index = track.peak() if period is None else model.period_index(period)
    return DatedQuery(track, index, f"{track.name}, {model.periods[index]}")


def equivalents(
    model: OpenModel, queries: list[DatedQuery], periods: np.ndarray, topn: int, exclude: list[int], min_count: int
) -> pd.DataFrame:
    """The top answers for each query in each period. In its own period a word answers for itself.

    A query with no uses in its period has no answers.
    """
    rows = []
    for query in queries:
        scope, measurable = query.track.scope, query.track.measurable_from(query.period)
        for period in periods:
            vector = query.track.carry(query.period, period) * measurable  # a zero vector has no neighbours
            ids, cosines, scores = equivalents_of(
                model, vector, query.track.id, query.period, period, topn + 1, min_count, exclude, scope.counts
            )
            names = model.names(ids)
            close = [name if gap <= _CLOSE else "" for name, gap in zip(names[1:], -np.diff(scores), strict=True)] + [
                ""
            ]
            found = zip(names, cosines.tolist(), scope.count(period, ids).tolist(), close, strict=False)
            answers = list(found)[:topn] or [(NO_ANSWER, np.nan, 0, "")]
            rows += [(query.name, model.periods[period], rank, *each) for rank, each in enumerate(answers, 1)]
    table = pd.DataFrame(rows, columns=["query", "period", "rank", "word", "similarity", "count", "runner_up"])
    if (table["similarity"].notna() & (table["count"] == 0)).any():
        warn(
            "Some answers do not occur in their period, so their vectors there come only from other periods. Raise "
            "the minimum count to 1."
        )
    return table


def _best_answers(table: pd.DataFrame) -> list[Finding]:
    return [
        Equivalent(
            subject=f"{row['query']} in {row['period']}",
            word=None if row["word"] == NO_ANSWER else row["word"],
            similarity=number_or_none(row["similarity"]),
        )
        for row in records(table[table["rank"] == 1].head(MOST_FINDINGS))
    ]


def runs(table: pd.DataFrame, periods: list[str]) -> pd.DataFrame:
    """Successive periods with the same best answer as one row, with its mean cosine and total count.

    A run has a runner-up only if the same word is close behind in all its periods.
    """
    best = table[table["rank"] == 1]
    groups = best.groupby(_run_numbers(best[["query", "word"]], best["period"], periods))
    merged = groups.agg(
        query=("query", "first"),
        first=("period", "first"),
        last=("period", "last"),
        word=("word", "first"),
        runner_up=("runner_up", lambda words: words.iloc[0] if words.nunique() == 1 else ""),
        similarity=("similarity", "mean"),
    ).assign(count=groups["count"].sum(min_count=1))
    merged.insert(1, "periods", list(map(span_label, merged["first"], merged["last"])))
    return merged.reset_index(drop=True)


def by_query(table: pd.DataFrame, periods: list[str]) -> pd.DataFrame:
    """The paper's Table 1: a column of best answers for each query. Successive periods that agree share a row."""
    best = table[table["rank"] == 1]
    wide = best.pivot(index="period", columns="query", values="word")
    wide = wide.loc[best["period"].unique(), best["query"].unique()].rename_axis(columns=None).reset_index()
    groups = wide.groupby(_run_numbers(wide.drop(columns="period"), wide["period"], periods))
    spans = list(map(span_label, groups["period"].first(), groups["period"].last()))
    return groups.first().assign(period=spans).rename(columns={"period": "periods"}).reset_index(drop=True)


def _run_numbers(keys: pd.DataFrame, labels: pd.Series, periods: list[str]) -> pd.Series:
    """A new run starts where a key changes or a period is skipped."""
    skipped = labels.map(periods.index).diff() != 1
    return ((keys != keys.shift()).any(axis=1) | skipped).cumsum()
