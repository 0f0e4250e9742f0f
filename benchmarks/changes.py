"""False alarms and recall of `dw2v changes`, on shuffled dates and planted changes; and the laws of change."""

import io
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from common import cold_cache, data_parser, measure_command, show

import dw2v_core as dw2v
from dw2v_core import work
from dw2v_core.analyses import laws
from dw2v_core.cache import scratch_space
from dw2v_core.corpus.shuffling import shuffled
from dw2v_core.corpus.store import Corpus
from dw2v_core.model.model import opened
from dw2v_core.model.opened import OpenModel
from dw2v_core.training.fitting import fit

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from planting import plant


def listed(model: OpenModel) -> pd.DataFrame:
    command = [sys.executable, "-m", "dw2v_core", "changes", str(model.folder), "--format=csv"]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    return pd.read_csv(io.BytesIO(printed), keep_default_na=False, dtype={"period": str}).set_index("word")


def trial(model: dw2v.Model, base: Corpus, kind: str | None, count: int) -> tuple[pd.DataFrame, dict[str, int]]:
    with scratch_space() as root, work.threads() as workers:
        corpus, planted = plant(base, root / "corpus", kind, count, opened(model).pooled) if kind else (base, {})
        return listed(fit(corpus, model.settings, workers, workers, root=root)), planted


def measure(model: dw2v.Model, home: Path) -> dict[str, str]:
    real = opened(model).text("The benchmark")
    table = listed(opened(model))
    print(table.head(30).to_string())
    spearman = table["effect"].corr(table["count_before"] + table["count_after"], method="spearman")
    results = {
        "real dates: flagged": f"{table['flagged'].sum():,} of {len(table):,}",
        "Spearman of effect with frequency": f"{spearman:.2f}",
    }
    shutil.rmtree(home / "shuffled", ignore_errors=True)
    null = shuffled(real, home / "shuffled", seed=1)
    results["shuffled dates: flagged"] = f"{trial(model, null, None, 0)[0]['flagged'].mean():.2%}"
    for name, base, kind, count in (
        ("frequency only", null, "frequency", 120),
        ("twentyfold rise only", null, "rise", 60),
        ("explosion", null, "explosion", 60),
        ("explosion on real dates", real, "explosion", 60),
        ("replacement", null, "replacement", 60),
        ("replacement on real dates", real, "replacement", 60),
        ("50% mixture", null, "mixture", 60),
        ("gradual", null, "gradual", 60),
    ):
        table, planted = trial(model, base, kind, count)
        found = table.reindex(list(planted))
        results[f"{name}: flagged"] = f"{found['flagged'].eq(True).mean():.0%}"
        if kind in ("replacement", "explosion"):
            missed_by = np.abs(pd.Index(model.periods).get_indexer(found["period"]) - list(planted.values()))
            results[f"{name}: and dated within one period"] = (
                f"{np.mean(found['flagged'].eq(True) & (missed_by <= 1)):.0%}"
            )
    return results


def famous(model: dw2v.Model, gold: Path) -> dict[str, object]:
    known = pd.read_csv(gold).merge(dw2v.changes(model).reset_index(), how="left")
    dated = ((known["period"].astype(float) - known["year"]).abs() <= 2).sum()
    return {
        "words": len(known),
        "median rank": known["index"].fillna(len(model)).median() + 1,
        "dated within two years": dated,
    }


def against_training(source: Path) -> dict[str, object]:
    with cold_cache() as home:
        training = measure_command("train", source, "--period=1y", "--text=text", "--out", home / "model")
        changes = measure_command("changes", home / "model")
    return {"corpus": source.name} | {
        f"{name}: {figure}": run[figure]
        for name, run in (("train", training), ("changes", changes))
        for figure in ("seconds", "peak GB")
    }


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--only", choices=("headlines", "sotu", "speed"))
    options = parser.parse_args()
    sources = {"headlines": (options.data / "nyt_headlines", "1y"), "sotu": ("sotu", "10y")}
    if options.only in (None, "speed"):
        show("Beside training", [against_training(options.data / name) for name in ("nyt_headlines", "ungd")], 1)
    if options.only == "speed":
        return
    with cold_cache() as home:
        models = {name: dw2v.train(*source) for name, source in sources.items() if options.only in (None, name)}
        show("Changes", pd.DataFrame({name: measure(model, home) for name, model in models.items()}).reset_index())
        if "headlines" in models:
            show("Well-known changes", [famous(models["headlines"], options.data / "gold" / "changed_words.csv")], 0)
        for name, model in models.items():
            show(f"Laws of change, {name}", laws.exponents(laws.observations(opened(model), None)), 2)


if __name__ == "__main__":
    main()
