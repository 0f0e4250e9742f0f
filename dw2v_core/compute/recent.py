"""Results kept in memory, up to a number of bytes."""

import threading
from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

import numpy as np
import pandas as pd

Result = TypeVar("Result")

MOST_BYTES = 200_000_000
_LEAST_BYTES = 1_000_000  # what an entry counts as, since its small objects are not measured


class Recent:
    """A least-recently-used cache. Objects of the types `shared` outlive it, and do not count."""

    def __init__(self, *shared: type) -> None:
        self._shared, self._lock = shared, threading.Lock()
        self._results: dict[Hashable, Any] = {}
        self._sizes: dict[Hashable, int] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._results

    def __call__(self, key: Hashable, make: Callable[[], Result]) -> Result:
        """The result under this key, or else `make()`."""
        with self._lock:
            if key in self._results:
                self._sizes.pop(key, None)  # it may grow while it is used
                self._results[key] = self._results.pop(key)
                return self._results[key]
        result = make()
        with self._lock:
            self._sizes |= {each: self._size(self._results[each]) for each in self._results.keys() - self._sizes.keys()}
            spare = MOST_BYTES - self._size(result) - sum(self._sizes.values())
            while spare < 0 and self._results:
                del self._results[oldest := next(iter(self._results))]
                spare += self._sizes.pop(oldest)
            self._results[key] = result
        return result

    def _size(self, result: object) -> int:
        """The bytes of the arrays and tables that it holds. Mapped files count as nothing."""
        total, seen, waiting = _LEAST_BYTES, set(), [result]
        while waiting:
            if id(each := waiting.pop()) in seen or isinstance(each, self._shared):
                continue
            seen.add(id(each))
            if isinstance(each, np.ndarray):
                waiting.append(each.base)
                total += each.nbytes * (each.base is None) * (10 if each.dtype == object else 1)
            elif isinstance(each, pd.DataFrame):
                total += 16 * each.size
            elif isinstance(each, dict | list | tuple):
                waiting += each.values() if isinstance(each, dict) else each
            elif isinstance(each, partial):
                waiting += [each.args, each.keywords]
            elif type(each).__module__.startswith("dw2v_core"):
                waiting.append(getattr(each, "__dict__", None))
        return total
