"""The Study page and the study's file, with 30 and with 300 figures of the State of the Union addresses."""

import itertools
import os
import shutil
import sys
import warnings
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from common import cold_cache, data_parser, hardware, models_of, show
from interaction import median_ms
from playwright.sync_api import Browser, sync_playwright
from waits import random_words

import dw2v_core as dw2v
from dw2v_core.model.opened import OpenModel
from dw2v_core.report import views
from dw2v_core.study import entries, file, senses
from dw2v_core.study.records import Entry

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsing import FLAGS, serving, settle, shows

SIZES = (30, 300)
_NOTE, _FIGURE = '[class*="st-key-text-"] textarea', '[class*="st-key-figure-study"] .main-svg .trace'
# By the page's clock, from the click to the end of the frame that paints each of these.
_STOPWATCH = """selectors => {
  const pressed = new Promise(done => addEventListener("click", done, {capture: true, once: true}));
  window.waited = Promise.all(selectors.map(selector => new Promise(async done => {
    const {timeStamp} = await pressed;
    const check = () => document.querySelector(selector)
      ? setTimeout(() => done(performance.now() - timeStamp)) : requestAnimationFrame(check);
    check();
  })));
}"""


def figures_of(model: OpenModel) -> Iterator[Entry]:
    """Trajectories, frequencies and equivalents in turn, each of another word."""
    loaded, middle = dw2v.load(model.folder), model.periods[len(model.periods) // 2]
    plots = [dw2v.plot.trajectory, dw2v.plot.popularity, partial(dw2v.plot.equivalents, period=middle)]
    for plot, word in zip(itertools.cycle(plots), random_words(model, 0)):
        yield views.of_picture(plot(loaded, word), f"A note on {word}. " * 10)


def page_ms(browser: Browser, home: Path, folder: Path) -> dict[str, float]:
    """From a click on Study in the menu of a server that has drawn none of the study's figures."""
    with serving(home, folder) as address, browser.new_page(viewport={"width": 1366, "height": 680}) as page:
        page.goto(f"{address}/popularity?word=the")
        shows(page, "popularity", "the")
        page.evaluate(_STOPWATCH, [_NOTE, _FIGURE])
        page.locator(".st-key-menu").get_by_role("link", name="Study").click()
        note, figure = page.evaluate("window.waited")
        page.locator(_NOTE).first.fill("Typed.")
        settle(page, 1000)
    assert entries.read(file.default_path())[0].note == "Typed."
    return {"Click on Study to a box for a note": note, "Click on Study to its first figure": figure}


def file_ms(path: Path) -> dict[str, float]:
    first, uses = entries.read(path)[0], [f"use-{number}" for number in range(15)]
    unlabelled = iter(uses)

    def type_a_letter() -> None:
        entries.write(path, first.id, "note", first.note, first.note + "a")
        first.note += "a"

    def label() -> None:
        with senses.changing(path, "power", uses) as record:
            record.examples[next(unlabelled)] = "state"

    return {
        "Saving a note": median_ms(type_a_letter),
        "Saving a label": median_ms(label, len(uses)),
        "Adding an entry": median_ms(lambda: entries.add(path, Entry())),
    }


def main() -> None:
    options = data_parser(__doc__).parse_args()
    os.environ["HF_HUB_CACHE"] = os.devnull  # as on a base install, with no encoder
    warnings.simplefilter("ignore", dw2v.Dw2vWarning)
    columns = {}
    with cold_cache(), sync_playwright() as playwright:
        ((_, model),) = models_of(options.data, "sotu")
        figures = list(itertools.islice(figures_of(model), max(SIZES)))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        for size in SIZES:
            with cold_cache() as home:
                entries.add(file.default_path(), *figures[:size])
                columns[size] = page_ms(browser, home, model.folder) | file_ms(file.default_path())
    rows = [{"wait": wait} | {f"{size} entries": columns[size][wait] for size in SIZES} for wait in columns[SIZES[0]]]
    show(f"Milliseconds on {hardware()}", rows, 0)


if __name__ == "__main__":
    main()
