"""Stored documents and newly read ones → one set of documents, in which the stored come first and stay as they are."""

from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.corpus.store import METADATA
from dw2v_core.disk import storage
from dw2v_core.reading import shards
from dw2v_core.reading.cleaning import cleaned
from dw2v_core.reading.columns import find_column
from dw2v_core.reading.hyphens import strip_hyphens


def spelled(column: str, stored: list[str]) -> str:
    """A new file's “Country” is the stored “country”."""
    return find_column(column, stored) or column


def write_joined(stored: Path, new: Path, columns: list[str], folder: Path) -> tuple[int, int]:
    """How many new documents it added, and out of how many. One with a stored date and text is skipped."""
    old, fresh = shards.shard_files(stored / "documents"), folder / "new"
    known = pd.Index(np.concatenate([fingerprints(shards.read_table(shard)) for shard in old])).unique()
    fresh.mkdir()
    writer, added, total = shards.ShardWriter(fresh, as_it_is=True), 0, 0
    for table in map(shards.read_table, shards.shard_files(new / "documents")):
        keep = known.get_indexer(pd.Index(fingerprints(table))) < 0
        names = {name: spelled(name, [METADATA + each for each in columns]) for name in table.column_names}
        writer.write((table.rename_columns(names) if len({*names.values()}) == len(names) else table).filter(keep))
        added, total = added + int(keep.sum()), total + len(table)
    writer.close()
    for number, shard in enumerate([*old, *shards.shard_files(fresh)]):
        storage.share(shard, folder / "documents" / f"{number:06}.parquet")
    for shard in shards.shard_files(fresh):
        shard.unlink()
    fresh.rmdir()
    return added, total


def fingerprints(table: pa.Table) -> np.ndarray:
    """What makes two documents the same one: a hash of the date, the label if there is one, and the text."""
    # Earlier releases stored text uncleaned.
    texts = pc.utf8_trim_whitespace(strip_hyphens(cleaned(table["text"].combine_chunks())))
    when = table.select([name for name in ("date", "label") if name in table.column_names])
    return pd.util.hash_pandas_object(when.append_column("text", texts).to_pandas(), index=False).to_numpy()
