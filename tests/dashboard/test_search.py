"""The one search box, and the header that holds it."""

import pytest
from playwright.sync_api import expect

from browsing import figure, shows


@pytest.mark.parametrize("page", ["", "trajectory", "popularity", "equivalence", "compare"])
def test_words_with_commas_are_compared(visit, page):
    tab = visit(page).enter("text_input", "word", "apple, violin, anchor")
    figure = tab.app.get("plotly_chart")[-1 if page else 0].proto.spec
    assert [word for word in ("apple", "violin", "anchor") if word not in figure] == []
    assert "takes one word" not in tab.text


def test_a_page_for_one_word_takes_the_first_and_keeps_the_others(visit):
    tab = visit("popularity?word=violin&also=apple&also=anchor")
    assert tab.app.text_input(key="word").value == "violin, apple, anchor"
    tab.follow("Passages")
    assert {match for match, _ in tab.quoted()} == {"violin"}
    assert "shows the first: “violin”" in tab.text
    assert set(tab.follow("Popularity").table("table-popularity")["word"]) == {"violin", "apple", "anchor"}


def test_editing_an_old_address_drops_its_further_words(visit):
    assert visit("popularity?word=violin&also=apple").enter("text_input", "word", "barn").address == {"word": "barn"}


def test_each_entry_may_be_a_query_or_have_a_period(visit):
    tab = visit('popularity?word=viol*, apple, 2003, anchor -"ship, sail", pear-2001')
    assert len(set(tab.table("table-popularity")["word"]) - {"apple", "pear"}) == 2
    assert not [each for each in tab.app.warning if "vocabulary" in each.value]


def test_leaving_out_uses_keeps_a_words_period(visit):
    tab = visit("equivalence?word=apple-2001")
    tab.app.text_input(key="excluded").set_value("pear")
    assert tab.press("exclude-uses").address["word"] == "apple -pear@2001"
    assert tab.app.get("plotly_chart")
    assert "excluded" not in [each.key for each in tab.go("equivalence?model=headlines&word=obama-2015").app.text_input]


def test_the_last_entry_is_completed_as_it_is_typed(page, app):
    page.goto(f"{app}/popularity?word=apple")
    shows(page, "popularity", "apple")
    box = page.locator(".st-key-word input")
    box.click()
    box.press("End")
    box.press_sequentially(", Viol")
    expect(page.locator(f"#{box.get_attribute('list')} option")).to_have_attribute("value", "apple, violin")


def test_on_a_phone_the_menu_closes_after_a_tap(page, app):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{app}/trajectory?word=apple")
    shows(page, "trajectory", "apple")
    page.get_by_test_id("stExpandSidebarButton").click()
    link = page.locator(".st-key-menu").get_by_role("link", name="Popularity")
    link.click()
    shows(page, "popularity", "apple")
    expect(link).not_to_be_in_viewport()


@pytest.mark.parametrize("name", ["trajectory", "popularity", "equivalence"])
def test_the_whole_figure_is_in_view_on_a_laptop(page, app, name):
    page.set_viewport_size({"width": 1366, "height": 680})
    page.goto(f"{app}/{name}?model=headlines&word=amazon")
    shows(page, name, "amazon")
    drawing = figure(page, name).get_by_test_id("stPlotlyChart").bounding_box()
    assert drawing["y"] + drawing["height"] <= 680
