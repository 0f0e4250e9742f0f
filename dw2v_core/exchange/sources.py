"""What every reader of outside vectors gives the importer."""

import contextlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import numpy as np

from dw2v_core.errors import Dw2vError


class PeriodFile(Protocol):
    """One period's vectors, read in two passes so that only the chosen words are ever held."""

    @property
    def path(self) -> Path: ...

    def dimensions(self) -> int: ...

    def words(self) -> Iterator[str]:
        """The words that have a vector, commonest first as far as the file tells."""

    def fill(self, target: np.ndarray, rows: Mapping[str, int]) -> None:
        """Write the vector of each word in `rows` to that row. Of a repeated word, the first counts."""


@dataclass(frozen=True)
class Source:
    description: str
    labels: list[str]
    periods: list[PeriodFile]
    files: list[Path]  # everything that is read, for the cache key
    aligned: bool = True
    notes: list[str] = field(default_factory=list)
    counts: Callable[[int], dict[str, int]] | None = None  # uses in a period, where the files hold them


def fill_from(matrix: np.ndarray, words: list[str], target: np.ndarray, rows: Mapping[str, int]) -> None:
    for position in reversed(range(len(words))):
        if (row := rows.get(words[position])) is not None:
            target[row] = matrix[position]


@contextlib.contextmanager
def reading(path: Path, kind: str) -> Iterator[None]:
    """Explain a failure to read `path` as `kind`. Pickle and SciPy can raise almost anything for a damaged file."""
    try:
        yield
    except (Dw2vError, MemoryError):
        raise
    except UnicodeDecodeError as error:
        near = error.object[max(error.start - 20, 0) : error.end + 20]
        raise Dw2vError(
            f"A word in {path} is not UTF-8 text: {near!r}. Save the words as UTF-8, or remove that one."
        ) from error
    except Exception as error:
        cause = str(getattr(error, "strerror", None) or error)[:200]
        raise Dw2vError(f"Cannot read {path} as {kind}: {cause}. Check the file, or fetch it again.") from error
