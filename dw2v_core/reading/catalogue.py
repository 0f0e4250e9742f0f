"""A table that describes the documents, joined to them by file name or by a column that both have."""

import re

import pandas as pd
import pyarrow as pa

from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError, listed, named
from dw2v_core.reading import cells
from dw2v_core.reading.columns import find_column, plain_dates
from dw2v_core.reading.inputs import FILE, TableFile
from dw2v_core.reading.report import Report

_KEY_NAME = re.compile(r"file|path|id\b|\bid|^name$|#|number", re.IGNORECASE)
_EXTENSION = r"(\.(txt|text|md|pdf|docx?|xml|html?|gz|bz2|xz|zst))+$"


class Catalogue:
    def __init__(self, inputs: list[TableFile], settings: Settings, report: Report) -> None:
        self._date_given = bool(settings.date)
        chunks = [chunk for each in inputs for part in each.parts(settings, report) for chunk in part.chunks]
        if not sum(map(len, chunks)):
            raise Dw2vError(f"{named('metadata')} needs a table, with a header and a row for each document.")
        flat = [{name: cells.joined(each[name]) for name in each.column_names} for each in chunks]
        rows = pa.concat_tables(map(pa.table, flat), promote_options="permissive").to_pandas()
        self.rows, self.name = rows.drop_duplicates(ignore_index=True), listed([each.name for each in inputs], 3)

    def joined(self, table: pa.Table, report: Report) -> pa.Table:
        """The documents with the catalogue's columns, which replace those made from a file's name, the date too."""
        of_files = FILE in table.column_names
        column, own, rows = self._match(table, of_files)
        report.note(f"Joined {self.name} by its column{'' if column in self.rows else 's'} {column}.")
        if (rows < 0).any():
            report.note(f"{self.name} has no row for {listed(list(dict.fromkeys(own[rows < 0])), 3)}.")
        added = pa.Table.from_pandas(self.rows.reindex(rows), preserve_index=False)
        undated = of_files and cells.is_blank(cells.whole(table["date"])).all()
        if undated or (of_files and (self._date_given or plain_dates(added.column_names))):
            table = table.drop_columns("date")
        for name in added.column_names:
            if (twin := find_column(name, table.column_names)) and of_files and twin != "text":
                table, twin = table.drop_columns(twin), None
            if not twin or name not in (column, *column.split(" and ")):
                table = table.append_column(f"{name} (metadata)" if twin else name, added[name].cast(pa.string()))
        return table

    def _match(self, table: pa.Table, of_files: bool) -> tuple[str, pd.Series, pd.Series]:
        """The key's column, each document's own key, and its row or −1."""
        found = []
        sources = {name: FILE if of_files else find_column(name, table.column_names) for name in self.rows}
        shared = {name: cells.joined(table[twin]).to_pandas().fillna("") for name, twin in sources.items() if twin}
        for column, own in shared.items():
            is_key = bool(_KEY_NAME.search(column.replace("_", " ")))
            for part in _PARTS[: 1 if not of_files else None if is_key else 3]:
                # A part of a file's name is matched to a whole id.
                keys = _key(self.rows[column].dropna(), part if part in _PARTS[:3] else ".+")
                if (rows := _rows_of(_key(own, part), keys, of_files)) is not None:
                    found.append(((rows >= 0).sum(), is_key, column, own, rows))
        if not found and shared:  # a key of several columns
            theirs, own = self.rows.fillna("").apply(_key), next(iter(shared.values()))
            parts = _name_parts(own, theirs) if of_files else {name: _key(each) for name, each in shared.items()}
            if len(parts) > 1:
                mine, keys = (each.agg(" ".join, axis=1) for each in (pd.DataFrame(parts), theirs[list(parts)]))
                rows = _rows_of(mine, keys.drop_duplicates(keep=False), of_files)
                if rows is not None and (rows >= 0).mean() > 0.5:
                    return " and ".join(parts), own if of_files else mine, rows
        if not found:
            wanted = (
                f"the files' names, such as {table[FILE][0]}" if of_files else "an id that the text's table has too"
            )
            raise Dw2vError(
                f"No column of {self.name} tells which row belongs to which document. Its columns are: "
                f"{', '.join(self.rows.columns[:40])}. Add one that holds {wanted}, with one row for each."
            )
        most = max(each[0] for each in found)
        found = sorted((each for each in found if 2 * each[0] > most), key=lambda each: (not each[1], -each[0]))
        best = found[0]
        if rivals := [each[2] for each in found if each[:2] == best[:2] and not each[4].equals(best[4])]:
            raise Dw2vError(f"In {self.name}, {best[2]} and {rivals[0]} match different documents. Remove one.")
        return best[2:]


def _rows_of(wanted: pd.Series, keys: pd.Series, one_each: bool) -> pd.Series | None:
    """The row of each wanted key, or −1. None if the keys match nothing, or leave a doubt."""
    keys = keys[keys.isin(wanted) & (keys != "")]
    if len(keys) and keys.is_unique and not (one_each and wanted[wanted.isin(keys)].duplicated().any()):
        return wanted.map(pd.Series(keys.index, keys)).fillna(-1).astype(int)
    return None


def _name_parts(names: pd.Series, keys: pd.DataFrame) -> dict[str, pd.Series]:
    """The folder and the parts of names like ALB_45_1990, each under the column that holds most of its values."""
    parts, pieces = {}, _key(names, "[^/]*$").str.split(r"[-_ ]+", expand=True).fillna("")
    for part in [_key(names, "[^/]*(?=/[^/]*$)"), *(_key(each) for _, each in pieces.items())]:
        fits = pd.Series({column: (part.isin(values) & (part != "")).mean() for column, values in keys.items()})
        if fits.max() > 0.5 and (fits == fits.max()).sum() == 1:
            parts[fits.idxmax()] = part
    return parts


# The whole path, the name with its folder, the name, and its last part, first part and first number.
_PARTS = (".+", "[^/]*/[^/]*$", "[^/]*$", r"[^-_/ ]*$", r"[^-_/ ]*(?=[^/]*$)", r"\d+(?=[^/]*$)")


def _key(names: pd.Series, part: str = ".+") -> pd.Series:
    plain = names.astype(object).str.normalize("NFC").str.strip().str.casefold().str.replace("\\", "/")
    found = plain.str.replace(_EXTENSION, "", regex=True).str.extract(f"({part})", expand=False).fillna("")
    return found.str.replace(r"^0*(\d+)(\.0)?$", r"\1", regex=True)  # a spreadsheet turns 007 into 7
