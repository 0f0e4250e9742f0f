"""Words, or their mean, on an axis through time."""

from dataclasses import dataclass

import pandas as pd
import plotly.graph_objects as go

from dw2v_core.drawing.chart import Chart, Panel, number_axis, time_axis
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import formatted
from dw2v_core.errors import listed

_CAPTION = "Positions run from −1 to 1. Wide grey band: the middle 90% of ordinary words, their median dashed."


@dataclass(frozen=True)
class AxisFigure:
    times: pd.DataFrame  # a row for each period drawn
    ordinary: pd.DataFrame
    poles: list[str]
    verdict: str

    def of_words(self, placed: pd.DataFrame, least: int, style: Style) -> go.Figure:
        chart, panel = self._backdrop(f"{', '.join(placed['word'].unique())} on an axis", style)
        for name, own in placed.groupby("word", sort=False):
            word, rows = str(name), self.times.assign(word=name).merge(own, how="left")
            if own["lower"].notna().any():
                panel.band(word, rows["time"], rows["lower"], rows["upper"])
            hover, picks = formatted(rows, "{word}, {period}", "Position: {position:.3f}"), rows[["word", "period"]]
            panel.line(word, rows["time"], rows["position"], solid=~(rows["count"] < least), hover=hover, picks=picks)
        caption = _CAPTION
        if placed["lower"].notna().any():
            caption += " Bands along the lines: 95% intervals."
        if (placed["count"] < least).any():
            caption += " Hollow marks: a word is rare there."
        return chart.figure(subtitle=self.verdict, caption=caption)

    def of_mean(self, means: pd.DataFrame, words: list[str], pooled: str | None, style: Style) -> go.Figure:
        """`pooled` is the query whose passages a click shows."""
        chart, panel = self._backdrop(f"The mean position of {listed(words, 3)}", style)
        rows, fewest, caption = self.times.merge(means, how="left"), means["words"].min(), _CAPTION
        if means["lower"].notna().any():
            panel.band("mean", rows["time"], rows["lower"], rows["upper"])
            caption += " Band along the mean: 95% interval."
        hover = formatted(rows.fillna({"words": 0}), "{period}", "Mean of {words:.0f} words: {position:.3f}")
        picks = [[pooled, period] for period in rows["period"]] if pooled else None
        panel.line("mean", rows["time"], rows["position"], solid=rows["words"] == len(words), hover=hover, picks=picks)
        if fewest < len(words):
            caption += f" Hollow marks are based on only some of the {len(words)} words, as few as {fewest}."
            if means["constant"].notna().any():
                panel.line("constant", rows["time"], rows["constant"], mode="lines")
                caption += " Constant: the mean of the words that occur in every period."
        else:
            caption += f" Every period's mean includes all {len(words)} words."
        return chart.figure(subtitle=self.verdict, caption=caption)

    def _backdrop(self, title: str, style: Style) -> tuple[Chart, Panel]:
        chart = Chart(style, title, time_axis(self.times["time"], self.times["period"]))
        panel = chart.panel(f"Up: {self.poles[1]}. Down: {self.poles[0]}.", style.ems(0.36, 18, 26), y=number_axis())
        rows, grey = self.times.merge(self.ordinary, how="left"), style.pale(style.muted, 0.3)
        panel.band("", rows["time"], rows["lower"], rows["upper"], color=grey)
        panel.line("", rows["time"], rows["median"], mode="lines", line={"color": grey, "width": 1, "dash": "dash"})
        return chart, panel
