"""Norm and frequency through time (the paper's Figures 1 and 2), and the size of each period."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.request import Request, Words, timeline
from dw2v_core.analyses.result import Finding, Result, Tables
from dw2v_core.compute.arrays import number_or_none
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.corpus.facts import Outline
from dw2v_core.corpus.periods import Period
from dw2v_core.corpus.token_ids import thin_periods
from dw2v_core.drawing.chart import Chart, number_axis, time_axis
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import formatted
from dw2v_core.errors import Dw2vError, named, warn
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import Track

PANELS = ("norm", "frequency", "size")
_SIZE_SHARE = 0.4  # the height of the panel of sizes, to that of another
_AS_CLASSIFIED = (
    "A sense is counted here as classified, so its counts include the classifier's errors. After you check the "
    "classifier, Senses shows a frequency that corrects for them."
)


@dataclass(frozen=True, kw_only=True)
class Peak(Finding):
    kind = "peak frequency"

    period: str | None  # None if it never occurs, or the model has no counts
    per_million: float | None
    count: int  # in that period
    total: int  # in all the chosen periods

    @property
    def sentence(self) -> str:
        if self.period is None:
            return f"No occurrence of “{self.subject}” is counted in these periods."
        return (
            f"“{self.subject}” is most frequent in {self.period}, at {self.per_million:,.1f} per million words "
            f"({self.count:,} of its {self.total:,} occurrences)."
        )


@dataclass(frozen=True, kw_only=True)
class Size(Finding):
    kind = "size"

    periods: int
    words: int
    documents: int

    @property
    def sentence(self) -> str:
        return f"The corpus has {self.words:,} words in {self.documents:,} documents and {self.periods:,} periods."


@dataclass(frozen=True, kw_only=True)
class Popularity(Words):
    """The request behind `dw2v.popularity` and `dw2v.plot.popularity`."""

    scaled: bool = option(False, "divide each norm by its period's typical norm")
    panels: tuple[str, ...] = option(PANELS, "a panel to draw", choices=PANELS, usage="; repeatable (default: all)")

    def needed_uses(self) -> None:
        """A frequency of zero is an answer too."""

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        tracks = self.tracks(scope, progress)
        table = popularity(scope, tracks, self.min_count)
        if scope.counts is None:
            warn("These imported vectors have no counts, so there are no frequencies.")
        measures = dict(zip(PANELS, ("norm", "count", "period_words"), strict=True))
        known = [name for name, column in measures.items() if name == "norm" or table[column].notna().any()]
        if not (panels := tuple(name for name in known if name in self.panels)):
            raise Dw2vError(f"There is no panel to draw. For this model, {named('panels')} can be: {', '.join(known)}.")
        draw = partial(popularity_figure, table, self.scaled, panels, classified=_follow_senses(tracks))
        return Result(Tables({"popularity": table}), draw, partial(_peaks, table))

    def notes(self, scope: Scope) -> list[str]:
        return super().notes(scope) + [_AS_CLASSIFIED] * _follow_senses(self.tracks(scope, None))

    def methods(self) -> tuple[str, list[str]]:
        return "Popularity is the vector's norm, shown with occurrences per million words.", []


@dataclass(frozen=True, kw_only=True)
class Sizes(Request):
    """The request behind `dw2v.sizes` and `dw2v.plot.sizes`."""

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        table = period_sizes(scope.model).iloc[scope.periods]
        return Result(Tables({"sizes": table}), partial(sizes_figure, table), partial(_size, table))


def _follow_senses(tracks: list[Track]) -> bool:
    return any(track.sense is not None for track in tracks)


def _peaks(table: pd.DataFrame) -> list[Finding]:
    peaks: list[Finding] = []
    for word, own in table.groupby("word", sort=False):
        if not (total := int(own["count"].sum())):
            peaks.append(Peak(subject=str(word), period=None, per_million=None, count=0, total=0))
            continue
        # A few occurrences in a small period are no peak, unless no period has more.
        best = own.sort_values(["present", "per_million"], ascending=False).iloc[0]
        rate = number_or_none(best["per_million"])
        peaks.append(
            Peak(subject=str(word), period=best["period"], per_million=rate, count=int(best["count"]), total=total)
        )
    return peaks


def _size(table: pd.DataFrame) -> list[Finding]:
    if "words" not in table:
        return []
    words, documents = int(table["words"].sum()), int(table["documents"].sum())
    return [Size(subject="corpus", periods=len(table), words=words, documents=documents)]


def corpus_sizes(periods: list[Period], facts: Outline) -> pd.DataFrame:
    words = np.array(facts.words)
    return timeline(periods).assign(words=words, documents=facts.documents, thin=thin_periods(words))


def period_sizes(model: OpenModel) -> pd.DataFrame:
    """Words and documents by period; for imported vectors, the number of words that have one."""
    if model.facts:
        return corpus_sizes(model.spans, model.facts)
    return timeline(model.spans).assign(vocabulary=(model.norms > 0).sum(axis=1), thin=False)


def typical_norms(model: OpenModel) -> np.ndarray:
    """Each period's median norm over one set of words, those present in the most periods.

    It is the unit of the model's vectors, and so the same in every scope.
    """
    presence = model.present(slice(None), slice(model.trained_words)).sum(axis=0)
    steady = np.flatnonzero(presence >= np.quantile(presence, 0.95))
    return np.maximum(np.median(model.norms[:, steady], axis=1), 1e-12)


def popularity(scope: Scope, tracks: list[Track], min_count: int) -> pd.DataFrame:
    """A word has no norm in a period without uses. Filtered, its frequency is out of the text that passes."""
    model = scope.model
    times, typical, tables = timeline(model.spans), typical_norms(model), []
    for track in tracks:
        norm = np.where(track.used(), _norms(track), np.nan)
        table = pd.DataFrame({"word": track.name, **times, "norm": norm, "scaled_norm": norm / typical}).assign(
            per_million=track.per_million(),
            count=track.counts,
            present=track.used(min_count),
            period_words=track.scope.period_words if model.facts else np.nan,
        )
        tables.append(table.iloc[scope.periods])
    return pd.concat(tables, ignore_index=True)


def _norms(track: Track) -> np.ndarray:
    if track.id is not None:
        return track.model.norms[:, track.id]
    if track.model.can(Capability.QUERY_VECTORS):
        return np.linalg.norm(track.vectors, axis=1)
    warn(
        f"Under the {track.model.settings.method} method only single words have vectors, so “{track.name}” has no norm."
    )
    return np.full(len(track.counts), np.nan)


def popularity_figure(
    table: pd.DataFrame, scaled: bool, panels: tuple[str, ...], style: Style, classified: bool = False
) -> go.Figure:
    words = list(table["word"].unique())
    chart = Chart(style, "Popularity of " + ", ".join(words), time_axis(table["time"], table["period"]))
    measures = {}
    if "norm" in panels:
        measures = {"scaled_norm": "Vector norm (1 is typical)"} if scaled else {"norm": "Vector norm"}
    if "frequency" in panels:
        measures["per_million"] = "Occurrences per million words" + ", as classified" * classified
    shares = len(measures) + _SIZE_SHARE * ("size" in panels)
    room = chart.room_on_screen(len(panels), words) if style.on_screen else style.ems(0.42, 17, 32)
    height = max(room / shares, 4)
    for column, title in measures.items():
        panel = chart.panel(title, height, y=number_axis(zero=True) | {"nticks": 4 if height < 8 else 6})
        for word in words:
            own = table[table["word"] == word]
            hover = formatted(own, "{word}, {period}", f"{title}: {{{column}:,.2f}}", "{count:uses}")
            panel.line(word, own["time"], own[column], hover=hover, solid=own["present"], picks=own[["word", "period"]])
    if "size" in panels:
        sizes = table.drop_duplicates("period")
        most = int(sizes["period_words"].max())
        # The panel is too low for a third label, so it has zero and the greatest size cut to its first digit.
        ticks = [0, most - most % 10 ** (len(str(most)) - 1)]
        panel = chart.panel("Words in the period", _SIZE_SHARE * height, y=number_axis(zero=True) | {"tickvals": ticks})
        hover = formatted(sizes, "{period}", "{period_words:,} words")
        panel.bars("", sizes["time"], sizes["period_words"], color=style.pale(style.muted, 0.5), hover=hover)
    caption = "A hollow mark means few occurrences or none."
    caption += " The norm has a gap where the word does not occur." * ("norm" in panels)
    captions = [caption] * bool(measures and not table["present"].all()) + [_AS_CLASSIFIED] * classified
    return chart.figure(caption=" ".join(captions))


def sizes_figure(table: pd.DataFrame, style: Style) -> go.Figure:
    column = "words" if "words" in table else "vocabulary"
    chart = Chart(style, "The corpus at a glance", time_axis(table["time"], table["period"]))
    title = "Words in each period" if column == "words" else "Words with a vector in each period"
    panel = chart.panel(title, 9)
    counted = [name for name in ("words", "documents", "vocabulary") if name in table]
    hover = formatted(table, "{period}", *(f"{name}: {{{name}:,}}" for name in counted))
    panel.bars("", table["time"], table[column], color=[style.series(int(thin)) for thin in table["thin"]], hover=hover)
    thin = table[table["thin"]]
    for time, size in zip(thin["time"], thin[column], strict=True):
        panel.text(time, size, "▼", yanchor="bottom", font={"color": style.series(1), "size": 0.7 * style.font})
    caption = "▼ Sparse: under a quarter of the usual text, so results there are noisier."
    return chart.figure(caption=caption if len(thin) else "")
