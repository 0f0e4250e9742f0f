"""Groups of documents: how one is typed, and how two are paired for the test."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from dw2v_core.analyses.groups.distance import Pair
from dw2v_core.analyses.groups.units import DOCUMENT, unit_column, units_of
from dw2v_core.corpus.store import Corpus
from dw2v_core.uses.query import Filter, parse_filter
from dw2v_core.uses.scope import Scope

MOST_GROUPS = 6


@dataclass(frozen=True)
class Group:
    name: str
    filter: Filter
    members: np.ndarray  # whether each document is the group's
    scope: Scope  # those of them within the span and the filters

    @property
    def documents(self) -> np.ndarray:
        return self.scope.chosen_documents


def written(name: str, values: Any) -> str:
    """A group as the option spells it."""
    several = isinstance(values, Iterable) and not isinstance(values, str)
    return str(Filter(str(name), tuple(sorted(map(str, values))) if several else (str(values),)))[1:-1]


def read(typed: str, values: list[str]) -> tuple[str, tuple[str, ...]]:
    """A group's name and values."""
    if typed not in values and (found := parse_filter(typed)):
        return found.column + "!" * found.negated, found.values
    return typed, (typed,) if typed in values else tuple(each.strip() for each in typed.split("|"))


def pair_of(corpus: Corpus, groups: tuple[Group, Group], unit: str | None) -> tuple[Pair, str]:
    """With the name of the unit, which is found from the metadata unless it is given."""
    first, second = sorted(groups, key=lambda group: group.documents.argmax())
    sides = np.select([first.documents, second.documents], [1, 0], -1)
    are_sets = [len(group.filter.values) > 1 for group in groups]
    if unit:
        is_document = unit.lower() == DOCUMENT and DOCUMENT not in corpus.columns
        column = None if is_document else corpus.column(unit)
    elif all(are_sets):
        column = first.filter.column
    else:  # from all their documents, so that a short span with one speaker a side keeps the unit
        column = unit_column(corpus, np.select([first.members, second.members], [1, 0], -1), first.filter.column)
        column = column or (first.filter.column if any(are_sets) else None)
    return Pair(sides, units_of(corpus, sides, column)), column or DOCUMENT
