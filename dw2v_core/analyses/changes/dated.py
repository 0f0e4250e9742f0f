"""A change at a date that the user names: its interval, and the same effect at every other date."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses import verdict
from dw2v_core.analyses.request import MOST_WORDS
from dw2v_core.analyses.verdict.turns import (
    Paths,
    Yardstick,
    at,
    has_sides,
    moves_by_date,
    sides,
    usual_moves,
    window_at,
)
from dw2v_core.corpus.periods import positions
from dw2v_core.drawing.chart import Chart, time_axis
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import formatted
from dw2v_core.errors import Dw2vError, listed, warn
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


def by_date(tracks: list[Track], periods: np.ndarray, window: int, found: pd.DataFrame) -> pd.DataFrame:
    """Each track's effect if each period in turn had been named, with the same window. `found` holds their verdicts."""
    model, tables = tracks[0].model, []
    scopes = {
        track.scope.key: track.scope.with_periods(periods) for track in tracks
    }  # a query may have its own filters
    peers = {key: moves_by_date(scope, window) for key, scope in scopes.items()}
    labels = np.array(model.periods)[periods[1:]]
    for track, (_, row) in zip(tracks, found.iterrows(), strict=True):
        named = labels == row["period"]
        table = pd.DataFrame({"word": track.name, "period": labels, "named": named})
        table = table.join(_effects(track, periods, window, peers[track.scope.key]))
        table.insert(4, "lower", np.where(named, row["lower"], np.nan))
        table.insert(5, "upper", np.where(named, row["upper"], np.nan))
        tables.append(table.assign(time=positions(model.spans)[periods[1:]]))
    return pd.concat(tables, ignore_index=True)


def _effects(track: Track, periods: np.ndarray, window: int, peers: list[pd.DataFrame]) -> pd.DataFrame:
    """A row for each period but the first. It has no effect where a side has too few documents."""
    model, paths = track.model, Paths.of_track(track, periods)
    ids, documents, rows = None if track.id is None else np.array([track.id]), paths.counts, []
    if model.corpus is not None:
        used = np.unique(track.uses.distinct().documents)
        documents = np.bincount(model.corpus.period_of(used), minlength=len(model.periods))[periods, None]
    for place, moves in enumerate(peers, 1):
        near, turn, effect = window_at(place, window), np.array([min(place, window)]), np.nan
        own = paths.during(near)
        if at(has_sides(documents[near]), turn).item():
            yardstick = Yardstick.of(track.scope.with_periods(periods[near]), moves, own.counts, turn, ids)
            effect = yardstick.effects(at(own.distances(), turn)).item()
        rows.append(
            [effect, *(np.nan if model.counts is None else at(side, turn).item() for side in sides(own.counts))]
        )
    return pd.DataFrame(rows, columns=["effect", "count_before", "count_after"])


def figure(dates: pd.DataFrame, found: pd.DataFrame, style: Style) -> go.Figure:
    if len(found) > MOST_WORDS:
        raise Dw2vError(f"A figure can show {MOST_WORDS} words at most. Leave some out, or ask for the table.")
    findings = verdict.findings(found)
    words = listed(list(dict.fromkeys(found["word"])), 3)
    chart = Chart(
        style,
        f"Change of {words} at {findings[0].period}: {findings[0].sides}",
        time_axis(dates["time"], dates["period"], "First period of “after”"),
    )
    for word, own in dates.drop_duplicates(["word", "period"]).groupby("word", sort=False):
        panel = chart.panel(
            f"{word}: effect, among frequency-matched words", style.ems(0.26, 14, 18) if len(found) == 1 else 8
        )
        hover = formatted(own, "{word}, from {period} on", "effect {effect:z.1f}")
        panel.line("at each date", own["time"], own["effect"], hover=hover, picks=own[["word", "period"]])
        bar = {"color": style.muted, "width": 1, "dash": "dash"}
        panel.line(
            "the threshold for “changed”", own["time"].iloc[[0, -1]], [verdict.LEAST_EFFECT] * 2, mode="lines", line=bar
        )
        named = own[own["named"]]
        whisker = {"color": style.ink, "width": 0.15 * style.font}
        panel.line("", named["time"].repeat(2), named[["lower", "upper"]].iloc[0], mode="lines", line=whisker)
        panel.points("the named date, with 95% interval", named["time"], named["effect"], color=style.ink, size=0.55)
    said = [f"{each.sentence} {each.evidence}".strip() for each in findings]
    caption = (
        "Every date is tested with the same window. "
        f"“Changed” also needs p ≤ {verdict.MOST_P}. A change at one date raises the effect at the dates around it, so "
        "the named date is the change point only if the curve peaks there. Gaps: too few documents on one side."
    )
    return chart.figure(subtitle="\n".join(said), caption=caption)
