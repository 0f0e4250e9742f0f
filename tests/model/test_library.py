"""Names, training runs and uploads: no model or file is lost."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import dw2v_core as dw2v
from dw2v_core.corpus.preview import keep_uploads
from dw2v_core.disk import cache
from dw2v_core.model import library
from dw2v_core.model.model import opened
from dw2v_core.training import jobs
from dw2v_core.training.pipeline import prepare_corpus
from planted import planted_corpus
from waiting import ended_job, wait_until

OLD = Path(__file__).parents[1] / "data" / "model-format-1"


def keys():
    return {name: library.key_in(folder) for name, folder in library.list_models().items()}


@pytest.fixture
def waiting_job(empty_home, monkeypatch):
    """A job called final whose process only waits, and a function that does its work here."""
    processes, popen = [], subprocess.Popen

    def idle(command, **details):
        processes.append(popen([sys.executable, "-c", "import time; time.sleep(300)"], **details))
        return processes[-1]

    def finish(train):
        monkeypatch.setattr(jobs, "trained", train)
        jobs._run(empty_home / "jobs" / "final", [], {})
        return jobs.statuses()["final"]

    monkeypatch.setattr(subprocess, "Popen", idle)
    start()
    yield finish
    for process in processes:
        process.kill()


def start():
    jobs.start("final", ["sotu"], dw2v.Settings())


def test_models_added_at_once_all_survive(model, awkward_model, empty_home):
    models = [model, awkward_model, dw2v.load(OLD)] * 2
    with ThreadPoolExecutor(6) as pool:
        places = list(pool.map(lambda each: library.add(each, "texts/c.csv"), models))
    assert list(keys()) == ["c", "c-2", "c-3"]
    assert [library.key_in(place) for place in places] == [opened(each).manifest.key for each in models]


def test_a_running_job_keeps_its_name(model, waiting_job):
    assert library.add(model, "final").name == "final-2"
    for taking in (start, lambda: library.rename("final-2", opened(model).manifest.key, "final")):
        with pytest.raises(dw2v.Dw2vError, match="being trained"):
            taking()
    jobs.dismiss("final")
    library.rename("final-2", opened(model).manifest.key, "final")
    assert keys() == {"final": opened(model).manifest.key}


def test_a_job_spares_a_model_that_appeared_under_its_name(model, awkward_model, waiting_job):
    model.save(library.folder_for("final"))
    assert waiting_job(lambda *_, **__: awkward_model).model == "final-2"
    assert keys() == {"final": opened(model).manifest.key, "final-2": opened(awkward_model).manifest.key}


def test_ready_does_not_outlive_its_model(model, awkward_model, waiting_job):
    assert waiting_job(lambda *_, **__: model).state == "done"
    library.rename("final", opened(model).manifest.key, "draft")
    assert jobs.statuses() == {}
    assert library.add(awkward_model, "final").name == "final"
    assert jobs.statuses() == {}
    library.delete("final", opened(awkward_model).manifest.key)
    start()
    assert jobs.statuses()["final"].state == "running"


def test_a_killed_job_can_be_started_again(waiting_job):
    library.holder("final").kill()
    wait_until(lambda: not library.holder("final"))
    assert "Start it again" in jobs.statuses()["final"].message
    start()
    assert jobs.statuses()["final"].state == "running"


@pytest.mark.parametrize(("error", "text"), [(MemoryError(), "out of memory"), (OSError("odd"), "OSError: odd")])
def test_any_failure_is_reported_and_frees_the_name(waiting_job, error, text):
    def fail(*_, **__):
        raise error

    status = waiting_job(fail)
    assert (status.state, text in status.message, library.holder("final")) == ("failed", True, None)


def test_progress_reaches_a_reader_that_holds_the_file_open(waiting_job, empty_home):
    job = empty_home / "jobs" / "final"
    with (job / jobs._LOG).open() as reader:
        jobs._report(job, jobs.Status("running", "Counting", 0.5))
        assert "Counting" in reader.read()  # so the file was not replaced, which Windows would refuse
    with (job / jobs._LOG).open("a") as log:
        log.write('{"state": "do')
    assert jobs.statuses()["final"] == jobs.Status("running", "Counting", 0.5)


@pytest.mark.parametrize("act", [library.delete, lambda name, key: library.rename(name, key, "new")])
def test_a_stale_dialog_touches_nothing(model, awkward_model, empty_home, act):
    with pytest.raises(dw2v.Dw2vError, match="renamed or deleted"):
        act("mine", opened(model).manifest.key)
    library.add(awkward_model, "mine")
    with pytest.raises(dw2v.Dw2vError, match="another model"):
        act("mine", opened(model).manifest.key)
    assert keys() == {"mine": opened(awkward_model).manifest.key}


def test_a_reference_is_not_shadowed_by_the_working_folder(model, awkward_model, empty_home, tmp_path, monkeypatch):
    place = library.add(model, "mine")
    monkeypatch.chdir(tmp_path)
    assert library.reference(place) == "mine"
    awkward_model.save("mine")
    assert opened(dw2v.load(library.reference(place))).manifest.key == opened(model).manifest.key


def test_uploads_of_one_name_are_all_read_and_count_as_cache(empty_home):
    table = planted_corpus()
    files = [("export.csv", table[part::3].to_csv(index=False).encode()) for part in range(3)]
    corpus = prepare_corpus(keep_uploads(files), dw2v.Settings(period="1y"), None)
    assert sum(corpus.facts.documents) == len(table)
    assert keep_uploads(files) == keep_uploads(files[::-1])
    assert cache.usage()["uploads"] >= sum(len(content) for _, content in files)


@pytest.mark.slow
def test_a_job_from_a_model_inherits_what_the_form_left_alone(model, empty_home):
    jobs.start("again", [str(library.add(model, "first"))], dw2v.Settings(smoothing=2))
    status = ended_job("again")
    assert status.message == "Ready"
    settings = dw2v.load(library.folder_for("again")).settings
    assert (settings.smoothing, settings.dimensions, settings.period) == (2, 16, "1y")
