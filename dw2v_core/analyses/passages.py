"""A concordance: the uses of a query, each in its sentence."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.keywords.analysis import numbered_document
from dw2v_core.analyses.request import Followed, Needs, period_option, timeline
from dw2v_core.analyses.result import Finding, Result, Tables
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.corpus.alphabets import alphabetical_ranks
from dw2v_core.drawing.chart import Chart, time_axis
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import formatted
from dw2v_core.drawing.tables import uses as in_words
from dw2v_core.encoders.samples import fair_spread
from dw2v_core.errors import Dw2vError, named
from dw2v_core.following.follow import follow
from dw2v_core.model.capabilities import Capability
from dw2v_core.uses.concordance import lines, quotations
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.search import Uses, is_near
from dw2v_core.uses.text_index import index_of
from dw2v_core.uses.track import Track

_SORTED_WORDS = 3


@dataclass(frozen=True, kw_only=True)
class Occurrences(Finding):
    kind = "occurrences"

    count: int

    @property
    def sentence(self) -> str:
        return f"“{self.subject}” has {in_words(self.count)}."


@dataclass(frozen=True, kw_only=True)
class Passages(Followed):
    """The request behind `dw2v.passages` and `dw2v.plot.passages`."""

    needs = Needs("Showing passages", Capability.TEXT)
    estimates = False
    period: str | None = period_option("only this period", positional=True)
    document: int | None = option(None, "only the document with this number in the period, from 1", bounds=(1, 10**12))
    near: str | None = option(None, "only the occurrences with this word or query close by")
    window: int = option(5, "how close that is, in words other than stop words", bounds=(1, 20))
    top: int | None = option(None, "only this many, as a diverse sample of the kinds of context", bounds=(1, 10**9))
    sample: int | None = option(None, "only this many, drawn at random", bounds=(1, 10**9))
    seed: int = option(0, "seed of the random sample", bounds=(0, 2**32 - 1))
    sort: str = option("date", "order: by date, or by the words beside the match", choices=("date", "left", "right"))

    def tracks(self, scope: Scope, progress: Progress | None = None) -> list[Track]:
        near = [follow(scope, self.near, progress)] if self.near else []
        return [*super().tracks(scope, progress), *near]

    def matching(self, scope: Scope, progress: Progress | None = None) -> Uses:
        """Every use that the filters let through."""
        periods = scope.periods
        if self.period is not None:
            if (only := scope.model.period_index(self.period)) not in periods:
                raise Dw2vError(f"{self.period} is not between {named('start')} and {named('end')}. Clear one of them.")
            periods = np.array([only])
        uses = self.tracks(scope, progress)[0].uses.between(periods[0], periods[-1])
        if self.document is not None:
            if self.period is None:
                raise Dw2vError(f"Documents are numbered within a period. Set {named('period')} too.")
            uses = uses[uses.documents == numbered_document(scope.model, int(periods[0]), self.document)]
        return uses[is_near(uses, self.tracks(scope, progress)[1].uses, self.window)] if self.near else uses

    def chosen(self, scope: Scope, progress: Progress | None = None) -> Uses:
        """The uses to list, in order. A page reads the lines of a few at a time."""
        uses = self.matching(scope, progress)
        if self.sample and self.sample < len(uses):
            uses = uses[np.sort(np.random.default_rng(self.seed).choice(len(uses), self.sample, replace=False))]
        if self.top:
            uses = fair_spread(scope.model, uses, self.top)
        uses = uses[np.lexsort((uses.corpus.dates[uses.documents], uses.periods))]
        return uses if self.sort == "date" else uses[_alphabetical(uses, self.sort, progress)]

    def _concordance(self, scope: Scope, progress: Progress | None) -> pd.DataFrame:
        uses, sense = self.chosen(scope, progress), self.tracks(scope, progress)[0].sense
        table = lines(uses, with_ids=True, progress=progress)
        return table if sense is None else table.rename(columns={"sense": "sense (metadata)"}).assign(sense=sense)

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        names = [track.name for track in self.tracks(scope, progress)]
        name, subject = names[0], " near ".join(names)
        counts = timeline(scope.model.spans).assign(count=self.matching(scope, progress).counts()).iloc[scope.periods]
        tables = Tables(
            passages=partial(self._concordance, scope, progress),
            counts=counts,
            quotations=lambda: quotations(lines(self.chosen(scope))),
        )
        return Result(
            tables,
            draw=partial(_figure, name, f"Occurrences of {subject}", counts),
            find=lambda: [Occurrences(subject=subject, count=int(counts["count"].sum()))],
            is_long=True,
        )

    def methods(self) -> tuple[str, list[str]]:
        sentences = []
        if self.sample:
            sentences.append(f"{self.sample:,} occurrences were drawn at random, with seed {self.seed}.")
        if self.top:
            sentences.append("The occurrences listed are a diverse sample of the kinds of context.")
        return " ".join(sentences), []


def _alphabetical(uses: Uses, side: str, progress: Progress | None) -> np.ndarray:
    """By the nearest word on that side, stop words included, then by the next. A document's edge comes first."""
    index = index_of(uses.corpus, progress)
    first, steps = uses.places_in(index)[:, None], np.arange(_SORTED_WORDS)
    places = first - 1 - steps if side == "left" else first + uses.lengths[:, None] + steps
    inside = (places >= index.starts[uses.documents, None]) & (places < index.stops[uses.documents, None])
    types, which = np.unique(index.ids[places * inside], return_inverse=True)
    ranks = alphabetical_ranks(index.types.take(types).to_pylist(), uses.corpus.tokenizer.language)[which] * inside
    return np.lexsort(ranks.T[::-1])


def _figure(name: str, title: str, counts: pd.DataFrame, style: Style) -> go.Figure:
    chart = Chart(style, title, time_axis(counts["time"], counts["period"]))
    hover = formatted(counts, "{period}", "{count:uses}")
    panel = chart.panel(f"{in_words(counts['count'].sum())} in all", style.ems(0.08, 5, 12))
    panel.bars("", counts["time"], counts["count"], hover=hover, picks=[[name, period] for period in counts["period"]])
    return chart.figure()
