"""Change against frequency, and the laws of change."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.figures.canvas import Axis, Canvas
from dw2v_core.figures.fonts import shortened, text_width
from dw2v_core.figures.labels import Placer
from dw2v_core.figures.panel import Panel
from dw2v_core.figures.style import Style, mix

_LABELS = 30


def changes_figure(points: pd.DataFrame, band: pd.DataFrame, x_title: str, caption: str, style: Style) -> go.Figure:
    canvas = Canvas(style, "Change against frequency")
    canvas.paragraph(caption)
    x = np.log10(points["support"].astype(float))
    y_axis = Axis.over([*points["distance"], *band["high"]])
    panel = Panel(
        canvas, "Cosine distance across the change point", Axis.powers(x), y_axis, canvas.plot_height(0.38, 16, 28)
    )
    edge = panel.x(np.log10(band["support"].astype(float)))
    canvas.area([*edge, *edge[::-1]], panel.y([*band["high"], *band["low"][::-1]]), style.muted, opacity=0.18)
    points = points.assign(x=panel.x(x), y=panel.y(points["distance"]))
    for flagged, color in ((False, style.muted), (True, style.series(0) if style.greyscale else style.series(1))):
        rows = points[points["flagged"] == flagged]
        hover = [
            [word, f"effect {effect:.1f}, from {period}"]
            for word, effect, period in rows[["word", "effect", "period"]].to_numpy()
        ]
        picks = rows[["word", "period"]].to_numpy().tolist()
        canvas.marks(
            rows["x"],
            rows["y"],
            color,
            size=0.35 if flagged else 0.22,
            opacity=0.35,
            hover=hover,
            picks=picks,
        )
    canvas.line(edge, panel.y(band["usual"]), style.ink, width=0.1)
    _name_leaders(canvas, panel, points.head(int(_LABELS * min(1, style.width / canvas.em / 65))))
    panel.x_labels(x_title)
    return canvas.figure()


def _name_leaders(canvas: Canvas, panel: Panel, leaders: pd.DataFrame) -> None:
    placer, size = Placer(panel.box), 0.9 * canvas.em
    places = leaders[["x", "y"]].to_numpy()
    placer.reserve(places, 0.25 * size)
    for word, place in zip(leaders["word"], places, strict=True):
        text = shortened(word, 12 * size, size)
        if (centre := placer.place(place, text_width(text, size), 1.3 * size, (0.4 * size,))) is not None:
            canvas.marks(place[:1], place[1:], canvas.style.ink, size=0.35)
            canvas.text(centre[:1], centre[1:], [text], size=size, align="center")


def laws_figure(words: pd.DataFrame, fits: pd.DataFrame, style: Style) -> go.Figure:
    canvas = Canvas(style, "Laws of change, on real and on shuffled dates")
    kinds = ["real", "shuffled"]
    canvas.legend([f"{kind} dates" for kind in kinds], lines=False)
    height = canvas.plot_height(0.2, 9, 14)
    measures = (
        ("per_million", "alpha", "α", "Uses per million words"),
        ("polysemy", "beta", "β", "Polysemy (1 ÷ clustering)"),
    )
    for method, own in words.groupby("method", sort=False):
        fitted = fits[fits["method"] == method].set_index("dates")
        y = np.log10(own["rate"])
        for side, (column, exponent, symbol, x_title) in enumerate(measures):
            with canvas.column(side, len(measures)):
                x = np.log10(own[column])
                panel = Panel(canvas, f"Rate of change, {method}", Axis.powers(x), Axis.powers(y), height)
                for index, kind in enumerate(kinds):
                    rows = own["dates"] == kind
                    hover = [[word, f"{kind} dates"] for word in own["word"][rows]]
                    color = mix(style.series(index), style.paper, 0.5 * (style.greyscale and index))
                    canvas.marks(
                        panel.x(x[rows]),
                        panel.y(y[rows]),
                        color,
                        size=0.25,
                        opacity=0.45,
                        symbol=style.symbol(index),
                        hover=hover,
                    )
                panel.x_labels(x_title)
                for kind, fit in fitted.iterrows():
                    interval = f"{fit[exponent]:.2f} ({fit[exponent + '_low']:.2f} to {fit[exponent + '_high']:.2f})"
                    canvas.paragraph(f"{kind}: {symbol} = {interval}".replace("-", "−"))
    canvas.take(0.5 * canvas.em)
    canvas.paragraph(
        "A mark is a word, averaged over periods. Each exponent holds the other measure fixed; 95% intervals.",
        scale=0.85,
    )
    return canvas.figure()
