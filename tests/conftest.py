import gc
import itertools
import os
import re
import shutil
import sys
import tempfile

import pytest
import sharing
from hypothesis import settings

import dw2v_core as dw2v
from dw2v_core.cli.main import main
from planted import AWKWARD, TOPICS, planted_corpus

# Before the hub's client is imported, which reads them once. An encoder on this machine must not change "auto".
_HUB = tempfile.TemporaryDirectory(prefix="dw2v-hub-")
os.environ |= {"HF_HUB_CACHE": _HUB.name, "HF_HUB_OFFLINE": "1"}

# Read by the parallel processes and the commands that tests start. Idle threads of BLAS spin, on the other's core.
os.environ |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
gc.set_threshold(100_000)  # as the command does
_NUMBERS = itertools.count()

settings.register_profile("quick", max_examples=30, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


def pytest_make_parametrize_id(val, argname):
    """Parallel processes must collect the same ids, and the bytes of an archive hold the time it was made."""
    return argname if isinstance(val, bytes) else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Tests that need a browser or the built-in corpus are slow.

    One process runs those with a browser, and one each other file, so that their fixtures are made once.
    """
    for item in items:
        if {"browser", "sotu"} & set(item.fixturenames):
            item.add_marker(pytest.mark.slow)
        item.add_marker(pytest.mark.xdist_group("browser" if "browser" in item.fixturenames else item.path.stem))


def pytest_collection_finish():
    gc.freeze()  # later collections need not walk through the libraries


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Tests never touch the user's own models. Parallel processes share a cache, so each model is trained once."""
    base = tmp_path_factory.getbasetemp()
    shared = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "home"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DW2V_HOME", str(shared))
        sharing.unpack_headlines_once(patch, shared)
        sharing.keep_the_shared_cache_whole(patch, shared)
        sharing.find_components_once(patch)
        yield


@pytest.fixture
def tmp_path(tmp_path):
    """Pytest uses a passed test's path again, and the app remembers what it read by path."""
    (folder := tmp_path / f"test-{next(_NUMBERS)}").mkdir()
    return folder


@pytest.fixture(autouse=True)
def own_main_module(monkeypatch):
    """Streamlit's AppTest leaves its script as __main__, which every process spawned later would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture
def empty_home(tmp_path, monkeypatch):
    monkeypatch.setenv("DW2V_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def model(home):
    return dw2v.train(planted_corpus(), period="1y", dimensions=16)


@pytest.fixture(scope="session")
def sotu(home):
    return dw2v.train("sotu")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    from browsing import FLAGS

    # The shell is the same browser without a window, whose tabs and toolbar would be drawn for each test.
    chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    loopback_only = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*FLAGS, *loopback_only])


@pytest.fixture(scope="session")
def served(model, awkward_model, sotu, tmp_path_factory):
    """A home for the dashboard's tests that change none of its models."""
    home = tmp_path_factory.mktemp("app")
    imported = dw2v.import_vectors(dw2v.export_vectors(model, home / "vectors"), aligned=True)
    for name, each in {"planted": model, "awkward": awkward_model, "sotu": sotu, "imported": imported}.items():
        each.save(home / "models" / name)
    return sharing.give_headlines(home)


@pytest.fixture(scope="session")
def app(browser, served):
    """The address of one server, which opens on the planted corpus."""
    from browsing import serving

    with serving(served, "planted") as address:
        yield address


@pytest.fixture
def visit(served, monkeypatch):
    """Open an address of the same app without a browser."""
    import streamlit as st
    from visiting import Tab

    from dw2v_core.config.installation import MODELS_VARIABLE

    monkeypatch.setenv("DW2V_HOME", str(served))
    monkeypatch.setenv(MODELS_VARIABLE, str(served / "models" / "planted"))
    monkeypatch.setattr(st, "get_option", {"server.address": "127.0.0.1"}.get)
    return Tab


@pytest.fixture
def page(browser):
    """Fails the test if the page asks for anything beyond loopback."""
    from browsing import WAIT

    context = browser.new_context(viewport={"width": 1280, "height": 1000})
    context.set_default_timeout(WAIT)
    asked = []
    context.on("request", lambda request: asked.append(request.url))  # a route would hold up each, and empty the cache
    yield context.new_page()
    context.close()
    assert [url for url in asked if re.match(r"https?://(?!127\.0\.0\.1[:/])", url)] == []


@pytest.fixture(scope="session")
def awkward_model(home):
    """The planted corpus, with fruit named like markup and formulas."""
    corpus = planted_corpus()
    for fruit, word in zip(TOPICS["fruit"], AWKWARD, strict=False):
        corpus["text"] = corpus["text"].str.replace(fruit, word)
    corpus["text"] = corpus["text"].str.rstrip(".")
    return dw2v.train(corpus, period="1y", dimensions=16, pretokenized=True, keep_words=AWKWARD)


@pytest.fixture
def run(capsys):
    """Run a dw2v command and return what it printed; with `fails`, its message."""

    def run(*arguments, fails=False):
        status = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert status == fails, printed.err
        return printed.err if fails else printed.out

    return run
