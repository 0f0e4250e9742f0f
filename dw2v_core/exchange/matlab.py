"""The vectors released with Yao et al. (2018): MATLAB files and their word list."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy.io

from dw2v_core.errors import Dw2vError, listed, named
from dw2v_core.exchange.sources import PeriodFile, Source, fill_from, reading

WORD_LIST = "wordIDHash.csv"
FIRST_YEAR = 1990
_KIND = "a MATLAB file"


@dataclass(frozen=True)
class WordList:
    path: Path
    by_row: list[str]
    commonest_first: list[str]


@dataclass(frozen=True)
class MatlabMatrix:
    path: Path
    variable: str
    shape: tuple[int, int]
    word_list: WordList

    def dimensions(self) -> int:
        return self.shape[0] if self._transposed else self.shape[1]

    def words(self) -> Iterator[str]:
        return iter(self.word_list.commonest_first)

    def fill(self, target: np.ndarray, rows: Mapping[str, int]) -> None:
        with reading(self.path, _KIND):
            matrix = scipy.io.loadmat(self.path, variable_names=[self.variable])[self.variable]
        fill_from(matrix.T if self._transposed else matrix, self.word_list.by_row, target, rows)

    @property
    def _transposed(self) -> bool:
        return self.shape[0] != len(self.word_list.by_row)


def matlab_source(paths: list[Path], words: Path | None) -> Source:
    word_list = _read_words(words or _find_words(paths[0]))
    numbered = [entry for path in paths for entry in _matrices(path, word_list)]
    labels = [name if number is None else str(number + FIRST_YEAR * (number < 1000)) for name, number, _ in numbered]
    notes = []
    if any(number is not None and number < 1000 for _, number, _ in numbered):
        notes.append(f"Number 0 is taken as {FIRST_YEAR}, as in the paper; {named('periods')} gives other names.")
    if repeated := [word for word, count in Counter(word_list.by_row).items() if count > 1]:
        notes.append(f"{word_list.path.name} repeats {listed(repeated)}. The first row of each was used.")
    periods: list[PeriodFile] = [matrix for *_, matrix in numbered]
    return Source("MATLAB files of dynamic word embeddings", labels, periods, [*paths, word_list.path], notes=notes)


def _matrices(path: Path, word_list: WordList) -> list[tuple[str, int | None, MatlabMatrix]]:
    """Each period in a file, with its name and number. Variables are known by shape, since their names vary."""
    with reading(path, _KIND):
        if scipy.io.matlab.matfile_version(path)[0] == 2:
            raise Dw2vError(f"{path} is in MATLAB's 7.3 format. Save it again with: save(FILE, '-v7')")
        variables = scipy.io.whosmat(path)
    size = len(word_list.by_row)
    shapes = {name: shape for name, shape, kind in variables if kind in ("single", "double") and len(shape) == 2}
    fitting = {name: shape for name, shape in shapes.items() if size in shape and min(shape) > 1}
    matrices = {name: MatlabMatrix(path, name, shape, word_list) for name, shape in fitting.items()}
    series = sorted((int(name[2:]), name) for name in shapes if re.fullmatch(r"U_\d+", name))
    if len(series) > 1 and all(name in matrices for _, name in series):
        return [(name, number, matrices[name]) for number, name in series]
    if len(series) <= 1 and (len(matrices) == 1 or "U" in matrices):
        number = re.search(r"\d+$", path.stem)
        return [(path.stem, int(number[0]) if number else None, matrices.get("U") or next(iter(matrices.values())))]
    held = ", ".join(f"{name} ({rows}×{columns})" for name, (rows, columns) in list(shapes.items())[:4])
    raise Dw2vError(
        f"{path} should hold one matrix, or U_0, U_1, …, with a row for each of the {size:,} words in "
        f"{word_list.path.name}. It holds {held or 'no matrix'}. Check the file, "
        f"or name its word list with {named('words')}."
    )


def _find_words(path: Path) -> Path:
    for folder in path.parents[:2]:
        for place in (folder, folder / "misc", folder / "data"):
            if (place / WORD_LIST).is_file():
                return place / WORD_LIST
    raise Dw2vError(
        f"MATLAB files hold no words, and there is no {WORD_LIST} near {path}. Name it with {named('words')}."
    )


def _read_words(path: Path) -> WordList:
    with reading(path, "a word list"):
        lines = [line for line in path.read_text(encoding="utf-8-sig").split("\n") if line.strip()]
        if not lines:
            raise ValueError("it is empty")
        if not re.match(r"\d+,", lines[0]):
            words = [line.strip() for line in lines]
            return WordList(path, words, words)
        try:
            rows = sorted((int(row[0]), row[1], float(row[2]) if len(row) > 2 else 0) for row in csv.reader(lines))
        except (ValueError, IndexError, csv.Error) as error:
            raise ValueError("not every row is id,word,count") from error
        if [row[0] - rows[0][0] for row in rows] != list(range(len(rows))):
            raise ValueError("its ids repeat or have gaps")
    words = [row[1] for row in rows]
    # The paper's list is in lower case, but for two words that a spreadsheet took for truth values.
    if {word for word in words if word != word.lower()} <= {"TRUE", "FALSE"}:
        words = [word.lower() for word in words]
    # These counts are totals over all years: they order the words, and are no counts of any period.
    order = sorted(range(len(rows)), key=lambda index: -rows[index][2])
    return WordList(path, words, list(dict.fromkeys(words[index] for index in order)))
