"""Who took up a new usage or a sense early, and who late, beside the others who spoke in the same periods."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses import verdict
from dw2v_core.analyses.changes.across import Across
from dw2v_core.analyses.groups.members import as_typed, groups_of, read
from dw2v_core.analyses.request import Needs, with_speakers
from dw2v_core.analyses.result import Finding, Result, Tables
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.corpus.periods import span_label
from dw2v_core.drawing.chart import Chart, number_axis
from dw2v_core.drawing.style import MOST_MARKS, Style
from dw2v_core.drawing.tables import formatted
from dw2v_core.encoders.contexts import encode
from dw2v_core.errors import Dw2vError, listed, named
from dw2v_core.following.follow import follow
from dw2v_core.model.capabilities import Capability
from dw2v_core.uses.query import Filter, Query
from dw2v_core.uses.sampling import even_sample
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.search import Uses

EARLY, LATE, UNCLEAR = "early", "late", "within chance"
_LEVEL, _PERMUTATIONS = 0.05, 999
_FEWEST_DOCUMENTS = 5
_POWER_Z = 0.84  # so far above the bar, a lead is found four times in five
_MOST_USES = 50_000
_LABELS = 24


@dataclass(frozen=True, kw_only=True)
class Adoption(Finding):
    kind = "adoption"
    span: str
    column: str
    groups: int
    tested: int
    powered: int  # those in which a lead of half the way to the later usage would be found
    detectable: float | None  # the median of the smallest leads that would be found
    early: str | None
    late: str | None

    @property
    def sentence(self) -> str:
        if not self.tested:
            return (
                f"The test cannot tell who led: no {self.column} has {_FEWEST_DOCUMENTS} documents in periods in which "
                "others also spoke."
            )
        found = [f"{side}: {names}." for side, names in (("Early", self.early), ("Late", self.late)) if names]
        lead = (
            f"By {self.column} ({self.tested:,} of {self.groups:,} could be tested), with {self.subject} in {self.span}"
        )
        weak = (
            f"for {self.groups - self.powered:,} of {self.groups:,}, the test would miss even a lead of half the way "
            "to the later usage"
        )
        is_weak = 2 * self.powered < self.groups
        if found:
            sentence = f"{lead}, some differ from their contemporaries beyond chance. {' '.join(found)}"
            return sentence + f" Others may have led too: {weak}." * is_weak
        if is_weak:
            return (
                f"The test cannot tell who led by {self.column}, with {self.subject} in {self.span}: {weak}. Name "
                "larger sets, such as blocs."
            )
        return (
            f"{lead}, none was early or late beyond chance. "
            f"A lead of under {100 * (self.detectable or 0):.0f} percentage points can be missed."
        )


@dataclass(frozen=True, kw_only=True)
class Adopters(Across):
    """The request behind `dw2v.adopters` and `dw2v.plot.adopters`."""

    needs = Needs("Finding who led", Capability.METADATA)

    by: str = option("", "the metadata column that says who speaks")
    groups: tuple[str, ...] = option(
        (), "a value of that column, or NAME=VALUE|VALUE; repeat it (default: each value)", also=Mapping
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "groups", as_typed(self.groups))

    def verdicts(self, scope: Scope) -> pd.DataFrame:
        return super().verdicts(scope)[: int(self.tracks(scope)[0].sense is None)]

    def marked(self, scope: Scope) -> tuple[Uses, np.ndarray]:
        """The uses, and which are of the new usage. Who speaks plays no part in that."""
        model, track = scope.model, self.tracks(scope)[0]
        steps = tuple(step for step in track.steps if step not in track.senses_followed)
        word = track if track.sense is None else follow(scope, str(Query(track.query.forms, steps)))
        uses = scope.restrict(word.uses).distinct()
        if track.sense is not None:
            if self.at is not None:
                raise Dw2vError(f"A sense is the new usage itself, so it needs no date. Clear {named('at')}.")
            own, every = (pd.MultiIndex.from_arrays([each.documents, each.starts]) for each in (track.uses, uses))
            return uses, every.isin(own)
        uses = uses[even_sample(uses.periods, _MOST_USES)]
        late, vectors = uses.periods >= self.sides(scope)[1][0], encode(model, uses)
        if late.all() or not late.any():
            raise Dw2vError(f"One side has only repeats of the other's documents. Set {named('at')} to another period.")
        old, new = vectors[~late].mean(axis=0), vectors[late].mean(axis=0)
        return uses, (vectors - (old + new) / 2) @ (new - old) > 0

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        model = scope.model
        corpus, track = with_speakers(model, "Finding who led", self.by), self.tracks(scope, progress)[0]
        (codes, values), column = corpus.metadata(self.by), corpus.column(self.by)
        documents = while_spreading(*self.marked(scope))
        span = span_label(*(model.periods[each] for each in documents["period"].iloc[[0, -1]]))
        speakers = codes[documents.index]
        filters, group = {name: Filter(column, (name,)) for name in values}, speakers
        if self.groups:
            if len(dict(asked := [read(typed, values) for typed in self.groups])) < len(asked):
                raise Dw2vError(f"Give the groups different names in {named('groups')}.")
            sets = groups_of(scope, self.by, asked)
            filters = {each.name: each.filter for each in sets}
            group = np.select([each.members[documents.index] for each in sets], list(range(len(sets))), -1)
        table = leads(documents.assign(speaker=speakers, group=group)[speakers >= 0])
        powered = int(table.pop("powered").sum())
        if table.empty:
            wanted = f"a {column}. Set {named('by')} to another"
            wanted = f"one of these groups. Change {named('groups')}" if self.groups else wanted
            raise Dw2vError(f"No document with “{track.name}” in {span} has {wanted}.")
        names = np.array(list(filters), object)[table.index].tolist()
        table = table.assign(**{end: np.array(model.periods)[table[end]] for end in ("first", "last")})
        table = table.assign(query=[f"{track.query}{filters[name]}" for name in names]).reset_index(drop=True)
        table.insert(0, "group", names)
        usage = f"the new usage of “{track.name}”" if track.sense is None else f"the sense “{track.name}”"
        early, late = (list(table["group"][table["timing"] == timing]) for timing in (EARLY, LATE))
        finding = Adoption(
            subject=usage,
            span=span,
            column="group" if self.groups else column,
            groups=len(table),
            tested=int(table["z"].count()),
            powered=powered,
            detectable=float(table["detectable"].median()) if table["z"].count() else None,
            early=listed(early, 6) if early else None,
            late=listed(late[::-1], 6) if late else None,
        )
        subtitle = "\n".join([*self.verdicts(scope)["sentence"], finding.sentence])
        draw = partial(_figure, f"Who took up {usage}", table, subtitle)
        return Result(Tables({"adopters": table}), draw, lambda: [finding])

    def methods(self) -> tuple[str, list[str]]:
        sets = " For sets of several values, whole values were permuted instead." * bool(self.groups)
        return (
            "An occurrence counted as the new usage if it had the chosen sense or, where no sense was chosen, if its "
            f"context was nearer to the mean after the change point than to the mean before it. Each {self.by}'s share "
            f"of it was compared with that of documents of the same periods, by {_PERMUTATIONS} permutations of "
            f"documents within periods, with the max-T correction. At most {_MOST_USES:,} occurrences of a word were "
            "sampled."
        ) + sets + self.date_method, []


def while_spreading(uses: Uses, new: np.ndarray) -> pd.DataFrame:
    """A row for each document, until an isotonic fit of the new usage's share has made five sixths of its rise."""
    from scipy.optimize import isotonic_regression  # slow to import

    each = pd.DataFrame({"period": uses.periods, "new": new}).groupby(uses.documents)
    documents = each.agg(
        period=("period", "first"), count=("new", "size"), count_new=("new", "sum"), share=("new", "mean")
    )
    if documents["period"].nunique() < 2 or np.cov(documents["period"], documents["share"])[0, 1] <= 0:
        raise Dw2vError(
            "This usage did not spread in these periods, so there is no lead to look for. Choose another span or sense."
        )
    periods = documents.groupby("period")["share"].agg(["mean", "size"])
    fit = isotonic_regression(periods["mean"], weights=periods["size"]).x
    # The outer tenths of the documents are passed over, since a thin end can stand anywhere.
    low, high = np.quantile(np.repeat(fit, periods["size"]), [0.1, 0.9])
    last = periods.index[np.searchsorted(fit, low + (high - low) * 5 / 6 - 1e-9)] if high > low else periods.index[-1]
    return documents[documents["period"] <= last].assign(later=high if high > low else fit[-1])


def leads(documents: pd.DataFrame) -> pd.DataFrame:
    """A row for each `group` of 0 or more, by a permutation test that keeps every document in its period.

    Where a group has several `speaker`s, those are permuted whole, or one's habits would pass for the group's.
    `later` is the share that the new usage reached.
    """
    shares, sizes = (documents.groupby("period")["share"], documents.groupby("period")["share"].transform("size"))
    own = documents.groupby(["period", "group"])["share"].transform("size")
    documents = documents.assign(
        expected=shares.transform("mean"),
        variance=shares.transform("var").fillna(0) * (1 - own / sizes),
        rivals=own < sizes,
    )
    documents = documents.assign(surplus=documents["share"] - documents["expected"])
    groups = documents[documents["group"] >= 0].groupby("group")
    table = groups.agg(
        documents=("share", "size"),
        count=("count", "sum"),
        count_new=("count_new", "sum"),
        share=("share", "mean"),
        expected=("expected", "mean"),
    )
    spread, units = np.sqrt(groups["variance"].sum().to_numpy()), documents
    if (sizes := groups["speaker"].nunique()).max() > 1:
        units = documents.groupby("speaker").agg(group=("group", "first"), surplus=("surplus", "sum")).assign(period=0)
        spread = units["surplus"].std() * np.sqrt(sizes * (1 - sizes / len(units))).to_numpy()
    tested = (groups["rivals"].sum().to_numpy() >= _FEWEST_DOCUMENTS) & (spread > 1e-9)
    surplus, members = units["surplus"].to_numpy(), table.index.get_indexer(pd.Index(units["group"]))
    periods, random = units["period"].to_numpy(), np.random.default_rng(0)

    def z_of(order: np.ndarray | slice) -> np.ndarray:
        return np.bincount(members + 1, surplus[order], len(table) + 1)[1:] / np.where(tested, spread, np.inf)

    z = z_of(slice(None))
    orders = (np.argsort(periods + random.random(len(periods))) for _ in range(_PERMUTATIONS))
    largest = np.sort([np.abs(z_of(order)).max(initial=0) for order in orders])
    p = 1 - np.searchsorted(largest, np.abs(z) - 1e-9) / (_PERMUTATIONS + 1)
    table.insert(0, "timing", np.select([~tested, p > _LEVEL, z > 0], [verdict.TOO_FEW, UNCLEAR, EARLY], LATE))
    table = table.assign(z=np.where(tested, z, np.nan), p=np.where(tested, p, np.nan))
    detectable = (np.quantile(largest, 1 - _LEVEL) + _POWER_Z) * spread / table["documents"]
    table["detectable"] = detectable.where(tested)
    table["powered"] = table["detectable"] <= (groups["later"].first() - table["expected"]) / 2
    table = table.assign(first=groups["period"].min(), last=groups["period"].max())
    return table.sort_values("z", ascending=False, kind="stable")


def _figure(title: str, table: pd.DataFrame, subtitle: str, style: Style) -> go.Figure:
    chart = Chart(style, title, number_axis("Documents with the word", log=True))
    panel = chart.panel("Ahead of or behind contemporaries (z-score)", style.ems(0.38, 16, 28))
    drawn = table.dropna(subset="z").sort_values("z", key=abs, ascending=False).head(MOST_MARKS)
    for timing, color in ((EARLY, style.series(0)), (LATE, style.series(1)), (UNCLEAR, style.muted)):
        own = drawn[drawn["timing"] == timing]
        hover = formatted(own, "{group}", "{share:.0%} new, against {expected:.0%}", "{count:,} occurrences")
        picks, size = own[["query", "last"]], 0.35 if timing == UNCLEAR else 0.6
        panel.points(timing, own["documents"], own["z"], color=color, size=size, hover=hover, picks=picks)
    panel.rule(0)
    if len(drawn):
        # Among many, naming the extremes of chance would make leaders of them.
        shown = drawn if len(drawn) <= _LABELS else drawn[drawn["timing"] != UNCLEAR].head(_LABELS)
        panel.labels(list(shown["documents"]), list(shown["z"]), shown["group"])
    caption = (
        "Each group is compared with all who spoke in the same periods. A group that always had the later usage also "
        "counts as early, so this does not show that the others followed it."
    )
    return chart.figure(subtitle=subtitle, caption=caption)
