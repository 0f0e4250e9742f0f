import io
import itertools
import re
from urllib.parse import quote
from xml.etree import ElementTree

import pandas as pd
import pytest
from PIL import Image
from playwright.sync_api import expect

from browsing import choose, click_label, download, figure, settle, shows, type_in, unfolded
from planted import AWKWARD, TOPICS


def test_the_word_follows_from_page_to_page(page, app):
    page.goto(f"{app}/trajectory?word=violin")
    shows(page, "trajectory", "violin, 2000–2007")
    page.get_by_role("link", name="Popularity").click()
    shows(page, "popularity", "Popularity of violin")
    type_in(page, "word", " Apple ")
    shows(page, "popularity", "Popularity of apple")
    page.get_by_role("link", name="Equivalence").click()
    shows(page, "equivalence", "apple, 200")


def test_picked_years_survive_a_reload(page, app):
    page.goto(f"{app}/equivalence?word=bruno")
    shows(page, "equivalence", "bruno, 200")
    choose(page, "period", "2006")
    choose(page, "end", "2005")
    with unfolded(page):
        type_in(page, "exclude", "president")
    expect(page).to_have_url(re.compile("exclude=president"))
    page.reload()
    shows(page, "equivalence", "bruno, 2006")
    runs = pd.read_csv(io.BytesIO(download(page, "equivalence-csv")))
    assert runs[["periods", "word"]].to_numpy().tolist() == [["2000–2003", "alden"], ["2004–2005", "bruno"]]


def test_a_click_on_a_neighbour_offers_its_passages_and_trajectory(page, app):
    page.goto(f"{app}/trajectory?word=apple")
    shows(page, "trajectory", "apple, 2000–2007")
    word = next(
        text for text in figure(page, "trajectory").locator("text").all_text_contents() if text in TOPICS["computer"]
    )
    click_label(page, "trajectory", word)
    expect(page.locator(".st-key-picked mark").first).to_have_text(word)
    page.locator(".st-key-follow button").click()
    shows(page, "trajectory", f"{word}, 2000–2007")


def test_every_export_opens(page, app, tmp_path):
    page.goto(f"{app}/trajectory?word=apple&play=true")
    shows(page, "trajectory", "apple, 2000–2007")
    texts = [node.text for node in ElementTree.fromstring(download(page, "trajectory-svg")).iterfind(".//{*}text")]
    assert {"apple 2000", "apple 2007"} <= set(texts)
    assert download(page, "trajectory-pdf").startswith(b"%PDF")
    assert Image.open(io.BytesIO(download(page, "trajectory-png"))).width == 3000
    assert b"apple & 2000 & " in download(page, "table-neighbors-tex")
    assert len(pd.read_csv(io.BytesIO(download(page, "table-neighbors-full-csv")))) == 8 * 5
    (tmp_path / "figure.html").write_bytes(download(page, "trajectory-html"))
    page.goto((tmp_path / "figure.html").as_uri())
    page.get_by_text("Play").click()
    expect(page.locator(".slider-group > .slider-label")).to_have_text("2007")


@pytest.mark.parametrize("width", [1280, 800])
def test_labels_neither_overlap_nor_clip(page, app, width):
    page.set_viewport_size({"width": width, "height": 1000})
    page.goto(f"{app}/trajectory?model=sotu&word=security")
    shows(page, "trajectory", "security, 1790s–2020s")
    settle(page, quiet=500)  # longer than the page takes to notice its width
    frame = figure(page, "trajectory").bounding_box()
    boxes = figure(page, "trajectory").locator("text").evaluate_all("all => all.map(t => t.getBoundingClientRect())")
    assert len(boxes) > 25
    assert all(frame["x"] <= box["left"] and box["right"] <= min(frame["x"] + frame["width"], width) for box in boxes)
    for one, other in itertools.combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert across <= 0 or down <= 3  # a line's box is taller than its letters


def test_a_stop_word_is_followed_and_an_unknown_word_gets_spellings(page, app):
    page.goto(f"{app}/trajectory?word=the")
    expect(page.get_by_text("“the” has")).to_be_visible()  # a stop word is followed from the text
    expect(page.locator("mark").first).to_have_text("the", ignore_case=True)
    type_in(page, "word", "violn")
    page.get_by_role("button", name="violin").click()
    shows(page, "trajectory", "violin, 2000–2007")


@pytest.mark.parametrize("word", AWKWARD)
def test_awkward_words_stay_text(page, app, word):
    page.goto(f"{app}/trajectory?word={quote(word)}")
    expect(page.get_by_test_id("stAlert")).to_contain_text(f"“{word}”")
    page.goto(f"{app}/trajectory?model=awkward&word={quote(word)}")
    shows(page, "trajectory", f"{word}, 2000–2007")
    expect(page.locator("mark").first).to_have_text(word)
    assert page.get_by_test_id("stMain").locator("img, b, .katex").count() == 0


def test_a_url_cannot_open_a_folder(page, app, awkward_model):
    page.goto(f"{app}/trajectory?model={quote(str(awkward_model.folder))}&word=pear")
    shows(page, "trajectory", "pear, 2000–2007")  # the awkward model has no pear
    settle(page)
