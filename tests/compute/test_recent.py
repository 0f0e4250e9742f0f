import gc
import weakref
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
import pytest

from dw2v_core.analyses.result import Result
from dw2v_core.analyses.trajectory.analysis import Trajectory
from dw2v_core.compute import recent
from dw2v_core.following.follow import follow
from dw2v_core.model.model import opened
from dw2v_core.model.opened import open_model
from dw2v_core.uses.scope import Scope


@pytest.fixture
def cache(monkeypatch):
    monkeypatch.setattr(recent, "MOST_BYTES", 25_000_000)
    return recent.Recent()


def held(cache, keys):
    return "".join(key for key in keys if key in cache)


@pytest.mark.parametrize(
    "ten_megabytes",
    [
        lambda: np.zeros(10_000_000, np.uint8),
        lambda: [np.zeros(10_000_000, np.uint8)[:5]] * 3,
        lambda: pd.DataFrame({"x": np.zeros(600_000)}),
        lambda: replace(Result({}, print), draw=partial(print, {"x": np.zeros(1_250_000)})),
    ],
)
def test_the_result_used_longest_ago_makes_room(cache, ten_megabytes):
    first = cache("a", ten_megabytes)
    cache("b", ten_megabytes)
    assert cache("a", ten_megabytes) is first
    cache("c", ten_megabytes)
    assert held(cache, "abc") == "ac"


def test_a_result_that_grew_is_measured_again_and_one_too_large_stays_until_the_next(cache):
    cache("a", list)
    cache("b", list)
    cache("a", list).append(np.zeros(30_000_000, np.uint8))
    cache("c", list)
    assert held(cache, "abc") == "c"
    cache("d", lambda: np.zeros(30_000_000, np.uint8))
    assert held(cache, "cd") == "d"


def test_mapped_files_and_the_model_do_not_count(model, tmp_path):
    cache = opened(model).recent
    mapped = np.memmap(tmp_path / "big", np.uint8, "w+", shape=recent.MOST_BYTES).view(np.ndarray)
    cache("a", lambda: [mapped, opened(model)])
    cache("b", list)
    assert held(cache, "ab") == "ab"


@pytest.mark.parametrize("query", ["apple|violin", "apple[section=fruit]"])
def test_an_evicted_track_is_freed_without_a_collection(model, monkeypatch, query):
    own = open_model(model.folder)
    gc.disable()
    try:
        Trajectory(word=query).run(own)
        track = weakref.ref(follow(Scope(own), query))
        monkeypatch.setattr(recent, "MOST_BYTES", 0)
        own.recent("another", list)
        assert track() is None
    finally:
        gc.enable()
