"""What only a browser shows. Steps follow each other at a person's speed, without waiting for the page to settle."""

import re
from urllib.parse import parse_qsl, quote, urlparse

import pandas as pd
import pytest
from playwright.sync_api import expect

import dw2v_core as dw2v
from browsing import STILL, click_label, download, figure, settle, shows, type_in
from planted import AWKWARD, TOPICS


def box(page, key):
    return page.locator(f".st-key-{key} input")


def sees(page, name, text):
    expect(figure(page, name).filter(has_text=text).first).to_be_visible()


def asked(page):
    return dict(parse_qsl(urlparse(page.url).query))


def pick(page, key, option):
    box(page, key).click()
    page.get_by_role("option", name=option, exact=True).click()


def turn_to(page, title):
    page.locator(".st-key-menu").get_by_role("link", name=title).click()


def click_cell(page, name, row, x=40):
    grid, place = page.locator(f".st-key-table-{name} .dvn-scroller"), {"x": x, "y": 35 * row + 52}
    grid.hover(position=place)
    page.wait_for_timeout(200)  # the grid takes a click only on the cell that it knows to be under the mouse
    grid.click(position=place, delay=50)


def test_back_and_forward_undo_and_redo_each_step(page, app):
    steps = [
        (lambda: page.goto(f"{app}/trajectory?word=apple"), "trajectory", "apple, 2000–2007"),
        (lambda: type_in(page, "word", "violin"), "trajectory", "violin, 2000–2007"),
        (lambda: pick(page, "start", "2002"), "trajectory", "violin, 2002–2007"),
        (lambda: turn_to(page, "Passages"), "passages", "Occurrences of violin"),
        (lambda: page.get_by_role("tab", name="Collocates").click(), "collocates", "Collocates of violin"),
        (lambda: page.get_by_role("link", name="How common?").click(), "popularity", "Popularity of violin"),
    ]
    for act, *seen in steps:
        act()
        sees(page, *seen)
    assert asked(page) == {"word": "violin", "start": "2002"}
    for _, *seen in reversed(steps[:-1]):
        page.go_back()
        sees(page, *seen)
    expect(box(page, "word")).to_have_value("apple")
    expect(box(page, "start")).to_have_value("")
    for _, *seen in steps[1:]:
        page.go_forward()
        sees(page, *seen)
    expect(box(page, "start")).to_have_value("2002")


def history(page):
    return page.evaluate("navigation.entries().map(entry => entry.url)")


BURST = """async ([moves, pause]) => {
  for (const move of moves) {
    await new Promise(moved => { addEventListener("popstate", moved, {once: true}); history.go(move); });
    await new Promise(paused => setTimeout(paused, pause));
  }
}"""


@pytest.mark.parametrize("titles", [("Popularity", "Popularity"), ("Passages", "Trajectory")], ids=["within", "across"])
def test_bursts_of_back_and_forward_leave_the_history_as_it_was(page, app, titles):
    page.goto(f"{app}/popularity?word=apple")
    views = [("popularity", "apple")]
    shows(page, *views[0])
    for title, word in zip(titles, ("violin", "anchor"), strict=True):
        if title.lower() != views[-1][0]:
            turn_to(page, title)
            views.append((title.lower(), views[-1][1]))
            shows(page, *views[-1])
        type_in(page, "word", word)
        views.append((title.lower(), word))
        shows(page, *views[-1])
    entries, last = history(page), len(views) - 1
    assert entries == [f"{app}/{name}?word={word}" for name, word in views]
    place = last
    for pause in (0, 30, 100):
        for moves in ([-1] * last, [1, 1, -1], [-1] + [1] * last):
            page.evaluate(BURST, [moves, pause])
            place += sum(moves)
            expect(box(page, "word")).to_have_value(views[place][1])
            settle(page)
            sees(page, *views[place])
            assert (history(page), page.url) == (entries, entries[place])


@pytest.mark.parametrize("earlier", ["apple", "violin"])
def test_text_typed_without_enter_does_not_survive_back(page, app, earlier):
    page.goto(f"{app}/popularity?word={earlier}&start=2002")
    shows(page, "popularity", earlier)
    if earlier == "apple":
        type_in(page, "word", "violin")
    else:
        pick(page, "start", "2003")
    expect(page).not_to_have_url(f"{app}/popularity?word={earlier}&start=2002")
    shows(page, "popularity", "violin")
    entries = history(page)
    box(page, "word").fill("barn")
    page.go_back()
    expect(box(page, "start")).to_have_value("2002")
    expect(box(page, "word")).to_have_value(earlier)
    settle(page)
    assert history(page) == entries
    page.locator(".st-key-scaled label").first.click()
    expect(page).to_have_url(f"{app}/popularity?word={earlier}&start=2002&scaled=true")


def test_a_word_typed_without_enter_outlasts_a_control_that_writes_no_address(page, app):
    page.goto(f"{app}/trajectory?word=apple")
    shows(page, "trajectory", "apple")
    box(page, "word").fill("violin")
    page.locator(".st-key-more label").click()
    expect(page.locator(".st-key-folded")).to_be_visible()
    shows(page, "trajectory", "violin, 2000–2007")
    assert history(page) == [f"{app}/trajectory?word={word}" for word in ("apple", "violin")]


def test_a_word_typed_without_enter_reaches_whatever_is_clicked_next(page, app):
    page.goto(f"{app}/popularity?word=apple")
    sees(page, "popularity", "apple")
    for word, held in (("violin", 0), ("anchor", 90)):
        box(page, "word").fill(word)
        page.locator(".st-key-export-popularity button").first.click(delay=held)
        with page.expect_download() as started:
            page.locator(".st-key-save-popularity-csv button").click(delay=held)
        page.keyboard.press("Escape")
        assert started.value.suggested_filename == f"popularity-{word}.csv"
        assert set(pd.read_csv(started.value.path())["word"]) == {word}
    box(page, "word").fill("barn")
    page.locator(".st-key-scaled label").first.click(delay=held)
    expect(page).to_have_url(re.compile(r"\?word=barn&scaled=true$"))
    box(page, "word").fill("piano")
    page.get_by_role("link", name="How did it move?").click(delay=held)
    sees(page, "trajectory", "piano, 2000–2007")
    box(page, "word").fill("whale")
    page.locator(".st-key-menu").get_by_role("link", name="Passages").click()
    sees(page, "passages", "Occurrences of whale")
    expect(page).to_have_url(f"{app}/passages?word=whale")


def test_one_action_is_one_run_and_a_click_while_loading_counts(page, app):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    page.goto(f"{app}/trajectory?word=harbour")
    turn_to(page, "Popularity")
    shows(page, "popularity", "Popularity of harbour")
    sent.clear()
    page.set_viewport_size({"width": 900, "height": 700})
    type_in(page, "word", "violin")
    shows(page, "popularity", "Popularity of violin")
    assert len(sent) == 1


def test_controls_that_the_browser_draws_late_keep_their_values(page, app):
    """Streamlit fetches each kind of widget on first use. These two come only after a second run."""
    held, released = [], []
    page.route(re.compile(r"/(TextInput|Selectbox)\.[^/]*js$"), lambda r: r.continue_() if released else held.append(r))
    page.goto(f"{app}/popularity?word=violin&start=2002")
    page.locator(".st-key-scaled label").first.click()
    expect(page).to_have_url(re.compile("scaled=true"))
    expect(page.locator('[data-test-script-state="notRunning"]')).to_be_attached()
    assert held
    released += held
    for route in released:
        route.continue_()
    expect(box(page, "word")).to_have_value("violin")
    expect(box(page, "start")).to_have_value("2002")
    page.locator(".st-key-scaled label").first.click()
    expect(page).to_have_url(f"{app}/popularity?word=violin&start=2002")


def test_a_click_on_a_neighbour_shows_its_passages_in_view_on_a_phone(page, app):
    page.set_viewport_size({"width": 400, "height": 800})
    page.goto(f"{app}/trajectory?word=apple")
    sees(page, "trajectory", "apple 2000")
    texts = figure(page, "trajectory").locator("text:visible").all_text_contents()
    word = next(text for text in texts if text in TOPICS["computer"])
    marked = page.locator(".st-key-picked mark").first
    click_label(page, "trajectory", word)
    expect(marked).to_have_text(word)
    expect(marked).to_be_in_viewport()
    page.get_by_role("link", name=f"Trajectory of “{word}”").click()
    sees(page, "trajectory", f"{word}, 2000–2007")
    page.go_back()
    page.go_back()
    expect(marked).to_have_text("Apple")


def test_a_click_in_a_table_opens_what_it_names(page, app, model):
    found = dw2v.collocates(model, "apple").iloc[0]
    page.goto(f"{app}/passages?word=apple&tab=Collocates")
    click_cell(page, "collocates", 0, x=130)
    expect(page.get_by_text(f"1–{found['count']} of {found['count']}", exact=True)).to_be_visible()
    assert asked(page) == {"word": "apple", "near": found["word"], "period": found["period"]}
    page.goto(f"{app}/changes")
    verdict = page.get_by_test_id("stAlert").filter(has_text="“apple”")
    expect(verdict).to_be_visible()
    click_cell(page, "changes", 2)
    expect(verdict).to_have_count(0)
    type_in(page, "word", "apple")
    expect(verdict).to_be_visible()


def test_a_band_gives_the_passages_of_one_sense(page, app, model):
    first = dw2v.plot.senses(model, "apple").tables["senses"].iloc[0]
    own = "fruit" if first["appears"] == "2000" else "computer"
    page.goto(f"{app}/senses?word=apple")
    shows(page, "senses", first["label"])
    click_label(page, "senses", f"1. {first['label']}", 0.4)
    expect(page.locator(".st-key-picked .passage small")).to_contain_text([f"section: {own}"] * 5)


def test_keywords_name_the_new_periods_document_and_pasted_text_stays_text(page, app):
    page.goto(f"{app}/keywords?of=A+document&period=2001")
    expect(box(page, "document")).to_have_value(re.compile(r"^1\. 2001-"))
    pick(page, "period", "2003")
    expect(box(page, "document").first).to_have_value(re.compile(r"^1\. 2003-"))
    page.get_by_text("Your own text").click()
    pasted = "The <b>violin</b> and piano, ![](x) the violin and piano."
    page.locator("textarea").fill(pasted)
    page.locator("textarea").press("Control+Enter")
    expect(page.locator(".marked")).to_have_text(pasted)
    shows(page, "keywords", "piano")
    click_label(page, "keywords", "piano")
    expect(page.locator(".st-key-picked mark").first).to_have_text("piano")


def test_a_set_is_edited_in_place(page, app):
    page.goto(f"{app}/groups?model=sotu&word=tax&by=party&groups=Democratic&groups=Right=Republican")
    page.get_by_role("button", name="Name or edit a set").click()
    page.get_by_role("textbox", name="Name").first.fill("GOP")
    page.get_by_role("button", name="Change the set").click()
    sees(page, "groups", "Democratic and GOP")


def test_awkward_words_stay_text(page, app):
    page.goto(f"{app}/trajectory?word={quote(AWKWARD[2])}")
    expect(page.get_by_test_id("stAlert")).to_contain_text(f"“{AWKWARD[2]}”")
    pick(page, "model", "awkward")
    for word in AWKWARD:
        type_in(page, "word", word)
        sees(page, "trajectory", f"{word}, 2000–2007")
        expect(page.locator("mark").first).to_have_text(word)
        assert page.get_by_test_id("stMain").locator("img, b, .katex").count() == 0
    type_in(page, "word", AWKWARD[0])
    turn_to(page, "Passages")
    expect(page.locator("summary mark").first).to_have_text(AWKWARD[0])


def test_saved_html_plays_with_no_network(page, app, tmp_path):
    page.goto(f"{app}/trajectory?word=apple&play=true")
    (tmp_path / "figure.html").write_bytes(download(page, "trajectory-html"))
    page.goto((tmp_path / "figure.html").as_uri())
    page.get_by_text("Play").click()
    expect(page.locator(".textpoint").get_by_text("2007", exact=True)).to_be_visible()


def test_a_key_files_a_line_and_another_undoes_it(page, app):
    page.goto(f"{app}/senses?word=apple|violin")
    page.get_by_role("button", name="Make my own senses").click()
    box(page, "new-sense").fill("music")
    type_in(page, "new-seed", "violin")
    shows(page, "senses", "unchecked")
    page.keyboard.press("Escape")
    figure(page, "senses").locator(".barlayer .point path").nth(3).click(force=True, delay=200)
    expect(box(page, "lines")).to_have_value("In “music”")
    for key, saved in (("2", 8), ("u", 9), ("u", 8)):
        expect(page.get_by_text(f"{saved} saved")).to_be_visible()
        shows(page, "senses", "unchecked")
        page.wait_for_function(STILL)
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Make my own senses")).to_be_visible()


def test_starting_over_shows_the_way_to_start_again(page, app):
    page.set_viewport_size({"width": 1366, "height": 600})  # so low that Start over must be scrolled to
    page.goto(f"{app}/senses?word=apple|piano&tab=Edit")
    start = page.get_by_role("button", name="Make my own senses")
    start.click()
    box(page, "new-sense").fill("music")
    type_in(page, "new-seed", "piano")
    expect(page.get_by_text("8 saved")).to_be_visible()
    settle(page)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Start over").click()
    expect(start).to_be_visible()
    settle(page)
    assert page.locator('[class*="st-key-senses-panel"]').evaluate("panel => panel.scrollTop") == 0


def test_the_next_figure_comes_in_the_layout_that_fits(page, app):
    received = []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(frame)))
    page.set_viewport_size({"width": 1366, "height": 680})
    page.goto(f"{app}/trajectory?word=apple")
    shows(page, "trajectory", "apple, 2000–2007")
    expect(box(page, "widths")).to_have_value(re.compile(r"trajectory:7\d\d\."))
    type_in(page, "word", "violin")
    shows(page, "trajectory", "violin, 2000–2007")
    maps = [frame for frame in received if b'"datarevision"' in frame and b'"Play"' in frame]
    assert [re.search(rb'"meta":\{"title".*?"width":(\d+)\}', frame)[1] for frame in maps] == [b"560", b"680"]
