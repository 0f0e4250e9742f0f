"""The page's width and theme, which only the browser knows and label placing needs."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from dw2v_core.drawing.style import Screen

_REPORTER = """
export default function ({ data, setStateValue }) {
  let told = JSON.stringify(data), idleTicks = 0;
  const report = () => {
    const page = document.querySelector('[data-testid="stMainBlockContainer"]');
    const style = getComputedStyle(page);
    const width = page.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    const now = [Math.floor(width / 20) * 20, Number(style.color.match(/\\d+/)[0]) > 128];
    // Until the server has the measure, another run is still to come.
    const isKnown = JSON.stringify(now) === JSON.stringify(data);
    document.body.dataset.measured = isKnown;
    // A report can be lost on its way. The time makes Streamlit take a repeat for news.
    idleTicks = !isKnown && document.querySelector('[data-test-script-state=notRunning]') ? idleTicks + 1 : 0;
    if (JSON.stringify(now) !== told || idleTicks > 5) {
      [told, idleTicks] = [JSON.stringify(now), 0];
      setStateValue("page", [...now, Date.now()]);
    }
  };
  // Streamlit calls this again for new data without cleaning up, and the old timer would report for ever.
  clearInterval(window.viewportTimer);
  const timer = window.viewportTimer = setInterval(report, 400);
  report();
  return () => clearInterval(timer);
}
"""
_UNMEASURED = [900, False]


def measure() -> None:
    reporter = st.components.v2.component("viewport", js=_REPORTER)
    reported = st.session_state.get("viewport", {}).get("page")
    # Streamlit sometimes forgets a control's value between two runs, so the last measure stands in.
    known = reported[:2] if reported else st.session_state.get("measured", _UNMEASURED)
    reporter(key="viewport", data=known, on_page_change=lambda: None)
    st.session_state["measured"] = known


def screen(share: float = 1) -> Screen:
    """The style of a figure that takes this share of the page's width."""
    width, dark = st.session_state.get("measured", _UNMEASURED)
    pixels = int(min(max(width * share - 16 * (share < 1), 280), 4000))
    return Screen(pixels=pixels, dark_page=dark, font_size=10.5 if pixels > 560 else 9)


def is_wide() -> bool:
    return screen().pixels >= 860


def columns(*shares: float) -> list[DeltaGenerator]:
    """Side by side on a wide page, and one under another on a narrow one."""
    return list(st.columns(shares)) if is_wide() else [st.container() for _ in shares]
