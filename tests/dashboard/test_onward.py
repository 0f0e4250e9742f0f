"""What every page shares: the questions under a result, and the controls folded under More."""

from urllib.parse import parse_qs, urlparse

import pytest
from playwright.sync_api import expect

from browsing import click_label, figure, settle, shows, type_in, unfolded
from planted import TOPICS


def asked(page):
    return parse_qs(urlparse(page.url).query)


def questions(page):
    return page.locator(".st-key-onward button:visible")


def test_each_question_carries_the_word_filter_and_span(page, app):
    carried = {"model": ["sotu"], "word": ["tax"], "where": ["party=Republican"], "start": ["1950s"]}
    page.goto(f"{app}/equivalence?model=sotu&word=tax-1985&where=party=Republican&start=1950s&top=2")
    for question, title in {
        "In which senses?": "Senses",
        "On what evidence?": "Passages",
        "Who says it, and how?": "Groups",
        "How common?": "Popularity",
        "How did it move?": "Trajectory",
        "Before and after?": "Changes",
        "What stood in its place?": "Equivalence",
    }.items():
        settle(page)
        page.get_by_role("button", name=question).click()
        expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
        settle(page)
        assert asked(page) == carried | ({"by": ["president"]} if title == "Groups" else {})


def test_only_what_the_model_can_answer_is_offered(page, app):
    page.goto(f"{app}/popularity?model=imported&word=apple")
    expect(questions(page)).to_have_text(["How did it move?", "What stood in its place?"])
    page.goto(f"{app}/popularity?word=apple%231&start=2001&end=2001")
    expect(questions(page)).to_have_text(["How did it move?", "Who says it, and how?"])


@pytest.mark.parametrize(
    ("address", "named"),
    [
        ("trajectory?word=apple&projection=PCA&neighbors=3", "Neighbours, Map"),
        ("equivalence?word=apple&targets=2001&exclude=pear", "Periods to search, Words to skip"),
        ("groups?word=apple&unit=document", "Count as one voice"),
        ("changes?ends_only=true", "First and last period alone"),
    ],
)
def test_more_names_what_the_address_set(page, app, address, named):
    page.goto(f"{app}/{address}")
    expect(page.locator(".st-key-more")).to_contain_text(f"Set: {named}")
    page.goto(f"{app}/{address.partition('?')[0]}?word=apple")
    settle(page)
    expect(page.locator(".st-key-more")).not_to_contain_text("Set:")


def test_a_folded_control_lasts_while_closed_and_comes_back_with_back(page, app):
    more = page.locator(".st-key-more")
    page.goto(f"{app}/trajectory?word=apple")
    with unfolded(page):
        type_in(page, "neighbors", "2")
    type_in(page, "word", "violin")
    shows(page, "trajectory", "violin, 2000")
    expect(more).to_contain_text("Set: Neighbours")
    page.get_by_role("button", name="All its passages").click()
    shows(page, "passages", "violin")
    page.get_by_role("button", name="How did it move?").click()
    shows(page, "trajectory", "violin, 2000")
    type_in(page, "word", "pear")
    shows(page, "trajectory", "pear, 2000")
    expect(more).not_to_contain_text("Set:")
    while "neighbors" not in asked(page):
        page.go_back()
        settle(page)
    type_in(page, "word", "plum")
    shows(page, "trajectory", "plum, 2000")
    expect(more).to_contain_text("Set: Neighbours")
    assert asked(page) == {"word": ["plum"], "neighbors": ["2"]}


def test_the_word_reaches_the_address_after_a_page_without_one(page, app):
    page.goto(f"{app}/evaluation?word=apple")
    settle(page)
    expect(page.locator(".st-key-word")).to_be_hidden()
    page.get_by_role("link", name="Trajectory").click()
    shows(page, "trajectory", "apple, 2000")
    type_in(page, "word", "pear")
    shows(page, "trajectory", "pear, 2000")
    assert asked(page) == {"word": ["pear"]}


def test_a_jump_within_a_page_resets_a_folded_control(page, app):
    page.goto(f"{app}/trajectory?word=apple")
    with unfolded(page):
        type_in(page, "neighbors", "2")
    word = next(
        each for each in figure(page, "trajectory").locator("text").all_text_contents() if each in TOPICS["computer"]
    )
    click_label(page, "trajectory", word)
    page.locator(".st-key-follow button").click()
    shows(page, "trajectory", f"{word}, 2000")
    type_in(page, "word", "pear")
    shows(page, "trajectory", "pear, 2000")
    expect(page.locator(".st-key-more")).not_to_contain_text("Set:")
    assert asked(page) == {"word": ["pear"]}
