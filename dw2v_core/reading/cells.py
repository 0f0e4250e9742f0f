"""Every format is brought to one shape: a table whose cells are strings or lists of strings."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.errors import Dw2vError, named
from dw2v_core.reading import streams
from dw2v_core.reading.cleaning import repaired

STRINGS = pa.list_(pa.string())
_DATE_KEY = re.compile("date|time|year|created|published", re.IGNORECASE)


def unique_names(names: Iterable[object]) -> list[str]:
    seen: Counter[str] = Counter()
    result = []
    for position, raw in enumerate(repaired(from_values([str(name) for name in names])).to_pylist(), 1):
        name = " ".join(raw.replace("\ufeff", "").split()) or f"column {position}"
        seen[name] += 1
        result.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return result


def from_arrow(table: pa.Table, source: str, encoding: str = "utf-8") -> pa.Table:
    """Nested objects become columns such as `headline.main`."""
    while any(pa.types.is_struct(kind) for kind in table.schema.types):
        table = table.flatten()
    names = unique_names(table.column_names)
    return pa.table([_strings(whole(table[n]), name, source, encoding) for n, name in enumerate(names)], names=names)


def from_frame(frame: pd.DataFrame, source: str, encoding: str = "utf-8") -> pa.Table:
    columns = []
    for name, series in frame.items():
        if isinstance(series.dtype, pd.PeriodDtype | pd.IntervalDtype | pd.CategoricalDtype):
            series = series.astype("string")
        column = None
        # Among dates, Arrow would take the number 1990 for a count of days.
        if series.dtype != object or pd.api.types.infer_dtype(series) == "string":
            with suppress(pa.ArrowException, TypeError, UnicodeEncodeError):
                column = pa.array(series, from_pandas=True)
        columns.append(_decoded(series.tolist(), str(name), source, encoding) if column is None else column)
    return from_arrow(pa.table(columns, names=unique_names(frame.columns)), source, encoding)


def from_rows(rows: Iterable[list[str]], names: list[str]) -> Iterator[pa.Table]:
    for batch in streams.batches(rows, lambda row: sum(map(len, row)), streams.BLOCK_BYTES, 1 << 15):
        yield pa.table(list(zip(*batch, strict=True)), names=names)


def from_values(values: Sequence[Any]) -> pa.Array:
    """A column from Python values of mixed types."""
    kinds = (list, tuple, set, np.ndarray)
    if any(isinstance(value, kinds) for value in values):
        lists = (_inner_texts(list(value)) if isinstance(value, kinds) else [value] for value in values)
        return pa.array([[text for text in map(_string, items) if text] or None for items in lists], STRINGS)
    return pa.array([_string(value) for value in values], pa.string())


def _inner_texts(items: list[Any]) -> list[Any]:
    """Objects that have a `text` give only that. Among bare strings, they are the styled pieces of one text."""
    pieces = [item for item in items if isinstance(item, dict) and isinstance(item.get("text"), str)]
    if not pieces or any(map(_DATE_KEY.search, map(str, pieces[0]))):  # dated ones are documents of their own
        return items
    texts = [item.get("text") if isinstance(item, dict) else item for item in items]
    return ["".join(filter(None, map(_string, texts)))] if any(isinstance(item, str) for item in items) else texts


def whole(column: pa.ChunkedArray) -> pa.Array:
    """`combine_chunks` would copy even a single chunk."""
    return column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()


def joined(column: pa.ChunkedArray, separator: str = "; ") -> pa.Array:
    return whole(pc.binary_join(column, separator) if column.type == STRINGS else column)


def is_blank(column: pa.Array) -> np.ndarray:
    blank = pc.or_(pc.equal(pc.binary_length(column), 0), pc.utf8_is_space(column))
    return blank.fill_null(True).to_numpy(zero_copy_only=False)


def _string(value: Any) -> str | None:
    if isinstance(value, bool):
        value = str(value).lower()
    elif isinstance(value, dict | list | tuple):
        value = json.dumps(value, ensure_ascii=False, default=str)
    elif isinstance(value, float) and value.is_integer():
        value = int(value)
    elif not isinstance(value, str) and pd.isna(value) is True:
        return None
    # JSON can hold half an emoji (a lone surrogate), which Arrow cannot.
    return str(value).encode(errors="replace").decode()


def _strings(column: pa.Array, name: str, source: str, encoding: str) -> pa.Array:
    column = column.dictionary_decode() if pa.types.is_dictionary(column.type) else column
    with suppress(pa.ArrowException):
        if pa.types.is_nested(column.type):
            if not (lists := column.cast(STRINGS)).values.null_count:
                return lists
        elif column.type not in (pa.binary(), pa.large_binary()):
            # Arrow would write large floats with an exponent. Fractions fail here, and go through Python.
            return (column.cast(pa.int64()) if pa.types.is_floating(column.type) else column).cast(pa.string())
    return _decoded(column.to_pylist(), name, source, encoding)


def _decoded(values: list[Any], name: str, source: str, encoding: str) -> pa.Array:
    try:
        return from_values([value.decode(encoding) if isinstance(value, bytes) else value for value in values])
    except UnicodeDecodeError as error:
        # An image or a sound, which no encoding makes text, has control bytes and no UTF-16 byte order mark.
        is_attachment = re.compile(rb"(?s)(?!\xff\xfe|\xfe\xff).*?[\x00-\x08]|\Z").match
        if all(isinstance(each, bytes) and is_attachment(each) for each in values if pd.isna(each) is not True):
            return pa.nulls(len(values), pa.string())
        raise Dw2vError(
            f"The column '{name}' of {source} holds bytes that are not {encoding} text, near "
            f"{error.object[max(error.start - 20, 0) : error.end + 20]!r}. "
            f"Name their encoding, such as {named('encoding', 'cp1252')}, or remove the column."
        ) from error
