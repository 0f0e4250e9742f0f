"""The context words that account for a change."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.changes.across import Across
from dw2v_core.analyses.collocates import beside
from dw2v_core.analyses.request import Needs
from dw2v_core.analyses.result import Finding, Result, Tables
from dw2v_core.compute.arrays import top
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.corpus.periods import span_label
from dw2v_core.drawing.chart import Chart, number_axis
from dw2v_core.drawing.fonts import shortened
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import formatted
from dw2v_core.encoders.contexts import shift_by_word
from dw2v_core.errors import Dw2vError, named
from dw2v_core.model.capabilities import Capability
from dw2v_core.uses.scope import Scope

_MOST_DRAWN = 25  # of each kind


@dataclass(frozen=True, kw_only=True)
class Driver(Finding):
    """A context word that a query gained or lost. The subject is the context word."""

    kind = "driver"

    change: str
    period: str
    weight: float
    share_before: float
    share_after: float

    @property
    def sentence(self) -> str:
        return (
            f"“{self.subject}” was {self.change} as a context: it is close to {self.share_before:.1%} of the "
            f"occurrences before {self.period} and {self.share_after:.1%} since, and accounts for {self.weight:.1%} of "
            "the change."
        )


@dataclass(frozen=True, kw_only=True)
class Drivers(Across):
    """The request behind `dw2v.drivers` and `dw2v.plot.drivers`."""

    needs = Needs("Finding what drove a change", Capability.TEXT)

    reach: int = option(5, "how close a context word is, in words other than stop words", bounds=(1, 20))
    top: int = option(12, "words gained, and words lost", bounds=(1, 500))

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        model = scope.model
        track, sides, row = self.tracks(scope, progress)[0], self.sides(scope), self.verdicts(scope).iloc[0]
        uses = [track.uses.between(side[0], side[-1]) for side in sides]
        counts = np.array([beside(each, self.reach, len(model)) for each in uses])
        counts[:, track.own_words] = 0
        shares = counts / np.array([[len(each)] for each in uses])
        rises = shares[1] - shares[0]
        weights = shift_by_word(model, rises)
        if weights.sum() <= 0:
            raise Dw2vError(f"“{track.name}” has the same context words on both sides. Widen {named('reach')}.")
        gained, lost = (
            top(np.where((sign * rises > 0) & (weights > 0), weights, -np.inf), self.top) for sign in (1, -1)
        )
        ids = np.concatenate([gained, lost])
        table = pd.DataFrame({"word": model.names(ids), "change": np.where(rises[ids] > 0, "gained", "lost")}).assign(
            weight=weights[ids] / weights.sum(),
            count_before=counts[0, ids],
            count_after=counts[1, ids],
            share_before=shares[0, ids],
            share_after=shares[1, ids],
            period=row["period"],
            verdict=row["verdict"],
        )
        spans = [
            f"{span_label(model.periods[side[0]], model.periods[side[-1]])} ({len(own):,} occurrences)"
            for side, own in zip(sides, uses, strict=True)
        ]
        subtitle = f"{row['sentence']}\n{spans[0]} against {spans[1]}."
        return Result(Tables({"drivers": table}), partial(_figure, track.name, table, subtitle), partial(_find, table))

    def methods(self) -> tuple[str, list[str]]:
        return (
            f"The squared distance between the mean contexts before and after (within {self.reach} words, stop words "
            "aside) was decomposed into a term for each context word."
        ) + self.date_method, []


def _find(table: pd.DataFrame) -> list[Finding]:
    drawn = table.groupby("change").head(_MOST_DRAWN)
    rows = drawn[["word", "change", "period", "weight", "share_before", "share_after"]]
    return [Driver(**row) for row in rows.rename(columns={"word": "subject"}).to_dict("records")]


def _figure(name: str, table: pd.DataFrame, subtitle: str, style: Style) -> go.Figure:
    chart = Chart(style, f"What drove the change of {name}", columns=2)
    drawn = table.groupby("change").head(_MOST_DRAWN)
    rows, reach = drawn["change"].value_counts().max(), 100 * drawn["weight"].max()
    for change in ("lost", "gained"):
        own = drawn[drawn["change"] == change]
        x = number_axis("Share of the change (%)") | {"range": [0, 1.05 * reach]}
        y = number_axis() | {"range": [rows - 0.6, -1], "visible": False}
        panel = chart.panel(change.title(), 2.1 * rows + 1, x=x, y=y)
        places, weights = range(len(own)), 100 * own["weight"]
        labels = [
            f"{shortened(row['word'], 11 * style.font, style.font)}  "
            f"{row['share_before']:.1%} → {row['share_after']:.1%}"
            for row in own.to_dict("records")
        ]
        hover = formatted(own, "{word}", "near {count_before:,} occurrences before, and {count_after:,} since")
        line = {"color": chart.color(change), "width": 0.3 * style.font}
        stems = np.outer(weights, [0, 1, np.nan]).ravel()
        panel.line("", stems, np.repeat(places, 3), mode="lines", line=line)
        panel.points(
            "", weights, places, color=chart.color(change), size=0.7, hover=hover, picks=own[["word", "period"]]
        )
        for place, label in zip(places, labels, strict=True):
            panel.text(0, place, label, xanchor="left", yanchor="bottom", yshift=0.1 * style.font)
    caption = (
        "Beside each word is the share of occurrences that have it close by, before and after the change point. These "
        f"{len(drawn)} words account for {drawn['weight'].sum():.0%} of the change."
    )
    return chart.figure(subtitle=subtitle, caption=caption)
