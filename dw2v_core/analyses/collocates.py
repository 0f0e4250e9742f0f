"""The words that stand near a query, by logDice, period by period."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.neighbors import RankedWords
from dw2v_core.analyses.request import Followed, Needs
from dw2v_core.analyses.result import Result, Tables
from dw2v_core.compute.arrays import top
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.config.settings import MIN_USES
from dw2v_core.corpus.periods import positions
from dw2v_core.drawing.chart import Chart, number_axis, time_axis
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import formatted
from dw2v_core.errors import Dw2vError, named
from dw2v_core.model.capabilities import Capability
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.search import Uses
from dw2v_core.uses.track import Track

_RYCHLY = "Rychlý, P. (2008). A lexicographer-friendly association score. RASLAN 2008."
_LINES = 6


class StrongestCollocates(RankedWords):
    kind = "strongest collocates"


@dataclass(frozen=True, kw_only=True)
class Collocates(Followed):
    """The request behind `dw2v.collocates` and `dw2v.plot.collocates`."""

    needs = Needs("Finding collocates", Capability.TEXT)
    estimates = False

    window: int = option(5, "how close a collocate is, in words other than stop words", bounds=(1, 20))
    top: int = option(10, "collocates for each period", bounds=(1, 500))
    min_count: int = option(
        MIN_USES, "minimum number of occurrences that have the collocate close by", bounds=(0, 10**6)
    )

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        model = scope.model
        track, periods = self.tracks(scope, progress)[0], scope.periods
        counts, scores = np.array([_log_dice(track, period, self.window) for period in periods]).swapaxes(0, 1)
        eligible = np.where(counts >= max(self.min_count, 1), scores, -np.inf)
        leaders = [top(each, self.top) for each in eligible]
        if not any(map(len, leaders)):
            raise Dw2vError(
                f"No word occurs near “{track.name}” that often in these periods. Lower {named('min_count')}."
            )

        def table(rows: np.ndarray, ids: np.ndarray) -> pd.DataFrame:
            found = {"period": np.array(model.periods)[periods[rows]], "word": model.names(ids)}
            return pd.DataFrame(found).assign(score=scores[rows, ids], count=counts[rows, ids].astype(int))

        steps = np.arange(len(periods))
        followed = _words_to_draw(np.where(np.isfinite(eligible), 2**scores * counts / (counts + 10), 0))
        curves = table(np.tile(steps, len(followed)), np.repeat(followed, len(steps)))
        curves["time"] = np.tile(positions(model.spans)[periods], len(followed))
        found = table(np.repeat(steps, list(map(len, leaders))), np.concatenate(leaders))
        return Result(
            Tables(collocates=found, curves=curves),
            draw=partial(_figure, track.name, curves, self.min_count),
            find=partial(StrongestCollocates.of_table, found.assign(query=track.name), ["query", "period"], "word"),
        )

    def methods(self) -> tuple[str, list[str]]:
        return (
            f"Collocates lie within {self.window} words, stop words aside, and are scored by logDice (Rychlý, 2008).",
            [_RYCHLY],
        )


def by_rank(found: pd.DataFrame) -> pd.DataFrame:
    """A row for each period and a column for each rank, as "word (count)"."""
    cells = found.assign(
        rank=found.groupby("period").cumcount() + 1, cell=found["word"] + " (" + found["count"].astype(str) + ")"
    )
    wide = cells.pivot(index="period", columns="rank", values="cell").reindex(found["period"].unique())
    return wide.rename(columns=str).rename_axis(columns=None).reset_index()


def beside(uses: Uses, window: int, size: int) -> np.ndarray:
    """For every word, the uses that have it close by."""
    ids, inside = uses.windows(window)
    ids = np.sort(np.where(inside, ids, -1), axis=1)
    return np.bincount(ids[np.diff(ids, axis=1, prepend=-1) > 0], minlength=size)


def _log_dice(track: Track, period: int, window: int) -> tuple[np.ndarray, np.ndarray]:
    """For every word: the uses that have it close by, and the score, which is NaN if there are none."""
    uses = track.uses.between(period, period)
    together = beside(uses, window, len(track.model))
    together[track.own_words] = 0
    alone = np.asarray(track.scope.counts)[period]
    dice = np.minimum(2 * together / np.maximum(len(uses) + alone, 1), 1)
    return together, 14 + np.log2(np.where(together > 0, dice, np.nan))


def _words_to_draw(strengths: np.ndarray) -> np.ndarray:
    """Split the periods that have collocates into `_LINES` stretches, and take the strongest word of each."""
    chosen: list[int] = []
    stretches = np.array_split(strengths[strengths.any(axis=1)], _LINES)
    for stretch in stretches:
        totals = (stretch if len(stretch) else strengths).sum(axis=0)
        totals[chosen] = 0
        if totals.any():
            chosen.append(int(totals.argmax()))
    return np.array(chosen)


def _figure(name: str, curves: pd.DataFrame, min_count: int, style: Style) -> go.Figure:
    chart = Chart(style, f"Collocates of {name}", time_axis(curves["time"], curves["period"]))
    panel = chart.panel("Association (logDice, 14 at most)", style.ems(0.3, 12, 22), y=number_axis())
    for word, own in curves.groupby("word", sort=False):
        hover = formatted(own, "{word}, {period}", "{score:.1f}, near {count:,} occurrences")
        picks = own[["word", "period"]]
        panel.line(str(word), own["time"], own["score"], solid=own["count"] >= min_count, hover=hover, picks=picks)
    return chart.figure(
        caption="The lines show the strongest collocate of each stretch of time. One point lower is half as "
        "strong. Hollow marks: the two words seldom co-occur. Gaps: they never do."
    )
