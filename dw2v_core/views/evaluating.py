"""The answer to the evaluation view: one test, for one model or several."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from dw2v_core.evaluation.evaluating import evaluate
from dw2v_core.figures.canvas import Axis
from dw2v_core.figures.curves import curves_figure
from dw2v_core.figures.panel import time_axis
from dw2v_core.model.model import Model, load
from dw2v_core.views import requests
from dw2v_core.views.answers import Answer, answer_to
from dw2v_core.work import Progress


@answer_to.register
def _evaluation(view: requests.Evaluation, model: Model, progress: Progress | None) -> Answer:
    models = {model.folder.name: model}
    for name in view.compare:
        models[name if Path(name).name in models else Path(name).name] = load(name)

    def scores(test: str | None) -> pd.DataFrame:
        choices = {"test": test, "column": view.column, "min_count": view.min_count, "progress": progress}
        return _stacked({name: evaluate(each, view.gold, **choices) for name, each in models.items()})  # type: ignore[arg-type]

    table = scores("alignment" if view.test == "gap" else view.test)
    doubts = [
        f"Nothing in this test set lies within the periods and words of {name}, so it has no score."
        for name, scored in table.groupby("model")["scored"].max().items()
        if not scored
    ]
    if "clusters" in table:
        return _clustering(table, doubts)
    if "rate" in table:
        lines = _lines(
            table, "MRR", -np.log10(table["rate"]), [f"{rate:.1%}".replace(".0%", "%") for rate in table["rate"]]
        )
        draw = partial(
            curves_figure,
            lines,
            title="Robustness to missing text",
            axis=_axis(lines),
            x_title="Share of word pairs kept in every third period",
        )
        return Answer({"scores": table}, draw)
    gaps = scores("gap")
    lines = _lines(gaps, "MRR", gaps["gap"], [f"{gap:g} years" for gap in gaps["gap"]])
    if lines.empty:
        lines = _lines(table.assign(MRR=np.nan), "MRR", np.zeros(len(table)), [""] * len(table))
    draw = partial(
        curves_figure,
        lines,
        title="Finding equivalents",
        axis=Axis.over(lines["x"], ticks=8),
        x_title="Years between the query and its answer",
    )
    return Answer({"gaps": gaps, "scores": table}, draw, doubts)


def _stacked(tables: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(tables, names=["model", None]).reset_index(level=0).reset_index(drop=True)


def _lines(table: pd.DataFrame, score: str, x: pd.Series | np.ndarray, labels: list[str]) -> pd.DataFrame:
    names = {"MRR": "Mean reciprocal rank", "NMI": "Normalised mutual information", "F": "Pairwise F, β = 5"}
    return pd.DataFrame({"panel": names[score], "line": table["model"], "x": x, "label": labels, "y": table[score]})


def _axis(lines: pd.DataFrame) -> Axis:
    return time_axis(lines["x"], lines["label"])


def _clustering(table: pd.DataFrame, doubts: list[str]) -> Answer:
    labels = list(table["clusters"].astype(str))
    lines = pd.concat(
        _lines(table, score, table["clusters"], labels).assign(
            low=table[score] - table[f"{score}_sd"], high=table[score] + table[f"{score}_sd"]
        )
        for score in ("NMI", "F")
    )
    caption = "Bands: one standard deviation over ten random starts."
    draw = partial(
        curves_figure, lines, title="Clustering by section", axis=_axis(lines), x_title="Clusters", caption=caption
    )
    return Answer({"scores": table}, draw, doubts)
