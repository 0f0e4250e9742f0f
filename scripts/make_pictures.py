"""Renew the pictures in docs/images/, from a first start of the app. Needs the test extra, Chromium and the encoder."""

import io
import os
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
from browsing import FLAGS, figure, serving, settle, shows  # noqa: E402

WINDOW = {"width": 1280, "height": 1400}
LABELS = ROOT / "docs" / "security-labels.csv"


def save(name: str, png: bytes) -> None:
    """With a palette, a picture is a third of the size."""
    picture = Image.open(io.BytesIO(png)).convert("RGB").quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1)
    picture.save(ROOT / "docs" / "images" / f"{name}.png", optimize=True)


def shoot(page: Page, name: str, kind: str, below: int = 0) -> None:
    """`below` is how many pixels to show under the figure."""
    shows(page, kind, name.partition("-")[0])
    page.mouse.move(0, 0)
    settle(page, 1000)
    box = figure(page, kind).bounding_box()
    save(name, page.screenshot(clip=WINDOW | {"x": 0, "y": 0, "height": box["y"] + box["height"] + below + 8}))


with tempfile.TemporaryDirectory() as home, serving(Path(home)) as address, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
    page = browser.new_page(viewport=WINDOW)
    page.goto(f"{address}/trajectory?model=headlines&word=amazon")
    shoot(page, "amazon", "trajectory")
    page.goto(f"{address}/trajectory?model=sotu&word=security&encoder={ENGLISH}")
    shoot(page, "security-trajectory", "trajectory", 110)

    labels = pd.read_csv(LABELS)
    labels[labels["check"].isna()].to_csv(examples := Path(home, "examples.csv"), index=False)
    page.goto(f"{address}/senses?model=sotu&word=security&encoder={ENGLISH}")
    page.get_by_role("button", name="Make my own senses").click()
    page.locator("input[type=file]").set_input_files(examples)
    shows(page, "senses", "unchecked")
    page.reload()
    shoot(page, "security-teach", "senses")

    page.get_by_role("tab", name="Edit").click()
    page.locator("input[type=file]").set_input_files(LABELS)
    shows(page, "senses", "blind check")
    page.get_by_role("tab", name="Use").click()
    shoot(page, "security-senses", "senses")

    page.locator(".st-key-passages-of-2 a").click()
    shoot(page, "security-passages", "passages", 560)

    os.environ["DW2V_HOME"] = home
    for_print = dw2v.plot.senses(dw2v.load("sotu"), "security", examples=LABELS, size="two-column", dpi=130)
    save("security-figure", for_print.file("png"))
