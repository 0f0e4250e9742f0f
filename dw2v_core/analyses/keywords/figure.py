"""The graph of words with its curve of scores, and keywords across time."""

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from dw2v_core.analyses.keywords.extraction import Extraction
from dw2v_core.drawing import projection
from dw2v_core.drawing.canvas import Canvas, Target
from dw2v_core.drawing.fonts import shortened, text_width
from dw2v_core.drawing.labels import Box, Placer, fitted
from dw2v_core.drawing.style import Style
from dw2v_core.drawing.tables import formatted

_MOST_NODES = 45
_LINKS_A_NODE = 2


def keywords_figure(words: pd.DataFrame, edges: np.ndarray, title: str, period: str, style: Style) -> go.Figure:
    """`words` is ranked, and its first rows have x and y. `edges` are pairs of those rows."""
    canvas = Canvas(style, title)
    _graph(canvas, words.dropna(subset="x"), edges, period)
    kept = int(words["chosen"].sum())
    curve = words.head(max(3 * kept, 100))
    em = canvas.em
    canvas.take(em)
    canvas.paragraph(f"Score by rank, cut after {kept} of {len(words):,} words", bold=True, color=style.ink)
    box, best = canvas.take(7.5 * em), float(curve["score"].max()) or 1
    left, top, right, base = box.left + 4 * em, box.top + em, box.right - em, box.bottom - 1.5 * em
    xs, ys = np.linspace(left, right, len(curve)), base - curve["score"].to_numpy() / best * (base - top)
    cut = float(np.interp(kept - 0.5, np.arange(len(xs)), xs))
    canvas.through([(left, top), (left, base), (right, base)], style.faint, width=0.07)
    canvas.line([cut, cut], [top, base], style.series(1), dash="dash", width=0.1)
    canvas.line(xs, ys, style.series(0))
    hover = formatted(curve, "{word}", "score {score:.4g}")
    canvas.marks(xs, ys, style.series(0), size=0.3, hover=hover)
    highest = f"{best:,.0f}" if best >= 100 else f"{best:.2g}"
    canvas.text([left - 0.4 * em] * 2, [top, base], [highest, "0"], size=0.88 * em, color=style.muted, align="right")
    canvas.text([left, right], [base + em] * 2, ["1", str(len(xs))], size=0.88 * em, color=style.muted, align="center")
    return canvas.figure()


def _graph(canvas: Canvas, nodes: pd.DataFrame, edges: np.ndarray, period: str) -> None:
    em, style = canvas.em, canvas.style
    levels = np.unique(nodes["level"])
    canvas.caption("The best words and their strongest links. Keywords are bold; colour is the level of the core.")
    key = canvas.take(1.6 * em)
    for index, level in enumerate(levels[np.unique(np.linspace(0, len(levels) - 1, 4).astype(int))]):
        x, y = key.left + 0.4 * em + index * 5 * em, key.top + 0.9 * em
        canvas.marks([x], [y], _color(style, levels, level), size=0.7)
        canvas.text([x + 0.7 * em], [y], [f"{level:,}"], size=0.88 * em, color=style.muted)
    box = canvas.take(style.ems(0.5, 23, 30) * em)
    nodes = nodes.head(max(12, int(box.width * box.height / em**2 / 34)))
    # Ranks in place of coordinates spread a tight cluster, so that its labels fit.
    plane = nodes[["x", "y"]]
    spread = (plane.rank() / len(nodes)).to_numpy() + fitted(plane.to_numpy(), Box(0, 0, 0.4, 0.4), keep_shape=False)
    places = fitted(spread, box.inset(2 * em, 1.5 * em), keep_shape=False)
    lines = [
        end
        for one, other in edges
        if max(one, other) < len(nodes)
        for end in (places[one], places[other], (None, None))
    ]
    canvas.through(lines, style.pale(style.muted, 0.72), width=0.08)
    rows = nodes.to_dict("records")
    hover = [
        [row["word"], f"level {row['level']:,}, {row['count']:,} occurrences"]
        + [f"in “{row['keyword']}”"] * (row["keyword"] != row["word"])
        for row in rows
    ]
    colors = [_color(style, levels, row["level"]) for row in rows]
    sizes = [0.85 if row["chosen"] else 0.5 for row in rows]
    canvas.marks(
        places[:, 0], places[:, 1], colors, size=sizes, hover=hover, picks=[[row["keyword"], period] for row in rows]
    )
    placer = Placer(box)
    placer.reserve(places, 0.4 * em)
    for row, place, about in zip(rows, places, hover, strict=True):
        bold, size = bool(row["chosen"]), 0.92 * em
        text = shortened(row["word"], 12 * em, size, bold)
        if (centre := placer.place(place, text_width(text, size, bold), 1.3 * size, (0.5 * em, 0.9 * em))) is not None:
            canvas.label(centre, text, size, bold, style.ink if bold else style.muted, [row["keyword"], period], about)


def _color(style: Style, levels: np.ndarray, level: float) -> str:
    return style.ramp(float(np.searchsorted(levels, level)) / max(len(levels) - 1, 1))


def timeline_figure(table: pd.DataFrame, style: Style) -> go.Figure:
    canvas = Canvas(style, "Distinctive keywords through time")
    canvas.caption("Best first. Bold: new since the period before. Grey: gone by the next.")
    em = canvas.em
    labels = {period: shortened(period, 7 * em, 0.88 * em) for period in table["period"].unique()}
    margin = canvas.left + max(text_width(label, 0.88 * em) for label in labels.values()) + em
    canvas.take(0.4 * em)
    placed, targets = [], []
    for number, (period, rows) in enumerate(table.groupby("period", sort=False)):
        box, x = canvas.take(1.6 * em), margin
        y = box.top + box.height / 2
        if number % 2 == 0:
            canvas.rectangle(box, style.pale(style.muted, 0.93))
        placed.append({"x": box.left, "y": y, "text": labels[str(period)], "look": "period"})
        for row in rows.to_dict("records"):
            width = text_width(row["keyword"], 0.95 * em, row["enters"])
            if x + width > box.right:
                break
            look = "enters" if row["enters"] else "leaves" if row["leaves"] else "stays"
            placed.append(row | {"x": x, "y": y, "text": row["keyword"], "look": look})
            pick = [row["keyword"], row["period"]]
            targets.append(Target(Box(x, box.top, x + width, box.bottom), pick, pick))
            x += width + 0.9 * em
    marks = pd.DataFrame(placed)
    colors = {"period": style.muted, "enters": style.series(0), "stays": style.ink, "leaves": style.muted}
    for look, own in marks.groupby("look"):
        size = em * (0.88 if look == "period" else 0.95)
        canvas.text(own["x"], own["y"], own["text"], size=size, color=colors[str(look)], bold=look == "enters")
    canvas.clickable(targets)
    return canvas.figure()


def laid_out(extraction: Extraction) -> tuple[pd.DataFrame, np.ndarray]:
    """The ranked words, the first with x and y, and the pairs of rows to join."""
    nodes = extraction.words["node"].to_numpy()[:_MOST_NODES]
    weights = extraction.weights[nodes][:, nodes].toarray().astype(float)
    # Scaled by both degrees, or every word's strongest link would be to the commonest word.
    degrees = np.sqrt(np.maximum(weights.sum(axis=1), 1))
    weights /= np.outer(degrees, degrees)
    strongest = np.argsort(-weights, axis=1, kind="stable")[:, :_LINKS_A_NODE]
    edges = np.array([(one, other) for one, row in enumerate(strongest) for other in row if weights[one, other]], int)
    links = np.zeros_like(weights)
    links[tuple(edges.reshape(-1, 2).T)] = 1
    profiles = weights + np.diag(weights.max(axis=1) + 1e-6)
    plane = (
        projection.tsne(profiles, links + links.T)
        if len(nodes) >= projection.FEWEST_FOR_TSNE
        else projection.pca(profiles)
    )
    return extraction.words.drop(columns=["node", "keyword_count"]).join(pd.DataFrame(plane, columns=["x", "y"])), edges
