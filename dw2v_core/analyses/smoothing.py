"""One query under separate training, the paper's joint model and the default method, at any amount of smoothing."""

import dataclasses
import math
from functools import partial

import numpy as np
import pandas as pd

from dw2v_core.analyses import equivalence
from dw2v_core.analyses.equivalence_figure import equivalence_figure
from dw2v_core.analyses.neighbors import neighbors
from dw2v_core.analyses.result import Result, Tables
from dw2v_core.analyses.trajectory.figure import trajectory_figure
from dw2v_core.analyses.trajectory.path import side_by_side, trace
from dw2v_core.compute import work
from dw2v_core.compute.arrays import cosine
from dw2v_core.config.settings import METHODS, MIN_USES, Settings
from dw2v_core.errors import Dw2vError
from dw2v_core.model.opened import OpenModel
from dw2v_core.training import fitting
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import Track

COMPARED = {"Procrustes": "aligned", "Joint model": "dw2v", "Our default": "adaptive"}
STATIC = math.inf
FACTORS = (0, 0.1, 1, 10, 100, STATIC)  # multiples of each method's default τ
DIMENSIONS = 50  # as in the paper; quicker to train and smaller to keep than the default
_PURPOSE = "Comparing methods"
_NEIGHBORS = 5


def _settings(model: OpenModel, method: str, factor: float) -> Settings:
    """The model's own words and counting, with everything about solving at the method's default."""
    smoothing = METHODS[method].smoothing
    if smoothing is not None:
        method, smoothing = ("static", None) if factor == STATIC else (method, smoothing * factor)
    solving = Settings(method=method, smoothing=smoothing).resolved().of_stage("solve")
    dimensions = min(model.settings.dimensions or DIMENSIONS, DIMENSIONS)
    return dataclasses.replace(model.settings, dimensions=dimensions, **solving)


def is_trained(model: OpenModel, factor: float) -> bool:
    corpus = model.text(_PURPOSE)
    return all(fitting.is_cached(corpus, _settings(model, method, factor)) for method in COMPARED.values())


def train_methods(model: OpenModel, factor: float, progress: work.Progress | None = None) -> dict[str, OpenModel]:
    """The model's text under each method, by its label. Procrustes has no τ, so the factor leaves it as it is."""
    corpus = model.text(_PURPOSE)
    with work.threads(progress) as threads:
        return {
            label: fitting.fit(corpus, _settings(model, method, factor), threads, threads)
            for label, method in COMPARED.items()
        }


def compare_paths(models: dict[str, OpenModel], word: str) -> Result:
    """The word's path under each method on one scale, with its mean step and its distance from first to last."""
    journeys, rows = {}, []
    for label, model in models.items():
        track, periods = Track.of_word(model, model.word_id(word)), model.period_range()
        vectors = track.vectors[track.periods_of_use(periods, MIN_USES)]
        if len(vectors) < 2:
            raise Dw2vError(
                f"“{word}” has {MIN_USES} occurrences in only one period, so it has no path. Try a more frequent word."
            )
        steps, whole = 1 - cosine(vectors[1:], vectors[:-1]), 1 - cosine(vectors[-1:], vectors[0])
        rows.append((label, max(float(steps.mean()), 0), max(float(whole[0]), 0)))
        near = neighbors(track, periods, _NEIGHBORS, MIN_USES)
        journeys[label] = trace([track], periods, near, "tsne", MIN_USES, groups=[label])
    remarks = {label: [f"mean step {step:.3f}", f"first to last {whole:.2f}"] for label, step, whole in rows}
    journey = side_by_side(journeys, remarks)
    return Result(
        Tables({"steps": pd.DataFrame(rows, columns=["method", "mean_step", "first_to_last"])}),
        lambda style: trajectory_figure(journey, False, style, f"The path of “{track.name}” under three methods"),
    )


def compare_equivalents(models: dict[str, OpenModel], word: str, period: str | None = None) -> Result:
    """Each method's best answer in every period, how often it changes, and how often it is the word itself."""
    tables, rows = [], []
    for label, model in models.items():
        track = Track.of_word(model, model.word_id(word))
        source = track.peak() if period is None else model.period_index(period)
        if not track.used()[source]:
            raise Dw2vError(f"“{word}” does not occur in {period}. Choose another period.")
        query = equivalence.DatedQuery(track, source, label)
        tables.append(equivalence.equivalents(model, [query], Scope(model).periods, 1, [], MIN_USES))
        best = tables[-1]["word"].to_numpy()
        rows.append((label, int(np.sum(best[1:] != best[:-1])), int(np.sum(best == track.name))))
    answers = pd.concat(tables, ignore_index=True)
    title = f"Equivalents of “{track.name}” in {model.periods[source]} under three methods"
    draw = partial(equivalence_figure, answers, equivalence.runs(answers, model.periods))
    return Result(
        Tables({"answers": answers, "changes": pd.DataFrame(rows, columns=["method", "changes", "itself"])}),
        lambda style: draw(dataclasses.replace(style, title=title)),
    )
