"""The words that groups use most differently, and those that describe each group's use of one word."""

import itertools
from pathlib import Path

import numpy as np
import pandas as pd

from dw2v_core.analyses.groups.distance import FEWEST_DOCUMENTS
from dw2v_core.analyses.groups.members import Group, pair_of
from dw2v_core.analyses.groups.pairs import distance_of, uses_by_word
from dw2v_core.compute.arrays import top
from dw2v_core.compute.work import Progress, threads
from dw2v_core.errors import Dw2vError, warn
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.descriptions import distinctive_words, nearest_words
from dw2v_core.uses.sampling import usual_among_peers
from dw2v_core.uses.search import Uses
from dw2v_core.uses.track import Track

_LISTED, _PEERS = 1000, 101
_WORDS = 8  # of each kind, to describe a group


def most_different(
    model: OpenModel, groups: list[Group], given_unit: str | None, progress: Progress | None
) -> pd.DataFrame:
    counts = np.sort([group.scope.total_counts for group in groups], axis=0)[-2]
    ids = top(np.where(counts >= 2 * FEWEST_DOCUMENTS, counts, -np.inf), _LISTED)

    def build(folder: Path) -> None:
        _ranked(model, groups, given_unit, ids, progress).to_parquet(folder / "words.parquet")

    inputs = [given_unit, *((group.name, str(group.filter), group.scope.key) for group in groups)]
    table = pd.read_parquet(model.kept("groups", build, inputs) / "words.parquet")
    if table.empty:
        raise Dw2vError("These groups share no word often enough in the same periods. Choose larger groups, or others.")
    if len(ids) == _LISTED:
        warn(f"Only the {_LISTED:,} words that the groups share most were compared. Type any other to test it.")
    return table


def _ranked(
    model: OpenModel, groups: list[Group], given_unit: str | None, ids: np.ndarray, progress: Progress | None
) -> pd.DataFrame:
    words, tables = uses_by_word(model, groups, ids), []
    with threads(progress) as workers:
        for one, other in itertools.combinations(groups, 2):
            pair, unit = pair_of(model.text(""), (one, other), given_unit)
            found = workers.run("Comparing words", distance_of, words, model, pair)
            table = pd.DataFrame({"word": model.names(ids), "a": one.name, "b": other.name})
            table = table.assign(distance=found, count=list(map(len, words))).dropna()
            usual = usual_among_peers(table["distance"], table["count"], _PEERS)
            tables.append(table.assign(usual=usual, excess=table["distance"] - usual, unit=unit))
    table = pd.concat(tables).sort_values(["excess", "word"], ascending=[False, True]).drop_duplicates("word")
    return table.reset_index(drop=True)


def describe(track: Track, groups: list[Group], sets: list[Uses]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row a group, and a row for each of its words with the group's own count."""
    model, rows, words = track.model, [], []
    contexts = distinctive_words(model, sets, track.own_words, _WORDS)
    for group, uses, context in zip(groups, sets, contexts, strict=True):
        counts = group.scope.total_counts
        nearest = nearest_words(group.scope, uses, track.own_words, _WORDS) if len(uses) else []
        near = pd.DataFrame({"word": nearest, "count": counts[model.exact_ids(nearest)]})
        words += [each.assign(group=group.name, kind=kind) for kind, each in (("nearest", near), ("context", context))]
        rows.append(
            (group.name, len(uses), ", ".join(nearest), ", ".join(context["word"]), f"{track.query}{group.filter}")
        )
    about = pd.DataFrame(rows, columns=["group", "count", "nearest", "context", "query"])
    return about, pd.concat(words, ignore_index=True)[["group", "kind", "word", "count"]]
