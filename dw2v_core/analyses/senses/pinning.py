"""Tying a request to the senses as they now are, so that a saved figure, command or study gives the same ones."""

import contextlib
import dataclasses
from typing import Any, TypeVar

from dw2v_core.analyses.request import Request
from dw2v_core.analyses.senses.analysis import Senses
from dw2v_core.compute.work import Progress
from dw2v_core.errors import Dw2vError
from dw2v_core.following.follow import follow
from dw2v_core.model.opened import OpenModel
from dw2v_core.model.spelling import split_query
from dw2v_core.uses.query import OwnSense
from dw2v_core.uses.scope import Scope
from dw2v_core.word_senses.labels import kept

Kind = TypeVar("Kind", bound=Request)


def pin_senses(request: Kind, model: OpenModel, progress: Progress | None = None) -> Kind:
    """With a stamp on each sense that its queries follow, and on its own merges and names."""

    def pin(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(pin, value))
        if not (isinstance(value, str) and "#" in value):
            return value
        word, period = split_query(value, model, model.periods) if request.dates_queries else (value, None)
        with contextlib.suppress(Dw2vError):  # it is no query, or the analysis says what is wrong with it
            track = follow(Scope(model), word, progress)
            for step in track.steps:
                if isinstance(step, OwnSense) and step.stamp:
                    kept(step.stamp).keep()
            if track.sense is not None:
                return f"{track.query}, {period}" if period else str(track.query)
        return value

    fields = [each.name for each in dataclasses.fields(request) if not each.metadata.keys() & {"file", "content"}]
    pinned = {name: pin(getattr(request, name)) for name in fields}
    if isinstance(request, Senses) and (request.merge or request.names) and not request.stamp:
        pinned["stamp"] = request.sense_set(request.scope(model), progress).division.stamp
    if all(value == getattr(request, name) for name, value in pinned.items()):
        return request
    return dataclasses.replace(request, **pinned)
