"""The questions that a result leads to, as a row of links under it."""

import streamlit as st

from dw2v_core.analyses.changes.analysis import Changes
from dw2v_core.analyses.groups.analysis import Groups
from dw2v_core.analyses.passages import Passages
from dw2v_core.analyses.request import Followed
from dw2v_core.model.capabilities import Capability
from state import address, models
from widgets import groups, navigation, passages
from widgets.messages import plain


def questions(request: Followed | Changes) -> None:
    """About the request's first word, in the reader's scope."""
    model = models.current()
    track = request.tracks(request.scope(model))[0]
    word, column = passages.unfiltered(track.name, request), groups.telling_column(model, request.where)
    has_text, has_vectors = model.corpus is not None, track.id is not None or model.can(Capability.QUERY_VECTORS)
    can_move = has_vectors and len(model.period_range(request.start, request.end)) > 1
    offered = {
        "trajectory": ("How did it move?", has_vectors),
        "popularity": ("How common?", True),
        "equivalence": ("What stood in its place?", can_move),
        "senses": ("In which senses?", has_text and track.sense is None),
        "passages": ("On what evidence?", Passages.needs.met_by(model)),
        "groups": ("Who says it, and how?", bool(column)),
        "changes": ("Before and after?", can_move and has_text and model.pooled is not None),
    }
    own = {"groups": {"by": address.get("by") or column}}
    if isinstance(request, Groups):
        own["passages"] = groups.evidence(request)
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key="questions"):
        st.caption(plain(f"More on “{passages.label_of(word)}”"), width="content")
        for page, (question, can_answer) in offered.items():
            if can_answer and page != request.name:
                navigation.page_link(question, page, **passages.about(word) | own.get(page, {}))
