"""One map of the vocabulary, with the words that moved across it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pandas as pd

from dw2v_core.analyses import verdict
from dw2v_core.analyses.atlas.figure import atlas_figure
from dw2v_core.analyses.atlas.layout import PERPLEXITY, WORDS, Layout, layout_of
from dw2v_core.analyses.atlas.moves import Move, most_changed, moves_of
from dw2v_core.analyses.request import MOST_WORDS, QUERY, Span, leave_out, only_in
from dw2v_core.analyses.result import Finding, Result, Tables
from dw2v_core.analyses.trajectory.analysis import TSNE_WORKS
from dw2v_core.compute.work import Progress
from dw2v_core.config.options import option
from dw2v_core.errors import Dw2vError, named
from dw2v_core.following.follow import follow
from dw2v_core.model.capabilities import Capability
from dw2v_core.uses.query import Filter, filters_of
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import Track, distinct_tracks


@dataclass(frozen=True, kw_only=True)
class Atlas(Span):
    """The request behind `dw2v.atlas` and `dw2v.plot.atlas`."""

    judges = True

    word: str | None = option(None, f"a word or {QUERY} (default: the most changed words)", positional=True)
    also: tuple[str, ...] = option((), "further words or queries", positional=True)
    where: tuple[str, ...] = only_in()
    without: tuple[str, ...] = leave_out()
    top: int = option(8, "how many of the most changed words get arrows, if none is named", bounds=(1, 40))

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.queries) > MOST_WORDS:
            raise Dw2vError(f"The atlas follows up to {MOST_WORDS} words. Name fewer, or none for the most changed.")

    @property
    def queries(self) -> tuple[str, ...]:
        return self.also if self.word is None else (self.word, *self.also)

    def filters(self) -> tuple[Filter, ...]:
        return filters_of(self.where, self.without)

    def tracks(self, scope: Scope, progress: Progress | None = None) -> list[Track]:
        return distinct_tracks([follow(scope, typed, progress) for typed in self.queries])

    def verdicts(self, scope: Scope) -> pd.DataFrame:
        return verdict.verdicts(self.tracks(scope), scope.periods)

    def compute(self, scope: Scope, progress: Progress | None) -> Result:
        model = scope.model
        if scope.filters:
            model.require(Capability.QUERY_VECTORS, "An atlas of a part of the documents")
        tracks = self.tracks(scope, progress)
        layout = layout_of(model, progress).within(scope)
        if not len(layout.ids):
            raise Dw2vError(f"No word of the map is used here. Choose a longer span, or clear {named('where')}.")
        words = layout.table(model)

        @cache
        def moved() -> tuple[pd.DataFrame, pd.DataFrame]:
            """The moves, and their words' verdicts."""
            if not tracks:
                return self._most_changed(scope, layout)
            judged = self.verdicts(scope)
            moves = [
                move for row, each in enumerate(tracks) for move in moves_of(each, scope, layout, judged[row : row + 1])
            ]
            return pd.DataFrame(moves), judged

        def find() -> list[Finding]:
            return [*verdict.findings(moved()[1])]

        return Result(
            Tables(moves=lambda: moved()[0], words=words),
            lambda style: atlas_figure(words, *moved(), scope, style, are_named=bool(tracks)),
            find,
            main="words",
        )

    def _most_changed(self, scope: Scope, layout: Layout) -> tuple[pd.DataFrame, pd.DataFrame]:
        def build(folder: Path) -> None:
            moves, judged = most_changed(scope, layout, self.top)
            pd.DataFrame(moves, columns=list(Move._fields)).to_parquet(folder / "moves.parquet")
            judged.to_parquet(folder / "verdicts.parquet")

        folder = scope.model.kept("atlas-moves", build, [*scope.key, self.top])
        return pd.read_parquet(folder / "moves.parquet"), pd.read_parquet(folder / "verdicts.parquet")

    def methods(self) -> tuple[str, list[str]]:
        return (
            f"The count-weighted mean directions of the commonest words (up to {WORDS:,}), over all periods and "
            "documents, were mapped by t-SNE (van der Maaten and Hinton, 2008) with openTSNE (Poličar et al., 2024), "
            f"by cosine distance and with a perplexity of up to {PERPLEXITY}. Regions are k-means clusters of the map, "
            "named by two central, common words. An arrow joins a word's mean directions on the two sides of a change "
            "point, each placed in the fixed map.",
            TSNE_WORKS,
        )
