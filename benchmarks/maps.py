"""How truly the trajectory map draws the distances between a word's periods."""

import numpy as np
from common import data_parser, models_of, show
from scipy.spatial.distance import pdist

import dw2v_core as dw2v


def stress(model: dw2v.Model, word: str, projection: str) -> float:
    """‖s·drawn − true‖ ÷ ‖true‖ at the best scale s, where true is the cosine distance."""
    path = dw2v.plot.trajectory(model, word, projection=projection).tables["points"].query("kind == 'path'")
    true = pdist(model.vectors[list(map(model.periods.index, path["period"])), model.words.index(word)], "cosine")
    drawn = pdist(path[["x", "y"]])
    return float(np.linalg.norm(drawn * (drawn @ true) / (drawn @ drawn) - true) / np.linalg.norm(true))


data = data_parser(__doc__).parse_args().data
rows: list[dict[str, object]] = []
for corpus, inner in models_of(data, "headlines", "UN debates"):
    model = dw2v.Model(inner)
    words = dw2v.changes(model)["word"][:25]
    medians = {kind: float(np.nanmedian([stress(model, word, kind) for word in words])) for kind in ("tsne", "pca")}
    rows.append({"corpus": corpus, **medians})
show("Median stress of the 25 most changed words", rows, 2)
