"""Reading one input into a folder of shards."""

from collections import defaultdict
from contextlib import closing
from pathlib import Path

from dw2v_core.corpus.reading.date_column import DateColumn
from dw2v_core.corpus.reading.documents import documents
from dw2v_core.corpus.reading.inputs import Input
from dw2v_core.corpus.reading.report import Report
from dw2v_core.corpus.reading.shards import ShardWriter
from dw2v_core.settings import Settings


def read_input(input: Input, settings: Settings, folder: Path) -> Report:
    """Writes `00000.parquet`, `00001.parquet`, … (none if no row is usable) and says what became of the rows.

    A shard has the columns `text`, `date`, `date_swapped`, `source`, `label` (with a period column) and
    `meta.<name>` for each other column. The `meta.` columns may differ from shard to shard.
    """
    dates: dict[str, DateColumn] = defaultdict(lambda: DateColumn(settings.date_order))
    folder.mkdir(parents=True, exist_ok=True)
    with closing(ShardWriter(folder)) as shards:
        report = _read(input, settings, dates, shards)
        if any(column.misread for column in dates.values()):
            # A late row settled the order of day and month, or the century, for the rows already written.
            shards.discard()
            report = _read(input, settings, dates, shards)
    return report


def _read(input: Input, settings: Settings, dates: dict[str, DateColumn], shards: ShardWriter) -> Report:
    report = Report(input.name, notes=list(input.notes))
    for part in input.parts(settings, report):
        dates[part.name].start_again()
        for table in documents(part, settings, dates[part.name], report):
            shards.write(table)
    return report
