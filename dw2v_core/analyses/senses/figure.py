"""The senses' shares through time, as stacked bands or as curves with intervals, above the count of uses."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.drawing.chart import Chart, Panel, number_axis, time_axis
from dw2v_core.drawing.fonts import LEADING, shortened, text_width
from dw2v_core.drawing.labels import Box, Placer
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import uses as in_words

UNCLEAR = "unclear"
# Paled, the later colours of the lines' palette look like its first five.
_SERIES_COLOURS, _FURTHER_COLOURS = 5, ("#6a3fc4", "#e6dc14", "#7a4a2b")


def tint_of(place: int, style: Style) -> str:
    if style.greyscale:
        return style.pale(style.ink, 0.55 + 0.13 * (place % 3))
    colour = style.series(place) if place < _SERIES_COLOURS else _FURTHER_COLOURS[place - _SERIES_COLOURS]
    return style.pale(colour, 0.5)


def shares_figure(
    shares: pd.DataFrame, timeline: pd.DataFrame, show: str, name: str, sentence: str, caption: str, style: Style
) -> go.Figure:
    chart = Chart(style, name, time_axis(timeline["time"], timeline["period"]))
    shares = shares.merge(timeline[["period", "time"]])
    column = "per_million" if show == "frequency" else "share"
    top = float(shares.groupby("period")[column].sum().max()) if show == "frequency" else 1.0
    ticks: dict[str, list[float] | list[str]] = {
        "tickvals": [0, 0.25, 0.5, 0.75, 1],
        "ticktext": ["0%", "25%", "50%", "75%", "100%"],
    }
    axis = number_axis(zero=True) | {"range": [0, top]} | ({} if show == "frequency" else ticks)
    heading = "Occurrences per million words" if show == "frequency" else "Share of occurrences"
    # A heading outlasts a figure's subtitle and caption, which can be left out.
    mark, height = " (unchecked)" * (not shares["checked"].all()), style.ems(0.36, 20, 26)
    if show != "intervals":
        panel = chart.panel(heading + mark, height, y=axis)
    width = float(np.diff(timeline["time"]).min()) if len(timeline) > 1 else 1.0
    base, bands = np.zeros(shares["period"].nunique()), []
    for place, (_, own) in enumerate(shares.groupby("sense", sort=False)):
        number, label, rows = own["sense"].iloc[0], own["label"].iloc[0], own.to_dict("records")
        title = f"{number}. {label}" if number else label
        hover = [
            [
                f"{title}, {row['period']}",
                f"{row['share']:.0%} ({row['lower']:.0%} to {row['upper']:.0%})",
                in_words(row["count"]),
            ]
            for row in rows
        ]
        picks = [[row["query"], row["period"]] for row in rows]
        if show == "intervals":
            spread = own.set_index("time").reindex(timeline["time"])
            # Each has a panel, since several intervals in one hide each other.
            sparse = {name: values[::2] for name, values in ticks.items()}
            name = shortened(f"{heading}: {title}", 0.6 * style.width, style.font, True)
            panel = chart.panel(name + mark, max(height / shares["sense"].nunique() - 1.5, 4), y=axis | sparse)
            panel.band(title, spread.index, spread["lower"], spread["upper"])
            panel.line(title, spread.index, spread["share"], showlegend=False)
            colour, symbol = chart.color(title), style.symbol(chart.index(title))
            panel.points("", own["time"], own["share"], color=colour, symbol=symbol, hover=hover, picks=picks)
            continue
        tint = tint_of(place, style) if number else style.faint
        panel.bars("", own["time"], own[column], color=tint, hover=hover, picks=picks, base=base, width=width)
        bands.append((title, own["time"].to_numpy(), base, base + own[column].to_numpy(), tint))
        base = bands[-1][3]
    if bands:
        _name_bands(panel, bands, time_axis(timeline["time"], timeline["period"])["range"], top)
    hover = [[period, in_words(count)] for period, count in zip(timeline["period"], timeline["count"], strict=True)]
    counts = chart.panel("Occurrences", 3.5, y=number_axis(zero=True) | {"nticks": 3})
    counts.bars("", timeline["time"], timeline["count"], color=style.pale(style.muted, 0.5), hover=hover)
    caption += " Grey: too little context to tell." * bool(show != "intervals" and (shares["sense"] == 0).any())
    return chart.figure(subtitle=sentence, caption=caption + " Bands: 95% intervals." * (show == "intervals"))


def _name_bands(
    panel: Panel, bands: list[tuple[str, np.ndarray, np.ndarray, np.ndarray, str]], ends: list[float], top: float
) -> None:
    """Each label goes where most of it lies on its own band, in that band's colour. The thinnest choose first."""
    box, size = panel.box, 0.95 * panel.chart.style.font
    placer, height, pixels = (
        Placer(Box(0, 0, box.width, box.height)),
        LEADING * size + 5,
        box.width / (ends[1] - ends[0]),
    )
    for title, times, lows, highs, tint in sorted(bands, key=lambda band: (band[3] - band[2]).sum()):
        if title == UNCLEAR and (highs - lows).max() / top * box.height < height:
            continue
        text = shortened(title, box.width * 0.9, size, True)
        half, xs = text_width(text, size, True) / 2 + size / 2, (times - ends[0]) * pixels
        lows, highs = lows / top * box.height, highs / top * box.height
        across, down = (
            np.clip(xs, half, box.width - half),
            np.clip((lows + highs) / 2, height / 2, box.height - height / 2),
        )
        under = np.abs(across[:, None] - xs) <= half + np.diff(xs).min(initial=box.width) / 4
        # Measured on a box taller than the text, so that the roomiest part of a band wins.
        cover = sum(
            np.clip(np.minimum(highs, down[:, None] + reach) - np.maximum(lows, down[:, None] - reach), 0, None)
            / reach
            * share
            for reach, share in ((height / 2, 1), (3 * height, 1.5))
        )
        middle = np.average(xs, weights=highs - lows + 1e-9)
        scores = (cover * under).sum(axis=1) / under.sum(axis=1).clip(1) - 0.3 * np.abs(across - middle) / box.width
        spots = np.column_stack([across, down])[np.argsort(-scores, kind="stable")]
        tries = ((spot, gaps) for gaps in ((0,), (0.1, height, 3 * height)) for spot in spots[: len(spots) // 2 + 1])
        centre = next(
            (found for spot, gaps in tries if (found := placer.place(spot, 2 * half, height, gaps)) is not None),
            spots[0],
        )
        panel.text(
            ends[0] + centre[0] / pixels,
            centre[1] / box.height * top,
            text,
            font={"size": size, "weight": 700},
            bgcolor=tint,
            bordercolor=panel.chart.style.paper,
        )
