"""What the benchmarks share: the data's location, a cold cache, and measuring a command."""

import argparse
import contextlib
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import pandas as pd
import psutil

import dw2v_core as dw2v
from dw2v_core.model.model import opened
from dw2v_core.model.opened import OpenModel


def data_parser(purpose: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=purpose)
    parser.add_argument("data", type=Path, help="folder with nyt_headlines/, ungd/, gold/ and keyphrase/")
    return parser


@contextlib.contextmanager
def cold_cache() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as home:
        os.environ["DW2V_HOME"] = home
        yield Path(home)


def models_of(data: Path, *names: str) -> Iterator[tuple[str, OpenModel]]:
    """The default models. To save time, keep them in `data`, as models/nyt_headlines, models/ungd and models/sotu."""
    for name in names:
        source = {"headlines": "nyt_headlines", "UN debates": "ungd"}.get(name)
        saved = data / "models" / (source or name)
        trained = (
            saved if saved.exists() else dw2v.train(data / source, "1y", text="text") if source else dw2v.train(name)
        )
        yield name, opened(trained)


def show(title: str, rows: list[dict[str, object]] | pd.DataFrame, digits: int = 3) -> None:
    """A Markdown table, as docs/ holds it."""
    table = pd.DataFrame(rows).astype(object).fillna("")
    lines = [list(table.columns), ["---"] * table.shape[1], *table.to_numpy().tolist()]
    print(f"\n{title}\n")
    for line in lines:
        print(
            "|",
            " | ".join(f"{cell:.{digits}f}" if isinstance(cell, float) else str(cell) for cell in line),
            "|",
            flush=True,
        )


def hardware() -> str:
    return f"{os.cpu_count()} cores ({platform.machine()}), {psutil.virtual_memory().total / 2**30:.0f} GB"


def measure_command(*arguments: object) -> dict[str, float]:
    """Seconds and peak memory of a dw2v command. Anonymous memory leaves out mapped files. Linux only."""
    started = time.perf_counter()
    command = [sys.executable, "-m", "dw2v_core", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    peaks = {"VmHWM": 0, "RssAnon": 0}
    while process.poll() is None:
        with contextlib.suppress(OSError):
            for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                if (name := line.split(":")[0]) in peaks:
                    peaks[name] = max(peaks[name], int(line.split()[1]) * 1024)
        time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"failed: {' '.join(command)}")
    return {
        "seconds": time.perf_counter() - started,
        "peak GB": peaks["VmHWM"] / 1e9,
        "anonymous GB": peaks["RssAnon"] / 1e9,
    }
