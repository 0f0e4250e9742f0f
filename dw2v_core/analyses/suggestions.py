"""The words to offer first: the paper's, or a model's words with a story."""

from pathlib import Path

import numpy as np
import pandas as pd

from dw2v_core.analyses import paper
from dw2v_core.analyses.changes import ranking
from dw2v_core.analyses.equivalence import dated
from dw2v_core.analyses.verdict import CHANGED, judge
from dw2v_core.analyses.verdict.turns import Paths
from dw2v_core.compute.work import Progress
from dw2v_core.config.installation import BUILT_IN
from dw2v_core.config.settings import MIN_USES
from dw2v_core.disk import storage
from dw2v_core.errors import Dw2vError
from dw2v_core.model.opened import OpenModel
from dw2v_core.model.spelling import split_query
from dw2v_core.uses.scope import Scope

_BUILT_IN_WORDS = ["energy", "discipline", "values", "health"]
_SUGGESTED = 8
_CANDIDATES, _CANDIDATES_AMONG = 80, 4000  # the likeliest words, among the commonest
_PEERS, _LONG = 201, 0.7  # a long vector is longer than this share of so many words of like frequency


def papers_queries() -> list[str]:
    return [query for request in paper.REQUESTS for query in (request.word, *request.also)]


def has_papers_words(model: OpenModel) -> bool:
    return len(_answerable(model, papers_queries())) >= 0.75 * len(papers_queries())


def preset_words(model: OpenModel) -> list[str]:
    if has_papers_words(model):
        return _answerable(model, sorted(request.word for request in paper.FIGURE_3))
    is_built_in = model.corpus and model.corpus.facts.source.inputs == [BUILT_IN]
    return _answerable(model, _BUILT_IN_WORDS) if is_built_in else []


def suggested_words(model: OpenModel, progress: Progress | None = None) -> list[str]:
    """A fitting preset's words first, then the corpus's own words with a story."""
    preset = preset_words(model)
    return list(dict.fromkeys(preset + examples(model, progress)))[:_SUGGESTED]


def _answerable(model: OpenModel, queries: list[str]) -> list[str]:
    def is_answerable(typed: str) -> bool:
        if model.find_word(split_query(typed, model, model.periods)[0]) is None:
            return False
        try:
            query = dated(Scope(model), typed)
        except Dw2vError:
            return False
        return bool(query.track.used(MIN_USES)[query.period])

    return list(filter(is_answerable, queries))


def examples(model: OpenModel, progress: Progress | None = None) -> list[str]:
    """Common words for a subject that changed as they grew commoner. Only the likeliest are tested, which is quick."""

    def build(folder: Path) -> None:
        storage.write_json(folder / "words.json", _with_a_story(model, progress))

    try:
        folder = model.kept("stories", build)
    except Dw2vError:
        return model.words[:_SUGGESTED]
    return storage.read_json(folder / "words.json")[:_SUGGESTED] or model.words[:_SUGGESTED]


def _with_a_story(model: OpenModel, progress: Progress | None) -> list[str]:
    scope, ids = Scope(model), np.arange(min(model.trained_words, _CANDIDATES_AMONG))
    if len(scope.periods) < 2:
        return []
    stored = model.stored_verdicts
    moved = judge(scope, Paths.of_words(scope, ids), None, ids) if stored is None else stored.iloc[ids]
    # A word for a subject keeps narrow company, so its vector is long beside those of words that are as frequent.
    longest = pd.Series(model.norms[:, ids].max(axis=0))
    is_subject = longest >= longest.rolling(_PEERS, min_periods=1, center=True).quantile(_LONG)
    # A word that is missing from many periods makes a poor map.
    is_steady = model.present(slice(None), ids).mean(axis=0) >= 0.7
    story = (moved["effect"] * (1 + moved["rise"])).fillna(0).to_numpy()
    candidates = np.lexsort((-story, ~is_subject, ~is_steady))[:_CANDIDATES]
    table = ranking.of_words(scope, [np.sort(candidates)], 0, progress) if stored is None else stored.iloc[candidates]
    own = table["id"].to_numpy()
    faults = (~is_subject[own], ~is_steady[own], table["verdict"] != CHANGED, table["kind"] == "formula")
    return table["word"].iloc[np.lexsort((-story[own], table["warning"] != "", *faults))].tolist()
