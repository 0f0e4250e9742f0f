"""Words placed between two poles, on an axis that checks itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
from scipy.special import stdtrit

from dw2v_core.analyses.request import Answer, Words, period_option
from dw2v_core.compute.arrays import unit
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.corpus.periods import listed, positions
from dw2v_core.drawing.chart import Chart, Panel, number_axis, time_axis
from dw2v_core.drawing.style import Style
from dw2v_core.errors import Dw2vError, named, warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.follow import follow
from dw2v_core.uses.query import MOST_FORMS, split_queries
from dw2v_core.uses.track import Track
from dw2v_core.uses.vectors import INTERVALS, REPLICATES, can_solve, margin, solved, undated

_MOST_A_SIDE = 50
_ORDINARY = 2000  # words a period, spread evenly over the vocabulary
_END = 15
_RIGHT = 0.75  # the share of words that must fall on their own side
_AGREEMENT = 0.8  # the least correlation with the axis that lacks one pole word
_CAPTION = "Positions run from −1 to 1. Wide grey band: the middle 90% of ordinary words, their median dashed."
_GARG = (
    "Garg, N., Schiebinger, L., Jurafsky, D. and Zou, J. (2018). Word embeddings quantify 100 years of gender and "
    "ethnic stereotypes. Proceedings of the National Academy of Sciences 115(16)."
)

Sides = dict[Track, int]  # −1 for the first pole, 1 for the second


@dataclass(frozen=True, kw_only=True)
class Axis(Words):
    """Where words stand between two poles, in each period that uses them. It warns if the axis fails its checks.

    Position is the cosine with the line from the first pole to the second. Columns: word, period, position, lower,
    upper (95%; empty if the model cannot resample its text), count, verdict (passes, fails or unchecked).
    With `mean`, a row is a period, and there are also words (how many of the list it uses) and constant (the mean of
    only the words that every period uses).
    """

    poles: tuple[str, ...] = option(
        (),
        "the two poles, each a list of words or queries, with opposites in the same order",
        usage=", with commas; twice",
    )
    known: tuple[str, ...] = option((), "for each pole, words known to be on its side", usage=", with commas; twice")
    period: str | None = period_option("the period in which to list the words at each end (default: the last)")
    mean: bool = option(False, "give the mean position of the words, each counting once")

    def __post_init__(self) -> None:
        for name in ("poles", "known"):
            if isinstance(sides := getattr(self, name), list | tuple):
                object.__setattr__(self, name, [_with_commas(side) for side in sides])
        super().__post_init__()

    def needed_uses(self) -> int:
        return 1

    def draws_each_word(self) -> bool:
        return not self.mean

    def compute(self, model: OpenModel, progress: Progress | None) -> Answer:
        poles = self._sides(model, "poles", progress)
        known = self._sides(model, "known", progress) if self.known else {}
        if both := [track.name for track in known if track.name in {pole.name for pole in poles}]:
            raise Dw2vError(f"“{both[0]}” is in a pole, so it cannot test the axis. Take it out of {named('known')}.")
        tracks, periods = self.tracks(model, progress), model.period_range(self.start, self.end)
        for track in [*tracks, *poles, *known]:
            track.periods_of_use(periods, 1)
        for side in (-1, 1):
            periods = periods[np.any([track.used()[periods] for track in poles if poles[track] == side], axis=0)]
        if not len(periods) or not all(track.used()[periods].any() for track in [tracks[0], *poles, *known]):
            raise Dw2vError("A word is never used in a period that uses both poles. Add commoner words to the poles.")
        for track in tracks:
            if not track.used()[periods].any():
                warn(f"Left out: “{track.name}” is never used in a period that uses both poles.")
        tracks = [track for track in tracks if track.used()[periods].any()]
        chosen = int(periods[-1]) if self.period is None else model.period_index(self.period)
        least = max(self.min_count, 1)
        if chosen not in periods:
            raise Dw2vError(f"The axis has no place in {self.period}. Choose a period shown that uses both poles.")

        lines = _lines(poles)
        spread, left_out, tested = _checked(model, poles, known, periods, least)
        verdict, reasons = _verdict(left_out, tested, spread)
        sentence = f"This axis {'is ' * (verdict == 'unchecked')}{verdict}: {reasons}"
        if verdict != "passes":
            warn(sentence)
        placed, means = (table.assign(verdict=verdict) for table in _placed(model, tracks, poles, periods, progress))
        names = [listed([track.name for track in poles if poles[track] == side], 4) for side in (-1, 1)]
        tables = {
            **({"mean": means} if self.mean else {}),
            "positions": placed,
            "ordinary": spread,
            "ends": _ends(model, poles, lines[chosen], chosen, least).assign(verdict=verdict),
            "poles": left_out,
            "known": tested,
            "verdict": pd.DataFrame({"verdict": [verdict], "reasons": [sentence]}),
        }
        timeline = pd.DataFrame({"period": model.periods, "time": positions(model.spans)})
        timeline = timeline.iloc[periods[0] : periods[-1] + 1]
        if not self.mean:
            return Answer(tables, partial(_figure, placed, spread, timeline, names, sentence, least))
        if turnover := _turnover(placed, means):
            warn(turnover)
        words = [track.name for track in tracks]
        pooled = "|".join(words) if len(words) <= MOST_FORMS and all(each.id is not None for each in tracks) else None
        return Answer(tables, partial(_mean_figure, means, words, pooled, spread, timeline, names, sentence))

    def methods(self) -> tuple[str, list[str]]:
        mean = (
            " The list's position is the unweighted mean over the words that a period uses (Garg et al. 2018). Its "
            "interval is widened to Student's t interval over those words, where that is wider."
        )
        return (
            f"In each period the axis runs from the mean unit vector of one pole ({self.poles[0]}) to that of the "
            f"other ({self.poles[1]}), and a position is a cosine with it. Any intervals are {INTERVALS}, and take "
            "the choice of pole words as given."
        ) + mean * self.mean, [_GARG] * self.mean

    def _sides(self, model: OpenModel, name: str, progress: Progress | None) -> Sides:
        sides = [split_queries(side) for side in getattr(self, name)]
        if len(sides) != 2 or not all(0 < len(side) <= _MOST_A_SIDE for side in sides):
            raise Dw2vError(
                f"{named(name)} needs two lists of 1 to {_MOST_A_SIDE} words, such as “bad, worst” and “good, best”."
            )
        first, second = (
            {track.name: track for track in (follow(model, typed, (), progress) for typed in side)} for side in sides
        )
        if both := sorted(first.keys() & second.keys()):
            raise Dw2vError(f"“{both[0]}” is on both sides of {named(name)}. Take it out of one.")
        return dict.fromkeys(first.values(), -1) | dict.fromkeys(second.values(), 1)


def _with_commas(side: Any) -> Any:
    """Python may give as a list what a command gives as one text."""
    if isinstance(side, str) or not isinstance(side, Iterable):
        return side
    words = [str(word) for word in side]
    if divided := [word for word in words if len(split_queries(word)) > 1]:
        raise Dw2vError(f"“{divided[0]}” would be read as several words. Give each as an item of its own.")
    return ", ".join(words)


def _lines(poles: Sides, vectors: np.ndarray | None = None) -> np.ndarray:
    """The axis in each period. `vectors`, as (..., periods, pole words, dimensions), stand in for the poles' own."""
    vectors = np.stack([track.vectors for track in poles], axis=1) if vectors is None else vectors
    signs, used = np.array(list(poles.values())), np.column_stack([track.used() for track in poles])
    weights = used * signs / np.maximum(used.astype(int) @ (signs[:, None] == signs), 1)
    return unit(np.einsum("tp,...tpd->...td", weights, unit(vectors)))


def _placed(
    model: OpenModel, tracks: list[Track], poles: Sides, periods: np.ndarray, progress: Progress | None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Each word's positions, and their mean."""
    lines, reach = _lines(poles), np.full((len(model.periods), len(tracks)), np.nan)
    used, reach_of_mean = np.column_stack([track.used() for track in tracks]), np.full(len(model.periods), np.nan)
    if can_solve(model):

        def positions_in(copies: np.ndarray) -> np.ndarray:
            own, ends = np.split(copies, [len(tracks)], axis=2)
            return np.vecdot(unit(own), _lines(poles, ends)[:, :, None])

        sets = [track.uses for track in [*tracks, *poles]]
        shuffled = np.stack([undated(model, uses, periods[0], periods[-1]) for uses in sets], axis=2)
        copies = positions_in(solved(model, sets, REPLICATES, progress)[1:]), positions_in(shuffled)
        weights = used / np.maximum(used.sum(axis=1, keepdims=True), 1)
        reach, reach_of_mean = margin(*copies), margin(*(np.vecdot(each, weights) for each in copies))
    tables = []
    for track, doubt in zip(tracks, reach.T, strict=True):
        position = np.vecdot(unit(track.vectors), lines)
        table = pd.DataFrame({"word": track.name, "period": model.periods, "position": position}).assign(
            lower=np.clip(position - doubt, -1, 1), upper=np.clip(position + doubt, -1, 1), count=track.counts
        )
        tables.append(table.iloc[periods[track.used()[periods]]])
    placed = pd.concat(tables, ignore_index=True)
    return placed, _means(placed, pd.Series(reach_of_mean, model.periods))


def _means(placed: pd.DataFrame, reach: pd.Series) -> pd.DataFrame:
    """The interval allows for the sample of documents (`reach`) or for the choice of words, whichever is wider."""
    rows = placed.groupby("period")
    table = rows.agg(position=("position", "mean"), error=("position", "sem"), words=("word", "size"))
    table = table.reindex(reach.index[reach.index.isin(table.index)].rename("period"))
    doubt = np.fmax(reach[table.index], stdtrit(table["words"] - 1, 0.975) * table.pop("error"))
    table.insert(1, "lower", np.clip(table["position"] - doubt, -1, 1))
    table.insert(2, "upper", np.clip(table["position"] + doubt, -1, 1))
    always = placed[placed.groupby("word")["period"].transform("size") == len(table)]
    constant = always.groupby("period")["position"].mean()
    return table.assign(count=rows["count"].sum(), constant=constant).reset_index()


def _turnover(placed: pd.DataFrame, means: pd.DataFrame) -> str:
    periods = placed.groupby("word", sort=False).size()
    if not (passing := list(periods.index[periods < len(means)])):
        return ""
    gap = (means["position"] - means["constant"]).abs().max()
    return f"Some periods do not use {listed(passing, 6)}, so the mean can move because words come and go. " + (
        f"The mean of the {len(periods) - len(passing)} that every period uses (“constant”) differs by up to {gap:.2f}."
        if len(passing) < len(periods)
        else "No word is used in every period. Shorten the span before you read a trend."
    )


def _checked(
    model: OpenModel, poles: Sides, known: Sides, periods: np.ndarray, least: int
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """The spread of ordinary words; each pole word on the axis made without it; and the known words."""
    spared = [track for track, side in poles.items() if list(poles.values()).count(side) > 1]
    first, second = ([track for track in poles if poles[track] == side] for side in (-1, 1))
    # Opposites keep the same company, so "man" left in its pole would pull "woman" across. Pairs go out together.
    opposite = dict(zip(first + second, second + first, strict=True)) if len(first) == len(second) else {}
    absent = [{track} for track in spared] + [{track, opposite.get(track, track)} for track in spared]
    without = [_lines({track: side for track, side in poles.items() if track not in out}) for out in absent]
    lines = np.stack([_lines(poles), *without], axis=1)
    quantiles, agreements = [], []
    for period in periods:
        ids = np.flatnonzero(model.present(period, min_count=least))
        if len(ids) < 3:
            raise Dw2vError(f"Too few words have {least} uses in {model.periods[period]}. Lower {named('min_count')}.")
        places = lines[period] @ unit(model.vectors[period, ids[:: len(ids) // _ORDINARY + 1]]).T
        quantiles.append(np.quantile(places, [0.05, 0.5, 0.95], axis=1))
        centred = unit(places - places.mean(axis=1, keepdims=True))
        agreements.append(centred @ centred[0])
    low, middle, high = np.stack(quantiles, axis=1)
    agreement = np.mean(agreements, axis=0)

    def judged(track: Track, side: int, line: int) -> tuple[str, str, float, bool]:
        offsets = np.vecdot(unit(track.vectors[periods]), lines[periods, line]) - middle[:, line]
        offset = float(offsets[track.used()[periods]].mean())
        return track.name, "first" if side < 0 else "second", offset, offset * side > 0

    columns = ["word", "pole", "from_median", "on_its_side"]
    rows = [(*judged(track, poles[track], line + len(spared)), agreement[line]) for line, track in enumerate(spared, 1)]
    spread = {
        "period": np.array(model.periods)[periods],
        "lower": low[:, 0],
        "median": middle[:, 0],
        "upper": high[:, 0],
    }
    return (
        pd.DataFrame(spread),
        pd.DataFrame(rows, columns=[*columns, "agreement_without"]),
        pd.DataFrame([judged(track, side, 0) for track, side in known.items()], columns=columns),
    )


def _verdict(left_out: pd.DataFrame, known: pd.DataFrame, ordinary: pd.DataFrame) -> tuple[str, str]:
    """Each side is judged alone, or a long list would hide a short one that is all wrong."""
    passed, faults = [], []
    for table, noun in ((left_out, "pole words, each left out,"), (known, "known words")):
        if len(table):
            right = table["on_its_side"]
            wrong = f" (not {listed(table['word'][~right].tolist(), 4)})" if not right.all() else ""
            passed.append(f"{right.sum()} of {len(table)} {noun} fall on their own side{wrong}")
            for pole, own in table.groupby("pole"):
                if own["on_its_side"].mean() < _RIGHT:
                    strays = own["word"][~own["on_its_side"]].tolist()
                    faults.append(
                        f"the {pole} pole has {len(strays)} of its {len(own)} {noun.split(',')[0]} on the wrong side "
                        f"({listed(strays, 4)})"
                    )
    if len(left_out):
        word, agreement = left_out.sort_values("agreement_without").iloc[0][["word", "agreement_without"]]
        passed.append(f"it depends most on “{word}” (r = {agreement:.2f} without it)")
        if not agreement >= _AGREEMENT:
            faults.append(f"it rests too much on “{word}” (r = {agreement:.2f} without it, and {_AGREEMENT} is needed)")
    if faults:
        return "fails", f"{'; '.join(faults)}. Do not rely on it; try other pole words."
    if left_out["pole"].nunique() < 2 and known.empty:
        return "unchecked", "a pole of one word cannot be tested. Add words to it, or words whose side is known."
    # A few words fall on their own side by luck. Their offsets must add up to more than ordinary words' would, at the
    # one-sided 5% level, where each pair of words counts once and not twice.
    offset = (left_out["from_median"] * np.where(left_out["pole"] == "first", -1, 1)).mean()
    reach = (ordinary["upper"] - ordinary["lower"]).mean() / 2
    if known.empty and offset * np.sqrt(len(left_out) / 2) < reach:
        return (
            "unchecked",
            "random words could make poles as distinct. Add words to them, or words whose side is known.",
        )
    untested = " No words of known side were given, so it may still not measure what you mean." * known.empty
    return "passes", f"{'; '.join(passed)}.{untested}"


def _ends(model: OpenModel, poles: Sides, line: np.ndarray, period: int, least: int) -> pd.DataFrame:
    own, tables = [word for track in poles for word in track.own_words], []
    for pole, side in (("first", -1), ("second", 1)):
        ids, cosines = model.nearest(side * line, period, _END, least, own)
        table = {"pole": pole, "period": model.periods[period], "word": model.names(ids), "position": side * cosines}
        tables.append(pd.DataFrame(table).assign(count=model.uses(period, ids)))
    return pd.concat(tables, ignore_index=True)


def _backdrop(
    title: str, spread: pd.DataFrame, timeline: pd.DataFrame, poles: list[str], style: Style
) -> tuple[Chart, Panel]:
    chart = Chart(style, title, time_axis(timeline["time"], timeline["period"]))
    panel = chart.panel(f"Up: {poles[1]}. Down: {poles[0]}.", style.ems(0.36, 18, 26), y=number_axis())
    ordinary, grey = timeline.merge(spread, how="left"), style.pale(style.muted, 0.3)
    panel.band("", ordinary["time"], ordinary["lower"], ordinary["upper"], color=grey)
    panel.line("", ordinary["time"], ordinary["median"], mode="lines", line={"color": grey, "width": 1, "dash": "dash"})
    return chart, panel


def _mean_figure(
    means: pd.DataFrame,
    words: list[str],
    pooled: str | None,
    spread: pd.DataFrame,
    timeline: pd.DataFrame,
    poles: list[str],
    verdict: str,
    style: Style,
) -> go.Figure:
    """`pooled` is the query whose passages a click shows."""
    chart, panel = _backdrop(f"The mean position of {listed(words, 3)}", spread, timeline, poles, style)
    rows, fewest = timeline.merge(means, how="left"), means["words"].min()
    caption = _CAPTION
    if means["lower"].notna().any():
        panel.band("mean", rows["time"], rows["lower"], rows["upper"])
        caption += " Band along the mean: 95% interval."
    values = zip(rows["period"], rows["position"], rows["words"].fillna(0), strict=True)
    hover = [[period, f"Mean of {count:.0f} words: {value:.3f}"] for period, value, count in values]
    picks = [[pooled, period] for period in rows["period"]] if pooled else None
    panel.line("mean", rows["time"], rows["position"], solid=rows["words"] == len(words), hover=hover, picks=picks)
    if fewest < len(words):
        caption += f" Hollow marks rest on only some of the {len(words)} words, as few as {fewest}."
        if means["constant"].notna().any():
            panel.line("constant", rows["time"], rows["constant"], mode="lines")
            caption += " Constant: the mean of the words that every period uses."
    else:
        caption += f" Every period rests on all {len(words)} words."
    return chart.figure(subtitle=verdict, caption=caption)


def _figure(
    placed: pd.DataFrame,
    spread: pd.DataFrame,
    timeline: pd.DataFrame,
    poles: list[str],
    verdict: str,
    least: int,
    style: Style,
) -> go.Figure:
    title = f"{', '.join(placed['word'].unique())} on an axis"
    chart, panel = _backdrop(title, spread, timeline, poles, style)
    for name, own in placed.groupby("word", sort=False):
        word, rows = str(name), timeline.merge(own, how="left")
        if own["lower"].notna().any():
            panel.band(word, rows["time"], rows["lower"], rows["upper"])
        values = zip(rows["period"], rows["position"], strict=True)
        hover = [[f"{word}, {period}", f"Position: {value:.3f}"] for period, value in values]
        picks = [[word, period] for period in rows["period"]]
        panel.line(word, rows["time"], rows["position"], solid=~(rows["count"] < least), hover=hover, picks=picks)
    caption = _CAPTION + " Bands along the lines: 95% intervals." * bool(placed["lower"].notna().any())
    caption += " Hollow marks: a word is rare there." * bool((placed["count"] < least).any())
    return chart.figure(subtitle=verdict, caption=caption)
