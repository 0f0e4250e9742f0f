"""Own senses, with people's labels playing the user: accuracy, the lines offered, and the check's intervals."""

import warnings
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from common import data_parser, judged_model, show
from scipy.special import logit, softmax
from scipy.stats import norm

from dw2v_core.analyses.senses.analysis import Senses
from dw2v_core.encoders.names import CORPUS, ENGLISH
from dw2v_core.following.follow import follow
from dw2v_core.model.model import opened
from dw2v_core.uses.concordance import lines
from dw2v_core.uses.scope import Scope
from dw2v_core.uses.track import Track
from dw2v_core.word_senses.classification import classify
from dw2v_core.word_senses.curve import fit_curve
from dw2v_core.word_senses.labels import MOST_OWN, OTHER, Labels
from dw2v_core.word_senses.teaching import Taught

FEWEST = 10  # uses of a sense that the user names; rarer ones are "other"
TRIALS = 3


def words(data: Path, name: str) -> Iterator[tuple[Track, np.ndarray]]:
    """Each word with two senses or more, and the sense of each use: "" where people gave none."""
    model, judged = judged_model(data, name)
    for word, own in judged.groupby("word"):
        counts = own["sense"].value_counts()
        if len(common := counts.index[counts >= FEWEST][:MOST_OWN]) > 1:
            names = own["sense"].dropna().map(lambda sense, common=common: f"s{sense}" if sense in common else OTHER)
            track = follow(Scope(opened(model)), word)
            yield track, names.reindex(lines(track.uses)["row"].astype(int), fill_value="").to_numpy(object)


def labels_of(track: Track, true: np.ndarray, examples: np.ndarray, checks: np.ndarray | slice = slice(0)) -> Labels:
    return Labels.of(*(zip(track.ids[rows], true[rows], strict=True) for rows in (examples, checks)))


def taught_by(track: Track, labels: Labels, encoder: str) -> Taught:
    return classify(track, labels, encoder, None)


def drawn(true: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    senses = sorted(set(true) - {"", OTHER})
    return np.concatenate([random.choice(np.flatnonzero(true == each), count, replace=False) for each in senses])


def balanced(track: Track, true: np.ndarray, examples: np.ndarray, encoder: str, tested: np.ndarray) -> float:
    """The mean recall of the named senses."""
    taught = taught_by(track, labels_of(track, true, examples), encoder)
    tested = tested & ~np.isin(true, ["", OTHER]) & taught.division.read
    right = np.array(taught.labels.names)[taught.predicted[tested] - 1] == true[tested]
    return pd.Series(right).groupby(true[tested]).mean().mean()


def doubtful(taught: Taught) -> np.ndarray:
    """Margin sampling, from each fifth of the uses in turn. It does not beat random lines, so dw2v offers those."""
    free = taught.given[taught.rows] == 0
    rows, best = taught.rows[free], np.sort(taught.chances[free], axis=1)
    table = pd.DataFrame({"margin": best[:, -1] - best[:, -2], "fifth": np.arange(len(rows)) * 5 // len(rows)})
    table["turn"] = table.groupby("fifth")["margin"].rank(method="first")
    return rows[table.sort_values(["turn", "margin"]).index]


def learning(track: Track, true: np.ndarray, encoder: str, random: np.random.Generator) -> dict[str, float]:
    """Twenty further lines come from one half of the uses, five at a time, and the other half is tested."""
    five, rows = drawn(true, 5, random), np.arange(len(true))
    found = {"five a sense": balanced(track, true, five, encoder, ~np.isin(rows, five))}
    offered = start = drawn(true, 2, random)
    free = ~np.isin(true, ["", OTHER]) & ~np.isin(rows, start)
    pool = free & (random.random(len(true)) < 0.5)
    for _ in range(4):
        order = doubtful(taught_by(track, labels_of(track, true, offered), encoder))
        offered = np.append(offered, order[pool[order]][:5])
    chance = np.append(start, random.permutation(rows[pool])[:20])
    sets = {"two a sense": start, "and 20 random": chance, "and 20 doubtful": offered}
    return found | {name: balanced(track, true, each, encoder, free & ~pool) for name, each in sets.items()}


def coverage(track: Track, true: np.ndarray, encoder: str, poor: bool, random: np.random.Generator) -> pd.DataFrame:
    """A poor classifier is taught with shuffled labels. Those lines, and those with no sense, are as the user says."""
    examples, true = drawn(true, 5, random), np.where(true == "", OTHER, true)
    true[examples] = random.permutation(true[examples]) if poor else true[examples]
    labels = labels_of(track, true, examples)
    labels = labels_of(track, true, examples, taught_by(track, labels, encoder).to_check(100))
    tables = Senses(word=track.name, examples=labels, encoder=encoder).compute(Scope(track.model), None).tables
    actual = pd.crosstab(np.array(track.model.periods)[track.uses.periods], true, normalize="index").stack()
    table = tables["shares"].join(actual.rename("true"), on=["period", "label"])
    whole = tables["senses"].join(pd.Series(true).value_counts(normalize=True).rename("true"), on="label")
    return pd.DataFrame(
        {
            "accuracy": tables["accuracy"]["accuracy"][0],
            "covered": table.eval("lower - 1e-9 <= true <= upper + 1e-9"),
            "width": table["upper"] - table["lower"],
            "error": (table["share"] - table["true"]).abs(),
            "error, uncorrected": (table["classified"] - table["true"]).abs(),
            "covered, whole span": whole.eval("lower - 1e-9 <= true <= upper + 1e-9").mean(),
        }
    )


TRUTHS = {
    "ramp": np.clip((np.arange(20) - 6) / 13, 0, 1) * 0.7,
    "step": 0.6 * (np.arange(20) >= 10),
    "burst": 0.03 + 0.57 * (np.arange(20) == 10),
}
CASES = {
    "A ramp": {"truth": "ramp"},
    "A step": {"truth": "step"},
    "A ramp, 70% right": {"truth": "ramp", "right": 0.7},
    "A ramp, errors that drift": {"truth": "ramp", "drift": 1},
    "A ramp, 12 uses a period": {"truth": "ramp", "size": 12},
    "A ramp, eight senses": {"truth": "ramp", "senses": 8},
    "A burst, in its one period": {"truth": "burst"},
}


def simulated(
    random: np.random.Generator, truth: str, right: float = 0.9, drift: float = 0, size: int = 100, senses: int = 2
) -> dict[str, float]:
    """The first sense's curve after a check of 100. Against one other sense, the scores are `right` that often."""
    planted, periods = TRUTHS[truth], np.arange(20).repeat(size)
    true = np.where(random.random(len(periods)) < planted[periods], 1, random.integers(2, senses + 1, len(periods)))
    scores = random.normal(size=(len(true), senses)) + 2**0.5 * norm.ppf(right) * np.eye(senses)[true - 1]
    scores[:, 0] += drift * (0.5 - periods / 19)
    given, checked = np.zeros_like(true), random.choice(len(true), 100, replace=False)
    given[checked] = true[checked]
    curve = fit_curve(periods, given, checked, logit(softmax(scores, axis=1)), 20)
    share, lower, upper = curve.shares(list(np.arange(20)[:, None]))[:, :, 0]
    actual, scored = np.bincount(periods, true == 1) / size, planted > (0.5 if truth == "burst" else -1)
    _, least, most = curve.shares([np.arange(20)])[:, 0, 0]
    return {
        "error": np.abs(share - actual)[scored].mean(),
        "width": (upper - lower)[scored].mean(),
        "covered": ((lower - 1e-9 <= actual) & (actual <= upper + 1e-9))[scored].mean(),
        "before the sense exists": share[planted == 0].mean() if truth != "burst" else np.nan,
        "covered, whole span": least - 1e-9 <= actual.mean() <= most + 1e-9,
    }


def simulations(trials: int) -> list[dict[str, object]]:
    random = np.random.default_rng(2)
    return [
        {"case": name} | dict(pd.DataFrame([simulated(random, **case) for _ in range(trials)]).mean())
        for name, case in CASES.items()
    ]


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--sets", nargs="+", default=["coarse_a", "dwug_en"])
    parser.add_argument("--encoders", nargs="+", default=[ENGLISH, CORPUS])
    parser.add_argument("--simulated", action="store_true", help="only the simulation, which needs no data or encoder")
    options, random, taught, checked = parser.parse_args(), np.random.default_rng(0), [], []
    warnings.simplefilter("ignore")
    show("A simulated curve of 20 periods after a check of 100 lines", simulations(30))
    if options.simulated:
        return
    for name in options.sets:
        cases = list(words(options.data, name))
        for encoder in options.encoders:
            key = {"set": name, "encoder": encoder, "words": len(cases)}
            scores = pd.DataFrame([learning(*case, encoder, random) for case in cases for _ in range(TRIALS)])
            gains = (scores["and 20 doubtful"] - scores["and 20 random"]).groupby(scores.index // TRIALS).mean()
            taught.append(key | dict(scores.mean()) | {"standard error of the gain": gains.sem()})
            for poor in (False, True):
                table = pd.concat(coverage(*case, encoder, poor, random) for case in cases)
                checked.append(key | {"examples": "shuffled" if poor else "right"} | dict(table.mean()))
    show("Balanced accuracy", taught)
    show("Shares by period after a check of 100 lines", checked)


if __name__ == "__main__":
    main()
