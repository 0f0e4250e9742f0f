"""What it takes to open the models of earlier releases. Those in tests/data must always open.

A field that an older file omits needs only a default in `Manifest` or `CorpusFacts`. A model's text is always split
by the edition of the tokeniser that it was trained with, so `corpus/tokenizer.py` keeps every edition's rules.
"""

from collections.abc import Iterable
from pathlib import Path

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
