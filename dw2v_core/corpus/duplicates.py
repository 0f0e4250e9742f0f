"""Documents whose words, in order, repeat those of another document of the same period."""

import numpy as np
import pandas as pd

from dw2v_core.arrays import ranges
from dw2v_core.corpus.tokens import Encoded


def fingerprints(encoded: Encoded, periods: np.ndarray) -> np.ndarray:
    """64 bits for each document, comparable between shards."""
    of_word = pd.util.hash_array(encoded.types.to_numpy(zero_copy_only=False))
    lengths = np.diff(encoded.offsets)
    places = ranges(np.zeros(len(lengths), np.int64), lengths).astype(np.uint64)
    running = np.cumsum(np.append(np.uint64(0), pd.util.hash_array(of_word[encoded.ids] + places)))
    return np.diff(running[encoded.offsets]) + periods.astype(np.uint64)


def repeats(by_shard: list[np.ndarray]) -> list[np.ndarray]:
    """For each shard, the rows whose fingerprint has been seen before."""
    repeated = np.ones(sum(map(len, by_shard)), bool)
    repeated[np.unique(np.concatenate(by_shard), return_index=True)[1]] = False
    return [np.flatnonzero(part) for part in np.split(repeated, np.cumsum(list(map(len, by_shard)))[:-1])]
