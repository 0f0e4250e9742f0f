"""The paper's figures and tables as requests of a given model."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dw2v_core.analyses.changes import ranking
from dw2v_core.analyses.equivalence import Equivalence, dated
from dw2v_core.analyses.popularity import Popularity
from dw2v_core.analyses.request import Request
from dw2v_core.analyses.trajectory import Trajectory
from dw2v_core.analyses.verdict import Scope, judge
from dw2v_core.analyses.verdict.turns import Paths
from dw2v_core.config.installation import ASSETS
from dw2v_core.config.settings import MIN_USES
from dw2v_core.disk import storage
from dw2v_core.errors import Dw2vError
from dw2v_core.model.opened import OpenModel
from dw2v_core.model.spelling import split_query
from dw2v_core.model.summary import outline

_FROM_EXAMPLES = {
    "Figure 1": slice(0, 4),
    "Figure 2": slice(4, 8),
    "Figure 3": slice(0, 4),
    "Table 1": slice(0, 3),
    "Table 2": slice(3, 5),
    "Table 3": slice(5, 6),
}
_CANDIDATES, _CANDIDATES_AMONG = 48, 4000  # the words that moved most, among the commonest


@dataclass(frozen=True)
class Exhibit:
    name: str
    caption: str
    requests: list[Request]


def preset_for(model: OpenModel) -> dict[str, Any] | None:
    """The first set of queries of which this model can answer three quarters. One may be tied to its inputs."""
    inputs = model.corpus.info["source"]["inputs"] if model.corpus else None
    for preset in storage.read_json(ASSETS / "gallery.json"):
        queries = [query for exhibit in preset["exhibits"].values() for query in exhibit["queries"]]
        if preset.get("inputs", inputs) == inputs and len(_answerable(model, queries)) >= 0.75 * len(queries):
            return preset
    return None


def has_papers_words(model: OpenModel) -> bool:
    return "corpus" in (preset_for(model) or {})


def preset_words(model: OpenModel) -> list[str]:
    preset = preset_for(model)
    return _answerable(model, preset["exhibits"]["Figure 3"]["queries"]) if preset else []


def suggested_words(model: OpenModel) -> list[str]:
    """A fitting preset's words first, then the corpus's own most changed."""
    preset = preset_words(model)
    if preset and model.corpus is None:
        return preset
    return list(dict.fromkeys(preset + examples(model)))[:8]


def _answerable(model: OpenModel, queries: list[str]) -> list[str]:
    def is_answerable(typed: str) -> bool:
        if model.find_word(split_query(typed, model, model.periods)[0]) is None:
            return False
        try:
            query = dated(model, typed)
        except Dw2vError:
            return False
        return bool(query.track.used(MIN_USES)[query.period])

    return list(filter(is_answerable, queries))


def gallery(model: OpenModel) -> tuple[str, list[Exhibit]]:
    """Whose words these are, and the exhibits. The most changed words stand in where no preset fits."""
    preset = preset_for(model) or {"about": "Words that changed most in this corpus.", "exhibits": {}}
    exhibits = []
    for name, share in _FROM_EXAMPLES.items():
        wanted = preset["exhibits"].get(name, {"queries": []})
        queries = _answerable(model, wanted["queries"])
        caption = wanted.get("caption", "") if queries else ""
        if queries and (missing := [query for query in wanted["queries"] if query not in queries]):
            caption += f" Too rare or absent here: {', '.join(missing)}."
        if queries := queries or examples(model)[share]:
            exclude = tuple(word for word in wanted.get("exclude", ()) if word in model)
            exhibits.append(Exhibit(name, caption, _requests(model, name, queries, exclude)))
    about = preset["about"]
    if "corpus" in preset:
        about += f" The paper's corpus is {preset['corpus']}. Answers here differ, as they rest on another: "
        about += outline(model)
    return about, exhibits


def _requests(model: OpenModel, name: str, queries: list[str], exclude: tuple[str, ...]) -> list[Request]:
    if name == "Figure 3":
        return [Trajectory(word=word) for word in queries]
    if name.startswith("Figure"):
        return [Popularity(word=queries[0], also=tuple(queries[1:]))]
    # The word and its period go apart, since the word follows the user to pages that take no period.
    first = dated(model, queries[0])
    word, period = first.track.name, model.periods[first.period]
    return [Equivalence(word=word, period=period, also=tuple(queries[1:]), exclude=exclude)]


def examples(model: OpenModel, count: int = 8) -> list[str]:
    """Common words that changed. Only those whose vectors moved most are tested, so this does not wait for the list."""
    try:
        folder = model.kept("examples", lambda into: storage.write_json(into / "words.json", _most_changed(model)))
    except Dw2vError:
        return model.words[:count]
    return storage.read_json(folder / "words.json")[:count] or model.words[:count]


def _most_changed(model: OpenModel) -> list[str]:
    scope, ids = Scope(model, model.period_range()), np.arange(min(len(model), _CANDIDATES_AMONG))
    if len(scope.periods) < 2:
        return []
    moved = judge(scope, Paths.of_words(model, scope.periods, ids), None, ids)
    # A word that is missing from many periods makes a poor map.
    steady = model.present(slice(None), ids).mean(axis=0) >= 0.7
    candidates = np.sort(np.lexsort((-moved["effect"], ~steady))[:_CANDIDATES])
    table = ranking.of_words(scope, [candidates])
    kind = table["kind"]
    order = np.lexsort((-table["effect"], table["warning"] != "", kind != "use", ~table["flagged"], kind == "formula"))
    return table["word"].iloc[order].tolist()
