"""Who means what: how groups of speakers differ in their use of a word."""

import contextlib
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from dw2v_core.analyses import verdict
from dw2v_core.analyses.groups import figure, paths
from dw2v_core.analyses.groups.distance import FEWEST_DOCUMENTS, PERMUTATIONS, Pair, Sample
from dw2v_core.analyses.groups.units import DOCUMENT, unit_column, units_of
from dw2v_core.analyses.request import QUERY, Answer, Followed, Tables
from dw2v_core.compute.arrays import top
from dw2v_core.compute.work import Progress, threads
from dw2v_core.config.options import option
from dw2v_core.corpus.periods import listed, positions, span_label
from dw2v_core.corpus.store import Corpus
from dw2v_core.errors import Dw2vError, collected_warnings, named, warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.labels import distinctive_words, nearest_words
from dw2v_core.uses.query import Filter, filters_of, parse_filter
from dw2v_core.uses.sampling import words_as_common
from dw2v_core.uses.search import Uses, documents_where
from dw2v_core.uses.track import Track

MOST_GROUPS = 6

_RODRIGUEZ = (
    "Rodriguez, P. L., Spirling, A. and Stewart, B. M. (2023). Embedding regression: models for context-specific "
    "description and inference. American Political Science Review 117(4)."
)
_MOST_DOCUMENTS = 2000  # a side, for the word itself
_PEERS, _LISTED, _LISTED_PEERS = 30, 1000, 101
_MOST_FOR_OTHERS, _PERMUTATIONS_FOR_OTHERS = 250, 30
_REMARKABLE = 0.9
_STRETCHES = 12
_WORDS = 8


@dataclass(frozen=True)
class Group:
    name: str
    filter: Filter
    members: np.ndarray  # whether each document is the group's
    documents: np.ndarray  # those of them within the span and the filters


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

    def tracks(self, model: OpenModel, progress: Progress | None = None) -> list[Track]:
        return super().tracks(model, progress) if self.word else []

    def compute(self, model: OpenModel, progress: Progress | None) -> Answer:
        groups = self._groups(model)
        if not self.word:
            table = self._most_different(model, groups, progress)
            return Answer({"words": table}, partial(figure.list_figure, table))
        track = self.tracks(model, progress)[0]
        sets = [track.uses[group.documents[track.uses.documents]] for group in groups]
        rows, curves = [], []
        with threads():  # small products, for which BLAS's own threads cost more than they give
            peers = _peers(track, groups, sum(map(len, sets)))
            for one, other in itertools.combinations(groups, 2):
                pair, unit = self._pair(model, one, other)
                sample = pair.sample(model, track.uses, _MOST_DOCUMENTS)
                distinct = np.unique(pair.distinct(track.uses).documents)
                sizes = [int(group.documents[distinct].sum()) for group in (one, other)]
                found = _compared(model, sample, pair, peers)
                counted = {"documents_a": sizes[0], "documents_b": sizes[1], "unit": unit}
                rows.append({"a": one.name, "b": other.name} | found | counted | {"obstacle": sample.obstacle()})
                curves += [{"a": one.name, "b": other.name} | each for each in _through_time(model, sample)]
        pairs = pd.DataFrame(rows)
        pairs.insert(pairs.columns.get_loc("documents_a"), "p_adjusted", holm(pairs["p"]))
        pairs["verdict"] = [_verdict(track.name, row, pairs["p"].count()) for row in pairs.to_dict("records")]
        if (refused := pairs["obstacle"] != "").any():
            pairs.loc[refused, "verdict"] += " " + self._alternative(track, groups[0].filter.column)
        pairs = pairs.drop(columns="obstacle")
        over_time = pd.DataFrame(
            curves, columns=["a", "b", "period", "time", "distance", "lower", "upper", "documents"]
        )
        about, words = _described(track, groups, sets)
        tables = Tables(pairs=pairs, groups=about, words=words, **{"through-time": over_time})
        if self.show == "map":
            tracks = {
                group.name: Track(model, query, uses)
                for group, query, uses in zip(groups, about["query"], sets, strict=True)
            }
            points = paths.points_of(track.name, tracks, model.period_range(self.start, self.end))
            tables["map"] = points.assign(neighbors=points["neighbors"].str.join(", "))
            return Answer(tables, partial(paths.map_figure, track.name, points))
        return Answer(tables, partial(figure.distance_figure, track.name, pairs, over_time, about))

    def notes(self, model: OpenModel) -> list[str]:
        with collected_warnings():  # the answer has them
            pairs = itertools.combinations(self._groups(model), 2)
        units = dict.fromkeys(self._pair(model, *each)[1] for each in pairs)
        why = "the metadata has nothing coarser" if list(units) == [DOCUMENT] else "the groups are made of these"
        note = f"The unit, which counts as one voice, is the {' or the '.join(units)}"
        return [*super().notes(model), f"{note}." if self.unit else f"{note}: {why}.", *verdict.notes(model)]

    def methods(self) -> tuple[str, list[str]]:
        return (
            "Each document gave one vector of the word's contexts. The distance is the squared difference between the "
            "groups' means within strata of time, less its mean under permutation (compare Rodriguez et al., 2023). "
            f"It was tested by {PERMUTATIONS} permutations of the units between the groups, with Holm's correction "
            f"for several pairs, and set beside that of {_PEERS} words of like frequency. Exact repeats of a document "
            "were counted once."
        ), [_RODRIGUEZ]

    @staticmethod
    def text(model: OpenModel) -> Corpus:
        corpus = model.text("Comparing groups")
        if not corpus.columns:
            raise Dw2vError(
                "This model's documents have no metadata, so nothing says who speaks. "
                "Train on a table with a column such as party, country or author."
            )
        return corpus

    def _groups(self, model: OpenModel) -> list[Group]:
        corpus = self.text(model)
        if not self.by:
            raise Dw2vError(
                f"Name the column that says who speaks with {named('by')}, from: {listed(corpus.columns, 40)}."
            )
        periods = model.period_range(self.start, self.end)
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

    def _pair(self, model: OpenModel, *groups: Group) -> tuple[Pair, str]:
        corpus = model.text("")
        first, second = sorted(groups, key=lambda group: group.documents.argmax())
        sides = np.select([first.documents, second.documents], [1, 0], -1)
        if self.unit:
            is_document = self.unit.lower() == DOCUMENT and DOCUMENT not in corpus.columns
            column = None if is_document else corpus.column(self.unit)
        elif any(len(group.filter.values) > 1 for group in groups):
            column = first.filter.column
        else:  # from all their documents, so that a short span with one speaker a side keeps the unit
            column = unit_column(corpus, np.select([first.members, second.members], [1, 0], -1), first.filter.column)
        return Pair(sides, units_of(corpus, sides, column)), column or DOCUMENT

    def _alternative(self, track: Track, column: str) -> str:
        """After a refusal: a pair of the column's values that does use the word enough in the same periods."""
        model = track.model
        uses = track.uses.between(*model.period_range(self.start, self.end)[[0, -1]])
        codes, values = uses.corpus.metadata(column)
        own = codes[np.unique(uses.documents)]
        sizes = np.bincount(own[own >= 0], minlength=len(values))
        for pair in itertools.combinations(top(np.where(sizes >= FEWEST_DOCUMENTS, sizes, -np.inf), MOST_GROUPS), 2):
            sides = np.full(len(codes), -1)
            sides[uses.documents] = np.select([codes[uses.documents] == each for each in pair], [1, 0], -1)
            if not Pair(sides, units_of(uses.corpus, sides, None)).sample(model, uses, _MOST_FOR_OTHERS).obstacle():
                return f"{values[pair[0]]} and {values[pair[1]]} use it enough in the same periods: try those."
        return (
            f"No two of its commonest users by {column} can be compared here. Join several values into each group, "
            "choose another column or a commoner word, or widen the span."
        )

    def _most_different(self, model: OpenModel, groups: list[Group], progress: Progress | None) -> pd.DataFrame:
        counts = np.sort([_counts(model, group.documents) for group in groups], axis=0)[-2]
        ids = top(np.where(counts >= 2 * FEWEST_DOCUMENTS, counts, -np.inf), _LISTED)
        words, tables = _uses_by_word(model, groups, ids), []
        with threads(progress) as workers:
            for one, other in itertools.combinations(groups, 2):
                pair, unit = self._pair(model, one, other)
                found = workers.run("Comparing words", _distance_of, words, model, pair)
                table = pd.DataFrame({"word": model.names(ids), "a": one.name, "b": other.name})
                table = table.assign(distance=found, count=list(map(len, words))).dropna()
                sizes, distances = table["count"].to_numpy(), table["distance"].to_numpy()
                usual = [np.median(distances[words_as_common(sizes, size, _LISTED_PEERS)]) for size in sizes]
                tables.append(table.assign(usual=usual, excess=table["distance"] - usual, unit=unit))
        table = pd.concat(tables).sort_values(["excess", "word"], ascending=[False, True]).drop_duplicates("word")
        if table.empty:
            raise Dw2vError(
                "These groups share no word often enough in the same periods. Choose larger groups, or others."
            )
        if len(words) == _LISTED:
            warn(f"Only the {_LISTED:,} words that the groups share most were compared. Type any other to test it.")
        return table.reset_index(drop=True)


def written(name: str, values: Any) -> str:
    """A group as the option spells it."""
    several = isinstance(values, Iterable) and not isinstance(values, str)
    return str(Filter(str(name), tuple(sorted(map(str, values))) if several else (str(values),)))[1:-1]


def read(typed: str, values: list[str]) -> tuple[str, tuple[str, ...]]:
    """A group's name and values."""
    if typed not in values and (found := parse_filter(typed)):
        return found.column + "!" * found.negated, found.values
    return typed, (typed,) if typed in values else tuple(each.strip() for each in typed.split("|"))


def _counts(model: OpenModel, documents: np.ndarray) -> np.ndarray:
    corpus = model.text("")
    return np.bincount(corpus.tokens[np.repeat(documents, np.diff(corpus.offsets))], minlength=len(model))


def _peers(track: Track, groups: list[Group], count: int) -> list[Uses]:
    """The uses of other words that the groups use as often."""
    counts = _counts(track.model, np.any([group.documents for group in groups], axis=0))
    counts[track.own_words] = 0
    return _uses_by_word(track.model, groups, words_as_common(counts, count, _PEERS))


def _uses_by_word(model: OpenModel, groups: list[Group], ids: np.ndarray) -> list[Uses]:
    uses = Uses.of_words(model.text(""), ids.tolist(), np.any([group.documents for group in groups], axis=0))
    order = np.argsort(uses.forms, kind="stable")
    edges = np.searchsorted(uses.forms[order], np.arange(len(ids) + 1))
    return [uses[order[start:stop]] for start, stop in itertools.pairwise(edges)]


def _measurable(sample: Sample) -> Sample:
    """With too few units to permute, the distance is still corrected for the number of documents."""
    return sample if sample.has_enough_units() else sample.by_document()


def _distance_of(uses: Uses, model: OpenModel, pair: Pair) -> float:
    sample = pair.sample(model, uses, _MOST_FOR_OTHERS)
    return np.nan if sample.obstacle() else _measurable(sample).test(_PERMUTATIONS_FOR_OTHERS)[0]


def _interval(sample: Sample, distance: float) -> dict[str, float]:
    margin = sample.margin()
    return {"lower": distance - margin, "upper": distance + margin}


def _compared(model: OpenModel, sample: Sample, pair: Pair, peers: list[Uses]) -> dict[str, float]:
    if sample.obstacle():
        return dict.fromkeys(("distance", "p", "lower", "upper", "usual", "share_less"), np.nan)
    distance, p = (measured := _measurable(sample)).test(PERMUTATIONS)
    others = pd.Series([_distance_of(each, model, pair) for each in peers], dtype=float).dropna()
    found = {"distance": distance, "p": p if measured is sample else np.nan} | _interval(measured, distance)
    return found | {"usual": others.median(), "share_less": (others < distance).mean()}


def _through_time(model: OpenModel, sample: Sample) -> list[dict[str, object]]:
    """In each stretch of periods in which both groups use the word enough."""
    if not len(sample.periods):
        return []
    width, times, rows = -(-(np.ptp(sample.periods) + 1) // _STRETCHES), positions(model.spans), []
    for first in range(sample.periods.min(), sample.periods.max() + 1, width):
        last = min(first + width - 1, sample.periods.max())
        part = sample.within((sample.periods >= first) & (sample.periods <= last))
        row: dict[str, object] = {
            "period": span_label(model.periods[first], model.periods[last]),
            "time": (times[first] + times[last]) / 2,
        }
        if len(part.sides) and part.contemporaries() >= 2 and part.overlaps():
            distance = (part := _measurable(part)).test(100)[0]
            row |= {"distance": distance, **_interval(part, distance)}
        rows.append(row | {"documents": len(part.sides)})
    return rows


def holm(p: pd.Series) -> pd.Series:
    """Holm's step-down correction, over the pairs that could be tested."""
    ranked = p.dropna().sort_values()
    return (ranked * np.arange(len(ranked), 0, -1)).cummax().clip(upper=1).reindex(p.index)


def _verdict(word: str, found: dict[str, Any], tests: int) -> str:
    one, other, unit = found["a"], found["b"], found["unit"]
    question = f"Whether {one} and {other} use “{word}” differently cannot be answered"
    if found["obstacle"]:
        return f"{question}: {found['obstacle']}."
    if np.isnan(found["p"]):
        return (
            f"{question}: they have too few voices (each {unit} is one) to tell a group from its members. "
            f"Widen the groups or the span, or set the unit to {DOCUMENT} to compare only these texts."
        )
    allowing = f" allowing for {tests} pairs" * bool(tests > 1)
    test = f"p = {found['p_adjusted']:.2g}{allowing}, with each {unit} as one voice"
    if found["p_adjusted"] > 0.05:
        return f"{one} and {other} use “{word}” no more differently than chance would have it ({test})."
    if found["share_less"] >= _REMARKABLE:
        share = min(found["share_less"], 1 - 1 / _PEERS)
        return f"{one} and {other} use “{word}” differently ({test}), and more so than {share:.0%} of words as common."
    return f"{one} and {other} differ on “{word}” ({test}), but much as on other words: it may be style alone."


def _described(track: Track, groups: list[Group], sets: list[Uses]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row a group, and a row for each of its words with the group's own count."""
    model, rows, words = track.model, [], []
    contexts = distinctive_words(model, sets, track.own_words, _WORDS)
    for group, uses, context in zip(groups, sets, contexts, strict=True):
        counts = _counts(model, group.documents)
        unused = np.flatnonzero(counts == 0).tolist()
        nearest = nearest_words(model, uses, [*track.own_words, *unused], _WORDS) if len(uses) else []
        near = pd.DataFrame({"word": nearest, "count": counts[model.exact_ids(nearest)]})
        words += [each.assign(group=group.name, kind=kind) for kind, each in (("nearest", near), ("context", context))]
        rows.append(
            (group.name, len(uses), ", ".join(nearest), ", ".join(context["word"]), f"{track.name}{group.filter}")
        )
    about = pd.DataFrame(rows, columns=["group", "count", "nearest", "context", "query"])
    return about, pd.concat(words, ignore_index=True)[["group", "kind", "word", "count"]]
