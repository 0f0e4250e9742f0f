"""A user's own senses, as the uses that they labelled."""

import contextlib
import hashlib
import io
import json
import os
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pandas as pd

from dw2v_core.config.settings import Settings
from dw2v_core.disk import storage
from dw2v_core.disk.pieces import read_pieces, write_in_pieces
from dw2v_core.errors import Dw2vError, listed, warn
from dw2v_core.reading import streams
from dw2v_core.reading.delimited import delimited_chunks
from dw2v_core.reading.report import Report, describe_skipped
from dw2v_core.reading.spreadsheets import spreadsheet_chunks
from dw2v_core.word_senses.agreement import NO_CODER, final_sense

OTHER = "other"
MOST_OWN = 7  # senses, besides "other"

Pairs = tuple[tuple[str, str], ...]  # of a use_id and a sense's name
Coding = tuple[str, str, str, bool]  # a use_id, a coder, a sense's name, and whether the line is of the check

_NEEDED = ("use_id", "sense")
_MISSING = ("NA", "#N/A")  # as R and Excel write an empty cell
_SAVE_AS = "Save it as “CSV UTF-8” or as an Excel workbook, and load that."
_YES, _NO = ("yes", "y", "x", "true", "1", "1.0"), ("", "no", "n", "false", "0", "0.0")
_MOST_IN_MEMORY = 16  # versions; each label that the user gives makes one
_in_use: dict[str, "Labels"] = {}  # by stamp, the last remembered last
_remembering = threading.Lock()


@dataclass(frozen=True)
class Labels:
    """Make one with `Labels.of`. `examples` teach the classifier. `checks` measure it, and never teach it."""

    names: tuple[str, ...] = (OTHER,)  # a sense's number is its place here, from 1; "other" is last
    examples: Pairs = ()
    checks: Pairs = ()
    # For the examples of a sense that was joined to another: a use_id, and a mark that they share. The classifier
    # still learns them as a class apart, so joining senses moves no occurrence, and their counts add up.
    parts: Pairs = ()
    # Every label of each line that a named coder labelled. The one that stands, if any, is in `examples` or `checks`.
    codings: tuple[Coding, ...] = ()

    @classmethod
    def of(
        cls,
        examples: Iterable[tuple[str, str]] = (),
        checks: Iterable[tuple[str, str]] = (),
        names: Iterable[str] = (),
        parts: Iterable[tuple[str, str]] = (),
        codings: Iterable[Coding] = (),
    ) -> "Labels":
        """From pairs of a use_id and a name. `names` gives the senses' order; one with no label is left out.

        Names match whatever their case and spacing. A use that is in both lists is a check.
        """
        checked = dict(checks)
        taught = {use: name for use, name in examples if use not in checked}
        spelled = {OTHER: OTHER}
        codings = list(codings)
        for name in (*names, *taught.values(), *checked.values(), *(name for _, _, name, _ in codings)):
            spelled.setdefault(name_key(name), " ".join(name.split()))
        used = {name_key(name) for name in (taught | checked).values()}
        own = [name for key, name in spelled.items() if key in used and key != OTHER]
        if len(own) > MOST_OWN:
            raise Dw2vError(
                f"There may be {MOST_OWN} senses besides “{OTHER}”, and these are {len(own)}: {listed(own, 12)}. "
                "Mend any misspelt name, or join some."
            )
        first, second = (sorted((u, spelled[name_key(n)]) for u, n in each.items()) for each in (taught, checked))
        return cls(
            (*own, OTHER),
            tuple(first),
            tuple(second),
            tuple(sorted((use, part) for use, part in parts if use in taught)),
            tuple(sorted((use, coder, spelled[name_key(name)], check) for use, coder, name, check in codings)),
        )

    @cached_property
    def votes(self) -> dict[str, dict[str, str]]:
        """For each line with a named coder, the sense that each coder gave it."""
        found: dict[str, dict[str, str]] = {}
        for use, coder, name, _ in self.codings:
            found.setdefault(use, {})[coder] = name
        return found

    @cached_property
    def unsettled(self) -> list[str]:
        return [use for use, votes in self.votes.items() if final_sense(votes) is None]

    def table(self) -> pd.DataFrame:
        """Columns use_id, sense, check and, if there are any, coder and joined_part. `read_labels` reads it back."""
        rows = [(*pair, "", NO_CODER) for pair in self.examples] + [(*pair, "yes", NO_CODER) for pair in self.checks]
        rows = [row for row in rows if row[0] not in self.votes]
        rows += [(use, name, "yes" if check else "", coder) for use, coder, name, check in self.codings]
        places = {name: place for place, name in enumerate(self.names)}
        rows.sort(key=lambda row: places.get(row[1], len(places)))
        table = pd.DataFrame(rows, columns=["use_id", "sense", "check", "coder"])
        if not self.codings:
            table = table.drop(columns="coder")
        return table.assign(joined_part=table["use_id"].map(dict(self.parts)).fillna("")) if self.parts else table

    def as_json(self) -> str:
        fields = {"names": self.names, "examples": self.examples, "checks": self.checks}
        optional = {"parts": self.parts, "codings": self.codings}  # left out if empty, so that stamps stay the same
        return json.dumps(fields | {name: value for name, value in optional.items() if value})

    @cached_property
    def stamp(self) -> str:
        """Names exactly these labels in a query."""
        return hashlib.sha256(self.as_json().encode()).hexdigest()[:8]

    def remember(self) -> None:
        """So that this process can follow a query with this stamp. Older versions pass from memory to the disk."""
        with _remembering:
            _in_use.pop(self.stamp, None)
            _in_use[self.stamp] = self
            if len(_in_use) > _MOST_IN_MEMORY and (oldest := next(iter(_in_use.values())))._write():
                del _in_use[oldest.stamp]

    def keep(self) -> None:
        """So that other processes can too. This copy never changes, and is apart from the study's current labels."""
        self.remember()
        self._write()  # if it fails, another process says what it lacks

    def _write(self) -> bool:
        try:
            write_in_pieces(_kept_at(self.stamp), self.as_json())
        except (OSError, Dw2vError):
            return False
        return True


def name_key(name: str) -> str:
    return " ".join(name.split()).casefold()


def file_name(stamp: str) -> str:
    return f"senses-{stamp}.json"


def _kept_at(stamp: str) -> Path:
    return storage.home() / "senses" / f"senses-{stamp}.txt"


def kept(stamp: str) -> Labels:
    """The labels with this stamp: kept on this machine, or in the working folder, where a zip was unpacked."""
    with _remembering:
        if stamp in _in_use:
            return _in_use[stamp]
    pieces, whole = _kept_at(stamp), file_name(stamp)  # earlier releases kept whole files too
    for read, path in ((read_pieces, pieces), (Path.read_bytes, pieces.parent / whole), (Path.read_bytes, Path(whole))):
        with contextlib.suppress(OSError, ValueError, TypeError, AttributeError):
            if (labels := Labels.of(**json.loads(read(path)))).stamp == stamp:
                return labels
    raise Dw2vError(
        f"This query follows someone's own sense, whose labels ({stamp}) are not on this machine. Give the same "
        f"examples to Senses first, or work in the folder that holds {file_name(stamp)} from the figure's zip."
    )


def read_labels(source: Labels | pd.DataFrame | str | os.PathLike[str]) -> Labels:
    """From a table or file with the columns use_id, sense and perhaps check and coder."""
    if isinstance(source, Labels):
        return source
    tables = [source] if isinstance(source, pd.DataFrame) else _read(storage.user_path(source))
    lines: dict[str, dict[str, str]] = {}
    parts: dict[str, str] = {}
    names: dict[str, str] = {}
    coders: dict[str, str] = {}
    checked = set()
    for use, name, check, part, coder in (row for table in tables for row in _labelled_rows(table)):
        name, coder = names.setdefault(name_key(name), name), coders.setdefault(name_key(coder), coder)
        if (earlier := lines.setdefault(use, {}).setdefault(coder, name)) != name:
            raise Dw2vError(
                f"The examples give {use} both as “{earlier}” and as “{name}”. Keep one of the rows or, if two people "
                "labelled it, give each their own name in a column coder."
            )
        if check.lower() not in _YES + _NO:
            raise Dw2vError(f"The column check holds “{check}”. Write yes for a line of the random check, or nothing.")
        if check.lower() in _YES:
            checked.add(use)
        if part:
            parts[use] = part
    if not lines:
        raise Dw2vError("No row of the examples has a sense. Fill in the column sense for a few lines of each.")
    found = {use: sense for use, votes in lines.items() if (sense := final_sense(votes))}
    coded = {use: votes for use, votes in lines.items() if votes.keys() != {NO_CODER}}
    codings = [(use, coder, name, use in checked) for use, votes in coded.items() for coder, name in votes.items()]
    checks = [(use, name) for use, name in found.items() if use in checked]
    return Labels.of(found.items(), checks, names.values(), parts.items(), codings)


def _labelled_rows(table: pd.DataFrame) -> Iterator[list[str]]:
    """The use_id, sense, check, joined_part and coder of each row that has a sense."""
    table = table.rename(columns=lambda name: name_key(str(name)))
    if any(list(table.columns).count(name) != 1 for name in _NEEDED):
        raise Dw2vError(
            f"The examples need one column use_id and one column sense, and have: {listed(list(table.columns), 12)}. "
            "Save lines from Passages, and fill in a column named sense."
        )
    cells = table.loc[:, ~table.columns.duplicated()].reindex(columns=[*_NEEDED, "check", "joined_part", "coder"])
    for row, (use, name, *others) in enumerate(cells.astype(object).map(_text).to_numpy().tolist(), 1):
        if not name:
            continue
        if garbled := [cell for cell in (use, name, *others) if "\N{REPLACEMENT CHARACTER}" in cell]:
            raise Dw2vError(f"“{garbled[0]}” in row {row} of the examples is not UTF-8 text. {_SAVE_AS}")
        yield [use.lower() or f"row {row}, which has no use_id", name, *others]


def _text(cell: object) -> str:
    """A column of numbers with blanks comes as floats, and our CSV puts an apostrophe before a formula's sign."""
    if pd.isna(cell):  # type: ignore[call-overload]
        return ""
    text = (f"{cell:g}" if isinstance(cell, float) else str(cell)).strip()
    if text in _MISSING:
        return ""
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def _read(path: Path) -> list[pd.DataFrame]:
    if not path.is_file():
        raise Dw2vError(f"There is no file {path}. Give the spreadsheet that holds the examples.")
    data, report = path.read_bytes(), Report(path.name)
    with streams.explained(path.name, advice=_SAVE_AS):
        if path.suffix.lower() in (".xlsx", ".xlsm", ".xls", ".ods"):
            chunks = spreadsheet_chunks(io.BytesIO(data), path.name, Settings(), report, _NEEDED)
        else:
            # Bytes that are not UTF-8 do no harm in the quoted lines. `_labelled_rows` refuses them in what it reads.
            data = data.decode(errors="replace").encode()
            chunks = delimited_chunks(io.BytesIO(data), path.name, Settings(), report)
        tables = [each.to_pandas() for each in chunks]
    for note in (*describe_skipped([report]), *report.notes):
        warn(note)
    return tables or [pd.DataFrame()]
