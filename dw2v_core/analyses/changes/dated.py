"""A change at a date that the user names: its interval, and the same effect at every other date."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses import verdict
from dw2v_core.analyses.request import MOST_WORDS
from dw2v_core.analyses.verdict.turns import Paths, Yardstick, has_sides, moves_at, sides, usual_moves
from dw2v_core.corpus.periods import positions
from dw2v_core.drawing.chart import Chart, time_axis
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import formatted
from dw2v_core.errors import Dw2vError, warn
from dw2v_core.model.capabilities import Capability
from dw2v_core.uses import vectors
from dw2v_core.uses.track import Track


def margin(track: Track, periods: np.ndarray, turn: int) -> float:
    """Half the 95% interval of the effect at the named date. The peers, being many, are taken as known."""
    model, scope = track.model, track.scope.with_periods(periods)
    if not model.can(Capability.QUERY_VECTORS):
        warn("There is no interval, since that needs the text and the adaptive or anchored method.")
        return np.nan

    def measure() -> float:
        counts = track.counts[periods, None]
        yardstick = Yardstick.of(scope, usual_moves(scope, turn), counts, np.array([turn]))
        resampled = vectors.solved(model, [track.uses], vectors.REPLICATES)[1:, :, 0]
        paths = (
            Paths(copies[:, periods].swapaxes(0, 1), counts.repeat(len(copies), axis=1))
            for copies in (resampled, vectors.undated(model, track.uses, periods[0], periods[-1]))
        )
        return float(vectors.margin(*(yardstick.effects(each.distances()[turn - 1]) for each in paths)))

    return model.recent((margin, track.key, turn, *periods), measure)


def by_date(tracks: list[Track], periods: np.ndarray, found: pd.DataFrame) -> pd.DataFrame:
    """Each track's effect if each period in turn had been named. `found` holds their verdicts."""
    model, places, tables = tracks[0].model, np.arange(1, len(periods)), []
    peers: dict[object, list[pd.DataFrame]] = {}  # by scope, since each query may have its own filters
    for track, (_, row) in zip(tracks, found.iterrows(), strict=True):
        paths, ids = Paths.of_track(track, periods), None if track.id is None else np.array([track.id])
        scope = track.scope.with_periods(periods)
        if track.scope.key not in peers:
            peers[track.scope.key] = list(moves_at(scope, places))
        effect = [
            Yardstick.of(scope, own, paths.counts, np.array([place]), ids).effects(distance).item()
            for place, distance, own in zip(places, paths.distances(), peers[track.scope.key], strict=True)
        ]
        documents = paths.counts
        if model.corpus is not None:
            used = np.unique(track.uses.distinct().documents)
            documents = np.bincount(model.corpus.period_of(used), minlength=len(model.periods))[periods, None]
        before, after = (side[:, 0] if model.counts is not None else np.nan for side in sides(paths.counts))
        named = places == row["turn"]
        table = pd.DataFrame({"word": track.name, "period": np.array(model.periods)[periods[1:]], "named": named})
        tables.append(
            table.assign(
                effect=np.where(has_sides(documents)[:, 0], effect, np.nan),
                lower=np.where(named, row["lower"], np.nan),
                upper=np.where(named, row["upper"], np.nan),
                count_before=before,
                count_after=after,
                time=positions(model.spans)[periods[1:]],
            )
        )
    return pd.concat(tables, ignore_index=True)


def figure(dates: pd.DataFrame, found: pd.DataFrame, style: Style) -> go.Figure:
    if len(found) > MOST_WORDS:
        raise Dw2vError(f"A figure can show {MOST_WORDS} words at most. Leave some out, or ask for the table.")
    chart = Chart(
        style,
        f"Change at {found['period'].iloc[0]}, and at other dates",
        time_axis(dates["time"], dates["period"], "First period of “after”"),
    )
    for word, own in dates.drop_duplicates(["word", "period"]).groupby("word", sort=False):
        panel = chart.panel(
            f"{word}: effect, among frequency-matched words", style.ems(0.26, 14, 18) if len(found) == 1 else 8
        )
        hover = formatted(own, "{word}, from {period} on", "effect {effect:.1f}")
        panel.line("at each date", own["time"], own["effect"], hover=hover, picks=own[["word", "period"]])
        bar = {"color": style.muted, "width": 1, "dash": "dash"}
        panel.line(
            "the bar for “changed”", own["time"].iloc[[0, -1]], [verdict.LEAST_EFFECT] * 2, mode="lines", line=bar
        )
        named = own[own["named"]]
        whisker = {"color": style.ink, "width": 0.15 * style.font}
        panel.line("", named["time"].repeat(2), named[["lower", "upper"]].iloc[0], mode="lines", line=whisker)
        panel.points("the named date, with 95% interval", named["time"], named["effect"], color=style.ink, size=0.55)
    said = [f"{each.sentence} {each.evidence}".strip() for each in verdict.findings(found)]
    caption = (
        f"“Changed” also needs p ≤ {verdict.MOST_P}. A change at one date raises the effect at the dates around it, so "
        "the named date is the change point only if the curve peaks there. Gaps: too few documents on one side."
    )
    return chart.figure(subtitle="\n".join(said), caption=caption)
