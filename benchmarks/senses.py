"""Senses against a known answer: two words merged into one. controls.py has their false alarms."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from common import data_parser, models_of, show

from dw2v_core.encoders.names import CORPUS
from dw2v_core.encoders.samples import UseVectors
from dw2v_core.model.opened import OpenModel
from dw2v_core.uses.search import Uses
from dw2v_core.word_senses.clustering import divide

PAIRS = 40


def candidates(model: OpenModel) -> np.ndarray:
    """Words of middling frequency that are used in most periods, commonest first."""
    totals = np.asarray(model.counts).sum(axis=0)
    return np.flatnonzero((totals >= 300) & (totals < 20_000) & (model.present(slice(None)).mean(axis=0) >= 0.8))


def merged_pairs(model: OpenModel, random: np.random.Generator) -> Iterator[Uses]:
    """The second word's share is 0 for a quarter of the periods, and then climbs to 85%."""
    words, shares = candidates(model), 0.85 * np.clip((np.linspace(0, 1, len(model.periods)) - 0.25) / 0.6, 0, 1)
    for place in random.integers(len(words) - 10, size=PAIRS):
        pair = random.permutation(words[[place, place + random.integers(1, 10)]]).tolist()
        uses, kept = Uses.of_words(model.text(""), pair), []
        for period, share in enumerate(shares):
            one, other = (
                random.permutation(np.flatnonzero((uses.periods == period) & (uses.forms == n))) for n in (0, 1)
            )
            size = min(len(one) / (1 - share), len(other) / share if share else np.inf)
            kept += [*one[: round(size * (1 - share))], *other[: round(size * share)]]
        yield uses[np.sort(kept)]


def scores(model: OpenModel, uses: Uses) -> dict[str, float]:
    """Each sense, and the unclear uses, count as their majority word."""
    division = divide(UseVectors(model, uses, CORPUS))
    table = pd.DataFrame({"period": uses.periods, "true": uses.forms, "sense": division.labels})
    table["found"] = table.groupby("sense")["true"].transform("mean") > 0.5
    shares = table.groupby("period")[["true", "found"]].mean()
    return {
        "accuracy": (table["found"] == table["true"]).mean(),
        "share error": (shares["found"] - shares["true"]).abs().mean(),
        "before it exists": table["found"][table["period"] < (shares["true"] > 0).idxmax()].mean(),
        "senses, merged": division.count,
        "majority word": max(uses.forms.mean(), 1 - uses.forms.mean()),
    }


def main() -> None:
    parser = data_parser(__doc__)
    parser.add_argument("--seed", type=int, default=1, help="the settings were chosen with 0")
    options, rows = parser.parse_args(), []
    for name, model in models_of(options.data, "headlines", "UN debates", "sotu"):
        random, corpus = np.random.default_rng(options.seed), model.text("")
        row = pd.DataFrame([scores(model, uses) for uses in merged_pairs(model, random)]).mean()
        ordinary = random.choice(candidates(model), PAIRS).tolist()
        row["senses, ordinary"] = np.mean(
            [divide(UseVectors(model, Uses.of_words(corpus, [w]), CORPUS)).count for w in ordinary]
        )
        rows.append({"corpus": name, **row})
    show("Senses", rows)


if __name__ == "__main__":
    main()
