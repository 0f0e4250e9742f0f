"""Which words get arrows, and where on the map each arrow starts and ends."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from dw2v_core.analyses import verdict
from dw2v_core.analyses.atlas.layout import Layout, frame_of
from dw2v_core.analyses.changes.ranking import of_words, ranking
from dw2v_core.analyses.verdict.rule import stored_verdicts
from dw2v_core.analyses.verdict.turns import Paths, word_blocks
from dw2v_core.model.capabilities import Capability
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import Track

_TRIED = 5  # words for each one asked for
_MOST_USES = 20_000  # commoner words are slow to test


class Move(NamedTuple):
    """A word that did not move has no period, and ends where it starts."""

    word: str
    verdict: str
    period: str | None
    region_before: str
    region_after: str
    x_before: float
    y_before: float
    x_after: float
    y_after: float


def has_moved(scope: Scope, judged: pd.DataFrame) -> pd.Series:
    """Where nothing can be tested, the verdict's other condition stands alone."""
    is_far = (judged["verdict"] == verdict.UNTESTED) & (judged["effect"] > verdict.LEAST_EFFECT)
    return (judged["verdict"] == verdict.CHANGED) | (is_far & _shows_moves(scope))


def _shows_moves(scope: Scope) -> bool:
    model = scope.model
    return len(scope.periods) > 1 and model.can(Capability.MOVES) and not model.settings.traits.local_maps


def moves_of(track: Track, scope: Scope, layout: Layout, judged: pd.DataFrame) -> list[Move]:
    """One for each change point, between the means on its two sides. `judged` has the track's verdict, or no row."""
    model, periods = scope.model, scope.periods
    track.periods_of_use(periods, 1)  # refuses a word that these periods lack
    turns = []
    if len(judged) and has_moved(scope, judged).item():
        turns = sorted(int(turn) for turn in judged[["turn", "second"]].iloc[0] if turn)
    if model.settings.traits.local_maps:
        means = [track.carry(track.peak(periods), frame_of(model))] * (len(turns) + 1)
    else:
        paths, stage = Paths.of_track(track, periods), np.searchsorted(turns, np.arange(len(periods)), "right")
        stages = (paths.within(np.array([0]), (stage == each)[:, None]) for each in range(len(turns) + 1))
        means = [each.means(np.array([0]))[1][0] for each in stages]
    points, names = layout.place(np.array(means), track.own_words), layout.region_names(model)
    regions = [names[each] for each in layout.regions_at(points)]
    found = judged["verdict"].item() if len(judged) else verdict.UNTESTED
    steps = [(model.periods[periods[turn]], i, i + 1) for i, turn in enumerate(turns)]
    return [
        Move(track.name, found, period, regions[start], regions[end], *points[start], *points[end])
        for period, start, end in steps or [(None, 0, 0)]
    ]


def most_changed(scope: Scope, layout: Layout, count: int) -> tuple[list[Move], pd.DataFrame]:
    """The moves and the verdicts of the most changed words that went to another region."""
    if not _shows_moves(scope):
        return [], verdict.verdicts([], scope.periods)
    judged = _candidates(scope, layout, _TRIED * count).reset_index(drop=True)

    def crossings() -> Iterator[list[Move]]:
        for row, word in enumerate(judged["id"]):
            track = Track.of_word(scope.model, word)
            track.scope = scope
            moves = moves_of(track, scope, layout, judged.iloc[[row]])
            if any(each.region_before != each.region_after for each in moves):
                yield moves

    moves = list(itertools.chain.from_iterable(itertools.islice(crossings(), count)))
    return moves, judged[judged["word"].isin([each.word for each in moves])]


def _candidates(scope: Scope, layout: Layout, count: int) -> pd.DataFrame:
    """Words that moved, most convincing first. Testing every word takes long, so the vectors choose which to test."""
    if stored_verdicts(scope, 0) is not None:
        judged = ranking(scope, 0, None)
        judged = judged[judged["id"].isin(layout.ids)]
    else:
        ids = layout.ids if scope.counts is None else layout.ids[scope.total_counts[layout.ids] <= _MOST_USES]
        blocks = word_blocks(scope, ids if len(ids) else layout.ids)
        far = pd.concat(
            verdict.judge(scope, Paths.of_words(scope, each), None, each).assign(id=each) for each in blocks
        )
        chosen = _by_strength(far)["id"].to_numpy()[:count]
        judged = _by_strength(of_words(scope, word_blocks(scope, chosen)))
    return judged[has_moved(scope, judged) & (judged["kind"] != "formula")].head(count)


def _by_strength(judged: pd.DataFrame) -> pd.DataFrame:
    """As in the list of changes, a word that grew commoner as it changed ranks higher."""
    strength = (judged["effect"] * (1 + judged["rise"])).to_numpy()
    return judged.iloc[np.argsort(-strength, kind="stable")]
