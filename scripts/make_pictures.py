"""Renew the pictures in docs/images/, from a first start of the app. Needs the test extra, Chromium and the encoder.

Name some of tour, corpus, senses and readme to renew only their pictures.
"""

import contextlib
import io
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

import pandas as pd
from PIL import Image
from playwright.sync_api import Page, sync_playwright

import dw2v_core as dw2v
from dw2v_core.encoders.names import ENGLISH

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
import touring  # noqa: E402
from browsing import FLAGS, WAIT, figure, serving, settle, shows  # noqa: E402

WINDOW = {"width": 1280, "height": 1400}
LABELS = ROOT / "docs" / "security-labels.csv"


def save(name: str, png: bytes) -> None:
    """With a palette, a picture is a third of the size."""
    picture = Image.open(io.BytesIO(png)).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    picture.save(ROOT / "docs" / "images" / f"{name}.png", optimize=True)


def shoot(page: Page, name: str, last: str, below: int = 0) -> None:
    """The page down to the element that `last` selects, and `below` pixels more."""
    page.mouse.move(0, 0)
    settle(page, 1000)
    box = page.locator(last).bounding_box()
    save(name, page.screenshot(clip=WINDOW | {"x": 0, "y": 0, "height": box["y"] + box["height"] + below + 8}))


def shoot_figure(page: Page, name: str, kind: str, below: int = 0) -> None:
    figure(page, kind).wait_for()
    shoot(page, name, f".st-key-figure-{kind}", below)


def shoot_tour(page: Page, address: str, home: Path) -> None:
    page.goto(address)
    shows(page, "trajectory", "1997–2021")
    touring.draw_trajectory(page)
    shoot_figure(page, "tour-trajectory", "trajectory")
    touring.draw_popularity(page)
    shoot_figure(page, "tour-popularity", "popularity")
    touring.draw_equivalence(page)
    shoot_figure(page, "tour-equivalence", "equivalence")
    touring.open_export(page)
    shoot(page, "tour-export", "[data-testid=stPopoverBody]")


def shoot_corpus(page: Page, address: str, home: Path) -> None:
    tutorial = (ROOT / "docs" / "tutorial-corpus.md").read_text(encoding="utf-8")
    with contextlib.chdir(home):
        exec(re.findall(r"```python\n(.*?)```", tutorial, re.DOTALL)[0], {})
    page.goto(f"{address}/corpus")
    page.locator("input[type=file]").first.set_input_files(home / "addresses.csv")
    shoot_figure(page, "corpus-preview", "sizes")


def shoot_senses(page: Page, address: str, home: Path) -> None:
    page.goto(f"{address}/trajectory?model=sotu&word=security&encoder={ENGLISH}")
    shows(page, "trajectory", "security")
    shoot_figure(page, "security-trajectory", "trajectory", 110)

    labels = pd.read_csv(LABELS)
    labels[labels["check"].isna()].to_csv(examples := home / "examples.csv", index=False)
    page.goto(f"{address}/senses?model=sotu&word=security&encoder={ENGLISH}")
    shows(page, "senses", "security")
    page.get_by_role("button", name="Make my own senses").click()
    page.locator("input[type=file]").set_input_files(examples)
    shows(page, "senses", "personal")
    page.reload()
    shows(page, "senses", "personal")
    shoot_figure(page, "security-teach", "senses")

    page.get_by_role("tab", name="Edit").click()
    page.locator("input[type=file]").set_input_files(LABELS)
    shows(page, "senses", "blind check")
    page.get_by_role("tab", name="Use").click()
    page.locator(".st-key-passages-of-2 a").wait_for()
    shoot_figure(page, "security-senses", "senses")

    page.locator(".st-key-passages-of-2 a").click()
    shows(page, "passages", "security")
    shoot_figure(page, "security-passages", "passages", 560)

    for_print = dw2v.plot.senses(dw2v.load("sotu"), "security", examples=LABELS, size="two-column", dpi=130)
    save("security-figure", for_print.file("png"))


def draw_readme() -> None:
    model, style = dw2v.load("headlines"), {"size": "two-column", "dpi": 120, "caption": False}
    pictures = {
        "trajectory": dw2v.plot.trajectory(model, "amazon", **style),
        "popularity": dw2v.plot.popularity(
            model, "clinton", "bush", "obama", "trump", panels=["norm", "frequency"], **style
        ),
        "equivalence": dw2v.plot.equivalents(model, "iphone-2012", "twitter-2012", **style),
    }
    for name, picture in pictures.items():
        save(name, picture.file("png"))


SHOOTS = {"tour": shoot_tour, "corpus": shoot_corpus, "senses": shoot_senses}
wanted = sys.argv[1:] or ["readme", *SHOOTS]

with tempfile.TemporaryDirectory() as home, serving(Path(home)) as address, sync_playwright() as playwright:
    os.environ["DW2V_HOME"] = home
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
    for name in wanted:
        if name == "readme":
            draw_readme()
            continue
        with browser.new_page(viewport=WINDOW) as page:
            page.set_default_timeout(2 * WAIT)
            SHOOTS[name](page, address, Path(home))
