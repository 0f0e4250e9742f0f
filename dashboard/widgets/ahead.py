"""The slow first answers on a large corpus, prepared while no page is being drawn."""

import contextlib
import threading
import time
from collections.abc import Iterator

from dw2v_core.analyses.changes.ranking import ranking
from dw2v_core.compute import work
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.text_index import index_of

TOKENS = range(2_000_000, 200_000_000)  # a smaller corpus answers at once, and a larger one is not read unasked
QUIET = 2.0  # seconds after a run in which the browser draws it, and the reader may act again


class _Preparation(threading.Thread):
    def __init__(self, model: OpenModel) -> None:
        super().__init__(daemon=True)
        self.model, self.is_stopped = model, False

    def run(self) -> None:
        with contextlib.suppress(Exception):  # the page that needs the answer meets the fault, and explains it
            self._give_way()
            if (corpus := self.model.text("")).is_searchable:
                index_of(corpus, self._give_way)
            ranking(Scope(self.model), 0, self._give_way)
        del self.model
        work.return_freed_memory()

    def _give_way(self, *progress: object) -> None:
        while (_runs or time.monotonic() < _busy_until) and not (work.is_awaited() or self.is_stopped):
            time.sleep(0.1)
        if self.is_stopped:
            raise InterruptedError


_runs: set[int] = set()  # the threads that are drawing a page
_busy_until = 0.0
_preparation: _Preparation | None = None


@contextlib.contextmanager
def postponed() -> Iterator[None]:
    """For a run of a page. The preparation goes on meanwhile only if something waits for its result."""
    global _busy_until
    _runs.add(threading.get_ident())
    try:
        yield
    finally:
        _busy_until = time.monotonic() + QUIET
        _runs.discard(threading.get_ident())


def start(model: OpenModel) -> None:
    """Once for each model, and for one at a time."""
    global _preparation
    if model.corpus and len(model.corpus.tokens) in TOKENS and not (_preparation and _preparation.is_alive()):
        if start not in model.recent:
            _preparation = _Preparation(model)
            _preparation.start()
        model.recent(start, lambda: None)


def stop() -> None:
    if _preparation:
        _preparation.is_stopped = True
        _preparation.join()
