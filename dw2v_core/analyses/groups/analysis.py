"""Who means what: how groups of speakers differ in their use of a word."""

import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pandas as pd

from dw2v_core.analyses import verdict
from dw2v_core.analyses.groups import figure
from dw2v_core.analyses.groups.distance import PERMUTATIONS
from dw2v_core.analyses.groups.members import MOST_GROUPS, Group, as_typed, groups_of, pair_of, read
from dw2v_core.analyses.groups.pairs import PEERS, compare
from dw2v_core.analyses.groups.units import DOCUMENT
from dw2v_core.analyses.groups.words import describe, most_different
from dw2v_core.analyses.neighbors import RankedWords, neighbors
from dw2v_core.analyses.request import QUERY, Followed, Needs, with_speakers
from dw2v_core.analyses.result import Result, Tables
from dw2v_core.analyses.trajectory.figure import trajectory_figure
from dw2v_core.analyses.trajectory.path import Journey, trace
from dw2v_core.compute.arrays import top
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.config.settings import MIN_USES
from dw2v_core.errors import Dw2vError, collected_warnings, named, warn
from dw2v_core.following.follow import follow
from dw2v_core.model.capabilities import Capability
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import NoUsesError, Track

_MAP_NEIGHBORS = 3
_RODRIGUEZ = (
    "Rodriguez, P. L., Spirling, A. and Stewart, B. M. (2023). Embedding regression: models for context-specific "
    "description and inference. American Political Science Review 117(4)."
)


class MostDifferent(RankedWords):
    kind = "most differently used words"


@dataclass(frozen=True, kw_only=True)
class Groups(Followed):
    """The request behind `dw2v.groups` and `dw2v.plot.groups`."""

    needs = Needs("Comparing groups", Capability.METADATA)

    word: str | None = option(None, f"a word or {QUERY}", positional=True)  # type: ignore[assignment]
    by: str = option("", "the metadata column that says who speaks")
    groups: tuple[str, ...] = option(
        (), "a value of that column, or NAME=VALUE|VALUE; repeat it (default: the two most frequent)", also=Mapping
    )
    unit: str | None = option(
        None, f"a column, such as the speaker, or {DOCUMENT}: what is permuted (default: found from the metadata)"
    )
    show: str = option(
        "distance", "the distance through time, or the groups' paths on one map", choices=("distance", "map")
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "groups", as_typed(self.groups))

    def tracks(self, scope: Scope, progress: Progress | None = None) -> list[Track]:
        return super().tracks(scope, progress) if self.word else []

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        if not self.word:
            for note in scope.notes:  # with a word, its own note says what the filters matched
                warn(note)
            table = most_different(scope.model, self._groups(scope), self.unit, progress)
            find = partial(MostDifferent.of_table, table.assign(of="the groups"), ["of"], "word")
            return Result(Tables(words=table), partial(figure.list_figure, table), find)
        track, groups = self.tracks(scope, progress)[0], self._groups(scope)
        pairs, through_time, findings = compare(track, groups, self.unit, scope.periods)
        about, words = describe(track, groups, [group.scope.restrict(track.uses) for group in groups])
        tables = Tables({"pairs": pairs, "groups": about, "words": words, "through-time": through_time})
        if self.show == "distance":
            return Result(
                tables, partial(figure.distance_figure, track.name, pairs, through_time, about), findings.copy
            )
        journey = cache(partial(_trace_groups, self._group_tracks(self.word, groups), scope.periods))
        tables["map"] = lambda: _map_table(journey())
        title = f"Who means what by “{track.name}”"
        return Result(tables, lambda style: trajectory_figure(journey(), False, style, title), findings.copy)

    def _group_tracks(self, word: str, groups: list[Group]) -> dict[str, Track]:
        """The word in each group that uses it enough for the map."""
        tracks = {}
        for group in groups:
            try:
                track = follow(group.scope, word)
                track.periods_of_use(group.scope.periods, MIN_USES)
                tracks[group.name] = track
            except NoUsesError:
                warn(
                    f"{group.name} is not on the map: it has fewer than {MIN_USES} occurrences of “{word}” in every "
                    "period."
                )
        if not tracks:
            raise Dw2vError(f"No group has {MIN_USES} occurrences of “{word}” in any period. Choose larger groups.")
        return tracks

    def notes(self, scope: Scope) -> list[str]:
        model = scope.model
        with collected_warnings():  # the answer has them
            pairs = itertools.combinations(self._groups(scope), 2)
        units = dict.fromkeys(pair_of(model.text(""), each, self.unit)[1] for each in pairs)
        why = "the metadata has nothing coarser" if list(units) == [DOCUMENT] else "the groups are made of these"
        note = f"The unit of the test is the {' or the '.join(units)}"
        return [*super().notes(scope), f"{note}." if self.unit else f"{note}: {why}.", *verdict.notes(model)]

    def methods(self) -> tuple[str, list[str]]:
        return (
            "Each document gave one vector of the word's contexts. The distance is the squared difference between the "
            "groups' means within strata of time, less its mean under permutation (compare Rodriguez et al., 2023). It "
            f"was tested by {PERMUTATIONS} permutations of the units between the groups, with Holm's correction for "
            f"several pairs, and compared with that of {PEERS} frequency-matched words. Exact repeats of a document "
            "were counted once."
        ), [_RODRIGUEZ]

    def _groups(self, scope: Scope) -> list[Group]:
        corpus = with_speakers(scope.model, "Comparing groups", self.by)
        if self.word:  # its own filters choose documents too
            scope = self.tracks(scope)[0].scope.with_periods(scope.periods)
        codes, values = corpus.metadata(self.by)
        sizes = np.bincount(codes[scope.chosen_documents & (codes >= 0)], minlength=len(values))
        commonest = top(sizes.astype(float), 2)
        asked = [read(typed, values) for typed in self.groups] or [
            (values[each], (values[each],)) for each in commonest
        ]
        if len(present := [values[each] for each in commonest if sizes[each]]) < 2:
            raise Dw2vError(
                f"These documents have fewer than two values of {self.by}, so there is nothing to compare. "
                f"Widen the span or the filters, or choose another column in {named('by')}."
            )
        if not 2 <= len(asked) <= MOST_GROUPS or len(dict(asked)) < len(asked):
            raise Dw2vError(
                f"Give from 2 to {MOST_GROUPS} groups with different names in {named('groups')}, "
                f"such as {present[0]} and {present[1]}."
            )
        return groups_of(scope, self.by, asked)


def _trace_groups(tracks: dict[str, Track], periods: np.ndarray) -> Journey:
    table = pd.concat([neighbors(track, periods, _MAP_NEIGHBORS) for track in tracks.values()], ignore_index=True)
    return trace(list(tracks.values()), periods, table, "tsne", MIN_USES, groups=list(tracks))


def _map_table(journey: Journey) -> pd.DataFrame:
    """A row for each group and period of use."""
    nearest = journey.neighbors.groupby(["word", "period"])["neighbor"].agg(", ".join).rename("neighbors")
    points = journey.points[journey.points["kind"] == "path"].join(nearest, on=["word", "period"])
    points = points.assign(group=points["word"].map(journey.groups), query=points["word"])
    return points[["group", "query", "period", "count", "neighbors", "x", "y"]]
