"""Renew the pictures in docs/images/, from a first start of the app. Needs the `test` extra and Chromium."""

import io
import os
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import dw2v_core as dw2v

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
from browsing import FLAGS, figure, serving, settle, shows  # noqa: E402

WINDOW = {"width": 1280, "height": 1400}
# A picture's name: the page's address, and how many pixels to show below its figure.
PAGES = {
    "amazon": ("trajectory?model=headlines&word=amazon", 0),
    "security-trajectory": ("trajectory?word=security", 150),
    "security-senses": ("senses?word=security", 0),
    "security-passages": ("passages?word=security%232", 440),
    "security-groups": ("groups?word=security&start=1930s", 90),
}


def save(name: str, png: bytes) -> None:
    """With a palette, a picture is a third of the size."""
    picture = Image.open(io.BytesIO(png)).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    picture.save(ROOT / "docs" / "images" / f"{name}.png", optimize=True)


with tempfile.TemporaryDirectory() as home, serving(Path(home)) as address, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
    for name, (place, below) in PAGES.items():
        page, kind = browser.new_page(viewport=WINDOW), place.partition("?")[0]
        page.goto(f"{address}/{place}")
        shows(page, kind, name.partition("-")[0])
        settle(page, 1000)
        box = figure(page, kind).bounding_box()
        save(name, page.screenshot(clip=WINDOW | {"x": 0, "y": 0, "height": box["y"] + box["height"] + below + 8}))
        page.close()

    os.environ["DW2V_HOME"] = home
    names = {1: "national", 2: "social", 3: "of persons and property"}
    for_print = dw2v.plot.senses(dw2v.load("sotu"), "security", names=names, size="two-column", dpi=130)
    save("security-figure", for_print.file("png"))
