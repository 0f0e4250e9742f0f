"""From the rows of one source to documents: text, dates, filters, and an account of every row left out."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from dateutil.parser import parserinfo

from dw2v_core.config.settings import Settings
from dw2v_core.corpus.reading import report as reasons
from dw2v_core.corpus.reading.catalogue import Catalogue
from dw2v_core.corpus.reading.cells import is_blank, joined, whole
from dw2v_core.corpus.reading.columns import Columns, choose_columns, find_column, require_column
from dw2v_core.corpus.reading.date_column import DateColumn
from dw2v_core.corpus.reading.filters import Filters
from dw2v_core.corpus.reading.inputs import FILE, Input, Part
from dw2v_core.corpus.reading.month_names import in_numbers
from dw2v_core.corpus.reading.report import EXAMPLES, Report
from dw2v_core.corpus.shards import ShardWriter
from dw2v_core.errors import Dw2vError, named


def documents(part: Part, settings: Settings, dates: DateColumn, report: Report) -> Iterator[pa.Table]:
    filters = Filters(settings)
    columns: Columns | None = None
    seen: dict[str, None] = {}
    rows_before = 0
    for table in part.chunks:
        if not len(table):
            continue
        chunk = _Chunk(table, part.name, rows_before, report)
        rows_before += len(table)
        seen |= dict.fromkeys(chunk.table.column_names)
        if columns is None:
            columns = choose_columns(chunk.table, part.own_columns(settings), part.name, report)
            report.text_columns = list(dict.fromkeys(report.text_columns + columns.text))
            report.date_column = report.date_column or columns.date
            if part.is_table or settings.metadata:
                report.taken.append(columns.described(part.is_table))
        yield chunk.documents(columns, filters, dates)
    if part.is_table and not seen:
        report.note(f"{part.name} holds no rows.")
    # Only now is it certain: in JSON, a field may first appear on the last line.
    for wanted in filters.wanted if seen else ():
        require_column(wanted, list(seen), part.name, "where")


class _Chunk:
    def __init__(self, table: pa.Table, source: str, rows_before: int, report: Report) -> None:
        self.files = table[FILE].combine_chunks() if FILE in table.column_names else None
        self.table = table if self.files is None else table.drop_columns(FILE)
        self.source, self.rows_before, self.report = source, rows_before, report
        self.names, self.keep = dict.fromkeys(self.table.column_names), np.ones(len(table), bool)

    def documents(self, columns: Columns, filters: Filters, dates: DateColumn) -> pa.Table:
        text, written = self._text(columns.text), self._written_dates(columns)
        full_texts = columns.full_texts(list(self.names))
        for name in full_texts:
            text = self._with_full_text(text, columns.text[0], name)
        date, swapped = dates.parse(written, self.report)
        no_text = is_blank(text)
        if no_text.any():  # wholly empty rows are padding, not lost documents
            self.keep &= ~np.all([is_blank(self._column(name)) for name in self.table.column_names], axis=0)
        self._filter(~filters.matching(self.table))
        if filters.has_range or not columns.label:
            self._skip(is_blank(written), reasons.NO_DATE if self.files is None else reasons.UNDATED_FILE)
            self._skip(date == 0, reasons.BAD_DATE, written)
        if filters.has_range:
            inside = filters.in_range(date)
            if (ambiguous := self.keep & (inside != filters.in_range(swapped))).any():
                raise Dw2vError(
                    f"Whether {self._example(int(ambiguous.argmax()), written)} lies within "
                    f"{named('start')} and {named('end')} "
                    "depends on the order of day and month. "
                    f"Give {named('date_order', 'dmy')} or {named('date_order', 'mdy')}."
                )
            self._filter(~inside)
        self._skip(no_text, reasons.NO_TEXT)
        source = pa.repeat(self.source, len(text)) if self.files is None else self.files
        result = {"text": text, "date": date, "date_swapped": swapped, "source": source}
        if columns.label:
            result["label"] = pc.utf8_trim_whitespace(self._column(columns.label))
            self._skip(is_blank(result["label"]), reasons.NO_LABEL)
        used = (*columns.text, *full_texts, columns.date, columns.label)
        metadata = [name for name in self.table.column_names if name not in used]
        self.report.columns = list(dict.fromkeys(self.report.columns + metadata))
        self.report.documents += int(self.keep.sum())
        table = pa.table(result | {f"meta.{name}": pc.utf8_trim_whitespace(self._column(name)) for name in metadata})
        return table if self.keep.all() else table.filter(self.keep)

    def _column(self, wanted: str | None, separator: str = "; ") -> pa.Array:
        name = wanted if wanted in self.names else wanted and find_column(wanted, list(self.names))
        if not name:
            return pa.nulls(len(self.table), pa.string())
        return joined(whole(self.table[name]), separator)

    def _text(self, names: list[str]) -> pa.Array:
        parts = [self._column(name, " ") for name in names]
        if len(parts) == 1:
            return parts[0]
        return pc.utf8_trim_whitespace(pc.binary_join_element_wise(*parts, "\n", null_handling="replace"))

    def _with_full_text(self, text: pa.Array, short: str, name: str) -> pa.Array:
        full = self._column(name, " ")
        if (missing := is_blank(full)).all():
            return text
        self.report.text_columns = list(dict.fromkeys([name, *self.report.text_columns]))
        self.report.note(
            f"Read the column {name} in the rows that have it, since {short} may be cut short. "
            f"To read only that, give {named('text', short)}."
        )
        return pc.if_else(missing, text, full)

    def _written_dates(self, columns: Columns) -> pa.Array:
        written = self._column(columns.date)
        if not columns.month_day:
            return written
        parts = [self._column(name).fill_null("").to_pylist() for name in (columns.date, *columns.month_day)]
        names = list(set(parts[1]))
        months = dict(zip(names, in_numbers([f"{name} 2000" for name in names]), strict=True))
        parts[1] = [months[name].removeprefix("2000-").removesuffix(" 2000") for name in parts[1]]
        rows = list(zip(*parts, strict=True))
        dates = {row: _whole_date(*row) for row in set(rows)}
        return pa.array([dates[row] for row in rows], pa.string())

    def _filter(self, unwanted: np.ndarray) -> None:
        self.report.filtered += int((self.keep & unwanted).sum())
        self.keep &= ~unwanted

    def _skip(self, unusable: np.ndarray, reason: str, values: pa.Array | None = None) -> None:
        if rows := np.flatnonzero(self.keep & unusable).tolist():
            self.report.skip(reason, len(rows), [self._example(row, values) for row in rows[:EXAMPLES]])
            self.keep &= ~unusable

    def _example(self, row: int, values: pa.Array | None) -> str:
        if self.files is not None:
            return str(self.files[row])
        place = f"{self.source} row {self.rows_before + row + 1}"
        return place if values is None else f"{str(values[row])[:40]!r} in {place}"


def _whole_date(year: str, *month_day: str) -> str:
    parts = [year.strip().removesuffix(".0")]
    for part in month_day:
        number = str(parserinfo().month(part.strip()) or part.strip().removesuffix(".0"))
        if not number.isdecimal() or len(number) > 2 or len(parts[0]) != 4:
            break
        parts.append(number)
    return "-".join(parts)


def read_input(input: Input, settings: Settings, folder: Path, catalogue: Catalogue | None = None) -> Report:
    """Writes `00000.parquet`, `00001.parquet`, … (none if no row is usable) and says what became of the rows.

    A shard has the columns `text`, `date`, `date_swapped`, `source`, `label` (with a period column) and
    `meta.<name>` for each other column. The `meta.` columns may differ from shard to shard.
    """
    dates: dict[str, DateColumn] = defaultdict(lambda: DateColumn(settings.date_order))
    folder.mkdir(parents=True, exist_ok=True)
    with closing(ShardWriter(folder, as_it_is=settings.pretokenized)) as shards:
        report = _read(input, settings, dates, shards, catalogue)
        if any(column.misread for column in dates.values()):
            # A late row settled the order of day and month, or the century, for the rows already written.
            shards.discard()
            report = _read(input, settings, dates, shards, catalogue)
    return report


def _read(
    input: Input, settings: Settings, dates: dict[str, DateColumn], shards: ShardWriter, catalogue: Catalogue | None
) -> Report:
    report = Report(input.name, notes=list(input.notes))
    for part in input.parts(settings, report):
        dates[part.name].start_again()
        if catalogue:
            part.chunks = (catalogue.joined(table, report) for table in part.chunks if len(table))
        for table in documents(part, settings, dates[part.name], report):
            shards.write(table)
    return report
