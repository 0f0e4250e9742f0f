"""What it takes to open the models of earlier releases. Those in tests/data must always open.

A field that an older file omits needs only a default in `Manifest` or `CorpusFacts`. A model's text is always split
by the edition of the tokeniser that it was trained with, so `corpus/tokenizer.py` keeps every edition's rules.
"""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import stop_words

from dw2v_core.config.settings import Settings
from dw2v_core.disk import storage
from dw2v_core.model.manifest import Manifest

UNLISTED_FILES = ("origin.txt",)  # written beside the manifest, but not named in it, and no longer read


def upgrade_settings(manifest: Manifest) -> Settings:
    """The settings that would train the same model today."""
    stored = manifest.settings or {}
    if manifest.stop_lists == 1 and stored.get("language", "").lower() in ("el", "greek"):
        # The first edition had only the Ancient Greek list.
        stored = stored | {"stop_words": stored.get("stop_words") or stop_words.get_stop_words("el")}
    return Settings(**stored).recorded()  # older manifests hold the whole path of the metadata table


def original_checksums(folder: Path, manifest: Manifest, names: Iterable[str]) -> dict[str, str]:
    """The first models recorded none, so their files are taken to be as they were written."""
    return manifest.checksums or storage.checksums(folder, names)


# The first edition of the adaptive method damped no contexts and smoothed rare words as lightly as common ones. A query
# must be solved as the model's words were, and the noisier vectors keep the reranking that was tuned for them.
FIRST_RERANKING = (5, 0.2, 0.01)  # the weights of sharpening, hubness and rise


def is_first_adaptive(manifest: Manifest) -> bool:
    return manifest.adaptive_edition == 1


# The built-in headlines of earlier releases. Today's hold the same text, and draw what studies added from those.
EARLIER_HEADLINES_KEYS = ("4162518e037c7e9c71fb43c440322ca5dd751b96",)

FIRST_JUMP_PRIOR = 20  # what that edition added to the counts on both sides of a step


def first_step_weights(steadiness: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    return (steadiness**1.5 * (np.median(gaps) / gaps)[:, None]).astype(np.float32)


def first_penalties(candidates: np.ndarray, rivals: np.ndarray, own_rises: np.ndarray) -> np.ndarray:
    """Against a candidate that has a close match in the query's period, and the query's own word if it fell silent."""
    return 0.3 * (candidates @ rivals.T).max(axis=1) - 0.04 * own_rises.clip(max=0)
