"""Which words changed, when, and whether it is more than noise."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses import verdict
from dw2v_core.analyses.changes import dated, meaning, ranking
from dw2v_core.analyses.changes.across import Turning
from dw2v_core.analyses.changes.kinds import KINDS
from dw2v_core.analyses.changes.turnover import turnover
from dw2v_core.analyses.request import QUERY, encoder_option, leave_out, only_in
from dw2v_core.analyses.result import Result, Tables
from dw2v_core.analyses.verdict.turns import usual_moves
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.drawing.chart import Chart, number_axis
from dw2v_core.drawing.style import MOST_MARKS, Style
from dw2v_core.drawing.tables import formatted
from dw2v_core.encoders.names import ENGLISH, name_of
from dw2v_core.errors import Dw2vError, UnknownWordError, named, warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.follow import follow
from dw2v_core.uses.query import Filter, filters_of
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import NoUsesError, Track
from dw2v_core.uses.vectors import INTERVALS

MOST_QUERIES = 1000
_LABELS = 30
_DESCRIBED = 30


@dataclass(frozen=True, kw_only=True)
class Changes(Turning):
    """The verdict on each word or query given, in that order. With none, on every word, most convincing first.

    Columns: word; verdict (changed, ordinary, arrived, too few uses or untested); period (the first with the new
    usage); effect (a z-score among words of like frequency); p; q (false discovery rate among these rows); flagged
    (the verdict is changed); distance; count_before; count_after; warning; kind (use, name, arrival or formula);
    earliest and latest (the periods in which the new usage grew); second_period (a further turn).
    With `at`, that date alone is tested, and words that you name also have lower and upper (the effect's 95% interval).
    With an encoder, also meaning (how far apart it finds the uses before and after; in a ranking, for the top alone).
    Words that you name then also have senses (such as gained, lost or surroundings) and meaning_sentence.
    """

    word: str | None = option(None, f"a word or {QUERY} (default: every word)", positional=True)
    also: tuple[str, ...] = option((), "further words or queries", positional=True)
    where: tuple[str, ...] = only_in()
    ends_only: bool = option(False, "compare the first and last period alone, not the span between")
    top: int | None = option(
        None, f"list only this many (default: every word, and {_DESCRIBED} in a figure)", bounds=(1, 500)
    )
    kind: tuple[str, ...] = option((), f"list only this kind of change: {', '.join(KINDS)}; may be repeated")
    without: tuple[str, ...] = leave_out()
    encoder: str | None = encoder_option(None, "also measure `meaning`, with this encoder")

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "kind", tuple(each.strip().lower() for kind in self.kind for each in kind.split(",")))
        if unknown := [kind for kind in self.kind if kind not in KINDS]:
            raise Dw2vError(f"{named('kind')} must be one of {', '.join(KINDS)}, not {unknown[0]}.")
        if len(self.queries) > MOST_QUERIES:
            raise Dw2vError(f"A list may have {MOST_QUERIES:,} queries. Give none, to get every word's verdict.")
        if self.where and not self.queries:
            raise Dw2vError(
                f"{named('where')} applies to words or queries that you name. Give one, or train again with that "
                "filter to rank every word."
            )

    def filters(self) -> tuple[Filter, ...]:
        return filters_of(self.where, self.without)

    @property
    def queries(self) -> tuple[str, ...]:
        return self.also if self.word is None else (self.word, *self.also)

    def periods(self, model: OpenModel) -> np.ndarray:
        periods = super().periods(model)
        return periods[[0, -1]] if self.ends_only else periods

    @property
    def columns(self) -> list[str]:
        is_dated = self.at is not None and bool(self.queries)
        return [*ranking.COLUMNS[:4], *["lower", "upper"] * is_dated, *ranking.COLUMNS[4:]]

    def tracks(self, scope: Scope, progress: Progress | None = None) -> list[Track]:
        return [each for each in self._followed(scope, progress) if isinstance(each, Track)]

    def _followed(self, scope: Scope, progress: Progress | None) -> list[Track | Dw2vError]:
        """One word that the text lacks must not cost a list its other verdicts."""

        model = scope.model

        def attempt(typed: str) -> Track | Dw2vError:
            try:
                return follow(scope, typed, progress)
            except (UnknownWordError, NoUsesError) as error:
                return error

        found = model.recent(
            (Changes, self.queries, self.where, self.without), lambda: list(map(attempt, self.queries))
        )
        if found and isinstance(found[0], Dw2vError) and not any(isinstance(each, Track) for each in found):
            raise found[0]
        return found

    def table(self, scope: Scope, progress: Progress | None) -> pd.DataFrame:
        table = self._asked(scope, progress) if self.queries else self._listed(scope, progress).iloc[: self.top]
        return table[self.columns].join(self._meanings(scope, table, progress)).reset_index(drop=True)

    def _meanings(self, scope: Scope, table: pd.DataFrame, progress: Progress | None) -> pd.DataFrame:
        """The columns that an encoder adds to the rows of `_asked` or `_listed`."""
        model = scope.model
        if self.encoder is None:
            return table[[]]
        model.text("Measuring meaning")
        encoder, periods = name_of(model, self.encoder), scope.periods
        rows = table.dropna(subset="id") if self.queries else table.head(self.top or _DESCRIBED)
        tracks = self.tracks(scope) or [Track.of_word(model, word) for word in rows["id"]]
        found = []
        for track, (_, row) in zip(tracks, rows.iterrows(), strict=True):
            apart = meaning.measured(track, periods, int(row["turn"]), encoder, progress)
            told = meaning.told(track, periods, row, apart, encoder, progress) if self.queries else ()
            found.append((apart, *told))
        return pd.DataFrame(found, rows.index, ["meaning", *["senses", "meaning_sentence"] * bool(self.queries)])

    def _asked(self, scope: Scope, progress: Progress | None) -> pd.DataFrame:
        model = scope.model
        followed = self._followed(scope, progress)
        trial = ranking.scope_of(model, scope.periods, self.without, self.turn(model))
        table = ranking.of_tracks(self.tracks(scope), trial, progress)
        if trial.named:
            reach = np.array([dated.margin(each, trial) for each in self.tracks(scope)])
            table = table.assign(lower=table["effect"] - reach, upper=table["effect"] + reach)
        table.index = np.flatnonzero([isinstance(each, Track) for each in followed])
        for obstacle in set(table["obstacle"]) - {""}:
            warn(f"Untested, since {obstacle}.")
        missing = {place: each for place, each in enumerate(followed) if isinstance(each, Dw2vError)}
        for error in missing.values():
            warn(error.marked)
        blank = {"verdict": verdict.TOO_FEW, "flagged": False, "kind": "use", "turn": 0, "second": 0, "named": False}
        rows = [blank | {"word": self.queries[place], "warning": str(error)} for place, error in missing.items()]
        return pd.concat([table, pd.DataFrame(rows, list(missing))]).sort_index() if rows else table

    def _ranked(self, scope: Scope, progress: Progress | None) -> pd.DataFrame:
        model = scope.model
        table = ranking.ranking(model, scope.periods, progress, self.without, self.turn(model))
        if (table["verdict"] == verdict.UNTESTED).all():
            obstacle = verdict.Trial(model, scope.periods).obstacle
            warn(f"Untested, since {obstacle}. Words are ranked by distance alone, which may be noise.")
        return table.assign(rank=table.index + 1)

    def _listed(self, scope: Scope, progress: Progress | None) -> pd.DataFrame:
        table = self._ranked(scope, progress)
        return table[table["kind"].isin(self.kind or KINDS)]

    def described(self, scope: Scope, progress: Progress | None = None) -> pd.DataFrame:
        """The rows asked for, or else the `top` of the list, with their sentences, neighbours and curves."""
        model = scope.model
        if self.queries:
            table, tracks = self._asked(scope, progress), self.tracks(scope)
        else:
            table = self._listed(scope, progress).head(self.top or _DESCRIBED)
            table = table.assign(obstacle=verdict.Trial(model, scope.periods).obstacle)
            tracks = [Track.of_word(model, word) for word in table["id"]]
        details = ranking.detailed(table.dropna(subset="id"), tracks, scope.periods)
        details = details.join(self._meanings(scope, table, progress))
        return verdict.with_sentences(table.join(details).fillna({"before": "", "after": ""}))

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        model = scope.model
        if self.at is not None and self.queries:
            found = self._asked(scope, progress).dropna(subset="id")
            found = verdict.with_sentences(found)
            dates = dated.by_date(self.tracks(scope), scope.periods, found)
            tables = Tables(dates=dates, top=found[[*self.columns, "sentence"]])
            return Result(tables, partial(dated.figure, dates, found))
        periods, every, top = scope.periods, self._ranked(scope, progress), self.described(scope, progress)
        measured = self._listed(scope, None).dropna(subset="effect")
        asked = top.dropna(subset="effect") if self.queries else top[:0]
        others = measured[~measured["word"].isin(asked["word"])]
        leading = min(max(int(others["flagged"].sum()), self.top or _DESCRIBED), MOST_MARKS // 2)
        rest = others[leading:].sort_values("id")
        points = pd.concat([asked, others[:leading], rest[:: len(rest) // (MOST_MARKS - leading) + 1]])
        points = points[["word", "verdict", "period", "effect", "flagged", "distance", "commonness"]]
        caption = "The band holds most words of like frequency. "
        if (every["verdict"] == verdict.UNTESTED).all():
            caption += "Untested: distance alone."
        else:
            caption += f"{measured['flagged'].sum():,} of {len(measured):,} tested words changed (larger marks)."
        caption += " A sample of the rest is drawn." * (len(points) - len(asked) < len(others))
        x_title = "Uses before and after its turn (geometric mean)"
        x_title = "Commonness (vocabulary size ÷ rank)" if model.counts is None else x_title
        tables = Tables(
            points=points,
            top=top[
                ["rank"] * ("rank" in top) + [*ranking.COLUMNS, "before", "after", "curve", "usual", "sentence"]
            ].join(top.filter(["meaning", "senses", "meaning_sentence"])),
            all=every[ranking.COLUMNS],
            turnover=partial(turnover, model, periods, self.top or _DESCRIBED),
        )
        return Result(
            tables,
            partial(changes_figure, points, _band(usual_moves(model, periods, self.turn(model))), x_title, caption),
        )

    def methods(self) -> tuple[str, list[str]]:
        left_out = f" Documents with {' or '.join(self.without)} were left out." * bool(self.without)
        measure = f" {meaning.METHOD}" * (self.encoder is not None)
        measure += f" {meaning.PROJECTED}" * (self.encoder == ENGLISH)
        measure += self.date_method
        measure += f" The effect's interval is {INTERVALS}." * ("lower" in self.columns)
        return (f"Where the model allows: {verdict.METHOD}" * (not self.queries) + left_out + measure).strip(), []


def _band(peers: pd.DataFrame) -> pd.DataFrame:
    band, reach = peers[:: len(peers) // 40 + 1], verdict.LEAST_EFFECT * peers["spread"]
    return band.assign(low=band["usual"] - reach, high=band["usual"] + reach).clip(lower=0)


def changes_figure(points: pd.DataFrame, band: pd.DataFrame, x_title: str, caption: str, style: Style) -> go.Figure:
    chart = Chart(style, "Change against frequency", number_axis(x_title, log=True))
    panel = chart.panel("How far it moved (cosine distance)", style.ems(0.38, 16, 28))
    panel.band("usual", band["commonness"], band["low"], band["high"], style.muted)
    for flagged, color in ((False, style.muted), (True, style.series(0) if style.greyscale else style.series(1))):
        rows = points[points["flagged"] == flagged]
        hover, picks = (
            formatted(rows, "{word}: {verdict}", "effect {effect:.1f}, from {period}"),
            rows[["word", "period"]],
        )
        name, size = ("changed", 0.35) if flagged else ("others", 0.22)
        x, y = rows["commonness"], rows["distance"]
        panel.points(name, x, y, color=color, size=size, opacity=0.35, symbol="circle", hover=hover, picks=picks)
    line = {"color": style.ink, "width": 0.1 * style.font}
    panel.line("usual", band["commonness"], band["usual"], mode="lines", line=line)
    leaders = points.head(int(_LABELS * min(1, style.width / style.font / 65)))
    named = leaders.loc[panel.labels(list(leaders["commonness"]), list(leaders["distance"]), leaders["word"])]
    panel.points("", named["commonness"], named["distance"], color=style.ink, size=0.35)
    return chart.figure(subtitle=caption)
