"""Rows from Excel and OpenDocument workbooks."""

import io
import zipfile
from collections.abc import Collection, Iterator
from typing import IO

import fastexcel
import pyarrow as pa
import pyarrow.compute as pc

from dw2v_core.config.settings import Settings
from dw2v_core.errors import Dw2vError
from dw2v_core.reading import streams
from dw2v_core.reading.cells import unique_names
from dw2v_core.reading.columns import HEADER_ROWS, find_header
from dw2v_core.reading.report import Report

_ADVICE = "Save it as CSV, which has no such limit."


def spreadsheet_chunks(
    file: IO[bytes], name: str, settings: Settings, report: Report, needed: Collection[str] = ()
) -> Iterator[pa.Table]:
    """The sheet that looks most like a corpus, and every other sheet with the same columns.

    If some visible sheets have all the `needed` columns, it is those instead.
    """
    data = streams.read_whole(streams.pieces(file), name, _ADVICE)
    if zipfile.is_zipfile(io.BytesIO(data)):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > streams.MAX_WHOLE_FILE_BYTES:
                raise streams.too_large(f"Unpacked, {name}", streams.MAX_WHOLE_FILE_BYTES, _ADVICE)
    try:
        book = fastexcel.read_excel(data)
        loaded = [book.load_sheet(title, header_row=None, dtypes="string") for title in book.sheet_names]
        sheets = [(sheet, *_body(sheet.to_arrow(), settings)) for sheet in loaded if sheet.height]
    except fastexcel.FastExcelError:
        raise Dw2vError(
            f"{name} is damaged, locked with a password or not a workbook. Save it again as .xlsx or CSV."
        ) from None
    if not sheets:
        return
    _, _, best = max(sheets, key=lambda found: (found[0].visible == "visible", found[1], len(found[2])))
    visible = [table for sheet, _, table in sheets if sheet.visible == "visible"]
    chosen = [table for table in visible if needed and {*needed} <= {each.casefold() for each in table.column_names}]
    chosen = chosen or [best, *(table for table in visible if {*table.column_names} == {*best.column_names})]
    for sheet, _, table in sheets:
        if any(table is each for each in chosen):
            yield table
        else:
            report.note(f"Left out the sheet '{sheet.name}' of {name}. To read it, save it as its own file.")


def _body(cells: pa.RecordBatch, settings: Settings) -> tuple[int, pa.Table]:
    top = [[cell or "" for cell in row.values()] for row in cells.slice(0, HEADER_ROWS).to_pylist()]
    position, (known, _) = find_header(top, settings)
    # A date cell comes with a time of day whether or not it shows one.
    columns = [
        pc.replace_substring_regex(column[position + 1 :], r"^(\d{4}-\d\d-\d\d) 00:00:00$", r"\1")
        for column in cells.columns
    ]
    return known, pa.table(columns, names=unique_names(top[position]))
