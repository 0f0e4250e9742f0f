"""Training in a process of its own. Its state is in files, so it outlives a page and even the app."""

import contextlib
import dataclasses
import json
import os
import shutil
import subprocess
import sys
import threading
import time
import traceback
from pathlib import Path
from typing import Any

import psutil

from dw2v_core.config.installation import BUILT_IN
from dw2v_core.config.settings import Settings
from dw2v_core.disk import storage
from dw2v_core.errors import Dw2vError, collected_warnings, named
from dw2v_core.model import library
from dw2v_core.model.model import opened
from dw2v_core.model.summary import summary
from dw2v_core.training.pipeline import trained


@dataclasses.dataclass(frozen=True)
class Status:
    state: str  # running, done or failed
    message: str  # with its options marked, for `errors.worded`
    share: float = 0.0
    model: str = ""  # when done: the name that it was saved under, and its key
    key: str = ""
    commonest: str = ""
    doubts: list[str] = dataclasses.field(default_factory=list)


_DIED = Status("failed", "Training stopped unexpectedly, perhaps for lack of memory. Start it again to resume.")
# Only ever appended to: Windows refuses to replace a file that a page is reading.
_LOG = "status.jsonl"


def _folder() -> Path:
    return storage.home() / "jobs"


def start(name: str, sources: list[str], settings: Settings) -> None:
    """Train in the background, and save the result among the user's models as `name`."""
    with library.changing():
        library.check_free(name, of_built_in_text=sources == [BUILT_IN])
        job = _folder() / name
        shutil.rmtree(job, ignore_errors=True)
        job.mkdir(parents=True, exist_ok=True)
        # -P, or a file such as random.py in the working folder would be imported in place of the library.
        command = [sys.executable, "-P", "-m", __name__, str(job)]
        # Ctrl+C in the app's terminal must not reach it. Windows has no sessions, and uses a process group for that.
        own_group = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
        process = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True, creationflags=own_group)
        library.reserve(name, process.pid)
        _report(job, Status("running", "Starting"))
    # The process waits for its request, so it cannot get ahead of the lines above.
    request = json.dumps({"sources": sources, "settings": settings.given()}).encode()
    threading.Thread(target=process.communicate, args=(request,), daemon=True).start()


def statuses() -> dict[str, Status]:
    """The jobs that run, that failed, or whose model is still where they put it."""
    found = {}
    for log in sorted(_folder().glob(f"*/{_LOG}")):
        with contextlib.suppress(OSError, ValueError):  # just begun, or dismissed in another session
            alive = library.holder(log.parent.name)
            *_, last, _unfinished = log.read_bytes().split(b"\n")
            status = Status(**json.loads(last))
            if status.state != "done" or library.key_in(library.folder_for(status.model)) == status.key:
                found[log.parent.name] = _DIED if status.state == "running" and not alive else status
    return found


def dismiss(name: str) -> None:
    """Forget a job, stopping it first if it runs. Its finished steps stay in the cache."""
    with contextlib.suppress(psutil.Error):
        if process := library.holder(name):
            process.kill()
            while library.holder(name) == process:
                time.sleep(0.02)
    library.release(name)
    shutil.rmtree(_folder() / name, ignore_errors=True)


def _report(job: Path, status: Status) -> None:
    with (job / _LOG).open("a", encoding="utf-8") as log:
        log.write(json.dumps(dataclasses.asdict(status)) + "\n")


def _explain(error: Exception) -> str:
    if isinstance(error, Dw2vError):
        return error.marked
    if isinstance(error, MemoryError):
        return (
            f"Training ran out of memory. Close other programs or lower {named('max_words')}, "
            "and start it again to resume."
        )
    traceback.print_exception(error)
    return (
        f"Training failed ({type(error).__name__}: {error}). Start it again to resume. "
        "If it fails again, report it with the details in the app's terminal."
    )


def _run(job: Path, sources: list[str], settings: dict[str, Any]) -> None:
    latest = None

    def progress(step: str, done: int, total: int) -> None:
        nonlocal latest
        status = Status("running", step, round(done / max(total, 1), 2))
        if status != latest:
            _report(job, latest := status)

    try:
        with collected_warnings() as doubts:
            model = trained(sources, settings, progress=progress)
        saved = library.add_reserved(model, job.name)
        key, commonest = opened(model).manifest.key, summary(opened(model))["commonest"]
        outcome = Status("done", "Ready", 1, saved.name, key, commonest, doubts)
    except Exception as error:
        outcome = Status("failed", _explain(error))
    with library.changing():  # whoever sees the outcome finds the name released
        _report(job, outcome)
        library.release(job.name)


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(5)  # the dashboard stays quick meanwhile
    _run(Path(sys.argv[1]), **json.load(sys.stdin))
