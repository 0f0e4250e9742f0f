"""Stored documents → those that further filters keep, as if the original files had been read with them."""

from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.config.settings import Settings
from dw2v_core.corpus import shards
from dw2v_core.corpus.conditions import split_condition
from dw2v_core.corpus.reading.cells import STRINGS
from dw2v_core.corpus.reading.columns import find_column, require_column
from dw2v_core.corpus.reading.filters import Filters
from dw2v_core.corpus.store import METADATA
from dw2v_core.errors import Dw2vError, named


def described(settings: Settings) -> str:
    bounds = (f"{word} {bound}" for word, bound in (("from", settings.start), ("to", settings.end)) if bound)
    return ", ".join([*settings.where, *bounds])


def check_columns(description: dict[str, Any], settings: Settings, conditions: list[str]) -> None:
    stored = description["columns"] + [settings.period_column] * bool(settings.period_column)
    for column in (split_condition(condition)[0] for condition in conditions):
        if not find_column(column, stored) and find_column(
            column, [*description["text_columns"], description["date_column"] or ""]
        ):
            raise Dw2vError(
                f"A model does not keep the column '{column}' as it was written. "
                f"Give {named('start')} and {named('end')} for dates, or train from the original files."
            )
        require_column(column, stored, "this model", "where")


def write_kept(shard: Path, settings: Settings, folder: Path) -> tuple[int, int]:
    """How many documents it kept, and out of how many."""
    table, filters = shards.read_table(shard), Filters(settings)
    cells = {name.removeprefix(METADATA): table[name] for name in table.column_names if name.startswith(METADATA)}
    columns = {name: _whole_and_parts(each) for name, each in cells.items() if find_column(name, list(filters.wanted))}
    if settings.period_column:
        columns[settings.period_column] = _whole_and_parts(table["label"])
    keep = filters.matching(pa.table(columns) if columns else table.select([]))
    if filters.has_range:
        dates = table["date"].to_numpy()
        keep &= dates > 0
        inside = filters.in_range(dates)
        if (keep & (inside != filters.in_range(table["date_swapped"].to_numpy()))).any():
            raise Dw2vError(
                f"Which documents lie within {named('start')} and {named('end')} depends on the order of day and "
                f"month. Train from the original files with {named('date_order', 'dmy')} or "
                f"{named('date_order', 'mdy')}."
            )
        keep &= inside
    own = folder / shard.stem
    own.mkdir(exist_ok=True)
    writer = shards.ShardWriter(own, as_it_is=True)
    writer.write(table.filter(keep))
    writer.close()
    for written in shards.shard_files(own):
        written.replace(folder / "documents" / f"{shard.stem}{written.stem * bool(int(written.stem))}.parquet")
    own.rmdir()
    return int(np.count_nonzero(keep)), len(table)


def _whole_and_parts(column: pa.ChunkedArray) -> pa.Array:
    """A list was stored with "; " between its values, and a plain value may hold that too."""
    coded = column.combine_chunks().fill_null("").dictionary_encode()
    values = pa.array([[cell, *cell.split("; ")] for cell in coded.dictionary.to_pylist()], STRINGS)
    return pc.take(values, coded.indices)
