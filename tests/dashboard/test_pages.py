"""The pages beyond the main three, in Chromium."""

import io
import re
import zipfile

import pytest
from PIL import Image
from playwright.sync_api import expect

from browsing import choose, click_label, download, settle, shows, type_in


def test_a_change_leads_to_passages_on_both_sides_and_to_its_trajectory(page, app):
    page.goto(f"{app}/changes?model=planted")
    expect(page.get_by_text("The use of “apple” changed from 2004 on").first).to_be_visible()
    expect(page.locator(".st-key-picked")).to_contain_text("Before, 2000–2003")
    type_in(page, "word", "violin")
    expect(page.get_by_text("“violin” shows no unusual change").first).to_be_visible()
    page.locator(".st-key-follow button").click()
    shows(page, "trajectory", "violin, 2000–2007")
    assert "model=planted" in page.url


def test_the_list_fits_outlasts_a_typo_and_sets_formula_aside(page, app):
    page.goto(f"{app}/changes?model=sotu&word=enrgy")
    expect(page.get_by_text("Did you mean")).to_be_visible()
    expect(page.get_by_text(re.compile(r"Set aside: \d+ of kind formula\.$"))).to_be_visible()
    settle(page)
    grid = page.locator(".st-key-table-changes .dvn-scroller")
    assert grid.evaluate("grid => grid.scrollWidth - grid.clientWidth") <= 1
    page.goto(f"{app}/changes?model=sotu&kind=arrival")
    expect(page.get_by_text("It has too few earlier uses to test")).to_be_visible()


def click_row(page, name, row):
    grid, place = page.locator(f".st-key-table-{name} .dvn-scroller"), {"x": 40, "y": 35 * row + 52}
    grid.hover(position=place)
    page.wait_for_timeout(200)  # the grid takes a click only on the cell that it knows to be under the mouse
    grid.click(position=place, delay=50)
    settle(page)


def test_a_typed_word_replaces_the_verdict_of_a_clicked_row(page, app):
    page.goto(f"{app}/changes?model=planted")
    verdict = page.get_by_test_id("stAlert").filter(has_text="“apple”")
    expect(verdict).to_be_visible()
    settle(page)
    click_row(page, "changes", 2)
    expect(verdict).to_have_count(0)
    type_in(page, "word", "apple")
    expect(verdict).to_be_visible()


def test_the_later_click_on_a_keyword_wins_and_a_hyphenated_one_has_passages(page, app):
    page.goto(f"{app}/keywords?model=sotu&of=Your+own+text")
    settle(page)
    page.locator("textarea").fill("The navy has a fleet. " * 3 + "The secretary-general and the navy.")
    page.locator("textarea").press("Control+Enter")
    shows(page, "keywords", "secretary-general")
    marked = page.locator(".st-key-picked mark").first
    click_label(page, "keywords", "secretary-general")
    expect(marked).to_have_text(re.compile("secretary.general", re.IGNORECASE))
    settle(page)
    click_row(page, "keywords", 0)
    expect(marked).to_have_text(re.compile("navy|fleet", re.IGNORECASE))


def test_a_periods_last_document_can_be_chosen(page, app):
    page.goto(f"{app}/keywords?model=planted&of=A+document")
    settle(page)
    type_in(page, "first", "360")
    expect(page.locator(".st-key-document input")).to_have_value(re.compile(r"^360\. "))
    shows(page, "keywords", "Keywords of")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("trajectory", "apple, 1997–2021"),
        ("popularity", "apple"),
        ("equivalence", "Equivalents through time"),
        ("changes", "Untested"),
        ("compare", "Distance from itself"),
        ("keywords", "dw2v download nyt"),
        ("evaluation", "test set"),
        ("corpus", "dw2v download nyt"),
    ],
)
def test_every_page_works_on_the_headlines_or_points_to_their_text(page, app, path, text):
    page.goto(f"{app}/{path}?model=headlines&word=apple")
    expect(page.get_by_test_id("stMain")).to_contain_text(text)
    settle(page)


def test_a_print_format_reaches_the_zip(page, app):
    page.goto(f"{app}/trajectory?model=sotu&word=security")
    shows(page, "trajectory", "security, 1790s–2020s")
    page.get_by_text("Format for print").click()
    choose(page, "size-trajectory", "One column, 3.5 in")
    expect(page.locator("code")).to_contain_text("--size=one-column")
    archive = zipfile.ZipFile(io.BytesIO(download(page, "trajectory-zip")))
    assert Image.open(archive.open("figure.png")).width == 1050
    assert b"dw2v figure sotu trajectory --size=one-column -o figure.svg -- security" in archive.read("command.sh")


def test_a_gallery_exhibit_opens_in_its_own_page(page, app):
    page.goto(f"{app}/gallery?model=sotu")
    settle(page)
    page.get_by_text("This model's own words").click()
    settle(page)
    shows(page, "Table-2-0", "terrorists, 2000s")
    page.locator(".st-key-edit-Table-2-0 button").click()
    shows(page, "equivalence", "communist, 1950s")
    expect(page.locator("h1")).to_be_in_viewport()
    page.reload()
    shows(page, "equivalence", "communist, 1950s")


def test_a_keyword_leads_to_its_passages_and_pasted_text_stays_text(page, app):
    page.goto(f"{app}/keywords?model=sotu")
    shows(page, "keyword-timeline", "1860s")
    click_label(page, "keyword-timeline", "rebellion")
    expect(page.locator(".st-key-picked mark").first).to_have_text("rebellion", ignore_case=True)
    page.get_by_text("Your own text").click()
    page.locator("textarea").fill("The <b>national</b> bank and ![](x) the national debt.")
    page.locator("textarea").press("Control+Enter")
    expect(page.locator(".marked")).to_have_text("The <b>national</b> bank and ![](x) the national debt.")
    expect(page.locator(".marked mark").first).to_have_text("national")


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("trajectory", "needs the original text"),
        ("popularity", "no counts"),
        ("equivalence", "Equivalents through time"),
        ("changes", "Untested"),
        ("compare", "Distance from itself"),
        ("keywords", "needs the original text"),
        ("gallery", "Table 3"),
        ("corpus", "no smoothing to change"),
    ],
)
def test_every_page_works_on_imported_vectors_or_says_what_they_lack(page, app, path, text):
    page.goto(f"{app}/{path}?model=imported&word=apple" + "&whose=This+model's+own+words" * (path == "gallery"))
    expect(page.get_by_test_id("stMain")).to_contain_text(text)
    settle(page)
