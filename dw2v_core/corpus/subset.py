"""Stored documents → those that further filters keep, as if the original files had been read with them."""

from pathlib import Path

import numpy as np
import pyarrow as pa

from dw2v_core.config.settings import Settings
from dw2v_core.corpus.facts import SourceFacts
from dw2v_core.corpus.store import METADATA
from dw2v_core.errors import Dw2vError, named
from dw2v_core.reading import shards
from dw2v_core.reading.columns import find_column, require_column
from dw2v_core.reading.conditions import split_condition
from dw2v_core.reading.filters import Filters


def describe_filters(settings: Settings) -> str:
    bounds = (f"{word} {bound}" for word, bound in (("from", settings.start), ("to", settings.end)) if bound)
    return ", ".join([*settings.where, *bounds])


def check_columns(source: SourceFacts, settings: Settings, conditions: list[str]) -> None:
    stored = [*source.columns, settings.period_column] if settings.period_column else source.columns
    for column in (split_condition(condition)[0] for condition in conditions):
        if not find_column(column, stored) and find_column(column, [*source.text_columns, source.date_column or ""]):
            raise Dw2vError(
                f"A model does not keep the column '{column}' as it was written. "
                f"Give {named('start')} and {named('end')} for dates, or train from the original files."
            )
        require_column(column, stored, "this model", "where")


def write_kept(shard: Path, settings: Settings, folder: Path) -> tuple[int, int]:
    """How many documents it kept, and out of how many."""
    table, filters = shards.read_table(shard), Filters(settings)
    columns = {name.removeprefix(METADATA): table[name] for name in table.column_names if name.startswith(METADATA)}
    if settings.period_column:
        columns[settings.period_column] = table["label"]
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
        name = shard.stem + written.stem if int(written.stem) else shard.stem
        written.replace(folder / "documents" / f"{name}.parquet")
    own.rmdir()
    return int(np.count_nonzero(keep)), len(table)
