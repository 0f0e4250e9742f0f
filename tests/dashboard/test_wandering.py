"""Random steps across the pages. No traceback appears, and the address alone gives the same view again.

To wander elsewhere or further: DW2V_WANDER_SEED=7 DW2V_WANDER_STEPS=200 pytest -n0 -s tests/test_wandering.py
"""

import os
import random
import time

from browsing import WAIT, settle, type_in

SEED = int(os.environ.get("DW2V_WANDER_SEED", 0))
STEPS = int(os.environ.get("DW2V_WANDER_STEPS", 36))
WORDS = ["apple", "Bruno", "lighthouse", "ship", "president", "war", "the", ""]
QUERIES = ["president bruno", "pea*", "pear|plum", "apple-2005", "apple, ship", "ship[section=sea]"]
TYPOS = ["aple", "presidnet", "ship[", "apple-1066", "<b>x</b>", "a&b=c #d", "*"]
MAIN = "[data-testid=stMain]"
# An address does not record whether More is open, the passages beside a figure, or how a file is to be saved.
PASSING = ", ".join(f"[class*=st-key-{key}]" for key in ("picked", "print-", "format-", "save-", "page-", "more-fold"))
# Buttons that start long work are left alone.
KEPT = f":visible:enabled:not(:is({PASSING}, [class*=st-key-confirm-], [data-testid=stFileUploader]) *)"
CONTROLS = {
    "stTextInput": "input",
    "stNumberInput": "input",
    "stSelectbox": "input",
    "stMultiSelect": "input",
    "stButtonGroup": "button:not([data-testid=stWidgetLabel] *)",
    "stCheckbox": "label",
}
_VIEW = """([main, passing]) => {
  const folded = `${passing}, [data-testid=stExpanderDetails]`;
  const all = (selector) => [...document.querySelector(main).querySelectorAll(selector)]
    .filter((each) => !each.closest(folded));
  const texts = (selector) => all(selector).map((each) => each.textContent);
  return {
    page: location.pathname,
    model: document.querySelector('.st-key-model input')?.value,
    headings: texts('h1, h2, h3'),
    messages: texts('[data-testid=stAlert]'),
    boxes: all('input:not([type=file])').map((each) => each.type === 'checkbox' ? each.checked : each.value.trim()),
    lists: texts('[data-testid=stMultiSelect]'),
    chosen: texts('button[aria-checked=true], button[aria-pressed=true], [role=tab][aria-selected=true]'),
    folds: texts('[data-testid=stPopoverButton] p'),
    figures: all('.js-plotly-plot').map((each) => each.data?.map((line) => [line.name, line.text, line.customdata])),
  };
}"""


class Wanderer:
    """Each step returns what it did, or nothing if the page offers no such thing."""

    def __init__(self, page):
        self.page, self.random, self.unseen = page, random.Random(SEED), []

    def any_of(self, selector):
        found = self.page.locator(selector)
        return found.nth(self.random.randrange(count)) if (count := found.count()) else None

    def press(self, selector):
        if target := self.any_of(selector):
            name = target.inner_text()
            target.click()
            return name or "a button"

    def pick(self, box):
        box.click()
        settle(self.page)
        return self.press("[role=option]:not([aria-selected=true])") or "no option"

    def link(self):
        """Every page has its turn before any has a second. The Corpus page would change the server's models."""
        links = self.page.get_by_test_id("stSidebarNavLink").filter(has_not_text="Corpus")
        self.unseen = self.unseen or self.random.sample(range(links.count()), links.count())
        link = links.nth(self.unseen.pop())
        link.click()
        return link.get_attribute("href")

    def word(self):
        if self.page.locator(f"{MAIN} .st-key-word:visible").count():
            typed = self.random.choice(self.random.choice([WORDS, WORDS, QUERIES, TYPOS]))
            type_in(self.page, "word", typed)
            return repr(typed)

    def control(self):
        inside = MAIN
        if self.random.random() < 0.4 and self.press(f"{MAIN} [data-testid=stPopoverButton]{KEPT}"):
            settle(self.page)
            inside = "[data-testid=stPopoverBody]"
        for closed in self.page.locator(f"{MAIN} [data-testid=stExpander] details:not([open]) > summary").all()[::-1]:
            closed.click()
            settle(self.page)
        if inside == MAIN and self.random.random() < 0.5:
            self.press(f"{MAIN} .st-key-more:not(:has(input:checked)) label")
            settle(self.page)
        usable = KEPT.replace(":enabled", ":not(:disabled)") + ":not(.st-key-word *)"
        target = self.any_of(", ".join(f"{inside} [data-testid={k}] {part}{usable}" for k, part in CONTROLS.items()))
        if target is None:
            self.page.keyboard.press("Escape")
            return None
        name = target.get_attribute("aria-label") or target.inner_text()
        if target.get_attribute("role") == "combobox":
            return f"{name}: {self.pick(target)}"
        if target.evaluate("each => each.tagName") != "INPUT":
            target.click()
            return name
        typed = self.random.choice(["2", "3", "7"] if target.get_attribute("type") == "number" else WORDS + TYPOS[:3])
        target.fill(typed)
        target.press("Enter")
        return f"{name}: {typed!r}"

    def tab(self):
        return self.press(f"{MAIN} [role=tab][aria-selected=false]")

    def button(self):
        return self.press(f"{MAIN} [data-testid=stButton] button:visible:enabled:not([class*=st-key-confirm-] *)")

    def model(self):
        return self.pick(self.page.locator(".st-key-model input"))

    def back(self):
        if self.page.evaluate("navigation.canGoBack"):
            self.page.go_back()
            return self.page.url

    def forward(self):
        if self.page.evaluate("navigation.canGoForward"):
            self.page.go_forward()
            return self.page.url

    def steps(self):
        """Dealt like cards, so that even a short walk takes every kind of step."""
        deck = 3 * [self.link, self.control] + 2 * [self.word]
        deck += [self.tab, self.button, self.model, self.back, self.forward]
        while True:
            for step in self.random.sample(deck, len(deck)):
                if did := step():
                    yield f"{step.__name__} {did}"

    def rest(self):
        settle(self.page, 250)
        for _ in self.page.locator("[role=listbox], [data-testid=stPopoverBody]").all():
            self.page.keyboard.press("Escape")
            settle(self.page)


def view(page):
    return page.evaluate(_VIEW, [MAIN, PASSING])


def assert_same_view(page, other):
    """A figure is drawn some time after its run ends, so a difference counts only if it lasts."""
    deadline = time.monotonic() + WAIT / 1000
    while view(page) != view(other) and time.monotonic() < deadline:
        page.wait_for_timeout(200)
    assert view(page) == view(other), page.url
    assert view(page)["headings"] and view(page)["model"]


def test_random_steps_raise_nothing_and_the_address_gives_the_same_view(page, app):
    page.set_default_timeout(WAIT)
    page.goto(app)
    settle(page)
    wanderer, second_tab = Wanderer(page), page.context.new_page()
    for number, did in zip(range(1, STEPS + 1), wanderer.steps(), strict=False):
        print(number, did)  # pytest shows the way to a failure
        wanderer.rest()
        if number % 4 == 0:
            second_tab.goto(page.url)
            settle(second_tab)
            assert_same_view(page, second_tab)
        if number % 16 == 0:
            page.reload()
            settle(page)
            assert_same_view(page, second_tab)
