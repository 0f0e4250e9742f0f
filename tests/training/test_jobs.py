"""Training in a process of its own."""

import pytest
from small_words import table

import dw2v_core as dw2v
from dw2v_core.training import jobs
from waiting import ended_job


@pytest.mark.slow
def test_the_training_process_ignores_modules_in_the_working_folder(empty_home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "numpy.py").write_text("raise SystemExit")
    table().to_csv("a.csv", index=False)
    jobs.start("mine", ["a.csv"], dw2v.Settings(dimensions=4))
    assert ended_job("mine").state == "done"
