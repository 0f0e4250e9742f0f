"""A model as dw2v's own code sees it: by word id and period index, with its text. `Model` is its public face."""

import errno
import os
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd

from dw2v_core.compute.arrays import top, unit
from dw2v_core.compute.recent import Recent
from dw2v_core.config.installation import BUILT_IN
from dw2v_core.config.settings import MIN_USES
from dw2v_core.corpus.periods import find_period
from dw2v_core.corpus.store import Corpus
from dw2v_core.disk import cache, local_paths, storage
from dw2v_core.disk.mapped_arrays import MappedArray, map_arrays, unmap_arrays
from dw2v_core.disk.npy import mapped, read_array
from dw2v_core.errors import OUT_OF_MEMORY, Dw2vError, NoTextError, UnknownWordError, warn
from dw2v_core.model import folder as model_folder
from dw2v_core.model import headlines
from dw2v_core.model.capabilities import VERDICTS_FILE, Capability, find_obstacles
from dw2v_core.model.manifest import read_manifest
from dw2v_core.model.names import find_folder, models_folder, name_of
from dw2v_core.model.spelling import find, letters_of, why_unknown
from dw2v_core.reading import shards

_LOCAL_WORDS = 30


def open_model(folder: str | os.PathLike[str]) -> "OpenModel":
    """By its folder, by its name among the user's models, or as the built-in `headlines`."""
    path = local_paths.behind(str(folder)) or storage.user_path(folder)
    named = find_folder(str(folder))
    own = models_folder() / folder
    if not storage.is_model(path) and own != named and storage.is_model(own):
        warn(f"{folder} means the built-in model. Your own model of that name opens as “{name_of(own)}”.")
    if not storage.is_model(path) and str(folder) == headlines.NAME:
        path = headlines.unpacked()
    elif not storage.is_model(path) and storage.is_model(named):
        path = named
    elif not path.exists() and local_paths.is_alias(str(folder)):
        raise Dw2vError(f"The model {folder} has moved or is on another machine. Put its folder in place of that name.")
    elif not path.exists() and not named.exists() and str(folder) == BUILT_IN:
        raise Dw2vError(f"The built-in corpus has no model yet. Make it, in a few seconds, with: dw2v train {BUILT_IN}")
    try:
        return OpenModel(path)
    except Dw2vError:
        raise
    except (OSError, ValueError, KeyError, TypeError) as error:
        starved = getattr(error, "errno", None) == errno.ENOMEM
        raise (Dw2vError(OUT_OF_MEMORY) if starved else model_folder.damaged(path, error)) from error


class OpenModel:
    vectors = MappedArray[np.memmap](mapped)
    norms = MappedArray[np.ndarray](read_array)
    counts = MappedArray[np.ndarray | None](read_array, optional=True)
    pooled = MappedArray[np.ndarray | None](read_array, optional=True)
    marginals = MappedArray[np.ndarray | None](read_array, optional=True)
    drift_maps = MappedArray[np.ndarray | None](read_array, optional=True)

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.recent = Recent(OpenModel, Corpus)  # so that a page and its parts share their work
        self._lease = cache.Lease(folder)
        model_folder.check(folder)
        self.files = storage.Opened(folder, storage.MANIFEST)
        with self.files.reading():
            self.manifest = read_manifest(folder)
            self.settings = model_folder.settings_of(folder, self.manifest)
            self.spans = self.manifest.periods
            self.periods = [period.label for period in self.spans]
            self.words: list[str] = shards.read_table(folder / "words.parquet")["word"].to_pylist()
            map_arrays(self)
            self.corpus = Corpus(folder) if "corpus.json" in self.manifest.files else None
        # Stored queries follow these. They can be asked about, but are no answers and add nothing to a period's size.
        self.trained_words = len(self.words) - self.manifest.stored_queries
        self.facts = self.corpus.facts if self.corpus else self.manifest.corpus
        self._obstacles = find_obstacles(self.manifest, self.settings, self.corpus)
        if self.corpus:
            self.corpus.files.places = self.files.places
        if self.vectors.shape[:2] != (len(self.periods), len(self.words)):
            raise ValueError("its vectors do not match its periods and words")

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and word in self._index

    def save(self, target: Path, overwrite: bool = False) -> None:
        model_folder.copy(self.files, self.manifest, target, overwrite)
        self.files.places.append(target)  # it serves this model if the cache is cleared

    def release_files(self) -> None:
        """Forget its results and unmap its arrays, whoever still holds the model. They are mapped again when needed."""
        self.recent = Recent(OpenModel, Corpus)
        unmap_arrays(self)
        if self.corpus:
            unmap_arrays(self.corpus)

    @cached_property
    def _index(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.words)}

    @cached_property
    def period_tokens(self) -> np.ndarray:
        """How many tokens each period has, or 1 where that is none or unknown."""
        if self.counts is None:
            return np.ones(len(self.periods))
        return self.counts[:, : self.trained_words].sum(axis=1).clip(1)

    @cached_property
    def stored_verdicts(self) -> pd.DataFrame | None:
        """Every word's verdict over the whole span, for a model that has them in place of its text."""
        if not self.can(Capability.STORED_VERDICTS):
            return None
        with self.files.reading() as folder:
            return pd.read_parquet(folder / VERDICTS_FILE)

    def find_word(self, typed: str) -> int | None:
        return find(typed, self._index, self.corpus)

    def unknown(self, typed: str) -> UnknownWordError:
        """Why a word is not in the vocabulary, with close spellings. That takes a moment to find."""
        return why_unknown(typed, self._index, self.corpus, self.manifest.no_text)

    @cached_property
    def _by_letters(self) -> dict[str, list[int]]:
        spelled: dict[str, list[int]] = {}
        for index, word in enumerate(self.words):
            spelled.setdefault(letters_of(word), []).append(index)
        return spelled

    def other_spellings(self, word: str) -> list[int]:
        """The words that differ from this one only in punctuation and spaces, as a.i. does from ai."""
        letters = letters_of(word)
        return [each for each in self._by_letters.get(letters, []) if letters and self.words[each] != word]

    def word_id(self, typed: str) -> int:
        if (found := self.find_word(typed)) is None:
            raise self.unknown(typed)
        return found

    def exact_ids(self, words: Sequence[str]) -> np.ndarray:
        """−1 for a word that is not in the vocabulary as spelled."""
        return np.array([self._index.get(word, -1) for word in words], dtype=np.int64)

    def names(self, ids: np.ndarray | Sequence[int]) -> list[str]:
        return [self.words[index] for index in ids]

    def period_index(self, name: object) -> int:
        return find_period(self.spans, name)

    def period_range(self, start: object = None, end: object = None) -> np.ndarray:
        first = 0 if start is None else self.period_index(start)
        last = len(self.periods) - 1 if end is None else self.period_index(end)
        if first > last:
            raise Dw2vError(f"{start} comes after {end}. Give the earlier period first.")
        return np.arange(first, last + 1)

    def has_kept(self, step: str) -> bool:
        return cache.has(step, cache.result_key(self.manifest.key, None))

    def kept(self, step: str, build: Callable[[Path], object], inputs: object = None) -> Path:
        """A cached result of this model. Checksums are verified first, so that no result of damaged files is cached."""

        def checked(folder: Path) -> None:
            with self.files.reading() as own:
                model_folder.verify(own, self.manifest, spared=[storage.MANIFEST])
            build(folder)

        return cache.cached(step, cache.result_key(self.manifest.key, inputs), checked)

    def can(self, capability: Capability) -> bool:
        return capability not in self._obstacles

    def obstacle(self, capability: Capability) -> str:
        """Why the model lacks a capability, or an empty string if it has it."""
        return self._obstacles.get(capability, "")

    def require(self, capability: Capability, purpose: str) -> None:
        """`purpose` begins the error's sentence, as "Showing passages" does."""
        if self.can(capability):
            return
        obstacle = self._obstacles[capability]
        if obstacle == self.manifest.no_text:  # where the text is missing, that is the cause to name
            raise NoTextError(f"{purpose} needs {Capability.TEXT.value}, and {obstacle}.")
        raise Dw2vError(f"{purpose} needs {capability.value}, and {obstacle}.")

    def text(self, purpose: str) -> Corpus:
        self.require(Capability.TEXT, purpose)
        return cast(Corpus, self.corpus)

    def uses(self, period: int | np.ndarray, ids: int | np.ndarray) -> np.ndarray:
        """Counts, or NaN where the model has none."""
        return self.norms[period, ids] * np.nan if self.counts is None else self.counts[period, ids]

    def present(
        self,
        period: int | slice | np.ndarray,
        ids: int | slice | np.ndarray = slice(None),
        min_count: int = MIN_USES,
        counts: np.ndarray | None = None,
    ) -> np.ndarray:
        """Where words have a vector and at least `min_count` occurrences. A Scope gives its own `counts`."""
        counts = self.counts if counts is None else counts
        has_vector = self.norms[period, ids] > 0
        return has_vector if counts is None else has_vector & (counts[period, ids] >= min_count)

    def carry(self, word: int | np.ndarray, source: int, target: int) -> np.ndarray:
        """The vector that stands in period `target` for the word as used in period `source`."""
        vector = np.asarray(self.vectors[source, word])
        if not self.settings.traits.local_maps or source == target:
            return vector
        if vector.ndim > 1:
            return np.array([self.carry(each, source, target) for each in np.asarray(word)])
        # Kulkarni et al.: the linear map that best takes the word's nearest words from one period to the other.
        cosines = np.where(self.present(target), self.similarities(vector, source), -np.inf)
        cosines[word] = -np.inf
        near = top(cosines, _LOCAL_WORDS)
        return np.linalg.lstsq(self.vectors[source, near].T, vector, rcond=None)[0] @ self.vectors[target, near]

    def similarities(
        self, vectors: np.ndarray, period: int, min_count: int = MIN_USES, counts: np.ndarray | None = None
    ) -> np.ndarray:
        """Cosines of one vector or several with every word of a period; −∞ for a word that is no answer."""
        cosines = unit(vectors) @ np.asarray(self.vectors[period]).T / np.maximum(self.norms[period], 1e-20)
        possible = self.present(period, min_count=min_count, counts=counts) & vectors.any(axis=-1, keepdims=True)
        possible[..., self.trained_words :] = False
        return np.where(possible, np.clip(cosines, -1, 1), -np.inf)

    def nearest(
        self,
        vector: np.ndarray,
        period: int,
        topn: int,
        min_count: int = MIN_USES,
        exclude: Sequence[int] = (),
        counts: np.ndarray | None = None,
    ) -> tuple[np.ndarray, np.ndarray]:
        """The ids and cosines of the closest words that are present in the period."""
        cosines = self.similarities(vector, period, min_count, counts)
        cosines[list(exclude)] = -np.inf
        best = top(cosines, topn)
        return best, cosines[best]
