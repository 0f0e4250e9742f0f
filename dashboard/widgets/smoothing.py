"""The Corpus page's trial of another smoothing."""

import streamlit as st

from dw2v_core.analyses.trajectory import Trajectory
from dw2v_core.model import library
from dw2v_core.model.model import Model
from dw2v_core.training.pipeline import resmoothed
from widgets import choice, models
from widgets.chart import chart
from widgets.controls import row
from widgets.messages import plain, progress_bar


def trial() -> None:
    name, model = choice.name(), models.current()
    if model.info and model.corpus is None:
        model.text("Trying another smoothing")
    if model.corpus is None or not model.manifest["penalties"]["tau"]:
        st.caption(plain(f"{name} has no smoothing to change. Pick a model trained with a smoothing method."))
        return
    st.caption(
        plain(f"Less smoothing follows events faster; more hides noise. Only the last step of {name} is repeated.")
    )
    with row():
        factor = st.select_slider(
            "Smoothing, against now", (0.1, 0.3, 3.0, 10.0), 0.3, format_func="× {:g}".format, key="factor", width=300
        )
        comparing = st.toggle("Compare", key="compare-smoothing")
    if not comparing:
        return
    with progress_bar("Solving again") as progress:
        other = resmoothed(model, factor, progress)
    request = Trajectory(word=models.word())
    places = st.columns(2)
    for place, label, each in zip(places, ("Now", f"× {factor:g}"), (model, other), strict=True):
        with place:
            st.markdown(f"**{label}** (smoothing weight τ = {each.manifest['penalties']['tau']:,.0f})")
            chart(request.answer(each).draw, f"smoothing-{label}")
    if st.button("Keep it as a new model", key="keep-smoothing"):
        st.session_state["kept-smoothing"] = library.add(Model(other), f"{name}-smoothing").name
        st.rerun()  # the lists of models are already drawn
    if kept := st.session_state.pop("kept-smoothing", None):
        st.success(plain(f"Saved as {kept}."))
