"""Model + test set → scores: section 6 of the paper."""

from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.evaluation import alignment, clustering
from dw2v_core.analyses.evaluation.gold import built_in_pairs, pair_periods, read_gold, why_unsuited, word_ids
from dw2v_core.analyses.request import Request, min_uses
from dw2v_core.analyses.result import Finding, Result, Tables
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.drawing.chart import Chart, number_axis, time_axis
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import records
from dw2v_core.errors import Dw2vError, warn
from dw2v_core.model.opened import OpenModel, open_model
from dw2v_core.uses.scope import Scope


@dataclass(frozen=True, kw_only=True)
class Score(Finding):
    kind = "score"

    value: float
    scored: int

    @property
    def sentence(self) -> str:
        return f"{self.subject}: {self.value:.3f}, from {self.scored:,} items."


@dataclass(frozen=True, kw_only=True)
class Evaluation(Request):
    """The request behind `dw2v.evaluate` and `dw2v.plot.evaluate`."""

    gold: str | None = option(
        None,
        "test set: pairs or triplets (default: the built-in one that fits the model)",
        positional=True,
        file=True,
        also=pd.DataFrame,
    )
    test: str | None = option(
        None, "default: to suit the test set", choices=("alignment", "gap", "clustering", "robustness")
    )
    column: str | None = option(None, "build the clustering test set from this metadata column")
    compare: tuple[str, ...] = option((), "the name or folder of another model to score; may be repeated")
    min_count: int = min_uses()

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        model = scope.model
        table = self._scores_by_model(model, "alignment" if self.test == "gap" else self.test, progress)
        for name, scored in table.groupby("model")["scored"].max().items():
            if not scored:
                warn(f"Nothing in this test set lies within the periods and words of {name}, so it has no score.")
            elif "clusters" in table and (missing := [str(each) for each in clustering.CLUSTERS if each >= scored]):
                warn(
                    f"Only {scored} of the test set's words can be scored in {name}: too few to make "
                    f"{' or '.join(missing)} clusters. Give a test set with more than {clustering.CLUSTERS[-1]} words."
                )
        scores, find = self._for_output(table), partial(_findings, table)
        if "clusters" in table:
            return Result(Tables(scores=scores), partial(_clustering_figure, table), find)
        if "rate" in table:
            return Result(Tables(scores=scores), partial(_robustness_figure, table), find)
        gaps = cache(partial(self._scores_by_model, model, "gap", None))
        return Result(
            Tables(gaps=lambda: self._for_output(gaps()), scores=scores),
            draw=lambda style: _gaps_figure(gaps(), table, style),
            find=find,
            main="gaps" if self.test == "gap" else "scores",
        )

    def notes(self, scope: Scope) -> list[str]:
        notes = [alignment.UNLIKE_ALIGNMENT] if self.test == "robustness" else []
        if self.gold is None and not self.column:
            corpus, pairs = built_in_pairs(scope.model)
            notes.append(
                f"The test set is {len(pairs)} model-labelled pairs made for {corpus}. It is not an independent "
                "benchmark."
            )
        return notes

    def _for_output(self, table: pd.DataFrame) -> pd.DataFrame:
        """A table names the model only if there are several."""
        return table if self.compare else table.drop(columns="model")

    def check(self, model: OpenModel) -> None:
        """Raise what would stop the robustness test of any of the models, before one of them is trained."""
        pairs, _ = self.test_set(model, "robustness")
        for name, each in self._models(model).items():
            each.text(f"The robustness test of {name}")
            if not pair_periods(each, pairs)[2].any():
                raise Dw2vError(f"No pair of this test set lies within the periods of {name}. Use a set for its years.")
            if reason := self.why_no_score(each, pairs):
                raise Dw2vError(reason)

    def why_no_score(self, model: OpenModel, data: pd.DataFrame) -> str | None:
        """A test set of the user's own is always scored."""
        if self.column:
            return clustering.why_meaningless(data, self.column)
        return why_unsuited(model, data) if self.gold is None else None

    def _models(self, model: OpenModel) -> dict[str, OpenModel]:
        models = {model.folder.name: model}
        for other in map(open_model, self.compare):
            name = other.folder.name
            models[f"{name} ({len(models) + 1})" if name in models else name] = other
        return models

    def _scores_by_model(self, model: OpenModel, test: str | None, progress: Progress | None) -> pd.DataFrame:
        if test == "robustness":
            self.check(model)
        tables = {
            # Triplets are built from each model's own text. Pairs are the same for all.
            name: self._scores(each, *self.test_set(each if self.column else model, test), progress)
            for name, each in self._models(model).items()
        }
        return pd.concat(tables, names=["model", None]).reset_index(level=0).reset_index(drop=True)

    def test_set(self, model: OpenModel, test: str | None) -> tuple[pd.DataFrame, str]:
        """With the test to run on it."""
        gold = self.gold
        if gold is not None and self.column:
            raise Dw2vError("Give a test set or a column to build one from, not both.")
        if self.column:
            data = clustering.triplets(model, self.column)
        else:
            data = built_in_pairs(model)[1] if gold is None else read_gold(gold)
        possible = ("clustering",) if "label" in data else ("alignment", "gap", "robustness")
        test = test or possible[0]
        if test not in possible:
            other = "pairs such as bush-1990,clinton-1992" if "label" in data else "triplets, or a metadata column"
            raise Dw2vError(f"This test set suits only: {', '.join(possible)}. For “{test}”, give {other}.")
        return data, test

    def _scores(self, model: OpenModel, data: pd.DataFrame, test: str, progress: Progress | None) -> pd.DataFrame:
        if test != "clustering":
            _warn_of_unused_queries(model, data)
        if test == "clustering":
            table = clustering.scores(model, data)
        elif test == "robustness":
            table = alignment.robustness(model, data, progress)
        else:
            ranked = alignment.ranked_pairs(model, data, self.min_count)
            table = alignment.by_gap(ranked) if test == "gap" else alignment.scores(ranked)
        if reason := self.why_no_score(model, data):
            warn(reason)
            return table.assign(**dict.fromkeys(table.filter(regex="^(MRR|MP@|NMI|F)"), np.nan))
        return table


def _findings(table: pd.DataFrame) -> list[Finding]:
    """The first model's scores. They do not name it, so that a study can compare them with another model's."""
    if "clusters" in table:
        score, subject = "NMI", "NMI with {clusters} clusters"
    elif "rate" in table:
        score, subject = "MRR", "MRR with {rate:.1%} of word pairs kept"
    else:
        score, subject = "MRR", "MRR on {pairs} pairs"
    rows = records(table[table["model"] == table["model"].iloc[0]].dropna(subset=score))
    return [Score(subject=subject.format(**row), value=float(row[score]), scored=int(row["scored"])) for row in rows]


def _warn_of_unused_queries(model: OpenModel, pairs: pd.DataFrame) -> None:
    queries, (sources, _, inside) = word_ids(model, pairs["query"]), pair_periods(model, pairs)
    if unused := (inside & (queries >= 0) & ~model.present(sources, queries, 1)).sum():
        warn(
            f"In {unused:,} of {inside.sum():,} scored pairs the query does not occur in its period. They are scored "
            "as in the paper, from a vector that comes only from other periods."
        )


def _add_scores(chart: Chart, table: pd.DataFrame, x: str, label: str, scores: list[str]) -> None:
    """A panel for each score and a line for each model. `label` is the format of x in hover text."""
    names = {
        "MRR": "How high the right answer ranks (MRR; 1 is first)",
        "NMI": "Agreement with the sections (NMI)",
        "F": "Pairs of words rightly put together (F, β = 5)",
    }
    for score in scores:
        panel = chart.panel(names[score], chart.style.ems(0.3 / len(scores), 8, 20))
        for name, rows in table.groupby("model", sort=False):
            if (spread := rows.get(f"{score}_sd")) is not None:
                panel.band(str(name), rows[x], rows[score] - spread, rows[score] + spread)
            values = zip(rows[x], rows[score], strict=True)
            hover = [[f"{name}, {label.format(at)}", f"{names[score]}: {value:.3f}"] for at, value in values]
            panel.line(str(name), rows[x], rows[score], hover=hover)


def _clustering_figure(table: pd.DataFrame, style: Style) -> go.Figure:
    chart = Chart(style, "Clustering by section", time_axis(table["clusters"], map(str, table["clusters"]), "Clusters"))
    _add_scores(chart, table, "clusters", "{} clusters", ["NMI", "F"])
    return chart.figure(caption="Bands: one standard deviation over ten random starts.")


def _robustness_figure(table: pd.DataFrame, style: Style) -> go.Figure:
    rates = sorted(set(table["rate"]))
    ticks = {"tickvals": rates, "ticktext": [f"{100 * rate:g}%" for rate in rates], "autorange": "reversed"}
    axis = number_axis("Share of word pairs kept in every third period", log=True) | ticks
    chart = Chart(style, "Robustness to missing text", axis)
    _add_scores(chart, table, "rate", "{:.1%}", ["MRR"])
    return chart.figure()


def _gaps_figure(gaps: pd.DataFrame, table: pd.DataFrame, style: Style) -> go.Figure:
    chart = Chart(style, "Finding equivalents", number_axis("Years between the query and its answer", zero=True))
    _add_scores(chart, table.assign(MRR=np.nan, gap=0) if gaps.empty else gaps, "gap", "{:g} years", ["MRR"])
    return chart.figure()
