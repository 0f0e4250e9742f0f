"""Groups of documents: how one is typed, and how two are paired for the test."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from dw2v_core.analyses.groups.distance import Pair
from dw2v_core.analyses.groups.units import DOCUMENT, unit_column, units_of
from dw2v_core.corpus.store import Corpus
from dw2v_core.errors import Dw2vError
from dw2v_core.uses.query import Filter, parse_filter
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.search import documents_where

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
    if typed not in values and (found := parse_filter(typed)) and found.sign == "=":
        return found.column + "!" * found.negated, found.values
    return typed, (typed,) if typed in values else tuple(each.strip() for each in typed.split("|"))


def as_typed(groups: Any) -> tuple[str, ...]:
    """Python may give the groups as a dict of names and values."""
    return tuple(itertools.starmap(written, groups.items())) if isinstance(groups, Mapping) else groups


def groups_of(scope: Scope, by: str, asked: list[tuple[str, tuple[str, ...]]]) -> list[Group]:
    """From each one's name and values. No document may be in two."""
    corpus, groups = scope.model.text("Comparing groups"), []
    codes, values = corpus.metadata(by)
    for name, members in asked:
        passes, spelled = documents_where(corpus, Filter(by, members))
        groups.append(Group(name, spelled, passes, scope.with_filters(spelled)))
    for one, other in itertools.combinations(groups, 2):
        if (both := one.documents & other.documents).any():
            raise Dw2vError(f"{values[codes[both.argmax()]]} is in both {one.name} and {other.name}. Keep it in one.")
    return groups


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
