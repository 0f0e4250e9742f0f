"""Arrays on disk."""

import ast
import gc
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from dw2v_core.disk.npy import new_array, read_array, write_array, write_slice


@pytest.fixture
def restless_threads():
    """Threads take turns inside `ast`, where NumPy reads a header, as they may whenever garbage is collected."""

    def give_way(phase, details):
        if sys._getframe(1).f_code is ast.parse.__code__:
            time.sleep(1e-4)

    thresholds = gc.get_threshold()
    gc.callbacks.append(give_way)
    gc.set_threshold(5, 10**6, 10**6)
    yield
    gc.set_threshold(*thresholds)
    gc.callbacks.remove(give_way)


def test_arrays_opened_by_several_threads_at_once_are_all_right(tmp_path, restless_threads):
    arrays = [np.arange(3 * size, dtype=np.float32).reshape(3, size) + size for size in range(1, 17)]

    def copied(array, depth):
        if depth:  # Python 3.11 confuses threads that stand at different depths of calls
            return copied(array, depth - 1)
        whole, pieced = (tmp_path / f"{name}-{array.size}.npy" for name in ("whole", "pieced"))
        write_array(whole, array)
        new_array(pieced, array.shape)
        for index, row in enumerate(read_array(whole)):
            write_slice(pieced, index, row)
        return read_array(pieced).tolist()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(copied, arrays, range(len(arrays)))) == [array.tolist() for array in arrays]
