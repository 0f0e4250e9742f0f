"""The words to offer first: the paper's, from the bundled study, or a model's most changed."""

import numpy as np

from dw2v_core.analyses.changes import ranking
from dw2v_core.analyses.equivalence import dated
from dw2v_core.analyses.verdict import CHANGED, judge
from dw2v_core.analyses.verdict.turns import Paths
from dw2v_core.config.installation import ASSETS, BUILT_IN
from dw2v_core.config.settings import MIN_USES
from dw2v_core.disk import storage
from dw2v_core.errors import Dw2vError
from dw2v_core.model.opened import OpenModel
from dw2v_core.model.spelling import split_query
from dw2v_core.study import entries
from dw2v_core.uses.scope import Scope

GALLERY = ASSETS / "gallery.dw2v.json"
_BUILT_IN_WORDS = ["energy", "discipline", "values", "health"]
_SUGGESTED = 8
_CANDIDATES, _CANDIDATES_AMONG = 48, 4000  # the words that moved most, among the commonest


def papers_queries(analysis: str = "") -> list[str]:
    """Those of the bundled study, or of its views of one kind."""
    views = [each.parameters for each in entries.read(GALLERY) if each.is_view and analysis in ("", each.analysis)]
    return [
        query for each in views for query in ("-".join(each["word"] + each.get("period", [])), *each.get("also", []))
    ]


def has_papers_words(model: OpenModel) -> bool:
    return len(_answerable(model, papers_queries())) >= 0.75 * len(papers_queries())


def preset_words(model: OpenModel) -> list[str]:
    if has_papers_words(model):
        return _answerable(model, papers_queries("trajectory"))
    is_built_in = model.corpus and model.corpus.facts.source.inputs == [BUILT_IN]
    return _answerable(model, _BUILT_IN_WORDS) if is_built_in else []


def suggested_words(model: OpenModel) -> list[str]:
    """A fitting preset's words first, then the corpus's own most changed."""
    preset = preset_words(model)
    if preset and model.corpus is None:
        return preset
    return list(dict.fromkeys(preset + examples(model)))[:_SUGGESTED]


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


def examples(model: OpenModel) -> list[str]:
    """Common words that changed. Only those whose vectors moved most are tested, so this does not wait for the list."""
    try:
        folder = model.kept("examples", lambda into: storage.write_json(into / "words.json", _most_changed(model)))
    except Dw2vError:
        return model.words[:_SUGGESTED]
    return storage.read_json(folder / "words.json")[:_SUGGESTED] or model.words[:_SUGGESTED]


def _most_changed(model: OpenModel) -> list[str]:
    scope, ids = Scope(model), np.arange(min(len(model), _CANDIDATES_AMONG))
    if len(scope.periods) < 2:
        return []
    moved = judge(scope, Paths.of_words(scope, ids), None, ids)
    # A word that is missing from many periods makes a poor map.
    steady = model.present(slice(None), ids).mean(axis=0) >= 0.7
    candidates = np.sort(np.lexsort((-moved["effect"], ~steady))[:_CANDIDATES])
    table = ranking.of_words(scope, [candidates])
    kind, unchanged = table["kind"], table["verdict"] != CHANGED
    order = np.lexsort((-table["effect"], table["warning"] != "", kind != "use", unchanged, kind == "formula"))
    return table["word"].iloc[order].tolist()
