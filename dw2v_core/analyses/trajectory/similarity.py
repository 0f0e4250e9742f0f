"""How similar a neighbour is to the words on the map, period by period."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.request import timeline
from dw2v_core.compute.arrays import unit
from dw2v_core.drawing.chart import Chart, time_axis
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import formatted
from dw2v_core.uses.track import Track


def similarities(tracks: list[Track], neighbor: int, periods: np.ndarray, min_count: int) -> pd.DataFrame:
    """word, neighbor, period, time and similarity, which is NaN where either word is too rare."""
    model, tables = tracks[0].model, []
    times = timeline(model.spans).iloc[periods]
    for track in tracks:
        cosines = np.vecdot(unit(track.vectors), unit(np.asarray(model.vectors[:, neighbor])))
        used = track.used(min_count) & model.present(slice(None), neighbor, max(min_count, 1), track.scope.counts)
        similarity = np.where(used, cosines, np.nan)[periods]
        tables.append(times.assign(word=track.name, neighbor=model.words[neighbor], similarity=similarity))
    return pd.concat(tables, ignore_index=True)


def similarity_figure(table: pd.DataFrame, style: Style) -> go.Figure:
    words, neighbor = list(table["word"].unique()), table["neighbor"].iloc[0]
    title = f"Similarity of “{neighbor}” to " + (f"“{words[0]}”" if len(words) == 1 else "each word")
    chart = Chart(style, title, time_axis(table["time"], table["period"]))
    panel = chart.panel("", 7)
    for word, rows in table.groupby("word", sort=False):
        hover = formatted(rows, "{word}, {period}", "similarity {similarity:.2f}")
        name = str(word) if len(words) > 1 else ""
        panel.line(name, rows["time"], rows["similarity"], hover=hover, picks=rows[["neighbor", "period"]])
    return chart.figure().update_layout(dragmode=False)
