"""The paper's figures and tables as views of a given model."""

from dataclasses import dataclass
from typing import Any

from dw2v_core import storage
from dw2v_core.analysis.equivalence import parse_query
from dw2v_core.analysis.examples import examples
from dw2v_core.errors import Dw2vError
from dw2v_core.model.model import Model
from dw2v_core.resources import ASSETS
from dw2v_core.views.requests import Equivalence, Popularity, Trajectory, View

_FROM_EXAMPLES = {
    "Figure 1": slice(0, 4),
    "Figure 2": slice(4, 8),
    "Figure 3": slice(0, 4),
    "Table 1": slice(0, 3),
    "Table 2": slice(3, 5),
    "Table 3": slice(5, 6),
}


@dataclass(frozen=True)
class Exhibit:
    name: str
    caption: str
    views: list[View]


def preset_for(model: Model) -> dict[str, Any] | None:
    """The first set of queries of which this model can answer three quarters. One may be tied to its inputs."""
    inputs = model.corpus.info["source"]["inputs"] if model.corpus else None
    for preset in storage.read_json(ASSETS / "gallery.json"):
        queries = [query for exhibit in preset["exhibits"].values() for query in exhibit["queries"]]
        if preset.get("inputs", inputs) == inputs and len(_answerable(model, queries)) >= 0.75 * len(queries):
            return preset
    return None


def suggested_words(model: Model) -> list[str]:
    """A fitting preset's words first, then the corpus's own most changed."""
    preset = preset_for(model)
    chosen = _answerable(model, preset["exhibits"]["Figure 3"]["queries"]) if preset else []
    return list(dict.fromkeys(chosen + examples(model)))[:8]


def _answerable(model: Model, queries: list[str]) -> list[str]:
    def is_answerable(typed: str) -> bool:
        try:
            query = parse_query(model, typed, explain=False)
        except Dw2vError:
            return False
        return bool(model.present(query.period, query.word))

    return list(filter(is_answerable, queries))


def gallery(model: Model, changed: list[str]) -> tuple[str, list[Exhibit]]:
    """Whose words these are, and the exhibits. The `changed` words stand in where no preset fits."""
    preset = preset_for(model) or {"about": "Words that changed most in this corpus.", "exhibits": {}}
    exhibits = []
    for name, share in _FROM_EXAMPLES.items():
        wanted = preset["exhibits"].get(name, {"queries": []})
        queries = _answerable(model, wanted["queries"])
        caption = wanted.get("caption", "") if queries else ""
        if queries and (missing := [query for query in wanted["queries"] if query not in queries]):
            caption += f" Too rare or absent here: {', '.join(missing)}."
        if queries := queries or changed[share]:
            exclude = tuple(word for word in wanted.get("exclude", ()) if word in model)
            exhibits.append(Exhibit(name, caption, _views(model, name, queries, exclude)))
    return preset["about"], exhibits


def _views(model: Model, name: str, queries: list[str], exclude: tuple[str, ...]) -> list[View]:
    if name == "Figure 3":
        return [Trajectory(word=word) for word in queries]
    if name.startswith("Figure"):
        return [Popularity(word=queries[0], also=tuple(queries[1:]))]
    # The word and its period go apart, since the word follows the user to pages that take no period.
    first = parse_query(model, queries[0])
    word, period = model.words[first.word], model.periods[first.period]
    return [Equivalence(word=word, period=period, also=tuple(queries[1:]), exclude=exclude)]
