"""The Passages page and the Only in control, in Chromium."""

import io
from urllib.parse import parse_qs, urlencode, urlparse

import pandas as pd
import pytest
from playwright.sync_api import expect

import dw2v_core as dw2v
from browsing import choose, download, figure, settle, shows, type_in
from planted import AWKWARD


def visit(page, app, name, **values):
    page.goto(f"{app}/{name}?{urlencode({'model': 'sotu'} | values, doseq=True)}")


def asked(page):
    return parse_qs(urlparse(page.url).query)


def lists(page, count, first=1):
    expect(page.get_by_text(f"{first:,}–{min(first + 49, count):,} of {count:,}", exact=True)).to_be_visible()
    settle(page)


def click_middle(page, target):
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.wait_for_timeout(200)
    page.mouse.down()
    page.mouse.up()


def test_every_use_is_aligned_paged_and_saved(page, app, sotu):
    every = dw2v.passages(sotu, "civil rights")
    visit(page, app, "passages", word="civil rights")
    lists(page, len(every))
    edges = page.locator("summary mark").evaluate_all("all => all.map(mark => mark.getBoundingClientRect().left)")
    assert len(edges) == 50
    assert len(set(edges)) == 1
    saved = pd.read_csv(io.BytesIO(download(page, "table-concordance-csv")), dtype=str)
    assert saved["party"].tolist() == every["party"].tolist()

    page.get_by_test_id("stPagination").get_by_role("button").last.click()
    lists(page, len(every), first=51)
    expect(page.locator(".line .passage").first).to_be_hidden()
    page.locator(".line summary").first.click()
    expect(page.locator(".line .passage").first).to_be_visible()
    expect(page.locator(".line .passage").first).to_contain_text(every["match"][50] + every["right"][50])

    click_middle(page, figure(page, "passages").locator(".bars .point").nth(sotu.periods.index("1960s")))
    lists(page, (every["period"] == "1960s").sum())
    assert asked(page)["period"] == ["1960s"]


def test_a_sorted_sample_is_the_one_that_python_gives(page, app, sotu):
    visit(page, app, "passages", word="she", sample=20, seed=3, sort="right")
    lists(page, 20)
    wanted = dw2v.passages(sotu, "she", sample=20, seed=3, sort="right")
    assert page.locator(".line summary small").all_inner_texts() == wanted["date"].tolist()


def test_a_collocate_leads_to_its_lines(page, app, sotu):
    found = dw2v.collocates(sotu, "war").set_index(["period", "word"])["count"]
    visit(page, app, "passages", word="war", tab="Collocates")
    shows(page, "collocates", "Collocates of war")
    page.locator(".st-key-table-collocates .dvn-scroller").click(position={"x": 130, "y": 52})
    lists(page, found.iloc[0])
    assert (asked(page)["period"][0], asked(page)["near"][0]) == found.index[0]
    page.go_back()
    shows(page, "collocates", "Collocates of war")
    click_middle(page, figure(page, "collocates").locator(".scatterlayer .point").first)
    expect(page.locator(".line").first).to_be_visible()
    settle(page, quiet=500)
    assert {"period", "near"} <= asked(page).keys(), page.url
    count = len(dw2v.passages(sotu, "war", asked(page)["period"][0], near=asked(page)["near"][0]))
    lists(page, count)


def test_only_in_lives_in_the_address_and_filters_the_passages(page, app, sotu):
    visit(page, app, "popularity", word="freedom")
    shows(page, "popularity", "freedom")
    page.get_by_role("button", name="Only in").click()
    choose(page, "only-in-column", "party")
    choose(page, "only-in-values", "Republican")
    shows(page, "popularity", "freedom[party=Republican]")
    assert asked(page)["where"] == ["party=Republican"]
    page.reload()
    shows(page, "popularity", "freedom[party=Republican]")
    sources = page.locator(".passage small").all_inner_texts()
    assert sources
    assert all("party: Republican" in source for source in sources)
    page.get_by_role("button", name="All its passages").click()
    lists(page, len(dw2v.passages(sotu, "freedom", where=["party=Republican"])))
    assert (asked(page)["word"], asked(page)["where"]) == (["freedom"], ["party=Republican"])
    page.go_back()
    shows(page, "popularity", "freedom[party=Republican]")
    page.get_by_role("button", name="Only in").click()
    page.get_by_role("button", name="Clear", exact=True).click()
    expect(figure(page, "popularity")).not_to_contain_text("Republican")
    assert "where" not in asked(page)


def test_several_columns_and_values_survive_a_jump(page, app, sotu):
    every = dw2v.passages(sotu, "freedom", where=["party=Republican"])
    presidents = every["president"].value_counts()[:2]
    where = ["party=Republican", *(f"president={name}" for name in presidents.index)]
    visit(page, app, "popularity", word="freedom", where=where)
    settle(page)
    page.get_by_role("button", name="All its passages").click()
    lists(page, presidents.sum())
    assert asked(page)["where"] == where


def test_a_phrase_that_ends_in_a_year_is_kept_if_the_text_has_it(page, app):
    visit(page, app, "passages", word="war of 1812")
    shows(page, "passages", "Uses of war of 1812")
    type_in(page, "word", "internet 1995")
    expect(page.locator(".st-key-word input")).to_have_value("internet")


def test_a_thin_word_is_offered_in_a_model_that_has_it(page, app):
    visit(page, app, "passages", word="apple")
    shows(page, "passages", "Uses of apple")
    expect(page.get_by_role("button", name="See “apple” in").first).to_be_visible()


@pytest.mark.parametrize("word", AWKWARD[:2])
def test_lines_keep_text_as_text(page, app, word):
    visit(page, app, "passages", model="awkward", word=word)
    expect(page.locator("summary mark").first).to_have_text(word)
    assert page.get_by_test_id("stMain").locator("img, b, .katex").count() == 0


def test_a_model_without_text_says_so(page, app):
    visit(page, app, "passages", model="imported", word="violin")
    expect(page.get_by_test_id("stAlert")).to_contain_text("Showing passages")
    visit(page, app, "popularity", model="imported", word="violin")
    shows(page, "popularity", "violin")
    expect(page.get_by_role("button", name="Only in")).to_have_count(0)
