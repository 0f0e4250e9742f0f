"""How long every analysis takes, through Python, the command and the page, cold and warm, on three corpora.

Cold is the first answer of a model just opened, with an empty cache. Warm is the answer for the next word or, where
the analysis takes no word, the same answer again from the cache on disk.
"""

import contextlib
import itertools
import os
import shutil
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
from common import cold_cache, data_parser, hardware, measure_command, models_of, show
from playwright.sync_api import Page, sync_playwright

import dw2v_core as dw2v
from dw2v_core.analyses import ANALYSES
from dw2v_core.disk.cache import cache_folder
from dw2v_core.disk.storage import MANIFEST
from dw2v_core.model.opened import OpenModel

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from browsing import FLAGS, serving, settle

SPEAKERS = {"sotu": "party", "headlines": "material_type", "UN debates": "country"}
POLES = ["bad,evil,poor", "good,great,best"]
# Moves the open tab to an address, as Back does, and returns the time on the page's clock.
_VISIT = """address => {
  History.prototype.pushState.call(history, {}, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
  return performance.now();
}"""


@dataclass(frozen=True)
class Case:
    title: str
    command: str
    page: str
    words: int = 1
    options: dict[str, object] = field(default_factory=dict)  # of the function and the command
    address: dict[str, object] = field(default_factory=dict)
    confirms: bool = False  # whether the page waits for a press
    box: str = "word"  # the parameter of the address that takes the words


def cases_for(corpus: str, model: OpenModel, encoder: str) -> list[Case]:
    by = {"by": SPEAKERS[corpus]}
    at = {"at": model.periods[len(model.periods) // 2]}
    period, intervals, encoded = {"period": at["at"]}, {"intervals": True}, {"encoder": encoder}
    sections = {"test": "clustering", "column": SPEAKERS[corpus]}
    poles = {"view": "axis", "first_pole": POLES[0], "second_pole": POLES[1]}
    return [
        Case("Trajectory", "trajectory", "trajectory"),
        Case("Popularity", "popularity", "popularity"),
        Case("Equivalence", "equivalents", "equivalence", 1, period, period),
        Case("Passages", "passages", "passages"),
        Case("Collocates", "collocates", "passages", address={"tab": "Collocates"}),
        Case("Senses", "senses", "senses", 1, {"encoder": "corpus"}, {"encoder": "corpus"}),
        Case("Senses with the encoder", "senses", "senses", 1, encoded, encoded),
        Case("Compare", "compare", "compare", 2),
        Case("Compare with intervals", "compare", "compare", 2, intervals, intervals),
        Case("Axis", "axis", "compare", 1, {"poles": POLES}, poles),
        Case("Groups", "groups", "groups", 1, by, by),
        Case("Change at a date", "changes", "changes", 1, at, at),
        Case("What drove it", "drivers", "changes", 1, at, at | {"tab": "What drove it"}),
        Case("Who led", "adopters", "changes", 1, at | by, at | by | {"tab": "Who led"}),
        Case("Meaning of ten words", "changes", "changes", 10, encoded, encoded | {"meaning": True}, box="also"),
        Case("List of changes", "changes", "changes", 0),
        Case("Atlas", "atlas", "atlas", 0),
        Case("Words that part groups", "groups", "groups", 0, by, by | {"tab": "Words used most differently"}, True),
        Case("Keywords of a period", "keywords", "keywords", 0, period, period | {"of": "period"}),
        Case("Keywords across time", "keyword-timeline", "keywords", 0),
        Case("Laws of change", "laws", "changes", 0, address={"tab": "Laws of change"}, confirms=True),
        Case("Clustering test", "evaluate", "evaluation", 0, sections, sections),
    ]


def random_words(model: OpenModel, seed: int) -> Iterator[str]:
    """Common words in a random order, so that none is chosen by hand. Each occurs in the middle period."""
    rows = np.flatnonzero(model.counts[len(model.periods) // 2, :2000] >= 5)
    words = model.names(np.random.default_rng(seed).permutation(rows[rows >= 100]))
    return (word for word in words if word.isalpha())


Ask = Callable[[Case, list[str], bool], float]
"""Seconds for a case and its words. The last argument says to open the model anew."""


@contextlib.contextmanager
def through_python(folder: Path, home: Path) -> Iterator[Ask]:
    model = dw2v.load(folder)
    for analysis in ANALYSES:  # imports are counted under the command
        analysis.request.analysis_name()

    def ask(case: Case, words: list[str], reopens: bool) -> float:
        nonlocal model
        name = {"keywords": "extract_keywords"}.get(case.command, case.command.replace("-", "_"))
        started = time.perf_counter()
        if reopens:
            model = dw2v.load(folder)
        getattr(dw2v, name)(model, *words, **case.options)
        return time.perf_counter() - started

    yield ask


@contextlib.contextmanager
def through_command(folder: Path, home: Path) -> Iterator[Ask]:
    def ask(case: Case, words: list[str], reopens: bool) -> float:
        options = dict(case.options)
        if case.command == "keywords":  # its period is not a flag
            words = [str(options.pop("period"))]
        flags = [
            f"--{name}" if each is True else f"--{name}={each}"
            for name, value in options.items()
            for each in (value if isinstance(value, list) else [value])
        ]
        return measure_command(case.command, folder, *words, *flags)["seconds"]

    yield ask


@contextlib.contextmanager
def through_page(folder: Path, home: Path) -> Iterator[Ask]:
    """From a change of the address in an open tab to the last change of the page, with its tables."""
    served = shutil.copytree(folder, home / "models" / "timed")

    def wait(page: Page, started: float) -> float:
        settle(page, 400, polling=200)  # to look at every frame would take CPU time from the app
        if page.get_by_test_id("stAlertContentError").count():
            raise dw2v.Dw2vError(page.get_by_test_id("stAlertContentError").first.inner_text())
        return (page.evaluate("window.changedAt") - started) / 1000

    def ask(case: Case, words: list[str], reopens: bool) -> float:
        wait(page, page.evaluate(_VISIT, "/study"))
        if reopens:
            os.utime(served / MANIFEST)  # the app takes it for a model saved again
        query = case.address | ({case.box: ", ".join(words)} if words else {})
        address = urlencode({name: "true" if value is True else value for name, value in query.items()})
        seconds = wait(page, page.evaluate(_VISIT, f"/{case.page}?{address}"))
        button = page.locator('[class*="st-key-confirm-"] button')
        if case.confirms and button.count():
            button.click()
            seconds += wait(page, page.evaluate("performance.now()"))
        return seconds

    with sync_playwright() as playwright, serving(home, served) as app:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(f"{app}/trajectory")
        settle(page, 400)
        yield ask


WAYS = {"Python": through_python, "command": through_command, "page": through_page}


def cold_and_warm(ask: Ask, case: Case, words: Iterator[str]) -> str:
    shutil.rmtree(cache_folder(), ignore_errors=True)
    try:
        times = [ask(case, list(itertools.islice(words, case.words)), cold or not case.words) for cold in (True, False)]
    except dw2v.Dw2vError as error:
        print(f"{case.title}: {error}", file=sys.stderr)
        return "refused"
    return " / ".join(f"{each:.2f}" if each < 1 else f"{each:.1f}" for each in times)


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--corpus", action="append", choices=list(SPEAKERS))
    parser.add_argument("--through", action="append", choices=list(WAYS))
    parser.add_argument("--only", action="append", help="time only the analyses whose title holds this")
    parser.add_argument("--seed", type=int, default=0, help="of the choice of words")
    parser.add_argument("--encoder", default="Xenova/all-MiniLM-L6-v2")
    options = parser.parse_args()
    warnings.simplefilter("ignore", dw2v.Dw2vWarning)
    rows: dict[str, dict[str, object]] = {}
    for corpus, model in models_of(options.data, *(options.corpus or SPEAKERS)):
        cases = [
            case
            for case in cases_for(corpus, model, options.encoder)
            if any(part.lower() in case.title.lower() for part in options.only or [""])
        ]
        for way in options.through or WAYS:
            words = random_words(model, options.seed)
            with cold_cache() as home, WAYS[way](model.folder, home) as ask:
                for case in cases:
                    row = rows.setdefault(case.title, {"analysis": case.title})
                    row[f"{corpus}, {way}"] = times = cold_and_warm(ask, case, words)
                    print(f"{corpus}, {way}, {case.title}: {times}", file=sys.stderr, flush=True)
    show(f"Seconds, cold / warm, on {hardware()}", list(rows.values()))


if __name__ == "__main__":
    main()
