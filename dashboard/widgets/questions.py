"""The questions that a result leads to, as a row of links under it."""

from collections.abc import Collection

import streamlit as st

from dw2v_core.analyses.changes import Changes
from dw2v_core.analyses.equivalence import Equivalence
from dw2v_core.analyses.groups import Groups
from dw2v_core.analyses.passages import Passages
from dw2v_core.analyses.popularity import Popularity
from dw2v_core.analyses.request import Followed
from dw2v_core.analyses.senses import Senses
from dw2v_core.analyses.trajectory import Trajectory
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.track import Track
from dw2v_core.uses.vectors import can_solve
from widgets import address, groups, models, navigation, passages
from widgets.messages import plain

_QUESTIONS: dict[type[Followed | Changes], str] = {
    Trajectory: "How did it move?",
    Popularity: "How common?",
    Equivalence: "What stood in its place?",
    Senses: "In which senses?",
    Passages: "On what evidence?",
    Groups: "Who says it, and how?",
    Changes: "Before and after?",
}


def questions(request: Followed | Changes, *, linked: Collection[type] = ()) -> None:
    """About the request's first word, in the reader's scope. The page has its own way to those `linked`."""
    model = models.current()
    track = request.tracks(model)[0]
    word = passages.unfiltered(track.name, request)
    offered = [kind for kind in _answerable(model, track, request) if kind not in (type(request), *linked)]
    if not offered:
        return
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="questions"):
        st.caption(plain(f"More on “{word}”"), width="content")
        for kind in offered:
            own = groups.evidence(request) if kind is Passages and isinstance(request, Groups) else {}
            if kind is Groups and not address.get("by"):
                own = {"by": groups.telling_column(model, request.where)}
            page = kind.__name__.lower()
            navigation.page_link(_QUESTIONS[kind], page, f"question-{page}", **passages.about(word) | own)


def _answerable(model: OpenModel, track: Track, request: Followed | Changes) -> list[type[Followed | Changes]]:
    has_text, has_vectors = model.corpus is not None, track.id is not None or can_solve(model)
    has_span = len(model.period_range(request.start, request.end)) > 1
    can = {
        Trajectory: has_vectors,
        Popularity: True,
        Equivalence: has_vectors and has_span,
        Senses: has_text and track.sense is None,
        Passages: has_text,
        Groups: bool(groups.telling_column(model, request.where)),
        Changes: has_span and has_vectors and has_text and model.pooled is not None,
    }
    return [kind for kind in _QUESTIONS if can[kind]]
