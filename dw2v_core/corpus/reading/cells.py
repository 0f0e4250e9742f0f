"""Every format is brought to one shape: a table whose cells are strings or lists of strings."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.corpus.cleaning import repaired
from dw2v_core.errors import Dw2vError, named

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
        try:
            # Among dates, Arrow would take the number 1990 for a count of days.
            mixed = series.dtype == object and pd.api.types.infer_dtype(series) not in ("string", "bytes")
            columns.append(
                _decoded(series.tolist(), str(name), source, encoding) if mixed else pa.array(series, from_pandas=True)
            )
        except (pa.ArrowException, TypeError, UnicodeEncodeError):
            columns.append(from_values(series.tolist()))
    return from_arrow(pa.table(columns, names=unique_names(frame.columns)), source, encoding)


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
    kind = column.type
    if pa.types.is_dictionary(kind):
        return _strings(column.dictionary_decode(), name, source, encoding)
    if pa.types.is_binary(kind) or pa.types.is_large_binary(kind):
        return _decoded(column.to_pylist(), name, source, encoding)
    if pa.types.is_floating(kind):
        exact = pc.all(pc.and_(pc.equal(pc.floor(column), column), pc.less(pc.abs(column), 1e15))).as_py()
        if not exact:
            return from_values(column.to_pylist())
        column = column.cast(pa.int64())  # or Arrow writes large numbers with an exponent
    try:
        if not pa.types.is_nested(kind):
            return column.cast(pa.string())
        lists = column.cast(STRINGS)
        if not lists.values.null_count:
            return lists
    except pa.ArrowException:
        pass
    return from_values(column.to_pylist())


def _decoded(values: list[Any], name: str, source: str, encoding: str) -> pa.Array:
    try:
        return from_values([value.decode(encoding) if isinstance(value, bytes) else value for value in values])
    except UnicodeDecodeError as error:
        if all(_is_attachment(value) for value in values if pd.isna(value) is not True and value != b""):
            return pa.nulls(len(values), pa.string())
        raise Dw2vError(
            f"The column '{name}' of {source} holds bytes that are not {encoding} text, near "
            f"{error.object[max(error.start - 20, 0) : error.end + 20]!r}. "
            f"Name their encoding, such as {named('encoding', 'cp1252')}, or remove the column."
        ) from error


def _is_attachment(value: Any) -> bool:
    """An image or a sound, say, which no encoding makes text."""
    marks = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return isinstance(value, bytes) and not value.startswith(marks) and bool(re.search(rb"[\x00-\x08]", value))
