import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest

import dw2v_core as dw2v
from dw2v_core.config.settings import Settings
from dw2v_core.disk import cache, storage
from dw2v_core.model.model import opened
from dw2v_core.training import fitting
from dw2v_core.training.cluster import _is_ready, cluster
from planted import planted_corpus
from waiting import wait_until

SMALL = {"period": "1y", "dimensions": 6}


@pytest.fixture
def files(tmp_path):
    corpus = planted_corpus().sample(frac=1, random_state=0)
    (tmp_path / "text").mkdir()
    for part in range(4):
        corpus[part::4].to_csv(tmp_path / "text" / f"{part}.csv", index=False)
    return tmp_path / "text"


def test_small_shards_and_blocks_give_the_same_model(files, empty_home, monkeypatch):
    expected = np.array(dw2v.train(planted_corpus(), **SMALL).vectors)
    monkeypatch.setattr("dw2v_core.reading.shards.SHARD_BYTES", 5000)
    monkeypatch.setattr("dw2v_core.reading.shards.ROW_GROUP_BYTES", 2000)
    monkeypatch.setattr("dw2v_core.training.cooccurrence._PAIRS_AT_ONCE", 3000)
    monkeypatch.setattr("dw2v_core.training.pooling._ENTRIES_A_BLOCK", 500)
    monkeypatch.setattr("dw2v_core.training.solver._BLOCK_BYTES", 1)
    model = dw2v.train(files, **SMALL)
    assert len(opened(model).corpus.facts.shard_rows) > 20
    np.testing.assert_allclose(model.vectors, expected, atol=1e-4)


@pytest.mark.parametrize("method", ["adaptive", "dw2v"])
@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_same_model(files, empty_home, method):
    distributed = pytest.importorskip("distributed")
    expected = np.array(dw2v.train(files, method=method, **SMALL).vectors)
    cache.clear()
    local = distributed.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with local, local.get_client() as client:
        victim = local.workers[0].process.process
        killed = threading.Event()

        def progress(step, done, total):
            if step == "Counting" and done == 1:
                victim.kill()
                killed.set()

        with distributed.get_task_stream(client) as stream:
            model = dw2v.train(files, method=method, scheduler=local.scheduler_address, progress=progress, **SMALL)
        assert killed.is_set() and not victim.is_alive()
    ran = {task["key"].rsplit("-", 5)[0].strip("_") for task in stream.data}
    assert {"read", "tokenize_shard", "count_period", "pool_rows", "multiply"} <= ran
    np.testing.assert_allclose(model.vectors, expected, atol=1e-4)


@pytest.mark.parametrize(
    ("target", "value", "cause"),
    [
        ("dw2v_core.training.fitting.MOST_VECTOR_BYTES", 100, "The vectors would take"),
        ("shutil.disk_usage", lambda _: SimpleNamespace(free=100), "The disk is too full"),
        ("psutil.virtual_memory", lambda: SimpleNamespace(total=100), "GB of memory"),
    ],
)
def test_a_run_past_a_limit_is_refused_before_counting(empty_home, monkeypatch, target, value, cause):
    monkeypatch.setattr(target, value)
    steps = set()
    with pytest.raises(dw2v.Dw2vError, match=cause):
        dw2v.train(planted_corpus(), progress=lambda step, *_: steps.add(step), **SMALL)
    assert steps and "Counting" not in steps


@pytest.mark.slow
def test_a_client_needs_no_memory_for_its_clusters_matrices(files, empty_home, monkeypatch):
    distributed = pytest.importorskip("distributed")
    model = dw2v.train(files, **SMALL)
    expected, one_matrix = (
        np.array(model.vectors),
        fitting.estimated_memory(opened(model).corpus, model.settings, threads=1),
    )
    cache.clear()
    memory = SimpleNamespace(total=one_matrix - 1)
    monkeypatch.setattr(fitting, "psutil", SimpleNamespace(virtual_memory=lambda: memory))
    with pytest.raises(dw2v.Dw2vError, match="GB of memory"):
        dw2v.train(files, **SMALL)
    with distributed.LocalCluster(n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as local:
        model = dw2v.train(files, scheduler=local.scheduler_address, **SMALL)
    np.testing.assert_allclose(model.vectors, expected, atol=1e-4)


def test_an_interrupted_run_resumes_from_its_finished_steps(empty_home):
    def interrupt(step, done, total):
        if step == "Pooling":
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        dw2v.train(planted_corpus(), progress=interrupt, **SMALL)
    steps = []
    dw2v.train(planted_corpus(), progress=lambda step, *_: steps.append(step), **SMALL)
    assert steps[0] == "Pooling"


def test_the_cache_can_be_seen_and_cleared_but_not_under_a_run(run, empty_home, tmp_path):
    dw2v.train(planted_corpus(), **SMALL).save(tmp_path / "kept")
    assert [line.split(",")[0] for line in run("cache", "--format", "csv").split()[1:]] == [
        "corpus",
        "documents",
        "language",
        "matrices",
        "model",
        "pooled",
        "sample",
        "tokens",
    ]
    with storage.lock(cache.cache_folder() / f"matrices-{cache.key_of()}"):
        assert "in use" in run("cache", "--clear", fails=True)
    run("cache", "--clear")
    assert cache.usage() == {}
    assert len(dw2v.load(tmp_path / "kept").most_similar("apple", 2000)) == 10


@pytest.mark.slow
def test_a_failure_on_a_cluster_waits_for_the_tasks_still_running(empty_home, tmp_path):
    distributed = pytest.importorskip("distributed")

    def task(fails, folder):
        if fails:
            wait_until((folder / "started").exists)
            raise ValueError("failed")
        (folder / "started").touch()
        time.sleep(0.5)
        (folder / "finished").touch()

    local = distributed.LocalCluster(n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None)
    with local, cluster(local.scheduler_address, print) as workers:
        with pytest.raises(ValueError, match="failed"):
            workers.run("", task, [True, False], tmp_path)
        assert (tmp_path / "finished").exists()


@pytest.mark.parametrize("method", ["adaptive", "anchored", "dw2v"])
@pytest.mark.parametrize("name", ["smoothing", "tau", "ridge", "gamma"])
def test_the_largest_penalties_train_and_larger_ones_are_refused(method, name):
    most = Settings.__dataclass_fields__[name].metadata["bounds"][1]
    if (name, method) == ("ridge", "dw2v"):  # U and W shrink each other
        with pytest.raises(dw2v.Dw2vError, match="Every vector came out as zero"):
            dw2v.train(planted_corpus(), method=method, **SMALL, ridge=most)
    else:
        vectors = dw2v.train(planted_corpus(), method=method, **SMALL, **{name: most}).vectors
        assert np.isfinite(vectors).all() and vectors.any()
    with pytest.raises(dw2v.Dw2vError, match=f"`{name}` must be a number from 0 to"):
        dw2v.train(planted_corpus(), **{name: 1e308})


def test_a_worker_with_other_code_is_not_ready(tmp_path, monkeypatch):
    ours = cache.key_of()
    assert _is_ready(tmp_path, ours)
    monkeypatch.setattr(cache, "_code_version", lambda: "edited")
    assert not _is_ready(tmp_path, ours)
