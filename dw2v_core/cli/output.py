"""Results go to standard output; progress and remarks to standard error."""

import contextlib
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from typing import Any

import pandas as pd
from tqdm import tqdm

from dw2v_core.compute.work import Progress
from dw2v_core.config.options import as_flag
from dw2v_core.drawing.tables import cell_text, to_csv
from dw2v_core.drawing.text import CONTROLS, inert
from dw2v_core.errors import worded

_TERMINAL_ROWS = 100
_BAR = "{desc:<28} {bar:40} {percentage:3.0f}% {elapsed}"


def print_table(table: pd.DataFrame, kind: str) -> None:
    if kind == "csv":
        if _starts_a_file():
            sys.stdout.write("\ufeff")
        sys.stdout.write(to_csv(table))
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
    """One bar for each step, in turn. A file or a pipe gets none."""
    bars: dict[str, tqdm] = {}

    def close() -> None:
        while bars:
            bars.popitem()[1].close()

    def update(step: str, done: int, total: int) -> None:
        if step not in bars:
            close()
            bars[step] = tqdm(desc=step, total=total, file=sys.stderr, bar_format=_BAR, disable=None)
        bar = bars[step]
        bar.total = total
        bar.update(done - bar.n)

    try:
        yield update
    finally:
        close()
