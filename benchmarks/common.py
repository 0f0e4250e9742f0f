"""What the benchmarks share: the data's location, a cold cache, and measuring a command."""

import argparse
import contextlib
import math
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import pandas as pd
import psutil

import dw2v_core as dw2v
from dw2v_core.compute import work
from dw2v_core.corpus.store import Corpus
from dw2v_core.disk.cache import scratch_space
from dw2v_core.model.model import opened
from dw2v_core.model.opened import OpenModel
from dw2v_core.training.fitting import fit

BANDS = {"30–99 uses": (30, 100), "100–499 uses": (100, 500), "500 uses or more": (500, math.inf)}


def data_parser(purpose: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=purpose)
    parser.add_argument("data", type=Path, help="folder with nyt_headlines/, ungd/, gold/, judged/ and keyphrase/")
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


@contextlib.contextmanager
def refitted(model: OpenModel, edit: Callable[..., Corpus], *arguments: object) -> Iterator[OpenModel]:
    """The model trained again on `edit(corpus, folder, *arguments)`."""
    with scratch_space() as root:
        with work.threads() as workers:
            edited = fit(
                edit(model.text("Editing"), root / "corpus", *arguments), model.settings, workers, workers, root=root
            )
        yield edited


def judged_model(data: Path, name: str) -> tuple[dw2v.Model, pd.DataFrame]:
    """A model of the judged uses alone, whose column `row` is each use's place in the table beside it."""
    uses = pd.read_json(data / "judged" / f"{name}.jsonl.gz", lines=True)
    table = pd.DataFrame({"text": uses["text"], "date": (1750 + 100 * uses["period"]).astype(str), "row": uses.index})
    language = "nb" if name.startswith("nor") else "en"
    return dw2v.train(table, "1800,1900", language=language, keep_words=sorted(set(uses["word"]))), uses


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
