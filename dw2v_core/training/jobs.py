"""Training in a process of its own. Its state is in files, so it outlives a page and even the app."""

import contextlib
import dataclasses
import os
import shutil
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import Any

import psutil

from dw2v_core import storage
from dw2v_core.errors import Dw2vError
from dw2v_core.model import library
from dw2v_core.settings import Settings
from dw2v_core.training.pipeline import train


@dataclasses.dataclass(frozen=True)
class Status:
    state: str  # running, done or failed
    message: str
    share: float = 0.0


def _folder() -> Path:
    return storage.home() / "jobs"


def start(name: str, sources: list[str], settings: Settings) -> None:
    """Train in the background, and save the result among the user's models as `name`."""
    if library.folder_for(name).exists() or name in statuses():
        raise Dw2vError(f"There is already a model called {name}. Choose another name.")
    job = _folder() / name
    with storage.explained_disk_errors():
        job.mkdir(parents=True, exist_ok=True)
        storage.write_json(job / "request.json", {"sources": sources, "settings": dataclasses.asdict(settings)})
        _report(job, Status("running", "Starting"))
        process = subprocess.Popen([sys.executable, "-m", __name__, str(job)], start_new_session=True)
        # With its start time, a process id cannot be mistaken for a later process's.
        storage.write_json(job / "process.json", [process.pid, psutil.Process(process.pid).create_time()])
    threading.Thread(target=process.wait, daemon=True).start()


def _process(job: Path) -> psutil.Process | None:
    pid, started = storage.read_json(job / "process.json")
    with contextlib.suppress(psutil.Error):
        process = psutil.Process(pid)
        if abs(process.create_time() - started) < 1 and process.status() != psutil.STATUS_ZOMBIE:
            return process
    return None


def statuses() -> dict[str, Status]:
    found = {}
    for job in sorted(path.parent for path in _folder().glob("*/process.json")):
        with contextlib.suppress(OSError, ValueError):  # being written, or dismissed in another session
            alive = _process(job)
            status = Status(**storage.read_json(job / "status.json"))
            died = Status(
                "failed", "Training stopped unexpectedly, perhaps for lack of memory. Start it again to resume."
            )
            found[job.name] = died if status.state == "running" and not alive else status
    return found


def dismiss(name: str) -> None:
    """Forget a job, stopping it first if it runs. Its finished steps stay in the cache."""
    job = _folder() / name
    with contextlib.suppress(OSError, psutil.Error):
        if process := _process(job):
            process.kill()
            while _process(job):
                time.sleep(0.02)
    shutil.rmtree(job, ignore_errors=True)


def _report(job: Path, status: Status) -> None:
    storage.write_json(job / "status.new", dataclasses.asdict(status))
    (job / "status.new").replace(job / "status.json")


def _run(job: Path) -> None:
    request: dict[str, Any] = storage.read_json(job / "request.json")
    if hasattr(os, "nice"):
        os.nice(5)  # the dashboard stays quick meanwhile

    def progress(step: str, done: int, total: int) -> None:
        _report(job, Status("running", step, done / max(total, 1)))

    try:
        train(request["sources"], progress=progress, **request["settings"]).save(library.folder_for(job.name))
        _report(job, Status("done", "Ready", 1))
    except Dw2vError as error:
        _report(job, Status("failed", str(error)))


if __name__ == "__main__":
    _run(Path(sys.argv[1]))
