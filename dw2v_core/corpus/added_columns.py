"""A table and a stored corpus → the metadata columns that its documents gain or have corrected."""

import dataclasses

import numpy as np
import pandas as pd
import pyarrow as pa

from dw2v_core.corpus.facts import JoinedTable
from dw2v_core.corpus.store import METADATA, Corpus
from dw2v_core.errors import Dw2vError, listed
from dw2v_core.reading.catalogue import Catalogue, Match, NoKeyError
from dw2v_core.reading.columns import find_column
from dw2v_core.reading.inputs import FILE


@dataclasses.dataclass(frozen=True)
class AddedColumns:
    record: JoinedTable
    values: pd.DataFrame  # a row for each stored document; no column if the table changes nothing
    matches: pd.DataFrame  # for a preview: each key, its documents and their values, those without a row first


def added_columns(corpus: Corpus, catalogue: Catalogue, period_column: str | None) -> AddedColumns:
    own = _own_columns(corpus, list(catalogue.rows), period_column)
    joins = corpus.facts.source.joined
    # What an earlier table gave by keys that this one has too is being corrected, so it cannot find the rows.
    again = [join for join in joins if all(find_column(key, list(catalogue.rows)) for key in join.keys)]
    match = _match(corpus, catalogue, own.drop(columns=[*_columns_of(again)], errors="ignore"))
    given = catalogue.rows.drop(columns=match.columns).dropna(axis=1, how="all").reindex(match.rows)
    if given.columns.empty:
        raise Dw2vError(f"{catalogue.name} has nothing to add: it has values only in {listed(match.columns, 5)}.")
    given, found = given.reset_index(drop=True).fillna(""), (match.rows >= 0).to_numpy()
    values, notes = {}, []
    for heading, cells in given.items():
        name = find_column(str(heading), list(own)) or str(heading)
        if name in own and name not in _columns_of(joins):
            if (cells == own[name])[found].all():
                continue
            notes.append(f"The model's own {name} differs from the table's, and stays as it is.")
            name = f"{name} (metadata)"
        if name not in corpus.columns:
            values[name] = cells
            continue
        before = _stored(corpus, METADATA + name)
        if (differs := found & (cells != before)).any():
            values[name] = cells.where(found, before)
            if replaced := _count(corpus, differs & (before != "")):
                notes.append(f"Replaced the earlier {name} of {_documents(replaced)}.")
            if kept := _count(corpus, ~found & (before != "")):
                notes.append(f"Kept the earlier {name} of {_documents(kept)} without a row.")
    keys = match.own.iloc[corpus.rows].replace("", "(empty)")
    notes = [*_describe(catalogue.name, match.columns, list(values), keys, found[corpus.rows]), *notes]
    record = JoinedTable(keys=match.columns, columns=list(values), notes=notes)
    return AddedColumns(record, pd.DataFrame(values), _matches(match, keys, given.iloc[corpus.rows]))


def _columns_of(joins: list[JoinedTable]) -> set[str]:
    return {column for join in joins for column in join.columns}


def _stored(corpus: Corpus, name: str) -> pd.Series:
    return corpus.whole_column(name, pa.large_string()).to_pandas().fillna("")


def _own_columns(corpus: Corpus, headings: list[str], period_column: str | None) -> pd.DataFrame:
    """Those that the table has too. The dates and the periods' labels, which are no metadata, are among them."""
    stored = {name: METADATA + name for name in corpus.columns} | ({period_column: "label"} if period_column else {})
    own = {name: _stored(corpus, column) for name, column in stored.items() if find_column(name, headings)}
    dates = corpus.whole_column("date", pa.int32()).to_pandas()
    for name in filter(None, ["year", "date", corpus.facts.source.date_column]):
        if find_column(name, headings) and not find_column(name, list(own)):
            own[name] = dates.map({date: _written(date, year_only=name == "year") for date in dates.unique()})
    return pd.DataFrame(own, index=dates.index)


def _written(date: int, year_only: bool) -> str:
    """As 1990, 1990-05 or 1990-05-03, according to how much of it is known."""
    parts = [date // 10000] if year_only else [date // 10000, date // 100 % 100, date % 100]
    return "-".join(f"{part:02}" for part in parts if part)


def _match(corpus: Corpus, catalogue: Catalogue, own: pd.DataFrame) -> Match:
    """By the names of the files, if documents had a file each, and else by the shared columns."""
    sources = _stored(corpus, "source")
    if (alone := ~sources.duplicated(keep=False)).mean() > 0.5:
        try:
            return catalogue.match(pa.table({FILE: sources.where(alone, "")}))
        except NoKeyError:
            pass
    if own.columns.empty:
        first = corpus.documents(np.array([0]))[0]
        offered = [f"{name} (such as {first.get(METADATA + name) or 'an empty cell'!s:.30})" for name in corpus.columns]
        offered += ["year", "date"] + [f"file (such as {first['source']})"] * bool(alone.mean() > 0.5)
        raise Dw2vError(
            f"{catalogue.name} shares no column with the model. The table has: {listed(list(catalogue.rows), 20)}. "
            f"The model has: {', '.join(offered[-20:])}. Give the column that finds the rows the model's name for it."
        )
    return catalogue.match(pa.Table.from_pandas(own, preserve_index=False), is_whole=True)


def _count(corpus: Corpus, chosen: pd.Series) -> int:
    """Stored documents that training left out, such as duplicates, do not count."""
    return int(chosen.to_numpy()[corpus.rows].sum())


def _documents(count: int) -> str:
    return "1 document" if count == 1 else f"{count:,} documents"


def _describe(table: str, by: list[str], columns: list[str], keys: pd.Series, found: np.ndarray) -> list[str]:
    notes = [f"Joined {table} by {' and '.join(by)}, which gives {listed(columns, 8)} to {_documents(found.sum())}."]
    if not found.all():
        missing = keys[~found].value_counts().index.tolist()
        notes.append(f"{table} has no row for {_documents((~found).sum())} of {len(found):,}: {listed(missing, 5)}.")
    return notes


def _matches(match: Match, keys: pd.Series, given: pd.DataFrame) -> pd.DataFrame:
    first = keys.drop_duplicates()
    counts = {" and ".join(match.columns): first, "documents": first.map(keys.value_counts())}
    counts["has a row"] = match.rows[first.index] >= 0
    table = pd.DataFrame(counts).sort_values(["has a row", "documents"], ascending=[True, False])
    return table.join(given.rename(columns={name: f"{name} (metadata)" for name in table}))
