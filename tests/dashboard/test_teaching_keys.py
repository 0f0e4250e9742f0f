"""Labelling lines in Chromium, faster than the page can follow."""

import msgspec
import pytest
import streamlit as st
from playwright.sync_api import expect
from sharing import give_headlines
from visiting import Tab

from browsing import STILL, serving, settle
from dw2v_core.config.installation import MODELS_VARIABLE
from dw2v_core.study import file

NAMES = ["violin", "anchor", "barn", "other"]
PAGE = "senses?word=violin|anchor|barn"
# Before the page's own listeners: each key, with the line that was on top when it was pressed.
WATCH = """window.pressed = [];
addEventListener("keydown", event => {
  const button = document.querySelector(".st-key-line-0 :is([class*=st-key-label-], [class*=st-key-check-])");
  pressed.push([button?.className.match(/st-key-(?:label|check)-([^-]+)/)[1], event.key]);
}, true)"""


@pytest.fixture(scope="module")
def server(model, tmp_path_factory):
    home = tmp_path_factory.mktemp("teaching")
    model.save(home / "models" / "planted")
    with serving(give_headlines(home), "planted") as address:
        yield home, address


@pytest.fixture
def labelling(server, page, monkeypatch):
    """Opens a tab of three seeded senses, and gives a function for the labels added since."""
    home, address = server
    monkeypatch.setenv("DW2V_HOME", str(home))
    monkeypatch.setattr(st, "get_option", {"server.address": "127.0.0.1"}.get)
    monkeypatch.setenv(MODELS_VARIABLE, str(home / "models" / "planted"))
    file.default_path().unlink(missing_ok=True)
    seeding = Tab(PAGE)
    for name in NAMES[:3]:
        seeding.app.text_input(key="new-sense").set_value(name)
        seeding.app.text_input(key="new-seed").set_value(name)
        seeding.press("add")

    def labels():
        (record,) = msgspec.to_builtins(file.read(file.default_path()).senses)
        return record["examples"] | record["checks"]

    def open_tab(tab):
        seeds = labels()
        page.add_init_script(WATCH)
        page.goto(f"{address}/{PAGE}&tab={tab}")
        expect(page.locator(".st-key-line-0 button").first).to_be_visible()
        ready(page)
        return lambda: dict(labels().items() - seeds.items())

    return open_tab


def ready(page):
    settle(page)
    page.wait_for_function(STILL)


def saved(page, count):
    expect(page.get_by_text(f"{24 + count} saved").first).to_be_visible()
    ready(page)


@pytest.mark.parametrize("tab", ["Teach", "Check"])
def test_a_quick_key_labels_the_line_on_top_once_or_does_nothing(labelling, page, tab):
    added = labelling(tab)
    for gap in (600, 150, 0):
        before = added()
        for key in "1234":
            page.keyboard.press(key)
            page.wait_for_timeout(gap)  # the reader's pace, not a wait for the page
        expect(page.get_by_text(f"{24 + len(before)} saved")).to_have_count(0)
        ready(page)
        pressed = [(use, NAMES[int(key) - 1]) for use, key in page.evaluate("pressed.splice(0)")]
        new = added().items() - before.items()
        assert pressed[0] in new and new <= set(pressed)
        assert before.items() <= added().items()


def test_a_held_key_labels_one_line_and_the_next_key_the_next(labelling, page):
    added = labelling("Teach")
    page.keyboard.press("9")  # no sense has it
    page.keyboard.down("1")
    saved(page, 1)
    page.keyboard.down("1")  # a repeat
    page.keyboard.up("1")
    page.keyboard.press("2")
    saved(page, 2)
    assert sorted(added().values()) == ["anchor", "violin"]


def test_a_line_that_has_just_appeared_takes_no_key_or_click(labelling, page):
    added = labelling("Check")
    slow = page.add_style_tag(content=".st-key-line-0 .stButton { animation-duration: 1000s !important }")
    page.evaluate(
        "document.getAnimations().filter(each => each.animationName == 'arrive').forEach(each => each.finish())"
    )
    page.keyboard.press("1")
    expect(page.get_by_text("1 of 100 random lines")).to_be_visible()
    settle(page)
    box = page.locator(".st-key-line-0 button").first.bounding_box()
    page.mouse.click(box["x"] + 5, box["y"] + 5)
    page.keyboard.press("2")
    slow.evaluate("each => each.remove()")
    ready(page)
    page.keyboard.press("3")
    saved(page, 2)
    assert sorted(added().values()) == ["barn", "violin"]
