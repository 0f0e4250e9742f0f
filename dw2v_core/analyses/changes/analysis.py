"""Which words changed, when, and whether it is more than noise."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import pandas as pd

from dw2v_core.analyses import verdict
from dw2v_core.analyses.changes import dated, meaning, mix, ranking
from dw2v_core.analyses.changes.across import Turning
from dw2v_core.analyses.changes.figure import changes_figure, lay_out
from dw2v_core.analyses.changes.kinds import KINDS
from dw2v_core.analyses.changes.turnover import turnover
from dw2v_core.analyses.request import QUERY, encoder_option, leave_out, only_in
from dw2v_core.analyses.result import Finding, Result, Tables
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.encoders.names import ENGLISH, name_of
from dw2v_core.errors import Dw2vError, UnknownWordError, named, warn
from dw2v_core.following.follow import follow
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.query import Filter, filters_of
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import NoUsesError, Track
from dw2v_core.uses.vectors import INTERVALS

MOST_QUERIES = 1000
_DESCRIBED = 30
_TOP_COLUMNS = ["rank", *ranking.COLUMNS, "before", "after", "curve", "usual", "sentence"]


@dataclass(frozen=True, kw_only=True)
class Changes(Turning):
    """The request behind `dw2v.changes` and `dw2v.plot.changes`."""

    word: str | None = option(None, f"a word or {QUERY} (default: every word)", positional=True)
    also: tuple[str, ...] = option((), "further words or queries", positional=True)
    where: tuple[str, ...] = only_in()
    top: int | None = option(
        None, f"list only this many (default: every word, and {_DESCRIBED} in a figure)", bounds=(1, 500)
    )
    kind: tuple[str, ...] = option((), f"list only this kind of change: {', '.join(KINDS)}; may be repeated")
    without: tuple[str, ...] = leave_out()
    encoder: str | None = encoder_option(None, "also measure `meaning`, with this encoder")
    adjust: str | None = option(None, "allow for a changing mix of this metadata column: test within its values")

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "kind", tuple(each.strip().lower() for kind in self.kind for each in kind.split(",")))
        if unknown := [kind for kind in self.kind if kind not in KINDS]:
            raise Dw2vError(f"{named('kind')} must be one of {', '.join(KINDS)}, not {unknown[0]}.")
        if len(self.queries) > MOST_QUERIES:
            raise Dw2vError(f"A list may have {MOST_QUERIES:,} queries. Give none, to get every word's verdict.")

    def filters(self) -> tuple[Filter, ...]:
        return filters_of(self.where, self.without)

    @property
    def queries(self) -> tuple[str, ...]:
        return self.also if self.word is None else (self.word, *self.also)

    @property
    def columns(self) -> list[str]:
        if self.at is not None and self.queries:
            return [*ranking.COLUMNS[:4], "lower", "upper", *ranking.COLUMNS[4:]]
        return ranking.COLUMNS

    def adjusted(self, scope: Scope) -> str:
        """The column to adjust for, as the corpus spells it, or ""."""
        return mix.adjustable(scope, self.adjust).column if self.adjust else ""

    def verdicts(self, scope: Scope) -> pd.DataFrame:
        return verdict.verdicts(self.tracks(scope), scope.periods, self.turn(scope.model), self.adjusted(scope))

    def run(self, model: OpenModel, progress: Progress | None = None, *, for_figure: bool = True) -> Result:
        """With a note of any shifting mix that might explain a change that was found."""
        result = super().run(model, progress, for_figure=for_figure)
        if self.adjust or not (result.main_table["verdict"] == verdict.CHANGED).any():
            return result
        mixes = mix.shifting(self.scope(model))
        notes = [f"{each.sentence} Adjusting for the column allows for that." for each in mixes]
        advice = [f"{each.sentence} To allow for that, set {named('adjust', each.column)}." for each in mixes]
        return replace(result, notes=[*result.notes, *notes], assumptions=[*result.assumptions, *advice])

    def tracks(self, scope: Scope, progress: Progress | None = None) -> list[Track]:
        return [each for each in self._follow_each(scope, progress) if isinstance(each, Track)]

    def _follow_each(self, scope: Scope, progress: Progress | None) -> list[Track | Dw2vError]:
        """One word that the text lacks must not cost a list its other verdicts."""

        def attempt(typed: str) -> Track | Dw2vError:
            try:
                return follow(scope, typed, progress)
            except (UnknownWordError, NoUsesError) as error:
                return error

        found = scope.model.recent(
            (Changes, self.queries, self.where, self.without), lambda: list(map(attempt, self.queries))
        )
        if found and isinstance(found[0], Dw2vError) and not any(isinstance(each, Track) for each in found):
            raise found[0]
        return found

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        """Words that are named do not wait for the ranking, unless the figure or another table needs it."""
        turn, count = self.turn(scope.model), self.top or _DESCRIBED
        ranked = cache(lambda: self._rank_all(scope, progress))
        rows = self._judge_queries(scope, progress) if self.queries else self._of_kinds(ranked())[: self.top]
        top = rows if self.queries else rows[:count]
        meanings = self._measure_meanings(scope, top, progress)

        def find() -> list[Finding]:
            return [*verdict.findings(top.drop_duplicates("word"))]

        changes = rows[self.columns].join(meanings).reset_index(drop=True)
        if turn and self.queries:
            found = verdict.with_sentences(rows.dropna(subset="id"))
            tables = Tables(
                dates=lambda: dated.by_date(self.tracks(scope), self.span_periods(scope.model), self.window, found),
                top=found[[*self.columns, "sentence"]],
                changes=changes,
            )
            return Result(tables, lambda style: dated.figure(tables["dates"], found, style), find, main="changes")

        scatter = cache(lambda: lay_out(scope, turn, self._of_kinds(ranked()), top if self.queries else top[:0], count))
        tables = Tables(
            points=lambda: scatter().points,
            top=lambda: self._describe(scope, top).filter(_TOP_COLUMNS).join(meanings),
            all=lambda: ranked()[ranking.COLUMNS],
            turnover=lambda: turnover(scope.with_periods(self.span_periods(scope.model)), count),
            changes=changes,
        )
        return Result(tables, lambda style: changes_figure(scatter(), style), find, main="changes")

    def describe_queries(self, scope: Scope, progress: Progress | None = None) -> pd.DataFrame:
        """A row for each query, with its sentences, neighbours and curve."""
        return self._describe(scope, self._judge_queries(scope, progress))

    def _judge_queries(self, scope: Scope, progress: Progress | None) -> pd.DataFrame:
        """A row for each query. One that the text lacks has no `id`."""
        followed, tracks, turn = self._follow_each(scope, progress), self.tracks(scope), self.turn(scope.model)
        table = ranking.of_tracks(tracks, scope.periods, turn, progress, self.adjusted(scope))
        if turn:
            reach = np.array([dated.margin(each, scope.periods, turn) for each in tracks])
            table = table.assign(lower=table["effect"] - reach, upper=table["effect"] + reach)
        table.index = np.flatnonzero([isinstance(each, Track) for each in followed])
        for obstacle in set(table["obstacle"]) - {""}:
            warn(f"Untested, since {obstacle}.")
        missing = {place: each for place, each in enumerate(followed) if isinstance(each, Dw2vError)}
        for error in missing.values():
            warn(error.marked)
        blank = {"verdict": verdict.TOO_FEW, "kind": "use", "turn": 0, "second": 0, "named": False}
        rows = [blank | {"word": self.queries[place], "warning": str(error)} for place, error in missing.items()]
        return pd.concat([table, pd.DataFrame(rows, list(missing))]).sort_index() if rows else table

    def _rank_all(self, scope: Scope, progress: Progress | None) -> pd.DataFrame:
        table = ranking.ranking(scope, self.turn(scope.model), progress, self.adjusted(scope))
        if not self.queries and (table["verdict"] == verdict.UNTESTED).all():
            warn(f"Untested, since {table['obstacle'][0]}. Words are ranked by distance alone, which may be noise.")
        return table.assign(rank=table.index + 1)

    def _of_kinds(self, table: pd.DataFrame) -> pd.DataFrame:
        return table[table["kind"].isin(self.kind or KINDS)]

    def _tracks_of(self, scope: Scope, rows: pd.DataFrame) -> list[Track]:
        return self.tracks(scope) if self.queries else [follow(scope, word) for word in rows["word"]]

    def _describe(self, scope: Scope, rows: pd.DataFrame) -> pd.DataFrame:
        details = ranking.details(rows.dropna(subset="id"), self._tracks_of(scope, rows), scope.periods)
        return verdict.with_sentences(rows.join(details).fillna({"before": "", "after": ""}))

    def _measure_meanings(self, scope: Scope, rows: pd.DataFrame, progress: Progress | None) -> pd.DataFrame:
        """The column `meaning`, or no column without an encoder."""
        if self.encoder is None:
            return rows[[]]
        scope.model.text("Measuring meaning")
        encoder, rows = name_of(scope.model, self.encoder), rows.dropna(subset="id")
        distances = [
            meaning.measure(track, scope.periods, period, encoder, progress)
            for track, period in zip(self._tracks_of(scope, rows), rows["period"], strict=True)
        ]
        return pd.DataFrame({"meaning": distances}, rows.index)

    def methods(self) -> tuple[str, list[str]]:
        sentences = [] if self.queries else [f"Where the model allows: {verdict.METHOD}"]
        if self.where:
            sentences.append(f"Only documents with {', '.join(self.where)} were used.")
        if self.without:
            sentences.append(f"Documents with {' or '.join(self.without)} were left out.")
        if self.adjust:
            sentences.append(mix.method(self.adjust))
        if self.encoder is not None:
            sentences.append(meaning.METHOD)
        if self.encoder == ENGLISH:
            sentences.append(meaning.PROJECTED)
        if self.at is not None:
            sentences.append(self.date_method.strip())
        if "lower" in self.columns:
            sentences.append(f"The effect's interval is {INTERVALS}.")
        return " ".join(sentences), []
