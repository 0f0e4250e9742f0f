"""The same tasks on a Dask cluster. Tasks exchange paths on shared storage, so no matrix passes through the client."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

from dw2v_core.compute.work import Progress, Workers
from dw2v_core.config.installation import __version__, install_command
from dw2v_core.disk.cache import cache_folder, key_of, scratch_space
from dw2v_core.errors import Dw2vError, named

_PATIENCE = 10  # seconds


@contextlib.contextmanager
def cluster(address: str, progress: Progress) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError as error:
        raise Dw2vError(named("scheduler") + f" needs Dask. Install it with: {install_command('dask')}") from error
    try:
        client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise Dw2vError(
            f"No Dask scheduler answers at {address}. Check the address, such as tcp://host:8786."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError as error:
            raise Dw2vError(f"The cluster has no workers. Start some with: dask worker {address}") from error
        with scratch_space() as probe:
            answers = client.run(_is_ready, probe, key_of(), on_error="return")
        if unready := [worker for worker, answer in answers.items() if answer is not True]:
            raise Dw2vError(
                f"The worker {unready[0]} is not ready. Every worker needs the very same code as this "
                f"dw2v {__version__} (install it there, and restart the worker), and must see "
                f"{cache_folder()} at that path: set DW2V_HOME to a folder on shared storage."
            )
        try:
            # Every task rewrites its own files from the start, so Dask may rerun it when a worker dies.
            # Dask reports a task as cancelled while it still runs.
            yield Workers(client.get_executor(pure=False), sum(client.nthreads().values()), progress, cancels=False)
        except distributed.KilledWorker as error:
            raise Dw2vError(
                "Workers kept dying on one task, probably for lack of memory. Give them more, and run again to resume."
            ) from error


def _is_ready(probe: Path, code: str) -> bool:
    """A cache key holds a hash of the source, which the version number does not follow."""
    return probe.exists() and code == key_of()
