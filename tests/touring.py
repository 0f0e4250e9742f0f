"""The steps of docs/tour.md, which its test and its pictures share."""

from browsing import choose, click_label, settle, shows, type_in


def open_page(page, title):
    page.get_by_test_id("stSidebar").get_by_role("link", name=title).click()
    page.get_by_role("heading", name=title, exact=True).wait_for()
    settle(page)


def draw_trajectory(page):
    open_page(page, "Trajectory")
    type_in(page, "word", "amazon")
    shows(page, "trajectory", "amazon, 1997–2021")


def click_neighbour(page):
    click_label(page, "trajectory", "netflix")
    page.get_by_text("Similarity of “netflix” to “amazon”").first.wait_for()
    settle(page)


def draw_popularity(page):
    open_page(page, "Popularity")
    type_in(page, "word", "clinton, bush, obama, trump")
    shows(page, "popularity", "clinton, bush, obama, trump")


def draw_equivalence(page):
    open_page(page, "Equivalence")
    type_in(page, "word", "iphone, twitter")
    shows(page, "equivalence", "twitter, ")
    for index, word in enumerate(["iphone", "twitter"]):
        page.locator(f".st-key-year-{index}").get_by_text(f"{word} in").wait_for()
        choose(page, f"year-{index}", "2012")
        shows(page, "equivalence", f"{word}, 2012")


def open_export(page):
    """Returns the menu, once its preview and its command are there."""
    page.locator(".st-key-export-equivalence").get_by_role("button", name="Export").first.click()
    menu = page.get_by_test_id("stPopoverBody")
    menu.locator("img").wait_for()
    menu.get_by_text("dw2v figure").wait_for()
    settle(page)
    return menu
