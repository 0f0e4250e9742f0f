"""Running a stage's tasks side by side, and telling the caller how far they are."""

import contextlib
import ctypes
import os
import platform
import time
from collections import deque
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

Progress = Callable[[str, int, int], None]
"""Called with the name of a step, the parts done and the parts in all."""

Result = TypeVar("Result")

# Each thread holds a shard or a period, so their number bounds memory.
_MOST_THREADS = 8


@dataclass(frozen=True)
class Workers:
    executor: Executor
    size: int
    progress: Progress
    cancels: bool = True  # whether a task that was cancelled is sure not to be running

    def each(
        self, step: str, task: Callable[..., Result], parts: Iterable[Any], *shared: Any
    ) -> Generator[Result, None, None]:
        """`task(part, *shared)` for every part, in order, with few results waiting at a time."""
        waiting = deque(parts)
        total = len(waiting)
        running: deque[Future[Result]] = deque()
        try:
            for done in range(total):
                if step:
                    self.progress(step, done, total)
                while waiting and len(running) < 2 * self.size:
                    running.append(self.executor.submit(task, waiting.popleft(), *shared))
                wait([running[0]])  # still listed, in case Ctrl-C comes now
                yield running.popleft().result()
        finally:
            # After a failure, no task may still be writing when the scratch folder is removed.
            wait([future for future in running if not (self.cancels and future.cancel())])
        if step:
            self.progress(step, total, total)

    def run(self, step: str, task: Callable[..., Result], parts: Iterable[Any], *shared: Any) -> list[Result]:
        return list(self.each(step, task, parts, *shared))


@dataclass
class _Job:
    report: tuple[str, int, int] | None = None
    is_awaited: bool = False


_JOBS: dict[Hashable, _Job] = {}


@contextlib.contextmanager
def alone(key: Hashable, progress: Progress | None) -> Iterator[Progress]:
    """One thread at a time enters under this key. Those that wait are told of its progress."""
    mine, progress = _Job(), progress or (lambda step, done, total: None)
    while (running := _JOBS.setdefault(key, mine)) is not mine:
        running.is_awaited = True
        if running.report:
            progress(*running.report)
        time.sleep(0.1)

    def report(step: str, done: int, total: int) -> None:
        mine.report = step, done, total
        progress(step, done, total)

    try:
        yield report
    finally:
        del _JOBS[key]


def is_awaited() -> bool:
    """Whether any thread waits for another's work."""
    return any(job.is_awaited for job in list(_JOBS.values()))


def keep_freed_memory() -> None:
    """For a process with one long job: glibc otherwise returns each large array to the system, and faulting the
    pages in again takes a tenth of the run. It is left alone in a user's own Python session."""
    if platform.libc_ver()[0] == "glibc":
        trim_threshold, mmap_threshold = -1, -3
        ctypes.CDLL(None).mallopt(mmap_threshold, 32 << 20)
        ctypes.CDLL(None).mallopt(trim_threshold, 256 << 20)


def return_freed_memory() -> None:
    """For a server: glibc otherwise keeps the largest heap that each of its threads has ever had."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


@contextlib.contextmanager
def threads(progress: Progress | None = None) -> Iterator[Workers]:
    """One thread a core, with BLAS held to one thread each: stacked thread pools run many times slower."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    size = min(cores, _MOST_THREADS)
    with threadpool_limits(1), ThreadPoolExecutor(size) as executor:
        yield Workers(executor, size, progress or (lambda step, done, total: None))
