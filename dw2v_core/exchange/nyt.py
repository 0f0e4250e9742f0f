"""A corpus from the NYT Archive API: one Parquet file a month, with the columns date, text and section."""

import datetime
import io
import os
from collections.abc import Callable
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from dw2v_core.disk.files import output_folder, whole_files
from dw2v_core.errors import Dw2vError
from dw2v_core.exchange.nyt_api import RESUME, Archive
from dw2v_core.reading.json_rows import json_chunks
from dw2v_core.reading.report import Report

FIRST_YEAR = 1851

_SCHEMA = pa.schema(dict.fromkeys(("date", "text", "section"), pa.string()))


def download_nyt(first: int, last: int, folder: str | os.PathLike[str], say: Callable[[str], object]) -> list[Path]:
    """Fetch the months of these years that `folder` lacks, and return the files of all that it then has."""
    months = months_of(first, last, datetime.date.today())
    archive = Archive(say)
    folder = output_folder(folder)
    files = {(year, month): folder / f"nyt-{year}-{month:02}.parquet" for year, month in months}
    missing = [month for month, path in files.items() if not path.exists()]
    say(f"{len(missing):,} of {len(months):,} months to fetch, at up to five a minute.")
    for done, (year, month) in enumerate(missing, 1):
        name = f"{year}-{month:02}"
        articles = _articles(archive.month(year, month), name)
        if len(articles):  # an empty month is asked for again, in case the gap was the service's
            with whole_files([files[year, month]]) as (scratch,):
                pq.write_table(articles, scratch, compression="zstd")
        say(f"{name}: {len(articles):,} articles ({done} of {len(missing)})")
    return [path for path in files.values() if path.exists()]


def months_of(first: int, last: int, today: datetime.date) -> list[tuple[int, int]]:
    """Only months that are over: a saved month is never fetched again."""
    if first > last:
        raise Dw2vError(f"{first} comes after {last}. Give the earlier year as --from.")
    if first < FIRST_YEAR or last > today.year:
        raise Dw2vError(f"The archive runs from {FIRST_YEAR} to {today.year}. Choose years inside that.")
    months = [(year, month) for year in range(first, last + 1) for month in range(1, 13)]
    return [month for month in months if (FIRST_YEAR, 9) <= month < (today.year, today.month)]


def _articles(body: bytes, name: str) -> pa.Table:
    try:
        chunks = list(json_chunks(io.BytesIO(body), name, "utf-8", Report(name)))
        if b'"docs"' in body:
            return pa.concat_tables(
                [_SCHEMA.empty_table(), *(chunk.select(_SCHEMA.names).cast(_SCHEMA) for chunk in chunks)]
            )
    except (ValueError, KeyError, TypeError):
        pass  # the reader's message could quote the answer, and the answer could quote the key
    raise Dw2vError(f"The answer for {name} is not a month of articles. Try again later. {RESUME}")
