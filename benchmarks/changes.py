"""The power of the verdict on change: on planted words, well-known changes and people's judgements."""

import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from common import cold_cache, data_parser, judged_model, measure_command, models_of, refitted, show

import dw2v_core as dw2v
from dw2v_core.analyses import laws
from dw2v_core.corpus.permutation import shuffled
from dw2v_core.corpus.store import Corpus
from dw2v_core.model.opened import OpenModel

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from planting import plant

PARTS = ("planted", "known", "judged", "stability", "speed", "laws")
PLANTED = {
    "replacement": "One word replaces another",
    "explosion": "A rare word takes a new meaning and explodes",
    "mixture": "Half of the uses are replaced",
    "gradual": "Gradual replacement",
    "frequency": "Only the frequency falls, tenfold",
    "rise": "Only the frequency rises, twentyfold",
}


def is_changed(table: pd.DataFrame) -> pd.Series:
    return table["verdict"] == "changed"


def found(base: OpenModel, kind: str) -> str:
    """The share of 60 planted words that are called changed, and in brackets also dated within one period.

    Words that only rise may really have changed, so they are shown beside the same words left as they were.
    """
    planted: dict[str, int] = {}

    def edit(corpus: Corpus, folder: Path) -> Corpus:
        edited, words = plant(corpus, folder, kind, 60, base.pooled)
        planted.update(words)
        return edited

    with refitted(base, edit) as model:
        table = dw2v.changes(dw2v.Model(model), *planted)
    dated = np.abs(pd.Index(base.periods).get_indexer(table["period"]) - list(planted.values())) <= 1
    if kind == "rise":
        untouched = dw2v.changes(dw2v.Model(base), *planted)
        return f"{is_changed(table).mean():.0%} (unthinned: {is_changed(untouched).mean():.0%})"
    if kind in list(PLANTED)[:2]:
        return f"{is_changed(table).mean():.0%} ({(is_changed(table) & dated).mean():.0%})"
    return f"{is_changed(table).mean():.0%}"


def power(real: OpenModel) -> dict[str, str]:
    with refitted(real, shuffled, 1) as null:
        rows = {name: found(null, kind) for kind, name in PLANTED.items()}
    rows |= {f"{PLANTED[kind]}, real dates": found(real, kind) for kind in ("replacement", "explosion", "rise")}
    table = dw2v.changes(dw2v.Model(real))
    return rows | {"Real dates, nothing planted": f"{is_changed(table).sum():,} of {len(table):,}"}


def well_known(model: OpenModel, gold: Path) -> dict[str, object]:
    known = pd.read_csv(gold).merge(dw2v.changes(dw2v.Model(model)).reset_index(), how="left")
    dated = (known["period"].astype(float) - known["year"]).abs() <= 2
    return {
        "words": len(known),
        "changed": is_changed(known).sum(),
        "dated within two years": dated.sum(),
        "both": (dated & is_changed(known)).sum(),
        "median rank": known["index"].fillna(len(model)).median() + 1,
        "missed": ", ".join(known["word"][~is_changed(known)]),
    }


def against_people(data: Path, name: str) -> dict[str, object]:
    gold = pd.read_csv(data / "judged" / f"{name}_change.csv")
    table = gold.merge(dw2v.changes(judged_model(data, name)[0], *gold["word"]), on="word")
    changed = is_changed(table).groupby(table["binary"]).agg(lambda own: f"{own.sum()} of {len(own)}")
    spearman = table["graded"].corr(table["effect"], method="spearman")
    return {
        "set": name,
        "Spearman of effect": spearman,
        "changed, of those judged so": changed[1],
        "of the others": changed[0],
    }


def stability(model: OpenModel, data: Path) -> dict[str, object]:
    """Of 50 common words of the UN debates, how the turning points depend on the last four years and on thin ends."""
    words, shorter = model.words[:500:10], dw2v.train(data / "ungd", "1y", text="text", end="2020")
    whole, part = (dw2v.changes(each, *words) for each in (dw2v.Model(model), shorter))
    thinner = whole[["count_before", "count_after"]].min(axis=1) / (whole["count_before"] + whole["count_after"])
    moved = (whole["period"].astype(int) - part["period"].astype(int)).abs() >= 10
    return {
        "under 2% of uses on one side": (thinner < 0.02).sum(),
        "moved by a decade": moved.sum(),
        "changed": is_changed(whole).sum(),
        "changed, and moved by a decade": (moved & is_changed(whole)).sum(),
        "another verdict": (whole["verdict"] != part["verdict"]).sum(),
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
    parser.add_argument("--only", choices=PARTS, action="append")
    options = parser.parse_args()
    data, parts = options.data, options.only or PARTS
    warnings.simplefilter("ignore", dw2v.Dw2vWarning)
    models = dict(models_of(data, "headlines", "sotu"))
    if "planted" in parts:
        show("Called changed", pd.DataFrame({name: power(model) for name, model in models.items()}).reset_index())
    if "known" in parts:
        show("Well-known changes", [well_known(models["headlines"], data / "gold" / "changed_words.csv")], 0)
    if "judged" in parts:
        show("Against people", [against_people(data, name) for name in ("dwug_en", "nordiachange_1")], 2)
    if "stability" in parts:
        show("Turning points", [stability(model, data) for _, model in models_of(data, "UN debates")])
    for name, model in models.items() if "laws" in parts else ():
        show(f"Laws of change, {name}", laws.exponents(laws.observations(model, None)), 2)
    if "speed" in parts:
        show("Beside training", [against_training(data / name) for name in ("nyt_headlines", "ungd")], 1)


if __name__ == "__main__":
    main()
