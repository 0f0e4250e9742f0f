"""A small network on top of the English encoder, which keeps a word's dictionary sense and drops much of its topic.

scripts/make_projection.py trains it on SemCor and WordNet.
"""

import functools

import numpy as np

from dw2v_core.config.installation import ASSETS

FILE = ASSETS / "sense-projection.npz"


def project(word: np.ndarray, text: np.ndarray) -> np.ndarray:
    """From the unit vectors of a use's own tokens and of its whole text."""
    hidden, hidden_bias, output, output_bias = _weights()
    return output @ (hidden @ np.append(word, text) + hidden_bias).clip(0) + output_bias


@functools.cache
def _weights() -> list[np.ndarray]:
    with np.load(FILE) as arrays:
        return [each.astype(np.float32) for each in arrays.values()]
