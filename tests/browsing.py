"""Starting the app on loopback and driving it in Chromium."""

import contextlib
import os
import shlex
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from playwright.sync_api import expect

WAIT = int(os.environ.get("DW2V_TEST_WAIT", 60)) * 1000
expect.set_options(timeout=WAIT)

# CI points this at an installed copy.
COMMAND = shlex.split(os.environ.get("DW2V_COMMAND", "")) or [sys.executable, "-m", "dw2v_core"]
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
STILL = "!document.getAnimations().some(each => each.animationName == 'arrive')"  # a line that fades in takes no key
_SETTLED = """quiet => {
  if (!window.settleObserver) {
    window.settleObserver = new MutationObserver(() => window.changedAt = performance.now());
    const watched = {subtree: true, childList: true, attributeFilter: ["data-test-script-state"]};
    window.settleObserver.observe(document, watched);
    window.changedAt = performance.now();
  }
  return document.querySelector('[data-test-script-state="notRunning"]')
    && !document.querySelector('[data-testid="stSkeleton"]')
    && performance.now() - window.changedAt > quiet;
}"""


def serving(home, *arguments):
    return running(home, [*COMMAND, "app", *arguments], "--port")


@contextlib.contextmanager
def running(home, command, port_flag):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    home.mkdir(exist_ok=True)
    environment = os.environ | {"DW2V_HOME": str(home), "STREAMLIT_SERVER_HEADLESS": "true"}
    server = subprocess.Popen([*command, f"{port_flag}={port}"], env=environment, cwd=home)
    address = f"http://127.0.0.1:{port}"
    try:
        for _ in range(2000):
            assert server.poll() is None, "the app stopped"
            with contextlib.suppress(OSError), urllib.request.urlopen(f"{address}/_stcore/health"):
                break
            time.sleep(0.03)
        yield address
    finally:
        server.kill()
        server.wait()


def settle(page, quiet=120, timeout=2 * WAIT, polling="raf"):
    """Wait until no script runs, every element has loaded and the page has stopped changing."""
    page.evaluate("window.changedAt = performance.now()")  # the run that a click asks for has not begun yet
    page.wait_for_function(_SETTLED, arg=quiet, timeout=timeout, polling=polling)
    expect(page.get_by_test_id("stException")).to_have_count(0)


def figure(page, name):
    return page.locator(f".st-key-figure-{name}")


def shows(page, name, text):
    """Until a run ends, a figure that has moved on the page stands there twice: the old one and the new."""
    expect(figure(page, name).filter(has_text=text).first).to_be_attached()
    settle(page)
    expect(figure(page, name)).to_contain_text(text)


def type_in(page, key, text):
    box = page.locator(f".st-key-{key} input")
    box.fill(text)
    box.press("Enter")


@contextlib.contextmanager
def unfolded(page):
    """With the page's More open."""
    settle(page)
    page.locator(".st-key-more label").click()
    expect(page.locator(".st-key-folded")).to_be_visible()
    settle(page)
    yield
    settle(page)
    page.locator(".st-key-more label").click()
    expect(page.locator(".st-key-folded")).to_be_hidden()
    settle(page)


def choose(page, key, option):
    box = page.locator(f".st-key-{key} input")
    box.click()
    box.fill(option)
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def click_label(page, name, label, across=0.5):
    target = figure(page, name).get_by_text(label, exact=True).last
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] * across, box["y"] + box["height"] / 2, steps=3)
    page.wait_for_timeout(200)
    page.mouse.down()
    page.mouse.up()


def download(page, key):
    """Save a file from an Export menu, and close the menu."""
    page.locator(f".st-key-export-{key.rpartition('-')[0]} button").first.click()
    with page.expect_download() as started:
        page.locator(f".st-key-save-{key} button").first.click()
    page.keyboard.press("Escape")
    return Path(started.value.path()).read_bytes()
