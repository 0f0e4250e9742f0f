"""The paper's idea on one word: the same text trained in three ways, with a slider for τ."""

import streamlit as st

from dw2v_core.analyses import smoothing
from dw2v_core.analyses.result import Result
from dw2v_core.config.installation import BUILT_IN
from dw2v_core.drawing import export, tables
from dw2v_core.drawing.style import Print
from dw2v_core.model import summary
from dw2v_core.model.opened import OpenModel
from state import address, choice, models
from widgets import access, exports
from widgets.chart import chart
from widgets.controls import row, select, text
from widgets.messages import explained, plain, progress_bar

_STOPS = {"static" if each == smoothing.STATIC else f"{each:g}": each for each in smoothing.FACTORS}


def show() -> None:
    st.subheader("The idea on one word", anchor="idea")
    st.markdown(
        "The same text is trained in three ways. **Procrustes** trains each period alone and then rotates it onto the "
        "one before. The paper's **joint model** trains all periods at once, and a penalty τ ties each vector to the "
        "next period's. **Our default** sets the strength of that tie for each word, and makes it stronger where the "
        "word has few occurrences."
    )
    with st.container(key="idea"), explained():
        name = choice.name() if models.current().corpus else BUILT_IN
        if model := _ready_model(name):
            _compare(name, model)


def _ready_model(name: str) -> OpenModel | None:
    """The model whose text is compared, once the reader has asked for the training or it is in the cache."""
    model = models.named(name) if name in st.session_state["folders"] else None
    if model and (st.session_state.get("idea-asked") == name or smoothing.is_trained(model, 1)):
        return model
    if access.read_only():
        st.info("This comparison needs training, which a shared app does not start. Its owner can run it once first.")
    elif st.button(plain(f"Train the three on {name}"), "idea-train", type="primary"):
        st.session_state["idea-asked"] = name if model else choice.train_built_in()
        st.rerun()
    return None


def _compare(name: str, model: OpenModel) -> None:
    st.caption(
        plain(
            f"All three use the text of {name}, with at most {smoothing.DIMENSIONS} dimensions as in the paper. "
            "Procrustes has no τ. To use other text, pick a model that has its text in the sidebar."
        )
    )
    example = models.first_example(model)
    with row(gap="medium"):
        word = text("idea_word", "Word", placeholder=example, width=200) or example
        stop = address.get("idea_tau") if address.get("idea_tau") in _STOPS else "1"
        label = "Smoothing τ, as a multiple of each method's default"
        address.bound(st.select_slider, label, list(_STOPS), key="idea_tau", shows=stop, width=420)
    factor = _STOPS[stop]
    if access.read_only() and not smoothing.is_trained(model, factor):
        st.info("This τ has not been trained, and a shared app starts no training. Move the slider back to 1.")
        return
    with progress_bar("Training, once for each τ") as progress:
        trained = smoothing.train_methods(model, factor, progress)
    _figure(
        model, model.recent(("idea", factor, word), lambda: smoothing.compare_paths(trained, word)), "idea-paths", stop
    )
    st.markdown(
        "**Compare the mean steps**, the cosine distances from one period to the next. A period alone has little text, "
        "so its vector is noisy, and no rotation removes the noise: the Procrustes path jumps about even for a word "
        "that kept its meaning. Noise lengthens its distance from first to last too. Move τ to 0, and the other two "
        "jump as well.\n\n**Too much smoothing hides real change.** Move τ up, and the distance from first to last "
        "shrinks with the steps, while a sudden change spreads into the periods around it. A static model has no steps "
        "and no history, so the smallest step is not the best model. Scores on known answers decide that."
    )
    period = select("idea_period", "Find its equivalents, from", model.periods, placeholder="its peak", width=200)
    found = model.recent(("idea", factor, word, period), lambda: smoothing.compare_equivalents(trained, word, period))
    _figure(model, found, "idea-equivalents", stop)
    count = len(model.periods)
    for place, each in zip(st.columns(len(trained)), tables.records(found.tables["changes"]), strict=True):
        place.markdown(
            f"**{each['method']}** changes its answer at {each['changes']} of {count - 1} steps, and gives the word "
            f"itself in {each['itself']} of {count} periods."
        )
    st.markdown(
        "An answer that changes at nearly every step is usually noise. With too much smoothing, the answer is the word "
        "itself in every period in which it occurs, and other words that played its role are missed. Our default also "
        "reranks its answers, so that they can differ from the nearest word."
    )


def _figure(model: OpenModel, answer: Result, key: str, stop: str) -> None:
    """A saved figure has no slider beside it, so its last line states the smoothing."""

    def file(kind: str) -> bytes:
        if kind not in export.FORMATS:
            return tables.export_table(answer.data, kind)
        style = Print(credit=f"{summary.source_of(model)}. Smoothing τ, as a multiple of the default: {stop}.")
        return export.export_figure(answer.draw(style), kind, style.dpi)

    chart(answer.draw, key)
    exports.downloads("Export", export.FORMATS | tables.FORMATS, file, key)
