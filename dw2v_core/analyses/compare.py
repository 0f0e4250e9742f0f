"""Similarity of word pairs through time, and a word's displacement (Hamilton et al., equations 1 and 2)."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses import verdict
from dw2v_core.analyses.methods_text import HAMILTON
from dw2v_core.analyses.request import Words, period_option, timeline
from dw2v_core.analyses.result import Finding, Result, Tables
from dw2v_core.compute import work
from dw2v_core.compute.arrays import cosine, unit
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.drawing.chart import Chart, time_axis
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import formatted, records
from dw2v_core.errors import Dw2vError, named, warn
from dw2v_core.model.capabilities import Capability
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import Track
from dw2v_core.uses.vectors import INTERVALS, REPLICATES, SHUFFLES, margin, solved, undated

_TOP = 10
_CANDIDATES = 25
_SIMILARITY = "Similarity to"
_STEPS = "Distance from itself in the period before"


@dataclass(frozen=True, kw_only=True)
class Curve(Finding):
    """The ends of one measure of one word."""

    kind = "curve"

    first_period: str
    first: float
    last_period: str
    last: float

    @property
    def sentence(self) -> str:
        return f"{self.subject}: {self.first:.2f} in {self.first_period}, and {self.last:.2f} in {self.last_period}."


@dataclass(frozen=True, kw_only=True)
class Compare(Words):
    """The request behind `dw2v.compare` and `dw2v.plot.compare`."""

    judges = True

    period: str | None = period_option(
        "the period to measure from (default: the first period in which each word occurs)"
    )
    intervals: bool = option(False, "add 95% intervals to the similarities, from resampling documents")
    panel: str = option(
        "all",
        "one measure only: between the words, from the reference period, or from the period before",
        choices=("all", "similarity", "displacement", "steps"),
    )

    def needed_uses(self) -> None:
        """A curve has gaps where its word has no uses."""

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        model = scope.model
        tracks, periods = self.tracks(scope, progress), scope.periods
        reference = None if self.period is None else model.period_index(self.period)
        if self.panel == "similarity" and len(tracks) < 2:
            raise Dw2vError(f"Similarity needs a second word. Add one, or change {named('panel')}.")
        found = comparison(model, tracks, periods, reference, self.min_count, self.intervals, progress)
        if self.panel != "all":
            measures = found.curves["measure"]
            kinds = np.select(
                [measures.str.startswith(_SIMILARITY), measures == _STEPS], ["similarity", "steps"], "displacement"
            )
            found = replace(found, curves=found.curves[kinds == self.panel].reset_index(drop=True))
        if found.curves.empty:
            raise Dw2vError(f"“{self.word}” cannot be measured in this one period. Choose a longer span.")
        sentences = "" if self.panel == "similarity" else " ".join(self.verdicts(scope)["sentence"])
        return Result(
            Tables({"curves": self.with_verdicts(scope, found.curves), "neighbors": partial(self.nearest, scope)}),
            partial(_figure, found, [track.name for track in tracks], self.panel, sentences),
            lambda: [*verdict.findings(self.verdicts(scope)), *_curve_ends(found.curves)],
        )

    def nearest(self, scope: Scope, progress: Progress | None = None) -> pd.DataFrame:
        """The first word's top ten in its reference period. With intervals it takes longer than the curves do."""
        model, track = scope.model, self.tracks(scope, progress)[0]
        reference = None if self.period is None else model.period_index(self.period)
        frame = _frame(track, scope.periods, reference, self.min_count)
        options = frame, self.min_count, self.intervals
        return model.recent((_nearest, track.key, *options), lambda: _nearest(track, *options, progress)).copy()

    def methods(self) -> tuple[str, list[str]]:
        text = "Similarity and displacement are cosines, as in Hamilton et al. (2016)."
        if self.panel != "similarity":
            text += (
                f" Any chance level is the greatest distance in {SHUFFLES} permutations of a word's documents, with "
                "each period's number of occurrences kept and exact repeats as one unit. It holds for each point alone."
            )
        if self.intervals:
            text += f" Intervals of similarity are {INTERVALS}."
        return text, [HAMILTON]


def _curve_ends(curves: pd.DataFrame) -> list[Finding]:
    found: list[Finding] = []
    for (word, measure), own in curves.dropna(subset="value").groupby(["word", "measure"], sort=False):
        first, last = records(own.iloc[[0, -1]])
        found.append(
            Curve(
                subject=f"{measure}, for {word}",
                first_period=first["period"],
                first=float(first["value"]),
                last_period=last["period"],
                last=float(last["value"]),
            )
        )
    return found


@dataclass(frozen=True)
class Comparison:
    curves: pd.DataFrame  # NaN wherever either vector comes from a period without uses
    references: dict[str, str]  # the period from which each word is measured, if it can be


def comparison(
    model: OpenModel,
    tracks: list[Track],
    periods: np.ndarray,
    reference: int | None,
    min_count: int,
    resample: bool,
    progress: Progress | None,
) -> Comparison:
    """With no `reference`, each word is measured from its own first use. `resample` adds intervals."""
    frame = _frame(tracks[0], periods, reference, min_count)
    starts = _references(tracks, periods, reference, min_count)
    every = np.arange(len(model.periods))
    vectors = np.array([[track.carry(int(period), frame) for track in tracks] for period in every])[None]
    if resample:
        model.text("Resampling documents")
        vectors = solved(model, [track.uses for track in tracks], REPLICATES, progress)

    first, last = min(int(periods[0]), frame), max(int(periods[-1]), frame)
    shuffled = [
        undated(model, track.uses, first, last, progress) for track in tracks if model.can(Capability.QUERY_VECTORS)
    ]
    used, present = (np.column_stack([track.used(least) for track in tracks]) for least in (1, min_count))
    times = timeline(model.spans)

    def curve(measure: str, column: int, other: int, then: np.ndarray) -> pd.DataFrame:
        """One word in every period against the `other`, or itself, in the periods `then`."""
        measurable = np.where(used[:, column] & used[then, other], 1, np.nan)
        cosines = cosine(vectors[:, :, column], vectors[:, then, other]) * measurable
        table = pd.DataFrame({"measure": measure, "word": tracks[column].name, **times}).assign(
            value=1 - cosines[0] if other == column else cosines[0],
            present=present[:, column] & present[:, other],
            count=tracks[column].counts,
            chance=np.nan,
            **dict.fromkeys(["lower", "upper"] * resample, np.nan),
        )
        if other == column and shuffled:
            table["chance"] = (1 - cosine(shuffled[column], shuffled[column][:, then])).max(axis=0) * measurable
        elif other != column and resample:
            half_width = margin(cosines[1:], cosine(shuffled[column], shuffled[other]))
            table["lower"], table["upper"] = np.clip([cosines[0] - half_width, cosines[0] + half_width], -1, 1)
        return table

    similarity = f"{_SIMILARITY} “{tracks[0].name}”"
    tables = [curve(similarity, column, 0, every).iloc[periods] for column in range(1, len(tracks))]
    since = model.periods[frame] if set(starts.values()) <= {frame} else "its first period of use"
    for column, track in enumerate(tracks):
        if track in starts:
            start = np.full_like(every, starts[track])
            tables.append(curve(f"Distance from itself in {since}", column, column, start).iloc[periods])
        steps = curve(_STEPS, column, column, np.maximum(every - 1, 0))
        tables.append(steps.iloc[periods[periods > 0]])
    return Comparison(
        pd.concat(tables, ignore_index=True),
        {track.name: model.periods[start] for track, start in starts.items()},
    )


def _frame(track: Track, periods: np.ndarray, reference: int | None, min_count: int) -> int:
    """The period in whose space the words are compared."""
    first_used = int(track.periods_of_use(periods, min_count)[0])
    return first_used if reference is None else reference


def _nearest(track: Track, period: int, min_count: int, resample: bool, progress: Progress | None) -> pd.DataFrame:
    model, scope = track.model, track.scope
    query = track.vectors[period] * track.used()[period]  # a zero vector has no neighbours
    candidates, cosines = scope.nearest(query, period, _CANDIDATES, max(min_count, 1), track.own_words)
    table = pd.DataFrame(
        {"neighbor": model.names(candidates), "similarity": cosines, "count": scope.count(period, candidates)}
    )

    def directions(candidate: int | None) -> np.ndarray:
        uses = track.uses if candidate is None else scope.occurrences([candidate])
        return unit(solved(model, [uses], REPLICATES)[1:, period])

    if resample:
        with work.threads(progress) as workers:
            copies = np.hstack(workers.run("Resampling the neighbours", directions, [None, *candidates]))
        closeness = np.vecdot(copies[:, 1:], copies[:, :1])
        table["stays_in_top_ten"] = ((-closeness).argsort(axis=1).argsort(axis=1) < _TOP).mean(axis=0)
    return table.head(_TOP).assign(period=model.periods[period])


def _references(tracks: list[Track], periods: np.ndarray, given: int | None, min_count: int) -> dict[Track, int]:
    """The period from which each word is measured. One that cannot be is left out, with a warning."""
    starts = {}
    for track in tracks:
        # The first period with enough uses; failing that, the first with any.
        coverage = track.used()[periods].astype(int) + track.used(min_count)[periods]
        start = int(periods[coverage.argmax()]) if given is None else given
        if given is None and not coverage.any():
            warn(f"“{track.name}” does not occur in these periods, so it cannot be measured.")
        elif track.measurable_from(start):
            starts[track] = start
    return starts


def _figure(found: Comparison, words: list[str], shown: str, sentences: str, style: Style) -> go.Figure:
    curves, measured = found.curves, found.curves["value"].notna()
    starts = ", ".join(f"{word} from {period}" for word, period in found.references.items())
    caption = ""
    if len(set(found.references.values())) > 1 and shown in ("all", "displacement"):
        caption += f"Measured: {starts}. "
    if curves["chance"].notna().any():
        caption += (
            "Shaded: the distances that shuffled dates give. An unchanged word is above the shading at no more than 1 "
            "point in 20. "
        )
    elif not curves["measure"].str.startswith(_SIMILARITY).all():
        caption += "Noise alone gives a distance, and this model cannot show how much. "
    if "lower" in curves and curves["lower"].notna().any():
        caption += "Bands of similarity: 95% intervals. "
    if not curves["present"][measured].all():
        caption += "Hollow marks: a word is rare there. "
    if not measured.all():
        caption += "Gaps: a word does not occur in a period that the measure needs."
    title = f"{'Similarity and displacement' if shown == 'all' else shown.title()} of {', '.join(words)}"
    chart = Chart(style, title, time_axis(curves["time"], curves["period"]))
    for measure, own in curves.groupby("measure", sort=False):
        panel = chart.panel(str(measure), style.ems(0.17, 8, 20) * (1 if shown == "all" else 2))
        for name, rows in own.groupby("word", sort=False):
            word = str(name)
            if rows["chance"].notna().any():
                panel.band(word, rows["time"], 0 * rows["chance"], rows["chance"])
            elif "lower" in rows and rows["lower"].notna().any():
                panel.band(word, rows["time"], rows["lower"], rows["upper"])
            hover, picks = formatted(rows, "{word}, {period}", "{measure}: {value:.3f}"), rows[["word", "period"]]
            panel.line(word, rows["time"], rows["value"], solid=rows["present"], hover=hover, picks=picks)
    return chart.figure(subtitle=sentences, caption=caption)
