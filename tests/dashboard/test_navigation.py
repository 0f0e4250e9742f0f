"""Back, Forward and jumps; what follows the user from page to page; what the boxes accept."""

import pandas as pd
import pytest
from playwright.sync_api import expect

import dw2v_core as dw2v
from browsing import settle, shows, type_in, unfolded
from dw2v_core.analyses.equivalence import Equivalence
from dw2v_core.analyses.evaluation import Evaluation
from dw2v_core.model.opened import open_model
from dw2v_core.model.spelling import close_spellings


@pytest.fixture
def visit(page, app):
    def visit(address):
        page.set_viewport_size({"width": 1280, "height": 800})
        page.goto(f"{app}/{address}")
        settle(page)

    return visit


def box(page, key):
    return page.locator(f".st-key-{key} input")


def turn_to(page, title):
    page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click()
    expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
    settle(page)


def test_controls_stay_on_their_page_and_back_restores_them(page, visit, model, tmp_path):
    one, two = model.words[:2]
    query = f"{one}-{model.periods[1]}"
    visit(f"equivalence?word={query}&also={two}&min_count=2")
    turn_to(page, "Popularity")
    expect(box(page, "word")).to_have_value(one)
    shows(page, "popularity", one)
    expect(box(page, "also")).to_have_value("")
    with unfolded(page):
        expect(box(page, "min_count")).to_have_value(str(Equivalence.min_count))
        type_in(page, "min_count", "5")
    page.go_back()
    shows(page, "equivalence", f"{two}, ")
    with unfolded(page):
        for key, value in {"word": query, "also": two, "min_count": "2"}.items():
            expect(box(page, key)).to_have_value(value)
            assert f"{key}={value}" in page.url
    page.screenshot(path=tmp_path / "back.png")
    page.go_forward()
    shows(page, "popularity", one)
    with unfolded(page):
        expect(box(page, "min_count")).to_have_value("5")
    expect(box(page, "also")).to_have_value("")


def test_a_jump_is_one_step_of_history(page, visit):
    visit("gallery")
    steps = page.evaluate("history.length")
    page.get_by_role("button", name="Open in its own page").first.click()
    expect(page.get_by_role("heading", name="Gallery", exact=True)).to_have_count(0)
    settle(page)
    assert page.evaluate("history.length") == steps + 1
    expect(box(page, "word")).not_to_have_value("")
    page.go_back()
    expect(page.get_by_role("heading", name="Gallery", exact=True)).to_be_visible()


def test_a_turn_between_pages_with_tabs_is_one_step_of_history(page, visit):
    visit("changes")
    for title in ("Passages", "Groups", "Changes"):
        steps = page.evaluate("history.length")
        turn_to(page, title)
        assert page.evaluate("history.length") == steps + 1


def test_a_lost_report_of_the_width_is_sent_again(page, visit):
    visit("trajectory")
    page.evaluate("() => { window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {}; }")
    page.set_viewport_size({"width": 1000, "height": 800})
    expect(page.locator("body")).to_have_attribute("data-measured", "false")
    page.wait_for_timeout(1500)
    page.evaluate("() => { WebSocket.prototype.send = window.send; }")
    expect(page.locator("body")).to_have_attribute("data-measured", "true")


def test_a_page_left_alone_asks_for_no_more_runs(page, visit):
    visit("trajectory")
    page.set_viewport_size({"width": 1000, "height": 800})
    settle(page, 1500)
    page.evaluate("() => { window.sent = 0; WebSocket.prototype.send = () => window.sent++; }")
    page.wait_for_timeout(4000)  # longer than a lost report waits to be sent again
    assert page.evaluate("window.sent") == 0


def test_back_restores_pasted_text_and_uploads(page, visit, model, tmp_path):
    visit("keywords?of=Your+own+text")
    text = " ".join(model.words[:12] * 2)
    page.locator(".st-key-text textarea").fill(text)
    page.keyboard.press("Control+Enter")
    expect(page.locator(".marked")).to_be_visible()
    turn_to(page, "Evaluation")
    pair = f"{model.words[0]}-{model.periods[0]},{model.words[0]}-{model.periods[1]}\n"
    (tmp_path / "mine.csv").write_text(pair)
    page.locator("input[type=file]").set_input_files(tmp_path / "mine.csv")
    expect(page.get_by_text("It is no benchmark")).to_have_count(0)
    settle(page)
    page.go_back()
    expect(page.locator(".st-key-text textarea")).to_have_value(text)
    settle(page)
    page.go_forward()
    expect(page.get_by_text("Using mine.csv")).to_be_visible()
    settle(page)
    page.screenshot(path=tmp_path / "upload.png")
    page.get_by_role("button", name="Remove", exact=True).click()
    expect(page.get_by_text("It is no benchmark")).to_be_visible()


def test_did_you_mean_mends_the_whole_entry_in_its_own_box(page, visit, model):
    word, period = max(model.words, key=len), model.periods[1]
    visit(f"equivalence?word={word}&also={word},+{period},+{word[:-1]}-{model.periods[0]}")
    page.get_by_role("button", name=word, exact=True).click()
    shows(page, "equivalence", f"{word}, {period}")
    expect(box(page, "word")).to_have_value(word)
    expect(box(page, "also")).to_have_value(f"{word}, {period}, {word}-{model.periods[0]}")


def test_an_address_may_give_a_choice_by_its_name(page, visit):
    visit("keywords?of=A+period&method=textrank")
    assert "method=TextRank" in page.url


def test_close_spellings_are_blind_to_accents_and_case():
    assert close_spellings("VENAJA", ["venaje", "Venäjä", "suomi"]) == ["Venäjä", "venaje"]
    assert close_spellings("ääni", ["aani"]) == ["aani"]


def test_a_query_can_be_typed_as_it_is_printed(model, run):
    first, second = (f"{word}, {period}" for word, period in zip(model.words[:2], model.periods, strict=False))
    answer = Equivalence(word=first, also=tuple(second.split(", "))).answer(open_model(model.folder))
    assert list(answer.data["query"].unique()) == [first, second]
    assert set(dw2v.equivalents(model, first)["query"]) == {first}
    for arguments in ([first], first.split()):
        assert first in run("equivalents", model.folder, *arguments)


def test_no_setting_is_ignored_in_silence(model):
    (one, two), (early, late) = model.words[:2], model.periods[:2]
    request = Equivalence(
        word=f"{one}-{early}", also=(two,), period=late, start=late, targets=(early,), exclude=("the", one)
    )
    answer = request.answer(open_model(model.folder))
    assert list(answer.data["query"].unique()) == [f"{one}, {early}", f"{two}, {late}"]
    assert one not in set(answer.tables["answers"]["word"])
    for part in ("names its own period", "is not used", "never an answer"):
        assert part in " ".join(answer.warnings)


def test_a_period_with_no_answer_has_no_numbers(model):
    answer = Equivalence(word=model.words[0], min_count=10**6).answer(open_model(model.folder))
    assert set(answer.tables["by-period"]["1"]) == {"(none)"}


def test_clustering_says_when_there_are_too_few_words(model):
    gold = pd.DataFrame({"word": model.words[:4], "label": list("aabb"), "year": model.periods[0]})
    assert "too few to make 10" in Evaluation(gold=gold).answer(open_model(model.folder)).warnings[0]
