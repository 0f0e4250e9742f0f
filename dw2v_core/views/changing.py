"""Answers to the views of change."""

from functools import partial

import pandas as pd

from dw2v_core.analysis.change import laws, ranking
from dw2v_core.analysis.change.turnover import turnover
from dw2v_core.analysis.comparison import comparison
from dw2v_core.errors import Dw2vError
from dw2v_core.figures.changes import changes_figure, laws_figure
from dw2v_core.figures.curves import curves_figure
from dw2v_core.figures.panel import time_axis
from dw2v_core.model.model import Model
from dw2v_core.views import requests
from dw2v_core.views.answers import Answer, answer_to
from dw2v_core.views.exploring import word_ids
from dw2v_core.work import Progress

_MOST_MARKS = 2500  # more would only slow the browser


@answer_to.register
def _changes(view: requests.Changes, model: Model, progress: Progress | None) -> Answer:
    periods = ranking.chosen_periods(model, view.start, view.end, view.ends_only)
    ranked = ranking.ranking(model, periods, progress)
    table, doubts = ranked.table.assign(rank=lambda table: table.index + 1), []
    if view.word:
        asked = table["id"] == model.word_id(view.word)
        table = pd.concat([table[asked], table[~asked]])
        doubts += [f"“{view.word}” is not used enough on both sides of any period to be tested."] * (not asked.any())
    leading = min(max(int(table["flagged"].sum()), view.top), _MOST_MARKS // 2)
    rest = table[leading:].sort_values("id")
    points = pd.concat([table[:leading], rest[:: len(rest) // (_MOST_MARKS - leading) + 1]])
    points = points[["word", "support", "distance", "effect", "period", "flagged"]]
    band = table.groupby("bin")[["support", "usual", "spread"]].median()
    ends = [band.iloc[[row]].assign(support=table["support"].agg(end)) for row, end in ((0, "min"), (-1, "max"))]
    band = pd.concat([ends[0], band, ends[1]])
    reach = ranking.LEAST_EFFECT * band["spread"]
    band = band.assign(low=(band["usual"] - reach).clip(lower=0), high=band["usual"] + reach).reset_index(drop=True)

    found = f"{table['flagged'].sum():,} of {len(table):,} tested words are flagged (larger marks)."
    caption = "The band holds words of like frequency: their median ± 2 robust deviations. "
    caption += "Untested: distance alone." if ranked.untested else found
    caption += " A sample of the rest is drawn." * (len(points) < len(table))
    x_title = (
        "Commonness (vocabulary size ÷ rank)" if model.counts is None else "Uses on the thinner side of the change"
    )
    tables = {
        "points": points,
        "top": ranking.detailed(model, table.head(view.top), periods),
        "all": ranked.table[ranking.COLUMNS],
        "turnover": turnover(model, periods, view.top),
    }
    doubts += [f"Untested: {ranked.untested}. Words are ranked by distance alone, which may be noise."] * bool(
        ranked.untested
    )
    doubts += ["A static model's vectors never move, so nothing can be flagged."] * (model.settings.method == "static")
    return Answer(tables, partial(changes_figure, points, band, x_title, caption), doubts)


@answer_to.register
def _laws(view: requests.Laws, model: Model, progress: Progress | None) -> Answer:
    observed = laws.observations(model, progress)
    fits, words = laws.exponents(observed), laws.by_word(observed)
    points = words[:: len(words) // _MOST_MARKS + 1]
    return Answer(
        {"points": points, "exponents": fits, "polysemy": laws.extremes(words)}, partial(laws_figure, points, fits)
    )


@answer_to.register
def _compare(view: requests.Compare, model: Model, progress: Progress | None) -> Answer:
    words, periods = word_ids(view, model), model.period_range(view.start, view.end)
    reference = None if view.period is None else model.period_index(view.period)
    found = comparison(model, words, periods, reference, view.min_count, view.intervals, progress)
    curves, measured = found.curves, found.curves["value"].notna()
    names = {"measure": "panel", "time": "x", "period": "label", "value": "y", "present": "solid"}
    lines = curves.rename(columns=names).assign(line=curves["word"])
    starts = ", ".join(f"{word} from {period}" for word, period in found.references.items())
    caption = f"Measured: {starts}. " * (len(set(found.references.values())) > 1)
    caption += "Bands: 95% intervals from resampling documents. " * view.intervals
    caption += "Hollow marks: a word is rare there. " * (not curves["present"][measured].all())
    caption += "Gaps: a word has no uses in a period that the measure needs." * (not measured.all())
    title = "Similarity and displacement of " + ", ".join(model.names(words))
    if curves.empty:
        raise Dw2vError(f"“{view.word}” cannot be measured in this one period. Choose a longer span.")
    draw = partial(curves_figure, lines, title=title, axis=time_axis(curves["time"], curves["period"]), caption=caption)
    return Answer({"curves": curves, "neighbors": found.nearest}, draw)
