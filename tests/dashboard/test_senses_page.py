from urllib.parse import parse_qs, urlparse

import pytest
from playwright.sync_api import expect

import dw2v_core as dw2v
from browsing import click_label, figure, settle, shows, type_in


def asked(page):
    return parse_qs(urlparse(page.url).query)


def test_trajectory_leads_to_senses_whose_bands_and_links_give_one_sense(page, app, model):
    first = dw2v.plot.senses(model, "apple").tables["senses"].iloc[0]
    own, other = ("fruit", "computer") if first["appears"] == "2000" else ("computer", "fruit")
    page.goto(f"{app}/trajectory?word=apple")
    settle(page)
    page.get_by_role("button", name="See its 2 senses").click()
    shows(page, "senses", "rose from 0%")
    expect(page.locator(".st-key-sense-1")).to_contain_text(first["nearest"])
    click_label(page, "senses", f"1. {first['label']}", 0.4)
    expect(page.locator(".st-key-picked")).to_contain_text(f"section: {own}")
    expect(page.locator(".st-key-picked")).not_to_contain_text(f"section: {other}")
    page.locator(".st-key-trajectory-of-1 button").first.click()
    shows(page, "trajectory", "apple#1")
    expect(page.locator(".st-key-lead-to-senses")).to_have_count(0)


def test_merges_and_names_are_in_the_address_and_do_not_pass_to_another_word(page, app):
    page.goto(f"{app}/senses?word=violin|anchor|barn&k=3&names=1=first")
    shows(page, "senses", "1. first")
    page.get_by_role("button", name="Merge and rename").click()
    type_in(page, "sense-name-3", "<b>a, b</b>")
    shows(page, "senses", "3. <b>a, b</b>")
    page.locator(".st-key-sense-merge-2 input").click()
    page.get_by_role("option", name="3. <b>a, b</b>").click()
    shows(page, "senses", "2. <b>a, b</b>")
    assert (asked(page)["merge"], asked(page)["names"]) == (["2+3"], ["1=first", "2=<b>a, b</b>"])
    page.keyboard.press("Escape")
    type_in(page, "word", "apple")
    shows(page, "senses", "Senses of apple")
    expect(figure(page, "senses")).not_to_contain_text("first")
    assert asked(page) == {"word": ["apple"]}


def test_a_model_without_text_says_so(page, app):
    page.goto(f"{app}/senses?model=imported&word=apple")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Telling senses apart")
    settle(page)


@pytest.mark.parametrize("query", ["pea*", "apple|pear", "apple#1", "apple[section=fruit]"])
def test_most_similar_does_not_call_a_query_absent(model, query):
    with pytest.raises(dw2v.UnknownWordError, match=r"is a query.*dw2v\.trajectory"):
        model.most_similar(query, 2000)
