"""Latencies on the headlines model, in Python and in Chromium, and the server's memory under five sessions."""

import shutil
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

import psutil
from common import cold_cache, data_parser, hardware, measure_command, show
from playwright.sync_api import Page, sync_playwright

import dw2v_core as dw2v
from dw2v_core.analyses.equivalence import equivalents, parse_query
from dw2v_core.analyses.passages import passages
from dw2v_core.model.model import opened

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsing import FLAGS, serving, shows, type_in

_DRAWN = "title => document.querySelector('.st-key-figure-trajectory')?.textContent.includes(title)"


def median_ms(action: Callable[[], object], repeats: int = 15) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)


def draw(pages: list[Page], words: list[str]) -> None:
    for page, word in zip(pages, words, strict=True):
        type_in(page, "word", word)
    for page, word in zip(pages, words, strict=True):
        page.wait_for_function(_DRAWN, arg=f"{word}, 1997", polling=20, timeout=120_000)


def in_browser(model: dw2v.Model, home: Path) -> tuple[float, list[dict[str, object]]]:
    words = iter(model.words[100:])
    with serving(home, model.folder) as address, sync_playwright() as playwright:
        server = next(child for child in psutil.Process().children() if "app" in child.cmdline())
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        pages = [browser.new_page() for _ in range(5)]
        for page in pages:
            page.goto(f"{address}/trajectory")
            shows(page, "trajectory", "1997")
        latency = median_ms(lambda: draw(pages[:1], [next(words)]), 21)
        memory: list[dict[str, object]] = []
        for done in range(5, 501, 5):
            draw(pages, [next(words) for _ in pages])
            if done % 100 == 0:
                memory.append({"words": done, "server MB": round(server.memory_info().rss / 1e6)})
    return latency, memory


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    with cold_cache() as home:
        model = dw2v.train(data / "nyt_headlines", period="1y")
        inner = opened(model)
        query, periods = parse_query(inner, "obama-2015"), inner.period_range()
        times = {
            "most_similar": median_ms(lambda: model.most_similar("obama", 2012, in_period=2002)),
            "equivalents in all years": median_ms(lambda: equivalents(inner, [query], periods, 10, [], 3)),
            "passages of the commonest word": median_ms(lambda: passages(inner, 0, 12, 12, 5)),
            "the same over all years": median_ms(lambda: passages(inner, 0, 0, 24, 5)),
            "load": median_ms(lambda: dw2v.load(model.folder)),
            "dw2v --help": median_ms(lambda: measure_command("--help")),
        }
        times["Enter to a drawn trajectory"], memory = in_browser(model, home)
    show(f"Medians on {hardware()}", [{"action": name, "ms": value} for name, value in times.items()], 1)
    show("Five sessions at once", memory)


if __name__ == "__main__":
    main()
