"""The groups' distance through time, and the words that they use most differently."""

import pandas as pd
import plotly.graph_objects as go

from dw2v_core.drawing.chart import Chart, number_axis, time_axis
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import formatted

_MOST_VERDICTS = 3


def distance_figure(
    word: str, pairs: pd.DataFrame, over_time: pd.DataFrame, about: pd.DataFrame, style: Style
) -> go.Figure:
    axis = time_axis(over_time["time"], over_time["period"]) if len(over_time) else number_axis()
    chart = Chart(style, f"Who means what by “{word}”", axis)
    panel = chart.panel("Distance between the groups' contexts (0 is chance level)", style.ems(0.28, 12, 20))
    for (one, other), own in over_time.groupby(["a", "b"], sort=False):
        name = f"{one} and {other}"
        hover = formatted(own, "{a} and {b}, {period}", "{distance:.3f}, from {documents:,} documents")
        panel.band(name, own["time"], own["lower"], own["upper"])
        panel.line(name, own["time"], own["distance"], hover=hover)
    caption = [f"{row['group']}: beside {row['context'] or 'no word'}." for row in about.to_dict("records")]
    caption.append("Bands: 95% intervals. Gaps: a group hardly uses the word then.")
    if pd.notna(usual := pairs["usual"].median()):
        panel.rule(usual)
        caption[-1] += " Dashed: the usual distance for frequency-matched words."
    verdicts = pairs.sort_values("distance", ascending=False, kind="stable")["verdict"][:_MOST_VERDICTS].tolist()
    if len(pairs) > _MOST_VERDICTS:
        verdicts.append(f"The other {len(pairs) - _MOST_VERDICTS} pairs are in the table.")
    subtitle = "" if style.on_screen else "\n".join(verdicts)  # the page says them above the figure
    return chart.figure(subtitle=subtitle, caption="\n".join(caption))


def list_figure(table: pd.DataFrame, style: Style) -> go.Figure:
    chart = Chart(
        style, "The words that the groups use most differently", number_axis("Occurrences in these groups", log=True)
    )
    panel = chart.panel("Distance between the groups' contexts", style.ems(0.38, 16, 28))
    hover = formatted(table, "{word}", "{a} and {b}: {distance:.3f}")
    panel.points("", table["count"], table["distance"], size=0.3, opacity=0.5, hover=hover)
    leaders = table.head(25)
    panel.labels(leaders["count"].tolist(), leaders["distance"].tolist(), leaders["word"])
    return chart.figure(
        caption="Groups differ a little on most words through style alone, so look for words far above the others."
    )
