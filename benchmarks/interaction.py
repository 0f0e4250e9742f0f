"""Latencies in Python, and in Chromium beside a bare Streamlit page. First answers and memory on the UN debates."""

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

import numpy as np
import pandas as pd
import psutil
from common import cold_cache, data_parser, hardware, measure_command, show
from playwright.sync_api import Browser, Page, sync_playwright

import dw2v_core as dw2v

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsing import FLAGS, running, serving, settle, shows

# The title is page text, which comes sooner than the figure that bears it as its label.
_DRAWN = """title => [...document.querySelectorAll('.stPlotlyChart')].some(
  chart => chart.ariaLabel?.includes(title) && chart.querySelector('.main-svg .trace'))"""
# By the page's clock, from the key press to the end of the frame that paints the figure.
_STOPWATCH = f"""title => {{
  window.waited = new Promise(done => addEventListener("keydown", press => {{
    const check = () => ({_DRAWN})(title)
      ? setTimeout(() => done(performance.now() - press.timeStamp)) : requestAnimationFrame(check);
    check();
  }}, {{capture: true, once: true}}));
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
_BARE = """
import random

import plotly.graph_objects as go
import streamlit as st

word = st.text_input("Word", st.query_params["word"], key="word")
x, y = ([random.random() for _ in range(60)] for _ in "xy")
labels = go.Scatter(x=x, y=y, mode="text", text=[f"{word} {number}" for number in range(60)])
st.plotly_chart(go.Figure(labels), alt=f"{word}, sixty labels")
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
    return page.evaluate("window.waited")


def waits(browser: Browser, server: Callable[[], AbstractContextManager[str]], words: list[str]) -> list[float]:
    """Milliseconds from starting the server to a picture, and from Enter to the next one."""
    page, started = browser.new_page(viewport={"width": 1280, "height": 800}), time.perf_counter()
    with server() as address:
        page.goto(f"{address}/?word={words[0]}")
        page.wait_for_function(_DRAWN, arg=f"{words[0]}, ", polling=20, timeout=120_000)
        first = time.perf_counter() - started
        settle(page, 300)
        times = [enter_ms(page, word, f"{word}, ") for word in words[1:]]
    page.close()
    return [1000 * first, statistics.median(times)]


def beside_a_bare_page(browser: Browser, model: dw2v.Model, home: Path, count: int = 10) -> pd.DataFrame:
    (home / "bare.py").write_text(_BARE)
    bare = [sys.executable, "-m", "streamlit", "run", "bare.py", *_PRIVATE]
    servers = {"bare": partial(running, home, bare, "--server.port"), "dw2v": partial(serving, home, model.folder)}
    runs = [
        [waits(browser, server, model.words[100 + 8 * run :][:8]) for server in servers.values()]
        for run in range(count)
    ]
    table = pd.DataFrame(np.median(runs[1:], axis=0).T, columns=list(servers))  # the first run fills the caches
    table.insert(0, "wait", ["start to a picture", "Enter to a picture"])
    return table.assign(ratio=table["dw2v"] / table["bare"])


def queries_and_senses(browser: Browser, model: dw2v.Model, home: Path) -> list[dict[str, object]]:
    """From Enter to a picture. The first of each kind also pays for any index or import that it needs."""
    asked = [(f"Trajectory of a {kind}", "trajectory", "{}, ", each) for kind, each in _QUERIES.items()]
    asked.append(("Senses of a word", "senses", "usage of {}", model.words[200:205]))
    rows: list[dict[str, object]] = []
    with serving(home, model.folder) as address, browser.new_page(viewport={"width": 1280, "height": 800}) as page:
        for name, view, title, queries in asked:
            page.goto(f"{address}/{view}?word={model.words[100]}")
            shows(page, view, model.words[100])
            times = [enter_ms(page, query, title.format(query)) for query in queries]
            rows.append(
                {"Enter to a picture": name, "first": times[0], "median of the rest": statistics.median(times[1:])}
            )
    return rows


def five_readers(browser: Browser, model: dw2v.Model, home: Path) -> list[dict[str, object]]:
    """The server's peak memory beside its mapped files, while five tabs ask at once."""
    peaks: list[dict[str, object]] = []
    with serving(home, model.folder) as address:
        server = next(child for child in psutil.Process().children() if "app" in child.cmdline())
        pages, samples, done = [browser.new_page() for _ in range(5)], [0], threading.Event()

        def watch() -> None:
            while not done.wait(0.02):
                samples.append((memory := server.memory_info()).rss - memory.shared)

        threading.Thread(target=watch, daemon=True).start()
        for view, queries in _READING:
            for page, query in zip(pages, queries, strict=True):
                page.goto(f"{address}/{view}?word={query}", timeout=120_000)
            for page in pages:
                settle(page, 1000)
            peaks.append({"page": view, "first query": queries[0], "peak MB": max(samples) // 10**6})
            samples[:] = [0]
        done.set()
    return peaks


def first_answers(model: dw2v.Model) -> list[dict[str, object]]:
    asked = {"phrase": ["trajectory", model.folder, "human rights"], "list of changes": ["changes", model.folder]}
    rows: list[dict[str, object]] = []
    for name, command in asked.items():
        with cold_cache():
            rows.append({"first": name} | measure_command(*command))
    return rows


def main() -> None:
    options = data_parser(__doc__).parse_args()
    os.environ["HF_HUB_CACHE"] = os.devnull  # as on a base install, with no encoder
    with cold_cache() as home, sync_playwright() as playwright:
        model = dw2v.train(options.data / "nyt_headlines", period="1y")
        figure = ["figure", model.folder, "trajectory", "apple", "-o", home / "apple.pdf"]
        times = {
            "most_similar": median_ms(lambda: model.most_similar("obama", 2012, in_period=2002)),
            "equivalents in all years": median_ms(lambda: dw2v.equivalents(model, "obama-2015", top=10)),
            "passages of the commonest word": median_ms(lambda: dw2v.passages(model, model.words[0], 2009, top=5)),
            "load": median_ms(lambda: dw2v.load(model.folder)),
            "dw2v --help": median_ms(lambda: measure_command("--help")),
            "dw2v figure": median_ms(lambda: measure_command(*figure), 3),
        }
        show(f"Medians on {hardware()}", [{"action": name, "ms": value} for name, value in times.items()], 1)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        show("Milliseconds in Chromium", beside_a_bare_page(browser, model, home), 2)
        show("Milliseconds in Chromium, for queries and senses", queries_and_senses(browser, model, home), 0)
        debates = dw2v.train(options.data / "ungd", period="1y")
        show("The UN debates by year, with a cold cache", first_answers(debates), 2)
        show("Five readers of the UN debates", five_readers(browser, debates, home))


if __name__ == "__main__":
    main()
