"""Answers to the main views: trajectory, popularity, equivalence."""

from functools import partial

import numpy as np

from dw2v_core.analysis import equivalence, neighbors, popularity
from dw2v_core.analysis.trajectory import trajectory
from dw2v_core.errors import Dw2vError
from dw2v_core.figures.equivalence import timeline_figure
from dw2v_core.figures.popularity import popularity_figure, sizes_figure
from dw2v_core.figures.trajectory import trajectory_figure
from dw2v_core.model.model import Model
from dw2v_core.views import requests
from dw2v_core.views.answers import Answer, answer_to
from dw2v_core.work import Progress


def word_ids(view: requests.Words, model: Model) -> list[int]:
    _check_few(view)
    return list(dict.fromkeys(model.word_id(word) for word in (view.word, *view.also)))


def _check_few(view: requests.Words) -> None:
    if len(view.also) >= requests.MOST_WORDS:
        raise Dw2vError(f"A figure can show {requests.MOST_WORDS} words at most. Leave some out.")


@answer_to.register
def _sizes(view: requests.Sizes, model: Model, progress: Progress | None) -> Answer:
    table = popularity.period_sizes(model)
    return Answer({"sizes": table}, partial(sizes_figure, table))


@answer_to.register
def _trajectory(view: requests.Trajectory, model: Model, progress: Progress | None) -> Answer:
    periods = model.period_range(view.start, view.end)
    path = trajectory(model, word_ids(view, model), periods, view.neighbors, view.projection, view.min_count)
    tables = {
        "points": path.points,
        "neighbors": path.neighbors,
        "by-period": neighbors.by_period(path.neighbors, ["word", "period"], "neighbor"),
    }
    return Answer(tables, partial(trajectory_figure, path, view.play))


@answer_to.register
def _popularity(view: requests.Popularity, model: Model, progress: Progress | None) -> Answer:
    periods = model.period_range(view.start, view.end)
    table = popularity.popularity(model, word_ids(view, model), periods, view.min_count)
    lacking = ["These imported vectors have no counts, so there are no frequencies."] * (model.counts is None)
    return Answer({"popularity": table}, partial(popularity_figure, table, view.scaled), lacking)


@answer_to.register
def _equivalence(view: requests.Equivalence, model: Model, progress: Progress | None) -> Answer:
    _check_few(view)
    first = equivalence.parse_query(model, view.word, view.period)
    queries = list(dict.fromkeys([first, *(equivalence.parse_query(model, typed) for typed in view.also)]))
    periods = model.period_range(view.start, view.end)
    if view.targets:
        periods = np.unique([model.period_index(name) for name in view.targets])
    exclude = [model.word_id(word) for word in view.exclude]
    table = equivalence.equivalents(model, queries, periods, view.top, exclude, view.min_count)
    runs = equivalence.runs(table, model.periods)
    tables = {
        "runs": runs.drop(columns=["first", "last"]),
        "answers": table,
        "by-period": neighbors.by_period(table, ["query", "period"], "word"),
    }
    return Answer(tables, partial(timeline_figure, runs, [model.periods[each] for each in periods]))
