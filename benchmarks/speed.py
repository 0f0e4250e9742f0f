"""Training time and memory beside gensim, the time of each step, and how far the largest are from their limits."""

import gzip
import io
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow.json
from common import cold_cache, data_parser, hardware, measure_command, show
from isal import igzip
from peer import skip_gram

import dw2v_core as dw2v
from dw2v_core.disk import cache
from dw2v_core.model.model import opened
from dw2v_core.training.pair_counts import Matrices


def seconds(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def cold_run(source: Path, *flags: str) -> dict[str, float]:
    with cold_cache() as home:
        return measure_command("train", source, "--period=1y", "--out", home / "model", *flags)


def median_run(source: Path, *flags: str) -> dict[str, float]:
    return sorted((cold_run(source, *flags) for _ in range(3)), key=lambda run: run["seconds"])[1]


def by_step(headlines: Path) -> tuple[dw2v.Model, list[dict[str, object]]]:
    starts: dict[str, float] = {}

    def progress(step: str, done: int, total: int) -> None:
        starts.setdefault(step, time.perf_counter())

    model = dw2v.train(headlines, period="1y", progress=progress)
    lengths = np.diff([*starts.values(), time.perf_counter()])
    return model, [{"step": step, "seconds": length} for step, length in zip(starts, lengths, strict=True)]


def limits(headlines: Path, model: dw2v.Model) -> list[dict[str, object]]:
    """What no pipeline could skip, on one core."""
    packed = [path.read_bytes() for path in sorted(headlines.glob("*.gz"))]
    texts = [gzip.decompress(each) for each in packed]
    one_thread = pyarrow.json.ReadOptions(use_threads=False)
    matrices = Matrices(next(cache.cache_folder().glob("matrices-*")), *model.vectors.shape[:2])
    periods = [matrices.ppmi(period) for period in range(matrices.periods)]
    W = np.array(opened(model).pooled)
    traffic = sum(each.nnz for each in periods) * (W.shape[1] * 4 + 8)
    source, target = np.ones((2, 2**26), np.uint8)
    copying = min(seconds(lambda: np.copyto(target, source)) for _ in range(5)) / source.nbytes
    measured = {
        "decompress": seconds(lambda: [igzip.decompress(each) for each in packed]),
        "parse the JSON with Arrow": seconds(
            lambda: [pyarrow.json.read_json(io.BytesIO(each), one_thread) for each in texts]
        ),
        "the products Y(t)·W": seconds(lambda: [each @ W for each in periods]),
        f"their {traffic / 1e9:.0f} GB of reads at memcpy speed": traffic * copying,
    }
    return [{"work": name, "seconds, one core": value} for name, value in measured.items()]


def main() -> None:
    data = data_parser(__doc__).parse_args().data
    headlines = data / "nyt_headlines"
    runs = {
        "headlines, default": median_run(headlines),
        "headlines, anchored": median_run(headlines, "--method=anchored"),
        "UN debates, yearly": cold_run(data / "ungd"),
    }
    with cold_cache() as home:
        model, steps = by_step(headlines)
        floors = limits(headlines, model)
        runs["headlines, new τ"] = measure_command(
            "train", headlines, "--period=1y", "--smoothing=1", "--out", home / "new"
        )
        runs["headlines, cached"] = measure_command(
            "train", headlines, "--period=1y", "--smoothing=1", "--out", home / "new"
        )
        _, peer = skip_gram(model, home / "gensim", pooled=False)
    show(
        f"dw2v train, from start of process to saved model, on {hardware()}",
        [{"run": name} | run for name, run in runs.items()],
        2,
    )
    print(f"\ngensim: {peer:.1f} s, {peer / runs['headlines, default']['seconds']:.1f} times the default's")
    show("Steps", steps, 2)
    show("Limits", floors, 2)


if __name__ == "__main__":
    main()
