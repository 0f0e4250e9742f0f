"""A table that describes the documents, joined to them by file name or by a column that both have."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import pandas as pd
import pyarrow as pa

from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError, listed, named
from dw2v_core.reading import cells
from dw2v_core.reading.columns import find_column, plain_dates
from dw2v_core.reading.inputs import FILE, Input
from dw2v_core.reading.report import Report

_SAMPLE_FILES = 500
_KEY_NAME = re.compile(r"file|path|id\b|\bid|^name$|#|number", re.IGNORECASE)
_EXTENSION = r"(\.(txt|text|md|pdf|docx?|xml|tei|x?html?|vtt|srt|gz|bz2|xz|zst))+$"


class NoKeyError(Dw2vError):
    """Nothing in the table finds one row for a document."""


class Match(NamedTuple):
    columns: list[str]  # of the catalogue, which make its key
    own: pd.Series  # each document's key
    rows: pd.Series  # each document's row, or −1


class Catalogue:
    def __init__(self, inputs: Sequence[Input], settings: Settings, report: Report, files: Sequence[str] = ()) -> None:
        """`files` has the names of the source's documents, so that a batch of a few is matched as the rest are."""
        self._date_given = bool(settings.date)
        self._sample = list(files[:: len(files) // _SAMPLE_FILES + 1])
        chunks = [chunk for each in inputs for part in each.parts(settings, report) for chunk in part.chunks]
        if not sum(map(len, chunks)):
            raise Dw2vError(f"{named('metadata')} needs a table, with a header and a row for each document.")
        flat = [{name: cells.joined(each[name]) for name in each.column_names} for each in chunks]
        rows = pa.concat_tables(map(pa.table, flat), promote_options="permissive").to_pandas()
        rows = rows.apply(lambda column: column.str.strip().replace("", None))
        self.rows, self.name = rows.drop_duplicates(ignore_index=True), listed([each.name for each in inputs], 3)

    def joined(self, table: pa.Table, report: Report) -> pa.Table:
        """The documents with the catalogue's columns, which replace those made from a file's name, the date too."""
        of_files = FILE in table.column_names
        keys, own, rows = self.match(table)
        report.note(f"Joined {self.name} by its column{'s' * (len(keys) > 1)} {' and '.join(keys)}.")
        if (rows < 0).any():
            report.note(f"{self.name} has no row for {listed(list(dict.fromkeys(own[rows < 0])), 3)}.")
        added = pa.Table.from_pandas(self.rows.reindex(rows), preserve_index=False)
        undated = of_files and cells.is_blank(cells.whole(table["date"])).all()
        if undated or (of_files and (self._date_given or plain_dates(added.column_names))):
            table = table.drop_columns("date")
        for name in added.column_names:
            if (twin := find_column(name, table.column_names)) and of_files and twin != "text":
                table, twin = table.drop_columns(twin), None
            if not twin or name not in keys:
                table = table.append_column(f"{name} (metadata)" if twin else name, added[name].cast(pa.string()))
        return table

    def match(self, table: pa.Table, is_whole: bool = False) -> Match:
        """By file name if `table` has the names, and else by its columns. `is_whole` if it has every document."""
        if FILE not in table.column_names:
            return self._match(table, is_whole)
        own = table[FILE].to_pandas()
        names = pd.Index(dict.fromkeys([*own, *self._sample]))  # one file may hold several documents
        found = self._match(pa.table({FILE: names}), is_whole)
        return Match(found.columns, own, found.rows.iloc[names.get_indexer(own)].set_axis(own.index))

    def _match(self, table: pa.Table, is_whole: bool) -> Match:
        of_files = FILE in table.column_names
        sources = {name: FILE if of_files else find_column(name, table.column_names) for name in self.rows}
        shared = {name: cells.joined(table[twin]).to_pandas().fillna("") for name, twin in sources.items() if twin}
        found = []
        for column, own in shared.items():
            is_key = bool(_KEY_NAME.search(column.replace("_", " ")))
            for part in _PARTS[: 1 if not of_files else None if is_key else len(_NAMES)]:
                # A part of a file's name is matched to a whole id.
                keys, wanted = _key(self.rows[column].dropna(), part if part in _NAMES else ".+"), _key(own, part)
                rows = self._rows_of([column], wanted, keys, of_files)
                if rows is not None:
                    found.append(((rows >= 0).sum(), is_key, Match([column], own, rows)))
        most = max((each[0] for each in found), default=0)
        found = sorted((each for each in found if 2 * each[0] > most), key=lambda each: (not each[1], -each[0]))
        # A table of a few speeches may name each country once, and still not mean all of that country's speeches.
        if not found or (is_whole and _tell_apart(shared, found[0][2])):
            several = self._match_several(shared, of_files)
            matched = several.rows[several.rows >= 0] if several else pd.Series()
            most_rows = is_whole and matched.nunique() > (found[0][2].rows.nunique() / 2 if found else 0)
            if several and (most_rows or (not found and len(matched) > len(table) / 2)):
                return several
        if not found:
            raise self._refusal(table, shared)
        best = found[0][2]
        for rival in (each[2] for each in found if each[:2] == found[0][:2] and not each[2].rows.equals(best.rows)):
            raise Dw2vError(
                f"In {self.name}, {best.columns[0]} and {rival.columns[0]} match different documents. Remove one."
            )
        return best

    def _match_several(self, shared: dict[str, pd.Series], of_files: bool) -> Match | None:
        """By a key of several columns."""
        if not shared:
            return None
        theirs, names = self.rows.fillna("").apply(_key), next(iter(shared.values()))
        parts = _name_parts(names, theirs) if of_files else {name: _key(each) for name, each in shared.items()}
        if len(parts) < 2:
            return None
        rows = self._rows_of(list(parts), _together(parts), _together({name: theirs[name] for name in parts}), of_files)
        return None if rows is None else Match(list(parts), names if of_files else _together(shared), rows)

    def _rows_of(self, columns: list[str], wanted: pd.Series, keys: pd.Series, one_each: bool) -> pd.Series | None:
        """The row of each wanted key, or −1. None if the keys match nothing, or leave a doubt."""
        keys = self._distinct(columns, keys[keys.isin(wanted) & (keys.str.strip(" /") != "")])
        if len(keys) and keys.is_unique and not (one_each and wanted[wanted.isin(keys)].duplicated().any()):
            return wanted.map(pd.Series(keys.index, keys)).fillna(-1).astype(int)
        return None

    def _distinct(self, columns: list[str], keys: pd.Series) -> pd.Series:
        """Without the rows that repeat an earlier one but for the spelling of its key."""
        return keys[~self.rows.loc[keys.index].assign(**dict.fromkeys(columns, keys)).duplicated()]

    def _refusal(self, table: pa.Table, shared: dict[str, pd.Series]) -> NoKeyError:
        of_files = FILE in table.column_names
        if of_files or not shared:
            wanted = (
                f"the files' names, such as {table[FILE][0]}" if of_files else "an id that the text's table has too"
            )
            return NoKeyError(
                f"No column of {self.name} tells which row belongs to which document. Its columns are: "
                f"{', '.join(self.rows.columns[:40])}. Add one that holds {wanted}, with one row for each."
            )
        by, written = " and ".join(shared), {name: self.rows[name].fillna("") for name in shared}
        wanted_keys, keys = (_together({name: _key(each[name]) for name in shared}) for each in (shared, written))
        keys = self._distinct(list(shared), keys[keys.isin(wanted_keys) & (keys.str.strip(" /") != "")])
        if repeated := list(_together(written)[keys[keys.duplicated()].drop_duplicates().index]):
            return NoKeyError(
                f"{self.name} has rows that differ for the same {by}: {listed(repeated, 3)}. Keep one row for each, "
                "or add a column that the documents have too, such as year."
            )
        theirs, ours = (listed(list(_together(each).unique()), 3) for each in (written, shared))
        return NoKeyError(
            f"{'Too few rows' if len(keys) else 'No row'} of {self.name} can be matched by {by}. The table has "
            f"{theirs}, and the documents have {ours}. Write them alike, or rename a column that means something else."
        )


def _together(columns: dict[str, pd.Series]) -> pd.Series:
    first, *others = (each.astype(object) for each in columns.values())
    return first.str.cat(others, sep=" / ") if others else first


def _tell_apart(shared: dict[str, pd.Series], match: Match) -> bool:
    """Whether the other shared columns differ among documents that have the same row."""
    documents = pd.DataFrame(shared).drop(columns=match.columns)[match.rows >= 0]
    return bool((documents.groupby(match.rows).nunique() > 1).any(axis=None))


def _name_parts(names: pd.Series, keys: pd.DataFrame) -> dict[str, pd.Series]:
    """The folder and the parts of names like ALB_45_1990, each under the column that holds most of its values."""
    parts, pieces = {}, _key(names, "[^/]*$").str.split(r"[-_ ]+", expand=True).fillna("")
    for part in [_key(names, "[^/]*(?=/[^/]*$)"), *(_key(each) for _, each in pieces.items())]:
        fits = pd.Series({column: (part.isin(values) & (part != "")).mean() for column, values in keys.items()})
        if fits.max() > 0.5 and (fits == fits.max()).sum() == 1:
            parts[fits.idxmax()] = part
    return parts


# The whole path, the name with its folder, the name, and the name without the language of captions such as a.en.vtt.
_NAMES = (".+", "[^/]*/[^/]*$", "[^/]*$", r"[^/]*?(?=(?:\.[a-z]{2}(?:-\w+)?)?$)")
# Then the name's last part, first part and first number, and a video's id in square brackets.
_PARTS = (*_NAMES, r"[^-_/ ]*$", r"[^-_/ ]*(?=[^/]*$)", r"\d+(?=[^/]*$)", r"(?<=\[)[\w-]+(?=\][^/]*$)")


def _key(names: pd.Series, part: str = ".+") -> pd.Series:
    codes, distinct = pd.factorize(names)  # a million documents may have only a few keys
    plain = pd.Series(distinct, dtype=object).str.normalize("NFC").str.strip().str.casefold().str.replace("\\", "/")
    plain = plain.str.replace(r"\s+", " ", regex=True).str.replace("’", "'")
    plain = plain.str.replace(r"[ t]00:00:00[.0]*$", "", regex=True)  # pandas keeps a day as its midnight
    found = plain.str.replace(_EXTENSION, "", regex=True).str.extract(f"({part})", expand=False).fillna("")
    found = found.str.replace(r"^0*(\d+)([.,]0)?$", r"\1", regex=True)  # a spreadsheet turns 007 into 7
    return found.reindex(codes, fill_value="").set_axis(names.index)
