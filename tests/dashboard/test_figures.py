"""Figures in Chromium, at any width, in either theme and under a finger."""

import itertools
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browsing import click_label, figure, running

_PAGE = """
import sys
sys.path.insert(0, {dashboard!r})
import streamlit as st
from dw2v_core.analyses.trajectory.analysis import Trajectory
from dw2v_core.model.opened import open_model
from widgets.chart import chart

st.set_page_config(layout="wide")
answer = st.cache_resource(lambda: Trajectory(word="apple").run(open_model({model!r})))()
chart(answer.draw, "map", lambda pick: st.session_state.update(pick=pick))
st.button("Close", on_click=lambda: st.session_state.update(pick=None))
pick = st.session_state.get("pick")
st.text(f"Picked: {{pick and pick.word}}.")
"""
_BOXES = "texts => texts.map(text => ({...text.getBoundingClientRect().toJSON(), text: text.textContent}))"
_LAID_OUT = """width => {
  const plot = document.querySelector('.js-plotly-plot'), drawn = plot?._fullLayout, box = plot?.parentElement;
  return drawn?.meta.width === width && drawn.width > innerWidth - 200 && drawn.width < innerWidth
    && Math.abs(drawn.height - box.clientHeight) < 2;
}"""
_PERIOD = "document.querySelector('.js-plotly-plot').data[2].text[0]"  # that which Play or the slider shows
_SCALES = (
    "plot => ['xaxis', 'yaxis'].map(name => plot._fullLayout[name]).map(axis => Math.abs(axis.l2p(1) - axis.l2p(0)))"
)


@pytest.fixture(scope="module")
def address(model, tmp_path_factory):
    home = tmp_path_factory.mktemp("figures")
    dashboard = Path(__file__).parents[2] / "dashboard"
    (home / "page.py").write_text(_PAGE.format(dashboard=str(dashboard), model=str(model.folder)))
    private = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.fileWatcherType=none"]
    with running(home, [sys.executable, "-m", "streamlit", "run", "page.py", *private], "--server.port") as served:
        yield served


def test_the_map_follows_the_width_and_the_theme(browser, address):
    with browser.new_page(color_scheme="dark") as page:
        page.goto(address)
        for width, layout in [(1280, 880), (390, 320), (700, 560), (1920, 880)]:
            page.set_viewport_size({"width": width, "height": 900})
            page.wait_for_function(_LAID_OUT, arg=layout)
            page.wait_for_timeout(300)
            boxes = page.locator(".textpoint text").evaluate_all(_BOXES)
            assert len(boxes) > 12 and all(0 <= box["left"] < box["right"] <= width for box in boxes)
            for one, other in itertools.combinations(boxes, 2):
                across = min(one["right"], other["right"]) - max(one["left"], other["left"])
                down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
                assert across <= 0 or down <= 4, (width, one["text"], other["text"])  # a box is taller than its letters
            across, down = page.locator(".js-plotly-plot").evaluate(_SCALES)
            assert across == pytest.approx(down, rel=0.02)
        ink = page.locator(".figure-title").evaluate("title => getComputedStyle(title).color")
        assert int(ink[4:].split(",")[0]) > 200
        expect(figure(page, "map").get_by_text("apple 2000", exact=True)).to_have_css("fill", ink)


def test_a_tap_picks_the_word_tapped(browser, address):
    with browser.new_page(viewport={"width": 390, "height": 900}, has_touch=True, is_mobile=True) as page:
        page.goto(address)
        page.wait_for_function(_LAID_OUT, arg=320)
        words = [text for text in page.locator(".textpoint text").all_text_contents() if text.isalpha()]
        for word in list(dict.fromkeys(words))[-4:]:
            page.wait_for_timeout(400)  # sooner is a double tap
            box = figure(page, "map").get_by_text(word, exact=True).last.bounding_box()
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            expect(page.get_by_text(f"Picked: {word}.")).to_be_visible()


def test_every_click_counts_during_play_and_on_the_same_word(browser, address):
    with browser.new_page(viewport={"width": 1280, "height": 900}) as page:
        page.goto(address)
        page.wait_for_function(_LAID_OUT, arg=880)
        word = [text for text in page.locator(".textpoint text").all_text_contents() if text.isalpha()][-1]
        for _ in range(2):
            start = page.evaluate(_PERIOD)
            page.locator(".updatemenu-button").click()
            page.wait_for_function(f"start => {_PERIOD} !== start", arg=start)
            click_label(page, "map", word)
            expect(page.get_by_text(f"Picked: {word}.")).to_be_visible()
            page.get_by_role("button", name="Close").click()
            expect(page.get_by_text("Picked: None.")).to_be_visible()


@pytest.mark.parametrize("pressed", [".nsewdrag", ".slider-rail-touch-rect", ".updatemenu-button"])
def test_a_press_stops_play_which_then_goes_on_to_the_end(browser, address, pressed):
    with browser.new_page(viewport={"width": 1280, "height": 900}) as page:
        page.goto(address)
        page.wait_for_function(_LAID_OUT, arg=880)
        page.locator(".updatemenu-button").click()
        page.wait_for_function(f"{_PERIOD} > '2000'")
        page.locator(pressed).click(force=True)
        page.wait_for_timeout(500)
        stopped_at = page.evaluate(_PERIOD)
        page.wait_for_timeout(1500)  # two frames
        assert page.evaluate(_PERIOD) == stopped_at < "2007"
        page.locator(".updatemenu-button").click()
        page.wait_for_function(f"{_PERIOD} === '2007'")
