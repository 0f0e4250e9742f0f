"""The Corpus page's trial of another smoothing."""

import streamlit as st

from dw2v_core.analyses.trajectory.analysis import Trajectory
from dw2v_core.model import library
from dw2v_core.model.model import Model
from dw2v_core.model.opened import OpenModel
from dw2v_core.training.pipeline import resmoothed
from state import choice, models
from widgets import navigation, search
from widgets.chart import chart
from widgets.controls import row, select
from widgets.messages import plain, progress_bar

_FACTORS = (0.1, 0.3, 3, 10)


def trial() -> None:
    name, model = choice.name(), models.current()
    if model.facts and model.corpus is None:
        model.text("Trying another smoothing")
    if model.corpus is None or not model.manifest.penalties.tau:
        st.caption(plain(f"{name} has no smoothing to change. Pick a model trained with a smoothing method."))
        return
    st.caption(
        plain(f"Less smoothing follows events faster; more hides noise. Only the last step of {name} is repeated.")
    )
    with row():
        factor = select("factor", "Smoothing, against now", _FACTORS, format_func="× {:g}".format, width=200)
        if factor is None:
            return
        search.box()
        keeping = st.container(width="content")
    with progress_bar("Solving again") as progress:
        other = resmoothed(model, factor, progress)
    with keeping:
        _keep(other, f"{name}-smoothing")
    request = Trajectory(word=models.word())
    for place, label, each in zip(st.columns(2), ("Now", f"× {factor:g}"), (model, other), strict=True):
        with place:
            st.markdown(f"**{label}** (smoothing weight τ = {each.manifest.penalties.tau:,.0f})")
            chart(request.run(each).draw, "smoothing-now" if each is model else "smoothing-other")


def _keep(model: OpenModel, hint: str) -> None:
    """A button that saves the model, and once it is saved, the way to it."""
    if saved := library.holding(model.manifest.key):
        label = plain(f"Saved as {saved.name}: open it")
        navigation.page_link(label, "trajectory", **choice.switched(saved.name))
    elif st.button("Keep it as a new model", key="keep-smoothing"):
        library.add(Model(model), hint)
        st.rerun()  # the lists of models are already drawn
