"""Who means what: how groups of speakers differ in their use of a word."""

import contextlib
import itertools
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from dw2v_core.analyses import verdict
from dw2v_core.analyses.groups import figure, paths
from dw2v_core.analyses.groups.distance import PERMUTATIONS
from dw2v_core.analyses.groups.members import MOST_GROUPS, Group, pair_of, read, written
from dw2v_core.analyses.groups.pairs import PEERS, compare
from dw2v_core.analyses.groups.units import DOCUMENT
from dw2v_core.analyses.groups.words import describe, most_different
from dw2v_core.analyses.request import QUERY, Followed, with_speakers
from dw2v_core.analyses.result import Result, Tables
from dw2v_core.compute.arrays import top
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.errors import Dw2vError, collected_warnings, named
from dw2v_core.uses.query import Filter, filters_of
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.search import documents_where
from dw2v_core.uses.track import Track

_RODRIGUEZ = (
    "Rodriguez, P. L., Spirling, A. and Stewart, B. M. (2023). Embedding regression: models for context-specific "
    "description and inference. American Political Science Review 117(4)."
)


@dataclass(frozen=True, kw_only=True)
class Groups(Followed):
    """Whether groups of speakers use a word differently. With no word, the words that they use most differently.

    `groups` is a list of values of the column `by`, or a dict such as {"West": ["USA", "GBR"], "East": ["RUS"]}.
    A row a pair. Columns: a, b, distance (0 is no more than chance), p, lower, upper, usual (the median distance of
    words that are as common), share_less (of those), p_adjusted (for the number of pairs), documents_a and
    documents_b (without exact repeats), unit (what was permuted), verdict.
    """

    word: str | None = option(None, f"a word or {QUERY}", positional=True)  # type: ignore[assignment]
    by: str = option("", "the metadata column that says who speaks")
    groups: tuple[str, ...] = option(
        (), "a value of that column, or NAME=VALUE|VALUE; repeat it (default: the two commonest)", also=Mapping
    )
    unit: str | None = option(
        None, f"a column, such as the speaker, or {DOCUMENT}: what is permuted (default: found from the metadata)"
    )
    show: str = option(
        "distance", "the distance through time, or the groups' paths on one map", choices=("distance", "map")
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.groups, Mapping):
            object.__setattr__(self, "groups", tuple(itertools.starmap(written, self.groups.items())))

    def tracks(self, scope: Scope, progress: Progress | None = None) -> list[Track]:
        return super().tracks(scope, progress) if self.word else []

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        model = scope.model
        groups = self._groups(scope)
        if not self.word:
            table = most_different(model, groups, self.unit, progress)
            return Result(Tables({"words": table}), partial(figure.list_figure, table))
        track = self.tracks(scope, progress)[0]
        sets = [track.uses[group.documents[track.uses.documents]] for group in groups]
        pairs, over_time = compare(track, groups, self.unit, scope.periods)
        about, words = describe(track, groups, sets)
        tables = Tables(pairs=pairs, groups=about, words=words, **{"through-time": over_time})
        if self.show == "map":
            tracks = {
                group.name: Track(model, query, uses)
                for group, query, uses in zip(groups, about["query"], sets, strict=True)
            }
            points = paths.points_of(track.name, tracks, scope.periods)
            tables["map"] = points.assign(neighbors=points["neighbors"].str.join(", "))
            return Result(tables, partial(paths.map_figure, track.name, points))
        return Result(tables, partial(figure.distance_figure, track.name, pairs, over_time, about))

    def notes(self, scope: Scope) -> list[str]:
        model = scope.model
        with collected_warnings():  # the answer has them
            pairs = itertools.combinations(self._groups(scope), 2)
        units = dict.fromkeys(pair_of(model.text(""), each, self.unit)[1] for each in pairs)
        why = "the metadata has nothing coarser" if list(units) == [DOCUMENT] else "the groups are made of these"
        note = f"The unit, which counts as one voice, is the {' or the '.join(units)}"
        return [*super().notes(scope), f"{note}." if self.unit else f"{note}: {why}.", *verdict.notes(model)]

    def methods(self) -> tuple[str, list[str]]:
        return (
            "Each document gave one vector of the word's contexts. The distance is the squared difference between the "
            "groups' means within strata of time, less its mean under permutation (compare Rodriguez et al., 2023). "
            f"It was tested by {PERMUTATIONS} permutations of the units between the groups, with Holm's correction "
            f"for several pairs, and set beside that of {PEERS} words of like frequency. Exact repeats of a document "
            "were counted once."
        ), [_RODRIGUEZ]

    def _groups(self, scope: Scope) -> list[Group]:
        model = scope.model
        corpus = with_speakers(model, "Comparing groups", self.by)
        periods = scope.periods
        allowed = np.zeros(corpus.bounds[-1], bool)
        allowed[corpus.bounds[periods[0]] : corpus.bounds[periods[-1] + 1]] = True
        # A word's own note says what the filters matched.
        with collected_warnings() if self.word else contextlib.nullcontext():
            for each in filters_of(self.where, self.without):
                allowed &= documents_where(corpus, each)[0]
        codes, values = corpus.metadata(self.by)
        sizes = np.bincount(codes[allowed & (codes >= 0)], minlength=len(values))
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
        groups = []
        for name, members in asked:
            passes, spelled = documents_where(corpus, Filter(self.by, members))
            groups.append(Group(name, spelled, passes, passes & allowed))
        for one, other in itertools.combinations(groups, 2):
            if (both := one.documents & other.documents).any():
                raise Dw2vError(
                    f"{values[codes[both.argmax()]]} is in both {one.name} and {other.name}. Keep it in one."
                )
        return groups
