"""One word in each pair of groups: the test, the distance through time, and the verdict."""

import itertools
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from dw2v_core.analyses.groups.distance import FEWEST_DOCUMENTS, PERMUTATIONS, Pair, Sample
from dw2v_core.analyses.groups.members import MOST_GROUPS, Group, pair_of
from dw2v_core.analyses.groups.units import DOCUMENT, units_of
from dw2v_core.analyses.result import Finding
from dw2v_core.compute.arrays import number_or_none, top
from dw2v_core.compute.work import threads
from dw2v_core.corpus.periods import positions, span_label
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.sampling import words_as_common
from dw2v_core.uses.search import Uses
from dw2v_core.uses.track import Track

PEERS = 30
_MOST_DOCUMENTS = 2000  # a side, for the word itself
_MOST_FOR_OTHERS, _PERMUTATIONS_FOR_OTHERS = 250, 30
_REMARKABLE = 0.9
_STRETCHES = 12


@dataclass(frozen=True, kw_only=True)
class GroupDifference(Finding):
    kind = "group difference"

    word: str
    a: str
    b: str
    unit: str
    distance: float | None
    p_adjusted: float | None
    share_less: float | None
    tests: int  # the pairs that p allows for
    obstacle: str  # why they cannot be compared, if so
    advice: str = ""

    @property
    def sentence(self) -> str:
        both, word, unit = f"{self.a} and {self.b}", self.word, self.unit
        question = f"Whether {both} use “{word}” differently cannot be answered"
        if self.obstacle:
            return f"{question}: {self.obstacle}. {self.advice}"
        if self.p_adjusted is None and unit == DOCUMENT:
            return f"{question}: they use it in too few documents of the same periods. Widen the groups or the span."
        if self.p_adjusted is None:
            return (
                f"{question}: they have too few units (each {unit} is one) to tell a group from its members. "
                f"Widen the groups or the span, or choose a finer unit: {DOCUMENT} compares only these texts."
            )
        allowing = f" allowing for {self.tests} pairs" if self.tests > 1 else ""
        test = f"p = {self.p_adjusted:.2g}{allowing}, with the {unit} as the unit of the test"
        if self.p_adjusted > 0.05:
            return f"{both} use “{word}” no more differently than expected by chance ({test})."
        if self.share_less is not None and self.share_less >= _REMARKABLE:
            share = min(self.share_less, 1 - 1 / PEERS)
            return f"{both} use “{word}” differently ({test}), and more so than {share:.0%} of frequency-matched words."
        return (
            f"{both} differ on “{word}” ({test}), but about as much as on other words, so the cause may be style alone."
        )


class Comparison(NamedTuple):
    pairs: pd.DataFrame  # a row for each pair
    through_time: pd.DataFrame  # a row for each pair and stretch of time
    findings: list[Finding]


def compare(track: Track, groups: list[Group], given_unit: str | None, periods: np.ndarray) -> Comparison:
    model, rows, curves = track.model, [], []
    with threads():  # small products, for which BLAS's own threads cost more than they give
        peers = _peers(track, groups)
        for one, other in itertools.combinations(groups, 2):
            pair, unit = pair_of(track.uses.corpus, (one, other), given_unit)
            sample = pair.sample(model, track.uses, _MOST_DOCUMENTS)
            distinct = np.unique(pair.distinct(track.uses).documents)
            sizes = [int(group.documents[distinct].sum()) for group in (one, other)]
            found = _compared(model, sample, pair, peers)
            counted = {"documents_a": sizes[0], "documents_b": sizes[1], "unit": unit}
            rows.append({"a": one.name, "b": other.name} | found | counted | {"obstacle": sample.obstacle()})
            curves += [{"a": one.name, "b": other.name} | each for each in _through_time(model, sample)]
    pairs = pd.DataFrame(rows)
    pairs.insert(pairs.columns.get_loc("documents_a"), "p_adjusted", holm(pairs["p"]))
    advice = _alternative(track, groups[0].filter.column, periods) if (pairs["obstacle"] != "").any() else ""
    findings: list[Finding] = [
        GroupDifference(
            subject=f"{track.name}, {row['a']} and {row['b']}",
            word=track.name,
            a=row["a"],
            b=row["b"],
            unit=row["unit"],
            distance=number_or_none(row["distance"]),
            p_adjusted=number_or_none(row["p_adjusted"]),
            share_less=number_or_none(row["share_less"]),
            tests=int(pairs["p"].count()),
            obstacle=row["obstacle"],
            advice=advice if row["obstacle"] else "",
        )
        for row in pairs.to_dict("records")
    ]
    pairs["verdict"] = [finding.sentence for finding in findings]
    columns = ["a", "b", "period", "time", "distance", "lower", "upper", "documents"]
    return Comparison(pairs.drop(columns="obstacle"), pd.DataFrame(curves, columns=columns), findings)


def _peers(track: Track, groups: list[Group]) -> list[Uses]:
    """The uses of other words that the groups use as often."""
    documents = np.any([group.documents for group in groups], axis=0)
    counts = np.sum([group.scope.total_counts for group in groups], axis=0)
    counts[track.own_words] = 0
    return uses_by_word(track.model, groups, words_as_common(counts, documents[track.uses.documents].sum(), PEERS))


def uses_by_word(model: OpenModel, groups: list[Group], ids: np.ndarray) -> list[Uses]:
    uses = Uses.of_words(model.text(""), ids.tolist(), np.any([group.documents for group in groups], axis=0))
    order = np.argsort(uses.forms, kind="stable")
    edges = np.searchsorted(uses.forms[order], np.arange(len(ids) + 1))
    return [uses[order[start:stop]] for start, stop in itertools.pairwise(edges)]


def _measurable(sample: Sample) -> Sample:
    """With too few units to permute, the distance is still corrected for the number of documents."""
    return sample if sample.has_enough_units() else sample.by_document()


def distance_of(uses: Uses, model: OpenModel, pair: Pair) -> float:
    sample = pair.sample(model, uses, _MOST_FOR_OTHERS)
    return np.nan if sample.obstacle() else _measurable(sample).test(_PERMUTATIONS_FOR_OTHERS)[0]


def _interval(sample: Sample, distance: float) -> dict[str, float]:
    margin = sample.margin()
    return {"lower": distance - margin, "upper": distance + margin}


def _compared(model: OpenModel, sample: Sample, pair: Pair, peers: list[Uses]) -> dict[str, float]:
    if sample.obstacle():
        return dict.fromkeys(("distance", "p", "lower", "upper", "usual", "share_less"), np.nan)
    distance, p = (measured := _measurable(sample)).test(PERMUTATIONS)
    others = pd.Series([distance_of(each, model, pair) for each in peers], dtype=float).dropna()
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


def _alternative(track: Track, column: str, periods: np.ndarray) -> str:
    """After a refusal: a pair of the column's values that does use the word enough in the same periods."""
    model = track.model
    uses = track.uses.between(periods[0], periods[-1])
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
