"""A word's path through the space of meanings (the paper's Figure 3)."""

from dataclasses import dataclass
from functools import cache, partial

import pandas as pd

from dw2v_core.analyses import verdict
from dw2v_core.analyses.neighbors import Neighbors, by_period, neighbors
from dw2v_core.analyses.request import Words
from dw2v_core.analyses.result import Result, Tables
from dw2v_core.analyses.trajectory.figure import trajectory_figure
from dw2v_core.analyses.trajectory.path import Journey, trace
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.uses.scope import Scope

_TSNE = (
    "van der Maaten, L. and Hinton, G. (2008). Visualizing data using t-SNE. Journal of Machine Learning Research 9."
)
_OPENTSNE = (
    "Poličar, P. G., Stražar, M. and Zupan, B. (2024). openTSNE: a modular Python library for t-SNE dimensionality "
    "reduction and embedding. Journal of Statistical Software 109(3)."
)
TSNE_WORKS = [_TSNE, _OPENTSNE]


@dataclass(frozen=True, kw_only=True)
class Trajectory(Words):
    """The request behind `dw2v.trajectory` and `dw2v.plot.trajectory`."""

    judges = True

    neighbors: int = option(5, "neighbours taken from each period", bounds=(1, 30))
    projection: str = option("tsne", "how vectors become a map", choices=("tsne", "pca"))
    play: bool = option(False, "add a slider that plays through time in a notebook or an HTML file")
    hide: tuple[str, ...] = option((), "a word whose label is left off the map; may be repeated")
    label: tuple[str, ...] = option((), "a further word to label on the map; may be repeated")

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        tracks = self.tracks(scope, progress)
        each_word = [neighbors(track, scope.periods, self.neighbors, self.min_count) for track in tracks]
        table = self.with_verdicts(scope, pd.concat(each_word, ignore_index=True))
        model = scope.model
        hidden, labelled = ([model.word_id(word) for word in words] for words in (self.hide, self.label))

        @cache
        def journey() -> Journey:
            return trace(tracks, scope.periods, table, self.projection, self.min_count, labelled=labelled)

        tables = {
            "points": lambda: journey().points,
            "neighbors": table,
            "by-period": partial(by_period, table, ["word", "period"], "neighbor"),
        }
        return Result(
            Tables(tables),
            draw=lambda style: trajectory_figure(
                journey(), self.play or style.on_screen, style, hide=model.names(hidden), label=model.names(labelled)
            ),
            find=lambda: [
                *verdict.findings(self.verdicts(scope)),
                *Neighbors.of_table(table, ["word", "period"], "neighbor"),
            ],
            main="neighbors",
        )

    def methods(self) -> tuple[str, list[str]]:
        nearest = "Neighbours are the nearest words by cosine."
        if self.projection == "pca":
            return f"{nearest} The map shows the first two principal components.", []
        how = (
            "The word's periods are placed by metric scaling of their cosine distances, and its neighbours around "
            "them by t-SNE (van der Maaten and Hinton, 2008) with openTSNE (Poličar et al., 2024), holding the "
            "periods fixed. A path's width is the greatest cosine distance between two of its periods. The disc's "
            "diameter is the median width for frequency-matched words in the same periods."
        )
        return f"{nearest} {how}", TSNE_WORKS
