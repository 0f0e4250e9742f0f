"""Lines over a shared axis, with bands if they have intervals."""

import pandas as pd
import plotly.graph_objects as go

from dw2v_core.drawing.canvas import Axis, Canvas
from dw2v_core.drawing.panel import Panel
from dw2v_core.drawing.style import Style


def curves_figure(
    table: pd.DataFrame,
    style: Style,
    *,
    title: str,
    axis: Axis,
    x_title: str = "",
    caption: str = "",
    zero: bool = True,
) -> go.Figure:
    """`table` has panel, line, x, label (x in words) and y, and may have low, high and solid."""
    canvas = Canvas(style, title)
    lines = list(table["line"].unique())
    canvas.legend(lines)
    for name, own in table.groupby("panel", sort=False):
        values = own.filter(["y", "low", "high"]).to_numpy(float).ravel()
        height = canvas.plot_height(0.3 if table["panel"].nunique() == 1 else 0.17, 8, 20)
        panel = Panel(canvas, str(name), axis, Axis.over(values, zero=zero), height)
        for line, rows in own.groupby("line", sort=False):
            index = lines.index(line)
            if "low" in rows:
                known = rows["low"].notna()
                for _, band in rows[known].groupby((~known).cumsum()[known].to_numpy()):  # no band spans a gap
                    xs = panel.x([*band["x"], *band["x"][::-1]])
                    canvas.area(xs, panel.y([*band["low"], *band["high"][::-1]]), style.series(index), opacity=0.17)
            hover = [
                [f"{line}, {label}", f"{name}: {y:.3f}"] for label, y in zip(rows["label"], rows["y"], strict=True)
            ]
            picks = list(map(list, zip(rows["word"], rows["label"], strict=True))) if "word" in rows else None
            panel.series(index, rows["x"], rows["y"], hover, solid=rows.get("solid"), picks=picks)
    panel.x_labels(x_title)
    canvas.paragraph(caption)
    return canvas.figure()
