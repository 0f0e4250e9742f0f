"""Latencies in Python, and in Chromium beside a bare Streamlit page. First pictures and memory on the UN debates."""

import itertools
import os
import shutil
import statistics
import sys
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
import psutil
from common import cold_cache, data_parser, hardware, measure_command, show
from playwright.sync_api import Browser, Page, sync_playwright
from waits import random_words

import dw2v_core as dw2v
from dw2v_core.model.model import opened

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsing import FLAGS, running, serving, settle, shows

LAPTOP = {"width": 1366, "height": 680}
# The title is page text, which comes sooner than the figure that bears it as its label.
_DRAWN = """title => [...document.querySelectorAll('.stPlotlyChart')].find(
  chart => chart.ariaLabel?.includes(title) && chart.querySelector('.main-svg .trace'))"""
# By the page's clock, from the key press to the end of the frame in which the figure gets its last size and layout.
# A figure may be painted sooner, in a layout for another width.
_STOPWATCH = f"""title => {{
  cancelAnimationFrame(window.nextCheck);
  window.waited = null;
  addEventListener("keydown", press => {{
    let last;
    (function check() {{
      const parts = [...({_DRAWN})(title)?.querySelectorAll(".main-svg, .trace text") ?? []];
      const look = parts.map(part => ["width", "height", "x", "y"].map(name => part.getAttribute(name))).join();
      if (look && look !== last) setTimeout(() => window.waited = performance.now() - press.timeStamp);
      last = look;
      window.nextCheck = requestAnimationFrame(check);
    }})();
  }}, {{capture: true, once: true}});
}}"""
# An answer is cached, so each is asked once.
_QUERIES = {
    "phrase": ["white house", "supreme court", "health care", "wall street", "real estate"],
    "wildcard": ["immigra*", "terror*", "econom*", "elect*", "educat*"],
    "filtered word": [f"{word}[material_type=News]" for word in ("war", "school", "market", "police", "music")],
}
_READING = [
    ("trajectory", ["peace", "human rights", "oil", "develop*", "war"]),
    ("trajectory", ["the|oil", "the|war", "of|peace", "and|gas", "to|aid"]),
    ("changes", ["peace", "security", "oil", "people", "war"]),
    ("senses", ["security", "people", "power", "state", "order"]),
    ("passages", ["the|gold", "in|war", "of|rice", "nations", "united nations"]),
]
_PRIVATE = ["--server.address=127.0.0.1", "--browser.gatherUsageStats=false", "--server.fileWatcherType=none"]
# The chart is ready, and has its size. Only its alt text changes, which makes the browser draw it anew.
_BARE = """
import random

import plotly.graph_objects as go
import streamlit as st


@st.cache_resource
def ready_chart():
    x, y = ([random.random() for _ in range(60)] for _ in "xy")
    labels = go.Scatter(x=x, y=y, mode="text", text=[f"label {number}" for number in range(60)])
    return go.Figure(labels, {"template": {"layout": {}}, "width": 700, "height": 400})


word = st.text_input("Word", st.query_params["word"], key="word")
st.plotly_chart(ready_chart(), width=700, theme=None, alt=f"{word}, sixty labels")
"""


def median_ms(action: Callable[[], object], repeats: int = 15) -> float:
    times = []
    for _ in range(repeats):
        started = time.perf_counter()
        action()
        times.append(time.perf_counter() - started)
    return 1000 * statistics.median(times)


def enter_ms(page: Page, word: str, title: str) -> float:
    box = page.locator(".st-key-word input")
    box.fill(word)
    settle(page, 300)
    page.evaluate(_STOPWATCH, title)
    box.press("Enter")
    page.wait_for_function("window.waited", polling=1000, timeout=120_000)
    settle(page, 500)
    return page.evaluate("window.waited")


def open_picture(page: Page, address: str, word: str) -> None:
    page.goto(f"{address}/?word={word}")
    page.wait_for_function(_DRAWN, arg=f"{word}, ", polling=20, timeout=120_000)


def waits(browser: Browser, server: Callable[[], AbstractContextManager[str]], words: list[str]) -> list[float]:
    """Milliseconds from starting the server to a picture, and from Enter to the next one."""
    page, started = browser.new_page(viewport=LAPTOP), time.perf_counter()
    with server() as address:
        open_picture(page, address, words[0])
        first = time.perf_counter() - started
        settle(page, 300)
        times = [enter_ms(page, word, f"{word}, ") for word in words[1:]]
    page.close()
    return [1000 * first, statistics.median(times)]


def beside_a_bare_page(browser: Browser, model: dw2v.Model, home: Path, count: int = 10) -> pd.DataFrame:
    (home / "bare.py").write_text(_BARE)
    bare = [sys.executable, "-m", "streamlit", "run", "bare.py", *_PRIVATE]
    servers = {"bare": partial(running, home, bare, "--server.port"), "dw2v": partial(serving, home, model.folder)}
    words = random_words(opened(model), seed=0)
    runs = []
    for _ in range(count):
        asked = list(itertools.islice(words, 8))
        runs.append([waits(browser, server, asked) for server in servers.values()])
    table = pd.DataFrame(np.median(runs[1:], axis=0).T, columns=list(servers))  # the first run fills the caches
    table.insert(0, "wait", ["start to a picture", "Enter to a picture"])
    return table.assign(ratio=table["dw2v"] / table["bare"])


def queries(browser: Browser, model: dw2v.Model, home: Path) -> list[dict[str, object]]:
    """From Enter to a picture. The first of each kind also pays for any index or import that it needs."""
    rows: list[dict[str, object]] = []
    with serving(home, model.folder) as address, browser.new_page(viewport=LAPTOP) as page:
        for kind, asked in _QUERIES.items():
            page.goto(f"{address}/trajectory?word={model.words[100]}")
            shows(page, "trajectory", model.words[100])
            times = [enter_ms(page, query, f"{query}, ") for query in asked]
            rows.append({"query": kind, "first": times[0], "median of the rest": statistics.median(times[1:])})
    return rows


def five_readers(browser: Browser, model: dw2v.Model) -> list[dict[str, object]]:
    """The server's peak memory beside its mapped files, while five tabs ask at once."""
    peaks: list[dict[str, object]] = []
    with cold_cache() as home, serving(home, model.folder) as address:
        server = next(child for child in psutil.Process().children() if "app" in child.cmdline())
        pages, samples, done = [browser.new_page() for _ in range(5)], [0], threading.Event()

        def watch() -> None:
            while not done.wait(0.02):
                samples.append((memory := server.memory_info()).rss - memory.shared)

        threading.Thread(target=watch, daemon=True).start()
        for view, asked in _READING:
            started = time.perf_counter()
            for page, query in zip(pages, asked, strict=True):
                page.goto(f"{address}/{view}?word={query}", timeout=120_000)
            for page in pages:
                settle(page, 1000, timeout=0, polling=500)  # an encoder takes minutes over five common words
            has_encoder = any("tokenizers" in each.path for each in server.memory_maps())
            cost = {"peak MB": max(samples) // 10**6, "seconds": round(time.perf_counter() - started)}
            peaks.append({"page": view, "first query": asked[0], "encoder loaded": has_encoder} | cost)
            samples[:] = [0]
        done.set()
        for page in pages:
            page.close()
    return peaks


def first_pictures(browser: Browser, model: dw2v.Model) -> list[dict[str, object]]:
    """From starting the app, with a cold cache. Without a word, it must first choose an example."""
    rows: list[dict[str, object]] = []
    for word in (next(random_words(opened(model), seed=0)), "human rights", ""):
        with cold_cache() as home, browser.new_page(viewport=LAPTOP) as page:
            started = time.perf_counter()
            with serving(home, model.folder) as address:
                open_picture(page, address, word)
                rows.append({"word": word or "none", "seconds": time.perf_counter() - started})
    return rows


def main() -> None:
    options = data_parser(__doc__).parse_args()
    with cold_cache() as home, sync_playwright() as playwright:
        model = dw2v.train(options.data / "nyt_headlines", period="1y")
        figure = ["figure", model.folder, "trajectory", "apple", "-o", home / "apple.pdf"]
        times = {
            "most_similar": median_ms(lambda: model.most_similar("obama", 2012, in_period=2002)),
            "passages of the commonest word": median_ms(lambda: dw2v.passages(model, model.words[0], 2009, top=5)),
            "load": median_ms(lambda: dw2v.load(model.folder)),
            "dw2v --help": median_ms(lambda: measure_command("--help")),
            "dw2v figure": median_ms(lambda: measure_command(*figure), 3),
        }
        show(f"Medians on {hardware()}", [{"action": name, "ms": value} for name, value in times.items()], 1)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        debates = dw2v.train(options.data / "ungd", period="1y")
        with mock.patch.dict(os.environ, HF_HUB_CACHE=os.devnull):  # as on a base install, with no encoder
            show("Milliseconds in Chromium", beside_a_bare_page(browser, model, home), 2)
            show("Milliseconds from Enter to the trajectory of a query", queries(browser, model, home), 0)
            show("The first picture of the UN debates", first_pictures(browser, debates), 1)
            show("Five readers of the UN debates", five_readers(browser, debates))
        show("Five readers, with the encoder if it has been downloaded", five_readers(browser, debates))


if __name__ == "__main__":
    main()
