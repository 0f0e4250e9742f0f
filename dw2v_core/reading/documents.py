"""From the rows of one source to documents: text, dates, filters, and an account of every row left out."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError, named
from dw2v_core.reading import report as reasons
from dw2v_core.reading.catalogue import Catalogue
from dw2v_core.reading.cells import is_blank, joined, whole
from dw2v_core.reading.cleaning import LicenceRows, repaired
from dw2v_core.reading.columns import Columns, choose_columns, find_column, require_column
from dw2v_core.reading.date_column import DateColumn
from dw2v_core.reading.decoded_words import choose_varied, words_beyond_ascii
from dw2v_core.reading.exports import refuse_export
from dw2v_core.reading.file_months import has_bare_month
from dw2v_core.reading.filters import Filters
from dw2v_core.reading.inputs import FILE, Input, Part
from dw2v_core.reading.month_names import month_numbers
from dw2v_core.reading.report import EXAMPLES, Report
from dw2v_core.reading.shards import ShardWriter

_FROM_NAMES = "Dates were read from the names of the files and their folders."
_FROM_HEADERS = "Dates are those of the sources in the TEI headers, or else from the names of the files and folders."
_BARE_MONTHS = (
    "In names like 2019_03, the number after the year was read as a month. "
    f"If it is a serial number, give {named('period', '1y')} or longer."
)


class _Documents:
    """Takes the chunks of one part in turn."""

    def __init__(self, part: Part, settings: Settings, dates: DateColumn, report: Report) -> None:
        if not part.is_table:  # text files have no columns of their own for `text` and `date` to choose from
            settings = replace(settings, text=("text",), date=settings.date if settings.metadata else "date")
        self.part, self.settings, self.dates, self.report = part, settings, dates, report
        self.filters, self.licence, self.rows_before = Filters(settings), LicenceRows(), 0

    def __iter__(self) -> Iterator[pa.Table]:
        part, report = self.part, self.report
        seen: dict[str, None] = {}
        for table in filter(len, part.chunks):
            self.files = None if part.is_table else whole(table[FILE])
            self.table = table if part.is_table else table.drop_columns(FILE)
            self.keep = np.ones(len(table), bool)
            if not seen:
                columns = choose_columns(self.table, self.settings, part.name)
                report.text_columns = list(dict.fromkeys(report.text_columns + columns.text))
                report.date_column = report.date_column or columns.date
                of_names = not part.is_table and not self.settings.metadata
                dated_by = _FROM_HEADERS if part.has_headers else _FROM_NAMES
                report.taken.append(dated_by if of_names else columns.described(part.is_table))
            seen |= dict.fromkeys(self.table.column_names)
            yield self._documents(columns)
            self.rows_before += len(table)
        if part.is_table and not seen:
            report.note(f"{part.name} holds no rows.")
        # Only now is it certain: in JSON, a field may first appear on the last line.
        for wanted in self.filters.wanted if seen else ():
            require_column(wanted, list(seen), part.name, "where")

    def _documents(self, columns: Columns) -> pa.Table:
        names, filters = self.table.column_names, self.filters
        full_texts = columns.full_texts(names)
        text = self._text(columns.text, full_texts)
        others = [name for name in names if name not in (*columns.text, *full_texts)]
        for name in others:
            self.table = self.table.set_column(names.index(name), name, repaired(whole(self.table[name])))
        written = self._written_dates(columns)
        if self.files is not None:
            self._check_files(self.files, text, written)
        if self.settings.encoding.lower() not in ("utf-8", "utf8"):
            for column in [text, *(self._column(name) for name in others if self.part.is_table)]:
                self.report.decoded = choose_varied(self.report.decoded + words_beyond_ascii(column))
        date, swapped = self.dates.parse(written, self.report)
        if (no_text := is_blank(text)).any():  # wholly empty rows are padding, not lost documents
            self.keep &= ~np.all([is_blank(self._column(name)) for name in names], axis=0)
        self._filter(~filters.matching(self.table))
        if self.part.is_table:
            self._skip(self.licence.among(text, date), reasons.LICENCE)
        if filters.has_range or not columns.label:
            self._skip(is_blank(written), reasons.NO_DATE if self.files is None else reasons.UNDATED_FILE)
            self._skip(date == 0, reasons.BAD_DATE, written)
        if filters.has_range:
            inside = filters.in_range(date)
            if (ambiguous := self.keep & (inside != filters.in_range(swapped))).any():
                raise Dw2vError(
                    f"Whether {self._example(int(ambiguous.argmax()), written)} lies within "
                    f"{named('start')} and {named('end')} depends on the order of day and month. "
                    f"Give {named('date_order', 'dmy')} or {named('date_order', 'mdy')}."
                )
            self._filter(~inside)
        self._skip(no_text, reasons.NO_TEXT)
        source = pa.repeat(self.part.name, len(text)) if self.files is None else self.files
        result = {"text": text, "date": date, "date_swapped": swapped, "source": source}
        if columns.label:
            result["label"] = pc.utf8_trim_whitespace(self._column(columns.label))
            self._skip(is_blank(result["label"]), reasons.NO_LABEL)
        metadata = [name for name in others if name not in (columns.date, columns.label)]
        self.report.columns = list(dict.fromkeys(self.report.columns + metadata))
        self.report.documents += int(self.keep.sum())
        table = pa.table(result | {f"meta.{name}": pc.utf8_trim_whitespace(self._column(name)) for name in metadata})
        return table if self.keep.all() else table.filter(self.keep)

    def _check_files(self, names: pa.Array, texts: pa.Array, dates: pa.Array) -> None:
        """For dates that a file's name may have given wrongly."""
        for name, text, date in zip(names.to_pylist(), texts.to_pylist(), dates.to_pylist(), strict=True):
            refuse_export(name, text or "", None if self.settings.metadata else date)
            if has_bare_month(name, date):
                self.report.note(_BARE_MONTHS)

    def _column(self, wanted: str | None, separator: str = "; ") -> pa.Array:
        name = wanted and find_column(wanted, self.table.column_names)
        return joined(self.table[name], separator) if name else pa.nulls(len(self.table), pa.string())

    def _text(self, names: list[str], full_texts: list[str]) -> pa.Array:
        text, *more = (self._column(name, " ") for name in names)
        if more:
            text = pc.utf8_trim_whitespace(pc.binary_join_element_wise(text, *more, "\n", null_handling="replace"))
        for name in full_texts:
            if not (missing := is_blank(full := self._column(name, " "))).all():
                text = pc.if_else(missing, text, full)
                self.report.text_columns = list(dict.fromkeys([name, *self.report.text_columns]))
                self.report.note(
                    f"Read the column {name} in the rows that have it, since {names[0]} may be cut short. "
                    f"To read only that, give {named('text', names[0])}."
                )
        return text

    def _written_dates(self, columns: Columns) -> pa.Array:
        written = self._column(columns.date)
        for parts, name in enumerate(columns.month_day):  # each completes the dates that have all the larger parts
            coded = pc.utf8_trim_whitespace(self._column(name).fill_null("")).dictionary_encode()
            numbers = [str(month or each) for each, month in month_numbers(coded.dictionary.to_pylist()).items()]
            longer = pc.binary_join_element_wise(written, pa.array(numbers).take(coded.indices), "-")
            longer = pc.replace_substring_regex(longer, r"\s|\.0\b", "")
            written = pc.if_else(
                pc.match_substring_regex(longer, rf"^\d{{4}}(-\d\d?){{{parts + 1}}}$"), longer, written
            )
        return written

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
        place = f"{self.part.name} row {self.rows_before + row + 1}"
        return place if values is None else f"{str(values[row])[:40]!r} in {place}"


def read_input(input: Input, settings: Settings, folder: Path, catalogue: Catalogue | None = None) -> Report:
    """Writes `00000.parquet`, `00001.parquet`, … (none if no row is usable) and says what became of the rows.

    A shard has the columns `text`, `date`, `date_swapped`, `source`, `label` (with a period column) and
    `meta.<name>` for each other column. The `meta.` columns may differ from shard to shard.
    """
    dates: dict[str, DateColumn] = defaultdict(lambda: DateColumn(settings))
    folder.mkdir(parents=True, exist_ok=True)
    with closing(ShardWriter(folder, as_it_is=settings.pretokenized or input.is_clean)) as shards:
        for _ in range(2):  # again, if a late row overturned how the dates already written were read
            shards.discard()
            report = Report(input.name, notes=list(input.notes))
            for part in input.parts(settings, report):
                dates[part.name].start_again()
                if catalogue:
                    part.chunks = (catalogue.joined(table, report) for table in part.chunks if len(table))
                for table in _Documents(part, settings, dates[part.name], report):
                    shards.write(table)
            if not any(column.misread for column in dates.values()):
                break
    return report
