"""Renew the README's picture, from a first start on the built-in corpus."""

import shutil
import sys
from pathlib import Path

from common import cold_cache
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[1]
sys.path.append(str(ROOT / "tests"))
from browsing import FLAGS, serving, shows  # noqa: E402

with cold_cache() as home, serving(home) as address, sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
    page = browser.new_page(viewport={"width": 1280, "height": 860}, device_scale_factor=1.25)
    page.goto(address)
    shows(page, "trajectory", "energy")
    page.wait_for_timeout(1500)
    page.screenshot(path=ROOT / "assets" / "screenshot.png")
