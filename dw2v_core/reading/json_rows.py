"""Rows from JSON Lines, from JSON, and from month files of the NYT Archive API."""

import contextlib
import io
import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import IO, Any

import pyarrow as pa
import pyarrow.json as pj

from dw2v_core.errors import Dw2vError
from dw2v_core.reading import cells, streams
from dw2v_core.reading.report import BAD_JSON, Report

CHUNK_RECORDS = 2000
MAX_FIELDS = 200  # an inner object with more is keyed by data, as counts of words are
_ERROR_KEYS = {"fault", "error", "errors", "message", "detail", "status", "code"}


def json_chunks(file: IO[bytes], name: str, encoding: str, report: Report) -> Iterator[pa.Table]:
    """The content decides between JSON and JSON Lines, since either goes by the other's extension."""
    blocks = streams.blocks(file, name, encoding)
    first = next(blocks, b"")
    if first.count(b"\n") < 2:  # one very long line
        first += next(blocks, b"")
    blocks = itertools.chain([first], blocks)
    several_objects = not re.match(rb"\s*\[", first) and re.search(rb"\}[ \t]*\n\s*\{", first)
    return _lines(blocks, name, report) if several_objects else _whole(blocks, name, report)


def _lines(blocks: Iterable[bytes], name: str, report: Report) -> Iterator[pa.Table]:
    schema = pa.schema([])
    for data in blocks:
        sample = list(itertools.islice(_objects(data, name, Report(name)), 50))
        table = None
        # Arrow is faster, but gives up on mixed types or a broken line, and makes a column of every key.
        if all(values for _, values in _fields(sample)):
            with contextlib.suppress(pa.ArrowInvalid, pa.ArrowNotImplementedError):
                # The first line tells which fields are dates, which spares most files a second pass.
                parsed = _parse(data, schema or _parse(data[: data.find(b"\n{") + 1] or data, schema).schema)
                schema, table = parsed.schema, cells.from_arrow(parsed, name)
        yield _table(list(_objects(data, name, report)), report) if table is None else table


def _table(records: list[dict[str, Any]], report: Report) -> pa.Table:
    fields = list(_fields(records))
    for name in (name for name, values in fields if not values):
        report.note(f"Left out the field {name}, which has over {MAX_FIELDS} different keys.")
    names = cells.unique_names(name for name, values in fields if values)
    return pa.table([cells.from_values(values) for _, values in fields if values], names=names)


def _fields(records: list[dict[str, Any]], prefix: str = "") -> Iterator[tuple[str, list[Any]]]:
    """Columns such as `headline.main`. An object with too many keys gives one, with no values."""
    names = dict.fromkeys(itertools.chain.from_iterable(records))
    if prefix and len(names) > MAX_FIELDS:
        yield prefix[:-1], []
        return
    for name in names:
        values = [record.get(name) for record in records]
        if any(inner := [value if isinstance(value, dict) else {} for value in values]):
            yield from _fields(inner, f"{prefix}{name}.")
        if any(not isinstance(value, dict | None) for value in values) or not any(inner):
            yield f"{prefix}{name}", [None if isinstance(value, dict) else value for value in values]


def _parse(data: bytes, schema: pa.Schema) -> pa.Table:
    if not re.match(rb"\s*\{", data):  # Arrow's reader can crash on a block that begins with `null`
        raise pa.ArrowInvalid("not an object")
    options = pj.ReadOptions(use_threads=False, block_size=len(data) + 1)
    known = pa.schema([field for field in schema if "null" not in str(field.type)])
    table = pj.read_json(pa.BufferReader(data), options, pj.ParseOptions(explicit_schema=known))
    written = pa.schema(_as_written(pa.struct(table.schema)))
    return table if written in (table.schema, schema) else _parse(data, written)


def _as_written(kind: pa.DataType) -> pa.DataType:
    """Arrow would turn dates into UTC timestamps, which moves some to another day or year."""
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(_as_written(field.type)) for field in kind])
    if pa.types.is_list(kind):
        return pa.list_(_as_written(kind.value_type))
    return pa.string() if pa.types.is_timestamp(kind) else kind


def _objects(data: bytes, name: str, report: Report) -> Iterator[dict[str, Any]]:
    for raw in io.BytesIO(data):
        if not (line := raw.decode("utf-8-sig").strip().removesuffix(",")):
            continue
        try:
            record = json.loads(line, strict=False)
        except (ValueError, RecursionError):
            record = None
        if isinstance(record, dict):
            yield record
        else:
            report.skip(BAD_JSON, 1, [f"{line[:40]!r} in {name}"])


def _whole(blocks: Iterable[bytes], name: str, report: Report) -> Iterator[pa.Table]:
    text = streams.read_whole(blocks, name, "Save it as JSON Lines.").decode()
    if not text.strip():
        return
    try:
        records = _records(value := json.loads(text, strict=False))
    except (ValueError, RecursionError) as error:
        raise Dw2vError(f"{name} is not valid JSON ({error}). Mend it there, or save it again.") from None
    if isinstance(value, dict) and value and value.keys() <= _ERROR_KEYS and len(text) < 2000:
        raise Dw2vError(f"{name} is a server's error message, saved in place of the data. Fetch it again or remove it.")
    if records is None:
        raise Dw2vError(
            f"{name} holds no single list of documents. "
            'Give it the form [{"date": "1990-05-03", "text": "…"}, …], or one such object on each line.'
        )
    for start in range(0, len(records), CHUNK_RECORDS):
        yield _table(records[start : start + CHUNK_RECORDS], report)


def _records(value: Any) -> list[dict[str, Any]] | None:
    match value:
        case list() if all(isinstance(item, dict) or item is None for item in value):
            return [item or {} for item in value]
        case {"response": {"docs": list(docs)}} if (articles := _records(docs)) is not None:
            return list(map(_nyt_article, articles)) if any("pub_date" in each for each in articles) else articles
        case {"columns": list(names), "data": list(rows)} if all(isinstance(row, list) for row in rows):
            return [dict(zip(names, row, strict=False)) for row in rows]
        case dict() if value and all(isinstance(item, dict) for item in value.values()):
            inner = list(value.values())
            if all(key.isdigit() for key in inner[0]):  # pandas' default: {column: {row: cell}}
                return [{name: column.get(row) for name, column in value.items()} for row in inner[0]]
            return _records(inner[0]) if len(inner) == 1 else [{"key": key} | value[key] for key in value]
        case dict() if _are_columns(list(value.values())):
            return [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
        case dict():
            lists = [item for item in value.values() if isinstance(item, list) and item and _records(item)]
            if not lists or "text" in value:
                return [value]
            return _records(lists[0]) if len(lists) == 1 else None
    return None


def _are_columns(values: list[Any]) -> bool:
    flat = all(isinstance(each, list) and not any(isinstance(cell, dict) for cell in each) for each in values)
    return flat and len(set(map(len, values))) == 1


def _nyt_article(article: dict[str, Any]) -> dict[str, Any]:
    headline = article.get("headline")
    texts = [headline.get("main") if isinstance(headline, dict) else headline]
    texts += [article.get(name) for name in ("abstract", "snippet", "lead_paragraph")]
    kept: list[str] = []
    for text in (" ".join(text.split()) for text in texts if isinstance(text, str)):
        # A snippet is often the start of another field, cut off with dots.
        if not any(text.rstrip(".… ") in other for other in kept):
            kept = [*(other for other in kept if other.rstrip(".… ") not in text), text]
    return {"date": article.get("pub_date"), "text": "\n".join(kept), "section": article.get("section_name")}
