"""Results go to standard output; progress and remarks to standard error."""

import contextlib
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd
from rich import progress as bars
from rich.console import Console

from dw2v_core.compute.work import Progress
from dw2v_core.config.options import as_flag
from dw2v_core.drawing.tables import cell_text, to_csv
from dw2v_core.drawing.text import CONTROLS, inert
from dw2v_core.errors import worded

_TERMINAL_ROWS = 100


def print_table(table: pd.DataFrame, kind: str) -> None:
    if kind == "csv":
        sys.stdout.write("\ufeff" * _starts_a_file() + to_csv(table))
    elif kind == "json":
        print_json(table.to_json(orient="records", force_ascii=False, indent=1))
    else:
        shown = table.head(_TERMINAL_ROWS) if sys.stdout.isatty() else table
        print(inert(shown.astype(object).map(cell_text).to_string(index=False)) if len(table) else "Nothing found.")
        if len(shown) < len(table):
            remark(
                [f"These are the first {len(shown)} of {len(table):,} rows. A file, a pipe or --format csv gets all."]
            )


def _starts_a_file() -> bool:
    """Excel needs a byte order mark there, but the next program in a pipe would take it for text."""
    with contextlib.suppress(OSError):
        status = os.fstat(sys.stdout.fileno())
        return stat.S_ISREG(status.st_mode) and not status.st_size
    return False


def print_json(text: str) -> None:
    """JSON itself escapes only some control characters."""
    print(CONTROLS.sub(lambda found: f"\\u{ord(found[0]):04x}", text))


def print_facts(facts: dict[str, Any]) -> None:
    for name, value in facts.items():
        print(f"{name:>14}  {value:,}" if isinstance(value, int) else inert(f"{name:>14}  {value}"))


def remark(lines: Iterable[str]) -> None:
    for line in lines:
        print(inert(worded(line, as_flag)), file=sys.stderr)


@contextlib.contextmanager
def progress_bars() -> Iterator[Progress]:
    columns = (
        bars.TextColumn("{task.description}"),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeElapsedColumn(),
    )
    display = bars.Progress(*columns, console=Console(stderr=True))
    tasks: dict[str, bars.TaskID] = {}

    def update(step: str, done: int, total: int) -> None:
        if step not in tasks:
            display.start()
            tasks[step] = display.add_task(step)
        display.update(tasks[step], completed=done, total=total)

    try:
        yield update
    finally:
        if tasks:
            display.stop()
